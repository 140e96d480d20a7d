mod table;

use std::path::PathBuf;

use crate::failure::Outcome;
use crate::loot::ContextArgs;
use crate::selection;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A TOML file, or a folder of them
    pack: PathBuf,
    /// The loot table
    table: String,
    /// How many times to roll it, as one player with one memory
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    times: u64,
    /// The same seed always gives the same drops
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    context: ContextArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let pack = selection::pack(&args.pack)?;
    table::run(args, &args.table, &pack)
}
