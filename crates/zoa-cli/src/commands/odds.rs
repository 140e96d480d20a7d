mod affixes;
mod tables;

use std::path::PathBuf;

use crate::failure::Outcome;
use crate::items::ItemArgs;
use crate::loot::ContextArgs;
use crate::output::{DIM, say};
use crate::selection;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A TOML file, or a folder of them
    pack: PathBuf,
    /// The loot table [default: every table]
    table: Option<String>,
    /// Only this item or currency: where it drops, and by which path
    #[arg(long, conflicts_with_all = ["level", "rarity", "has"])]
    item: Option<String>,
    /// In place of a table: the affixes that this item can roll
    #[arg(id = "rolled", long = "affixes", value_name = "ITEM", conflicts_with_all = ["table", "item", "flags"])]
    affixes: Option<String>,
    #[command(flatten)]
    of_item: ItemArgs,
    #[command(flatten)]
    context: ContextArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let pack = selection::pack(&args.pack)?;
    match &args.affixes {
        Some(item) => affixes::run(args, item, pack.rules()),
        None => tables::run(args, pack.rules()),
    }
}

fn explain_estimates() -> Outcome {
    say(format!("{DIM}~ marks an estimate from seeded rolls, with its standard error.{DIM:#}"))
}
