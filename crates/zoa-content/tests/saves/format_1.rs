//! These files were written by the first release. Never write them again: make this pass instead.

use std::fmt::Write;

use zoa_content::Pack;
use zoa_world::loot::LootContext;
use zoa_world::stats::amount::Plain;
use zoa_world::{Actor, ActorSave, Rules, Spawn, Time, World, WorldSave};

use crate::Outcome;

pub(crate) const PACK: &str = include_str!("format_1/pack.toml");
pub(crate) const WORLD: &str = include_str!("format_1/world.json");

pub(crate) fn rules(pack: &str) -> Outcome<Rules> {
    Ok(Pack::from_strings([("pack.toml", pack)])?.rules().clone())
}

fn describe(actor: &Actor, text: &mut String) -> Outcome {
    let dump = actor.dump();
    writeln!(text, "{} of the unit {:?}, at {:?}", actor.id(), actor.unit(), actor.now())?;
    for (stat, _) in dump.stats.iter().filter(|(_, stat)| stat.modifiers > 0) {
        writeln!(text, "{}", actor.explain(stat).ok_or("no stat")?)?;
    }
    for (id, pool) in &dump.resources {
        writeln!(text, "{id} {}/{}", Plain(pool.value), Plain(pool.max))?;
    }
    for it in actor.conditions().iter() {
        let (id, stacks, left) = (it.condition(), it.stacks(), it.time_left());
        writeln!(
            text,
            "{id} ×{stacks} for {left:?} from {:?}, shield {:?}",
            it.sources(),
            it.shield()
        )?;
    }
    for it in actor.abilities().iter() {
        let (id, rank, charges) = (it.id(), it.rank(), it.charges());
        writeln!(
            text,
            "{id} rank {rank}: {} for {:?}, {charges} charges",
            it.phase(),
            it.time_left()
        )?;
    }
    writeln!(text, "{:?} {:?} {:?}", dump.tracks, dump.points, dump.nodes)?;
    actor.loot_memory().iter().try_for_each(|entry| writeln!(text, "{entry:?}"))?;
    Ok(writeln!(text)?)
}

#[test]
fn a_world_of_format_1_opens_whole_and_plays_on() -> Outcome {
    let (save, mut events, mut text) = (WorldSave::from_bytes(WORLD)?, Vec::new(), String::new());
    assert_eq!(WorldSave::from_bytes(include_bytes!("format_1/world.bin"))?, save);
    let (mut world, report) = World::load(&rules(PACK)?, &save, &mut events);
    assert_eq!((report.to_string().as_str(), events.len()), ("", 0));
    assert_eq!(world.save().with_names(save.names().iter().map(|(name, id)| (name, *id))), save);
    world.actors().try_for_each(|actor| describe(actor, &mut text))?;

    let [knight, hag] = ["knight", "hag"].map(|name| save.names().get(name).copied().unwrap());
    writeln!(text, "{:?}", world.actor(knight)?.check_apply("afraid"))?;
    world.advance(Time::from_secs(10), &mut events);
    world.act(knight, &mut events).activate_on("slash", hag)?;
    for event in events.iter().filter(|it| it.kind.name() != "phase_changed") {
        writeln!(text, "{:?} {} {} {}", event.at, event.actor, event.kind.id(), event.kind.name())?;
    }
    writeln!(
        text,
        "{:?}",
        world.roll_loot(hag, knight, &LootContext::new())?.awards().collect::<Vec<_>>()
    )?;
    writeln!(text, "next: {}", world.spawn(&Spawn::new(), &mut events)?)?;
    describe(world.actor(hag)?, &mut text)?;
    insta::assert_snapshot!(text);
    Ok(())
}

#[test]
fn an_actor_of_format_1_opens_as_the_one_in_its_world() -> Outcome {
    let (rules, save) = (rules(PACK)?, ActorSave::from_bytes(include_str!("format_1/actor.json"))?);
    assert_eq!(ActorSave::from_bytes(include_bytes!("format_1/actor.bin"))?, save);
    let (world, _) = World::load(&rules, &WorldSave::from_bytes(WORLD)?, &mut Vec::new());
    let (actor, report) = Actor::load(&rules, &save, &mut Vec::new());
    assert_eq!((&actor, report.len()), (world.actor(save.id())?, 0));
    Ok(())
}
