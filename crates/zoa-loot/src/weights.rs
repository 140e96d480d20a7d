//! From one draw to the entry that owns that part of the total weight.

use crate::draw::fraction;
use crate::probability::largest;

/// As parts of the largest weight: 1/1/2 then has the very sums of 50/50/100, and none overflows.
fn running_sums(weights: impl Iterator<Item = f64> + Clone) -> impl Iterator<Item = f64> + Clone {
    let largest = largest(weights.clone());
    weights.scan(0.0, move |sum, weight| {
        *sum += if weight > 0.0 { weight / largest } else { 0.0 };
        Some(*sum)
    })
}

/// A fraction below 1 times the total stays below the total, so an entry with weight owns it.
pub fn pick_by_scan(weights: &[f64], bits: u64) -> Option<usize> {
    let mut sums = running_sums(weights.iter().copied());
    let point = fraction(bits) * sums.clone().last()?;
    sums.position(|sum| sum > point)
}

/// Weights that never change, with an index that makes the same pick in constant time.
///
/// An alias table is no faster, and would give each draw another entry as soon as one weight changed.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct FixedWeights {
    sums: Box<[f64]>,
    total: f64,
    /// For each value of a draw's top bits, the first entry that such a draw can pick.
    starts: Box<[u32]>,
    shift: u32,
}

impl FixedWeights {
    /// `None` if nothing has any weight.
    pub(crate) fn new(weights: impl Iterator<Item = f64> + Clone) -> Option<Self> {
        let sums: Box<[_]> = running_sums(weights).collect();
        let total = *sums.last().filter(|total| total.is_finite() && **total > 0.0)?;
        let bits = (sums.len() * 4).next_power_of_two().ilog2();
        let (shift, mut entry) = (u64::BITS - bits, 0);
        let starts = (0..1_u64 << bits).map(|top| {
            entry += sums[entry..]
                .iter()
                .take_while(|sum| **sum <= fraction(top << shift) * total)
                .count();
            entry as u32
        });
        Some(Self { starts: starts.collect(), sums, total, shift })
    }

    #[inline]
    pub(crate) fn pick(&self, bits: u64) -> usize {
        let (point, start) =
            (fraction(bits) * self.total, self.starts[(bits >> self.shift) as usize] as usize);
        // One step without a branch is nearly always enough.
        let mut entry = start + usize::from(self.sums[start] <= point);
        while self.sums[entry] <= point {
            entry += 1;
        }
        entry
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_index_picks_what_a_scan_does(
            weights in prop::collection::vec(prop_oneof![Just(0.0), Just(1.0), 0.0..1e-9, 0.0..50.0], 0..40),
            draws in prop::collection::vec(any::<u64>(), 50),
        ) {
            let fixed = FixedWeights::new(weights.iter().copied());
            let edges = (0..256).flat_map(|top: u64| [top << 56, (top << 56).wrapping_sub(1)]);
            for bits in draws.into_iter().chain(edges) {
                prop_assert_eq!(fixed.as_ref().map(|it| it.pick(bits)), pick_by_scan(&weights, bits));
            }
        }
    }
}
