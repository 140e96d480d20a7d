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

/// Refuses a path that cannot take a save, or whose file would be a loss.
pub(crate) fn check_target(path: &Path) -> Outcome {
    existing(folder_of(path))?;
    if path.symlink_metadata().is_err() {
        return Ok(());
    }
    check_replaceable(path).map_err(|why| {
        let path = path.display();
        Failure::WrongCall(format!("`{path}` is there already, and {why}: choose another name"))
    })
}

/// Only a file that loads is known to be a save. A damaged one may as well be another program's.
fn check_replaceable(path: &Path) -> Result<(), String> {
    if !path.is_file() {
        return Err("is no save".into());
    }
    let old = fs::read(path).map_err(|error| format!("cannot be read ({error})"))?;
    match WorldSave::from_bytes(&old) {
        Ok(_) => {}
        // As `mktemp` leaves it.
        Err(_) if old.is_empty() => {}
        Err(ReadError::WrongKind(_)) => return Err("is no save".into()),
        Err(_) => return Err("is no save that this version can load".into()),
    }
    if path.metadata().is_ok_and(|it| it.permissions().readonly()) {
        return Err("is read-only".into());
    }
    Ok(())
}

/// In the compact form if the name ends in `.bin`, and otherwise as JSON.
pub(crate) fn write(path: &Path, save: &WorldSave) -> Outcome {
    // Again, since a play can be long.
    check_target(path)?;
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
