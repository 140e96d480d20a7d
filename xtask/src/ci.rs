//! Everything that must pass before a change lands.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::tool::{cargo, cargo_command, require};
use crate::{compat, dag, packages, platforms, web};

const GAME: &str = "crates/zoa-bevy/game";

/// The unpublished packages, each a workspace of its own.
const APART: [&str; 5] = ["xtask/bench", "xtask/compat", "xtask/fuzz", "xtask/probe", GAME];

pub(crate) fn run(root: &Path, full: bool) -> Result<()> {
    // Asked first, so that nobody waits for the whole run to learn of a missing tool.
    if full {
        require(
            &mut cargo_command(root, "deny --version"),
            "cargo-deny",
            "`cargo install --locked cargo-deny@0.19`",
        )?;
        require(
            Command::new("pkg-config").args(["--exists", "libudev"]),
            "libudev, which a peer of the benchmark needs,",
            "`apt install libudev-dev pkg-config`",
        )?;
        compat::require_tools(root)?;
        platforms::require_tools()?;
        web::require_tools()?;
    }

    cargo(root, "fmt --all --check")?;
    cargo(
        root,
        "clippy --locked --workspace --exclude zoa-bevy --all-targets --all-features -- -D warnings",
    )?;
    dag::check(root)?;
    cargo(root, "test --locked --workspace --exclude zoa-bevy --all-features")?;
    cargo(root, "doc --locked --workspace --exclude zoa-bevy --all-features --no-deps")?;

    for package in dag::packages(root)?.iter().filter(|package| package.name != "zoa-bevy") {
        let name = package.name.as_str();
        // In a workspace build, a sibling's features can hide a missing one.
        if dag::RULE_CRATES.contains(&name) {
            cargo(root, &format!("clippy --locked -p {name} -- -D warnings"))?;
            cargo(root, &format!("clippy --locked -p {name} --features serde -- -D warnings"))?;
            cargo(root, &format!("clippy --locked -p {name} --features schemars -- -D warnings"))?;
        }
        for example in package.targets.iter().filter(|target| target.is_example()) {
            let name = &example.name;
            cargo(root, &format!("run --locked --quiet --all-features --example {name}"))?;
        }
    }

    cargo(
        root,
        &format!("run --locked --quiet --all-features --bin zoa -- test {GAME}/assets/pack"),
    )?;

    for features in ["", "editor", "sheets"] {
        let alone = format!("--locked -p zoa-content --no-default-features --features={features}");
        cargo(root, &format!("clippy {alone} -- -D warnings"))?;
    }
    cargo(root, "test --locked -p zoa-content --no-default-features --test without_sheets")?;

    if full {
        cargo(root, "deny --locked check bans licenses sources")?;
        cargo(root, "clippy --locked -p zoa-bevy --all-targets -- -D warnings")?;
        cargo(root, "clippy --locked -p zoa-bevy --all-targets --all-features -- -D warnings")?;
        cargo(root, "test --locked -p zoa-bevy --all-features")?;
        cargo(root, "run --locked --quiet -p zoa-bevy --all-features --example duel")?;
        cargo(root, "doc --locked -p zoa-bevy --all-features --no-deps")?;
        for folder in APART {
            let manifest = format!("--manifest-path {folder}/Cargo.toml");
            cargo(root, &format!("fmt {manifest} --check"))?;
            cargo(
                root,
                &format!(
                    "clippy {manifest} --target-dir target/apart --locked --all-targets -- -D warnings"
                ),
            )?;
        }
        compat::check(root)?;
        web::check(root)?;
        packages::check(root)?;
        platforms::check(root)?;
        platforms::check_bevy_on_wasm(root)?;
    }
    eprintln!("all checks passed");
    Ok(())
}
