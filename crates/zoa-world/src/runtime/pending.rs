//! The part of the queue that only mechanics use.

use std::collections::VecDeque;

use zoa_abilities::AbilityId;
use zoa_conditions::InstanceId;

use super::causes::Causes;
use super::hearing::Heard;
use super::notes::Note;
use super::parcel::Parcel;
use crate::turn::WaitingLine;

#[derive(Debug, Default)]
pub(crate) struct Pending {
    pub(crate) notes: VecDeque<Note>,
    /// The stacks of the application that is landing, which its event does not tell.
    pub(crate) brought: u32,
    /// An ability that has fired or ticked, and whose rows are yet to be made.
    pub(crate) firing: Option<AbilityId>,
    /// The events that are not answered yet, oldest first.
    pub(crate) heard: WaitingLine<Heard>,
    /// The instances whose last stack a trigger has consumed.
    pub(crate) consumed: Vec<InstanceId>,
    /// The stacks that triggers which were tested at once are going to consume.
    pub(crate) reserved: Vec<(InstanceId, u32)>,
    /// Hits, and word of them, oldest first. They outlast the turn.
    pub(crate) parcels: WaitingLine<Parcel>,
    pub(crate) causes: Causes,
    /// It moves whenever a trigger is tested at once, which may change its counts even if it does not run.
    pub(crate) tested_at_once: u32,
    /// While an actor loads, which sets nothing off.
    pub(crate) is_deaf: bool,
}
