use zoa_stats::amount::Plain;
use zoa_stats::{Source, Time};

use crate::{ConditionId, ConditionName, DiminishingId};

/// A request to put a condition on someone. A plain id is one, with every default.
///
/// ```
/// use zoa_conditions::Application;
///
/// let venom = Application::new("poison").with_source("spider").with_stacks(2).with_magnitude(1.5);
/// ```
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[must_use]
pub struct Application {
    /// Which condition.
    pub condition: ConditionId,
    /// What applies it.
    pub source: Source,
    /// Seconds, in place of the definition's.
    pub duration: Option<f64>,
    /// Multiplies its modifiers, its ticks and its shield.
    pub magnitude: f64,
    /// How many stacks. For separate instances, how many applications.
    pub stacks: u32,
}

impl Application {
    /// One stack at magnitude 1, from [`Source::GAME`], for the defined duration.
    #[inline]
    pub fn new(condition: impl Into<ConditionId>) -> Self {
        Self {
            condition: condition.into(),
            source: Source::GAME,
            duration: None,
            magnitude: 1.0,
            stacks: 1,
        }
    }

    /// Names what applies it.
    pub fn with_source(self, source: impl Into<Source>) -> Self {
        Self { source: source.into(), ..self }
    }

    /// Gives it a duration in seconds, in place of the definition's.
    pub fn lasting(self, seconds: f64) -> Self {
        Self { duration: Some(seconds), ..self }
    }

    /// Sets its magnitude.
    pub fn with_magnitude(self, magnitude: f64) -> Self {
        Self { magnitude, ..self }
    }

    /// Sets its stacks.
    pub fn with_stacks(self, stacks: u32) -> Self {
        Self { stacks, ..self }
    }
}

impl<T: Into<ConditionId>> From<T> for Application {
    fn from(condition: T) -> Self {
        Self::new(condition)
    }
}

/// Why a condition did not land. Nothing has changed.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ConditionRefusal {
    /// The catalog has no such condition.
    #[error("there is no condition `{0}`")]
    Unknown(ConditionId),
    /// A number of the application is out of range.
    #[error("an application's {key} cannot be {}", Plain(*value))]
    Invalid {
        /// `duration`, `magnitude` or `stacks`.
        key: &'static str,
        /// What it was.
        value: f64,
    },
    /// A condition in force gives immunity to it.
    #[error("{by} gives immunity to it")]
    Immune {
        /// That condition.
        by: ConditionId,
    },
    /// Something that it requires is not in force.
    #[error("it needs {required}")]
    Missing {
        /// What it requires.
        required: ConditionName,
    },
    /// Its category has run out of steps.
    #[error("its category {category} has diminished to nothing")]
    Diminished {
        /// The category.
        category: DiminishingId,
        /// Until the count starts over: [`Time::FOREVER`] while an instance is still present.
        time_left: Time,
    },
    /// Its duration came to less than a millisecond.
    #[error("it is resisted, and would last {duration}")]
    Resisted {
        /// What it came to.
        duration: Time,
    },
}

impl ConditionRefusal {
    /// Its reason in one word, as scenarios write it.
    pub fn reason(&self) -> &'static str {
        match self {
            Self::Unknown(_) => "unknown",
            Self::Invalid { .. } => "invalid",
            Self::Immune { .. } => "immune",
            Self::Missing { .. } => "missing",
            Self::Diminished { .. } => "diminished",
            Self::Resisted { .. } => "resisted",
        }
    }
}
