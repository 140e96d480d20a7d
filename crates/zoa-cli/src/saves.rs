//! Saves on the disk.

use std::fs;
use std::path::Path;

use zoa_world::{ReadError, WorldSave};

use crate::failure::{Failure, Outcome};
use crate::selection::existing;

pub(crate) fn read(path: &Path) -> Outcome<WorldSave> {
    if !existing(path)?.is_file() {
        return Err(Failure::WrongCall(format!("`{}` is no file: give a save", path.display())));
    }
    let failure =
        |cause: String| Failure::File(format!("cannot load `{}`: {cause}", path.display()));
    let bytes = fs::read(path).map_err(|error| failure(error.to_string()))?;
    WorldSave::from_bytes(bytes).map_err(|error| failure(error.to_string()))
}

/// Refuses, before any play, a path that cannot take a save or that holds something else.
pub(crate) fn check_target(path: &Path) -> Outcome {
    existing(folder_of(path))?;
    let holds_other = || {
        fs::read(path)
            .is_ok_and(|old| matches!(WorldSave::from_bytes(old), Err(ReadError::WrongKind(_))))
    };
    if path.exists() && (!path.is_file() || holds_other()) {
        let message =
            format!("`{}` is there already, and is no save: choose another name", path.display());
        return Err(Failure::WrongCall(message));
    }
    Ok(())
}

/// In the compact form if the name ends in `.bin`, and otherwise as JSON.
pub(crate) fn write(path: &Path, save: &WorldSave) -> Outcome {
    let bytes = match path.extension().is_some_and(|it| it.eq_ignore_ascii_case("bin")) {
        true => save.to_bytes(),
        false => save.to_json().into_bytes(),
    };
    zoa_content::replace_file(path, &bytes)
        .map_err(|error| Failure::File(format!("cannot write `{}`: {error}", path.display())))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
