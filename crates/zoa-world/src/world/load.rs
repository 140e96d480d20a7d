//! Saving a world, and loading it against rules that may have changed.

use std::collections::HashMap;
use std::hash::Hasher;

use zoa_stats::saving::Format;
use zoa_stats::{ActorId, Checksum, Clock, IdMap};

use super::World;
use super::places::never_spawned;
use super::slots::{Slot, Slots};
use crate::saves::format_1;
use crate::saves::sections::{self, Section};
use crate::turn::Turn;
use crate::{Actor, ActorSave, Event, LoadReport, Rules, WorldSave};

impl World {
    /// Saves it.
    pub fn save(&self) -> WorldSave {
        let saved =
            self.slots.iter().zip(self.actors()).map(|(slot, actor)| (slot.serial, actor.saved()));
        let mut actors: Vec<_> = saved.collect();
        actors.sort_by_cached_key(|(serial, _)| *serial);
        let sections =
            Section::of_actors(self.actors().map(|actor| (actor.id(), actor.sections())));
        let formats = actors.iter().flat_map(|(_, saved)| saved.public.formats());
        let format = Format::holding(formats.chain(sections.iter().map(|_| sections::FORMAT)));
        WorldSave(format_1::WorldSave {
            format,
            now: self.now(),
            seed: self.seed,
            names: IdMap::new(),
            spawned: self.slots.spawned,
            places: self.slots.places_used,
            free: self.slots.free.iter().collect(),
            actors,
            sections: format.sections(sections),
        })
    }

    /// Loads a save under rules that may have changed: it keeps all that still fits, and reports the
    /// rest. Under the same rules it raises no event, and goes on exactly as the saved world would
    /// have, with the same ids and handles.
    pub fn load(rules: &Rules, save: &WorldSave, events: &mut Vec<Event>) -> (Self, LoadReport) {
        let mut slots = Slots::resuming(&save.0.free, save.0.places, save.0.spawned);
        slots.slots.reserve_exact(save.0.actors.len());
        let mut world =
            Self { slots, clock: Clock::starting_at(save.0.now), ..Self::new(rules, save.0.seed) };
        let now = world.now();
        let mut report = LoadReport::default();
        for (serial, saved) in &save.0.actors {
            let others = world.slots.all(now);
            let turn =
                &mut Turn::new(saved.public.id, &others, rules.plans(), &mut world.queue, events);
            let sections = Section::of_actor(&save.0.sections, saved.public.id);
            let actor = Actor::from_saved(rules, saved, sections, now, &mut report, turn);
            let due = actor.due();
            let index = world.slots.insert(actor, *serial);
            world.schedule.set(index, due);
        }
        world.settle(events);
        (world, report)
    }

    /// Goes on under other rules, as if saved and loaded: for content that changes while a game runs.
    /// Its [`DamageRule`](crate::DamageRule) stays, unless the new rules have one.
    pub fn reload(&mut self, rules: &Rules, events: &mut Vec<Event>) -> LoadReport {
        let rules = rules.replacing(&self.rules);
        let (mut loaded, report) = Self::load(&rules, &self.save(), events);
        for Slot { actor, .. } in &mut loaded.slots.slots {
            if let Some(earlier) = self.slots.get(actor.id()) {
                actor.continue_revisions(&earlier.actor);
            }
        }
        *self = loaded;
        report
    }

    /// Adds an actor that was saved anywhere, under a new id and on this world's clock.
    ///
    /// The others that it remembers, as sources or targets, count as despawned here.
    pub fn load_actor(
        &mut self,
        save: &ActorSave,
        events: &mut Vec<Event>,
    ) -> (ActorId, LoadReport) {
        let (id, _) = self.slots.next_id();
        let now = self.now();
        let mut new_ids = HashMap::from([(save.id(), id)]);
        let save = save.clone().map_actors(|old| {
            let unused = never_spawned(new_ids.len() as u64);
            *new_ids.entry(old).or_insert(unused)
        });
        let others = self.slots.all(now);
        let turn = &mut Turn::new(id, &others, self.rules.plans(), &mut self.queue, events);
        let mut report = LoadReport::default();
        let actor =
            Actor::from_saved(&self.rules, &save.0.actor, save.sections(), now, &mut report, turn);
        self.admit(actor, events);
        (id, report)
    }

    /// A number that differs if any of its state does, and is the same on every platform: lockstep
    /// peers compare it to find a desync, and then each [`Actor::checksum`](crate::Actor::checksum)
    /// to find where. It reads each actor once, and allocates nothing.
    pub fn checksum(&self) -> u64 {
        let mut sum = Checksum::default();
        sum.add((self.now(), self.seed, self.slots.spawned, self.slots.places_used));
        sum.add_each(self.slots.free.iter(), Checksum::add);
        for slot in self.slots.iter() {
            slot.actor.wait_until(self.now());
            sum.add(slot.serial);
            slot.actor.add_to(&mut sum);
        }
        sum.finish()
    }
}
