use zoa_abilities::{AbilityId, AbilityRefusal};
use zoa_conditions::{ConditionId, ConditionRefusal};
use zoa_items::ItemRefusal;
use zoa_progression::ProgressionRefusal;
use zoa_stats::{ActorId, AsId, IdKind, Source, StatError};

use crate::Forbidden;

/// Why a call on an actor was refused. Nothing has changed.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// An ability refused it.
    #[error("{0} {1}")]
    Ability(AbilityId, AbilityRefusal),
    /// A condition did not land.
    #[error("{0} does not land: {1}")]
    Condition(ConditionId, ConditionRefusal),
    /// Its progression refused a call about this track, currency, node or tree.
    #[error("{0} {1}")]
    Progression(String, ProgressionRefusal),
    /// A number is not finite, or a pool holds too little.
    #[error(transparent)]
    Stat(#[from] StatError),
    /// The rules define no such thing.
    #[error("there is no {kind} `{id}`")]
    Unknown {
        /// What it should name, such as `"stat"`.
        kind: &'static str,
        /// What was given.
        id: String,
    },
    /// Only the rules grant under a condition, an item, a level or a node, since only they take it back.
    #[error("only the rules grant and revoke as {0}")]
    ReservedSource(Source),
    /// The actor has been despawned.
    #[error("{0} is not in the world")]
    NoSuchActor(ActorId),
    /// A hit that was stored, or made under other rules, has effects that these cannot carry out.
    #[error("the hit does not fit these rules: {0}")]
    UnfitHit(String),
    /// An item cannot be put on, taken off or made.
    #[error(transparent)]
    Item(ItemRefusal),
    /// A client may not give this command.
    #[error(transparent)]
    Forbidden(#[from] Forbidden),
}

impl From<ItemRefusal> for Refusal {
    fn from(refusal: ItemRefusal) -> Self {
        match refusal {
            ItemRefusal::Unknown { kind, id } => Self::Unknown { kind, id },
            refusal => Self::Item(refusal),
        }
    }
}

impl Refusal {
    /// Its reason in one word, as scenarios write it.
    pub fn reason(&self) -> &'static str {
        match self {
            Self::Ability(_, refusal) => refusal.reason(),
            Self::Condition(_, refusal) => refusal.reason(),
            Self::Progression(_, refusal) => refusal.reason(),
            Self::Item(refusal) => refusal.reason(),
            Self::Stat(StatError::NotEnough { .. }) => "cost",
            Self::Stat(StatError::UnknownResource(_)) | Self::Unknown { .. } => "unknown",
            Self::Stat(_) | Self::ReservedSource(_) | Self::UnfitHit(_) => "invalid",
            Self::NoSuchActor(_) => "no_such_actor",
            Self::Forbidden(_) => "forbidden",
        }
    }

    pub(crate) fn unknown<K: IdKind>(id: impl AsId<K>) -> Self {
        Self::Unknown { kind: K::NAME, id: id.as_id().as_str().into() }
    }

    pub(crate) fn of_condition(about: ConditionId, why: ConditionRefusal) -> Self {
        match why {
            ConditionRefusal::Unknown(id) => Self::unknown::<zoa_conditions::kind::Condition>(id),
            why => Self::Condition(about, why),
        }
    }

    /// Names the track, currency, node or tree in a refusal of progression.
    pub(crate) fn of_progression<K, T>(
        id: impl AsId<K>,
        verdict: Result<T, ProgressionRefusal>,
    ) -> Result<T, Self> {
        verdict.map_err(|why| match why {
            ProgressionRefusal::Unknown { kind, id } => Self::Unknown { kind, id },
            why => Self::Progression(id.as_id().as_str().into(), why),
        })
    }

    /// Refuses an id unless the rules have it.
    pub(crate) fn unless_known<K: IdKind>(is_known: bool, id: impl AsId<K>) -> Result<(), Self> {
        if is_known { Ok(()) } else { Err(Self::unknown(id)) }
    }
}
