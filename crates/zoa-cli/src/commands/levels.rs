use std::path::PathBuf;

use serde_json::json;

use crate::failure::{Failure, Outcome};
use crate::output::{say_json, say_table};
use crate::selection;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A TOML file, or a folder of them
    pack: PathBuf,
    /// The track
    track: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let pack = selection::pack(&args.pack)?;
    let rules = pack.rules().progression();
    let totals = rules.totals(args.track.as_str()).ok_or_else(|| {
        Failure::unknown("track", &args.track, rules.track_ids().map(|id| id.as_str()))
    })?;
    let levels = (1..).zip(totals);
    if args.json {
        let row = |(level, total)| json!({ "level": level, "total_xp": total });
        return say_json(&levels.map(row).collect::<Vec<_>>());
    }
    let rows = levels.map(|(level, total): (usize, _)| {
        let to_next = totals.get(level).map(|next| (next - total).to_string());
        vec![level.to_string(), total.to_string(), to_next.unwrap_or_default()]
    });
    say_table(&[">level", ">total xp", ">to next"], rows)
}
