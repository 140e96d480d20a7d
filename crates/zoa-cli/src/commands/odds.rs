use std::path::PathBuf;

use serde_json::{Value, json};
use zoa_workbench::figures::{award_name, describe_streak, grouped, one_in, percent, significant};
use zoa_world::Rules;
use zoa_world::loot::{AwardOdds, LootEntryKind, TableOdds};
use zoa_world::stats::SourceId;

use crate::failure::{Failure, Outcome};
use crate::loot::{self, ContextArgs, Id};
use crate::output::{BOLD, DIM, plain, say, say_json, say_table};
use crate::selection;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A TOML file, or a folder of them
    pack: PathBuf,
    /// The loot table [default: every table]
    table: Option<String>,
    /// Only this item or currency: where it drops, and by which path
    #[arg(long)]
    item: Option<String>,
    #[command(flatten)]
    context: ContextArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let pack = selection::pack(&args.pack)?;
    let rules = pack.rules();
    let context = args.context.context(rules)?;
    let mut tables = match &args.table {
        Some(id) => vec![loot::table(rules, id)?.odds(&context)?],
        None => rules.loot().odds(&context).collect::<Result<_, _>>()?,
    };
    if let Some(item) = &args.item {
        let item = known_award(rules, item)?;
        tables.iter_mut().for_each(|table| table.awards.retain(|award| item == **award.id));
    }

    if args.json {
        let rows =
            tables.iter().flat_map(|table| table.awards.iter().map(move |award| row(table, award)));
        return say_json(&rows.collect::<Vec<_>>());
    }
    match &args.item {
        Some(item) => say_sources(item, &tables),
        None if tables.is_empty() => say("The pack has no loot tables."),
        None => {
            tables.iter().enumerate().try_for_each(|(index, table)| say_odds(table, index == 0))
        }
    }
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

fn row(table: &TableOdds<'_, Id>, award: &AwardOdds<'_, Id>) -> Value {
    // The entries with a streak that lie on the award's path.
    let on_path = table.streaks.iter().filter(|streak| {
        let next =
            award.path.iter().position(|at| *at == streak.table).map(|at| award.path.get(at + 1));
        next.is_some_and(|next| award_name(&streak.entry.kind) == next.copied().unwrap_or(award.id))
    });
    let streaks = on_path.map(|it| {
        json!({ "table": it.table, "rate": it.rate, "mean_tries": it.mean_tries, "worst_tries": it.worst_tries })
    });
    json!({
        "table": table.table,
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
        bar(award.chance),
        significant(award.mean),
        rolls.join(" / "),
    ]
}

/// In eighths of a character, and never empty for a chance that is not.
fn bar(chance: f64) -> String {
    let eighths = ((chance * 16.0 * 8.0).round() as usize).max(usize::from(chance > 0.0));
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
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
    say_notes(std::slice::from_ref(table))
}

fn say_sources(item: &str, tables: &[TableOdds<'_, Id>]) -> Outcome {
    let mut sources: Vec<_> = tables.iter().flat_map(|table| &table.awards).collect();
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
    say_notes(&tables.iter().filter(|table| !table.awards.is_empty()).cloned().collect::<Vec<_>>())
}

fn say_notes(tables: &[TableOdds<'_, Id>]) -> Outcome {
    if tables.iter().flat_map(|table| &table.awards).any(|award| award.error.is_some()) {
        say(format!(
            "{DIM}~ marks an estimate from seeded rolls, with its standard error.{DIM:#}"
        ))?;
    }
    if tables.iter().any(|table| table.uses_memory) {
        say(format!(
            "{DIM}These are the odds of a first roll: a player's memory changes later ones.{DIM:#}"
        ))?;
    }
    let streaks: indexmap::IndexSet<_> =
        tables.iter().flat_map(|table| &table.streaks).map(describe_streak).collect();
    streaks.iter().try_for_each(|streak| say(plain(streak)))
}
