//! Prints all that a pack does: its scenarios, brawls among its units, and rolls of its tables.
//!
//! It may use only what the release has. It prints fields one by one, since `Debug` shows new ones.

use std::error::Error;
use std::path::Path;

use rand_pcg::Pcg32;
use zoa_content::{Entry, Pace, Pack, ScenarioFile, scenario_files};
use zoa_world::loot::LootMemory;
use zoa_world::loot::rand_core::SeedableRng;
use zoa_world::{Actor, Event, EventKind, Rules, Spawn, Time, World};

type Outcome = Result<(), Box<dyn Error>>;

const SEEDS: u64 = 5;

fn main() -> Outcome {
    let folder = std::env::args_os().nth(1).ok_or("give the folder of a pack")?;
    let folder = Path::new(&folder);
    let pack = Pack::load(folder)?;
    play_scenarios(folder)?;
    for seed in 0..SEEDS {
        brawl(pack.rules(), seed)?;
        roll_tables(pack.rules(), seed)?;
    }
    Ok(())
}

fn play_scenarios(folder: &Path) -> Outcome {
    for path in scenario_files(folder)? {
        for scenario in ScenarioFile::load(path)?.scenarios {
            let scenario = scenario?;
            println!("# scenario {}", scenario.name());
            let mut play = scenario.play(Pace::Jump);
            for entry in &mut play {
                match entry {
                    Entry::Event(event) => print_event(&event),
                    Entry::Call { refusal: Some(why), .. } => println!("refused {}", why.reason()),
                    Entry::Failure(_) => println!("failed"),
                    _ => {}
                }
            }
            play.world().actors().for_each(print_actor);
        }
    }
    Ok(())
}

/// One actor of each unit has every ability, and tries them in turn on the next actor.
fn brawl(rules: &Rules, seed: u64) -> Outcome {
    println!("# brawl {seed}");
    let mut world = World::new(rules, seed);
    let mut events = Vec::new();
    let mut fighters = Vec::new();
    for unit in rules.units().iter() {
        let mut spawn = Spawn::unit(unit.id()).with_base("max_health", 500.0);
        spawn.abilities = rules.abilities().keys().cloned().collect();
        fighters.push(world.spawn(&spawn, &mut events)?);
    }
    for ability in rules.abilities().keys().cycle().take(200) {
        for (fighter, target) in fighters.iter().zip(fighters.iter().cycle().skip(1)) {
            let used = world.act(*fighter, &mut events).activate_on(ability, *target);
            if let Err(why) = used {
                println!("refused {}", why.reason());
            }
            world.advance(Time::from_millis(170), &mut events);
            for event in events.drain(..) {
                print_event(&event);
            }
        }
    }
    world.actors().for_each(print_actor);
    Ok(())
}

fn roll_tables(rules: &Rules, seed: u64) -> Outcome {
    let context = rules.loot_context(rules.loot_flags()).with_luck(seed as f64)?;
    for table in rules.loot().tables() {
        println!("# table {} {seed}", table.id());
        let mut rng = Pcg32::seed_from_u64(seed);
        let mut memory = LootMemory::new();
        for roll in 0..200 {
            for (kind, id, quantity) in table.roll(&context, Some(&mut memory), &mut rng).awards() {
                println!("roll {roll}: {kind} {id} {quantity}");
            }
            let picked = table.pick(&context, Some(&mut memory), &mut rng);
            println!("pick {roll}: {:?}", picked.map(|entry| &entry.kind));
        }
    }
    Ok(())
}

fn print_event(event: &Event) {
    let amounts = match &event.kind {
        EventKind::Damaged(it) => vec![it.raw.amount, it.absorbed, it.dealt, it.excess],
        EventKind::Restored { amount, .. } => vec![*amount],
        _ => Vec::new(),
    };
    let Event { at, actor, kind, .. } = event;
    println!("{} {} {} {} {amounts:?}", at.as_units(), actor.0, kind.name(), kind.id());
}

fn print_actor(actor: &Actor) {
    let dump = actor.dump();
    for (id, stat) in &dump.stats {
        println!("{} stat {id} {}", actor.id().0, stat.value);
    }
    for (id, pool) in &dump.resources {
        println!("{} resource {id} {}", actor.id().0, pool.value);
    }
}
