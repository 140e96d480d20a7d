//! Writing several files, all of them or none, and putting them back.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::EditError;
use crate::files::SourceFile;
use crate::replace_file;

/// What a [`Draft`](super::Draft) does to the files.
#[derive(Debug, Clone)]
pub struct Patch {
    /// The pack, which may be one file, and may be a link to anywhere.
    pub(super) root: PathBuf,
    /// Nothing else outside this is written.
    pub(super) folder: PathBuf,
    /// There is at least one.
    pub(super) files: Vec<FileEdit>,
}

/// One file, before a [`Patch`] and after it.
#[derive(Debug, Clone)]
pub struct FileEdit {
    pub(super) path: PathBuf,
    pub(super) old: Option<Arc<SourceFile>>,
    pub(super) new: Arc<SourceFile>,
}

impl FileEdit {
    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its text now, unless it is new.
    pub fn before(&self) -> Option<&str> {
        self.old.as_ref().map(|old| old.text.as_str())
    }

    /// Its text as it would be.
    pub fn after(&self) -> &str {
        &self.new.text
    }
}

/// One file's way from a text to another. `None` is no file.
struct Write<'a> {
    path: &'a Path,
    from: Option<&'a str>,
    to: Option<&'a str>,
}

impl Patch {
    /// Each file that it is about.
    pub fn files(&self) -> &[FileEdit] {
        &self.files
    }

    /// Whether it leaves every file as it was.
    pub fn is_empty(&self) -> bool {
        self.files.iter().all(|file| file.before() == Some(file.after()))
    }

    /// Whether every file is now as it would leave it.
    pub fn is_applied(&self) -> bool {
        self.files.iter().all(|file| holds(&file.path, Some(file.after())))
    }

    /// Once it has been saved: puts every file back, and removes one that it made.
    ///
    /// # Errors
    /// If one has changed since, or cannot be written. All are then as they were.
    pub fn undo(&self) -> Result<(), EditError> {
        self.write(|file| Write { path: &file.path, from: Some(file.after()), to: file.before() })
    }

    pub(super) fn apply(&self) -> Result<(), EditError> {
        self.write(|file| Write { path: &file.path, from: file.before(), to: Some(file.after()) })
    }

    fn write(&self, way: impl Fn(&FileEdit) -> Write<'_>) -> Result<(), EditError> {
        // Two threads must not both find a file unchanged.
        static WRITING: Mutex<()> = Mutex::new(());
        let _writing = WRITING.lock().unwrap_or_else(PoisonError::into_inner);

        let mut writes: Vec<_> = self.files.iter().map(way).collect();
        if let Some(changed) = writes.iter().find(|write| !holds(write.path, write.from)) {
            return Err(EditError::Changed(changed.path.into()));
        }
        writes.retain(|write| write.from != write.to);
        for write in writes.iter().filter(|write| write.from.is_some()) {
            self.check_writable(write.path)?;
        }
        for (position, write) in writes.iter().enumerate() {
            if let Err(error) = put(write.path, write.to) {
                for written in &writes[..position] {
                    // The first failure is the one to tell of, and nothing more can be done about this.
                    _ = put(written.path, written.from);
                }
                return Err(EditError::Io(write.path.into(), error));
            }
        }
        Ok(())
    }

    fn check_writable(&self, path: &Path) -> Result<(), EditError> {
        let failed = |error| EditError::Io(path.into(), error);
        let folder = self.folder.canonicalize().map_err(failed)?;
        if path != self.root && !path.canonicalize().map_err(failed)?.starts_with(folder) {
            return Err(EditError::Outside(path.into()));
        }
        if path.metadata().map_err(failed)?.permissions().readonly() {
            return Err(EditError::ReadOnly(path.into()));
        }
        Ok(())
    }
}

fn holds(path: &Path, text: Option<&str>) -> bool {
    match text {
        Some(text) => fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes()),
        None => path.symlink_metadata().is_err(),
    }
}

fn put(path: &Path, text: Option<&str>) -> std::io::Result<()> {
    match text {
        Some(text) => replace_file(path, text.as_bytes()),
        None => fs::remove_file(path),
    }
}
