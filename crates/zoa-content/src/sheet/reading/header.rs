//! The names of a sheet's columns.

use std::collections::BTreeMap;

use super::grid::Row;
use super::origin::Origin;
use crate::Diagnostic;
use crate::suggest::choose_from;

pub(super) struct Header {
    pub(super) row: usize,
    /// [`normalised`], by column.
    pub(super) names: BTreeMap<usize, String>,
}

impl Header {
    pub(super) fn of(row: &Row) -> Self {
        let names = row.cells.iter().map(|(column, cell)| (*column, normalised(&cell.to_string())));
        Self { row: row.number, names: names.collect() }
    }

    pub(super) fn column(&self, name: &str) -> Option<usize> {
        let name = normalised(name);
        self.names.iter().find(|(_, own)| **own == name).map(|(column, _)| *column)
    }

    /// The error for a `key` of the pack that names no column.
    pub(super) fn lacks(&self, name: &str, key: &str, origin: &Origin) -> Diagnostic {
        let names: Vec<_> = self.names.values().map(String::as_str).collect();
        let message = format!("there is no column `{name}`, for `{key}`");
        origin.at_rows(&[self.row], &message).with_help(choose_from(name, &names))
    }
}

/// A name in lower case, with an underscore for each run of spaces, hyphens and underscores.
pub(super) fn normalised(name: &str) -> String {
    let words = name.split(|it: char| it.is_whitespace() || it == '-' || it == '_');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_").to_lowercase()
}
