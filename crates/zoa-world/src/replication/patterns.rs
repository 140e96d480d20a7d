//! An event is sent as a patch of the last one like it, and so mostly as nothing but a number.

use std::hash::Hasher;

use zoa_stats::Checksum;

use super::entry::Entry;
use super::gist::Gist;
use super::wire::{Dictionary, Patch, Unreadable, Value};
use crate::{Event, EventKind};

/// The last event of each pattern. A lane has these at both of its ends.
#[derive(Debug, Clone, Default)]
pub(super) struct Patterns {
    values: Vec<Value>,
    /// Only at the sending end: the hash of each one's gist.
    gists: Vec<u64>,
}

const MAX_PATTERNS: usize = 1 << u8::BITS;

impl Patterns {
    pub(super) fn write(&mut self, event: &Event, dictionary: &Dictionary) -> Entry {
        let pattern = self.choose(&event.kind);
        let value = dictionary.write(&event.kind);
        let patch = Patch::between(self.value(pattern), &value);
        *self.value(pattern) = value;
        Entry::Event { actor: event.actor, at: event.at, pattern, patch }
    }

    pub(super) fn read(
        &mut self,
        pattern: u8,
        patch: Patch,
        dictionary: &Dictionary,
    ) -> Result<EventKind, Unreadable> {
        let value = self.value(pattern);
        patch.apply(value)?;
        dictionary.read(value)
    }

    /// Any choice is correct. A good one makes the patch short.
    fn choose(&mut self, kind: &EventKind) -> u8 {
        let mut sum = Checksum::default();
        sum.add(Gist::of(kind));
        let gist = sum.finish();
        if let Some(known) = self.gists.iter().position(|other| *other == gist) {
            return known as u8;
        }
        if self.gists.len() < MAX_PATTERNS {
            self.gists.push(gist);
            return (self.gists.len() - 1) as u8;
        }
        let replaced = gist as u8;
        self.gists[usize::from(replaced)] = gist;
        replaced
    }

    fn value(&mut self, pattern: u8) -> &mut Value {
        let position = usize::from(pattern);
        if self.values.len() <= position {
            self.values.resize(position + 1, Value::Nothing);
        }
        &mut self.values[position]
    }
}
