//! Worlds of many actors, and actors with much on them. A piece of work is one second of play.

use std::hint::black_box;
use std::mem::swap;
use std::ops::Range;

use anyhow::Result;
use zoa_world::abilities::{AbilityDefinition, AbilityEventKind};
use zoa_world::conditions::{Application, ConditionDefinition, ConditionEventKind, Instances};
use zoa_world::stats::{Resource, StatId, StatModifier};
use zoa_world::{Event, EventKind, Rules, RulesBuilder, Spawn, Time, World};

use crate::work::{
    ACTORS, FRAMES, HASTE, SPEED, Timers, Work, head_start, in_parts, repeated, stat_name,
};

/// Makes a world that has the actors with these numbers.
pub type Crowd = Box<dyn Fn(Range<usize>) -> Result<World>>;

struct Game {
    world: World,
    events: Vec<Event>,
    reactions: Vec<Event>,
}

impl Game {
    fn new(world: World) -> Self {
        Self { world, events: Vec::new(), reactions: Vec::new() }
    }

    /// Plays a second in frames, starts again whatever ends, and counts how much that is.
    fn play(&mut self) -> Result<f64> {
        let Self { world, events, reactions } = self;
        let mut started = 0;
        for _ in 0..FRAMES {
            world.advance(Time::frame(FRAMES), events);
            for event in events.iter() {
                match &event.kind {
                    EventKind::Ability(id, AbilityEventKind::CooldownReady) => {
                        world.act(event.actor, reactions).activate(id)?
                    }
                    EventKind::Condition(id, _, ConditionEventKind::Removed(_)) => {
                        world.act(event.actor, reactions).apply(id)?
                    }
                    _ => continue,
                }
                started += 1;
                reactions.clear();
            }
            events.clear();
        }
        Ok(started.into())
    }

    /// Of all the actors together.
    fn speed(&self) -> f64 {
        let speed = StatId::new("speed");
        self.world.actors().flat_map(|actor| actor.stat(&speed)).sum()
    }
}

/// Its result is the timers that it has started again, plus the actors' speeds.
pub fn running_timers(world: Crowd) -> Result<Work> {
    let mut game = Game::new(world(0..ACTORS)?);
    in_parts(move |stopwatch| Ok(stopwatch.time(|| game.play())? + game.speed()))
}

/// The same, with next to no wait for memory: the actors are in small worlds, and each world is read just
/// before its second is played.
pub fn running_timers_in_cache(world: Crowd) -> Result<Work> {
    const EACH: usize = 100;
    let worlds = (0..ACTORS).step_by(EACH).map(|first| world(first..first + EACH));
    let mut worlds = worlds.collect::<Result<Vec<_>>>()?;
    let mut game = Game::new(world(0..0)?);
    in_parts(move |stopwatch| {
        let mut result = 0.0;
        for world in &mut worlds {
            // One game plays them all, so that its buffers stay in the cache too.
            swap(world, &mut game.world);
            black_box((game.world.checksum(), game.world.due_by(Time::FOREVER).count()));
            result += stopwatch.time(|| game.play())? + game.speed();
            swap(world, &mut game.world);
        }
        Ok(result)
    })
}

fn playing(world: World) -> Result<Work> {
    let mut game = Game::new(world);
    repeated(move |_| game.play())
}

pub fn cooldowns(timers: Timers) -> Result<Crowd> {
    let abilities = move || {
        (0..8).map(move |index| (index, format!("ability_{index}"), timers.seconds(index, 8)))
    };
    let rules = abilities().fold(Rules::builder(), |rules, (_, id, length)| {
        rules.ability(AbilityDefinition::builder(id).with_cooldown(length))
    });
    let spawn = abilities().fold(Spawn::new(), |spawn, (_, id, _)| spawn.with_ability(id));
    let rules = rules.build()?;
    Ok(Box::new(move |actors| {
        let mut world = World::new(&rules, 1);
        for actor in actors {
            let (events, id) = (&mut Vec::new(), world.spawn(&spawn, &mut Vec::new())?);
            for (index, ability, length) in abilities() {
                world.act(id, events).activate(&ability)?;
                world.act(id, events).reduce_cooldown(
                    &ability,
                    Time::try_from_secs(head_start(actor, index, length))?,
                )?;
            }
        }
        Ok(world)
    }))
}

pub fn conditions(timers: Timers) -> Result<Crowd> {
    let conditions = move || {
        (0..4).map(move |index| (index, format!("effect_{index}"), timers.seconds(index, 4)))
    };
    let rules =
        conditions().fold(Rules::builder().stat("speed", SPEED), |rules, (_, id, length)| {
            let haste = StatModifier::flat("speed", HASTE);
            rules.condition(id, ConditionDefinition::lasting(length).with_modifier(haste))
        });
    let rules = rules.build()?;
    Ok(Box::new(move |actors| {
        let mut world = World::new(&rules, 1);
        for actor in actors {
            let started = conditions().map(|(index, id, length)| {
                Application::new(id).lasting(length - head_start(actor, index, length))
            });
            world.spawn(&started.fold(Spawn::new(), Spawn::with_condition), &mut Vec::new())?;
        }
        Ok(world)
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
pub fn instances(count: u32, suppressed_by: &[&str]) -> Result<Work> {
    let mut wound = ConditionDefinition::lasting(10.0)
        .with_instances(Instances::Separate)
        .with_max_stacks(count);
    wound.suppressed_by = suppressed_by.iter().map(|name| (*name).into()).collect();
    let rules = ticking(
        Rules::builder().stat("armor", 50.0).condition("calm", ConditionDefinition::endless()),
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
    repeated(move |_| Ok(black_box(world.clone()).now().as_secs()))
}
