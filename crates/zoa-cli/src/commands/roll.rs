mod item;
mod table;

use std::path::PathBuf;

use crate::failure::Outcome;
use crate::items::ItemArgs;
use crate::loot::ContextArgs;
use crate::selection;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A TOML file, or a folder of them
    pack: PathBuf,
    /// The loot table
    #[arg(required_unless_present = "rolled")]
    table: Option<String>,
    /// In place of a table: roll this item, and show it as a tooltip
    #[arg(id = "rolled", long = "make", value_name = "ITEM", conflicts_with_all = ["table", "flags"])]
    make: Option<String>,
    #[command(flatten)]
    of_item: ItemArgs,
    /// How many times to roll it. A table is rolled as by one player, with one memory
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
    match &args.make {
        Some(id) => item::run(args, id, pack.rules()),
        None => table::run(args, args.table.as_deref().unwrap_or_default(), &pack),
    }
}
