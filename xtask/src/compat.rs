//! Holds today's crates against the last release.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

use crate::dag;
use crate::tool::{cargo_command, output, require};

/// The commit of the last release.
const RELEASE: &str = "2145d72de53a065af5c163237782d11dcf0f4c5b";

/// The package that stands for a game. Its paths lead to the crates two folders up.
const GAME: &str = "xtask/compat";

/// What the release wrote of each type that games can store, and the code that reads and writes them.
const SAMPLES: &str = "crates/zoa-content/tests/saves/format_1/samples.txt";
const REWRITER: &str = "crates/zoa-content/tests/saves/samples/rewrite.rs";

/// The program that the benchmark times on both.
const ARENA: &str = "crates/zoa-content/tests/arena/fighters.rs";

pub(crate) fn require_tools(root: &Path) -> Result<()> {
    require(
        &mut cargo_command(root, "semver-checks --version"),
        "cargo-semver-checks",
        "`cargo install --locked cargo-semver-checks@0.51.0`",
    )?;
    require_release(root)
}

pub(crate) fn require_release(root: &Path) -> Result<()> {
    require(
        Command::new("git").args(["cat-file", "-e", RELEASE]).current_dir(root),
        &format!("the release's commit, {RELEASE},"),
        "`git fetch --unshallow`",
    )
}

pub(crate) fn check(root: &Path) -> Result<()> {
    let root = &root.canonicalize()?;
    let release = &unpack_release(root)?;
    let game_today = &game_on_todays_crates(root)?;
    let game_then = &game_on_the_release(root)?;
    run_examples(root, release, game_today)?;

    let starter = &release.join("crates/zoa-cli/starter");
    let released = record(root, game_then, starter)?;
    compare(&released, &record(root, game_today, starter)?)?;
    eprintln!("the starter pack gives the release's {} lines", released.lines().count());

    check_samples(root, game_then)?;
    check_public_items(root, release)
}

/// The tests hold today's crates against the samples. This holds the samples against the release.
fn check_samples(root: &Path, game: &Path) -> Result<()> {
    eprintln!("$ the stored samples, as the release writes them");
    let written = output(run_game(root, game, "--bin samples").arg(root.join(SAMPLES)))
        .context("the release cannot read the stored samples")?;
    ensure!(
        written.lines().eq(fs::read_to_string(root.join(SAMPLES))?.lines()),
        "{SAMPLES} is not what the release writes"
    );
    Ok(())
}

pub(crate) fn game_on_todays_crates(root: &Path) -> Result<PathBuf> {
    let game = root.join("target/compat");
    copy_game(root, &game)?;
    Ok(game)
}

pub(crate) fn game_on_the_release(root: &Path) -> Result<PathBuf> {
    let release = unpack_release(root)?;
    // The game shares these with today's tests, and finds them by their paths.
    for file in [ARENA, REWRITER] {
        let copy = release.join(file);
        fs::create_dir_all(copy.parent().context("no folder")?)?;
        fs::copy(root.join(file), copy)?;
    }
    let game = release.join(GAME);
    copy_game(root, &game)?;
    Ok(game)
}

/// Once, so that cargo need not build it again.
fn unpack_release(root: &Path) -> Result<PathBuf> {
    let release = root.join(format!("target/release-{}", &RELEASE[..7]));
    if release.exists() {
        return Ok(release);
    }
    let scratch = tempfile::tempdir_in(root.join("target"))?;
    let archive = scratch.path().join("release.tar");
    let mut git = Command::new("git");
    output(git.args(["archive", "--prefix=tree/", RELEASE, "-o"]).arg(&archive).current_dir(root))?;
    output(Command::new("tar").arg("-xf").arg(&archive).current_dir(&scratch))?;
    fs::rename(scratch.path().join("tree"), &release)?;
    Ok(release)
}

fn copy_game(root: &Path, copy: &Path) -> Result<()> {
    if copy.exists() {
        fs::remove_dir_all(copy)?;
    }
    fs::create_dir_all(copy.join("src"))?;
    let sources = ["src/frames.rs", "src/record.rs", "src/samples.rs"];
    for file in ["Cargo.toml", "Cargo.lock"].into_iter().chain(sources) {
        fs::copy(root.join(GAME).join(file), copy.join(file))?;
    }
    Ok(())
}

