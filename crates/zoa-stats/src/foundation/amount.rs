//! Comparing, rounding and combining amounts without being fooled by binary fractions.
//!
//! The tolerance is `max(1e-9, 1e-14 × |x|)`.

use std::fmt;

/// The least amount that does not count as 0.
const LEAST: f64 = 1e-9;

/// Whether two amounts count as equal.
#[inline]
pub fn equal(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() < max(1e-14 * max(a.abs(), b.abs()), LEAST)
}

/// Whether `have` covers `need`.
#[inline]
pub fn at_least(have: f64, need: f64) -> bool {
    have >= need || equal(have, need)
}

/// Whether `a` is more than `b`, and not only by a rounding error.
#[inline]
pub fn above(a: f64, b: f64) -> bool {
    a > b && !equal(a, b)
}

/// Whether it is more than 0, and not only by a rounding error.
#[inline]
pub fn is_positive(x: f64) -> bool {
    x >= LEAST
}

/// Rounds down: 100 × 1.15 gives 115.
pub fn floor(x: f64) -> f64 {
    let nearest = x.round();
    if equal(x, nearest) { nearest } else { x.floor() }
}

/// Rounds up: 100 × 1.1 gives 110.
pub fn ceil(x: f64) -> f64 {
    -floor(-x)
}

/// Rounds to the nearest whole number, and halves away from zero.
pub fn round(x: f64) -> f64 {
    let whole = x.trunc();
    let fraction = (x - whole).abs();
    let half_or_more = fraction > 0.0 && at_least(x.abs(), whole.abs() + 0.5);
    if half_or_more { whole + x.signum() } else { whole }
}

/// `a + b`, stopping at the largest finite number.
#[inline]
pub fn add(a: f64, b: f64) -> f64 {
    saturate(a + b)
}

/// `a × b`, stopping at the largest finite number.
#[inline]
pub fn mul(a: f64, b: f64) -> f64 {
    saturate(a * b)
}

/// The larger, or `b` if they tie or `a` is NaN. `f64::max` leaves a tie of 0 and -0 to the platform.
#[inline]
pub fn max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// The smaller, or `b` if they tie or `a` is NaN.
#[inline]
pub fn min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The nearest finite number from 0 up. NaN counts as 0.
#[inline]
pub fn not_negative(x: f64) -> f64 {
    min(max(x, 0.0), f64::MAX)
}

// An infinity would turn into NaN at the next multiplication by 0.
#[inline]
fn saturate(x: f64) -> f64 {
    x.clamp(f64::MIN, f64::MAX)
}

/// Shows an amount as a person would write it: `0.3`, not `0.30000000000000004`.
///
/// A precision, as in `{:.2}`, is the most decimals to show; the default is 6.
#[derive(Debug, Clone, Copy)]
pub struct Plain(pub f64);

impl fmt::Display for Plain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.abs() >= 1e15 {
            return write!(f, "{:e}", self.0);
        }
        let text = format!("{:.*}", f.precision().unwrap_or(6), self.0);
        let text = match text.contains('.') {
            true => text.trim_end_matches('0').trim_end_matches('.'),
            false => &text,
        };
        let digits = text.trim_start_matches('-');
        f.pad_integral(digits == text || digits == "0", "", digits)
    }
}
