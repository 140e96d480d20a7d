//! The choices that a definition makes about stacking.

use zoa_stats::{Time, amount};

/// How many instances of a condition one holder can have.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Instances {
    /// One, which every application joins.
    #[default]
    One,
    /// One for each source.
    PerSource,
    /// One for each application, with its own timer. `max_stacks` caps their number.
    Separate,
}

/// What applying a condition again does to its time left.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Reapply {
    /// It becomes the new duration.
    #[default]
    Reset,
    /// It stays.
    Keep,
    /// The new duration is added.
    Extend,
    /// It becomes the longer of the two.
    Longest,
    /// It becomes the new duration, plus what was left up to 30% of that.
    Pandemic,
}

impl Reapply {
    pub(crate) fn time_left(self, left: Time, duration: Time) -> Time {
        match self {
            Self::Reset => duration,
            Self::Keep => left,
            Self::Extend => left + duration,
            Self::Longest => left.max(duration),
            Self::Pandemic => duration + left.min(duration.scaled(0.3)),
        }
    }
}

/// Which magnitude an instance keeps when it is applied again.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum KeepMagnitude {
    /// That of the new application.
    #[default]
    Newest,
    /// The one that it has.
    Oldest,
    /// The higher of the two.
    Highest,
}

impl KeepMagnitude {
    #[doc(hidden)]
    pub fn pick(self, old: f64, new: f64) -> f64 {
        match self {
            Self::Newest => new,
            Self::Oldest => old,
            Self::Highest => amount::max(old, new),
        }
    }
}

/// What an instance loses when its time runs out.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Expire {
    /// Every stack.
    #[default]
    All,
    /// One stack, and the last application's duration starts again.
    OneStack,
}
