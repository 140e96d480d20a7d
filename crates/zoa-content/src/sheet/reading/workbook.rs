//! An xlsx file as a grid.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, Sheet, SheetType, SheetVisible, Xlsx, XlsxError};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::cell::Cell;
use super::grid::{Grid, Row};
use super::origin::Origin;
use crate::Diagnostic;
use crate::files::{MAX_BYTES, too_large};
use crate::suggest::{choose_from, listed};

const RECALCULATE: &str = "open the workbook in a spreadsheet, recalculate it, and save it";

pub(super) fn read(
    origin: Origin,
    bytes: &[u8],
    found: &mut Vec<Diagnostic>,
) -> Result<Grid, Diagnostic> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(too_large(origin.file));
    }
    match Workbook::open(bytes).and_then(|mut workbook| workbook.chosen_rows(&origin, found)) {
        Ok(rows) => Ok(Grid { origin, rows, delimiter: b',' }),
        Err(Unreadable::Reported(diagnostic)) => Err(diagnostic),
        Err(Unreadable::TooLarge) => Err(origin
            .error("unpacked, the file is past the limit of 64 MiB")
            .with_help("split it into several, or save it as CSV")),
        Err(Unreadable::Xlsx(XlsxError::Password)) => {
            Err(origin.error("the workbook has a password").with_help("save it without one"))
        }
        Err(Unreadable::Xlsx(error)) => Err(origin
            .error(format!("cannot be read as xlsx: {error}"))
            .with_help("open it in a spreadsheet, and save it as xlsx")),
    }
}

enum Unreadable {
    Xlsx(XlsxError),
    TooLarge,
    Reported(Diagnostic),
}

impl From<XlsxError> for Unreadable {
    fn from(error: XlsxError) -> Self {
        Self::Xlsx(error)
    }
}

struct Workbook<'a> {
    xlsx: Xlsx<Cursor<&'a [u8]>>,
    /// Whether it says that its formulas are yet to be worked out.
    awaits_calculation: bool,
    /// How many more bytes of cells may be made.
    room: u64,
}

impl<'a> Workbook<'a> {
    fn open(zipped: &'a [u8]) -> Result<Self, Unreadable> {
        let mut awaits_calculation = false;
        // What is no zip, such as a workbook with a password, is for `calamine` to name.
        if let Ok(mut archive) = ZipArchive::new(Cursor::new(zipped)) {
            if !fits_unpacked(&mut archive) {
                return Err(Unreadable::TooLarge);
            }
            awaits_calculation = says_uncalculated(&mut archive);
        }
        Ok(Self { xlsx: Xlsx::new(Cursor::new(zipped))?, awaits_calculation, room: MAX_BYTES })
    }

    /// Those of the worksheet that was asked for, or else of the first visible one that has any.
    fn chosen_rows(
        &mut self,
        origin: &Origin,
        found: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Row>, Unreadable> {
        let mut sheets: Vec<Sheet> = self.xlsx.sheets_metadata().to_vec();
        sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
        let names: Vec<_> = sheets.iter().map(|sheet| sheet.name.as_str()).collect();
        if let Some(wanted) = &origin.worksheet {
            let folded = |name: &str| name.trim().to_lowercase();
            let Some(name) = names.iter().find(|name| folded(name) == folded(wanted)) else {
                let missing = origin.error(format!("there is no worksheet `{wanted}`"));
                return Err(Unreadable::Reported(missing.with_help(choose_from(wanted, &names))));
            };
            return self.rows(name, origin, found);
        }

        let mut filled = Vec::new();
        for sheet in sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible) {
            if self.has_cells(&sheet.name)? {
                filled.push(sheet.name.as_str());
            }
        }
        let Some((first, others)) = filled.split_first() else {
            let help = format!("to read a hidden one, give `worksheet`: it has {}", listed(&names));
            return Err(Unreadable::Reported(
                origin.error("no visible worksheet has cells").with_help(help),
            ));
        };
        if !others.is_empty() {
            let warning = origin
                .error(format!("only the worksheet `{first}` is read, and not {}", listed(others)))
                .with_help(
                    "give `worksheet`, in one entry of `[[sheets]]` for each that holds units",
                );
            found.push(origin.warning("unread-worksheet", warning));
        }
        self.rows(first, origin, found)
    }

