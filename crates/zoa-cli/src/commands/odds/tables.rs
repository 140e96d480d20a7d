//! The odds of loot tables.

use std::collections::HashMap;

use serde_json::{Value, json};
use zoa_workbench::figures::{award_name, describe_streak, grouped, one_in, percent, significant};
use zoa_world::Rules;
use zoa_world::loot::{
    AwardOdds, DropOdds, LootContext, LootEntryKind, RollsNeeded, StreakOdds, TableOdds,
};
use zoa_world::stats::SourceId;

use super::Args;
use crate::failure::{Failure, Outcome};
use crate::loot::{self, Id};
use crate::output::{BOLD, DIM, bar, plain, say, say_json, say_table};

/// An award's odds, and its rolls for 50, 90 and 99%.
type Line<'a> = (&'a AwardOdds<'a, Id>, RollsNeeded);

fn lines<'a>(
    awards: impl Iterator<Item = &'a AwardOdds<'a, Id>> + Clone,
    rules: &Rules,
    context: &LootContext,
) -> impl Iterator<Item = Line<'a>> {
    awards.clone().zip(rules.loot().rolls_needed(awards, &[0.5, 0.9, 0.99], context))
}

pub(super) fn run(args: &Args, rules: &Rules) -> Outcome {
    let context = args.context.context(rules)?;
    if let Some(item) = &args.item {
        return run_for_item(args, item, rules, &context);
    }
    let tables = match &args.table {
        Some(id) => vec![loot::table(rules, id)?.odds(&context)?],
        None => rules.loot().odds(&context).collect::<Result<_, _>>()?,
    };
    let mut lines = lines(tables.iter().flat_map(|table| &table.awards), rules, &context);
    if args.json {
        let of_table =
            |it: &TableOdds<'_, Id>| rows(lines.by_ref().take(it.awards.len()), &it.streaks);
        return say_json(&tables.iter().flat_map(of_table).collect::<Vec<_>>());
    }
    if tables.is_empty() {
        return say("The pack has no loot tables.");
    }
    for (index, table) in tables.iter().enumerate() {
        say_odds(table, index == 0, lines.by_ref().take(table.awards.len()))?;
    }
    Ok(())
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
        return say_sources(item, &drops, lines(drops.sources.iter(), rules, context).collect());
    }
    // A row lists its streaks in the order of their tables, as it does without `--item`.
    let positions: HashMap<_, _> = rules.loot().tables().map(|it| it.id()).zip(0..).collect();
    drops.streaks.sort_by_key(|streak| positions.get(streak.table));
    say_json(&rows(lines(drops.sources.iter(), rules, context), &drops.streaks))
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
fn rows<'a>(lines: impl Iterator<Item = Line<'a>>, streaks: &[StreakOdds<'_, Id>]) -> Vec<Value> {
    // By a table, and by what its entry holds.
    let mut positions = HashMap::<_, Vec<usize>>::new();
    for (position, streak) in streaks.iter().enumerate() {
        positions.entry((streak.table, award_name(&streak.entry.kind))).or_default().push(position);
    }
    let with_streaks = |(award, needed): Line<'_>| {
        let held = award.path[1..].iter().copied().chain([&**award.id]);
        let steps = award.path.iter().copied().zip(held);
        let mut on_path: Vec<_> = steps.filter_map(|step| positions.get(&step)).flatten().collect();
        on_path.sort_unstable();
        row(award, &needed, on_path.into_iter().map(|position| &streaks[*position]))
    };
    lines.map(with_streaks).collect()
}

