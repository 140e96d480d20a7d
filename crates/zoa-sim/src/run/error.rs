use zoa_world::abilities::AbilityId;
use zoa_world::mechanics::CarrierId;
use zoa_world::{Refusal, Time};

use crate::FighterId;

/// A run that could not be played to its end. Of several, it is the one with the lowest number.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("in run {run}, at {at}, {fault}")]
#[non_exhaustive]
pub struct RunError {
    /// Its number, from 1.
    pub run: u32,
    /// How far it had got.
    pub at: Time,
    /// What stopped it.
    pub fault: RunFault,
}

/// What stops a run. Each is a fault in the content.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RunFault {
    /// An actor used 1,000 abilities in one instant.
    #[error("{actor}'s plan loops: it used 1,000 abilities in one instant, and row {} would use `{ability}` again", row + 1)]
    Loop {
        /// Whose plan.
        actor: FighterId,
        /// The row of the last use, from 0.
        row: usize,
        /// That row's ability.
        ability: AbilityId,
    },
    /// Triggers or casts went too far, and the world cut them off.
    #[error("{actor}'s `{}` runs away: it feeds itself without end", carrier.as_str())]
    Runaway {
        /// Whose they were.
        actor: FighterId,
        /// The trigger's carrier, or the ability that was cast.
        carrier: CarrierId,
    },
    /// It took more than [`max_steps`](crate::FightBuilder::max_steps).
    #[error("the fight has still not ended, and is past the limit of {} million events and decisions", *steps as f64 / 1e6)]
    Endless {
        /// That limit.
        steps: u64,
    },
    /// The world refused a call that its dry run had passed.
    #[error("a call was refused: {0}")]
    Refused(#[from] Refusal),
}