fn run_examples(root: &Path, release: &Path, game: &Path) -> Result<()> {
    fs::create_dir(game.join("examples"))?;
    let packages = dag::packages(release)?;
    let targets = packages.iter().flat_map(|package| &package.targets);
    let examples: Vec<_> = targets.filter(|target| target.is_example()).collect();
    ensure!(!examples.is_empty(), "no example of the release was found");
    for example in examples {
        let name = &example.name;
        eprintln!("$ the release's example `{name}`, on today's crates");
        fs::copy(&example.src_path, game.join(format!("examples/{name}.rs")))?;
        output(&mut run_game(root, game, &format!("--features bevy --example {name}")))
            .with_context(|| format!("the release's example `{name}` no longer works"))?;
    }
    Ok(())
}

fn record(root: &Path, game: &Path, pack: &Path) -> Result<String> {
    eprintln!("$ the release's starter pack, in {}", game.strip_prefix(root)?.display());
    output(run_game(root, game, "--bin record").arg(pack))
        .context("the release's starter pack cannot be played")
}

fn run_game(root: &Path, game: &Path, args: &str) -> Command {
    let mut command = cargo_command(game, &format!("run --quiet {args}"));
    command.env("CARGO_TARGET_DIR", root.join("target"));
    command
}

/// Names the first line that differs, and the heading that it stands under.
fn compare(released: &str, today: &str) -> Result<()> {
    ensure!(!released.is_empty(), "the release recorded nothing");
    let mut today = today.lines();
    let mut heading = "";
    for old in released.lines() {
        heading = old.strip_prefix("# ").unwrap_or(heading);
        let new = today.next().unwrap_or("nothing more");
        ensure!(old == new, "in {heading}, the release gave `{old}`, and today gives `{new}`");
    }
    if let Some(new) = today.next() {
        bail!("after {heading}, the release gave nothing more, and today gives `{new}`");
    }
    Ok(())
}

/// A minor release may add anything and break nothing, whatever the version numbers say.
fn check_public_items(root: &Path, release: &Path) -> Result<()> {
    let baseline = release.strip_prefix(root)?.display();
    let mut args = String::from("--workspace --all-features --release-type minor");
    for package in dag::packages(root)? {
        // A new crate has nothing to be held against.
        if !release.join("crates").join(package.name.as_str()).exists() {
            args += &format!(" --exclude {}", package.name);
        }
    }
    let args = format!("semver-checks {args} --baseline-root {baseline}");
    eprintln!("$ cargo {args}");
    let mut command = cargo_command(root, &args);
    // It gives each crate a folder of its own, and would build the same dependencies in each.
    command.env("CARGO_BUILD_BUILD_DIR", root.join("target/semver-build"));
    output(command.stdout(Stdio::inherit())).map(drop).context("`cargo semver-checks` failed")
}

#[cfg(test)]
mod tests {
    use super::compare;

    const RELEASED: &str =
        "# brawl 0\n5 1 damaged health [9.0]\n# table wight 0\nroll 0: item oil 1\n";

    fn difference(today: &str) -> Option<String> {
        compare(RELEASED, today).err().map(|error| error.to_string())
    }

    #[test]
    fn a_changed_a_lost_and_an_added_line_are_each_named() {
        assert_eq!(difference(RELEASED), None);
        assert_eq!(
            difference(&RELEASED.replace("9.0", "9.5")).as_deref(),
            Some(
                "in brawl 0, the release gave `5 1 damaged health [9.0]`, \
                 and today gives `5 1 damaged health [9.5]`"
            )
        );
        assert_eq!(
            difference(&RELEASED.replace("roll 0: item oil 1\n", "")).as_deref(),
            Some(
                "in table wight 0, the release gave `roll 0: item oil 1`, and today gives `nothing more`"
            )
        );
        assert_eq!(
            difference(&format!("{RELEASED}roll 1: item oil 2\n")).as_deref(),
            Some(
                "after table wight 0, the release gave nothing more, and today gives `roll 1: item oil 2`"
            )
        );
    }

    #[test]
    fn two_empty_recordings_prove_nothing() {
        assert!(compare("", "").is_err());
    }
}
