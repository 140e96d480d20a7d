//! A file as rows of filled cells.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::cell::Cell;
use super::origin::Origin;

pub(super) struct Grid {
    pub(super) origin: Origin,
    /// Empty rows are left out.
    pub(super) rows: Vec<Row>,
    /// It hints at the decimal mark. A workbook counts as having commas.
    pub(super) delimiter: u8,
}

#[derive(Default)]
pub(super) struct Row {
    /// From 1, as a spreadsheet shows it.
    pub(super) number: usize,
    /// By column, from 0. Blank ones are left out.
    pub(super) cells: BTreeMap<usize, Cell>,
    /// How many cells a text file gives it, counting blank ones.
    pub(super) width: Option<usize>,
    /// The columns of each merged cell, whose value stands only in the first of them. Until the
    /// header is known, a merged title could not be told from a row of equal values.
    pub(super) merged: Vec<RangeInclusive<usize>>,
}

impl Row {
    pub(super) fn has_number(&self) -> bool {
        self.cells.values().any(Cell::is_number)
    }

    /// The first filled cell's column and the rest of its text, if it starts with `#`.
    pub(super) fn after_hash(&self) -> Option<(usize, &str)> {
        let (column, cell) = self.cells.first_key_value()?;
        Some((*column, cell.as_text()?.strip_prefix('#')?))
    }

    /// Gives the value of a merged cell to each of `columns` that it covers.
    pub(super) fn spread_merged(&mut self, columns: &BTreeMap<usize, String>) {
        for range in &self.merged {
            let first =
                self.cells.get(range.start()).filter(|_| columns.contains_key(range.start()));
            let Some(cell) = first.cloned() else { continue };
            for (column, _) in columns.range(range.clone()) {
                self.cells.insert(*column, cell.clone());
            }
        }
    }
}

pub(super) fn numbers<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Vec<usize> {
    rows.into_iter().map(|row| row.number).collect()
}
