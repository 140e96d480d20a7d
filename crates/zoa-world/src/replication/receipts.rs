//! Which of the last deltas a client has had.

use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Receipts {
    pub(super) newest: u64,
    /// Bit `n` stands for the delta that lies `n` before the newest.
    bits: u32,
}

const KEPT: u64 = u32::BITS as u64;

impl Receipts {
    pub(super) fn of_one(delta: u64) -> Self {
        Self { newest: delta, bits: 1 }
    }

    pub(super) fn add(&mut self, delta: u64) {
        let newest = self.newest.max(delta);
        let moved = |bits: u32, by: u64| if by < KEPT { bits << by } else { 0 };
        self.bits = moved(self.bits, newest - self.newest) | moved(1, newest - delta);
        self.newest = newest;
    }

    pub(super) fn has_any(self, deltas: &Range<u64>) -> bool {
        let oldest = self.newest.saturating_sub(KEPT - 1);
        let mut known = deltas.start.max(oldest)..deltas.end.min(self.newest.saturating_add(1));
        known.any(|delta| self.bits >> (self.newest - delta) & 1 == 1)
    }
}
