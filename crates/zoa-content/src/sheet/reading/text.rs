//! A CSV or TSV file as a grid.

use std::collections::BTreeMap;

use zoa_world::stats::fault::MAX_COUNT;

use super::cell::Cell;
use super::grid::{Grid, Row};
use super::origin::Origin;
use crate::Diagnostic;
use crate::files::{MAX_BYTES, too_large};

/// No text holds this. Put after the last row, it shows whether a quote swallowed the end.
const END: &str = "\0";

pub(super) fn read(origin: Origin, bytes: &[u8]) -> Result<Grid, Diagnostic> {
    if origin.worksheet.is_some() {
        return Err(origin
            .error("only an xlsx file has worksheets")
            .with_help("remove `worksheet`"));
    }
    if bytes.len() as u64 > MAX_BYTES {
        return Err(too_large(origin.file));
    }
    // A byte-order mark overrides the encoding, so this reads UTF-16 too.
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed || text.contains(END) {
        return Err(origin.error("the file is not UTF-8 text").with_help("save it as CSV UTF-8"));
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let text = format!("{text}\n{END}");
    let (first, rest) = text.split_once('\n').unwrap_or_default();
    let (delimiter, text, mut number) = match first.trim_matches('"').as_bytes() {
        [b's', b'e', b'p', b'=', delimiter] => (*delimiter, rest, 1),
        _ => (likeliest_delimiter(&text), &*text, 0),
    };

    let mut rows = Vec::new();
    for record in records(text, delimiter) {
        let record = record.map_err(|error| origin.error(error.to_string()))?;
        let start = record.position().map_or(0, |at| at.byte() as usize);
        number += 1 + text.as_bytes()[start..].iter().take_while(|it| **it == b'\n').count();
        if record.len() == 1 && &record[0] == END {
            break;
        }
        if let Some(column) = record.iter().position(|cell| is_runaway(cell, delimiter)) {
            let unclosed = origin.at_cells(&[number], column, "a quote is never closed");
            return Err(unclosed.with_help("close it, or remove it"));
        }
        if let Some(column) = record.iter().position(is_split_inside_quotes)
            && !may_be_comment(&record)
        {
            let split = origin.at_cells(&[number], column, "a quote after a space does not count");
            return Err(split.with_help("remove the space before it"));
        }
        // Besides the header, and the column of ids. The exact count comes later.
        let filled = record.iter().filter(|cell| !cell.trim().is_empty()).count();
        if filled > 0 && rows.len().max(filled - 1) > MAX_COUNT as usize {
            return Err(origin.too_many());
        }
        let cells = record.iter().map(unquoted).enumerate();
        let cells: BTreeMap<_, _> =
            cells.filter_map(|(column, text)| Some((column, Cell::written(text)?))).collect();
        if !cells.is_empty() {
            rows.push(Row { number, cells, width: Some(record.len()), merged: Vec::new() });
        }
    }
    Ok(Grid { origin, rows, delimiter })
}

/// A stray quote runs to the end, or to the quote that opens some later cell.
fn is_runaway(cell: &str, delimiter: u8) -> bool {
    cell.contains(END)
        || (cell.contains('\n')
            && cell.contains(char::from(delimiter))
            && cell.ends_with('"')
            && cell.matches('"').count() % 2 == 1)
}

/// The first half of `a, "b, c"`, which would move the cells after it to the wrong columns.
fn is_split_inside_quotes(cell: &str) -> bool {
    cell.starts_with(' ') && cell.trim_start().starts_with('"') && cell.matches('"').count() == 1
}

fn records(text: &str, delimiter: u8) -> csv::StringRecordsIntoIter<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter);
    builder.from_reader(text.as_bytes()).into_records()
}

fn may_be_comment(record: &csv::StringRecord) -> bool {
    record.get(0).is_some_and(|first| first.trim_start().starts_with('#'))
}

/// The one that splits the most rows. A tie goes to the one that splits the most comments, and then
/// to the later, which is rarer inside cells.
fn likeliest_delimiter(text: &str) -> u8 {
    let split_by = |delimiter: &u8| {
        let split = records(text, *delimiter).take(1000).flatten().filter(|row| row.len() > 1);
        let (comments, rows): (Vec<_>, Vec<_>) = split.partition(may_be_comment);
        (rows.len(), comments.len())
    };
    let counts = b"|,;\t".map(|delimiter| (split_by(&delimiter), delimiter));
    let best =
        counts.into_iter().filter(|(count, _)| *count > (0, 0)).max_by_key(|(count, _)| *count);
    best.map_or(b',', |(_, delimiter)| delimiter)
}

/// Quotes after a space are text to `csv`, though nobody who types `a, "b"` means that.
fn unquoted(cell: &str) -> &str {
    let inner = cell.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|_| cell.starts_with(char::is_whitespace)).unwrap_or(cell)
}
