//! Which actor is due next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use zoa_stats::{ActorId, Time};

use super::slots::Slots;

/// By time, and then in the order of spawning. A changed time adds an entry, and leaves the old one
/// to be passed over.
#[derive(Debug, Clone, Default)]
pub(super) struct Queue(BinaryHeap<Reverse<Entry>>);

type Entry = (Time, u64, ActorId);

fn is_current((due, _, id): &Entry, slots: &Slots) -> bool {
    slots.get(*id).is_some_and(|slot| slot.queued == *due)
}

impl Queue {
    pub(super) fn update(&mut self, id: ActorId, slots: &mut Slots) {
        let Some(slot) = slots.get_mut(id) else { return };
        let due = slot.actor.next_due().unwrap_or(Time::FOREVER);
        if std::mem::replace(&mut slot.queued, due) != due && due != Time::FOREVER {
            self.0.push(Reverse((due, slot.serial, id)));
        }
        // A long buff that is refreshed every frame would otherwise fill the heap.
        if self.0.len() > 2 * slots.capacity() + 64 {
            let mut entries = std::mem::take(&mut self.0).into_vec();
            entries.retain(|Reverse(entry)| is_current(entry, slots));
            entries.sort_unstable();
            entries.dedup();
            self.0 = entries.into();
        }
    }

    pub(super) fn first_due(&mut self, slots: &Slots) -> Time {
        while let Some(Reverse(entry)) = self.0.peek() {
            if is_current(entry, slots) {
                return entry.0;
            }
            self.0.pop();
        }
        Time::FOREVER
    }

    pub(super) fn pop_due(&mut self, now: Time, slots: &mut Slots) -> Option<ActorId> {
        if self.first_due(slots) > now {
            return None;
        }
        let Reverse((_, _, id)) = self.0.pop()?;
        slots.get_mut(id)?.queued = Time::FOREVER;
        Some(id)
    }
}
