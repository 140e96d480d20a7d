use std::io::Write;

use zoa_content::{Pace, ScenarioFile};
use zoa_world::items::{Item, ItemContext, StatChange};
use zoa_world::loot::LootContext;
use zoa_world::stats::amount::Plain;
use zoa_world::{ActorId, World};

use crate::failure::{Failure, Outcome};
use crate::items::write_tooltip;
use crate::output::{BOLD, GOOD, say, stdout};
use crate::{log, selection, starter};

/// One under which the wight drops a ring that is worth showing.
const SEED: u64 = 96;
const ITEM_LEVEL: u32 = 10;

pub(crate) fn run() -> Outcome {
    let file = ScenarioFile::from_strings(starter::SCENARIOS, starter::CONTENT)?;
    let fight = selection::scenario(&file, None)?.ok_or(Failure::Reported)?;
    let mut play = fight.play(Pace::Frames(60));
    log::print(fight.name(), &mut play, false, &mut Vec::new())?;

    let actors: Vec<_> = play.actors().map(|(_, actor)| actor.id()).collect();
    let [lamplighter, wight] = actors[..] else { return Err(Failure::Reported) };
    let mut world = play.world().clone();
    world.reseed(SEED);
    let won = world.roll_loot(wight, lamplighter, &LootContext::new())?;
    let drops = won.awards().map(|(_, id, quantity)| format!("{quantity} × {id}"));
    say(format!("\n{BOLD}The wight drops{BOLD:#}\n  {}", drops.collect::<Vec<_>>().join(", ")))?;
    for item in world.roll_items(wight, &won, &ItemContext::at_level(ITEM_LEVEL))? {
        show_and_wear(&item, lamplighter, &mut world)?;
    }
    say("\nAll of this is a few files of TOML. To get them, and change them: zoa init my-game")
}

fn show_and_wear(item: &Item, wearer: ActorId, world: &mut World) -> Outcome {
    let mut out = stdout();
    let actor = world.actor(wearer)?;
    writeln!(out)?;
    write_tooltip(&mut out, item, world.rules().items(), actor)?;

    let comparison = actor.check_equip(item)?;
    // Both of her fingers are free.
    _ = world.act(wearer, &mut Vec::new()).equip(item)?;
    let actor = world.actor(wearer)?;
    writeln!(out, "\n{BOLD}The lamplighter puts it on{BOLD:#}")?;
    for StatChange { stat, before, .. } in comparison.changes() {
        let now = Plain(actor.stat(stat).unwrap_or_default());
        writeln!(out, "  {stat} {:.2} → {GOOD}{now:.2}{GOOD:#}", Plain(*before))?;
    }
    Ok(out.flush()?)
}
