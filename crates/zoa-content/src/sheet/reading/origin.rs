//! Messages about a sheet. Each takes all the rows that share a cause, so that it is said once.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use crate::Diagnostic;
use crate::files::TOO_MANY;

/// How many rows or ids one message names.
const MAX_LISTED: usize = 20;

/// Where a sheet comes from.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Origin {
    pub(super) file: String,
    /// The one that was asked for by name.
    pub(super) worksheet: Option<String>,
    /// The file without its folder, by which its warnings are allowed.
    name: String,
}

impl Origin {
    pub(super) fn new(path: &Path, worksheet: Option<String>) -> Self {
        let name = path.file_name().unwrap_or_default().display().to_string();
        Self { file: path.display().to_string(), worksheet, name }
    }

    pub(super) fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::of_file(self.file.clone(), message)
    }

    pub(super) fn too_many(&self) -> Diagnostic {
        self.error(format!("its rows and columns take the pack {TOO_MANY}"))
    }

    /// The message is about the first of the rows, and lists the others.
    pub(super) fn at_rows(&self, rows: &[usize], message: &str) -> Diagnostic {
        self.at(rows, "", message)
    }

    /// The message is about the first of the cells, and lists the rows of the others.
    pub(super) fn at_cells(&self, rows: &[usize], column: usize, message: &str) -> Diagnostic {
        self.at(rows, &format!(", column {}", letters(column)), message)
    }

    fn at(&self, rows: &[usize], column: &str, message: &str) -> Diagnostic {
        let Some((first, others)) = rows.split_first() else { return self.error(message) };
        let worksheet = match &self.worksheet {
            Some(name) => format!("worksheet `{name}`, "),
            None => String::new(),
        };
        let likewise = match others {
            [] => String::new(),
            [row] => format!(" (likewise row {row})"),
            _ => format!(" (likewise rows {})", some_of(others)),
        };
        self.error(format!("{worksheet}row {first}{column}: {message}{likewise}")).on_line(*first)
    }

    pub(super) fn warning(&self, code: &'static str, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.into_warning(code, &self.name)
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.worksheet {
            Some(name) => write!(f, "{}, worksheet `{name}`", self.file),
            None => f.write_str(&self.file),
        }
    }
}

/// For each cause, what is to be said of its first row, and all its rows.
pub(super) struct Grouped<Cause, First>(pub(super) BTreeMap<Cause, (First, Vec<usize>)>);

impl<Cause, First> Default for Grouped<Cause, First> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<Cause: Ord, First> Grouped<Cause, First> {
    pub(super) fn add(&mut self, cause: Cause, row: usize, first: First) {
        let (_, rows) = self.0.entry(cause).or_insert((first, Vec::new()));
        if rows.last() != Some(&row) {
            rows.push(row);
        }
    }
}

/// The start of a list, and how many more there are.
pub(super) fn some_of(items: &[impl ToString]) -> String {
    let shown: Vec<_> = items.iter().take(MAX_LISTED).map(ToString::to_string).collect();
    match items.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// A column as a spreadsheet names it: A to Z, then AA.
pub(super) fn letters(column: usize) -> String {
    let above = (column / 26).checked_sub(1).map(letters).unwrap_or_default();
    format!("{above}{}", char::from(b'A' + (column % 26) as u8))
}
