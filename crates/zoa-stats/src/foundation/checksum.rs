use std::hash::{Hash, Hasher};

/// Sums up state as it lies in memory, to the same number on every platform.
///
/// Each stateful type adds just what its save holds, so that saving and loading changes no sum.
#[derive(Debug, Clone)]
pub struct Checksum(u64);

/// Odd, with well-mixed bits: 2^64 divided by the golden ratio.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

impl Checksum {
    /// Adds anything that holds no amount.
    #[inline]
    pub fn add(&mut self, value: impl Hash) {
        value.hash(self);
    }

    /// Adds amounts. 0 and -0 count as one, as they do when states are compared.
    #[inline]
    pub fn add_amounts<const N: usize>(&mut self, amounts: [f64; N]) {
        for amount in amounts {
            self.write_u64((amount + 0.0).to_bits());
        }
    }

    /// Adds each item, and then how many there were, so that none can pass for one of the next list.
    #[inline]
    pub fn add_each<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut add: impl FnMut(&mut Self, T),
    ) {
        let mut count = 0;
        for item in items {
            add(self, item);
            count += 1;
        }
        self.write_u64(count);
    }
}

impl Default for Checksum {
    fn default() -> Self {
        Self(SPREAD)
    }
}

/// The standard library would hash each number's bytes, whose order and width depend on the platform.
impl Hasher for Checksum {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * u128::from(SPREAD);
        self.0 = (product >> 64) as u64 ^ product as u64;
    }

    #[inline]
    fn write_u8(&mut self, number: u8) {
        self.write_u64(number.into());
    }

    #[inline]
    fn write_u32(&mut self, number: u32) {
        self.write_u64(number.into());
    }

    #[inline]
    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }
}
