//! Measures each target, and fails if one is missed. Run it as `cargo xtask bench`.

mod alone;
mod network;
mod pages;
mod panning;
mod peers;
mod release;
mod table;
mod timing;

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use table::{Proof, Side, Table};
use zoa_bench::work::{ACTORS, FRAMES, USERS};
use zoa_bench::{content, crowds, formulas, hits, loot, stats};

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
    /// A folder of packs to time it on, beside the generated one
    #[arg(long)]
    packs: Option<PathBuf>,
    /// Measure only the rows whose names contain this
    #[arg(default_value = "")]
    filter: String,
}

/// The peers count in `f32`.
const SAME: Proof = Proof { repeats: 64, tolerance: 1e-6 };
/// Twenty seconds, in which each timer ends at least once.
const SAME_COUNT: Proof = Proof { repeats: 20, tolerance: 0.0 };
/// The sides draw differently, so only their means can agree.
const SAME_MEAN: Proof = Proof { repeats: 1_000_000, tolerance: 0.005 };

fn races(table: &mut Table) -> Result<()> {
    let sides: [Side<'_>; 3] = [
        ("ZOA", &stats::read),
        ("bevy_gauge", &peers::stats::gauge_read),
        ("game_stat", &peers::stats::game_stat_read),
    ];
    table.race("read a stat", &sides, SAME, 1, 3.0)?;
    let sides: [Side<'_>; 3] = [
        ("ZOA", &stats::add_remove_read),
        ("bevy_gauge", &peers::stats::gauge_add_remove_read),
        ("game_stat", &peers::stats::game_stat_add_remove_read),
    ];
    table.race("add a modifier, remove it, read", &sides, SAME, 1, 2.0)?;
    let sides: [Side<'_>; 2] =
        [("ZOA", &stats::evaluate), ("copy, sort, fold", &peers::stats::copy_sort_fold)];
    table.race("evaluate 8 of 32 modifiers", &sides, SAME, 1, 4.0)?;

    let frames = ACTORS * FRAMES as usize;
    let sides: [Side<'_>; 2] =
        [("ZOA", &crowds::cooldowns), ("leafwing_abilities", &peers::abilities::cooldowns)];
    table.race("an actor's frame, 8 cooldowns", &sides, SAME_COUNT, frames, 20.0)?;
    let sides: [Side<'_>; 2] =
        [("ZOA", &crowds::conditions), ("bevy_alchemy", &peers::conditions::conditions)];
    table.race("an actor's frame, 4 conditions", &sides, SAME_COUNT, frames, 10.0)?;
    let sides: [Side<'_>; 2] =
        [("ZOA", &crowds::use_ability), ("leafwing_abilities", &peers::abilities::use_ability)];
    table.race("use an ability", &sides, SAME, USERS, 1.0)?;

    for entries in [8, 64, 1024] {
        let sides: [Side<'_>; 3] = [
            ("ZOA", &|| loot::pick(entries)),
            ("WeightedIndex", &|| peers::loot::weighted_index(entries)),
            ("WeightedAliasIndex", &|| peers::loot::alias_table(entries)),
        ];
        table.race(&format!("pick from {entries}"), &sides, SAME_MEAN, 1, 1.0)?;
    }
    table.race(
        "roll 64 flat",
        &[("ZOA", &loot::flat), ("lootr", &peers::loot::flat)],
        SAME_MEAN,
        1,
        3.0,
    )?;
    table.race(
        "roll 4×4×4 nested",
        &[("ZOA", &loot::nested), ("lootr", &peers::loot::nested)],
        SAME_MEAN,
        1,
        15.0,
    )
}

fn mechanics(table: &mut Table) -> Result<()> {
    let sides: [Side<'_>; 4] = [
        ("ZOA", &formulas::evaluate),
        ("fasteval", &peers::formulas::fasteval),
        ("exmex", &peers::formulas::exmex),
        ("evalexpr", &peers::formulas::evalexpr),
    ];
    table.race("a formula of 5 names and 8 operations", &sides, SAME, 1, 1.5)?;
    let sides: [Side<'_>; 2] = [
        ("ZOA", &formulas::change_and_read),
        ("bevy_gauge", &peers::formulas::gauge_change_and_read),
    ];
    table.race("change a stat, read its 3 formulas", &sides, SAME, 1, 2.0)?;

    let ours: Side<'_> = ("ZOA", &hits::as_content);
    let sides = [ours, ("Luau callbacks", &peers::scripts::hit)];
    table.race("a hit with mechanics", &sides, SAME, 1, 5.0)?;
    let sides = [ours, ("plain numbers", &hits::with_plain_numbers)];
    table.overhead("that hit, beside its three actions", sides, SAME, 2.0)?;
    let sides: [Side<'_>; 2] = [("ZOA", &hits::beside_other_triggers), ("none", ours.1)];
    table.overhead("that hit, among 100 other triggers", sides, SAME, 1.2)
}

fn main() -> Result<ExitCode> {
    let args = Args::parse();
    let mut table = Table::new(args.filter);
    races(&mut table)?;
    mechanics(&mut table)?;
    release::arena(&mut table, &args.arena, args.released_arena.as_deref())?;
    network::bandwidth(&mut table)?;
    alone::crowd(&mut table)?;
    let folder = tempfile::tempdir()?;
    let mut packs = vec![folder.path().join("generated.toml")];
    fs::write(&packs[0], content::pack(1)?)?;
    for entry in args.packs.map(fs::read_dir).transpose()?.into_iter().flatten() {
        packs.push(entry?.path());
    }
    alone::commands(&mut table, &args.zoa, &packs)?;
    let (generated, given) = packs.split_at(1);
    pages::workbench(&mut table, &args.zoa, generated)?;
    pages::workbench(&mut table, &args.zoa, given)?;
    alone::ten_times(&mut table)?;
    alone::memory(&mut table)?;
    alone::growth(&mut table)?;
    Ok(if table.print() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