    fn has_cells(&mut self, worksheet: &str) -> Result<bool, XlsxError> {
        let mut records = self.xlsx.worksheet_cells_reader(worksheet)?;
        while let Some(record) = records.next_cell_with_formula_metadata()? {
            if record.formula.is_some() || cell(&record.value).is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether some formula has a value that cannot be a placeholder.
    fn has_results(&mut self, worksheet: &str) -> Result<bool, XlsxError> {
        let mut records = self.xlsx.worksheet_cells_reader(worksheet)?;
        while let Some(record) = records.next_cell_with_formula_metadata()? {
            let is_placeholder = [DataRef::Empty, DataRef::Float(0.0)].contains(&record.value);
            if record.formula.is_some() && !is_placeholder {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Cell by cell, since one far-off cell would make a dense range of gigabytes.
    fn rows(
        &mut self,
        worksheet: &str,
        origin: &Origin,
        found: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Row>, Unreadable> {
        let has_results = !self.awaits_calculation || self.has_results(worksheet)?;
        let mut doubtful_zeros = Vec::new();
        let merged = self.xlsx.merge_cells_by_sheet_name(worksheet)?;
        let mut rows = BTreeMap::<u32, Row>::new();
        let mut records = self.xlsx.worksheet_cells_reader(worksheet)?;
        while let Some(record) = records.next_cell_with_formula_metadata()? {
            // Programs that cannot calculate store no value, or 0.
            let is_zero = self.awaits_calculation && record.value == DataRef::Float(0.0);
            let is_placeholder = record.value == DataRef::Empty || (is_zero && !has_results);
            if record.formula.is_some() && is_zero && has_results {
                doubtful_zeros.push(record.pos);
            }
            let cell = if record.formula.is_some() && is_placeholder {
                Cell::Unusable {
                    what: "a formula that was never worked out".into(),
                    advice: RECALCULATE,
                }
            } else if let Some(cell) = cell(&record.value) {
                cell
            } else {
                continue;
            };
            take_room(&mut self.room, &cell, 1)?;
            let (row, column) = record.pos;
            let row = rows
                .entry(row)
                .or_insert_with(|| Row { number: row as usize + 1, ..Row::default() });
            row.cells.insert(column as usize, cell);
        }

        found.extend(zeros_warning(&doubtful_zeros, origin));

        for area in merged {
            let ((top, left), (bottom, right)) = (area.start, area.end);
            let columns = left as usize..=right as usize;
            let corner = rows.get(&top).and_then(|row| row.cells.get(columns.start())).cloned();
            let Some(cell) = corner.filter(|_| top <= bottom && left <= right) else { continue };
            // A row with no cell of its own only makes the one above it taller, and stays empty.
            for (_, row) in rows.range_mut(top..=bottom) {
                take_room(&mut self.room, &cell, u64::from(right - left) + 1)?;
                // Some programs keep the values that a merge has hidden.
                row.cells.extract_if(columns.clone(), |_, _| true).for_each(drop);
                row.cells.insert(*columns.start(), cell.clone());
                row.merged.push(columns.clone());
            }
        }
        Ok(rows.into_values().collect())
    }
}

/// For formulas that show 0, by row and column, where others show real values.
fn zeros_warning(cells: &[(u32, u32)], origin: &Origin) -> Option<Diagnostic> {
    let (_, column) = cells.first()?;
    let mut rows: Vec<_> = cells.iter().map(|(row, _)| *row as usize + 1).collect();
    rows.dedup();
    let what = "a formula is read as 0, though the workbook says that it may not be worked out";
    let warning = origin.at_cells(&rows, *column as usize, what).with_help(RECALCULATE);
    Some(origin.warning("doubtful-number", warning))
}

/// A text is stored once however many cells hold it, so a small file can describe a vast grid.
fn take_room(room: &mut u64, cell: &Cell, copies: u64) -> Result<(), Unreadable> {
    let size = cell.as_text().map_or(0, str::len).max(size_of::<f64>()) as u64;
    *room = room.checked_sub(size.saturating_mul(copies)).ok_or(Unreadable::TooLarge)?;
    Ok(())
}

fn cell(value: &DataRef<'_>) -> Option<Cell> {
    match value {
        DataRef::Empty => None,
        DataRef::Int(number) => Some(Cell::Number(*number as f64)),
        DataRef::Float(number) => Some(Cell::Number(without_noise(*number))),
        DataRef::Bool(flag) => Cell::text(&flag.to_string()),
        DataRef::String(text) => Cell::text(text),
        DataRef::SharedString(text) => Cell::text(text),
        DataRef::Error(error) => Some(Cell::error(error)),
        _ => Some(Cell::Unusable { what: "a date or a time".into(), advice: "replace it" }),
    }
}

/// A spreadsheet shows 15 digits, and stores 100 × 1.1 as 110.00000000000001. A number that is short
/// as it is shown is taken as shown. One that fills the digits, such as a third, keeps them all.
fn without_noise(number: f64) -> f64 {
    let rounded = |digits: usize| format!("{number:.*e}", digits - 1).parse().unwrap_or(number);
    if number.fract() != 0.0 && rounded(15) == rounded(12) { rounded(15) } else { number }
}

/// By unpacking it, since the sizes that a zip states need not be true.
fn fits_unpacked(archive: &mut ZipArchive<Cursor<&[u8]>>) -> bool {
    let mut room = MAX_BYTES + 1;
    for index in 0..archive.len() {
        // A broken part is reported if it turns out to be needed.
        if let Ok(part) = archive.by_index(index) {
            let mut part = part.take(room);
            _ = io::copy(&mut part, &mut io::sink());
            room = part.limit();
        }
    }
    room > 0
}

/// Reads the workbook's settings for calculation, which `calamine` does not.
fn says_uncalculated(archive: &mut ZipArchive<Cursor<&[u8]>>) -> bool {
    let Ok(Ok(xml)) = archive.by_name("xl/workbook.xml").map(io::read_to_string) else {
        return false;
    };
    let is = |tag: &BytesStart<'_>, key: &str, spellings: [&str; 2]| matches!(tag.try_get_attribute(key), Ok(Some(found)) if spellings.contains(&&*found.value));
    let mut reader = quick_xml::Reader::from_str(&xml);
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) if tag.local_name().as_ref() == "calcPr" => {
                return is(&tag, "fullCalcOnLoad", ["1", "true"])
                    || is(&tag, "calcOnSave", ["0", "false"])
                    || is(&tag, "calcCompleted", ["0", "false"]);
            }
            Ok(Event::Eof) | Err(_) => return false,
            Ok(_) => {}
        }
    }
}
