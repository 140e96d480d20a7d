//! Measures each target, and fails if one is missed. Run it as `cargo xtask bench`.

mod alone;
mod growth;
mod network;
mod pages;
mod panning;
mod peers;
mod races;
mod release;
mod table;
mod timing;

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use table::Table;
use zoa_bench::content;

#[derive(Parser)]
struct Args {
    /// The `zoa` command to time
    #[arg(long)]
    zoa: PathBuf,
    /// The program that plays the arena on today's crates
    #[arg(long)]
    arena: PathBuf,
    /// The same on the release's
    #[arg(long)]
    released_arena: Option<PathBuf>,
    /// A folder of packs to time it on, beside the generated ones
    #[arg(long)]
    packs: Option<PathBuf>,
    /// Measure only the rows whose names contain this
    #[arg(default_value = "")]
    filter: String,
}

fn main() -> Result<ExitCode> {
    let args = Args::parse();
    let folder = tempfile::tempdir()?;
    let mut packs = vec![folder.path().join("generated.toml")];
    fs::write(&packs[0], content::file(0)?)?;
    for entry in args.packs.map(fs::read_dir).transpose()?.into_iter().flatten() {
        packs.push(entry?.path());
    }
    let (generated, given) = packs.split_at(1);

    let table = &mut Table::new(args.filter);
    races::stats(table)?;
    races::timers(table)?;
    races::abilities(table)?;
    races::hits(table)?;
    release::arena(table, &args.arena, args.released_arena.as_deref())?;
    races::loot(table)?;
    races::items(table, given)?;
    races::fights(table)?;
    growth::on_one_actor(table)?;
    alone::crowd(table)?;
    growth::of_a_crowd(table)?;
    network::bandwidth(table)?;
    alone::commands(table, &args.zoa, &packs)?;
    pages::workbench(table, &args.zoa, generated)?;
    pages::workbench(table, &args.zoa, given)?;
    alone::ten_times(table)?;
    alone::memory(table)?;
    Ok(if table.print() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
