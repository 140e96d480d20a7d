//! One step of a scenario.

use zoa_world::Time;

use super::Action;
use super::expect::Expectation;
use crate::diagnostic::Place;

#[derive(Debug, Clone)]
pub(super) struct Step {
    pub(super) at: Time,
    pub(super) every: Time,
    pub(super) times: u32,
    /// A position in the scenario's actors.
    pub(super) actor: usize,
    pub(super) action: Option<Action>,
    pub(super) refused: Option<&'static str>,
    pub(super) expectations: Vec<Expectation>,
    pub(super) place: Place,
}

impl Step {
    pub(super) fn time_of(&self, repeat: u32) -> Time {
        self.at + self.every * repeat.into()
    }

    pub(super) fn ends(&self) -> Time {
        self.time_of(self.times.saturating_sub(1))
    }
}
