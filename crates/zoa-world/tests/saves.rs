//! Reading saves, and moving one actor between worlds.

mod common;

use common::{FOE, Fight, HERO, Outcome, ability, rules};
use serde_json::{Value, json};
use zoa_world::conditions::{Application, ConditionDefinition, Instances};
use zoa_world::stats::{ModifierHandle, Source, StatModifier};
use zoa_world::{
    Actor, ActorId, ActorSave, HitDefinition, ReadError, Refusal, Spawn, Time, World, WorldSave,
};

/// The hero is halfway through a cast on the foe, and bleeds from both of them.
fn fight() -> Outcome<Fight> {
    let bleed = ConditionDefinition::lasting(9.0).with_instances(Instances::PerSource);
    let bolt = ability("bolt").with_cast_time(2.0);
    let rules = rules().stat("speed", 6.0).condition("bleed", bleed);
    let mut fight =
        Fight::new(rules.ability_with_hit(bolt, HitDefinition::new().with_damage(7.0)))?;
    fight.wait(100);
    for source in [HERO, FOE] {
        fight.act(HERO).apply(Application::new("bleed").with_source(source))?;
    }
    fight.act(HERO).add_modifier(StatModifier::flat("speed", 1.0).lasting(3.0))?;
    fight.act(HERO).activate_on("bolt", FOE)?;
    fight.wait(1);
    Ok(fight)
}

#[test]
fn a_handle_that_the_game_saved_takes_its_modifier_off_after_a_load() -> Outcome {
    let mut fight = fight()?;
    let handle = fight.act(HERO).add_modifier(StatModifier::flat("speed", 2.0))?;
    let stored = serde_json::to_string(&(fight.world.save(), handle))?;
    let (save, handle): (WorldSave, ModifierHandle) = serde_json::from_str(&stored)?;
    fight.world = World::load(fight.world.rules(), &save, &mut fight.events).0;
    assert_eq!(fight.act(HERO).remove_modifier(handle)?, Some(StatModifier::flat("speed", 2.0)));
    Ok(())
}

#[test]
fn an_actor_in_another_world_keeps_its_timers_and_mistakes_nobody_for_an_old_acquaintance()
-> Outcome {
    let old = fight()?;
    let mut new = Fight::with(old.world.rules(), &Spawn::new())?;
    let (hero, report) = new.world.load_actor(&old.world.actor(HERO)?.save(), &mut new.events);
    let loaded = new.world.actor(hero)?;
    assert_eq!((hero, report.len(), loaded.dump()), (ActorId(2), 0, old.world.actor(HERO)?.dump()));
    let sources: Vec<_> =
        loaded.conditions().iter().flat_map(|it| it.sources()[0].actor()).collect();
    assert_eq!(
        sources.iter().map(|id| new.world.actor(*id).ok().map(Actor::id)).collect::<Vec<_>>(),
        [Some(hero), None]
    );

    new.wait(1);
    assert_eq!((new.log().contains("bolt fired"), new.pool(FOE, "health")), (true, 100.0));
    Ok(())
}

#[test]
fn an_ecs_can_give_a_saved_actor_and_its_target_their_new_ids() -> Outcome {
    let (fight, mut events) = (fight()?, Vec::new());
    let save = fight.world.actor(HERO)?.save().map_actors(|old| ActorId(old.0 + 70));
    let (mut hero, _) = Actor::load(fight.world.rules(), &save, &mut events);
    hero.advance(Time::from_secs(1), &mut events);
    let hits: Vec<_> = events
        .iter()
        .filter_map(|it| Some((it.at, it.hit()?.attacker, it.hit()?.target)))
        .collect();
    assert_eq!(hits, [(Time::from_secs(102), ActorId(70), Some(ActorId(71)))]);
    Ok(())
}

#[test]
fn a_checksum_points_at_the_actor_whose_state_differs() -> Outcome {
    let (ours, mut theirs) = (fight()?.world, fight()?);
    assert_eq!(ours.checksum(), theirs.world.checksum());
    theirs.act(FOE).damage(1e-6)?;
    let agree: Vec<_> = ours
        .actors()
        .zip(theirs.world.actors())
        .map(|(a, b)| a.checksum() == b.checksum())
        .collect();
    assert_eq!((ours.checksum() == theirs.world.checksum(), agree), (false, vec![true, false]));
    Ok(())
}

