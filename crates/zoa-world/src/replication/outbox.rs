//! Keeps the entries of a lane until the client has them, and sends again those that were lost.

use std::collections::VecDeque;
use std::ops::Range;

use smallvec::SmallVec;

use super::delta::MAX_HEADER_BYTES;
use super::entry::{Entry, MAX_CONTEXT_BITS};
use super::packer::Packer;
use super::receipts::Receipts;

/// So many packets' worth may be on their way. A client that is silent for longer is sent no more.
const PACKETS_IN_FLIGHT: usize = 64;

/// The most runs of deltas that an entry remembers having been in.
const MAX_RUNS: usize = 8;

#[derive(Debug, Clone, Default)]
pub(super) struct Outbox {
    /// The number of the first that is held.
    first: u64,
    /// From the first that has not arrived.
    held: VecDeque<Held>,
    /// Of all that are held. Only with a packet size.
    bytes: usize,
    /// The number of the first that has never been sent.
    unsent: u64,
}

#[derive(Debug, Clone)]
struct Held {
    entry: Entry,
    bytes: usize,
    has_arrived: bool,
    /// The numbers of the deltas that it is in, of which nothing has been heard yet.
    deltas: SmallVec<[Range<u64>; 2]>,
    last_delta: u64,
    /// What was lost goes into two deltas in a row. That costs little, and spares most entries the
    /// round trip that a second loss would add.
    is_owed_a_repeat: bool,
}

/// Which of the entries that have been sent go into a delta again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Resend {
    /// Those that a later delta has overtaken, or that were last sent before the delta of this number.
    Lost {
        overdue_before: u64,
    },
    All,
}

impl Outbox {
    pub(super) fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> + ExactSizeIterator {
        self.held.iter().map(|held| &held.entry)
    }

    /// Whether it has sent all that it holds, and may hold more.
    pub(super) fn wants_more(&self, size: Option<usize>) -> bool {
        self.unsent == self.end()
            && size.is_none_or(|size| self.bytes < size.saturating_mul(PACKETS_IN_FLIGHT))
    }

    /// An entry that would take more than half a packet goes in pieces, so that it finds room
    /// beside what comes first.
    pub(super) fn push(&mut self, entry: Entry, size: Option<usize>) {
        let Some(size) = size else { return self.hold(entry, 0) };
        let most = (size - MAX_HEADER_BYTES - MAX_CONTEXT_BITS / 8) / 2;
        let bytes = entry.to_bytes();
        if bytes.len() <= most {
            return self.hold(entry, bytes.len());
        }
        let mut pieces = bytes.chunks(most).peekable();
        while let Some(piece) = pieces.next() {
            let is_last = pieces.peek().is_none();
            self.hold(Entry::Piece { bytes: piece.into(), is_last }, piece.len());
        }
    }

    /// Drops every entry. Their numbers are not used again.
    pub(super) fn clear(&mut self) {
        *self = Self { first: self.end(), unsent: self.end(), ..Self::default() };
    }

    pub(super) fn resend(&mut self, which: Resend, packer: &mut Packer) {
        for (number, held) in (self.first..self.unsent).zip(&mut self.held) {
            if held.has_arrived {
                continue;
            }
            let is_overdue = match which {
                Resend::Lost { overdue_before } => held.last_delta < overdue_before,
                Resend::All => false,
            };
            let is_lost = is_overdue || held.deltas.is_empty();
            if which == Resend::All || is_lost || held.is_owed_a_repeat {
                if !held.send(number, packer) {
                    return;
                }
                held.is_owed_a_repeat = is_lost;
            }
        }
    }

    pub(super) fn send_new(&mut self, packer: &mut Packer) {
        while let Some(held) = self.held.get_mut((self.unsent - self.first) as usize)
            && held.send(self.unsent, packer)
        {
            self.unsent += 1;
        }
    }

    /// Each delta before the newest that has no receipt counts as lost.
    pub(super) fn acknowledge(&mut self, receipts: Receipts) {
        for held in &mut self.held {
            held.has_arrived |= held.deltas.iter().any(|run| receipts.has_any(run));
            held.deltas.retain(|run| run.end > receipts.newest + 1);
        }
        while let Some(arrived) = self.held.pop_front_if(|held| held.has_arrived) {
            self.bytes -= arrived.bytes;
            self.first += 1;
        }
    }

    /// Whether the client has every entry before this number.
    pub(super) fn has_delivered(&self, end: u64) -> bool {
        end <= self.first
    }

    /// The number that the next entry will get.
    pub(super) fn end(&self) -> u64 {
        self.first + self.held.len() as u64
    }

    fn hold(&mut self, entry: Entry, bytes: usize) {
        self.bytes += bytes;
        self.held.push_back(Held {
            entry,
            bytes,
            has_arrived: false,
            deltas: SmallVec::new(),
            last_delta: 0,
            is_owed_a_repeat: false,
        });
    }
}

impl Held {
    fn send(&mut self, number: u64, packer: &mut Packer) -> bool {
        if !packer.add(number, &self.entry) {
            return false;
        }
        self.last_delta = packer.number;
        let runs = self.deltas.len();
        match self.deltas.last_mut() {
            Some(run) if run.end == packer.number => run.end += 1,
            _ if runs < MAX_RUNS => self.deltas.push(packer.number..packer.number + 1),
            _ => {}
        }
        true
    }
}
