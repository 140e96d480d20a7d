//! What the server tells a client of its commands.

use serde::{Deserialize, Serialize};
use zoa_abilities::{AbilityId, AbilityRefusal};
use zoa_progression::ProgressionRefusal;
use zoa_stats::{ActorId, Time};

use super::Forbidden;
use crate::Refusal;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Answers {
    /// How many commands it has carried out or refused.
    pub(super) answered: u64,
    /// The refused ones that the client may not have heard of, by number.
    pub(super) refusals: Vec<(u64, SentRefusal)>,
    /// Added to the client's clock, with wrapping, it gives a time that a command can arrive by.
    pub(super) offset: Option<u64>,
    pub(super) hold: Time,
    /// If not, a predicted event is never confirmed.
    pub(super) has_events: bool,
}

/// The refusals that a player's command can meet.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum SentRefusal {
    Ability(AbilityId, AbilityRefusal),
    Progression(String, ProgressionRefusal),
    NoSuchActor(ActorId),
    Forbidden(Forbidden),
}

impl From<Refusal> for SentRefusal {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Ability(ability, why) => Self::Ability(ability, why),
            Refusal::Progression(id, why) => Self::Progression(id, why),
            Refusal::NoSuchActor(actor) => Self::NoSuchActor(actor),
            Refusal::Forbidden(why) => Self::Forbidden(why),
            // Such as an unknown id, which a client with the same rules would have refused itself.
            other => Self::Forbidden(Forbidden::Other(other.to_string())),
        }
    }
}

impl From<SentRefusal> for Refusal {
    fn from(refusal: SentRefusal) -> Self {
        match refusal {
            SentRefusal::Ability(ability, why) => Self::Ability(ability, why),
            SentRefusal::Progression(id, why) => Self::Progression(id, why),
            SentRefusal::NoSuchActor(actor) => Self::NoSuchActor(actor),
            SentRefusal::Forbidden(why) => Self::Forbidden(why),
        }
    }
}
