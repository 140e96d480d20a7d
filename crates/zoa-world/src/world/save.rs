//! Saving a world, and loading it against rules that may have changed.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use zoa_stats::fault::Review;
use zoa_stats::saving::{Format, review_count};
use zoa_stats::{ActorId, Clock, IdMap, SourceId, Time, kind};

use super::World;
use super::places::{place_of, stranger};
use super::slots::{Slot, Slots};
use crate::actor::{SavedActor, Turn};
use crate::encoding::{self, Kind, encoded};
use crate::{ActorSave, Event, LoadReport, Rules};

/// A world's whole state, generators included, by id. Reading one checks it, so loading cannot fail.
///
/// ```
/// use zoa_world::{Rules, Spawn, World, WorldSave};
///
/// let (rules, mut events) = (Rules::builder().stat("speed", 6.0).build()?, Vec::new());
/// let mut world = World::new(&rules, 7);
/// world.spawn(&Spawn::new(), &mut events)?;
///
/// let bytes = world.save().to_bytes();
/// let (loaded, report) = World::load(&rules, &WorldSave::from_bytes(bytes)?, &mut events);
/// assert!(loaded == world && report.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct WorldSave {
    format: Format,
    now: Time,
    seed: u64,
    names: IdMap<kind::Source, ActorId>,
    spawned: u64,
    /// How many different low halves its ids have had.
    places: u32,
    /// The ids that the next actors will get, last first.
    free: Vec<ActorId>,
    /// In the order of spawning, each with its place in that order.
    actors: Vec<(u64, SavedActor)>,
}

encoded!(WorldSave, Kind { name: "the save of a world", magic: b"ZOAW", key: "actors" });
zoa_stats::checked_serde!(WorldSave);

/// How many places may be neither taken nor free: those used up, and actors deleted by hand.
const MAX_UNLISTED: usize = 1000;

impl WorldSave {
    /// The time on the world's clock.
    pub fn now(&self) -> Time {
        self.now
    }

    /// The same state on a clock that reads `now`. Each timer keeps the time that it has left.
    #[must_use]
    pub fn at(self, now: Time) -> Self {
        Self { now, ..self }
    }

    /// Its actors, in the order that they spawned.
    pub fn actors(&self) -> impl ExactSizeIterator<Item = ActorId> + Clone {
        self.actors.iter().map(|(_, saved)| saved.public.id)
    }

    /// Gives actors names, in place of any that they had, by which a game or a scenario can find them
    /// after loading. The world itself takes no notice of them.
    #[must_use]
    pub fn with_names<N: Into<SourceId>>(
        self,
        names: impl IntoIterator<Item = (N, ActorId)>,
    ) -> Self {
        Self { names: names.into_iter().collect(), ..self }
    }

    /// The names that its actors were given.
    pub fn names(&self) -> &IdMap<kind::Source, ActorId> {
        &self.names
    }

    fn review(&self, review: &Review<'_>) {
        let (places, most) =
            (self.places as usize, self.actors.len() + self.free.len() + MAX_UNLISTED);
        review.key("places").require(
            places <= most,
            &format!("at most {most}"),
            self.places.into(),
        );
        review_count(self.spawned, &review.key("spawned"));

        let mut taken = vec![false; places.min(most)];
        let mut take = |at: &Review<'_>, id: ActorId| match taken.get_mut(place_of(id)) {
            Some(taken) if !*taken => *taken = true,
            Some(_) => at.error(format!("the place of {id} is listed twice")),
            None => at.error(format!("{id} lies outside `places`")),
        };
        let mut next = 0;
        review.each("actors", &self.actors, |at, (serial, saved)| {
            take(at, saved.public.id);
            if !(next..self.spawned).contains(serial) {
                at.error(format!(
                    "its number must be at least {next} and below `spawned`, not {serial}"
                ));
            }
            next = serial.saturating_add(1);
        });
        review.each("free", &self.free, |at, id| take(at, *id));
    }
}

impl World {
    /// Saves it.
    pub fn save(&self) -> WorldSave {
        let saved =
            self.slots.iter().zip(self.actors()).map(|(slot, actor)| (slot.serial, actor.saved()));
        let mut actors: Vec<_> = saved.collect();
        actors.sort_by_cached_key(|(serial, _)| *serial);
        WorldSave {
            format: Format,
            now: self.now(),
            seed: self.seed,
            names: IdMap::new(),
            spawned: self.slots.spawned,
            places: self.slots.places_used,
            free: self.slots.free.iter().collect(),
            actors,
        }
    }

    /// Loads a save under rules that may have changed: it keeps all that still fits, and reports the
    /// rest. Under the same rules it raises no event, and goes on exactly as the saved world would
    /// have, with the same ids and handles.
    pub fn load(rules: &Rules, save: &WorldSave, events: &mut Vec<Event>) -> (Self, LoadReport) {
        let mut slots = Slots::resuming(&save.free, save.places, save.spawned);
        slots.slots.reserve_exact(save.actors.len());
        let mut world =
            Self { slots, clock: Clock::starting_at(save.now), ..Self::new(rules, save.seed) };
        let (now, mut report) = (world.now(), LoadReport::default());
        for (serial, saved) in &save.actors {
            let others = world.slots.all(now);
            let (actor, repairs) =
                saved.load(rules, now, &mut Turn::new(events, &mut world.hits, &others));
            report.add(actor.id(), repairs);
            let due = actor.due();
            let index = world.slots.insert(actor, *serial);
            world.queue.set(index, due);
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
                actor.succeed(&earlier.actor);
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
        let (id, now, mut report) = (self.slots.next_id().0, self.now(), LoadReport::default());
        let mut new_ids = HashMap::from([(save.id(), id)]);
        let save = save.clone().map_actors(|old| {
            let unused = stranger(new_ids.len() as u64);
            *new_ids.entry(old).or_insert(unused)
        });
        let others = self.slots.all(now);
        let (actor, repairs) =
            save.actor.load(&self.rules, now, &mut Turn::new(events, &mut self.hits, &others));
        self.admit(actor, events);
        report.add(id, repairs);
        (id, report)
    }

    /// A number that differs if any of its state does, and is the same on every platform: lockstep
    /// peers compare it to find a desync, and then each [`Actor::checksum`](crate::Actor::checksum)
    /// to find where. It costs as much as a save.
    pub fn checksum(&self) -> u64 {
        encoding::hash(&self.save())
    }
}
