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

/// What the odds are asked of.
#[derive(Clone, Copy)]
struct Asked<'a> {
    rules: &'a Rules,
    context: &'a LootContext,
}

impl Asked<'_> {
    /// For 50, 90 and 99%.
    fn rolls_needed(self, award: &AwardOdds<'_, Id>) -> Option<RollsNeeded> {
        let table = self.rules.loot().table(award.path[0]).ok()?;
        Some(table.rolls_needed(award, &[0.5, 0.9, 0.99], self.context))
    }
}

pub(super) fn run(args: &Args, rules: &Rules) -> Outcome {
    let context = args.context.context(rules)?;
    let asked = Asked { rules, context: &context };
    if let Some(item) = &args.item {
        return run_for_item(args, item, asked);
    }
    let tables = match &args.table {
        Some(id) => vec![loot::table(rules, id)?.odds(&context)?],
        None => rules.loot().odds(&context).collect::<Result<_, _>>()?,
    };
    if args.json {
        let rows = tables.iter().flat_map(|table| rows(&table.awards, &table.streaks, asked));
        return say_json(&rows.collect::<Vec<_>>());
    }
    if tables.is_empty() {
        return say("The pack has no loot tables.");
    }
    tables.iter().enumerate().try_for_each(|(index, table)| say_odds(table, index == 0, asked))
}

fn run_for_item(args: &Args, item: &str, asked: Asked<'_>) -> Outcome {
    let Asked { rules, context } = asked;
    let table = args.table.as_ref().map(|id| loot::table(rules, id)).transpose()?;
    let wanted = known_award(rules, item)?;
    let is_wanted = |id: &Id| wanted == **id;
    let mut drops = match table {
        Some(table) => table.drop_odds(is_wanted, context)?,
        None => rules.loot().drop_odds(is_wanted, context)?,
    };
    if !args.json {
        return say_sources(item, &drops, asked);
    }
    // A row lists its streaks in the order of their tables, as it does without `--item`.
    let positions: HashMap<_, _> = rules.loot().tables().map(|it| it.id()).zip(0..).collect();
    drops.streaks.sort_by_key(|streak| positions.get(streak.table));
    say_json(&rows(&drops.sources, &drops.streaks, asked))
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
fn rows(
    awards: &[AwardOdds<'_, Id>],
    streaks: &[StreakOdds<'_, Id>],
    asked: Asked<'_>,
) -> Vec<Value> {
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
        row(award, on_path.into_iter().map(|position| &streaks[*position]), asked)
    };
    awards.iter().map(with_streaks).collect()
}

fn row<'a>(
    award: &AwardOdds<'_, Id>,
    streaks: impl Iterator<Item = &'a StreakOdds<'a, Id>>,
    asked: Asked<'_>,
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
    let needed = asked.rolls_needed(award);
    let rolls = |position: usize| needed.as_ref().and_then(|needed| needed.rolls[position]);
    json!({
        "table": award.path[0],
        "kind": award.kind.to_string(),
        "id": award.id,
        "chance": award.chance,
        "mean": award.mean,
        "exact": award.error.is_none(),
        "error": award.error.unwrap_or(0.0),
        "rolls_for": { "50": rolls(0), "90": rolls(1), "99": rolls(2) },
        "rolls_exact": needed.as_ref().is_some_and(|needed| needed.is_exact),
        "path": award.path,
        "streaks": streaks.collect::<Vec<_>>(),
    })
}

const FIGURES: [&str; 5] = [">chance", "", "", ">mean", ">rolls for 50/90/99%"];

fn figures(award: &AwardOdds<'_, Id>, asked: Asked<'_>) -> [String; 5] {
    let rolls = asked.rolls_needed(award).map(|needed| {
        let each = needed.rolls.iter().map(|rolls| rolls.map_or("-".into(), grouped));
        // An estimated chance has its own mark.
        let mark = if needed.is_exact || award.error.is_some() { "" } else { "~" };
        format!("{mark}{}", each.collect::<Vec<_>>().join(" / "))
    });
    let one_in = one_in(award.chance)
        .unwrap_or_else(|| (if award.error.is_some() { "not seen" } else { "by pity" }).into());
    [
        percent(award.chance, award.error),
        one_in,
        bar(award.chance, 16),
        significant(award.mean),
        rolls.unwrap_or_default(),
    ]
}

fn say_odds(table: &TableOdds<'_, Id>, is_first: bool, asked: Asked<'_>) -> Outcome {
    say(format!("{}{BOLD}{}{BOLD:#}", if is_first { "" } else { "\n" }, plain(table.table)))?;
    if table.awards.is_empty() {
        say("Nothing can drop.")?;
    } else {
        let row = |award: &AwardOdds<'_, Id>| {
            [award.id.to_string(), award.kind.to_string()]
                .into_iter()
                .chain(figures(award, asked))
                .collect()
        };
        say_table(&[&["award", "kind"][..], &FIGURES].concat(), table.awards.iter().map(row))?;
    }
    say_notes(&table.awards, &table.streaks, table.uses_memory)
}

fn say_sources(item: &str, drops: &DropOdds<'_, Id>, asked: Asked<'_>) -> Outcome {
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
            .chain(figures(award, asked))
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
    if !streaks.is_empty() {
        say(format!(
            "{DIM}The chance and the mean are of a first roll. The rolls needed count from a fresh memory, pity included.{DIM:#}"
        ))?;
    } else if uses_memory {
        say(format!(
            "{DIM}These are the odds of a first roll: a player's memory changes later ones.{DIM:#}"
        ))?;
    }
    let streaks: indexmap::IndexSet<_> = streaks.iter().map(describe_streak).collect();
    streaks.iter().try_for_each(|streak| say(plain(streak)))
}
