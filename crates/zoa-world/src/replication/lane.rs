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

/// A restart names so many of the actors that have gone, for the sake of [`Delta::gone`](crate::Delta::gone).
/// The replica drops the others all the same.
pub(super) const MAX_GONE_REPEATED: usize = 100;

#[derive(Debug, Clone, Default)]
pub(super) struct Lane {
    /// Each actor that the client has, or is about to get.
    told: BTreeMap<ActorId, Told>,
    waiting_actors: BTreeSet<(Turn, ActorId)>,
    waiting_events: VecDeque<(Turn, Event)>,
    /// How many events it has sent or dropped, and how many of those the client has been told of.
    events_done: u64,
    events_accounted_for: u64,
    patterns: Patterns,
    pub(super) outbox: Outbox,
}

#[derive(Debug, Clone, Default)]
struct Told {
    /// The one that was last noticed. `None` for an actor that has gone.
    revision: Option<u64>,
    /// The last delta that it was in sight for.
    seen: u64,
    /// `Nothing` if the next entry must hold all of it.
    sent: Value,
    has_been_sent: bool,
    waits: Option<Turn>,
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
    pub(super) fn actors(&self) -> usize {
        self.told.len()
    }

    /// Whether it was in sight for that delta, or a later one.
    pub(super) fn has_seen(&self, actor: ActorId, since: u64) -> bool {
        self.told.get(&actor).is_some_and(|told| told.seen >= since)
    }

    pub(super) fn is_waiting(&self) -> bool {
        !self.waiting_actors.is_empty() || !self.waiting_events.is_empty()
    }

    /// Notes that an actor is in sight for a delta.
    pub(super) fn see(&mut self, actor: ActorId, revision: u64, delta: u64) {
        let told = self.told.entry(actor).or_default();
        told.seen = delta;
        if told.revision != Some(revision) {
            told.revision = Some(revision);
            if told.waits.is_none() {
                let place = if told.has_been_sent { Place::Changes } else { Place::Newcomers };
                told.wait(actor, (delta, place), &mut self.waiting_actors);
            }
        }
    }

    /// Those that were not seen for this delta have gone.
    pub(super) fn lose_sight_of_the_rest(&mut self, delta: u64) {
        self.told.retain(|&actor, told| {
            let is_leaving = told.seen < delta && told.revision.is_some();
            if is_leaving {
                told.revision = None;
                told.wait(actor, (delta, Place::Changes), &mut self.waiting_actors);
            }
            let is_forgotten = is_leaving && !told.has_been_sent;
            if is_forgotten {
                self.waiting_actors.remove(&((delta, Place::Changes), actor));
            }
            !is_forgotten
        });
    }

    /// Past the backlog, the oldest event makes way.
    pub(super) fn add_event(&mut self, event: &Event, delta: u64, backlog: usize) {
        self.waiting_events.push_back(((delta, Place::Events), event.clone()));
        if self.waiting_events.len() > backlog {
            self.waiting_events.pop_front();
            self.events_done += 1;
        }
    }

    /// For another world, in which one revision may stand for another state.
    pub(super) fn forget_revisions(&mut self) {
        for revision in self.told.values_mut().filter_map(|told| told.revision.as_mut()) {
            *revision = u64::MAX;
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
            self.told.entry(actor).or_default().has_been_sent = true;
        }
        for (&actor, told) in &mut self.told {
            told.sent = Value::Nothing;
            if told.waits.is_none() {
                told.wait(actor, (delta, Place::Newcomers), &mut self.waiting_actors);
            }
        }
        self.patterns = Patterns::default();
        self.events_accounted_for = self.events_done;
        self.outbox.clear();
        self.outbox.push(Entry::Restart { next_event: self.events_done }, size);
        self.outbox.push(Entry::Keep(kept), size);
    }

    /// The entry of whatever has waited longest.
    pub(super) fn next_entry(&mut self, world: &World, viewer: Viewer<'_>) -> Option<Entry> {
        if self.events_accounted_for < self.events_done {
            self.events_accounted_for = self.events_done;
            return Some(Entry::Skip { next_event: self.events_done });
        }
        loop {
            let first_actor = self.waiting_actors.first().map(|(turn, _)| *turn);
            let is_first = |(turn, _): &mut (Turn, Event)| first_actor.is_none_or(|it| *turn < it);
            if let Some((_, event)) = self.waiting_events.pop_front_if(is_first) {
                self.events_done += 1;
                self.events_accounted_for += 1;
                return Some(self.patterns.write(&event, world.rules().dictionary()));
            }
            let (_, actor) = self.waiting_actors.pop_first()?;
            if let Some(entry) = self.entry_of(actor, world, viewer) {
                return Some(entry);
            }
        }
    }

    fn entry_of(&mut self, id: ActorId, world: &World, viewer: Viewer<'_>) -> Option<Entry> {
        let told = self.told.get_mut(&id)?;
        told.waits = None;
        let Some(actor) = told.revision.and(world.actor(id).ok()) else {
            self.told.remove(&id);
            return Some(Entry::Gone(id));
        };
        let value = snapshot::write(actor, viewer);
        // Even an empty patch would tell that something has happened to what is held back.
        if matches!(viewer, Viewer::Onlooker { held_back: [_, ..] }) && value == told.sent {
            return None;
        }
        let patch = Patch::between(&told.sent, &value);
        told.sent = value;
        told.has_been_sent = true;
        Some(Entry::Actor { actor: id, at: world.now(), patch })
    }
}

impl Told {
    fn wait(&mut self, actor: ActorId, turn: Turn, waiting: &mut BTreeSet<(Turn, ActorId)>) {
        if let Some(earlier) = self.waits.replace(turn) {
            waiting.remove(&(earlier, actor));
        }
        waiting.insert((turn, actor));
    }
}
