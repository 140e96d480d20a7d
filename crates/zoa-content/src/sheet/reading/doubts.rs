//! Rows that are read as units, but may be something else.

use std::collections::{BTreeMap, BTreeSet};

use super::cell::Cell;
use super::grid::{Row, numbers};
use super::header::normalised;
use super::rows::skip_advice;
use super::table::{Table, Unit};
use super::types::Schema;
use crate::Diagnostic;
use crate::sheet::options::SheetOptions;

/// What a row of formulas under the data is called.
const SUMMARIES: [&str; 8] =
    ["total", "totals", "subtotal", "grand_total", "sum", "average", "mean", "median"];

pub(super) fn review(
    table: &mut Table,
    options: &SheetOptions,
    schema: &Schema,
    found: &mut Vec<Diagnostic>,
) {
    review_text_rows(table, options, schema, found);

    let Table { origin, header, columns, units, .. } = &*table;
    if units.is_empty() {
        found.push(
            origin.warning(
                "empty-sheet",
                origin.at_rows(&[header.row], "no unit follows this header"),
            ),
        );
    }
    let mut warn = |code, is_doubtful: &dyn Fn(&Unit) -> bool, what: &str, help: &str| {
        let doubtful: Vec<_> = units.iter().filter(|unit| is_doubtful(unit)).collect();
        if let Some(first) = doubtful.first() {
            let rows = numbers(doubtful.iter().map(|unit| &unit.row));
            let warning = origin.at_rows(&rows, &format!("`{}` {what}", first.id));
            found.push(origin.warning(code, warning.with_help(help)));
        }
    };

    let is_summary = |unit: &Unit| SUMMARIES.contains(&normalised(&unit.id).trim_end_matches(':'));
    let help = "if the row sums up the others, list it under `skip_rows`";
    warn("summary-row", &is_summary, "is read as a unit", help);

    let is_id_only = |unit: &Unit| !columns.is_empty() && unit.row.cells.len() == 1;
    let help = "if the row is a heading, start it with `#`, or list it under `skip_rows`";
    warn("id-only-row", &is_id_only, "is read as a unit with no attributes", help);

    let is_like_types = |unit: &Unit| {
        starts_with_type(&unit.row)
            && !unit.row.has_number()
            && !unit.is_text_row
            && !is_id_only(unit)
    };
    let help = "if the row gives the columns' types, list it under `skip_rows`";
    warn("type-row", &is_like_types, "is read as a unit", help);

    let last_column = header.names.keys().last().copied().unwrap_or(0);
    let is_short =
        |unit: &Unit| !is_id_only(unit) && unit.row.width.is_some_and(|width| width <= last_column);
    warn("short-row", &is_short, "has fewer cells than the header", "see that none is missing");
}

/// Finds rows with words wherever the other rows have numbers, such as one that explains the
/// columns. A row with only one such cell is taken for a slip in that cell, unless it starts with a type.
fn review_text_rows(
    table: &mut Table,
    options: &SheetOptions,
    schema: &Schema,
    found: &mut Vec<Diagnostic>,
) {
    let number_columns = number_columns(table);
    let mut cannot_be_unit = false;
    for unit in &mut table.units {
        let cells = unit.row.cells.iter().filter(|(column, _)| number_columns.contains(column));
        let least = if starts_with_type(&unit.row) { 1 } else { 2 };
        unit.is_text_row =
            cells.clone().count() >= least && cells.clone().all(|(_, cell)| cell.is_words());
        if unit.is_text_row {
            let mut names = cells.map(|(column, _)| &table.columns[column]);
            cannot_be_unit |= names
                .any(|name| schema.attribute(name).is_some() && !schema.is_declared_text(name));
        }
    }
    let rows = numbers(table.units.iter().filter(|unit| unit.is_text_row).map(|unit| &unit.row));
    if rows.is_empty() {
        return;
    }
    let help = format!("if it is no unit, give {}", skip_advice(&rows, options));
    let what = "has text wherever the other rows have numbers";
    if cannot_be_unit {
        found.push(table.origin.at_rows(&rows, what).with_help(help));
        table.units.retain(|unit| !unit.is_text_row);
    } else {
        let warning = table.origin.at_rows(&rows, &format!("{what}, so those columns become text"));
        found.push(table.origin.warning("text-row", warning.with_help(help)));
    }
}

fn starts_with_type(row: &Row) -> bool {
    row.cells.values().next().is_some_and(Cell::is_type_word)
}

/// The columns that hold more numbers than words, in the rows that have any number.
fn number_columns(table: &Table) -> BTreeSet<usize> {
    let mut lead_of_numbers = BTreeMap::<usize, isize>::new();
    for unit in &table.units {
        let cells = unit.row.cells.iter().filter(|(column, _)| table.columns.contains_key(column));
        let cells: Vec<_> = cells.map(|(column, cell)| (*column, cell.is_number())).collect();
        if cells.iter().any(|(_, is_number)| *is_number) {
            for (column, is_number) in cells {
                *lead_of_numbers.entry(column).or_default() += if is_number { 1 } else { -1 };
            }
        }
    }
    lead_of_numbers.into_iter().filter(|(_, lead)| *lead > 0).map(|(column, _)| column).collect()
}
