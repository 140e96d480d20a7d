//! Replacing a file whole.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::thread;
use std::time::Duration;

/// The pauses before each further try, in milliseconds: about a second in all.
const PAUSES: [u64; 7] = [10, 20, 40, 80, 160, 320, 400];

/// Writes a file so that the old one stays whole until the new one is, whatever happens in between.
///
/// On Windows, where a virus scanner or an editor may have the old one open, it tries for a second.
///
/// # Errors
/// If it is read-only or cannot be written. The old file is then as it was.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link keeps leading to the file.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let old = path.metadata().ok();
    // A rename asks only for the folder's permission, so the file's own is tested here.
    if let Some(old) = &old {
        if old.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        retrying(is_in_use, || File::options().append(true).open(&path))?;
    }

    let folder = path.parent().unwrap_or(&path);
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    let mut written = file.into_temp_path();
    retrying(is_in_use, || std::fs::rename(&written, &path))?;
    written.disable_cleanup(true);
    Ok(())
}

/// Windows gives one of these for a file that another program has open.
fn is_in_use(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    cfg!(windows)
        && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION))
}

fn retrying<T>(
    may_pass: impl Fn(&io::Error) -> bool,
    mut attempt: impl FnMut() -> io::Result<T>,
) -> io::Result<T> {
    for pause in PAUSES {
        match attempt() {
            Err(error) if may_pass(&error) => thread::sleep(Duration::from_millis(pause)),
            outcome => return outcome,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use std::io::ErrorKind::{self, NotFound, ResourceBusy};

    use super::*;

    /// The outcome and the number of tries, if the first `failures` of them fail in this way.
    fn tried(failures: usize, kind: ErrorKind) -> (bool, usize) {
        let mut tries = 0;
        let outcome = retrying(
            |error| error.kind() == ResourceBusy,
            || {
                tries += 1;
                if tries <= failures { Err(kind.into()) } else { Ok(()) }
            },
        );
        (outcome.is_ok(), tries)
    }

    #[test]
    fn a_busy_file_is_tried_again_for_a_while_and_no_other_failure_is() {
        assert_eq!(tried(2, ResourceBusy), (true, 3));
        assert_eq!(tried(usize::MAX, ResourceBusy), (false, PAUSES.len() + 1));
        assert_eq!(tried(2, NotFound), (false, 1));
    }

    #[test]
    fn a_read_only_file_stays_and_nothing_is_left_beside_it() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("save.json");
        replace_file(&path, b"old")?;
        let mut permissions = path.metadata()?.permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(&path, permissions)?;

        assert!(replace_file(&path, b"new").is_err());
        assert_eq!((std::fs::read(&path)?, folder.path().read_dir()?.count()), (b"old".into(), 1));
        Ok(())
    }
}
