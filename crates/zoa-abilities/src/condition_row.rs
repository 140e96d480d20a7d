use zoa_conditions::{Application, ConditionId};
use zoa_stats::amount::mul;
use zoa_stats::fault::Review;
#[cfg(feature = "schemars")]
use zoa_stats::keys::{key, or_first_key_alone};
use zoa_stats::{Source, StatId, StatSheet, Time};

use crate::Ranked;

/// A condition that an ability puts on someone. A plain id is one, with every default.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(deny_unknown_fields, transform = or_first_key_alone))]
#[non_exhaustive]
#[must_use]
pub struct ConditionRow {
    /// Which condition.
    pub id: ConditionId,
    /// Seconds, in place of the condition's own.
    #[cfg_attr(feature = "schemars", schemars(transform = key().period().allowed_under("applied_conditions").allowed_under("target_conditions")))]
    pub duration: Option<Ranked<f64>>,
    /// How many stacks. Left out, 1.
    #[cfg_attr(feature = "schemars", schemars(transform = key().count().allowed_under("applied_conditions").allowed_under("target_conditions")))]
    pub stacks: Option<Ranked<u32>>,
    /// Multiplies its modifiers, its ticks and its shield. Left out, 1.
    pub magnitude: Option<Ranked<f64>>,
    /// A stat of the user that multiplies the magnitude, as it is at that moment.
    #[cfg_attr(feature = "schemars", schemars(transform = key().allowed_under("applied_conditions").allowed_under("target_conditions")))]
    pub scale_by: Option<StatId>,
    /// The chance that a hit puts it on its target. Left out, 1.
    #[cfg_attr(feature = "schemars", schemars(transform = key().between(0.0, 1.0).allowed_under("target_conditions")))]
    pub chance: Option<Ranked<f64>>,
}

impl ConditionRow {
    /// One stack at magnitude 1, for the condition's own duration.
    pub fn new(id: impl Into<ConditionId>) -> Self {
        Self {
            id: id.into(),
            duration: None,
            stacks: None,
            magnitude: None,
            scale_by: None,
            chance: None,
        }
    }

    /// Sets [`duration`](Self::duration).
    pub fn lasting(self, seconds: impl Into<Ranked<f64>>) -> Self {
        Self { duration: Some(seconds.into()), ..self }
    }

    /// Sets [`stacks`](Self::stacks).
    pub fn with_stacks(self, stacks: impl Into<Ranked<u32>>) -> Self {
        Self { stacks: Some(stacks.into()), ..self }
    }

    /// Sets [`magnitude`](Self::magnitude).
    pub fn with_magnitude(self, magnitude: impl Into<Ranked<f64>>) -> Self {
        Self { magnitude: Some(magnitude.into()), ..self }
    }

    /// Sets [`scale_by`](Self::scale_by).
    pub fn scaled_by(self, stat: impl Into<StatId>) -> Self {
        Self { scale_by: Some(stat.into()), ..self }
    }

    /// Sets [`chance`](Self::chance).
    pub fn with_chance(self, chance: impl Into<Ranked<f64>>) -> Self {
        Self { chance: Some(chance.into()), ..self }
    }

    /// What it comes to at a rank, for a user with these stats.
    #[inline]
    pub fn application(&self, rank: u32, stats: &StatSheet, source: Source) -> Application {
        let magnitude = self.magnitude.as_ref().map_or(1.0, |magnitude| magnitude.at(rank));
        let mut application = Application::new(&self.id)
            .with_source(source)
            .with_stacks(self.stacks.as_ref().map_or(1, |stacks| stacks.at(rank)))
            .with_magnitude(mul(magnitude, stats.scale(self.scale_by.as_ref())));
        application.duration = self.duration.as_ref().map(|seconds| seconds.at(rank));
        application
    }

    /// The length of its longest list.
    pub fn ranks(&self) -> u32 {
        let numbers = [&self.duration, &self.magnitude, &self.chance].into_iter().flatten();
        numbers.map(Ranked::ranks).chain(self.stacks.iter().map(Ranked::ranks)).max().unwrap_or(1)
    }

    /// Records its faults, as part of a definition.
    #[doc(hidden)]
    pub fn review(&self, review: &Review<'_>) {
        review.key("id").id(&self.id);
        self.scale_by.iter().for_each(|stat| review.key("scale_by").id(stat));
        if let Some(duration) = &self.duration {
            duration.review(&review.key("duration"), |at, it| at.seconds(it, Time::MILLISECOND));
        }
        if let Some(stacks) = &self.stacks {
            stacks.review(&review.key("stacks"), |at, it| at.count(it, 1));
        }
        if let Some(magnitude) = &self.magnitude {
            magnitude.review(&review.key("magnitude"), |at, it| at.finite(it));
        }
        if let Some(chance) = &self.chance {
            chance.review(&review.key("chance"), |at, it| {
                at.require((0.0..=1.0).contains(&it), "from 0 to 1", it)
            });
        }
    }
}

impl<T: Into<ConditionId>> From<T> for ConditionRow {
    fn from(id: T) -> Self {
        Self::new(id)
    }
}

#[cfg(feature = "serde")]
mod serde_impls {
    use serde::{Deserialize, Deserializer};
    use zoa_stats::shorthand::{self, Shorthand};

    use super::{ConditionId, ConditionRow, Ranked, StatId};

    #[derive(Deserialize)]
    #[serde(remote = "ConditionRow", deny_unknown_fields)]
    struct Table {
        id: ConditionId,
        duration: Option<Ranked<f64>>,
        stacks: Option<Ranked<u32>>,
        magnitude: Option<Ranked<f64>>,
        scale_by: Option<StatId>,
        chance: Option<Ranked<f64>>,
    }

    impl Shorthand for ConditionRow {
        type Short = ConditionId;
        const EXPECTING: &'static str = "a condition's id, or a table with one";

        fn from_table<'de, D: Deserializer<'de>>(table: D) -> Result<Self, D::Error> {
            Table::deserialize(table)
        }
    }

    impl<'de> Deserialize<'de> for ConditionRow {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            shorthand::deserialize(deserializer)
        }
    }
}
