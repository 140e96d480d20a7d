//! Runs the command as a user does.

use std::error::Error;
use std::fs;
use std::process::Command;

use serde_json::Value;

pub(crate) type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// A folder in which `zoa init game` has run.
pub(crate) struct Desk(pub(crate) tempfile::TempDir);

pub(crate) struct Ran {
    pub(crate) status: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Desk {
    pub(crate) fn new() -> Outcome<Self> {
        let desk = Self(tempfile::tempdir()?);
        assert_eq!(desk.zoa("init game")?.status, Some(0));
        Ok(desk)
    }

    pub(crate) fn zoa(&self, args: &str) -> Outcome<Ran> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zoa"));
        let output = command
            .args(args.split(' '))
            .current_dir(&self.0)
            .env_remove("CLICOLOR_FORCE")
            .output()?;
        Ok(Ran {
            status: output.status.code(),
            out: String::from_utf8(output.stdout)?,
            err: String::from_utf8(output.stderr)?,
        })
    }

    pub(crate) fn json(&self, args: &str, status: i32) -> Outcome<Value> {
        let ran = self.zoa(&format!("{args} --json"))?;
        assert_eq!(ran.status, Some(status), "{}", ran.err);
        Ok(serde_json::from_str(&ran.out)?)
    }

    pub(crate) fn write(&self, name: &str, text: &str) -> Outcome {
        Ok(fs::write(self.0.path().join(name), text)?)
    }
}
