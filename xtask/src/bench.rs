//! Builds the command and the benchmark, and runs the one on the other.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::compat;
use crate::tool::cargo;

/// Says whether every target was met.
pub(crate) fn run(root: &Path, args: &[OsString]) -> Result<bool> {
    let root = &root.canonicalize()?;
    let release = "build --locked --release --target-dir";
    cargo(root, &format!("{release} target --package zoa-cli"))?;
    cargo(root, &format!("{release} target/bench --manifest-path xtask/bench/Cargo.toml"))?;
    let mut bench = Command::new(program(root, "bench/release/zoa-bench"));
    bench.arg("--zoa").arg(program(root, "release/zoa"));
    bench.arg("--arena").arg(build_arena(root, &compat::game_on_todays_crates(root)?, "today")?);
    if compat::require_release(root).is_ok() {
        let game = compat::game_on_the_release(root)?;
        bench.arg("--released-arena").arg(build_arena(root, &game, "released")?);
    }
    Ok(bench.args(args).status().context("the benchmark did not start")?.success())
}

fn program(root: &Path, path: &str) -> PathBuf {
    root.join(format!("target/{path}{EXE_SUFFIX}"))
}

/// Both builds write the same file, so each is copied to a name of its own.
fn build_arena(root: &Path, game: &Path, name: &str) -> Result<PathBuf> {
    let manifest = game.strip_prefix(root)?.join("Cargo.toml");
    let build = "build --release --target-dir target/bench --bin frames --manifest-path";
    cargo(root, &format!("{build} {}", manifest.display()))?;
    let copy = program(root, &format!("bench/frames-{name}"));
    fs::copy(program(root, "bench/release/frames"), &copy)?;
    Ok(copy)
}
