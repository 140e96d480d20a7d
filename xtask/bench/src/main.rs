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

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use table::{Row, Table};
use tempfile::NamedTempFile;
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
    /// Measure only the group at this position, and write its rows to `rows`
    #[arg(long, hide = true, requires = "rows")]
    group: Option<usize>,
    #[arg(long, hide = true)]
    rows: Option<PathBuf>,
}

/// It is given the packs, with the generated one first.
type Group = fn(&mut Table, &Args, &[PathBuf]) -> Result<()>;

/// Each runs in a process of its own. What a crowd leaves of the heap would slow the rows after it.
const GROUPS: &[Group] = &[
    |table, _, _| races::stats(table),
    |table, _, _| races::timers(table),
    |table, _, _| races::abilities(table),
    |table, _, _| races::hits(table),
    |table, args, _| release::arena(table, &args.arena, args.released_arena.as_deref()),
    |table, _, _| races::loot(table),
    |table, _, packs| races::items(table, &packs[1..]),
    |table, _, _| races::fights(table),
    |table, _, _| growth::on_one_actor(table),
    |table, _, _| alone::crowd(table),
    |table, _, _| alone::clone(table),
    |table, _, _| growth::of_a_crowd(table),
    |table, _, _| network::bandwidth(table),
    |table, args, packs| alone::commands(table, &args.zoa, packs),
    |table, args, packs| pages::workbench(table, &args.zoa, &packs[..1]),
    |table, args, packs| pages::workbench(table, &args.zoa, &packs[1..]),
    |table, _, _| alone::ten_times(table, "loading", content::loading),
    |table, _, _| alone::ten_times(table, "odds", content::odds),
    |table, _, _| alone::ten_times(table, "saving", content::saving),
    |table, _, _| alone::memory(table),
];

fn main() -> Result<ExitCode> {
    let args = Args::parse();
    if let Some((group, rows)) = args.group.zip(args.rows.as_ref()) {
        measure(*GROUPS.get(group).context("no such group")?, &args, rows)?;
        return Ok(ExitCode::SUCCESS);
    }
    let (mut table, rows) = (Table::new(args.filter), NamedTempFile::new()?);
    for group in 0..GROUPS.len() {
        let mut command = Command::new(env::current_exe()?);
        command.args(["--group", &group.to_string(), "--rows"]).arg(rows.path());
        ensure!(command.args(env::args_os().skip(1)).status()?.success(), "a row has failed");
        table.rows.extend(serde_json::from_slice::<Vec<Row>>(&fs::read(rows.path())?)?);
    }
    Ok(if table.print() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn measure(group: Group, args: &Args, rows: &Path) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut packs = vec![folder.path().join("generated.toml")];
    fs::write(&packs[0], content::file(0)?)?;
    for entry in args.packs.as_ref().map(fs::read_dir).transpose()?.into_iter().flatten() {
        packs.push(entry?.path());
    }
    let mut table = Table::new(args.filter.clone());
    group(&mut table, args, &packs)?;
    Ok(fs::write(rows, serde_json::to_vec(&table.rows)?)?)
}
