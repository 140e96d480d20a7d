use std::fmt;
use std::sync::Arc;

use zoa_stats::amount::mul;
use zoa_stats::kind::Resource;
use zoa_stats::{IdMap, ResourceId, Source, Time};

use crate::{ConditionId, InstanceId};

/// Something that happened to an instance of a condition.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ConditionEvent {
    /// Exactly when.
    pub at: Time,
    /// Which condition.
    pub condition: ConditionId,
    /// Which instance of it.
    pub instance: InstanceId,
    /// What happened.
    pub kind: ConditionEventKind,
}

/// What happened in a [`ConditionEvent`].
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum ConditionEventKind {
    /// An application made a new instance.
    Applied {
        /// What applied it.
        source: Source,
        /// Its stacks.
        stacks: u32,
        /// [`Time::FOREVER`] if it is endless.
        time_left: Time,
    },
    /// An application joined an instance.
    Reapplied {
        /// What applied it.
        source: Source,
        /// Its stacks now.
        stacks: u32,
        /// [`Time::FOREVER`] if it is endless.
        time_left: Time,
    },
    /// It ticked. Dealing the amounts is the caller's job.
    Ticked(Tick),
    /// It lost a stack or more, and has some left.
    StackLost {
        /// Its stacks now.
        stacks: u32,
    },
    /// It is no longer in force.
    Suppressed,
    /// It is in force again.
    Resumed,
    /// It has gone.
    Removed(Removal),
}

impl ConditionEventKind {
    /// Its name, as scenarios write it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Applied { .. } => "applied",
            Self::Reapplied { .. } => "reapplied",
            Self::Ticked(_) => "ticked",
            Self::StackLost { .. } => "stack_lost",
            Self::Suppressed => "suppressed",
            Self::Resumed => "resumed",
            Self::Removed(_) => "removed",
        }
    }
}

/// The amounts of one tick.
#[derive(Debug, Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tick {
    /// The instance's newest source, which gets the credit.
    pub source: Source,
    /// Stacks × magnitude, and × the part of the period for a partial tick.
    pub scale: f64,
    pub(crate) base: TickAmounts,
    /// How much of a period it stands for. That is of use only as the tick is raised, and
    /// so is neither stored nor compared.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) part: Option<f64>,
}

impl PartialEq for Tick {
    fn eq(&self, other: &Self) -> bool {
        (&self.source, self.scale, &self.base) == (&other.source, other.scale, &other.base)
    }
}

/// What a tick of a condition does at a scale of 1.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct TickAmounts {
    pub(crate) damage: f64,
    pub(crate) restore: Restoring,
}

/// `None` for no amounts. Threads that share their rules then have no count to fight over at each tick.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "Amounts", into = "Amounts"))]
pub(crate) struct Restoring(Option<Arc<Amounts>>);

type Amounts = IdMap<Resource, f64>;

impl From<Amounts> for Restoring {
    fn from(amounts: Amounts) -> Self {
        Self((!amounts.is_empty()).then(|| Arc::new(amounts)))
    }
}

impl From<Restoring> for Amounts {
    fn from(restoring: Restoring) -> Self {
        restoring.0.map(Arc::unwrap_or_clone).unwrap_or_default()
    }
}

impl Tick {
    /// 1, or less for a partial tick.
    #[doc(hidden)]
    #[inline]
    pub fn part(&self) -> f64 {
        self.part.unwrap_or(1.0)
    }

    /// The damage that it asks for.
    #[inline]
    pub fn damage(&self) -> f64 {
        mul(self.base.damage, self.scale)
    }

    /// What it asks to restore, by id.
    #[inline]
    pub fn restore(&self) -> impl Iterator<Item = (&ResourceId, f64)> {
        let amounts = self.base.restore.0.as_deref().map(IdMap::iter).into_iter().flatten();
        amounts.map(|(resource, amount)| (resource, mul(*amount, self.scale)))
    }
}

/// Why an instance has gone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Removal {
    /// Its time ran out.
    Expired,
    /// A dispel or another condition's `removes` took it, or its last stack was taken off.
    Dispelled,
    /// A separate instance took its place at the cap.
    Replaced,
    /// It turned into its `overflow`.
    Overflowed,
    /// Its holder was damaged.
    Broken,
    /// Its shield ran out.
    UsedUp,
    /// Its last source let go of it.
    SourceRemoved,
}

impl fmt::Display for Removal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Expired => "expired",
            Self::Dispelled => "dispelled",
            Self::Replaced => "replaced",
            Self::Overflowed => "overflowed",
            Self::Broken => "broken",
            Self::UsedUp => "used up",
            Self::SourceRemoved => "source removed",
        })
    }
}
