//! A world that runs for days costs what is in it now, and not all that has ever been.

mod common;

use allocation_counter::measure;
use common::{Fight, HERO, Outcome, ability, rules};
use proptest::prelude::*;
use zoa_world::abilities::ConditionRow;
use zoa_world::conditions::{Application, ConditionDefinition};
use zoa_world::stats::Source;
use zoa_world::{Actor, ActorId, HitDefinition, Spawn, Time, World};

fn siege(hex: ConditionDefinition) -> Outcome<Fight> {
    let curse = HitDefinition::new().with_target_condition(ConditionRow::new("hex"));
    Fight::new(rules().condition("hex", hex).ability_with_hit(ability("curse"), curse))
}

fn sources(actor: &Actor) -> Vec<Source> {
    actor.conditions().iter().flat_map(|it| it.sources().to_vec()).collect()
}

/// Spawns a mob that hexes the hero: by a hit or by a call, in turn.
fn send_mob(fight: &mut Fight, turn: usize) -> Outcome<ActorId> {
    let mob = fight.world.spawn(&Spawn::new().with_ability("curse"), &mut fight.events)?;
    if turn.is_multiple_of(2) {
        fight.act(mob).activate_on("curse", HERO)?;
    } else {
        fight.act(HERO).apply(Application::new("hex").with_source(mob))?;
    }
    Ok(mob)
}

#[test]
fn a_condition_forgets_the_despawned_but_for_its_first_and_its_latest_sources() -> Outcome {
    for hex in [ConditionDefinition::lasting(10.0), ConditionDefinition::endless()] {
        let mut fight = siege(hex)?;
        let mut mobs = Vec::new();
        for turn in 0..500 {
            let mob = send_mob(&mut fight, turn)?;
            mobs.push(Source::Actor(mob));
            fight.world.despawn(mob)?;
            fight.wait(1);
            assert!(sources(fight.world.actor(HERO)?).len() <= 16);
        }
        assert_eq!(sources(fight.world.actor(HERO)?), [&mobs[..1], &mobs[485..]].concat());
    }
    Ok(())
}

#[test]
fn a_condition_lasts_until_the_last_of_many_living_sources_is_removed() -> Outcome {
    let mut fight = siege(ConditionDefinition::endless())?;
    fight.act(HERO).apply("hex")?;
    fight.act(HERO).apply(Application::new("hex").with_source(HERO))?;
    let mobs = (0..1200).map(|turn| send_mob(&mut fight, turn)).collect::<Outcome<Vec<_>>>()?;
    fight.act(HERO).remove_source(Source::GAME)?;
    for mob in mobs {
        fight.act(HERO).remove_source(mob)?;
    }
    assert_eq!(sources(fight.world.actor(HERO)?), [Source::Actor(HERO)]);
    Ok(())
}

#[test]
fn outside_a_world_a_timed_condition_remembers_at_most_a_thousand_sources() -> Outcome {
    let rules = rules().condition("hex", ConditionDefinition::lasting(10.0)).build()?;
    let mut events = Vec::new();
    let mut boss = Actor::spawn(&rules, HERO, &Spawn::new(), &mut events)?;
    let traps: Vec<_> = (0..1500).map(|number| Source::from(format!("trap {number}"))).collect();
    for trap in &traps {
        boss.act(&mut events).apply(Application::new("hex").with_source(trap))?;
        boss.advance(Time::from_secs(1), &mut events);
    }
    assert_eq!(sources(&boss), [&traps[..1], &traps[501..]].concat());
    Ok(())
}

/// A world that had `crowd` actors, of which ten are left, spread over all its places.
fn thinned(crowd: u64) -> Outcome<World> {
    let rules = rules().condition("hex", ConditionDefinition::lasting(9.0)).build()?;
    let mut world = World::new(&rules, 1);
    for _ in 0..crowd {
        world.spawn(&Spawn::new().with_condition("hex"), &mut Vec::new())?;
    }
    for id in (0..crowd).filter(|id| id % (crowd / 10) != 0) {
        world.despawn(ActorId(id))?;
    }
    Ok(world)
}

#[test]
fn the_last_ten_of_a_crowd_leave_little_but_the_ids_to_reuse() -> Outcome {
    let crowd = 20_000;
    let mut world = None;
    let held = measure(|| world = thinned(crowd).ok()).bytes_current;
    let mut world = world.ok_or("no world")?;
    let cloned = measure(|| drop(world.clone())).bytes_total;
    assert!(held < 9 * crowd as i64 + 80_000 && cloned < 30_000, "{held} B, {cloned} B");

    let mut events = Vec::new();
    world.advance(Time::from_secs(9), &mut events);
    let expired: Vec<_> = events.iter().map(|event| event.actor.0).collect();
    assert_eq!(expired, (0..10).map(|n| n * 2000).collect::<Vec<_>>());
    Ok(())
}

proptest! {
    #[test]
    fn places_are_reused_last_freed_first_and_listed_in_order_whatever_comes_and_goes(
        waves in prop::collection::vec((0..400_usize, 0..400_usize, any::<usize>()), 1..4),
    ) {
        let rules = rules().condition("hex", ConditionDefinition::lasting(9.0)).build()?;
        let mut world = World::new(&rules, 1);
        let mut alive = Vec::new();
        let mut free = Vec::new();
        for (coming, going, pick) in waves {
            let before = world.clone();
            let saved = world.save();
            for _ in 0..coming {
                let expected = free.pop().unwrap_or(ActorId(alive.len() as u64));
                let id = world.spawn(&Spawn::new().with_condition("hex"), &mut Vec::new())?;
                prop_assert_eq!(id, expected);
                alive.push(id);
            }
            for _ in 0..going.min(alive.len()) {
                let id = alive.remove(pick % alive.len());
                prop_assert_eq!(world.despawn(id)?.id(), id);
                prop_assert!(world.actor(id).is_err());
                free.push(ActorId(id.0 + (1 << 32)));
            }
            alive.sort_by_key(|id| id.0 as u32);
            prop_assert!(world.actors().map(Actor::id).eq(alive.iter().copied()));
            prop_assert!(world.due_by(Time::from_secs(9)).eq(alive.iter().copied()));
            prop_assert!(World::load(&rules, &world.save(), &mut Vec::new()).0 == world);
            prop_assert!(before.save() == saved);
        }
    }
}

#[test]
fn an_actor_with_nothing_due_is_not_due_even_by_forever() -> Outcome {
    let rules = rules().condition("hex", ConditionDefinition::lasting(1.0)).build()?;
    for idle in [0, 1, 100] {
        let (mut world, events) = (World::new(&rules, 1), &mut Vec::new());
        let hexed = world.spawn(&Spawn::new().with_condition("hex"), events)?;
        for _ in 0..idle {
            world.spawn(&Spawn::new(), events)?;
        }
        assert_eq!(Vec::from_iter(world.due_by(Time::FOREVER)), [hexed]);
    }
    Ok(())
}
