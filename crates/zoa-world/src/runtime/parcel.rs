//! What waits to land on an actor: a hit, or word of one.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use zoa_abilities::AbilityId;
use zoa_stats::ActorId;

use super::causes::Line;
use super::scope::Facts;
use crate::plans::{NameSet, Row};
use crate::{Cause, Delivery, Hit, TeamId};

#[derive(Debug, Clone)]
pub(crate) struct Parcel {
    /// Who it is from and for, and the parts that are rolled already.
    pub(crate) hit: Hit,
    pub(crate) contents: Contents,
    pub(crate) line: Line,
}

#[derive(Debug, Clone)]
pub(crate) enum Contents {
    Rows(Rows),
    /// Word of `dealt`, and perhaps of `kill`.
    Dealt {
        facts: Facts,
        is_kill: bool,
    },
    Landed(NameSet),
    Missed(NameSet),
    /// Word that a `cast` has landed, so that its owner makes that ability's effects on the sender.
    Cast(Cast),
}

/// A hit's rows, with all that they have kept of their maker.
#[derive(Debug, Clone)]
pub(crate) struct Rows {
    pub(crate) maker: Maker,
    /// Those of the ability or the carrier, and of each ability that it was cast through.
    pub(crate) names: NameSet,
    /// Positions among the plans' rows or, if there are any, among `own`.
    pub(crate) rows: SmallVec<[usize; 2]>,
    /// What each row keeps, one row after another.
    pub(crate) kept: SmallVec<[f64; 6]>,
    /// The rows of a hit that was stored.
    pub(crate) own: Option<Arc<[Row]>>,
}

/// The part of those that is stored as it is.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Maker {
    /// It differs from the hit's attacker if a trigger credits its source.
    pub(crate) owner: ActorId,
    /// Only if a row asks whether its recipient is an ally.
    pub(crate) team: Option<TeamId>,
    pub(crate) cause: Cause,
    pub(crate) rank: u32,
    pub(crate) power: f64,
    pub(crate) is_triggered: bool,
    /// In small words, because many JSON tools round a large number.
    pub(crate) seed: [u32; 2],
    /// Only under rules that adjust crits.
    pub(crate) crit: Option<CritDraw>,
}

/// How the crit of a hit's rolled damage was decided, so that it can be judged again as it lands.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CritDraw {
    pub(crate) draw: f64,
    pub(crate) chance: f64,
    pub(crate) multiplier: f64,
    /// The amount without a crit.
    pub(crate) plain: f64,
}

#[derive(Debug, Clone)]
pub(crate) struct Cast {
    pub(crate) names: NameSet,
    pub(crate) credit: ActorId,
    pub(crate) is_triggered: bool,
}

impl Rows {
    pub(crate) fn row<'a>(&'a self, position: usize, of_plans: &'a [Row]) -> &'a Row {
        &self.own.as_deref().unwrap_or(of_plans)[position]
    }
}

impl Hit {
    /// One with no part that is rolled already.
    #[inline]
    pub(crate) fn bare(
        attacker: ActorId,
        ability: AbilityId,
        target: Option<ActorId>,
        delivery: Delivery,
    ) -> Self {
        Self {
            attacker,
            ability,
            target,
            delivery,
            damage: None,
            restore: Vec::new(),
            conditions: Vec::new(),
            rest: None,
        }
    }

    pub(crate) fn blank() -> Self {
        Self::bare(ActorId::default(), AbilityId::default(), None, Delivery::Direct)
    }

    /// Makes it [bare](Self::bare), and keeps the room of its lists.
    #[inline(always)]
    pub(crate) fn reuse(
        &mut self,
        attacker: ActorId,
        ability: AbilityId,
        target: Option<ActorId>,
        delivery: Delivery,
    ) {
        self.attacker = attacker;
        self.ability = ability;
        self.target = target;
        self.delivery = delivery;
        if self.damage.is_some() {
            self.damage = None;
        }
        self.restore.clear();
        self.conditions.clear();
    }
}

impl Parcel {
    pub(super) fn blank() -> Self {
        let contents = Contents::Landed(NameSet::default());
        Self { hit: Hit::blank(), contents, line: Line::default() }
    }
}

impl super::Pending {
    /// Sends word to an actor, behind the hits that are already waiting.
    #[inline]
    pub(crate) fn send_word(
        &mut self,
        from: ActorId,
        to: ActorId,
        ability: AbilityId,
        contents: impl FnOnce() -> Contents,
    ) {
        let mut parcel = self.parcels.spare(Parcel::blank);
        parcel.hit.reuse(from, ability, Some(to), Delivery::Direct);
        parcel.contents = contents();
        parcel.line = self.causes.line;
        self.parcels.push(parcel);
    }
}
