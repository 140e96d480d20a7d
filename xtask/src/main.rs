//! The project's own checks, run as `cargo xtask`.

mod ci;
mod dag;
mod platforms;
mod tool;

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
        Task::Ci { full } => ci::run(&root, full),
    };
    outcome
        .inspect_err(|error| eprintln!("error: {error:#}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
