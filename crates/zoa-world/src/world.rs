mod load;
mod loot;
mod places;
mod read_ahead;
mod slots;

pub(crate) use places::place_of;
use read_ahead::BATCH;
use slots::Slots;
use zoa_stats::{ActorId, Clock, Schedule, Time};

use crate::replication::Lineage;
use crate::runtime::Pace;
use crate::turn::{Queue, Turn};
use crate::{Acting, Actor, ActorLookup, ActorRng, Event, Refusal, Rules, Spawn};

/// Room for so many actors is never given back.
const LEAST_ROOM: usize = 16;

/// Keeps actors in step and lands their hits on each other, for a game or a server that has no ECS.
///
/// An actor with nothing due is never visited. A clone is a rollback point, and `clone_from` makes one
/// in the buffers of an old one.
#[derive(Debug)]
pub struct World {
    rules: Rules,
    seed: u64,
    slots: Slots,
    schedule: Schedule,
    clock: Clock,
    pub(crate) lineage: Lineage,
    /// These three are empty between calls, and are kept for their capacity.
    queue: Queue,
    due_now: Vec<Due>,
    /// The actors that have yet to try their orders, each with its place in the order of spawning.
    ordering: Vec<(u64, ActorId)>,
}

zoa_stats::clone_reusing_buffers!(World {
    rules,
    seed,
    slots,
    schedule,
    clock,
    lineage,
    queue,
    due_now,
    ordering
});

/// An actor whose turn is coming.
#[derive(Debug, Clone, Copy)]
struct Due {
    index: usize,
    /// Its place in the order of spawning. It is looked up only where there are several to sort.
    serial: u64,
}

impl Due {
    #[inline]
    fn at(index: usize) -> Self {
        Self { index, serial: 0 }
    }
}

impl World {
    /// An empty world at time 0. The same rules, seed and calls always give the same events.
    pub fn new(rules: &Rules, seed: u64) -> Self {
        Self {
            rules: rules.clone(),
            seed,
            slots: Slots::default(),
            schedule: Schedule::default(),
            clock: Clock::default(),
            lineage: Lineage::default(),
            queue: Queue::default(),
            due_now: Vec::new(),
            ordering: Vec::new(),
        }
    }

    /// Starts every generator again, as in a world that was made with this seed, and changes nothing
    /// else. Use it to play one moment out in many ways, or so that loading a save again does not
    /// repeat its rolls.
    ///
    /// An actor's own [`Spawn::seed`] is not kept: each is seeded by its place in the order of spawning.
    pub fn reseed(&mut self, seed: u64) {
        self.seed = seed;
        for slot in &mut self.slots.slots {
            slot.actor.seed(ActorRng::new(seed, slot.serial));
        }
    }

    /// The rules of all its actors.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Adds an actor.
    ///
    /// # Errors
    /// If `spawn` names something that the rules lack, a number that is not finite, a node that it
    /// cannot buy, or an item that it cannot wear.
    pub fn spawn(&mut self, spawn: &Spawn, events: &mut Vec<Event>) -> Result<ActorId, Refusal> {
        let (id, serial) = self.slots.next_id();
        let rng = ActorRng::new(self.seed, spawn.seed.unwrap_or(serial));
        let mut actor = Actor::blank(&self.rules, id, rng, self.now());
        let others = self.slots.all(self.now());
        actor.set_up(
            spawn,
            &mut Turn::new(id, &others, self.rules.plans(), &mut self.queue, events),
        )?;
        self.admit(actor, events);
        Ok(id)
    }

    /// Adds an actor that has the next id.
    fn admit(&mut self, actor: Actor, events: &mut Vec<Event>) {
        let due = actor.due();
        let index = self.slots.insert_new(actor);
        self.schedule.set(index, due);
        self.settle(events);
    }

    /// Takes an actor out. Its id never reaches another actor, and hits on it are dropped.
    ///
    /// # Errors
    /// If it has been despawned already.
    pub fn despawn(&mut self, id: ActorId) -> Result<Actor, Refusal> {
        let index = self.slots.index_of(id).ok_or(Refusal::NoSuchActor(id))?;
        let actor = self.slots.remove(index);
        actor.wait_until(self.now());
        if let Some(moved) = self.slots.slots.get(index) {
            self.schedule.set(index, moved.actor.due());
        }
        self.schedule.set(self.slots.slots.len(), Time::FOREVER);
        self.release_memory();
        self.clock.due = self.schedule.first_due();
        Ok(actor)
    }

    /// Once three quarters of the room is empty, so that a crowd of steady size never reallocates.
    fn release_memory(&mut self) {
        let slots = &mut self.slots.slots;
        let wanted = (slots.len() * 2).max(LEAST_ROOM);
        if slots.capacity() < wanted * 2 {
            return;
        }
        slots.shrink_to(wanted);
        self.due_now.shrink_to(wanted);
        self.queue = Queue::default();
        self.schedule = Schedule::default();
        for (index, slot) in slots.iter().enumerate() {
            self.schedule.set(index, slot.actor.due());
        }
    }

