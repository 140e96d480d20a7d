//! Messages about a row or a cell.

use crate::Diagnostic;

pub(super) fn at_row(file: &str, row: usize, message: &str) -> Diagnostic {
    Diagnostic::of_file(file.into(), format!("row {row}: {message}")).on_line(row)
}

pub(super) fn at_cell(file: &str, row: usize, column: usize, message: &str) -> Diagnostic {
    let message = format!("row {row}, column {}: {message}", letters(column));
    Diagnostic::of_file(file.into(), message).on_line(row)
}

/// A column as a spreadsheet names it: A to Z, then AA.
pub(super) fn letters(column: usize) -> String {
    let above = (column / 26).checked_sub(1).map(letters).unwrap_or_default();
    format!("{above}{}", char::from(b'A' + (column % 26) as u8))
}
