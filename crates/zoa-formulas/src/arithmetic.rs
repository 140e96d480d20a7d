//! The operators. Each takes finite numbers, and gives one.

use zoa_stats::amount::{above, at_least, equal};

/// Whether a number counts as true: all do but 0, with the usual tolerance.
#[inline]
pub fn is_true(number: f64) -> bool {
    !equal(number, 0.0)
}

#[inline]
pub(crate) fn truth(holds: bool) -> f64 {
    f64::from(u8::from(holds))
}

/// The nearest finite number, or 0 for NaN.
#[inline(always)]
pub(crate) fn finite(number: f64) -> f64 {
    if number.is_finite() { number } else { saturated(number) }
}

#[cold]
fn saturated(number: f64) -> f64 {
    if number.is_nan() { 0.0 } else { f64::MAX.copysign(number) }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Operator {
    #[inline(always)]
    pub(crate) fn apply(self, left: f64, right: f64) -> f64 {
        finite(match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide if right == 0.0 => 0.0,
            Self::Divide => left / right,
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Comparison {
    Below,
    AtMost,
    Above,
    AtLeast,
    Equal,
    Unequal,
}

impl Comparison {
    pub(crate) fn holds(self, left: f64, right: f64) -> bool {
        match self {
            Self::Below => above(right, left),
            Self::AtMost => at_least(right, left),
            Self::Above => above(left, right),
            Self::AtLeast => at_least(left, right),
            Self::Equal => equal(left, right),
            Self::Unequal => !equal(left, right),
        }
    }
}

/// What is left of `number` after taking whole `divisor`s off, with the divisor's sign.
pub(crate) fn modulo(number: f64, divisor: f64) -> f64 {
    if divisor == 0.0 {
        return 0.0;
    }
    // `%` is exact, and so the same everywhere.
    let mut rest = number % divisor;
    if equal(rest, 0.0) || equal(rest.abs(), divisor.abs()) {
        return 0.0;
    }
    if (rest < 0.0) != (divisor < 0.0) {
        rest += divisor;
    }
    rest
}
