//! Where a world keeps its actors. An id is a position and the number of times that was reused.

use zoa_stats::{ActorId, Time};

use crate::{Actor, ActorLookup};

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Slots {
    pub(super) slots: Vec<Option<Slot>>,
    /// The next id of each free position.
    pub(super) free: Vec<ActorId>,
    pub(super) spawned: u64,
}

#[derive(Debug, Clone)]
pub(super) struct Slot {
    pub(super) actor: Actor,
    /// Its place in the order of spawning.
    pub(super) serial: u64,
    pub(super) revision: u64,
}

impl Slot {
    pub(super) fn new(actor: Actor, serial: u64) -> Self {
        Self { actor, serial, revision: 0 }
    }
}

impl PartialEq for Slot {
    fn eq(&self, other: &Self) -> bool {
        (&self.actor, self.serial) == (&other.actor, other.serial)
    }
}

const REUSE: u64 = 1 << 32;

#[inline]
pub(super) fn position(id: ActorId) -> usize {
    (id.0 % REUSE) as usize
}

/// The `number`th of the ids that no world ever hands out.
pub(super) fn stranger(number: u64) -> ActorId {
    ActorId(number * REUSE + (REUSE - 1))
}

impl Slots {
    /// The id and the serial that the next actor will get.
    pub(super) fn next_id(&self) -> (ActorId, u64) {
        (self.free.last().copied().unwrap_or(ActorId(self.slots.len() as u64)), self.spawned)
    }

    pub(super) fn insert(&mut self, actor: Actor) {
        let slot = Some(Slot::new(actor, self.spawned));
        self.spawned += 1;
        match self.free.pop() {
            Some(id) => self.slots[position(id)] = slot,
            None => self.slots.push(slot),
        }
    }

    pub(super) fn remove(&mut self, id: ActorId) -> Option<Actor> {
        let slot = self.slots.get_mut(position(id))?.take_if(|slot| slot.actor.id() == id)?;
        // A position whose count is used up is never used again.
        self.free.extend(id.0.checked_add(REUSE).map(ActorId));
        Some(slot.actor)
    }

    /// The number of positions, which is at least the number of actors.
    pub(super) fn capacity(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    pub(super) fn get(&self, id: ActorId) -> Option<&Slot> {
        self.slots.get(position(id))?.as_ref().filter(|slot| slot.actor.id() == id)
    }

    pub(super) fn get_mut(&mut self, id: ActorId) -> Option<&mut Slot> {
        self.slots.get_mut(position(id))?.as_mut().filter(|slot| slot.actor.id() == id)
    }

    pub(super) fn actors(&self) -> impl Iterator<Item = &Actor> {
        self.slots.iter().flatten().map(|slot| &slot.actor)
    }

    #[inline]
    pub(super) fn all(&self, now: Time) -> Others<'_> {
        Others { before: &self.slots, after: &[], now }
    }

    /// The actor at a position to change, and the rest to look at.
    #[inline]
    pub(super) fn split(&mut self, position: usize, now: Time) -> Option<(&mut Slot, Others<'_>)> {
        let (before, rest) = self.slots.split_at_mut_checked(position)?;
        let (own, after) = rest.split_first_mut()?;
        let slot = own.as_mut()?;
        slot.actor.wait_until(now);
        Some((slot, Others { before, after, now }))
    }
}

/// The actors on either side of one position. Each catches up with the clock when it is looked at.
pub(super) struct Others<'a> {
    before: &'a [Option<Slot>],
    after: &'a [Option<Slot>],
    now: Time,
}

impl<'a> Others<'a> {
    #[inline]
    pub(super) fn find(&self, id: ActorId) -> Option<&'a Actor> {
        let after = || self.after.get(position(id).checked_sub(self.before.len() + 1)?);
        let actor = &self.before.get(position(id)).or_else(after)?.as_ref()?.actor;
        actor.wait_until(self.now);
        (actor.id() == id).then_some(actor)
    }
}

impl ActorLookup for Others<'_> {
    fn get(&self, id: ActorId) -> Option<&Actor> {
        self.find(id)
    }
}
