//! Arithmetic on the chance of at least one.
//!
//! It never goes through `1 - chance` and back, which would turn 1e-17 into 0 and leave 1e-12 with
//! four digits.

/// The chance of either of two independent things.
#[inline]
pub(crate) fn either(a: f64, b: f64) -> f64 {
    a + b * (1.0 - a)
}

/// The chance of at least one in so many tries.
pub(crate) fn within(chance: f64, tries: u64) -> f64 {
    Run::of(chance, tries).chance
}

/// The same, where the tries are any of `min..=max` with equal chance.
pub(crate) fn within_any(chance: f64, (min, max): (u64, u64)) -> f64 {
    let more = Run::of(chance, max - min);
    either(within(chance, min), (more.sum + more.chance) / (more.tries + 1.0))
}

/// The largest of some weights, and above 0 so that it can divide them.
pub(crate) fn largest(weights: impl Iterator<Item = f64>) -> f64 {
    weights.filter(|weight| *weight > 0.0).max_by(f64::total_cmp).unwrap_or(1.0)
}

pub(crate) fn middle((min, max): (u64, u64)) -> f64 {
    (min as f64 + max as f64) / 2.0
}

/// The least number from 1 that is enough, where every larger one is too.
pub(crate) fn least(is_enough: impl Fn(u64) -> bool) -> Option<u64> {
    let (mut short, mut enough) = (0, 1_u64);
    while !is_enough(enough) {
        (short, enough) = (enough, enough.checked_mul(2)?);
    }
    while enough - short > 1 {
        let middle = short + (enough - short) / 2;
        (short, enough) = if is_enough(middle) { (short, middle) } else { (middle, enough) };
    }
    Some(enough)
}

/// A run of tries. Two join in constant time, so any length takes only its logarithm.
#[derive(Clone, Copy)]
struct Run {
    tries: f64,
    chance: f64,
    /// Of the chances of all the shorter runs.
    sum: f64,
}

impl Run {
    fn of(chance: f64, mut tries: u64) -> Self {
        let (mut run, mut part) =
            (Self { tries: 0.0, chance: 0.0, sum: 0.0 }, Self { tries: 1.0, chance, sum: 0.0 });
        while tries > 0 {
            if tries & 1 == 1 {
                run = run.then(part);
            }
            (part, tries) = (part.then(part), tries >> 1);
        }
        run
    }

    fn then(self, next: Self) -> Self {
        Self {
            tries: self.tries + next.tries,
            chance: either(self.chance, next.chance),
            sum: self.sum + next.tries * self.chance + (1.0 - self.chance) * next.sum,
        }
    }
}
