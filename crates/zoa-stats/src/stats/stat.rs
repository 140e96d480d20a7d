use std::fmt;

use crate::amount::{self, Plain};
use crate::fault::Review;
use crate::stats::formula;
use crate::{Bounds, IdMap, ScaledModifier, StatId, kind};

/// The definition of a stat.
///
/// ```
/// use zoa_stats::Stat;
///
/// let speed = Stat::new(6.0).with_max(12.0);
/// let carry_weight = Stat::new(20.0).derived_from("strength", 5.0);
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct Stat {
    /// Where the formula starts. Left out, it is 0, or what a resource gives its own two stats.
    pub base: Option<f64>,
    /// Other stats that feed its base, each with a factor.
    pub from: IdMap<kind::Stat, f64>,
    /// How the value is rounded, after the formula.
    pub round: Option<Rounding>,
    /// The least that it reads as. The base is never clamped.
    pub min: Option<f64>,
    /// The most that it reads as.
    pub max: Option<f64>,
    /// A line for tooltips.
    pub about: String,
}

/// How a stat becomes a whole number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Rounding {
    /// Towards minus infinity.
    Down,
    /// Towards infinity.
    Up,
    /// To the nearest, and halves away from zero.
    Nearest,
}

impl Stat {
    /// A stat with this base, and no bounds.
    pub fn new(base: f64) -> Self {
        Self { base: Some(base), ..Self::default() }
    }

    /// Sets the least that it reads as.
    pub fn with_min(mut self, min: f64) -> Self {
        self.min = Some(min);
        self
    }

    /// Sets the most that it reads as.
    pub fn with_max(mut self, max: f64) -> Self {
        self.max = Some(max);
        self
    }

    /// Makes it a whole number.
    pub fn with_rounding(mut self, rounding: Rounding) -> Self {
        self.round = Some(rounding);
        self
    }

    /// Sets its line for tooltips.
    pub fn with_about(mut self, about: impl Into<String>) -> Self {
        self.about = about.into();
        self
    }

    /// Adds `coefficient` × another stat's value to the base.
    pub fn derived_from(mut self, stat: impl Into<StatId>, coefficient: f64) -> Self {
        self.from.insert(stat, coefficient);
        self
    }

    /// Resolves a stat that is held apart from any sheet: formula, rounding and bounds.
    ///
    /// Every modifier counts, whichever stat it names. With no sheet to read, `from` adds nothing.
    pub fn resolve<'a, M: Into<ScaledModifier<'a>>>(
        &self,
        modifiers: impl IntoIterator<Item = M, IntoIter: Clone>,
    ) -> f64 {
        let modifiers = modifiers.into_iter().map(Into::into).filter(ScaledModifier::is_sound);
        let base = self.base.filter(|base| base.is_finite()).unwrap_or(0.0);
        self.clamped(self.rounded(formula::evaluate(base, modifiers)))
    }

    #[inline]
    pub(crate) fn rounded(&self, value: f64) -> f64 {
        self.round.map_or(value, |rounding| rounding.apply(value))
    }

    #[inline]
    pub(super) fn bounds(&self) -> Bounds {
        Bounds { min: self.min, max: self.max }
    }

    #[inline]
    pub(crate) fn clamped(&self, value: f64) -> f64 {
        self.bounds().clamp(value)
    }

    pub(crate) fn review(&self, review: &Review<'_>) {
        for (key, number) in [("base", self.base), ("min", self.min), ("max", self.max)] {
            review.key(key).finite(number.unwrap_or(0.0));
        }
        review.key("from").amounts(&self.from);
        if let (Some(min), Some(max)) = (self.min, self.max)
            && min > max
        {
            review.key("min").resting_on(&["max"]).require(
                false,
                &format!("at most `max`, {}", Plain(max)),
                min,
            );
        }
    }
}

impl From<f64> for Stat {
    fn from(base: f64) -> Self {
        Self::new(base)
    }
}

impl Rounding {
    #[inline(never)]
    fn apply(self, value: f64) -> f64 {
        match self {
            Self::Down => amount::floor(value),
            Self::Up => amount::ceil(value),
            Self::Nearest => amount::round(value),
        }
    }
}

impl fmt::Display for Rounding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Down => "down",
            Self::Up => "up",
            Self::Nearest => "nearest",
        })
    }
}
