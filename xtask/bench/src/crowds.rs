//! Worlds of many actors, and actors with much on them. A piece of work is one second of play.

use std::time::Duration;

use anyhow::Result;
use zoa_world::abilities::{AbilityCost, AbilityDefinition, AbilityEventKind};
use zoa_world::conditions::{Application, ConditionDefinition, ConditionEventKind, Instances};
use zoa_world::stats::{Resource, StatModifier};
use zoa_world::{Actor, ActorId, Event, EventKind, Rules, RulesBuilder, Spawn, Time, World};

use crate::work::{
    ACTORS, Done, FRAMES, USERS, Work, head_start, repeated, seconds, stat_name, timed,
};

/// Plays in frames, starts again whatever ends, and counts how much that is.
fn playing(mut world: World) -> Result<Work> {
    let (mut events, mut reactions) = (Vec::<Event>::new(), Vec::new());
    repeated(move |_| {
        let mut started = 0;
        for _ in 0..FRAMES {
            world.advance(Time::frame(FRAMES), &mut events);
            for event in &events {
                match &event.kind {
                    EventKind::Ability(id, AbilityEventKind::CooldownReady) => {
                        world.act(event.actor, &mut reactions).activate(id)?
                    }
                    EventKind::Condition(id, _, ConditionEventKind::Removed(_)) => {
                        world.act(event.actor, &mut reactions).apply(id)?
                    }
                    _ => continue,
                }
                started += 1;
                reactions.clear();
            }
            events.clear();
        }
        Ok(started.into())
    })
}

pub fn cooldowns() -> Result<Work> {
    let abilities = || (0..8).map(|index| (index, format!("ability_{index}"), seconds(index, 8)));
    let rules = abilities().fold(Rules::builder(), |rules, (_, id, length)| {
        rules.ability(AbilityDefinition::builder(id).with_cooldown(length))
    });
    let spawn = abilities().fold(Spawn::new(), |spawn, (_, id, _)| spawn.with_ability(id));
    let mut world = World::new(&rules.build()?, 1);
    for actor in 0..ACTORS {
        let (events, id) = (&mut Vec::new(), world.spawn(&spawn, &mut Vec::new())?);
        for (index, ability, length) in abilities() {
            world.act(id, events).activate(&ability)?;
            world.act(id, events).reduce_cooldown(
                &ability,
                Time::try_from_secs(head_start(actor, index, length))?,
            )?;
        }
    }
    playing(world)
}

pub fn conditions() -> Result<Work> {
    let conditions = || (0..4).map(|index| (index, format!("effect_{index}"), seconds(index, 4)));
    let rules = conditions().fold(Rules::builder(), |rules, (_, id, length)| {
        rules.condition(id, ConditionDefinition::lasting(length))
    });
    let mut world = World::new(&rules.build()?, 1);
    for actor in 0..ACTORS {
        let started = conditions().map(|(index, id, length)| {
            Application::new(id).lasting(length - head_start(actor, index, length))
        });
        world.spawn(&started.fold(Spawn::new(), Spawn::with_condition), &mut Vec::new())?;
    }
    playing(world)
}

/// A piece of work is one use by each of [`USERS`] actors. Making them ready again is not timed.
pub fn use_ability() -> Result<Work> {
    let bolt = AbilityDefinition::builder("bolt")
        .with_cooldown(5.0)
        .with_cost(AbilityCost::new("mana", 30.0));
    let (id, spawn) = (bolt.id.clone(), Spawn::new().with_ability("bolt"));
    let (rules, mut events) = (
        Rules::builder()
            .resource("mana", Resource::new(100.0).with_regen(10.0))
            .ability(bolt)
            .build()?,
        Vec::new(),
    );
    let actors =
        (0..USERS as u64).map(|number| Actor::spawn(&rules, ActorId(number), &spawn, &mut events));
    let mut actors = actors.collect::<Result<Vec<_>, _>>()?;
    Ok(Box::new(move |times| {
        let (mut took, mut mana) = (Duration::ZERO, 0.0);
        for _ in 0..times {
            actors.iter_mut().for_each(|actor| actor.advance(Time::from_secs(5), &mut events));
            let uses = timed(USERS as u64, |user| {
                events.clear();
                Ok(actors[user].act(&mut events).activate(&id).map(|()| 0.0)?)
            });
            took += uses?.took;
            mana =
                actors.iter().flat_map(|actor| actor.resource("mana")).map(|pool| pool.value).sum();
        }
        Ok(Done { took, result: mana })
    }))
}

