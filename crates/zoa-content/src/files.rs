//! Reading the files of a pack, and telling their kinds by their names.

use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::Diagnostic;

pub(crate) const MAX_BYTES: u64 = 64 << 20;

pub(crate) const TOO_MANY: &str = "past the limit of 1,000,000 definitions";

/// A file's text, under the name that messages give it.
#[derive(Debug)]
pub(crate) struct SourceFile {
    pub(crate) name: String,
    /// Kept beside the name, which cannot spell a path that is not UTF-8.
    pub(crate) path: PathBuf,
    pub(crate) text: String,
    /// Only such a file may lead to others on the disk.
    #[cfg_attr(not(feature = "sheets"), expect(dead_code, reason = "only sheets are led to"))]
    pub(crate) is_on_disk: bool,
    line_starts: OnceLock<Vec<usize>>,
}

impl SourceFile {
    pub(crate) fn new(
        name: impl Into<String>,
        text: impl Into<String>,
    ) -> Result<Arc<Self>, Diagnostic> {
        Self::checked(Path::new(&name.into()), text.into(), false)
    }

    pub(crate) fn decode(
        path: &Path,
        bytes: Vec<u8>,
        is_on_disk: bool,
    ) -> Result<Arc<Self>, Diagnostic> {
        match String::from_utf8(bytes) {
            Ok(text) => Self::checked(path, text, is_on_disk),
            Err(_) => {
                Err(Diagnostic::of_file(path.display().to_string(), "the file is not UTF-8 text")
                    .with_help("save it with the encoding UTF-8"))
            }
        }
    }

    pub(crate) fn empty(name: String) -> Arc<Self> {
        Arc::new(Self {
            path: PathBuf::from(&name),
            name,
            text: String::new(),
            is_on_disk: false,
            line_starts: OnceLock::new(),
        })
    }

    pub(crate) fn checked(
        path: &Path,
        text: String,
        is_on_disk: bool,
    ) -> Result<Arc<Self>, Diagnostic> {
        let name = path.display().to_string();
        if text.len() as u64 > MAX_BYTES {
            return Err(too_large(name));
        }
        Ok(Arc::new(Self {
            name,
            path: path.into(),
            text,
            is_on_disk,
            line_starts: OnceLock::new(),
        }))
    }

    pub(crate) fn read(path: &Path) -> Result<Arc<Self>, Diagnostic> {
        Self::decode(path, read_bytes(path)?, true)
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

/// Whether a path is named like a spreadsheet: `*.csv`, `*.tsv`, `*.xlsx`, `*.xlsm`, or a format of
/// workbook that cannot be read.
pub fn is_sheet_file(path: &Path) -> bool {
    let suffixes = [".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods"];
    suffixes.iter().any(|suffix| ends_with(path, suffix))
}

/// Whether a path is named like a file of definitions: `*.toml`, but no scenario.
pub fn is_content_file(path: &Path) -> bool {
    ends_with(path, ".toml") && !is_scenario_file(path)
}

/// `game/../units.csv` as `units.csv`, for files that are on no disk which could follow it.
pub fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            part => plain.push(part),
        }
    }
    plain
}

pub(crate) fn ends_with(path: &Path, suffix: &str) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().ends_with(suffix))
}
