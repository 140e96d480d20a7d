use std::ops::{RangeFrom, RangeFull, RangeInclusive, RangeToInclusive};

use crate::{StatError, amount};

/// One entity's own bounds on a stat. A side that is left out follows the stat's definition.
///
/// A range is one too: `0.0..=8.0`, `..=8.0`, `0.0..`, or `..` for none of its own.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Bounds {
    /// The least that the stat reads as.
    pub min: Option<f64>,
    /// The most that the stat reads as.
    pub max: Option<f64>,
}

impl Bounds {
    /// The dry run of [`StatSheet::set_bounds`](crate::StatSheet::set_bounds).
    ///
    /// # Errors
    /// If a side is not finite, or `min` is above `max`.
    pub fn check(self) -> Result<(), StatError> {
        for bound in self.min.into_iter().chain(self.max) {
            StatError::check_finite(bound)?;
        }
        match (self.min, self.max) {
            (Some(min), Some(max)) if min > max => Err(StatError::CrossedBounds { min, max }),
            _ => Ok(()),
        }
    }

    /// These, with a definition's for each side that is left out. That one gives way if they cross.
    pub(super) fn over(self, defined: Self) -> Self {
        let defined_min = defined.min.map(|min| amount::min(min, self.max.unwrap_or(min)));
        let defined_max = defined.max.map(|max| amount::max(max, self.min.unwrap_or(max)));
        Self { min: self.min.or(defined_min), max: self.max.or(defined_max) }
    }

    #[inline]
    pub(super) fn clamp(self, value: f64) -> f64 {
        let value = amount::max(value, self.min.unwrap_or(f64::MIN));
        amount::min(value, self.max.unwrap_or(f64::MAX)) + 0.0
    }
}

impl From<RangeInclusive<f64>> for Bounds {
    fn from(range: RangeInclusive<f64>) -> Self {
        Self { min: Some(*range.start()), max: Some(*range.end()) }
    }
}

impl From<RangeFrom<f64>> for Bounds {
    fn from(range: RangeFrom<f64>) -> Self {
        Self { min: Some(range.start), max: None }
    }
}

impl From<RangeToInclusive<f64>> for Bounds {
    fn from(range: RangeToInclusive<f64>) -> Self {
        Self { min: None, max: Some(range.end) }
    }
}

impl From<RangeFull> for Bounds {
    fn from(_: RangeFull) -> Self {
        Self::default()
    }
}
