//! A file as rows of filled cells.

use std::collections::BTreeMap;
use std::path::Path;

use calamine::{DataRef, Reader, Xlsx, XlsxError};
use zoa_world::stats::fault::Severity;

use super::cell::Cell;
use super::place::at_cell;
use crate::Diagnostic;
use crate::files::SourceFile;

pub(super) struct Grid {
    pub(super) file: String,
    /// Empty rows are left out.
    pub(super) rows: Vec<Row>,
    /// It hints at the decimal mark. A workbook counts as having commas.
    pub(super) delimiter: u8,
}

pub(super) struct Row {
    /// From 1, as a spreadsheet shows it.
    pub(super) number: usize,
    /// By column, from 0. Blank ones are left out.
    pub(super) cells: BTreeMap<usize, Cell>,
    /// How many cells a text file gives it, counting blank ones.
    pub(super) width: usize,
}

/// No text holds this. Put after the last row, it shows whether a quote swallowed the end.
const END: &str = "\0";

impl Grid {
    pub(super) fn of_text(file: &SourceFile) -> Result<Self, Diagnostic> {
        let fault = |message: &str| Diagnostic::of_file(file.name.clone(), message);
        if file.text.contains(END) {
            return Err(fault("the file is not UTF-8 text").with_help("save it as CSV UTF-8"));
        }
        let text = file.text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let text = format!("{}\n{END}", text.replace('\r', "\n"));
        let (first, rest) = text.split_once('\n').unwrap_or_default();
        let (delimiter, text, mut number) = match first.trim_matches('"').as_bytes() {
            [b's', b'e', b'p', b'=', delimiter] => (*delimiter, rest, 1),
            _ => (likeliest_delimiter(&text), &*text, 0),
        };

        let mut rows = Vec::new();
        for record in records(text, delimiter) {
            let record = record.map_err(|error| fault(&error.to_string()))?;
            let start = record.position().map_or(0, |at| at.byte() as usize);
            number += 1 + text.as_bytes()[start..].iter().take_while(|it| **it == b'\n').count();
            if record.len() == 1 && &record[0] == END {
                break;
            }
            // A stray quote runs to the end, or to the quote that opens some later cell.
            let is_runaway = |cell: &str| {
                cell.contains(END)
                    || (cell.contains('\n')
                        && cell.contains(char::from(delimiter))
                        && cell.ends_with('"')
                        && cell.matches('"').count() % 2 == 1)
            };
            if let Some(column) = record.iter().position(is_runaway) {
                return Err(at_cell(&file.name, number, column, "a quote is never closed")
                    .with_help("close it, or remove it"));
            }
            let cells = record.iter().map(unquoted).enumerate();
            let cells: BTreeMap<_, _> =
                cells.filter_map(|(column, text)| Some((column, Cell::of_text(text)?))).collect();
            if !cells.is_empty() {
                rows.push(Row { number, cells, width: record.len() });
            }
        }
        Ok(Self { file: file.name.clone(), rows, delimiter })
    }

    pub(super) fn of_workbook(
        path: &Path,
        found: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let file = path.display().to_string();
        let mut filled = worksheets(path)
            .map_err(|error| {
                Diagnostic::of_file(file.clone(), format!("cannot be read as xlsx: {error}"))
            })?
            .into_iter()
            .filter(|(_, rows)| !rows.is_empty());
        let (first, rows) = filled.next().unwrap_or_default();
        found.extend(filled.map(|(name, _)| {
            Diagnostic::of_file(file.clone(), format!("`{name}` is not read, only `{first}`"))
                .with_help("if that worksheet holds units, save it as a file of its own")
                .with_severity(Severity::Warning)
        }));
        Ok(Self { file, rows, delimiter: b',' })
    }
}

/// Cell by cell, since one far-off cell would make a dense range of gigabytes.
fn worksheets(path: &Path) -> Result<Vec<(String, Vec<Row>)>, XlsxError> {
    let mut workbook: Xlsx<_> = calamine::open_workbook(path)?;
    let names = workbook.sheets_metadata().iter();
    let names = names.filter(|it| it.typ == calamine::SheetType::WorkSheet);
    let mut sheets = Vec::new();
    for name in names.map(|it| it.name.clone()).collect::<Vec<_>>() {
        let mut rows = BTreeMap::<u32, BTreeMap<usize, Cell>>::new();
        {
            let mut formulas = workbook.worksheet_cells_reader(&name)?;
            while let Some(formula) = formulas.next_formula()? {
                let (row, column) = formula.get_position();
                if !formula.get_value().is_empty() {
                    let cell = Cell::Unusable("a formula that was saved without its value".into());
                    rows.entry(row).or_default().insert(column as usize, cell);
                }
            }
        }
        let mut values = workbook.worksheet_cells_reader(&name)?;
        while let Some(value) = values.next_cell()? {
            let cell = match value.get_value() {
                DataRef::Empty => continue,
                DataRef::Int(number) => Some(Cell::Number(*number as f64)),
                DataRef::Float(number) => Some(Cell::Number(*number)),
                DataRef::Bool(flag) => Cell::of_text(&flag.to_string()),
                DataRef::String(text) => Cell::of_text(text),
                DataRef::SharedString(text) => Cell::of_text(text),
                DataRef::Error(error) => Some(Cell::Unusable(format!("the error {error}"))),
                _ => Some(Cell::Unusable("a date or a time".into())),
            };
            let (row, column) = value.get_position();
            let cells = rows.entry(row).or_default();
            match cell {
                Some(cell) => cells.insert(column as usize, cell),
                None => cells.remove(&(column as usize)),
            };
        }
        let rows = rows.into_iter().filter(|(_, cells)| !cells.is_empty());
        let rows = rows.map(|(row, cells)| Row { number: row as usize + 1, cells, width: 0 });
        sheets.push((name, rows.collect()));
    }
    Ok(sheets)
}

fn records(text: &str, delimiter: u8) -> csv::StringRecordsIntoIter<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter);
    builder.from_reader(text.as_bytes()).into_records()
}

/// The one that splits the most rows. A tie goes to the later, which is rarer inside cells.
fn likeliest_delimiter(text: &str) -> u8 {
    let split =
        |it: &u8| records(text, *it).take(1000).flatten().filter(|row| row.len() > 1).count();
    let counts = b"|,;\t".map(|delimiter| (split(&delimiter), delimiter));
    let best = counts.into_iter().filter(|(count, _)| *count > 0).max_by_key(|(count, _)| *count);
    best.map_or(b',', |(_, delimiter)| delimiter)
}

/// Quotes after a space are text to `csv`, though nobody who types `a, "b"` means that.
fn unquoted(cell: &str) -> &str {
    let inner = cell.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|_| cell.starts_with(char::is_whitespace)).unwrap_or(cell)
}
