//! Rolling an item.

use std::io::Write;

use rand_core::SeedableRng;
use serde::Serializer;
use serde::ser::SerializeSeq;
use serde_json::{Map, Value, json};
use zoa_workbench::figures::grouped;
use zoa_world::items::{Item, ItemCatalog, NumberId};
use zoa_world::{Actor, ActorId, Rules, Spawn};

use super::Args;
use crate::failure::Outcome;
use crate::items::{Asked, describe_wanted, say_if_level_is_too_low, write_tooltip};
use crate::output::{Progress, plain, stdout};

pub(super) fn run(args: &Args, id: &str, rules: &Rules) -> Outcome {
    let catalog = rules.items();
    let asked = args.of_item.check(id, &args.context.context(rules)?, catalog)?;
    let mut out = stdout();
    if args.json {
        let mut json = serde_json::Serializer::pretty(&mut out);
        let mut list = json.serialize_seq(None)?;
        roll_each(args, &asked, catalog, |item| {
            Ok(list.serialize_element(&as_json(item, catalog))?)
        })?;
        list.end()?;
        writeln!(out)?;
        return Ok(out.flush()?);
    }

    // A tooltip may read its wearer, who here has only what the rules give everyone.
    let anyone = Actor::spawn(rules, ActorId(0), &Spawn::new(), &mut Vec::new())?;
    let mut shown = 0;
    roll_each(args, &asked, catalog, |item| {
        if shown > 0 {
            writeln!(out)?;
        }
        shown += 1;
        write_tooltip(&mut out, item, catalog, &anyone)
    })?;
    if !asked.wanted.is_empty() {
        let wanted = plain(&describe_wanted(&asked.wanted));
        let gap = if shown > 0 { "\n" } else { "" };
        writeln!(out, "{gap}{} of {} rolled had {wanted}.", grouped(shown), grouped(args.times))?;
    }
    out.flush()?;
    if shown == 0 {
        say_if_level_is_too_low(&asked, catalog)?;
    }
    Ok(())
}

/// Shows each rolled item that has all that is wanted.
fn roll_each(
    args: &Args,
    asked: &Asked<'_>,
    catalog: &ItemCatalog,
    mut show: impl FnMut(&Item) -> Outcome,
) -> Outcome {
    let mut rng = rand_pcg::Pcg64::seed_from_u64(args.seed);
    // Without a filter, the items themselves show how far it is.
    let progress = (!asked.wanted.is_empty()).then(|| Progress::new(args.times));
    for done in 0..args.times {
        let item = catalog.roll(asked.item, &asked.context, &mut rng)?;
        if catalog.has_all(&item, &asked.wanted) {
            show(&item)?;
        }
        if let Some(progress) = progress.as_ref().filter(|_| done % 256 == 0) {
            progress.reach(done);
        }
    }
    Ok(())
}

fn as_json(item: &Item, catalog: &ItemCatalog) -> Value {
    let affixes = item
        .affixes()
        .iter()
        .map(|affix| json!({ "id": affix.id(), "rolls": table(affix.rolls()) }));
    json!({
        "item": item.id(),
        "rarity": item.rarity(),
        "level": item.level(),
        "name": catalog.name(item),
        "rolls": table(item.rolls()),
        "affixes": affixes.collect::<Vec<_>>(),
    })
}

fn table<'a>(rolls: impl Iterator<Item = (&'a NumberId, f64)>) -> Map<String, Value> {
    rolls.map(|(name, value)| (name.to_string(), json!(value))).collect()
}
