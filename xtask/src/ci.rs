//! Everything that must pass before a change lands.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::dag;

pub(crate) fn run(root: &Path, full: bool) -> Result<()> {
    // Asked first, so that nobody waits for the whole run to learn of a missing tool.
    if full {
        let found = command(root, "deny --version").output().is_ok_and(|out| out.status.success());
        ensure!(found, "cargo-deny is missing: `cargo install --locked cargo-deny@0.19`");
    }

    cargo(root, "fmt --all --check")?;
    cargo(root, "clippy --locked --workspace --all-targets --all-features -- -D warnings")?;
    dag::check(root)?;
    cargo(root, "test --locked --workspace --all-features")?;
    cargo(root, "doc --locked --workspace --all-features --no-deps")?;

    for package in dag::packages(root)? {
        let name = package.name.as_str();
        // In a workspace build, a sibling's features can hide a missing one.
        if dag::RULE_CRATES.contains(&name) {
            cargo(root, &format!("clippy --locked -p {name} -- -D warnings"))?;
            cargo(root, &format!("clippy --locked -p {name} --features serde -- -D warnings"))?;
        }
        for example in package.targets.iter().filter(|target| target.is_example()) {
            let name = &example.name;
            cargo(root, &format!("run --locked --quiet --all-features --example {name}"))?;
        }
    }

    if full {
        cargo(root, "deny --locked check bans licenses sources")?;
    }
    eprintln!("all checks passed");
    Ok(())
}

fn cargo(root: &Path, args: &str) -> Result<()> {
    eprintln!("$ cargo {args}");
    let status = command(root, args).status().context("cargo did not start")?;
    ensure!(status.success(), "`cargo {args}` failed");
    Ok(())
}

fn command(root: &Path, args: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.args(args.split(' ')).current_dir(root);
    command.env("RUSTDOCFLAGS", "-D warnings").env("INSTA_UPDATE", "no");
    command
}
