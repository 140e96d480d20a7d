//! The odds of loot tables.

use std::collections::HashMap;

use serde_json::{Value, json};
use zoa_workbench::figures::{award_name, describe_streak, grouped, one_in, percent, significant};
use zoa_world::Rules;
use zoa_world::loot::{AwardOdds, DropOdds, LootContext, LootEntryKind, StreakOdds, TableOdds};
use zoa_world::stats::SourceId;

use super::Args;
use crate::failure::{Failure, Outcome};
use crate::loot::{self, Id};
use crate::output::{BOLD, DIM, bar, plain, say, say_json, say_table};

pub(super) fn run(args: &Args, rules: &Rules) -> Outcome {
    let context = args.context.context(rules)?;
    if let Some(item) = &args.item {
        return run_for_item(args, item, rules, &context);
    }
    let tables = match &args.table {
        Some(id) => vec![loot::table(rules, id)?.odds(&context)?],
        None => rules.loot().odds(&context).collect::<Result<_, _>>()?,
    };
    if args.json {
        let rows = tables.iter().flat_map(|table| rows(&table.awards, &table.streaks));
        return say_json(&rows.collect::<Vec<_>>());
    }
    if tables.is_empty() {
        return say("The pack has no loot tables.");
    }
    tables.iter().enumerate().try_for_each(|(index, table)| say_odds(table, index == 0))
}

fn run_for_item(args: &Args, item: &str, rules: &Rules, context: &LootContext) -> Outcome {
    let table = args.table.as_ref().map(|id| loot::table(rules, id)).transpose()?;
    let wanted = known_award(rules, item)?;
    let is_wanted = |id: &Id| wanted == **id;
    let mut drops = match table {
        Some(table) => table.drop_odds(is_wanted, context)?,
        None => rules.loot().drop_odds(is_wanted, context)?,
    };
    if !args.json {
        return say_sources(item, &drops);
    }
    // A row lists its streaks in the order of their tables, as it does without `--item`.
    let positions: HashMap<_, _> = rules.loot().tables().map(|it| it.id()).zip(0..).collect();
    drops.streaks.sort_by_key(|streak| positions.get(streak.table));
    say_json(&rows(&drops.sources, &drops.streaks))
}

fn known_award(rules: &Rules, given: &str) -> Outcome<SourceId> {
    let entries = rules.loot().tables().flat_map(|table| &table.definition().entries);
    let ids = entries.filter_map(|entry| match &entry.kind {
        LootEntryKind::Item(id) | LootEntryKind::Currency(id) => Some(&**id),
        LootEntryKind::Table(_) | LootEntryKind::Nothing => None,
    });
    let (ids, wanted): (indexmap::IndexSet<_>, _) = (ids.collect(), SourceId::new(given));
    match ids.iter().any(|id| wanted == *id) {
        true => Ok(wanted),
        false => Err(Failure::unknown("item or currency", given, ids)),
    }
}

/// Each award, with the entries that have a streak and lie on its path.
fn rows(awards: &[AwardOdds<'_, Id>], streaks: &[StreakOdds<'_, Id>]) -> Vec<Value> {
    // By a table, and by what its entry holds.
    let mut positions = HashMap::<_, Vec<usize>>::new();
    for (position, streak) in streaks.iter().enumerate() {
        positions.entry((streak.table, award_name(&streak.entry.kind))).or_default().push(position);
    }
    let with_streaks = |award: &AwardOdds<'_, Id>| {
        let held = award.path[1..].iter().copied().chain([&**award.id]);
        let steps = award.path.iter().copied().zip(held);
        let mut on_path: Vec<_> = steps.filter_map(|step| positions.get(&step)).flatten().collect();
        on_path.sort_unstable();
        row(award, on_path.into_iter().map(|position| &streaks[*position]))
    };
    awards.iter().map(with_streaks).collect()
}

fn row<'a>(
    award: &AwardOdds<'_, Id>,
    streaks: impl Iterator<Item = &'a StreakOdds<'a, Id>>,
) -> Value {
    let streaks = streaks.map(|it| {
        json!({ "table": it.table, "rate": it.rate, "mean_tries": it.mean_tries, "worst_tries": it.worst_tries })
    });
    json!({
        "table": award.path[0],
        "kind": award.kind.to_string(),
        "id": award.id,
        "chance": award.chance,
        "mean": award.mean,
        "exact": award.error.is_none(),
        "error": award.error.unwrap_or(0.0),
        "rolls_for": { "50": award.rolls_for(0.5), "90": award.rolls_for(0.9), "99": award.rolls_for(0.99) },
        "path": award.path,
        "streaks": streaks.collect::<Vec<_>>(),
    })
}

const FIGURES: [&str; 5] = [">chance", "", "", ">mean", ">rolls for 50/90/99%"];

fn figures(award: &AwardOdds<'_, Id>) -> [String; 5] {
    let rolls =
        [0.5, 0.9, 0.99].map(|confidence| award.rolls_for(confidence).map_or("-".into(), grouped));
    let one_in = one_in(award.chance)
        .unwrap_or_else(|| (if award.error.is_some() { "not seen" } else { "by pity" }).into());
    [
        percent(award.chance, award.error),
        one_in,
        bar(award.chance, 16),
        significant(award.mean),
        rolls.join(" / "),
    ]
}

fn say_odds(table: &TableOdds<'_, Id>, is_first: bool) -> Outcome {
    say(format!("{}{BOLD}{}{BOLD:#}", if is_first { "" } else { "\n" }, plain(table.table)))?;
    if table.awards.is_empty() {
        say("Nothing can drop.")?;
    } else {
        let row = |award: &AwardOdds<'_, Id>| {
            [award.id.to_string(), award.kind.to_string()]
                .into_iter()
                .chain(figures(award))
                .collect()
        };
        say_table(&[&["award", "kind"][..], &FIGURES].concat(), table.awards.iter().map(row))?;
    }
    say_notes(&table.awards, &table.streaks, table.uses_memory)
}

fn say_sources(item: &str, drops: &DropOdds<'_, Id>) -> Outcome {
    let mut sources: Vec<_> = drops.sources.iter().collect();
    sources.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    let Some(best) = sources.first() else {
        return say(plain(&format!(
            "`{item}` cannot drop in a first roll, with this luck and these flags."
        )));
    };
    say(format!("{BOLD}{}{BOLD:#}", plain(best.id)))?;
    let row = |award: &&AwardOdds<'_, Id>| {
        [award.path[0].into()]
            .into_iter()
            .chain(figures(award))
            .chain([award.path[1..].join(" > ")])
            .collect()
    };
    say_table(
        &[&["table"][..], &FIGURES, &["mostly by way of"]].concat(),
        sources.iter().map(row),
    )?;
    say_notes(&drops.sources, &drops.streaks, drops.uses_memory)
}

fn say_notes(
    awards: &[AwardOdds<'_, Id>],
    streaks: &[StreakOdds<'_, Id>],
    uses_memory: bool,
) -> Outcome {
    if awards.iter().any(|award| award.error.is_some()) {
        say(format!(
            "{DIM}~ marks an estimate from seeded rolls, with its standard error.{DIM:#}"
        ))?;
    }
    if uses_memory {
        say(format!(
            "{DIM}These are the odds of a first roll: a player's memory changes later ones.{DIM:#}"
        ))?;
    }
    let streaks: indexmap::IndexSet<_> = streaks.iter().map(describe_streak).collect();
    streaks.iter().try_for_each(|streak| say(plain(streak)))
}
