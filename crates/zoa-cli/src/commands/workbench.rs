use std::io::ErrorKind;
use std::path::PathBuf;

use zoa_workbench::Workbench;

use crate::failure::{Failure, Outcome};
use crate::output::{BOLD, say};
use crate::selection::existing;

/// The same from run to run if it can be, so that an open page and a bookmark go on working.
const USUAL_PORT: u16 = 7420;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A TOML file, or a folder of them. It may have errors
    pack: PathBuf,
    /// The port, or 0 for any [default: 7420, or any if that is taken]
    #[arg(long)]
    port: Option<u16>,
}

pub(crate) fn run(Args { pack, port }: &Args) -> Outcome {
    let (pack, wanted) = (existing(pack)?, port.unwrap_or(USUAL_PORT));
    let workbench = match Workbench::bind(pack, wanted) {
        Err(error) if port.is_none() && error.kind() == ErrorKind::AddrInUse => {
            Workbench::bind(pack, 0)
        }
        bound => bound,
    };
    let workbench = workbench.map_err(|error| {
        Failure::WrongCall(format!(
            "cannot listen on port {wanted}: {error}; choose another with `--port`"
        ))
    })?;
    say(format!(
        "The workbench is at {BOLD}http://{}{BOLD:#}\nStop it with Ctrl+C.",
        workbench.address()
    ))?;
    workbench.serve().map_err(|error| Failure::File(format!("cannot serve: {error}")))
}
