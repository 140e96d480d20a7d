//! A small fight to test with.
#![allow(dead_code, reason = "each test file uses a part")]

use std::error::Error;

use zoa_world::abilities::{AbilityDefinition, AbilityDefinitionBuilder};
use zoa_world::stats::Resource;
use zoa_world::{Acting, ActorId, Event, Rules, RulesBuilder, Spawn, Time, World};

pub(crate) type Outcome<T = ()> = Result<T, Box<dyn Error>>;

pub(crate) const HERO: ActorId = ActorId(0);
pub(crate) const FOE: ActorId = ActorId(1);

pub(crate) fn rules() -> RulesBuilder {
    Rules::builder().stat("crit_chance", 0.0).resource("health", Resource::new(100.0))
}

pub(crate) fn ability(id: &str) -> AbilityDefinitionBuilder {
    AbilityDefinition::builder(id)
}

/// Two actors in a world, each with every ability that no condition grants.
pub(crate) struct Fight {
    pub(crate) world: World,
    pub(crate) events: Vec<Event>,
}

impl Fight {
    pub(crate) fn new(rules: RulesBuilder) -> Outcome<Self> {
        let granted: Vec<_> =
            rules.condition_wiring.iter().flat_map(|(_, it)| it.grants.clone()).collect();
        let mut spawn = Spawn::new();
        spawn.abilities = rules
            .abilities
            .iter()
            .map(|it| it.id.clone())
            .filter(|id| !granted.contains(id))
            .collect();
        Self::with(&rules.build()?, &spawn)
    }

    pub(crate) fn with(rules: &Rules, spawn: &Spawn) -> Outcome<Self> {
        let (mut world, mut events) = (World::new(rules, 1), Vec::new());
        assert_eq!(
            [world.spawn(spawn, &mut events)?, world.spawn(spawn, &mut events)?],
            [HERO, FOE]
        );
        Ok(Self { world, events })
    }

    pub(crate) fn act(&mut self, actor: ActorId) -> Acting<'_> {
        self.world.act(actor, &mut self.events)
    }

    pub(crate) fn wait(&mut self, seconds: u64) {
        self.world.advance(Time::from_secs(seconds), &mut self.events);
    }

    pub(crate) fn pool(&self, actor: ActorId, resource: &str) -> f64 {
        self.world
            .actor(actor)
            .ok()
            .and_then(|it| it.resource(resource))
            .map_or(f64::NAN, |it| it.value)
    }

    /// The events since the last call, in short and without the changes of phase.
    pub(crate) fn log(&mut self) -> String {
        let told = self
            .events
            .drain(..)
            .filter(|it| !["phase_changed", "cooldown_ready"].contains(&it.kind.name()));
        let who = |event: &Event| if event.actor == HERO { "" } else { "foe " };
        told.map(|it| format!("{}{} {}", who(&it), it.kind.id(), it.kind.name()))
            .collect::<Vec<_>>()
            .join(", ")
    }
}
