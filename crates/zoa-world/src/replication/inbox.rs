//! Puts the entries of a lane back in order, and gives each out once.

use std::collections::BTreeMap;

use super::entry::Entry;
use super::wire::Unreadable;

#[derive(Debug, Clone, Default)]
pub(super) struct Inbox {
    next: u64,
    /// Those that wait for an earlier one.
    early: BTreeMap<u64, Entry>,
    /// The pieces so far of a large entry.
    pieces: Vec<u8>,
}

impl Inbox {
    pub(super) fn receive(&mut self, entries: &[(u64, Entry)]) {
        for (number, entry) in entries {
            if *number < self.next {
                continue;
            }
            if let Entry::Restart { .. } = entry {
                self.early = self.early.split_off(number);
                self.next = *number;
                self.pieces.clear();
            }
            self.early.entry(*number).or_insert_with(|| entry.clone());
        }
    }

    /// The next entry, once all of it has arrived.
    pub(super) fn take(&mut self) -> Result<Option<Entry>, Unreadable> {
        while let Some(entry) = self.early.remove(&self.next) {
            self.next = self.next.checked_add(1).ok_or(Unreadable)?;
            let Entry::Piece { bytes, is_last } = entry else { return Ok(Some(entry)) };
            self.pieces.extend(bytes);
            if is_last {
                return Entry::from_bytes(&std::mem::take(&mut self.pieces)).map(Some);
            }
        }
        Ok(None)
    }
}
