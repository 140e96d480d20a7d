//! Fighters who use abilities on each other at random. It is written against the release, so that the
//! benchmark can time the same program on that and on today's crates.

use std::error::Error;
use std::path::Path;

use zoa_content::Pack;
use zoa_world::abilities::AbilityId;
use zoa_world::loot::LootContext;
use zoa_world::{ActorId, Event, EventKind, HEALTH, Spawn, Time, World};

pub type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

const FRAMES_A_SECOND: u32 = 20;

pub struct Arena {
    pub world: World,
    fighters: Vec<ActorId>,
    /// Each fighter's position in that list.
    places: std::collections::HashMap<ActorId, usize>,
    abilities: [AbilityId; 5],
    fighter: Spawn,
    /// Those of the last frame.
    pub events: Vec<Event>,
    dice: u64,
}

impl Arena {
    /// One that has been going for a minute.
    pub fn new(pack: &Path, fighters: usize) -> Outcome<Self> {
        let mut arena = Self {
            world: World::new(Pack::load(pack)?.rules(), 1),
            fighters: Vec::new(),
            places: Default::default(),
            abilities: ["strike", "bolt", "poison", "heal", "dash"].map(AbilityId::new),
            fighter: Spawn::unit("fighter"),
            events: Vec::new(),
            dice: 1,
        };
        for place in 0..fighters {
            let id = arena.world.spawn(&arena.fighter, &mut arena.events)?;
            arena.fighters.push(id);
            arena.places.insert(id, place);
        }
        for _ in 0..60 * FRAMES_A_SECOND {
            arena.fight();
            arena.replace_the_dead()?;
        }
        Ok(arena)
    }

    /// The first half of a frame. It gives the number of events.
    pub fn fight(&mut self) -> usize {
        self.events.clear();
        for _ in 0..self.fighters.len() / 20 {
            let (user, target) = (self.anyone(), self.anyone());
            let ability = self.below(self.abilities.len());
            // Many are refused, as a player's presses are.
            _ = self
                .world
                .act(user, &mut self.events)
                .activate_on(&self.abilities[ability], target);
        }
        self.world.advance(Time::frame(FRAMES_A_SECOND), &mut self.events);
        self.events.len()
    }

    /// The second half.
    pub fn replace_the_dead(&mut self) -> Outcome<()> {
        for index in 0..self.events.len() {
            let Event { actor: dead, kind: EventKind::Emptied(resource), .. } = &self.events[index]
            else {
                continue;
            };
            let dead = *dead;
            if *resource != HEALTH {
                continue;
            }
            let Some(place) = self.places.remove(&dead) else { continue };
            let looter = self.anyone();
            self.world.roll_loot(dead, looter, &LootContext::new())?;
            self.world.act(looter, &mut self.events).gain_xp("hero", 1.0)?;
            self.world.despawn(dead)?;
            self.fighters[place] = self.world.spawn(&self.fighter, &mut self.events)?;
            self.places.insert(self.fighters[place], place);
        }
        Ok(())
    }

    fn anyone(&mut self) -> ActorId {
        let place = self.below(self.fighters.len());
        self.fighters[place]
    }

    fn below(&mut self, limit: usize) -> usize {
        self.dice = self.dice.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.dice >> 33) as usize % limit
    }
}
