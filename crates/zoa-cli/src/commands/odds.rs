mod tables;

use std::path::PathBuf;

use crate::failure::Outcome;
use crate::loot::ContextArgs;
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
    tables::run(args, pack.rules())
}
