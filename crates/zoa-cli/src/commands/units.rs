use std::path::PathBuf;

use serde_json::{Map, json};
use zoa_world::units::UnitData;

use crate::failure::{Failure, Outcome};
use crate::output::{plain, say, say_json, say_table};
use crate::selection;

/// How many fit a terminal.
const SIDE_BY_SIDE: usize = 6;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A TOML file, a folder of them, or a CSV, TSV or xlsx sheet
    pack: PathBuf,
    /// Show this unit, and not all
    #[arg(long)]
    unit: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let pack = selection::pack(&args.pack)?;
    let catalog = pack.rules().units();
    let named = args.unit.iter().map(|id| {
        let ids = catalog.iter().map(|unit| unit.id().as_str());
        catalog.get(id.as_str()).ok_or_else(|| Failure::unknown("unit", id, ids))
    });
    let units: Vec<&UnitData> = match args.unit.is_empty() {
        true => catalog.iter().collect(),
        false => named.collect::<Outcome<_>>()?,
    };
    if args.json {
        let entry = |unit: &UnitData| {
            let values = unit.attributes().map(|it| (it.id.to_string(), json!(it.value)));
            (unit.id().to_string(), values.collect::<Map<_, _>>().into())
        };
        return say_json(&units.into_iter().map(entry).collect::<Map<_, _>>());
    }
    if units.is_empty() {
        return say("The pack has no units.");
    }
    for (index, units) in units.chunks(SIDE_BY_SIDE).enumerate() {
        let titles: Vec<_> = units.iter().map(|it| plain(&format!(">{}", it.id()))).collect();
        let heading: Vec<_> = [""].into_iter().chain(titles.iter().map(String::as_str)).collect();
        let rows = catalog.attributes().iter().filter_map(|(id, _)| {
            let cells = units.iter().map(|it| it.get(id).map_or("-".into(), ToString::to_string));
            let is_used = units.iter().any(|unit| unit.get(id).is_some());
            is_used.then(|| [id.to_string()].into_iter().chain(cells).collect())
        });
        if index > 0 {
            say("")?;
        }
        say_table(&heading, rows)?;
    }
    Ok(())
}
