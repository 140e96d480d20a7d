//! Rolling a loot table.

use indexmap::IndexMap;
use rand_core::SeedableRng;
use serde_json::json;
use zoa_content::{Diagnostic, Pack};
use zoa_workbench::figures::{describe_streak, percent, significant};
use zoa_world::loot::{
    AwardKind, AwardOdds, LootContext, LootMemory, LootResult, RollableTable, TableOdds,
};

use super::Args;
use crate::failure::Outcome;
use crate::loot::{self, Id};
use crate::output::{DIM, Progress, plain, say, say_json, say_table};

#[derive(Default)]
struct Seen {
    hits: u64,
    total: u64,
}

type Tally = IndexMap<(AwardKind, Id), Seen>;

pub(super) fn run(args: &Args, id: &str, pack: &Pack) -> Outcome {
    let rules = pack.rules();
    let (table, context) = (loot::table(rules, id)?, args.context.context(rules)?);
    let seen = roll(table, &context, args);

    if args.json {
        let award = |((kind, id), it): (&(AwardKind, Id), &Seen)| json!({ "kind": kind.to_string(), "id": id, "hits": it.hits, "total": it.total });
        // A table that a roll would warn of does not load, so these are the pack's own.
        let warnings: Vec<_> = pack.warnings().iter().map(Diagnostic::message).collect();
        say_json(
            &json!({ "rolls": args.times, "awards": seen.iter().map(award).collect::<Vec<_>>(), "warnings": warnings }),
        )
    } else if args.times > 1 {
        compare(seen, &table.odds(&context)?, args.times)
    } else if seen.is_empty() {
        say("Nothing dropped.")
    } else {
        let rows = seen
            .iter()
            .map(|((kind, id), it)| vec![id.to_string(), kind.to_string(), it.total.to_string()]);
        say_table(&["award", "kind", ">quantity"], rows)
    }
}

fn roll(table: RollableTable<'_, Id>, context: &LootContext, args: &Args) -> Tally {
    let (mut rng, mut memory) = (rand_pcg::Pcg64::seed_from_u64(args.seed), LootMemory::new());
    let (mut won, mut seen, progress) =
        (LootResult::new(), Tally::new(), Progress::new(args.times));
    for done in 0..args.times {
        table.roll_into(context, Some(&mut memory), &mut rng, &mut won);
        for (kind, id, quantity) in won.awards() {
            let seen = seen.entry((kind, id.clone())).or_default();
            (seen.hits, seen.total) = (seen.hits + 1, seen.total.saturating_add(quantity));
        }
        if done % 256 == 0 {
            progress.reach(done);
        }
    }
    seen.sort_by(|_, a, _, b| b.hits.cmp(&a.hits));
    seen
}

/// Shows what was seen beside what was expected, with what was expected and never seen.
fn compare(mut seen: Tally, odds: &TableOdds<'_, Id>, times: u64) -> Outcome {
    let expected: IndexMap<_, &AwardOdds<'_, Id>> =
        odds.awards.iter().map(|it| ((it.kind, it.id.clone()), it)).collect();
    expected.keys().for_each(|award| _ = seen.entry(award.clone()).or_default());
    if seen.is_empty() {
        return say("Nothing can drop.");
    }
    let rows = seen.iter().map(|(award @ (kind, id), Seen { hits, total })| {
        let expected = expected.get(award);
        vec![
            id.to_string(),
            kind.to_string(),
            hits.to_string(),
            percent(*hits as f64 / times as f64, None),
            expected.map_or_else(|| percent(0.0, None), |it| percent(it.chance, it.error)),
            total.to_string(),
            significant(*total as f64 / times as f64),
            significant(expected.map_or(0.0, |it| it.mean)),
        ]
    });
    say_table(
        &["award", "kind", ">hits", ">seen", ">expected", ">total", ">per roll", ">expected"],
        rows,
    )?;
    if odds.uses_memory {
        say(format!(
            "{DIM}What is expected is a first roll. These rolls shared one memory, which changes later ones.{DIM:#}"
        ))?;
    }
    odds.streaks.iter().try_for_each(|streak| say(plain(&describe_streak(streak))))
}