fn ticking(rules: RulesBuilder, id: &str, condition: ConditionDefinition) -> RulesBuilder {
    let health = Resource::new(100.0).with_regen(1e4);
    rules
        .resource("health", health)
        .condition(id, condition.with_tick_every(1.0).with_tick_damage(2.0))
}

/// Each actor takes damage once a second, and uses an ability every five. No two do so at one instant.
pub fn crowd(actors: usize) -> Result<Work> {
    let shout = AbilityDefinition::builder("shout").with_cooldown(5.0);
    let rules = ticking(Rules::builder().ability(shout), "burn", ConditionDefinition::endless());
    let (mut world, mut events) = (World::new(&rules.build()?, 1), Vec::new());
    let ids: Result<Vec<_>, _> = (0..actors)
        .map(|_| world.spawn(&Spawn::new().with_ability("shout"), &mut events))
        .collect();
    let (ids, gap) = (ids?, Time::from_units(Time::UNITS_PER_SECOND / actors as u64));
    for turn in 0..actors {
        // Out of order, as a real crowd is, so that memory is not read from front to back.
        let mut actor = world.act(ids[turn * 7919 % actors], &mut events);
        actor.apply("burn")?;
        actor.activate("shout")?;
        actor.reduce_cooldown("shout", Time::from_millis(turn as u64 * 613 % 4000))?;
        world.advance(gap, &mut events);
        events.clear();
    }
    playing(world)
}

/// One actor, whose instances each tick, change a stat, and end after ten seconds.
pub fn instances(count: u32) -> Result<Work> {
    let wound = ConditionDefinition::lasting(10.0)
        .with_instances(Instances::Separate)
        .with_max_stacks(count);
    let rules = ticking(
        Rules::builder().stat("armor", 50.0),
        "wound",
        wound.with_modifier(StatModifier::flat("armor", -0.01)),
    );
    let (mut world, mut events) = (World::new(&rules.build()?, 1), Vec::new());
    let victim = world.spawn(&Spawn::new(), &mut events)?;
    for _ in 0..count {
        world.act(victim, &mut events).apply("wound")?;
        world.advance(Time::from_secs(10).scaled(0.99 / f64::from(count)), &mut events);
    }
    playing(world)
}

/// Rules with so many stats, and an actor with two changed stats, two abilities and a condition.
pub fn typical(stats: usize) -> Result<(Rules, Spawn)> {
    let rules = (0..stats).fold(Rules::builder(), |rules, stat| rules.stat(stat_name(stat), 1.0));
    let rules = ["slash", "dash"]
        .into_iter()
        .fold(rules, |rules, id| rules.ability(AbilityDefinition::builder(id).with_cooldown(5.0)));
    let haste =
        ConditionDefinition::lasting(9.0).with_modifier(StatModifier::percent(stat_name(1), 0.2));
    let spawn = Spawn::new()
        .with_base(stat_name(0), 7.0)
        .with_ability("slash")
        .with_ability("dash")
        .with_condition("haste");
    Ok((rules.resource("health", Resource::new(100.0)).condition("haste", haste).build()?, spawn))
}

pub fn typical_world(actors: usize) -> Result<World> {
    let (rules, spawn) = typical(500)?;
    let mut world = World::new(&rules, 1);
    (0..actors).try_for_each(|_| world.spawn(&spawn, &mut Vec::new()).map(drop))?;
    Ok(world)
}

/// Dropping the clone is timed too, since a rollback does both.
pub fn clone() -> Result<Work> {
    let world = typical_world(1000)?;
    repeated(move |_| Ok(std::hint::black_box(world.clone()).now().as_secs()))
}
