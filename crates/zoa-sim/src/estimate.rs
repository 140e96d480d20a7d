//! From many runs' numbers to a mean and how sure it is.

use zoa_world::stats::amount::{add, mul};

/// A normal value lies within so many standard deviations 95 times in 100.
const Z: f64 = 1.959_963_984_540_054;

/// The mean of a figure over runs, and how far off that may be.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// One standard error of it. It is 0 if every run gave the same, or there was only one.
    pub error: f64,
    /// The true mean lies from here to [`high`](Self::high), 95 times in 100.
    pub low: f64,
    /// The other end of that interval.
    pub high: f64,
}

/// A figure's mean, and how the runs lie around it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Spread {
    /// The mean, and how far off that may be.
    pub estimate: Estimate,
    /// The least value that at least 5% of the runs do not exceed.
    pub p5: f64,
    /// The same for half of them.
    pub p50: f64,
    /// The same for 95%.
    pub p95: f64,
}

impl Estimate {
    /// Half the width of its interval: the number after `±`.
    pub fn margin(&self) -> f64 {
        self.high / 2.0 - self.low / 2.0
    }

    pub(crate) fn divided_by(self, step: f64) -> Self {
        let [mean, from, to] = [self.mean, self.low, self.high].map(|it| add(it / step, 0.0));
        let (low, high) = if step > 0.0 { (from, to) } else { (to, from) };
        Self { mean, error: add(self.error / step.abs(), 0.0), low, high }
    }

    /// For a share of runs, with Wilson's interval. The usual one would call 0 wins in 10 a certainty.
    pub(crate) fn as_share_of(self, runs: u32) -> Self {
        let (share, runs) = (self.mean, f64::from(runs));
        let doubt = Z * Z / runs;
        let middle = (share + doubt / 2.0) / (1.0 + doubt);
        let margin = (doubt * (share * (1.0 - share) + doubt / 4.0)).sqrt() / (1.0 + doubt);
        Self {
            low: (middle - margin).clamp(0.0, share),
            high: (middle + margin).clamp(share, 1.0),
            ..self
        }
    }
}

impl Spread {
    /// Sorts `values`, of which there is one for each run.
    pub(crate) fn of(estimate: Estimate, values: &mut [f64]) -> Self {
        values.sort_unstable_by(f64::total_cmp);
        let percentile = |percent: u64| {
            let needed = (values.len() as u64 * percent).div_ceil(100) as usize;
            values.get(needed.saturating_sub(1)).copied().unwrap_or(0.0)
        };
        Self { estimate, p5: percentile(5), p50: percentile(50), p95: percentile(95) }
    }
}

/// A running mean and variance, by Welford's method. A run that gives no number counts as 0.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Moments {
    count: u32,
    sum: f64,
    mean: f64,
    /// The sum of the squared distances from the mean.
    squares: f64,
}

impl Moments {
    pub(crate) fn add(&mut self, value: f64) {
        self.count += 1;
        self.sum = add(self.sum, value);
        let distance = add(value, -self.mean);
        self.mean += distance / f64::from(self.count);
        self.squares = add(self.squares, mul(distance, add(value, -self.mean)));
    }

    pub(crate) fn estimate(&self, runs: u32) -> Estimate {
        let (given, all) = (f64::from(self.count), f64::from(runs));
        let of_zeros = mul(mul(self.mean, given * (all - given) / all), self.mean);
        let squares = add(self.squares, of_zeros);
        if squares == 0.0 {
            // A sum of equal numbers, divided again, is not always that number.
            return Estimate { mean: self.mean, error: 0.0, low: self.mean, high: self.mean };
        }
        let has_overflowed = self.sum.abs() == f64::MAX;
        let mean = if has_overflowed { self.mean * (given / all) } else { self.sum / all };
        let error = (squares / (all - 1.0) / all).sqrt();
        let margin = mul(error, student(runs - 1));
        Estimate { mean, error, low: add(mean, -margin), high: add(mean, margin) }
    }
}

/// Student's t for a 95% interval: wider than [`Z`], since few runs tell their own spread poorly.
fn student(freedom: u32) -> f64 {
    const FIRST: [f64; 8] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306];
    if let Some(exact) = FIRST.get((freedom as usize).saturating_sub(1)) {
        return *exact;
    }
    // The first terms of Fisher's expansion, which from here on are within 0.005.
    let (freedom, square) = (f64::from(freedom), Z * Z);
    let first = Z * (square + 1.0) / 4.0;
    let second = Z * ((5.0 * square + 16.0) * square + 3.0) / 96.0;
    Z + (first + second / freedom) / freedom
}

#[cfg(test)]
mod tests {
    use super::*;

    fn estimate(values: &[f64], runs: u32) -> Estimate {
        let mut moments = Moments::default();
        values.iter().for_each(|value| moments.add(*value));
        moments.estimate(runs)
    }

    #[test]
    fn a_run_that_gives_no_number_counts_as_zero() {
        let (sparse, full) = (estimate(&[2.0, 6.0], 4), estimate(&[2.0, 0.0, 6.0, 0.0], 4));
        assert_eq!((sparse.mean, sparse.error), (2.0, 2.0_f64.sqrt()));
        assert!((full.error - sparse.error).abs() < 1e-15);
    }

    #[test]
    fn a_figure_that_never_varies_is_exact() {
        let exact = Estimate { mean: 0.1, error: 0.0, low: 0.1, high: 0.1 };
        assert_eq!(estimate(&[0.1; 1000], 1000), exact);
    }

    #[test]
    fn the_largest_numbers_give_no_infinity() {
        let huge = estimate(&[f64::MAX, f64::MAX, 0.0], 4);
        assert!([huge.mean, huge.error, huge.low, huge.high].iter().all(|it| it.is_finite()));
        assert!(huge.mean > 0.49 * f64::MAX && huge.mean < 0.51 * f64::MAX);
    }

    #[test]
    fn students_t_matches_its_table() {
        for (freedom, table) in [(1, 12.706), (9, 2.262), (30, 2.042), (120, 1.980)] {
            assert!((student(freedom) - table).abs() < 0.005, "{freedom}");
        }
    }

    #[test]
    fn no_wins_in_ten_runs_is_no_certainty() {
        let none = estimate(&[], 10).as_share_of(10);
        assert_eq!((none.mean, none.low), (0.0, 0.0));
        assert!((none.high - 0.2775).abs() < 1e-4);
    }

    #[test]
    fn a_percentile_is_the_least_value_that_enough_runs_do_not_exceed() {
        let of = |count: u32| {
            let mut values: Vec<_> = (1..=count).rev().map(f64::from).collect();
            let spread = Spread::of(Estimate::default(), &mut values);
            [spread.p5, spread.p50, spread.p95]
        };
        assert_eq!(of(100), [5.0, 50.0, 95.0]);
        assert_eq!(of(21), [2.0, 11.0, 20.0]);
        assert_eq!(of(1), [1.0; 3]);
    }
}
