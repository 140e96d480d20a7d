use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexMap;
use rand_core::SeedableRng;
use serde_json::json;
use zoa_content::Diagnostic;
use zoa_world::loot::{LootContext, LootResult, RollableTable};
use zoa_world::stats::amount::Plain;

use crate::failure::{Failure, Outcome};
use crate::output::{Progress, say, say_json, say_table};
use crate::selection;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A TOML file, or a folder of them
    pack: PathBuf,
    /// The loot table
    table: String,
    /// How many times to roll it
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    times: u64,
    /// The same seed always gives the same drops
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The player's luck
    #[arg(long, default_value_t = 0.0, allow_negative_numbers = true)]
    luck: f64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default)]
struct Seen {
    hits: u64,
    total: u64,
}

/// The kind, id and quantity of each award.
pub(super) fn awards(
    won: &LootResult<Arc<str>>,
) -> impl Iterator<Item = (&'static str, &Arc<str>, u64)> {
    let items = won.items().iter().map(|it| ("item", &it.id, it.quantity));
    items.chain(won.currencies().iter().map(|it| ("currency", &it.id, it.amount)))
}

pub(crate) fn run(args: &Args) -> Outcome {
    let context = LootContext::new()
        .with_luck(args.luck)
        .map_err(|why| Failure::WrongCall(why.to_string()))?;
    let file = selection::load(&args.pack)?;
    let rules = file.pack.rules();
    let unknown = |_| {
        Failure::unknown("loot table", &args.table, rules.loot().tables().map(RollableTable::id))
    };
    let table = rules.loot_table(&args.table).map_err(unknown)?;

    let mut seen = IndexMap::<_, Seen>::new();
    let (mut rng, mut won) = (rand_pcg::Pcg64::seed_from_u64(args.seed), LootResult::new());
    let progress = Progress::new(args.times);
    for done in 0..args.times {
        table.roll_into(&context, &mut rng, &mut won);
        for (kind, id, quantity) in awards(&won) {
            let seen = seen.entry((kind, Arc::clone(id))).or_default();
            (seen.hits, seen.total) = (seen.hits + 1, seen.total.saturating_add(quantity));
        }
        if done % 1024 == 0 {
            progress.reach(done);
        }
    }
    drop(progress);
    seen.sort_by(|_, a, _, b| b.hits.cmp(&a.hits));

    if args.json {
        let awards = seen.iter().map(|((kind, id), it)| json!({ "kind": kind, "id": id, "hits": it.hits, "total": it.total }));
        // A table that a roll would warn of does not load, so these are the pack's own.
        let warnings = file.pack.warnings().iter().map(Diagnostic::message);
        let (awards, warnings): (Vec<_>, Vec<_>) = (awards.collect(), warnings.collect());
        return say_json(&json!({ "rolls": args.times, "awards": awards, "warnings": warnings }));
    }
    if seen.is_empty() {
        return say("Nothing dropped.");
    }
    if args.times == 1 {
        let rows = seen
            .iter()
            .map(|((kind, id), it)| vec![id.to_string(), kind.to_string(), it.total.to_string()]);
        return say_table(&["award", "kind", "quantity"], 2, rows);
    }
    let rows = seen.iter().map(|((kind, id), Seen { hits, total })| {
        let (share, mean) = (*hits as f64 / args.times as f64, *total as f64 / args.times as f64);
        let numbers = [
            hits.to_string(),
            format!("{:.3}%", share * 100.0),
            total.to_string(),
            format!("{:.4}", Plain(mean)),
        ];
        [id.to_string(), kind.to_string()].into_iter().chain(numbers).collect()
    });
    say_table(&["award", "kind", "hits", "of rolls", "total", "per roll"], 2, rows)
}
