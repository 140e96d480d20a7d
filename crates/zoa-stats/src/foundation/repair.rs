use std::fmt;

use crate::amount::Plain;
use crate::{Id, IdKind, Source};

/// One thing in a save that no longer fitted the rules, and what loading did about it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Repair {
    /// What kind of thing it is, such as `"ability"`.
    pub kind: &'static str,
    /// Its id.
    pub id: String,
    /// What became of it.
    pub outcome: Repaired,
}

/// What became of the subject of a [`Repair`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Repaired {
    /// The rules no longer define it, so all that the save held of it is gone.
    Dropped,
    /// One of its numbers is not what was saved. Times are in seconds, and endless is infinity.
    Changed {
        /// Which, such as `"stacks"`.
        what: &'static str,
        /// As it was saved.
        from: f64,
        /// As it is now.
        to: f64,
    },
    /// A rank of a node could not be bought again, so its points are unspent.
    Refunded {
        /// Which rank.
        rank: u32,
        /// The refusal in one word, such as `"points"`.
        reason: &'static str,
        /// The refusal in full.
        why: String,
    },
    /// An instance of the condition is no longer in force.
    Suppressed,
    /// An instance of the condition is in force again.
    Resumed,
    /// This source now gives the ability.
    Granted(Source),
    /// This source no longer gives the ability.
    Revoked(Source),
    /// The ability was in the middle of a use that its definition no longer allows.
    Stopped,
    /// The conditions that the ability holds were exchanged for those that it now lists.
    HeldAnew,
    /// The carrier no longer has the trigger that was this one of its list, from 1, so its cooldown
    /// and its counts are gone.
    TriggerDropped(u32),
    /// An order to use the ability has ended, since the rules no longer define that.
    OrderEnded,
    /// The rules no longer define the item, or this affix of it. That does nothing, but is kept.
    Dormant(Option<String>),
    /// The rules define the item, or this affix of it, again.
    Revived(Option<String>),
    /// A roll of the item has another number, which has the same place in its new range.
    RollMoved {
        /// Which: `armor`, or `plated.armor` for an affix's.
        roll: String,
        /// As it was saved.
        from: f64,
        /// As it is now.
        to: f64,
    },
    /// The item has a roll that it lacked, at the middle of its range.
    RollAdded {
        /// Which, named as in [`RollMoved`](Self::RollMoved).
        roll: String,
        /// Its number.
        value: f64,
    },
    /// The item has gained this affix, which its definition now always has.
    AffixAdded(String),
    /// The item has this rarity, which its definition now names.
    RarityFixed(String),
    /// The item can no longer be worn where it was, for this reason. The report hands it to the game.
    TakenOff(String),
}

impl Repair {
    /// A repair of the thing with this id.
    #[doc(hidden)]
    pub fn new<K: IdKind>(id: &Id<K>, outcome: Repaired) -> Self {
        Self { kind: K::NAME, id: id.to_string(), outcome }
    }

    /// The repair for a number that has changed, if it has.
    #[doc(hidden)]
    pub fn changed<K: IdKind>(
        id: &Id<K>,
        what: &'static str,
        from: impl Into<f64>,
        to: impl Into<f64>,
    ) -> Option<Self> {
        let (from, to) = (from.into(), to.into());
        (from != to).then(|| Self::new(id, Repaired::Changed { what, from, to }))
    }
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} `{}`: ", self.kind, self.id)?;
        match &self.outcome {
            Repaired::Dropped => f.write_str("dropped, since the rules no longer have it"),
            Repaired::Changed { what, from, to } => {
                write!(f, "{what} went from {} to {}", Plain(*from), Plain(*to))
            }
            Repaired::Refunded { rank, why, .. } => write!(f, "rank {rank} refunded ({why})"),
            Repaired::Suppressed => f.write_str("now suppressed"),
            Repaired::Resumed => f.write_str("no longer suppressed"),
            Repaired::Granted(source) => write!(f, "now given by {source}"),
            Repaired::Revoked(source) => write!(f, "no longer given by {source}"),
            Repaired::Stopped => f.write_str("stopped, since it can no longer be used that way"),
            Repaired::TriggerDropped(number) => {
                write!(
                    f,
                    "the cooldown and counts of its trigger {number} are dropped, with that trigger"
                )
            }
            Repaired::OrderEnded => {
                f.write_str("its order has ended, since the rules no longer have it")
            }
            Repaired::HeldAnew => f.write_str("its held conditions now follow the rules"),
            Repaired::Dormant(None) => f.write_str("does nothing until the rules define it again"),
            Repaired::Dormant(Some(affix)) => {
                write!(f, "its affix `{affix}` does nothing until the rules define it again")
            }
            Repaired::Revived(None) => f.write_str("works again"),
            Repaired::Revived(Some(affix)) => write!(f, "its affix `{affix}` works again"),
            Repaired::RollMoved { roll, from, to } => write!(
                f,
                "its roll `{roll}` went from {} to {}, to keep its place in its range",
                Plain(*from),
                Plain(*to)
            ),
            Repaired::RollAdded { roll, value } => {
                write!(f, "has the new roll `{roll}`, at {}", Plain(*value))
            }
            Repaired::AffixAdded(affix) => write!(f, "now always has the affix `{affix}`"),
            Repaired::RarityFixed(rarity) => write!(f, "now always has the rarity `{rarity}`"),
            Repaired::TakenOff(why) => write!(f, "taken off and handed to the game, since {why}"),
        }
    }
}
