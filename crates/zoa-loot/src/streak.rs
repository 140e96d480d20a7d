//! Chances that grow with each try since the last win: pity, and pseudo-random chances.

use std::f64::consts::PI;

/// A chance that grows after a run of bad luck.
///
/// Counting tries from the last win, try n passes at `chance + step × max(0, n - after)`.
/// Try `sure` and any later one cannot fail.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct Pity {
    /// The last try that has the plain chance.
    #[cfg_attr(feature = "schemars", schemars(range(max = 1_000_000)))]
    pub after: u32,
    /// What each later try adds.
    #[cfg_attr(feature = "schemars", schemars(range(min = 0, max = 1)))]
    pub step: f64,
    /// The try that cannot fail.
    #[cfg_attr(feature = "schemars", schemars(range(min = 1, max = 1_000_000)))]
    pub sure: Option<u32>,
}

impl Pity {
    /// Each try past `after` adds `step` to the chance.
    pub fn rising(after: u32, step: f64) -> Self {
        Self { after, step, sure: None }
    }

    /// The chance stays as it is, but this try cannot fail.
    pub fn sure_at(tries: u32) -> Self {
        Self::default().and_sure_at(tries)
    }

    /// Sets [`sure`](Self::sure).
    pub fn and_sure_at(self, tries: u32) -> Self {
        Self { sure: Some(tries), ..self }
    }

    pub(crate) fn chance(&self, base: f64, tries: u64) -> f64 {
        if self.sure.is_some_and(|sure| tries >= sure.into()) {
            return 1.0;
        }
        certain_if_nearly(base + self.step * tries.saturating_sub(self.after.into()) as f64)
    }

    /// How many tries in a row all have the chance of the first.
    pub(crate) fn level_tries(&self) -> u64 {
        let rises_after = (self.step > 0.0).then_some(self.after);
        rises_after
            .into_iter()
            .chain(self.sure.map(|sure| sure.saturating_sub(1)))
            .min()
            .map_or(u64::MAX, u64::from)
            .max(1)
    }

    pub(crate) fn tries(&self, base: f64) -> Tries {
        if self.level_tries() == u64::MAX {
            return Tries { mean: 1.0 / base, worst: (base >= 1.0).then_some(1) };
        }
        let chance = |tries| self.chance(base, tries);
        Tries { mean: mean_tries(chance), worst: first_certain(chance) }
    }
}

/// How long a win takes.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Tries {
    pub(crate) mean: f64,
    pub(crate) worst: Option<u64>,
}

// Ten steps of 0.1 must be certain, however they were added up.
fn certain_if_nearly(chance: f64) -> f64 {
    if chance > 1.0 - 1e-12 { 1.0 } else { chance }
}

/// The sum, over each number of tries, of the chance that all of them fail.
fn mean_tries(chance: impl Fn(u64) -> f64) -> f64 {
    let (mut mean, mut all_failed, mut tries) = (0.0, 1.0, 0);
    while all_failed > 1e-18 {
        tries += 1;
        mean += all_failed;
        all_failed *= 1.0 - chance(tries);
    }
    mean
}

fn first_certain(chance: impl Fn(u64) -> f64) -> Option<u64> {
    crate::probability::least(|tries| chance(tries) >= 1.0)
}

pub(crate) fn pseudo_random_chance(constant: f64, tries: u64) -> f64 {
    certain_if_nearly(constant * tries as f64)
}

pub(crate) fn pseudo_random_tries(rate: f64) -> Tries {
    let constant = pseudo_random_constant(rate);
    Tries { mean: 1.0 / rate, worst: first_certain(|tries| pseudo_random_chance(constant, tries)) }
}

/// The `C` for which a chance of `n × C` at the n-th try since the last win has this long-run rate.
///
/// ```
/// assert!((zoa_loot::pseudo_random_constant(0.25) - 0.084_744).abs() < 1e-6);
/// ```
pub fn pseudo_random_constant(rate: f64) -> f64 {
    if rate >= 1.0 {
        1.0
    } else if rate >= 0.01 {
        let (mut low, mut high) = (rate * rate / 2.0, rate);
        for _ in 0..60 {
            let middle = (low + high) / 2.0;
            let is_too_rare =
                mean_tries(|tries| (middle * tries as f64).clamp(0.0, 1.0)) * rate > 1.0;
            (low, high) = if is_too_rare { (middle, high) } else { (low, middle) };
        }
        high
    } else if rate > 0.0 {
        rare_constant(1.0 / rate)
    } else {
        0.0
    }
}

/// The sum would take too many terms, but it is Ramanujan's Q(1/C), whose series in
/// x = √(π / 2C) is exact to the last digit from 100 tries up.
fn rare_constant(mean_tries: f64) -> f64 {
    let constant = |x: f64| PI / 2.0 / x / x;
    let mut x = mean_tries;
    for _ in 0..6 {
        let c = constant(x);
        let rest = -1.0 / 3.0 + PI / (24.0 * x) - 4.0 / 135.0 * c
            + PI / (576.0 * x) * c
            + 8.0 / 2835.0 * c * c;
        x = mean_tries - rest;
    }
    constant(x)
}
