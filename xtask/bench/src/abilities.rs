//! Using an ability that has a cost and a cooldown. A piece of work is one use by each of [`USERS`], and
//! gives the mana that they have left. Making them ready again is not timed.

use std::hint::black_box;

use anyhow::{Context, Result};
use zoa_world::abilities::{AbilityCost, AbilityDefinition, AbilityId, AbilityInstance};
use zoa_world::stats::{Resource, ResourceId, StatSchema, StatSheet};
use zoa_world::{Actor, ActorId, Rules, Spawn, Time};

use crate::work::{USERS, Work, in_parts};

const COST: f64 = 30.0;
const COOLDOWN: Time = Time::from_secs(5);

fn mana() -> Resource {
    Resource::new(100.0).with_regen(10.0)
}

/// A phase machine and a pool, with no events kept.
pub fn lone() -> Result<Work> {
    using_alone(|bolt, stats, mana| {
        bolt.check_activate()?;
        stats.spend(mana, COST, &mut ())?;
        Ok(bolt.activate(&mut ())?)
    })
}

/// One part of that: finding the pool, working out what it has regained, and taking the cost.
pub fn only_paying() -> Result<Work> {
    using_alone(|_, stats, mana| Ok(stats.spend(mana, COST, &mut ())?))
}

fn using_alone(
    using: impl Fn(&mut AbilityInstance, &mut StatSheet, &ResourceId) -> Result<()> + 'static,
) -> Result<Work> {
    let bolt = AbilityDefinition::builder("bolt").with_cooldown(COOLDOWN.as_secs()).build()?;
    let schema = StatSchema::builder().resource("mana", mana()).build()?;
    let user = (AbilityInstance::new(&bolt), StatSheet::from_schema(&schema));
    let (mut users, mana) = (vec![user; USERS], ResourceId::new("mana"));
    in_parts(move |stopwatch| {
        for (bolt, stats) in &mut users {
            bolt.advance(COOLDOWN, &mut ());
            stats.advance(COOLDOWN, &mut ());
        }
        stopwatch.time(|| {
            for (bolt, stats) in &mut users {
                using(bolt, stats, black_box(&mana))?;
            }
            anyhow::Ok(())
        })?;
        Ok(users.iter().flat_map(|(_, stats)| stats.resource(&mana)).map(|pool| pool.value).sum())
    })
}

fn actors() -> Result<Vec<Actor>> {
    let bolt = AbilityDefinition::builder("bolt")
        .with_cooldown(COOLDOWN.as_secs())
        .with_cost(AbilityCost::new("mana", COST));
    let rules = Rules::builder().resource("mana", mana()).ability(bolt).build()?;
    let spawn = Spawn::new().with_ability("bolt");
    let spawn = |number| Ok(Actor::spawn(&rules, ActorId(number), &spawn, &mut Vec::new())?);
    (0..USERS as u64).map(spawn).collect()
}

pub fn through_an_actor() -> Result<Work> {
    let (mut actors, mut events, bolt) = (actors()?, Vec::new(), AbilityId::new("bolt"));
    in_parts(move |stopwatch| {
        for actor in &mut actors {
            actor.advance(COOLDOWN, &mut events);
        }
        events.clear();
        stopwatch.time(|| {
            for actor in &mut actors {
                actor.act(&mut events).activate(black_box(&bolt))?;
                events.clear();
            }
            anyhow::Ok(())
        })?;
        Ok(actors.iter().flat_map(|actor| actor.resource("mana")).map(|pool| pool.value).sum())
    })
}

/// Two parts of a use through an actor: the lone one, and a copy of its events.
pub fn lone_with_events() -> Result<Work> {
    let (mut lone, mut raised, mut events) = (lone()?, Vec::new(), Vec::new());
    actors()?.first_mut().context("no actor")?.act(&mut raised).activate("bolt")?;
    in_parts(move |stopwatch| {
        let done = lone(1)?;
        stopwatch.0 += done.took;
        stopwatch.time(|| {
            for _ in 0..USERS {
                events.extend_from_slice(black_box(&raised));
                black_box(&mut events).clear();
            }
        });
        Ok(done.result)
    })
}