    /// An actor, as it is now.
    ///
    /// # Errors
    /// If it has been despawned.
    #[inline]
    pub fn actor(&self, id: ActorId) -> Result<&Actor, Refusal> {
        match self.slots.all(self.now()).find(id) {
            Some(actor) => Ok(actor),
            None => Err(Refusal::NoSuchActor(id)),
        }
    }

    /// Every actor, in an order that depends only on the calls made so far.
    pub fn actors(&self) -> impl Iterator<Item = &Actor> {
        self.slots.iter().map(|slot| &slot.actor).inspect(|actor| actor.catch_up_with(self.now()))
    }

    /// Starts a call that changes an actor: `world.act(hero, &mut events).activate("dash")`.
    #[inline]
    pub fn act<'a>(&'a mut self, id: ActorId, events: &'a mut Vec<Event>) -> Acting<'a> {
        Acting::in_world(self, id, events)
    }

    /// The actors that have something due by this time. With those that are acted on or raise an
    /// event, they are all that change until then.
    pub fn due_by(&self, time: Time) -> impl Iterator<Item = ActorId> {
        let mut due = Vec::new();
        self.schedule.for_each_due(time, |it| due.push(it));
        let id_at = |index: usize| self.slots.slots[index].actor.id();
        // A load changes the indices, and must not change this order.
        due.sort_unstable_by_key(|index| place_of(id_at(*index)));
        due.into_iter().map(id_at)
    }

    /// A number that moves whenever an actor changes, but not as it waits or rolls loot. A reload starts
    /// it again.
    ///
    /// # Errors
    /// If it has been despawned.
    pub fn revision(&self, id: ActorId) -> Result<u64, Refusal> {
        self.slots.get(id).map(|slot| slot.revision).ok_or(Refusal::NoSuchActor(id))
    }

    /// The time on its clock.
    #[inline]
    pub fn now(&self) -> Time {
        self.clock.now()
    }

    /// When something next happens to any actor.
    #[inline]
    pub fn next_due(&self) -> Option<Time> {
        self.clock.due.finite()
    }

    /// Lets time pass. One long step and many short ones give the same events and the same state.
    #[inline]
    pub fn advance(&mut self, span: impl Into<Time>, events: &mut Vec<Event>) {
        let end = self.clock.after(span);
        if self.clock.wait_until(end) {
            self.run_until(end, events);
        }
    }

    /// The moment that lies a span ahead, or else the last that its clock can reach.
    pub(crate) fn clock_after(&self, span: Time) -> Time {
        self.clock.after(span)
    }

    /// Something is due now.
    fn run_until(&mut self, end: Time, events: &mut Vec<Event>) {
        self.settle(events);
        if self.slots.outgrow_the_cache() && self.clock.due < end {
            // Each further instant may have a single actor, so they are read ahead all together.
            let due = &mut self.due_now;
            self.schedule.for_each_due(end - Time::from_units(1), |index| due.push(Due::at(index)));
            for batch in due.chunks(BATCH) {
                self.slots.read_ahead(batch);
            }
            due.clear();
        }
        while self.clock.wait_until(end) {
            self.settle(events);
        }
    }

    /// Lets time pass, but stops after the first instant that raises an event. Returns the time that
    /// has passed, so that the game can react at the exact moment and then go on with the rest.
    ///
    /// ```
    /// # use zoa_world::{Rules, Time, World};
    /// # let (mut world, mut events) = (World::new(&Rules::builder().build()?, 0), Vec::new());
    /// let mut frame = Time::frame(60);
    /// while frame > Time::ZERO {
    ///     frame -= world.advance_until_event(frame, &mut events);
    ///     for event in events.drain(..) {
    ///         // Spawn a projectile, drop loot, end the round.
    ///     }
    /// }
    /// # Ok::<(), zoa_world::stats::Faults>(())
    /// ```
    pub fn advance_until_event(
        &mut self,
        at_most: impl Into<Time>,
        events: &mut Vec<Event>,
    ) -> Time {
        let (start, at_most, raised) = (self.now(), at_most.into(), events.len());
        let end = self.clock.after(at_most);
        while self.clock.wait_until(end) {
            self.settle(events);
            if events.len() > raised {
                return self.now() - start;
            }
        }
        // All of it, even where the clock has reached its end, so that a loop over the rest stops.
        at_most
    }

    /// Lands the waiting hits, and settles this instant until nothing more is due in it.
    #[inline]
    pub(crate) fn settle(&mut self, events: &mut Vec<Event>) {
        if self.queue.has_hits()
            || self.schedule.first_due() <= self.now()
            || !self.ordering.is_empty()
        {
            self.settle_rounds(events);
        }
        self.queue.forget_causes();
        self.clock.due = self.schedule.first_due();
    }

