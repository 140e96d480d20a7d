use std::fmt;

use zoa_world::Cause;
use zoa_world::abilities::{AbilityId, AbilityRefusal};
use zoa_world::mechanics::CarrierId;
use zoa_world::stats::ResourceId;

use crate::FighterId;

/// Something in a fight that its designer may not have meant. It displays as a sentence.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Note {
    /// A row of a plan was used in no run.
    UnusedRow {
        /// Whose plan.
        actor: FighterId,
        /// Which row, from 0.
        row: usize,
        /// Its ability.
        ability: AbilityId,
        /// What held it back.
        why: WhyUnused,
    },
    /// A row was used again and again in one instant, and nothing ever held it back.
    UncheckedRow {
        /// Whose plan.
        actor: FighterId,
        /// Which row, from 0.
        row: usize,
        /// Its ability.
        ability: AbilityId,
    },
    /// An actor whose plan aims at enemies gave one of them health.
    HealedEnemy {
        /// Who.
        actor: FighterId,
    },
    /// An ability or a trigger of an actor has a manual hit, which a fight has no game to aim.
    ManualHit {
        /// Whose.
        actor: FighterId,
        /// The ability, or the carrier of the trigger.
        carrier: CarrierId,
    },
    /// A pool that is in use sat full for a quarter of the time, or more.
    FullPool {
        /// Whose.
        actor: FighterId,
        /// Which.
        resource: ResourceId,
        /// For how much of its actor's life.
        share: f64,
    },
    /// A pool sat empty, or too low to pay for a row of the plan, for a quarter of the time or more.
    EmptyPool {
        /// Whose.
        actor: FighterId,
        /// Which.
        resource: ResourceId,
        /// For how much of its actor's life.
        share: f64,
    },
    /// An actor's health regenerated after it had died, and so it counted as living again.
    Revived {
        /// Who.
        actor: FighterId,
    },
    /// An actor was healed after it had died, and so counted as living while it still had the
    /// `on_empty` condition of its health.
    HealedCorpse {
        /// Who.
        actor: FighterId,
        /// What healed it.
        cause: Cause,
    },
    /// Runs hit the time limit with several teams living.
    TimedOut {
        /// How many.
        runs: u32,
        /// Of how many.
        of: u32,
    },
}

/// Why a row of a plan was never used.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum WhyUnused {
    /// Whenever it could be used, an earlier row was.
    ComesSecond {
        /// The row that most often took its chance, from 0.
        row: usize,
        /// Its ability.
        ability: AbilityId,
        /// What the gate then said, if it was the gate that was in the way.
        refusal: Option<AbilityRefusal>,
    },
    /// The gate refused it whenever it was wanted, and usually so.
    Refused(AbilityRefusal),
    /// Its `if`, which is this, did not hold.
    Unwanted(String),
    /// It is a toggle that was on already.
    SwitchedOn,
    /// Nobody in its group was living.
    Nobody,
    /// Its actor never got to decide.
    NoTurn,
}

impl Note {
    /// Its kind in one word, such as `unused_row`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::UnusedRow { .. } => "unused_row",
            Self::UncheckedRow { .. } => "unchecked_row",
            Self::HealedEnemy { .. } => "healed_enemy",
            Self::ManualHit { .. } => "manual_hit",
            Self::FullPool { .. } => "full_pool",
            Self::EmptyPool { .. } => "empty_pool",
            Self::Revived { .. } => "revived",
            Self::HealedCorpse { .. } => "healed_corpse",
            Self::TimedOut { .. } => "timed_out",
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnusedRow { actor, row, ability, why } => {
                write!(f, "{actor} never used row {} of its plan, {ability}: {why}.", row + 1)
            }
            Self::UncheckedRow { actor, row, ability } => write!(
                f,
                "{actor} used row {} of its plan, {ability}, again and again in one instant. Give it \
                 a cooldown, a cast time or a cost.",
                row + 1
            ),
            Self::HealedEnemy { actor } => write!(
                f,
                "{actor} healed an enemy. A row aims at enemies unless it has to = \"self\" or \"allies\"."
            ),
            Self::ManualHit { actor, carrier } => write!(
                f,
                "{actor}'s {} has a manual hit. In a fight that lands at once, and only on its \
                 target: it never flies, spreads or jumps.",
                carrier.as_str()
            ),
            Self::FullPool { actor, resource, share } => {
                write!(f, "{actor}'s {resource} sat full for {:.0}% of the time.", 100.0 * share)
            }
            Self::EmptyPool { actor, resource, share } => write!(
                f,
                "{actor}'s {resource} sat empty, or too low for its plan, for {:.0}% of the time.",
                100.0 * share
            ),
            Self::Revived { actor } => write!(
                f,
                "{actor} regenerates back to life after it dies. To keep it down, give health an \
                 `on_empty` condition that sets health_regen to 0."
            ),
            Self::HealedCorpse { actor, cause } => write!(
                f,
                "{actor} was healed back to life by {}, and kept its `on_empty` condition. To keep it \
                 down, give that condition `adjusts = [{{ what = \"restore_taken.health\", set = 0 }}]`.",
                cause.id().unwrap_or("the game")
            ),
            Self::TimedOut { runs, of } if runs == of => {
                f.write_str("Every run hit the time limit, and counts as a draw.")
            }
            Self::TimedOut { runs, of } => {
                write!(f, "{runs} of the {of} runs hit the time limit, and count as draws.")
            }
        }
    }
}

impl fmt::Display for WhyUnused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ComesSecond { row, ability, refusal } => {
                write!(f, "whenever it could, row {}, {ability}, came first", row + 1)?;
                refusal.iter().try_for_each(|refusal| write!(f, ", so that it {refusal}"))
            }
            Self::Refused(AbilityRefusal::NotGranted) => {
                f.write_str("it is not granted, so add it to `abilities`")
            }
            Self::Refused(refusal) => write!(f, "it {refusal}"),
            Self::Unwanted(test) => write!(f, "its `if` was false: {test}"),
            Self::SwitchedOn => f.write_str("it was switched on already"),
            Self::Nobody => f.write_str("nobody was living whom it could be used on"),
            Self::NoTurn => f.write_str("the fight, or its life, was over before it could decide"),
        }
    }
}
