//! Finds a grid's header, its id column, and the rows that are units.

use std::collections::{BTreeMap, BTreeSet};

use zoa_world::stats::fault::Severity;

use super::Request;
use super::cell::Cell;
use super::grid::{Grid, Row};
use super::place::{at_cell, at_row, letters};
use crate::Diagnostic;
use crate::suggest::choose_from;

/// What a row of formulas under the data is called.
const SUMMARIES: [&str; 8] =
    ["total", "totals", "subtotal", "grand_total", "sum", "average", "mean", "median"];

pub(super) struct Table {
    pub(super) file: String,
    pub(super) header_row: usize,
    /// The attributes' headers, [`normalised`], by column.
    pub(super) headers: BTreeMap<usize, String>,
    /// Each with its unit's id.
    pub(super) rows: Vec<(String, Row)>,
    pub(super) delimiter: u8,
}

/// A header in lower case, with an underscore for each run of spaces, hyphens and underscores.
pub(super) fn normalised(header: &str) -> String {
    let words = header.split(|it: char| it.is_whitespace() || it == '-' || it == '_');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_").to_lowercase()
}

impl Table {
    pub(super) fn of(
        Grid { file, mut rows, delimiter }: Grid,
        request: &Request,
        found: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let id_names = match &request.id_column {
            Some(name) => vec![normalised(name)],
            None => vec!["name".into(), "id".into()],
        };
        let position = header_position(&rows, &id_names).ok_or_else(|| {
            Diagnostic::of_file(file.clone(), "the sheet has no header")
                .with_help("put a row of column names above the units")
        })?;
        let body = rows.split_off(position + 1);
        let header = rows.remove(position);
        for row in rows.iter().filter(|row| row.cells.len() > 1) {
            let message = format!("is skipped, as it is above the header in row {}", header.number);
            found.push(at_row(&file, row.number, &message).with_severity(Severity::Warning));
        }

        let all: BTreeMap<_, _> =
            header.cells.iter().map(|(at, cell)| (*at, normalised(&cell.to_string()))).collect();
        let column_of = |name: &String| all.iter().find(|(_, it)| *it == name).map(|(at, _)| *at);
        let missing = |key: &str, name: &str| {
            let headers: Vec<_> = all.values().map(String::as_str).collect();
            at_row(&file, header.number, &format!("there is no column `{name}`, for `{key}`"))
                .with_help(choose_from(name, &headers))
        };
        let id_column = match (id_names.iter().find_map(column_of), &request.id_column) {
            (Some(column), _) => column,
            (None, Some(name)) => return Err(missing("id_column", name)),
            (None, None) => all.keys().next().copied().unwrap_or(0),
        };
        if id_names.iter().all(|name| column_of(name).is_none())
            && let [second, below, ..] = body.as_slice()
            && !second.cells.values().any(Cell::is_number)
            && below
                .cells
                .iter()
                .any(|(at, cell)| cell.is_number() && second.cells.contains_key(at))
        {
            let message = format!("this row or row {} may be the header", second.number);
            return Err(at_row(&file, header.number, &message)
                .with_help("call the column of ids `name`, or give `id_column`"));
        }
        let mut headers = all.clone();
        headers.remove(&id_column);
        for name in &request.ignore {
            headers.retain(|_, header| *header != normalised(name));
            if column_of(&normalised(name)).is_none() {
                found.push(missing("ignore", name).with_severity(Severity::Warning));
            }
        }
        if let Some((column, name)) = headers.iter().find(|(_, it)| **it == all[&id_column]) {
            let message = format!("`{name}` is also column {}: rename one", letters(id_column));
            return Err(at_cell(&file, header.number, *column, &message));
        }

        if body.is_empty() {
            let warning = at_row(&file, header.number, "no unit follows this header");
            found.push(warning.with_severity(Severity::Warning));
        }
        let rows = unit_rows(&file, &header, id_column, &headers, body, found);
        Ok(Self { file, header_row: header.number, headers, rows, delimiter })
    }
}

/// The rows that have an id, each with it.
fn unit_rows(
    file: &str,
    header: &Row,
    id_column: usize,
    headers: &BTreeMap<usize, String>,
    body: Vec<Row>,
    found: &mut Vec<Diagnostic>,
) -> Vec<(String, Row)> {
    let (mut rows, mut headless) = (Vec::new(), BTreeSet::new());
    for row in body {
        let mut fault =
            |column, message: &str| found.push(at_cell(file, row.number, column, message));
        for (column, cell) in row.cells.iter().filter(|(at, _)| !header.cells.contains_key(at)) {
            if headless.insert(*column) {
                let help = "name the column, or put quotes round a cell that holds a separator";
                fault(*column, &format!("`{cell}` has no header: {help}"));
            }
        }
        match row.cells.get(&id_column) {
            None if !row.cells.keys().any(|column| headers.contains_key(column)) => {}
            None => fault(id_column, "the row has no id: give it one, or remove the row"),
            Some(Cell::Unusable(what)) => fault(id_column, &format!("the id is {what}")),
            Some(_) if row.cells == header.cells => fault(id_column, "repeats the header"),
            Some(id) => {
                if row.width <= header.cells.keys().last().copied().unwrap_or(0) && row.width > 0 {
                    let message = "has fewer cells than the header: see that none is missing";
                    let warning = at_row(file, row.number, message);
                    found.push(warning.with_severity(Severity::Warning));
                }
                rows.push((id.to_string(), row));
            }
        }
    }
    for (id, row) in
        rows.iter().filter(|(id, _)| SUMMARIES.contains(&normalised(id).trim_end_matches(':')))
    {
        let warning = at_row(file, row.number, &format!("`{id}` is read as a unit"))
            .with_help("if the row sums up the others, remove it");
        found.push(warning.with_severity(Severity::Warning));
    }
    rows
}

/// A title is narrow. A header is wide, holds no numbers, and most often names the id column.
fn header_position(rows: &[Row], id_names: &[String]) -> Option<usize> {
    let widest = rows.iter().map(|row| row.cells.len()).max()?;
    let is_wide = |row: &Row| row.cells.len() * 2 > widest;
    let is_words = |row: &Row| !row.cells.values().any(Cell::is_number);
    let is_named =
        |row: &Row| row.cells.values().any(|it| id_names.contains(&normalised(&it.to_string())));
    let first_wide = rows.iter().position(is_wide)?;
    rows.iter()
        .position(|row| is_wide(row) && is_words(row) && is_named(row))
        .or_else(|| rows[..=first_wide].iter().rposition(is_named))
        .or_else(|| is_words(&rows[first_wide]).then_some(first_wide))
}
