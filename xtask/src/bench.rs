//! Builds the command and the benchmark, and runs the one on the other.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::tool::cargo;

/// Says whether every target was met.
pub(crate) fn run(root: &Path, args: &[OsString]) -> Result<bool> {
    let release = "build --locked --release --target-dir";
    cargo(root, &format!("{release} target --package zoa-cli"))?;
    cargo(root, &format!("{release} target/bench --manifest-path xtask/bench/Cargo.toml"))?;
    let program = |path: &str| root.join(format!("target/{path}{EXE_SUFFIX}"));
    let mut bench = Command::new(program("bench/release/zoa-bench"));
    bench.arg("--zoa").arg(program("release/zoa")).args(args);
    Ok(bench.status().context("the benchmark did not start")?.success())
}
