//! The sending end of a lane: which actors the client has, and what it has yet to be told.
//!
//! An actor that has changed waits as an id, and is looked at only when there is room for it. So one
//! that changes faster than the link can carry is sent less often, and never falls behind.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use zoa_stats::ActorId;

use super::entry::Entry;
use super::outbox::Outbox;
use super::patterns::Patterns;
use super::snapshot::{self, Viewer};
use super::wire::{Patch, Value};
use crate::{Event, World};

/// With no packet size, every delta repeats what is unacknowledged. Past this many entries for each
/// actor, it is shorter to send the actors whole.
const MAX_ENTRIES_PER_ACTOR: usize = 32;

/// A restart names so many of the actors that have gone, for the sake of
/// [`Delta::gone`](crate::Delta::gone). The replica drops the others all the same.
const MAX_GONE_REPEATED: usize = 4096;

#[derive(Debug, Clone, Default)]
pub(super) struct Lane {
    /// Each actor that the client has, or is about to get.
    told: BTreeMap<ActorId, Told>,
    waiting_actors: BTreeSet<(Turn, ActorId)>,
    waiting_events: VecDeque<WaitingEvent>,
    /// How many events it has sent or dropped, and how many of those the client has been told of.
    events_done: u64,
    events_accounted_for: u64,
    /// The last [`Entry::After`].
    after: u64,
    patterns: Patterns,
    pub(super) outbox: Outbox,
}

#[derive(Debug, Clone, Default)]
struct Told {
    is_in_sight: bool,
    /// The last delta that it was in sight for.
    seen: u64,
    /// The one that was last noticed, if that was in this world.
    revision: Option<u64>,
    /// `Nothing` if the next entry must hold all of it.
    sent: Value,
    /// Once it has been sent: the client has it when it has every entry before this number.
    first_sent_by: Option<u64>,
    waits: Option<Turn>,
}

#[derive(Debug, Clone)]
struct WaitingEvent {
    event: Event,
    turn: Turn,
    /// How many events the other lane had had before it.
    after: u64,
}

/// The delta in which something began to wait, and its place among what began then.
type Turn = (u64, Place);

/// A client has an actor before that actor's first event, and until after its last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Newcomers,
    Events,
    Changes,
}

impl Lane {
    pub(super) fn has_been_used(&self) -> bool {
        self.outbox.end() > 0
    }

    /// Whether it was in sight for that delta, or a later one.
    pub(super) fn has_seen(&self, actor: ActorId, since: u64) -> bool {
        self.told.get(&actor).is_some_and(|told| told.seen >= since)
    }

    pub(super) fn is_waiting(&self) -> bool {
        !self.waiting_actors.is_empty() || !self.waiting_events.is_empty()
    }

    pub(super) fn events_added(&self) -> u64 {
        self.events_done + self.waiting_events.len() as u64
    }

    /// Whether it holds so much that it had better [restart](Self::restart).
    pub(super) fn is_overgrown(&self, room_for_events: usize) -> bool {
        let gone = self.outbox.entries().filter(|entry| matches!(entry, Entry::Gone(_))).count();
        let room = ((self.told.len() + 1) * MAX_ENTRIES_PER_ACTOR).saturating_add(room_for_events);
        self.outbox.entries().len() - gone > room || gone > 2 * MAX_GONE_REPEATED
    }

    /// Notes that an actor is in sight for a delta. Says whether the client is known to have it.
    pub(super) fn see(&mut self, actor: ActorId, revision: u64, delta: u64) -> bool {
        let told = self.told.entry(actor).or_default();
        let is_news = !told.is_in_sight || told.revision != Some(revision);
        if is_news && told.waits.is_none() {
            let place =
                if told.first_sent_by.is_some() { Place::Changes } else { Place::Newcomers };
            told.wait(actor, (delta, place), &mut self.waiting_actors);
        }
        told.is_in_sight = true;
        told.seen = delta;
        told.revision = Some(revision);
        told.first_sent_by.is_some_and(|end| self.outbox.has_delivered(end))
    }

    /// Leaves an actor with the client as it is, if it has that one.
    pub(super) fn keep(&mut self, actor: ActorId, delta: u64) {
        if let Some(told) = self.told.get_mut(&actor) {
            told.seen = delta;
        }
    }

    /// Those that were not seen for this delta have gone.
    pub(super) fn lose_sight_of_the_rest(&mut self, delta: u64) {
        self.told.retain(|&actor, told| {
            if !told.is_in_sight || told.seen == delta {
                return true;
            }
            if told.first_sent_by.is_none() {
                told.stop_waiting(actor, &mut self.waiting_actors);
                return false;
            }
            told.is_in_sight = false;
            told.wait(actor, (delta, Place::Changes), &mut self.waiting_actors);
            true
        });
    }