#[test]
fn reading_says_whether_a_save_is_cut_off_damaged_newer_or_something_else() -> Outcome {
    let world = fight()?.world;
    let (json, bytes) = (world.save().to_json(), world.save().to_bytes());
    let mut newer = bytes.clone();
    newer[20] = 3;
    let hash = twox_hash::XxHash64::oneshot(0, &newer[20..]);
    newer[12..20].copy_from_slice(&hash.to_le_bytes());
    let utf16: Vec<_> =
        format!("\u{feff}{json}").encode_utf16().flat_map(u16::to_le_bytes).collect();

    let files: [&[u8]; 11] = [
        b"",
        &json.as_bytes()[..99],
        &bytes[..99],
        &[&bytes[..], b"!"].concat(),
        &json.replacen(',', "", 1).into_bytes(),
        &utf16,
        &json.replacen("\"format\": 1", "\"format\": 3, \"weather\": 3", 1).into_bytes(),
        &newer,
        &world.actor(HERO)?.save().to_json().into_bytes(),
        &world.actor(HERO)?.save().to_bytes(),
        b"[stats]",
    ];
    let errors = files.map(|file| WorldSave::from_bytes(file).unwrap_err().to_string());
    insta::assert_snapshot!(errors.join("\n"));
    assert_eq!(ActorSave::from_bytes(bytes), Err(ReadError::WrongKind("the save of an actor")));
    Ok(())
}

#[test]
fn a_save_that_an_editor_has_written_again_reads_the_same() -> Outcome {
    let save = fight()?.world.save();
    let mut sorted = json!(save);
    sorted.sort_all_objects();
    for text in [format!("\u{feff}{}", save.to_json().replace('\n', "\r\n")), sorted.to_string()] {
        assert_eq!(WorldSave::from_bytes(text)?, save);
    }
    Ok(())
}

#[test]
fn a_hand_edited_save_cannot_hold_what_the_constructors_would_refuse() -> Outcome {
    let save = json!(fight()?.world.save());
    let edits: [(&str, Value); 18] = [
        ("/places", json!(4_000_000_000_u32)),
        ("/spawned", json!(1)),
        ("/free", json!([1])),
        ("@/id", json!(77)),
        ("@/stats/bases", json!({ " ": 1 })),
        ("@/stats/modifiers/0/modifier/seconds", json!(-1)),
        ("@/stats/modifiers/0/serial", json!(9)),
        ("@/stats/resources/health/value", json!(101)),
        ("@/stats/resources/health/drained", json!(true)),
        ("@/stats/modifiers/0", json!({ "serial": 1, "modifier": { "stat": "speed", "flat": 1 } })),
        ("@/abilities/abilities/0/state/phase", json!("idle")),
        ("@/conditions/instances/0/stacks", json!(0)),
        ("@/conditions/instances/0/sources", json!([])),
        ("@/conditions/instances/1/instance", json!(1)),
        ("@/abilities/abilities/0/sources", json!([])),
        ("@/abilities/abilities/0/state/power", json!(2)),
        ("@/abilities/abilities/0/state/timer", json!(null)),
        ("@/progression/tracks", json!({ "t": { "xp": 1, "fraction": 1.5, "level": 1 } })),
    ];
    let errors = edits.map(|(path, value)| {
        let mut edited = save.clone();
        *edited.pointer_mut(&path.replace('@', "/actors/0/1/public")).unwrap() = value;
        WorldSave::from_bytes(format!("{edited:#}")).unwrap_err().to_string()
    });
    insta::assert_snapshot!(errors.join("\n"));
    Ok(())
}

#[test]
fn the_game_cannot_grant_as_a_condition_since_a_load_would_take_that_back() -> Outcome {
    let (mut fight, source) = (fight()?, Source::Condition("bleed".into()));
    assert_eq!(fight.act(HERO).grant("bolt", &source), Err(Refusal::ReservedSource(source)));
    Ok(())
}
