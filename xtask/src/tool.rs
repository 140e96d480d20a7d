//! Running other programs.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// Runs cargo in a folder, and shows what it prints.
pub(crate) fn cargo(folder: &Path, args: &str) -> Result<()> {
    eprintln!("$ cargo {args}");
    let status = cargo_command(folder, args).status().context("cargo did not start")?;
    ensure!(status.success(), "`cargo {args}` failed");
    Ok(())
}

/// The same for any other program.
pub(crate) fn run(folder: &Path, program: &str, args: &str) -> Result<()> {
    eprintln!("$ {program} {args}");
    output(Command::new(program).args(args.split(' ')).current_dir(folder).stdout(Stdio::inherit()))
        .map(drop)
}

pub(crate) fn cargo_command(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    // With no input, an example that runs until Enter ends at once.
    command.args(args.split(' ')).current_dir(folder).stdin(Stdio::null());
    command.env("RUSTDOCFLAGS", "-D warnings").env("INSTA_UPDATE", "no");
    command
}

/// What a program prints, if it succeeds.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| format!("{program} did not start"))?;
    ensure!(output.status.success(), "{program} failed");
    Ok(String::from_utf8(output.stdout)?)
}

/// Fails with how to install a program, unless it answers.
pub(crate) fn require(command: &mut Command, name: &str, remedy: &str) -> Result<()> {
    ensure!(
        command.output().is_ok_and(|output| output.status.success()),
        "{name} is missing: {remedy}"
    );
    Ok(())
}
