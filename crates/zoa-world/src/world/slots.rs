//! Where a world keeps its actors: side by side, with no gaps where others have been.

use zoa_stats::{ActorId, Time};

use super::places::{FreeIds, Places, place_of, successor};
use crate::{Actor, ActorLookup};

#[derive(Debug, Default)]
pub(super) struct Slots {
    /// In no order. A despawn moves the last into the gap.
    pub(super) slots: Vec<Slot>,
    places: Places,
    pub(super) free: FreeIds,
    /// How many different places its ids have had.
    pub(super) places_used: u32,
    pub(super) spawned: u64,
}

zoa_stats::clone_reusing_buffers!(Slots { slots, places, free, places_used, spawned });

#[derive(Debug)]
pub(super) struct Slot {
    pub(super) actor: Actor,
    /// Its number in the order of spawning.
    pub(super) serial: u64,
    pub(super) revision: u64,
}

zoa_stats::clone_reusing_buffers!(Slot { actor, serial, revision });

impl Slots {
    /// No actors yet, in a world that has already handed out ids.
    pub(super) fn resuming(free: &[ActorId], places_used: u32, spawned: u64) -> Self {
        Self { free: free.iter().copied().collect(), places_used, spawned, ..Self::default() }
    }

    /// The id and the serial that the next actor will get.
    pub(super) fn next_id(&self) -> (ActorId, u64) {
        (self.free.last().unwrap_or(ActorId(self.places_used.into())), self.spawned)
    }

    /// Adds an actor that has the next id, and returns its index.
    pub(super) fn insert_new(&mut self, actor: Actor) -> usize {
        if self.free.pop().is_none() {
            self.places_used += 1;
        }
        self.spawned += 1;
        self.insert(actor, self.spawned - 1)
    }

    /// Adds an actor whose id is already counted as taken, and returns its index.
    pub(super) fn insert(&mut self, actor: Actor, serial: u64) -> usize {
        let index = self.slots.len();
        self.places.set(place_of(actor.id()), index);
        self.slots.push(Slot { actor, serial, revision: 0 });
        index
    }

    /// Takes out the actor at an index, which the last actor then has.
    pub(super) fn remove(&mut self, index: usize) -> Actor {
        let actor = self.slots.swap_remove(index).actor;
        if let Some(moved) = self.slots.get(index) {
            self.places.set(place_of(moved.actor.id()), index);
        }
        self.places.clear(place_of(actor.id()));
        if let Some(next) = successor(actor.id()) {
            self.free.push(next);
        }
        actor
    }

    #[inline]
    pub(super) fn index_of(&self, id: ActorId) -> Option<usize> {
        self.places.get(place_of(id)).filter(|index| self.slots[*index].actor.id() == id)
    }

    #[inline]
    pub(super) fn get(&self, id: ActorId) -> Option<&Slot> {
        self.index_of(id).map(|index| &self.slots[index])
    }

    pub(super) fn get_mut(&mut self, id: ActorId) -> Option<&mut Slot> {
        self.index_of(id).map(|index| &mut self.slots[index])
    }

    /// In the order of their places, which a save and a load keep.
    pub(super) fn iter(&self) -> impl Iterator<Item = &Slot> {
        self.places.indices().take(self.slots.len()).map(|index| &self.slots[index])
    }

    #[inline]
    pub(super) fn all(&self, now: Time) -> Others<'_> {
        Others {
            before: &self.slots,
            after: &[],
            own_serial: self.spawned,
            places: &self.places,
            now,
        }
    }

    /// The actor at an index to change, and the rest to look at.
    #[inline]
    pub(super) fn split(&mut self, index: usize, now: Time) -> Option<(&mut Slot, Others<'_>)> {
        let (before, rest) = self.slots.split_at_mut_checked(index)?;
        let (slot, after) = rest.split_first_mut()?;
        slot.actor.catch_up_with(now);
        let own_serial = slot.serial;
        Some((slot, Others { before, after, own_serial, places: &self.places, now }))
    }
}

/// It leaves out the actors, which must first catch up with the world's clock.
impl PartialEq for Slots {
    fn eq(&self, other: &Self) -> bool {
        self.iter().map(|slot| slot.serial).eq(other.iter().map(|slot| slot.serial))
            && self.free.iter().eq(other.free.iter())
            && (self.places_used, self.spawned) == (other.places_used, other.spawned)
    }
}

/// The actors on either side of one index. Each catches up with the clock when it is looked at.
pub(super) struct Others<'a> {
    before: &'a [Slot],
    after: &'a [Slot],
    /// That of the actor whose turn it is.
    own_serial: u64,
    places: &'a Places,
    now: Time,
}

impl<'a> Others<'a> {
    #[inline]
    pub(super) fn find(&self, id: ActorId) -> Option<&'a Actor> {
        let actor = &self.slot(id)?.actor;
        actor.catch_up_with(self.now);
        Some(actor)
    }

    #[inline]
    fn slot(&self, id: ActorId) -> Option<&'a Slot> {
        let index = self.places.get(place_of(id))?;
        let after = || self.after.get(index.checked_sub(self.before.len() + 1)?);
        self.before.get(index).or_else(after).filter(|slot| slot.actor.id() == id)
    }
}

impl ActorLookup for Others<'_> {
    fn get(&self, id: ActorId) -> Option<&Actor> {
        self.find(id)
    }

    fn is_despawned(&self, id: ActorId) -> bool {
        self.slot(id).is_none()
    }

    fn for_each(&self, visit: &mut dyn FnMut(&Actor)) {
        for slot in self.before.iter().chain(self.after) {
            slot.actor.catch_up_with(self.now);
            visit(&slot.actor);
        }
    }

    fn spawn_order(&self, id: ActorId) -> u64 {
        self.slot(id).map_or(self.own_serial, |slot| slot.serial)
    }
}
