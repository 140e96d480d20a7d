//! Fills one packet, as far as its size allows.

use zoa_stats::Time;

use super::delta::{LaneWriter, MAX_HEADER_BYTES};
use super::entry::Entry;
use super::wire::BitWriter;

#[derive(Debug)]
pub(super) struct Packer {
    /// The delta's.
    pub(super) number: u64,
    now: Time,
    /// `None` if there is no limit.
    bits_left: Option<usize>,
    is_full: bool,
    lane: LaneWriter,
    entries: Vec<(u64, Entry)>,
}

impl Packer {
    pub(super) fn new(number: u64, now: Time, size: Option<usize>) -> Self {
        Self {
            number,
            now,
            bits_left: size.map(|size| (size - MAX_HEADER_BYTES).saturating_mul(8)),
            is_full: false,
            lane: LaneWriter::new(now),
            entries: Vec::new(),
        }
    }

    /// Says whether it fitted. Once one has not, none does, so that nothing jumps the queue.
    pub(super) fn add(&mut self, number: u64, entry: &Entry) -> bool {
        if let Some(bits_left) = &mut self.bits_left
            && !self.is_full
        {
            let mut bits = BitWriter::default();
            self.lane.write(number, entry, &mut bits);
            self.is_full = bits.len() > *bits_left;
            *bits_left = bits_left.saturating_sub(bits.len());
        }
        if !self.is_full {
            self.entries.push((number, entry.clone()));
        }
        !self.is_full
    }

    pub(super) fn is_full(&self) -> bool {
        self.is_full
    }

    /// Gives the entries so far, and starts the next lane.
    pub(super) fn end_lane(&mut self) -> Vec<(u64, Entry)> {
        self.lane = LaneWriter::new(self.now);
        std::mem::take(&mut self.entries)
    }
}
