//! Calls and events as data, and reseeding.

mod common;

use common::{FOE, Fight, HERO, Outcome, ability, rules};
use serde_json::json;
use zoa_world::conditions::ConditionDefinition;
use zoa_world::stats::StatModifier;
use zoa_world::{Actor, ActorId, Amount, Command, HitDefinition, Reply, Spawn, World};

fn duel() -> Outcome<Fight> {
    let burn = ConditionDefinition::lasting(1.0).with_tick_every(1.0).with_tick_damage(2.5);
    let hit = HitDefinition::new().with_damage(10.0).with_target_condition("burn");
    Fight::new(rules().condition("burn", burn).ability_with_hit(ability("bolt"), hit))
}

#[test]
fn a_command_replies_with_what_its_call_returns() -> Outcome {
    let mut fight = duel()?;
    let ring = StatModifier::flat("max_health", 5.0);

    let Reply::Added(handle) = fight.act(HERO).perform(&Command::AddModifier(ring.clone()))? else {
        return Err("no handle".into());
    };
    let remove = Command::RemoveModifier(handle);
    assert_eq!(fight.act(HERO).perform(&remove)?, Reply::Removed(ring));
    assert_eq!(fight.act(HERO).perform(&remove)?, Reply::Done);

    let drain = Command::Restore { resource: "health".into(), amount: -130.0 };
    assert_eq!(fight.act(HERO).perform(&drain)?, Reply::Restored(-100.0));
    Ok(())
}

#[test]
fn a_command_with_a_misspelt_key_or_an_unknown_id_is_refused() -> Outcome {
    let misspelt = json!({ "activate": { "ability": "bolt", "taget": 1 } });
    let error = serde_json::from_value::<Command>(misspelt).unwrap_err();
    assert!(error.to_string().starts_with("unknown field `taget`"));

    let mut fight = duel()?;
    for (command, why) in [
        (json!({ "set_base": { "stat": "pace", "base": 1 } }), "there is no stat `pace`"),
        (json!({ "dispel": { "name": "curse" } }), "there is no condition or tag `curse`"),
        (json!({ "set_xp": { "track": "fame", "total": 1 } }), "there is no track `fame`"),
        (json!({ "activate": { "ability": "bolt", "target": 77 } }), "bolt needs a target"),
    ] {
        let command = serde_json::from_value(command)?;
        let dry = fight.world.actor(HERO)?.check(&command, &fight.world).unwrap_err();
        assert_eq!(fight.act(HERO).perform(&command), Err(dry.clone()));
        assert_eq!(dry.to_string(), why);
    }
    Ok(())
}

#[test]
fn events_display_as_the_lines_of_a_combat_log() -> Outcome {
    let mut fight = duel()?;
    fight.act(HERO).activate_on("bolt", FOE)?;
    fight.wait(1);

    let lines: Vec<_> = fight.events.iter().map(ToString::to_string).collect();
    insta::assert_snapshot!(lines.join("\n"));

    let blow = fight.events.iter().rfind(|it| it.kind.name() == "damaged").ok_or("no blow")?;
    assert_eq!(blow.kind.describe(|_| "Mage"), "takes 2.5 damage from Mage's burn");
    Ok(())
}

fn gamblers(seed: u64) -> Outcome<World> {
    let hit = HitDefinition::new().with_damage(Amount::new(0.0).up_to(1.0));
    let mut world = World::new(&rules().ability_with_hit(ability("poke"), hit).build()?, seed);
    for _ in [HERO, FOE] {
        world.spawn(&Spawn::new().with_ability("poke"), &mut Vec::new())?;
    }
    Ok(world)
}

#[test]
fn a_reseeded_world_is_one_that_was_made_with_that_seed() -> Outcome {
    let mut reseeded = gamblers(1)?;
    assert!(reseeded != gamblers(2)?);
    reseeded.reseed(2);
    assert!(reseeded == gamblers(2)?);
    Ok(())
}

#[test]
fn reseeding_changes_the_rolls_to_come_and_nothing_else() -> Outcome {
    let mut world = gamblers(1)?;
    world.act(HERO, &mut Vec::new()).activate_on("poke", FOE)?;
    let health_after = |seed| -> Outcome<_> {
        let mut copy = world.clone();
        copy.reseed(seed);
        assert!(copy.actors().map(Actor::dump).eq(world.actors().map(Actor::dump)));
        copy.act(HERO, &mut Vec::new()).activate_on("poke", FOE)?;
        Ok(copy.actor(FOE)?.resource("health"))
    };
    assert_eq!(health_after(7)?, health_after(7)?);
    assert_ne!(health_after(7)?, health_after(8)?);
    Ok(())
}

#[test]
fn a_reseeded_actor_is_one_that_spawned_with_that_seed() -> Outcome {
    let rules = rules().build()?;
    let spawn = |seed| Actor::spawn(&rules, ActorId(3), &Spawn::new().with_seed(seed), &mut vec![]);
    let mut reseeded = spawn(1)?;
    reseeded.reseed(2);
    assert_eq!(reseeded, spawn(2)?);
    Ok(())
}