    fn settle_rounds(&mut self, events: &mut Vec<Event>) {
        let mut due_now = std::mem::take(&mut self.due_now);
        loop {
            if self.queue.has_hits() {
                self.land_hits(events);
            }
            if self.schedule.first_due() > self.now() {
                if self.ordering.is_empty() {
                    break;
                }
                self.try_orders(events);
                continue;
            }
            // All are listed first, so that one that falls due again waits for the hits.
            self.schedule.for_each_due(self.now(), |index| due_now.push(Due::at(index)));
            if let [only] = due_now[..] {
                self.settle_actor(only.index, events);
            } else {
                self.settle_in_order_of_spawning(&mut due_now, events);
            }
            due_now.clear();
        }
        self.due_now = due_now;
    }

    fn settle_in_order_of_spawning(&mut self, due: &mut [Due], events: &mut Vec<Event>) {
        for actor in &mut *due {
            actor.serial = self.slots.slots[actor.index].serial;
        }
        due.sort_unstable_by_key(|actor| actor.serial);
        for batch in due.chunks(BATCH) {
            if self.slots.outgrow_the_cache() {
                self.slots.read_ahead(batch);
            }
            for actor in batch {
                self.settle_actor(actor.index, events);
            }
        }
    }

    /// One pass over what is due for an actor at this instant.
    fn settle_actor(&mut self, index: usize, events: &mut Vec<Event>) {
        let Some((slot, others)) = self.slots.split(index, self.clock.now()) else { return };
        let id = slot.actor.id();
        let turn = &mut Turn::new(id, &others, self.rules.plans(), &mut self.queue, events);
        if slot.actor.settle(turn) && slot.actor.note_action() {
            self.ordering.push((slot.serial, id));
        }
        slot.revision += 1;
        self.schedule.set(index, slot.actor.due());
    }

    /// A hit that is made meanwhile joins the end of the line.
    fn land_hits(&mut self, events: &mut Vec<Event>) {
        while let Some(mut hit) = self.queue.hits.pop() {
            let Some(target) = hit.target else { continue };
            // One on an actor that has gone is dropped.
            _ = self.give_turn(target, events, |actor, turn| {
                actor.land(&mut hit, Pace::EachPart, turn);
                Ok(())
            });
            self.queue.hits.recycle(hit);
        }
        while let Some(mut parcel) = self.queue.pop_parcel() {
            let Some(target) = parcel.hit.target else { continue };
            _ = self.give_turn(target, events, |actor, turn| {
                if let Some(plans) = turn.plans {
                    actor.land_parcel(&mut parcel, Pace::EachPart, plans, turn);
                }
                Ok(())
            });
            self.queue.recycle_parcel(parcel);
        }
        self.queue.forget_causes();
    }

    /// Their hits wait until all have tried. One that has used an ability tries again after those.
    fn try_orders(&mut self, events: &mut Vec<Event>) {
        self.ordering.sort_unstable();
        self.ordering.retain(|(_, id)| {
            let Some(index) = self.slots.index_of(*id) else { return false };
            let Some((slot, others)) = self.slots.split(index, self.clock.now()) else {
                return false;
            };
            let turn = &mut Turn::new(*id, &others, self.rules.plans(), &mut self.queue, events);
            let has_acted = slot.actor.try_orders(turn);
            slot.revision += 1;
            self.schedule.set(index, slot.actor.due());
            has_acted && slot.actor.note_action()
        });
    }

    /// Makes a call on an actor, with the others in sight.
    #[inline]
    pub(crate) fn give_turn<T>(
        &mut self,
        id: ActorId,
        events: &mut Vec<Event>,
        call: impl FnOnce(&mut Actor, &mut Turn<'_>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let Some(index) = self.slots.index_of(id) else { return Err(Refusal::NoSuchActor(id)) };
        let Some((slot, others)) = self.slots.split(index, self.clock.now()) else {
            return Err(Refusal::NoSuchActor(id));
        };
        let turn = &mut Turn::new(id, &others, self.rules.plans(), &mut self.queue, events);
        let result = call(&mut slot.actor, turn)?;
        if slot.actor.note_action() {
            self.ordering.push((slot.serial, id));
        }
        slot.revision += 1;
        self.schedule.set(index, slot.actor.due());
        Ok(result)
    }
}

impl ActorLookup for World {
    fn get(&self, id: ActorId) -> Option<&Actor> {
        self.slots.all(self.now()).find(id)
    }

    fn is_despawned(&self, id: ActorId) -> bool {
        self.slots.get(id).is_none()
    }

    fn for_each(&self, visit: &mut dyn FnMut(&Actor)) {
        self.actors().for_each(visit);
    }

    fn spawn_order(&self, id: ActorId) -> u64 {
        self.slots.get(id).map_or(u64::MAX, |slot| slot.serial)
    }
}

impl PartialEq for World {
    fn eq(&self, other: &Self) -> bool {
        self.actors().eq(other.actors())
            && (self.seed, &self.clock, &self.slots, &self.rules)
                == (other.seed, &other.clock, &other.slots, &other.rules)
    }
}
