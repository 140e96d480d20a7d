//! How a command ends badly, and with which status.

use std::io;
use std::process::ExitCode;

use zoa_content::{Diagnostics, nearest};

use crate::output::{BAD, complain, plain, show_diagnostics};

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

/// The status that a shell gives a command which Ctrl+C has ended.
pub(crate) const INTERRUPTED: u8 = 130;

pub(crate) enum Failure {
    /// Status 1.
    Content(Diagnostics),
    /// Status 1, and the command has said why.
    Reported,
    /// Status 1: a file that is no content could not be read or written.
    File(String),
    /// Status 2.
    WrongCall(String),
    /// Status 1.
    Output(io::Error),
    /// Ctrl+C has cut the work short.
    Interrupted,
}

impl Failure {
    /// An argument that names nothing.
    pub(crate) fn unknown<'a>(
        kind: &str,
        given: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let known: Vec<_> = known.into_iter().collect();
        let help = match (nearest(given, known.iter().copied()), known.len()) {
            (Some(near), _) => format!("; did you mean `{near}`?"),
            (None, 1..=12) => format!("; there are `{}`", known.join("`, `")),
            (None, _) => String::new(),
        };
        Self::WrongCall(format!("there is no {kind} `{given}`{help}"))
    }

    pub(crate) fn report(self) -> ExitCode {
        match self {
            Self::Content(diagnostics) => show_diagnostics(diagnostics.iter()),
            Self::Reported => {}
            Self::Interrupted => return ExitCode::from(INTERRUPTED),
            Self::File(message) => complain(format_args!("{BAD}error{BAD:#}: {}", plain(&message))),
            Self::WrongCall(message) => {
                complain(format_args!("{BAD}error{BAD:#}: {}", plain(&message)));
                return ExitCode::from(2);
            }
            // As with `zoa run | head`: the reader has all that it wants.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
            Self::Output(error) => {
                complain(format_args!("{BAD}error{BAD:#}: cannot write: {error}"))
            }
        }
        ExitCode::FAILURE
    }
}

impl From<Diagnostics> for Failure {
    fn from(diagnostics: Diagnostics) -> Self {
        Self::Content(diagnostics)
    }
}

impl From<zoa_world::Refusal> for Failure {
    fn from(refusal: zoa_world::Refusal) -> Self {
        Self::WrongCall(refusal.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::Output(error.into())
    }
}
