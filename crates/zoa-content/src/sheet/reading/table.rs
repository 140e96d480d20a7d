//! A sheet whose header, units and ids have been chosen.

use std::collections::BTreeMap;

use super::grid::Row;
use super::header::Header;
use super::number::Marks;
use super::origin::Origin;
use crate::Diagnostic;

pub(super) struct Table {
    pub(super) origin: Origin,
    pub(super) header: Header,
    /// The names of the columns that are attributes.
    pub(super) columns: BTreeMap<usize, String>,
    pub(super) units: Vec<Unit>,
    pub(super) marks: Marks,
}

pub(super) struct Unit {
    pub(super) id: String,
    pub(super) row: Row,
    /// Whether a message has said that the whole row is text, so that none need about its cells.
    pub(super) is_text_row: bool,
}

impl Table {
    /// A message about cells of an attribute's column, which it names.
    pub(super) fn at_cells(&self, rows: &[usize], column: usize, what: &str) -> Diagnostic {
        self.origin.at_cells(rows, column, &format!("{}: {what}", self.columns[&column]))
    }
}
