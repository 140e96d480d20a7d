use std::fmt;
use std::ops::RangeInclusive;

use zoa_stats::amount::{Plain, ceil, equal};
use zoa_stats::fault::Review;

/// Up to here, a float holds every whole number of a range.
const LIMIT: f64 = 1e15;
/// Up to here, a roll's place in its range tells its step exactly.
const MAX_STEPS: f64 = 1e12;

/// The numbers that a roll can have. Each is as likely, and higher is better.
///
/// ```
/// use zoa_items::RollRange;
///
/// assert_eq!(RollRange::from(13..=16).middle(), 14.0);
/// assert_eq!(RollRange::new(0.1, 0.25).with_step(0.05).middle(), 0.15);
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct RollRange {
    /// The lowest.
    pub low: f64,
    /// The highest.
    pub high: f64,
    /// From one to the next. Left out, it is 1 if both ends are whole, or else a hundredth of the range.
    pub step: Option<f64>,
}

impl RollRange {
    /// From `low` to `high`, both included.
    pub fn new(low: f64, high: f64) -> Self {
        Self { low, high, step: None }
    }

    /// Sets how far its numbers are apart, which must divide the range.
    pub fn with_step(self, step: f64) -> Self {
        Self { step: Some(step), ..self }
    }

    /// The number nearest its middle, or the lower of two.
    pub fn middle(&self) -> f64 {
        self.value_at(self.index_at(0.5))
    }

    /// How good a number is, from 0 for the lowest to 1 for the highest, or for the only one.
    pub fn quality(&self, value: f64) -> f64 {
        if self.steps() == 0 { 1.0 } else { self.share_below(value) }
    }

    fn share_below(&self, value: f64) -> f64 {
        ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    fn step_size(&self) -> f64 {
        match self.step {
            Some(step) => step,
            None if self.low.fract() == 0.0 && self.high.fract() == 0.0 => 1.0,
            None => (self.high - self.low) / 100.0,
        }
    }

    /// One less than how many numbers it has.
    pub(crate) fn steps(&self) -> u64 {
        if self.low == self.high {
            return 0;
        }
        ((self.high - self.low) / self.step_size()).round() as u64
    }

    pub(crate) fn value_at(&self, index: u64) -> f64 {
        self.value_among(index, self.steps())
    }

    /// `steps` is what [`steps`](Self::steps) gives, which takes a while to work out.
    #[inline]
    pub(crate) fn value_among(&self, index: u64, steps: u64) -> f64 {
        if index >= steps {
            return self.high;
        }
        let value = self.low + index as f64 * ((self.high - self.low) / steps as f64);
        // Not by `fract`, which is a slow call.
        let is_whole = value == value as i64 as f64;
        // Adding 0 turns -0 into 0.
        if is_whole { value + 0.0 } else { self.as_typed(value) + 0.0 }
    }

    /// The 0.15 that a designer would type, and not 0.15000000000000002.
    fn as_typed(&self, value: f64) -> f64 {
        let typed = (value * 1e9).round() / 1e9;
        let noise = 1e-15 * (self.low.abs() + self.high.abs());
        let is_typed = value.abs() < 1e6 && (typed - value).abs() <= noise;
        if is_typed { typed } else { value }
    }

    /// The number nearest a place, or the lower of two.
    pub(crate) fn index_at(&self, place: f64) -> u64 {
        ceil(place * self.steps() as f64 - 0.5) as u64
    }

    /// Which of its numbers this is, if any.
    pub(crate) fn index_of(&self, value: f64) -> Option<u64> {
        let index = if self.steps() == 0 { 0 } else { self.index_at(self.share_below(value)) };
        equal(self.value_at(index), value).then_some(index)
    }

    pub(crate) fn review(&self, at: &Review<'_>) {
        let Self { low, high, step } = *self;
        if let Some(end) = [low, high].into_iter().find(|end| !(-LIMIT..=LIMIT).contains(end)) {
            return at.require(false, "between finite numbers within the limit of 1e15", end);
        }
        if low > high {
            return at.error(format!(
                "must have its lower end first, not [{}, {}]: higher is better, so roll a \
                 penalty or a reduction as a number to subtract",
                Plain(low),
                Plain(high)
            ));
        }
        if let Some(step) = step.filter(|step| !(step.is_finite() && *step > 0.0)) {
            return at.key("step").require(false, "a finite number above 0", step);
        }
        let steps = self.steps() as f64;
        if steps > MAX_STEPS {
            at.error("has more numbers than the limit of 1e12: give it a larger `step`");
        } else if !equal(steps * self.step_size(), high - low) && !self.is_reached_by(steps) {
            at.key("step").error(format!(
                "{:.12} does not divide the range from {:.12} to {:.12}: change it, or an end",
                Plain(self.step_size()),
                Plain(low),
                Plain(high)
            ));
        }
    }

    /// Large ends leave noise in their difference, which the tolerance of the ends forgives.
    fn is_reached_by(&self, steps: f64) -> bool {
        equal(self.low + steps * self.step_size(), self.high)
    }
}

impl fmt::Display for RollRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "from {} to {}", Plain(self.low), Plain(self.high))?;
        if self.steps() > 0 {
            write!(f, " in steps of {:.12}", Plain(self.step_size()))?;
        }
        Ok(())
    }
}

impl From<RangeInclusive<i32>> for RollRange {
    fn from(range: RangeInclusive<i32>) -> Self {
        Self::new((*range.start()).into(), (*range.end()).into())
    }
}

impl From<RangeInclusive<f64>> for RollRange {
    fn from(range: RangeInclusive<f64>) -> Self {
        Self::new(*range.start(), *range.end())
    }
}
