//! `^` from `×`, `÷` and square roots, which every platform rounds alike. `powf` is not like that.

use zoa_stats::amount::equal;

use crate::arithmetic::finite;

pub(crate) fn power(base: f64, mut exponent: f64) -> f64 {
    if base < 0.0 {
        if !equal(exponent, exponent.round()) {
            return 0.0;
        }
        exponent = exponent.round();
    }
    if base == 0.0 {
        return if exponent == 0.0 { 1.0 } else { 0.0 };
    }
    let size = exponent.abs();
    let raised = whole_power(base.abs(), size.trunc()) * fractional_power(base.abs(), size.fract());
    let raised = finite(if exponent < 0.0 { 1.0 / raised } else { raised });
    let is_negative = base < 0.0 && size % 2.0 == 1.0;
    if is_negative { -raised } else { raised }
}

/// By squaring. That doubles the error each time, so it works with twice the digits.
fn whole_power(base: f64, mut exponent: f64) -> f64 {
    let mut result = Wide { high: 1.0, low: 0.0 };
    let mut square = Wide { high: base, low: 0.0 };
    while exponent > 0.0 {
        let half = (exponent / 2.0).trunc();
        if exponent != half * 2.0 {
            result = result.times(square);
        }
        exponent = half;
        square = square.times(square);
    }
    result.high
}

/// Each binary digit of the fraction stands for one more square root.
fn fractional_power(base: f64, mut fraction: f64) -> f64 {
    let mut result = 1.0;
    let mut root = base;
    // After so many, the root of any number is 1 to the last digit.
    for _ in 0..64 {
        if fraction == 0.0 {
            break;
        }
        root = root.sqrt();
        fraction *= 2.0;
        if fraction >= 1.0 {
            result *= root;
            fraction -= 1.0;
        }
    }
    result
}

/// A positive number, as the nearest `f64` and what that leaves out.
#[derive(Clone, Copy)]
struct Wide {
    high: f64,
    low: f64,
}

impl Wide {
    /// Dekker's product.
    fn times(self, other: Self) -> Self {
        let product = self.high * other.high;
        let (a, b) = halves(self.high);
        let (c, d) = halves(other.high);
        let rounded_off = (a * c - product) + a * d + b * c + b * d;
        let rest = rounded_off + self.high * other.low + self.low * other.high;
        // Splitting overflows just before the product does, when few roundings are left to come.
        if !rest.is_finite() {
            return Self { high: product, low: 0.0 };
        }
        let high = product + rest;
        Self { high, low: rest - (high - product) }
    }
}

/// Two numbers of 26 binary digits that add up to this one, so that their products are exact.
fn halves(number: f64) -> (f64, f64) {
    let spread = number * 134_217_729.0;
    let upper = spread - (spread - number);
    (upper, number - upper)
}
