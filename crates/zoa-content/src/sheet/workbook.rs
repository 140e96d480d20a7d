//! An xlsx file as a grid.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, Xlsx, XlsxError};
use zip::ZipArchive;
use zoa_world::stats::fault::Severity;

use super::cell::Cell;
use super::grid::{Grid, Row};
use crate::Diagnostic;
use crate::files::{MAX_BYTES, too_large};

pub(super) fn read(
    file: String,
    bytes: &[u8],
    found: &mut Vec<Diagnostic>,
) -> Result<Grid, Diagnostic> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(too_large(file));
    }
    let sheets = worksheets(bytes).map_err(|error| {
        Diagnostic::of_file(file.clone(), format!("cannot be read as xlsx: {error}"))
    })?;
    let Some(sheets) = sheets else {
        return Err(Diagnostic::of_file(file, "unpacked, the file is past the limit of 64 MiB")
            .with_help("split it into several, or save it as CSV"));
    };
    let mut filled = sheets.into_iter().filter(|(_, rows)| !rows.is_empty());
    let (first, rows) = filled.next().unwrap_or_default();
    found.extend(filled.map(|(name, _)| {
        Diagnostic::of_file(file.clone(), format!("`{name}` is not read, only `{first}`"))
            .with_help("if that worksheet holds units, save it as a file of its own")
            .with_severity(Severity::Warning)
    }));
    Ok(Grid { file, rows, delimiter: b',' })
}

/// By unpacking it, since the sizes that a zip states need not be true.
fn fits_unpacked(zipped: &[u8]) -> Result<bool, XlsxError> {
    let mut archive = ZipArchive::new(Cursor::new(zipped))?;
    let mut room = MAX_BYTES + 1;
    for index in 0..archive.len() {
        // A broken part is reported if it turns out to be needed.
        if let Ok(part) = archive.by_index(index) {
            let mut part = part.take(room);
            _ = io::copy(&mut part, &mut io::sink());
            room = part.limit();
        }
    }
    Ok(room > 0)
}

type Worksheet = (String, Vec<Row>);

/// Cell by cell, since one far-off cell would make a dense range of gigabytes. It gives `None` for a
/// workbook that is too large.
fn worksheets(zipped: &[u8]) -> Result<Option<Vec<Worksheet>>, XlsxError> {
    if !fits_unpacked(zipped)? {
        return Ok(None);
    }
    let mut workbook = Xlsx::new(Cursor::new(zipped))?;
    let names = workbook.sheets_metadata().iter().filter(|it| it.typ == SheetType::WorkSheet);
    let (mut sheets, mut bytes) = (Vec::new(), 0);
    for name in names.map(|it| it.name.clone()).collect::<Vec<_>>() {
        let mut rows = BTreeMap::<u32, BTreeMap<usize, Cell>>::new();
        let mut cells = workbook.worksheet_cells_reader(&name)?;
        while let Some(record) = cells.next_cell_with_formula_metadata()? {
            // A text is stored once, however many cells hold it.
            bytes += if let DataRef::SharedString(text) = record.value { text.len() } else { 1 };
            if bytes as u64 > MAX_BYTES {
                return Ok(None);
            }
            if let Some(cell) = cell(&record.value, record.formula.is_some()) {
                let (row, column) = record.pos;
                rows.entry(row).or_default().insert(column as usize, cell);
            }
        }
        let row = |(row, cells)| Row { number: row as usize + 1, cells, width: 0 };
        sheets.push((name, rows.into_iter().map(row).collect()));
    }
    Ok(Some(sheets))
}

fn cell(value: &DataRef<'_>, has_formula: bool) -> Option<Cell> {
    match value {
        DataRef::Empty => {
            has_formula.then(|| Cell::Unusable("a formula that was saved without its value".into()))
        }
        DataRef::Int(number) => Some(Cell::Number(*number as f64)),
        DataRef::Float(number) => Some(Cell::Number(*number)),
        DataRef::Bool(flag) => Cell::of_text(&flag.to_string()),
        DataRef::String(text) => Cell::of_text(text),
        DataRef::SharedString(text) => Cell::of_text(text),
        DataRef::Error(error) => Some(Cell::Unusable(format!("the error {error}"))),
        _ => Some(Cell::Unusable("a date or a time".into())),
    }
}
