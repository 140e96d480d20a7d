//! Packages every crate, and tries the command as someone who installs it would get it.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::dag;
use crate::tool::{cargo, cargo_command, output};

pub(crate) fn check(root: &Path) -> Result<()> {
    let (root, target) = (root.canonicalize()?, "--target-dir target/packages");
    let crates: Vec<_> =
        dag::packages(&root)?.into_iter().filter(|package| package.name != "xtask").collect();
    // The install below builds them. Cargo's own check would reuse a sibling that it unpacked on an
    // earlier run, since the version is the same.
    cargo(
        &root,
        &format!("package --locked --allow-dirty --no-verify --workspace --exclude xtask {target}"),
    )?;

    let (unpacked, mut patches) = (tempfile::tempdir()?, Vec::new());
    let folder = |name: &str| {
        crates
            .iter()
            .find(|it| it.name == name)
            .map(|it| format!("{name}-{}", it.version))
            .unwrap_or_default()
    };
    for package in &crates {
        let (name, path) = (&package.name, unpacked.path().join(folder(&package.name)));
        let archive = root.join(format!("target/packages/package/{}.crate", folder(name)));
        output(Command::new("tar").arg("-xzf").arg(archive).current_dir(&unpacked))?;
        for file in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
            ensure!(
                fs::metadata(path.join(file)).is_ok_and(|it| it.len() > 200),
                "{name} lacks its {file}"
            );
        }
        ensure!(
            package.description.is_some() && !package.keywords.is_empty(),
            "{name} lacks a description or keywords"
        );
        patches.push(format!("--config=patch.crates-io.{name}.path={path:?}"));
    }

    let from_packages = [
        patches,
        vec!["--path".into(), unpacked.path().join(folder("zoa-cli")).display().to_string()],
    ]
    .concat();
    let from_git = ["--locked", "--git", &snapshot(&root)?, "zoa-cli"].map(String::from).into();
    for (name, source) in [("its packages", from_packages), ("git", from_git)] {
        eprintln!("$ cargo install, from {name}");
        let home = tempfile::tempdir()?;
        output(
            cargo_command(&root, &format!("install --quiet --debug {target} --root"))
                .arg(home.path())
                .args(source),
        )?;
        try_out(&home.path().join(format!("bin/zoa{EXE_SUFFIX}")))
            .with_context(|| format!("zoa from {name}"))?;
    }
    Ok(())
}

/// Commits the files as they are to a repository apart, and gives its address. The checkout's own
/// may be shallow or missing, and lacks what is not yet committed.
fn snapshot(root: &Path) -> Result<String> {
    let repository = root.join("target/packages/snapshot.git");
    let commit = "-c user.name=xtask -c user.email= commit --quiet --allow-empty --no-gpg-sign --no-verify -m snapshot";
    for args in ["init --quiet", "add --all", commit] {
        let mut git = Command::new("git");
        output(
            git.args(args.split(' '))
                .env("GIT_DIR", &repository)
                .env("GIT_WORK_TREE", root)
                .current_dir(root),
        )?;
    }
    Ok(format!("file://{}", repository.display()))
}

fn try_out(program: &Path) -> Result<()> {
    let empty = tempfile::tempdir()?;
    let zoa = |args: &str| {
        let mut command = Command::new(program);
        command.args(args.split(' ')).current_dir(&empty).stdout(Stdio::piped());
        command
    };
    ["demo", "init game", "test game"]
        .into_iter()
        .try_for_each(|args| output(&mut zoa(args)).map(drop))?;

    let mut server = zoa("workbench game --port 0").spawn()?;
    let mut lines = BufReader::new(server.stdout.take().context("no output")?).lines();
    let page = lines
        .next()
        .context("no address")
        .and_then(|line| overview(line?.rsplit('/').next().unwrap_or_default()));
    server.kill().and_then(|()| server.wait())?;
    ensure!(page?.contains("<h1>Overview</h1>"), "the workbench shows no overview");
    Ok(())
}

fn overview(address: &str) -> Result<String> {
    let (mut stream, mut page) = (TcpStream::connect(address)?, String::new());
    write!(stream, "GET / HTTP/1.0\r\nHost: {address}\r\n\r\n")?;
    stream.read_to_string(&mut page)?;
    Ok(page)
}
