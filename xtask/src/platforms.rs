//! Plays one fight on this machine, on AArch64 and on wasm32, and compares the checksums.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail, ensure};

use crate::tool::{cargo_command, output, require};

const ARM: &str = "aarch64-unknown-linux-gnu";
const WASM: &str = "wasm32-unknown-unknown";
const ARM_LINKER: &str = "aarch64-linux-gnu-gcc";

/// Names the `bin` folder of a toolchain that has the two targets, if the present one lacks them.
const CROSS_RUST: &str = "ZOA_CROSS_RUST";
/// The same for wasm32 alone, if that toolchain is too old for Bevy.
const BEVY_CROSS_RUST: &str = "ZOA_BEVY_CROSS_RUST";

const CALL_WASM: &str = "
const module = new WebAssembly.Module(require('fs').readFileSync(process.argv[1]));
const { checksum } = new WebAssembly.Instance(module).exports;
for (let i = 0; checksum(i); i++) console.log(String(BigInt.asUintN(64, checksum(i))));";

pub(crate) fn require_tools() -> Result<()> {
    for (program, package) in [
        ("qemu-aarch64", "qemu-user"),
        (ARM_LINKER, "gcc-aarch64-linux-gnu libc6-dev-arm64-cross"),
        ("node", "nodejs"),
    ] {
        require(
            Command::new(program).arg("--version"),
            program,
            &format!("`apt install {package}`"),
        )?;
    }
    for (toolchain, target) in [(CROSS_RUST, ARM), (CROSS_RUST, WASM), (bevy_toolchain(), WASM)] {
        let folder = output(cross(toolchain, "rustc")?.args([
            "--print",
            "target-libdir",
            "--target",
            target,
        ]))?;
        ensure!(
            Path::new(folder.trim()).is_dir(),
            "the target {target} is missing: `rustup target add {target}`, or set {toolchain}"
        );
    }
    Ok(())
}

pub(crate) fn check(root: &Path) -> Result<()> {
    eprintln!("$ the probe, on three platforms");
    let probe = root.join("xtask/probe");
    let build = |target: &str, part: &str| -> Result<PathBuf> {
        let folder = root.join("target/probe-cross");
        let mut cargo = cross(CROSS_RUST, "cargo")?;
        cargo.args(["build", "--locked", "--release", "--quiet", part, "--target", target]);
        // It builds sooner, and shows that the optimiser changes no result either.
        cargo.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "1");
        cargo.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", ARM_LINKER);
        output(cargo.env("CARGO_TARGET_DIR", &folder).current_dir(&probe))?;
        Ok(folder.join(target).join("release"))
    };
    let mut native = cargo_command(&probe, "run --locked --release --quiet");
    let (arm, wasm) =
        (build(ARM, "--bins")?.join("probe"), build(WASM, "--lib")?.join("zoa_probe.wasm"));
    let runs = [
        (env::consts::ARCH, output(native.env("CARGO_TARGET_DIR", root.join("target/probe")))?),
        (
            "aarch64",
            output(Command::new("qemu-aarch64").args(["-L", "/usr/aarch64-linux-gnu"]).arg(arm))?,
        ),
        ("wasm32", output(Command::new("node").args(["--eval", CALL_WASM]).arg(wasm))?),
    ];
    eprintln!(
        "{} checksums agree on {}",
        compare(&runs)?,
        runs.each_ref().map(|run| run.0).join(", ")
    );
    Ok(())
}

/// Type-checks the Bevy plugin for the web, on both versions of Bevy.
pub(crate) fn check_bevy_on_wasm(root: &Path) -> Result<()> {
    eprintln!("$ zoa-bevy, on {WASM}");
    let mut cargo = cross(bevy_toolchain(), "cargo")?;
    cargo.args(["check", "--locked", "--quiet", "--package", "zoa-bevy", "--no-default-features"]);
    cargo.args(["--features", "bevy_0_20", "--target", WASM, "--target-dir", "target/wasm"]);
    output(cargo.current_dir(root)).map(drop)
}

fn bevy_toolchain() -> &'static str {
    if env::var_os(BEVY_CROSS_RUST).is_some() { BEVY_CROSS_RUST } else { CROSS_RUST }
}

/// Its cargo finds `rustc` on the path, so its folder goes first there.
fn cross(toolchain: &str, program: &str) -> Result<Command> {
    let mut command = Command::new(program);
    if let Some(folder) = env::var_os(toolchain) {
        let path = env::var_os("PATH").unwrap_or_default();
        command.env(
            "PATH",
            env::join_paths([folder.into()].into_iter().chain(env::split_paths(&path)))?,
        );
    }
    Ok(command)
}

/// Says how many lines each platform printed alike.
fn compare([(first, expected), others @ ..]: &[(&str, String); 3]) -> Result<usize> {
    ensure!(!expected.is_empty(), "the probe printed nothing on {first}");
    if let Some((other, found)) = others.iter().find(|(_, found)| found != expected) {
        let same = expected.lines().zip(found.lines()).take_while(|(a, b)| a == b).count();
        bail!("{other} differs from {first} at checksum {}", same + 1);
    }
    Ok(expected.lines().count())
}

#[cfg(test)]
mod tests {
    fn compare(outputs: [&str; 3]) -> Result<usize, String> {
        super::compare(&[0, 1, 2].map(|it| (["a", "b", "c"][it], outputs[it].into())))
            .map_err(|it| it.to_string())
    }

    #[test]
    fn a_platform_that_differs_or_stops_early_is_named() {
        assert_eq!(compare(["1\n2\n"; 3]), Ok(2));
        assert_eq!(
            compare(["1\n2\n", "1\n2\n", "1\n3\n"]),
            Err("c differs from a at checksum 2".into())
        );
        assert_eq!(compare(["1\n2\n", "", "1\n2\n"]), Err("b differs from a at checksum 1".into()));
        assert_eq!(compare([""; 3]), Err("the probe printed nothing on a".into()));
    }
}
