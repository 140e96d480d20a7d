//! Finding and reading the files of a pack.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use walkdir::WalkDir;

use crate::{Diagnostic, Diagnostics};

pub(crate) const MAX_BYTES: u64 = 64 << 20;

/// A file's text, under the name that messages give it.
#[derive(Debug)]
pub(crate) struct SourceFile {
    pub(crate) name: String,
    pub(crate) text: String,
    /// Only such a file may lead to others on the disk.
    pub(crate) is_on_disk: bool,
    line_starts: OnceLock<Vec<usize>>,
}

impl SourceFile {
    pub(crate) fn new(
        name: impl Into<String>,
        text: impl Into<String>,
    ) -> Result<Arc<Self>, Diagnostic> {
        Self::checked(name.into(), text.into(), false)
    }

    pub(crate) fn decode(
        name: String,
        bytes: Vec<u8>,
        is_on_disk: bool,
    ) -> Result<Arc<Self>, Diagnostic> {
        match String::from_utf8(bytes) {
            Ok(text) => Self::checked(name, text, is_on_disk),
            Err(_) => Err(Diagnostic::of_file(name, "the file is not UTF-8 text")
                .with_help("save it with the encoding UTF-8")),
        }
    }

    pub(crate) fn empty(name: String) -> Arc<Self> {
        Arc::new(Self {
            name,
            text: String::new(),
            is_on_disk: false,
            line_starts: OnceLock::new(),
        })
    }

    pub(crate) fn checked(
        name: String,
        text: String,
        is_on_disk: bool,
    ) -> Result<Arc<Self>, Diagnostic> {
        match text.len() as u64 > MAX_BYTES {
            true => Err(too_large(name)),
            false => Ok(Arc::new(Self { name, text, is_on_disk, line_starts: OnceLock::new() })),
        }
    }

    pub(crate) fn read(path: &Path) -> Result<Arc<Self>, Diagnostic> {
        Self::decode(path.display().to_string(), read_bytes(path)?, true)
    }

    /// The line of a byte, from 1, and where that line starts.
    pub(crate) fn line_at(&self, offset: usize) -> (usize, usize) {
        let starts = self.line_starts.get_or_init(|| {
            [0].into_iter().chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect()
        });
        let line = starts.partition_point(|start| *start <= offset);
        (line, starts[line - 1])
    }
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let (name, mut bytes) = (path.display().to_string(), Vec::new());
    let size = File::open(path).and_then(|file| match file.metadata()?.len() {
        size if size > MAX_BYTES => Ok(size),
        // A pipe states no size.
        _ => Ok(file.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64),
    });
    match size {
        Ok(size) if size > MAX_BYTES => Err(too_large(name)),
        Ok(_) => Ok(bytes),
        Err(error) => Err(Diagnostic::of_file(name, format!("the file cannot be read: {error}"))),
    }
}

pub(crate) fn too_large(name: String) -> Diagnostic {
    Diagnostic::of_file(name, "the file is past the limit of 64 MiB")
        .with_help("split it into several")
}

/// Whether a path is named like a file of scenarios: `*.scenario.toml`.
pub fn is_scenario_file(path: &Path) -> bool {
    ends_with(path, ".scenario.toml")
}

pub(crate) fn is_content_file(path: &Path) -> bool {
    ends_with(path, ".toml") && !is_scenario_file(path)
}

pub(crate) fn ends_with(path: &Path, suffix: &str) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().ends_with(suffix))
}

/// The path itself if it is a file, or else every `*.scenario.toml` below it, in order of name.
///
/// # Errors
/// If the path, or a folder below it, cannot be read.
pub fn scenario_files(path: &Path) -> Result<Vec<PathBuf>, Diagnostics> {
    Ok(walk(path, is_scenario_file)?)
}

/// The path itself if it is a file, or else the content files below it.
pub(crate) fn content_files(path: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let files = walk(path, is_content_file)?;
    if files.is_empty() {
        let empty = Diagnostic::of_file(path.display().to_string(), "the folder holds no content");
        return Err(empty.with_help("a pack is a `.toml` file, a folder of them, or one sheet"));
    }
    Ok(files)
}

fn walk(root: &Path, is_wanted: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>, Diagnostic> {
    // Hidden files are other tools' settings, locks and metadata, as a shell's `*` also assumes.
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let mut files = Vec::new();
    for entry in
        WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown)
    {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry)
                if entry.depth() == 0
                    || (entry.file_type().is_file() && is_wanted(entry.path())) =>
            {
                files.push(entry.into_path());
            }
            Ok(_) => {}
            Err(error) => {
                let path = error.path().unwrap_or(root);
                let is_stray_link =
                    path != root && path.is_symlink() && !path.exists() && !is_wanted(path);
                if !is_stray_link {
                    let cause =
                        error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                    return Err(Diagnostic::of_file(
                        path.display().to_string(),
                        format!("cannot be read: {cause}"),
                    ));
                }
            }
        }
    }
    Ok(files)
}
