//! The project's own checks, run as `cargo xtask`.

mod bench;
mod ci;
mod compat;
mod dag;
mod packages;
mod platforms;
mod tool;
mod web;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "The project's own checks")]
enum Task {
    /// Hold the crates' dependencies against the allowed graph
    Dag,
    /// Compare one long fight on this machine, on AArch64 and on wasm32
    Platforms,
    /// Hold the public items, the examples and the starter pack against the last release
    Compat,
    /// Package the crates, and try the command as installed from them and from git
    Packages,
    /// Time ZOA beside its peers, and fail if a target is missed
    Bench {
        /// Part of the names of the rows to measure, and `--packs DIR` to add a folder of packs
        #[arg(allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
    /// Format, lint, test and document everything
    Ci {
        /// Also run the checks that need more than a Rust toolchain
        #[arg(long)]
        full: bool,
    },
}

fn main() -> ExitCode {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let outcome = match Task::parse() {
        Task::Dag => dag::check(&root),
        Task::Platforms => platforms::require_tools().and_then(|()| platforms::check(&root)),
        Task::Compat => compat::require_tools(&root).and_then(|()| compat::check(&root)),
        Task::Packages => packages::check(&root),
        Task::Bench { args } => match bench::run(&root, &args) {
            // Its last line has said so already.
            Ok(false) => return ExitCode::FAILURE,
            outcome => outcome.map(drop),
        },
        Task::Ci { full } => ci::run(&root, full),
    };
    outcome
        .inspect_err(|error| eprintln!("error: {error:#}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