    /// Past the backlog, the oldest event makes way.
    pub(super) fn add_event(&mut self, event: Event, after: u64, delta: u64, backlog: usize) {
        self.waiting_events.push_back(WaitingEvent { event, turn: (delta, Place::Events), after });
        if self.waiting_events.len() > backlog {
            self.waiting_events.pop_front();
            self.events_done += 1;
        }
    }

    /// For another world, in which one revision may stand for another state.
    pub(super) fn forget_revisions(&mut self) {
        for told in self.told.values_mut() {
            told.revision = None;
        }
    }

    /// Drops all that is on its way, and goes on with entries that build on nothing.
    pub(super) fn restart(&mut self, delta: u64, size: Option<usize>) {
        let kept = self.told.keys().copied().collect();
        let gone = self.outbox.entries().rev().filter_map(|entry| match entry {
            Entry::Gone(actor) => Some(*actor),
            _ => None,
        });
        for actor in gone.take(MAX_GONE_REPEATED) {
            self.told.entry(actor).or_default().first_sent_by = Some(0);
        }
        for (&actor, told) in &mut self.told {
            told.sent = Value::Nothing;
            if told.waits.is_none() {
                told.wait(actor, (delta, Place::Newcomers), &mut self.waiting_actors);
            }
        }
        self.patterns = Patterns::default();
        self.events_accounted_for = self.events_done;
        self.after = 0;
        self.outbox.clear();
        self.outbox.push(Entry::Restart { next_event: self.events_done }, size);
        self.outbox.push(Entry::Keep(kept), size);
    }

    /// Moves whatever has waited longest to the outbox. Says whether anything was waiting.
    pub(super) fn enter_next(
        &mut self,
        world: &World,
        viewer: Viewer<'_>,
        size: Option<usize>,
    ) -> bool {
        if self.events_accounted_for < self.events_done {
            self.events_accounted_for = self.events_done;
            self.outbox.push(Entry::Skip { next_event: self.events_done }, size);
            return true;
        }
        let first_actor = self.waiting_actors.first().map(|(turn, _)| *turn);
        let is_first = |event: &mut WaitingEvent| first_actor.is_none_or(|turn| event.turn < turn);
        if let Some(event) = self.waiting_events.pop_front_if(is_first) {
            self.enter_event(&event, world, size);
        } else if let Some((_, actor)) = self.waiting_actors.pop_first() {
            self.enter_actor(actor, world, viewer, size);
        } else {
            return false;
        }
        true
    }

    fn enter_event(&mut self, waiting: &WaitingEvent, world: &World, size: Option<usize>) {
        if waiting.after != self.after {
            self.after = waiting.after;
            self.outbox.push(Entry::After { events: self.after }, size);
        }
        self.events_done += 1;
        self.events_accounted_for += 1;
        self.outbox.push(self.patterns.write(&waiting.event, world.rules().dictionary()), size);
    }

    fn enter_actor(&mut self, id: ActorId, world: &World, viewer: Viewer<'_>, size: Option<usize>) {
        let Some(told) = self.told.get_mut(&id) else { return };
        told.waits = None;
        let Some(actor) = world.actor(id).ok().filter(|_| told.is_in_sight) else {
            self.told.remove(&id);
            return self.outbox.push(Entry::Gone(id), size);
        };
        let value = snapshot::write(actor, viewer);
        // Even an empty patch would tell that something has happened to what is held back.
        if matches!(viewer, Viewer::Onlooker { held_back: [_, ..] }) && value == told.sent {
            return;
        }
        let patch = Patch::between(&told.sent, &value);
        self.outbox.push(Entry::Actor { actor: id, at: world.now(), patch }, size);
        told.sent = value;
        told.first_sent_by.get_or_insert(self.outbox.end());
    }
}

impl Told {
    fn wait(&mut self, actor: ActorId, turn: Turn, waiting: &mut BTreeSet<(Turn, ActorId)>) {
        self.stop_waiting(actor, waiting);
        self.waits = Some(turn);
        waiting.insert((turn, actor));
    }

    fn stop_waiting(&mut self, actor: ActorId, waiting: &mut BTreeSet<(Turn, ActorId)>) {
        if let Some(turn) = self.waits.take() {
            waiting.remove(&(turn, actor));
        }
    }
}
