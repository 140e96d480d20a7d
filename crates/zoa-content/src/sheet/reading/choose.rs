//! Chooses a sheet's header, units and ids.

use super::grid::{Grid, Row};
use super::header::{Header, normalised};
use super::ids::Unnamed;
use super::number::Marks;
use super::origin::{Grouped, letters};
use super::table::{Table, Unit};
use super::types::Schema;
use super::{doubts, rows};
use crate::{Diagnostic, SheetOptions};

pub(super) fn table(
    Grid { origin, rows, delimiter }: Grid,
    options: &SheetOptions,
    schema: &Schema,
    found: &mut Vec<Diagnostic>,
) -> Result<Table, Diagnostic> {
    let (header, mut rows) = rows::choose(rows, options, &origin, found)?;
    let mut columns = header.names.clone();
    for name in &options.ignore {
        let ignored = normalised(name);
        if header.column(name).is_some() {
            columns.retain(|_, own| *own != ignored);
        } else if !clear_headless(&mut rows, &header, name) {
            found.push(origin.warning("unused-key", header.lacks(name, "ignore", &origin)));
        }
    }

    let unnamed = Unnamed { origin: &origin, header: &header, columns: &columns, rows };
    let id_columns = unnamed.id_columns(options)?;
    report_headless(&unnamed, &id_columns, found);
    let named = unnamed.named(&id_columns, found);
    for id_column in &id_columns {
        columns.remove(id_column);
        let name = header.names.get(id_column);
        if let Some((column, name)) = columns.iter().find(|(_, own)| Some(*own) == name) {
            let message = format!("`{name}` is also column {}: rename one", letters(*id_column));
            return Err(origin.at_cells(&[header.row], *column, &message));
        }
    }

    let mut units = Vec::new();
    for (id, mut row) in named {
        row.spread_merged(&columns);
        units.push(Unit { id, row, is_text_row: false });
    }
    let cells = units.iter().flat_map(|unit| &unit.row.cells);
    let may_be_numbers = cells.filter(|(column, _)| {
        columns.get(column).is_some_and(|name| !schema.is_declared_text(name))
    });
    let texts = may_be_numbers.filter_map(|(_, cell)| cell.as_text());
    let marks = Marks::of(texts, delimiter, options.decimal_mark);

    let mut table = Table { origin, header, columns, units, marks };
    doubts::review(&mut table, options, schema, found);
    Ok(table)
}

/// Empties the column with these letters, if it has cells and no header.
fn clear_headless(rows: &mut Vec<Row>, header: &Header, name: &str) -> bool {
    let mut filled = rows.iter().flat_map(|row| row.cells.keys().copied());
    let is_meant = |column: &usize| {
        !header.names.contains_key(column) && letters(*column).eq_ignore_ascii_case(name.trim())
    };
    let Some(column) = filled.find(is_meant) else { return false };
    rows.retain_mut(|row| {
        row.cells.remove(&column);
        !row.cells.is_empty()
    });
    true
}

/// A value with no name could only be lost.
fn report_headless(sheet: &Unnamed<'_>, id_columns: &[usize], found: &mut Vec<Diagnostic>) {
    let mut headless = Grouped::default();
    for row in &sheet.rows {
        for (column, cell) in &row.cells {
            if !sheet.header.names.contains_key(column) && !id_columns.contains(column) {
                headless.add(*column, row.number, cell);
            }
        }
    }
    for (column, (first, rows)) in headless.0 {
        let error = sheet.origin.at_cells(&rows, column, &format!("`{first}` has no header"));
        let mut help = format!("name the column, or give `ignore = [\"{}\"]`", letters(column));
        if sheet.rows.iter().any(|row| row.width.is_some()) {
            help += ", or put quotes round a cell that holds a separator";
        }
        found.push(error.with_help(help));
    }
}
