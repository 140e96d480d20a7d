//! From 64 random bits to an outcome. Each takes exactly one draw, whatever the bits are.

/// A number from 0 up to, but never reaching, 1.
#[inline]
pub fn fraction(bits: u64) -> f64 {
    (bits >> 11) as f64 / (1_u64 << 53) as f64
}

/// A number from `min` to `max`. Rejection would be fairer by 2⁻⁶⁴, but could loop.
#[inline]
pub fn between((min, max): (u64, u64), bits: u64) -> u64 {
    if min == max {
        return min;
    }
    let span = u128::from(max - min) + 1;
    min + ((u128::from(bits) * span) >> 64) as u64
}

/// The draws of a nested table: SplitMix64, seeded by one draw of the table above.
///
/// However many draws a nested table takes, its parent's next draw stays the same, so tuning one
/// branch never shifts the luck of another.
#[derive(Debug)]
pub(crate) struct Branch(pub(crate) u64);

pub(crate) trait Draws {
    fn draw(&mut self) -> u64;
}

impl Draws for Branch {
    #[inline]
    fn draw(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }
}

/// The caller's generator.
pub(crate) struct Root<'a, R: ?Sized>(pub(crate) &'a mut R);

impl<R: rand_core::Rng + ?Sized> Draws for Root<'_, R> {
    #[inline]
    fn draw(&mut self) -> u64 {
        self.0.next_u64()
    }
}
