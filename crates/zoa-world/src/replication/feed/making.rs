//! Making a delta.

use std::sync::Arc;

use zoa_stats::ActorId;

use super::Feed;
use crate::replication::delta::{Contents, Delta, FORMAT};
use crate::replication::detail;
use crate::replication::entry::Entry;
use crate::replication::outbox::Resend;
use crate::replication::packer::Packer;
use crate::replication::snapshot::Viewer;
use crate::replication::wire::{Patch, Value};
use crate::{Event, World};

impl Feed {
    /// Makes the next delta, for a client that may see these actors. One that is not in the world
    /// counts as out of sight.
    ///
    /// Call it once a tick. It follows a rollback, a load or a reload by itself.
    pub fn delta(&mut self, world: &World, in_sight: impl IntoIterator<Item = ActorId>) -> Delta {
        self.make(world, in_sight, [])
    }

    /// The same, with the events since the last delta. Pass each event once. The feed picks those of the
    /// actors that are in sight, or were until now.
    pub fn delta_with_events<'a>(
        &mut self,
        world: &World,
        in_sight: impl IntoIterator<Item = ActorId>,
        events: impl IntoIterator<Item = &'a Event>,
    ) -> Delta {
        self.has_events = true;
        self.make(world, in_sight, events)
    }

    /// Whether the last delta was full. If the link can carry more than one packet a tick, make another.
    pub fn has_more(&self) -> bool {
        self.was_full
    }

    fn make<'a>(
        &mut self,
        world: &World,
        in_sight: impl IntoIterator<Item = ActorId>,
        events: impl IntoIterator<Item = &'a Event>,
    ) -> Delta {
        self.made += 1;
        self.follow(world);
        self.look(world, in_sight);
        for event in events {
            self.add_event(event);
        }
        self.owned.lose_sight_of_the_rest(self.made);
        self.seen.lose_sight_of_the_rest(self.made);

        let longest_trip = self.round_trips.iter().max();
        let overdue_before = longest_trip.map_or(0, |trip| self.made - trip);
        let resend =
            if self.size.is_some() { Resend::Lost { overdue_before } } else { Resend::All };
        let delta = self.pack(world, resend);
        if !delta.is_empty() {
            return delta;
        }
        // In a quiet game, repeating costs little, and nothing else may show what was lost.
        let repeated = self.pack(world, Resend::All);
        self.was_full = false;
        repeated
    }

    /// Starts afresh if the client could not, or should not have to, read what is on its way.
    fn follow(&mut self, world: &World) {
        self.desk.offset.note_time(world.now());
        let rules = world.rules().fingerprint();
        let source = (Arc::clone(&world.lineage.0), rules);
        let Some((last_world, last_rules)) = self.source.replace(source) else { return };
        let is_other_world = !Arc::ptr_eq(&last_world, &world.lineage.0);
        if is_other_world {
            self.owned.forget_revisions();
            self.seen.forget_revisions();
        }
        // A restart drops events, and takes many packets if they have a size.
        let is_restart_free = self.size.is_none() && !self.has_events;
        if rules != last_rules || (is_other_world && is_restart_free) || self.is_overgrown() {
            self.restart();
        }
    }

    fn is_overgrown(&self) -> bool {
        let events = if self.has_events { self.event_backlog } else { 0 };
        self.size.is_none() && (self.owned.is_overgrown(events) || self.seen.is_overgrown(events))
    }

    fn restart(&mut self) {
        self.first_valid = self.made;
        self.acknowledged = 0;
        self.seen.restart(self.made, self.size);
        if self.owned.has_been_used() {
            self.owned.restart(self.made, self.size);
            self.answers_sent = Value::Nothing;
        }
    }

    fn look(&mut self, world: &World, in_sight: impl IntoIterator<Item = ActorId>) {
        self.owns.retain(|actor| world.revision(*actor).is_ok());
        for actor in self.owns.iter().copied().chain(in_sight) {
            let Ok(revision) = world.revision(actor) else { continue };
            let (lane, other_lane) = if self.owns.contains(&actor) {
                (&mut self.owned, &mut self.seen)
            } else {
                (&mut self.seen, &mut self.owned)
            };
            // One that changes hands must not vanish in between.
            if !lane.see(actor, revision, self.made) {
                other_lane.keep(actor, self.made);
            }
        }
    }

    fn add_event(&mut self, event: &Event) {
        let (actor, last) = (event.actor, self.made - 1);
        let has_left = !self.seen.has_seen(actor, self.made) && self.owned.has_seen(actor, last);
        if self.owns.contains(&actor) || has_left {
            let after = self.seen.events_added();
            self.owned.add_event(detail::for_owner(event), after, self.made, self.event_backlog);
        } else if self.seen.has_seen(actor, last)
            && let Some(event) = detail::for_onlooker(event, &self.held_back)
        {
            self.seen.add_event(event, 0, self.made, self.event_backlog);
        }
    }

    fn pack(&mut self, world: &World, resend: Resend) -> Delta {
        let packer = &mut Packer::new(self.made, world.now(), self.size);

        self.owned.outbox.resend(resend, packer);
        self.owned.outbox.send_new(packer);
        if self.owned.outbox.wants_more(self.size) {
            self.add_owned_batch(world);
            self.owned.outbox.send_new(packer);
        }
        let owned = packer.end_lane();

        let viewer = Viewer::Onlooker { held_back: &self.held_back };
        self.seen.outbox.resend(resend, packer);
        self.seen.outbox.send_new(packer);
        while !packer.is_full()
            && self.seen.outbox.wants_more(self.size)
            && self.seen.enter_next(world, viewer, self.size)
        {
            self.seen.outbox.send_new(packer);
        }
        let seen = packer.end_lane();
        self.was_full = packer.is_full();

        Delta(Contents {
            format: FORMAT,
            rules: world.rules().fingerprint(),
            session: self.session,
            number: self.made,
            base: self.acknowledged,
            now: world.now(),
            owned,
            seen,
        })
    }

    /// Owned actors, their events and the answers to their commands are all of one moment, since the
    /// client predicts from them together.
    fn add_owned_batch(&mut self, world: &World) {
        let is_news = self.owned.is_waiting();
        if !is_news && !self.owned.has_been_used() && !self.desk.has_answered() {
            return;
        }
        let answers = world.rules().dictionary().write(&self.desk.answers(self.has_events));
        if !is_news && answers == self.answers_sent {
            return;
        }
        while self.owned.enter_next(world, Viewer::Owner, self.size) {}
        let patch = Patch::between(&self.answers_sent, &answers);
        self.owned.outbox.push(Entry::Answers { at: world.now(), patch }, self.size);
        self.answers_sent = answers;
    }
}
