//! What mechanics add to format 2, stored and patched. Once that is released, never write these again.

use insta::assert_snapshot;
use zoa_world::{ActorId, Event, Hit, Refusal, Spawn, Time, World, WorldSave};

use crate::Outcome;
use crate::format_1::rules;

const PACK: &str = include_str!("format_2/mechanics.toml");
const WORLD: &str = include_str!("format_2/mechanics.json");
const HIT: &str = include_str!("format_2/hit.json");

const MAGE: ActorId = ActorId(0);
const TROLL: ActorId = ActorId(1);

const DEALT: &str =
    "  { on = \"dealt\", with = \"beam\", cooldown = 30, to = \"self\", restore.health = 1 },\n";
const LANDED: &str = "  { on = \"landed\", every = 5, to = \"self\", signal = \"rhythm\" },\n";

/// The play that was stored, with the hit that is in flight at its end.
fn played() -> Outcome<(World, Hit)> {
    let (mut world, mut events) = (World::new(&rules(PACK)?, 11), Vec::new());
    let mage = Spawn::new().with_ability("beam").with_ability("lob").with_base("haste", 1.25);
    world.spawn(&mage, &mut events)?;
    world.spawn(&Spawn::new(), &mut events)?;
    world.act(TROLL, &mut events).join_team("hill")?;
    world.act(MAGE, &mut events).repeat("beam", TROLL)?;
    world.advance(Time::from_millis(1000), &mut events);
    world.act(MAGE, &mut events).set_base("haste", 1.6)?;
    world.advance(Time::from_millis(900), &mut events);
    world.act(MAGE, &mut events).activate_on("lob", TROLL)?;
    world.act(MAGE, &mut events).queue("beam", TROLL, Time::from_secs(8))?;
    let hit = events.iter().find_map(Event::hit).ok_or("no hit")?.clone();
    Ok((world, hit))
}

/// The report, and how often a trigger heals the mage in the next ten seconds.
fn patched(pack: &str) -> Outcome<(String, usize)> {
    let mut events = Vec::new();
    let (mut world, report) =
        World::load(&rules(pack)?, &WorldSave::from_bytes(WORLD)?, &mut events);
    world.act(MAGE, &mut events).damage(50.0)?;
    world.advance(Time::from_secs(10), &mut events);
    let heals = events.iter().filter(|it| (it.actor, it.kind.name()) == (MAGE, "restored")).count();
    Ok((report.to_string(), heals))
}

#[test]
fn the_stored_world_and_hit_go_on_as_the_play_that_made_them() -> Outcome {
    let (mut kept, hit) = played()?;
    let save = WorldSave::from_bytes(WORLD)?;
    assert_eq!(WorldSave::from_bytes(include_bytes!("format_2/mechanics.bin"))?, save);
    for section in ["team", "rng", "pools", "triggers", "orders", "periods", "beat", "max_charges"]
    {
        assert!(WORLD.contains(&format!("\"{section}\":")), "the sample has no {section}");
    }

    let (mut expected, mut found) = (Vec::new(), Vec::new());
    let (mut loaded, report) = World::load(kept.rules(), &save, &mut found);
    assert_eq!((&loaded, report.len()), (&kept, 0));
    kept.act(TROLL, &mut expected).receive(&hit)?;
    loaded.act(TROLL, &mut found).receive(&serde_json::from_str(HIT)?)?;
    kept.advance(Time::from_secs(40), &mut expected);
    loaded.advance(Time::from_secs(40), &mut found);
    assert_eq!((found, loaded.checksum()), (expected, kept.checksum()));
    Ok(())
}

#[test]
fn triggers_keep_their_cooldowns_when_they_are_reordered_retuned_or_joined_by_others() -> Outcome {
    let reordered = PACK.replace(&format!("{DEALT}{LANDED}"), &format!("{LANDED}{DEALT}"));
    let retuned = PACK.replace("restore.health = 1", "restore.health = 2");
    let newcomer = "  { on = \"dealt\", with = \"beam\", to = \"self\", signal = \"new\" },\n";
    let joined = PACK.replace(DEALT, &format!("{newcomer}{DEALT}"));
    for pack in [reordered, retuned, joined] {
        assert_ne!(pack, PACK);
        assert_eq!(patched(&pack)?, (String::new(), 0), "{pack}");
    }
    Ok(())
}

#[test]
fn a_removed_trigger_is_reported_and_its_cooldown_passes_to_no_other() -> Outcome {
    let other = "  { on = \"landed\", cooldown = 30, to = \"self\", restore.health = 1 },\n";
    let (report, heals) = patched(&PACK.replace(DEALT, other))?;
    assert_snapshot!(report, @"actor 0: always rule `war`: the cooldown and counts of its trigger 1 are dropped, with that trigger");
    assert_eq!(heals, 1);
    Ok(())
}

#[test]
fn orders_end_with_an_ability_that_is_removed() -> Outcome {
    let (report, _) = patched(&PACK.replace("beam", "ray"))?;
    assert_snapshot!(report, @r"
    actor 0: ability `beam`: dropped, since the rules no longer have it
    actor 0: always rule `war`: the cooldown and counts of its trigger 1 are dropped, with that trigger
    actor 0: ability `beam`: its order has ended, since the rules no longer have it
    ");
    Ok(())
}

#[test]
fn a_renamed_carrier_keeps_the_cooldowns_of_its_triggers() -> Outcome {
    let renamed = PACK.replace("[always.war]", "[always.strife]\nwas = [\"war\"]");
    assert_eq!(patched(&renamed)?.1, 0);
    assert_eq!(patched(&PACK.replace("[always.war]", "[always.strife]"))?.1, 1);
    Ok(())
}

#[test]
fn a_renamed_ability_keeps_its_orders() -> Outcome {
    let renamed =
        PACK.replace("beam", "ray").replace("[abilities.ray]", "[abilities.ray]\nwas = [\"beam\"]");
    let (world, _) =
        World::load(&rules(&renamed)?, &WorldSave::from_bytes(WORLD)?, &mut Vec::new());
    assert_eq!(world.actor(MAGE)?.orders().len(), 2);
    Ok(())
}

#[test]
fn a_stored_hit_is_refused_whole_by_rules_that_lack_what_it_names() -> Outcome {
    let pack = PACK.replace("rot", "decay");
    let (mut world, _) =
        World::load(&rules(&pack)?, &WorldSave::from_bytes(WORLD)?, &mut Vec::new());
    let (before, mut events) = (world.clone(), Vec::new());
    let refusal = world.act(TROLL, &mut events).receive(&serde_json::from_str(HIT)?);
    assert!(matches!(refusal, Err(Refusal::UnfitHit { .. })), "{refusal:?}");
    assert_eq!((world, events), (before, Vec::new()));
    Ok(())
}
