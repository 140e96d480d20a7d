//! Seeds that follow from what they are for, and not from how many were drawn before. Two fights
//! that differ a little then go on rolling alike, so the difference shows in far fewer runs.

/// A seed that depends on both. The last steps are those of SplitMix64, which spread every bit.
pub(crate) fn mix(seed: u64, more: u64) -> u64 {
    let mut bits = (seed.rotate_left(29) ^ more).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// The seed of one run. The fight's is spread first, so that neighbouring seeds share no run.
pub(crate) fn of_run(fight_seed: u64, number: u32) -> u64 {
    mix(mix(0, fight_seed), number.into())
}

/// Every order is as likely as any other.
pub(crate) fn shuffle<T>(items: &mut [T], seed: u64) {
    for last in (1..items.len()).rev() {
        let draw = u128::from(mix(seed, last as u64));
        let other = (draw * (last as u128 + 1)) >> 64;
        items.swap(last, other as usize);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn each_order_of_three_comes_up_as_often_as_the_others() {
        let mut counts = BTreeMap::<[u8; 3], u32>::new();
        for number in 0..60_000 {
            let mut order = [0, 1, 2];
            shuffle(&mut order, of_run(0, number));
            *counts.entry(order).or_default() += 1;
        }
        assert_eq!(counts.len(), 6);
        assert!(counts.values().all(|count| count.abs_diff(10_000) < 400), "{counts:?}");
    }
}