fn row<'a>(
    award: &AwardOdds<'_, Id>,
    needed: &RollsNeeded,
    streaks: impl Iterator<Item = &'a StreakOdds<'a, Id>>,
) -> Value {
    let streaks = streaks.map(|it| {
        json!({
            "table": it.table,
            "rate": it.rate,
            "mean_tries": it.mean_tries,
            "worst_tries": it.worst_tries,
            "exact": it.is_exact,
            "tries_differ": it.tries_differ.map(|reason| reason.to_string()),
        })
    });
    json!({
        "table": award.path[0],
        "kind": award.kind.to_string(),
        "id": award.id,
        "chance": award.chance,
        "mean": award.mean,
        "exact": award.error.is_none(),
        "error": award.error.unwrap_or(0.0),
        "rolls_for": { "50": needed.rolls[0], "90": needed.rolls[1], "99": needed.rolls[2] },
        "rolls_exact": needed.is_exact,
        "path": award.path,
        "streaks": streaks.collect::<Vec<_>>(),
    })
}

const FIGURES: [&str; 5] = [">chance", "", "", ">mean", ">rolls for 50/90/99%"];

fn figures(award: &AwardOdds<'_, Id>, needed: &RollsNeeded) -> [String; 5] {
    let rolls: Vec<_> = needed.rolls.iter().map(|it| it.map_or("-".into(), grouped)).collect();
    // An estimated chance has its own mark.
    let mark = if needed.is_exact || award.error.is_some() { "" } else { "~" };
    let one_in = one_in(award.chance)
        .unwrap_or_else(|| (if award.error.is_some() { "not seen" } else { "by pity" }).into());
    [
        percent(award.chance, award.error),
        one_in,
        bar(award.chance, 16),
        significant(award.mean),
        format!("{mark}{}", rolls.join(" / ")),
    ]
}

fn say_odds<'a>(
    table: &TableOdds<'_, Id>,
    is_first: bool,
    lines: impl Iterator<Item = Line<'a>>,
) -> Outcome {
    say(format!("{}{BOLD}{}{BOLD:#}", if is_first { "" } else { "\n" }, plain(table.table)))?;
    if table.awards.is_empty() {
        say("Nothing can drop.")?;
    } else {
        let row = |(award, needed): Line<'_>| {
            [award.id.to_string(), award.kind.to_string()]
                .into_iter()
                .chain(figures(award, &needed))
                .collect()
        };
        say_table(&[&["award", "kind"][..], &FIGURES].concat(), lines.map(row))?;
    }
    say_notes(&table.awards, &table.streaks, table.uses_memory)
}

fn say_sources(item: &str, drops: &DropOdds<'_, Id>, mut sources: Vec<Line<'_>>) -> Outcome {
    sources.sort_by(|(a, _), (b, _)| b.chance.total_cmp(&a.chance));
    let Some((best, _)) = sources.first() else {
        return say(plain(&format!(
            "`{item}` cannot drop in a first roll, with this luck and these flags."
        )));
    };
    say(format!("{BOLD}{}{BOLD:#}", plain(best.id)))?;
    let row = |(award, needed): Line<'_>| {
        [award.path[0].into()]
            .into_iter()
            .chain(figures(award, &needed))
            .chain([award.path[1..].join(" > ")])
            .collect()
    };
    say_table(
        &[&["table"][..], &FIGURES, &["mostly by way of"]].concat(),
        sources.into_iter().map(row),
    )?;
    say_notes(&drops.sources, &drops.streaks, drops.uses_memory)
}

fn say_notes(
    awards: &[AwardOdds<'_, Id>],
    streaks: &[StreakOdds<'_, Id>],
    uses_memory: bool,
) -> Outcome {
    if awards.iter().any(|award| award.error.is_some()) {
        super::explain_estimates()?;
    }
    if !streaks.is_empty() {
        say(format!(
            "{DIM}The chance and the mean are of a first roll. The rolls needed count from a fresh memory, pity and bags included.{DIM:#}"
        ))?;
    } else if uses_memory {
        say(format!(
            "{DIM}These are the odds of a first roll: a player's memory changes later ones. The rolls needed allow for bags, but not for limits alone.{DIM:#}"
        ))?;
    }
    let streaks: indexmap::IndexSet<_> = streaks.iter().map(describe_streak).collect();
    streaks.iter().try_for_each(|streak| say(plain(streak)))
}
