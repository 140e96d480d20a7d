//! Chooses the header, and the rows that are units.

use std::collections::{BTreeSet, HashSet};

use super::cell::Cell;
use super::grid::{Row, numbers};
use super::header::{Header, normalised};
use super::ids;
use super::origin::Origin;
use crate::Diagnostic;
use crate::sheet::options::SheetOptions;

/// Gives the header, and the rows below it that are units.
pub(super) fn choose(
    mut rows: Vec<Row>,
    options: &SheetOptions,
    origin: &Origin,
    found: &mut Vec<Diagnostic>,
) -> Result<(Header, Vec<Row>), Diagnostic> {
    drop_skipped(&mut rows, options, origin, found);
    let id_names = ids::names(options);
    let Some(position) = header_position(&rows, &id_names) else {
        return Err(no_header(&rows, origin));
    };
    let mut body = rows.split_off(position + 1);
    let header = rows.remove(position);
    warn_of_rows_above(&rows, &header, origin, found);

    drop_comments(&mut body, origin, found);
    drop_type_rows(&mut body);
    drop_repeated_headers(&mut body, &header, origin, found);
    refuse_stacked_header(&header, &body, &id_names, options, origin)?;
    Ok((Header::of(&header), body))
}

/// The advice to leave out these rows, beside those that are already.
pub(super) fn skip_advice(rows: &[usize], options: &SheetOptions) -> String {
    let all: BTreeSet<_> = rows.iter().chain(&options.skip_rows).collect();
    format!("`skip_rows = {:?}`", Vec::from_iter(all))
}

fn drop_skipped(
    rows: &mut Vec<Row>,
    options: &SheetOptions,
    origin: &Origin,
    found: &mut Vec<Diagnostic>,
) {
    let mut unmet: BTreeSet<_> = options.skip_rows.iter().copied().collect();
    rows.retain(|row| !unmet.remove(&row.number));
    if !unmet.is_empty() {
        let warning = origin
            .at_rows(&Vec::from_iter(unmet), "is listed under `skip_rows`, but is empty")
            .with_help("see whether the rows have moved; they count from 1");
        found.push(origin.warning("unused-key", warning));
    }
}

/// A title is narrow. A header is wide, holds no numbers, and most often names the id column.
/// It may start with `#`, but a comment further down may be of any width, and say anything.
fn header_position(rows: &[Row], id_names: &[String]) -> Option<usize> {
    let is_plain = |row: &Row| row.after_hash().is_none();
    let widest = rows.iter().map(|row| (is_plain(row), row.cells.len())).max()?.1;
    let is_wide = |row: &Row| row.cells.len() * 2 > widest;
    let is_named = |row: &Row| id_columns(row, id_names).next().is_some();
    let first_wide = rows.iter().position(is_wide)?;
    let first_plain = rows.iter().find(|row| is_plain(row) && is_wide(row));
    let is_comment =
        |row: &Row| !is_plain(row) && first_plain.is_some_and(|above| above.number < row.number);
    rows.iter()
        .position(|row| is_wide(row) && !row.has_number() && is_named(row) && !is_comment(row))
        .or_else(|| rows[..=first_wide].iter().rposition(is_named))
        .or_else(|| (!rows[first_wide].has_number()).then_some(first_wide))
}

fn no_header(rows: &[Row], origin: &Origin) -> Diagnostic {
    let Some(first) = rows.iter().find(|row| row.has_number()) else {
        return origin
            .error("the sheet has no header")
            .with_help("put a row of column names above the units");
    };
    origin.at_rows(&[first.number], "has numbers, and there is no header above it").with_help(
        "add a row of column names; if it is the header, give `id_column`, \
         and if it is a title, `skip_rows`",
    )
}

fn id_columns(header: &Row, id_names: &[String]) -> impl Iterator<Item = usize> {
    let is_id = |cell: &Cell| id_names.contains(&normalised(&cell.to_string()));
    header.cells.iter().filter(move |(_, cell)| is_id(cell)).map(|(column, _)| *column)
}

/// One cell is a title, and needs no word.
fn warn_of_rows_above(above: &[Row], header: &Row, origin: &Origin, found: &mut Vec<Diagnostic>) {
    let rows = numbers(above.iter().filter(|row| row.cells.len() > 1));
    if !rows.is_empty() {
        let message = format!("is skipped, as it is above the header in row {}", header.number);
        let warning = origin.at_rows(&rows, &message).with_help(
            "if that is meant, list it under `skip_rows`; if it is the header, give `id_column`",
        );
        found.push(origin.warning("unread-row", warning));
    }
}

fn drop_comments(body: &mut Vec<Row>, origin: &Origin, found: &mut Vec<Diagnostic>) {
    let is_plain = |cell: &Cell| !cell.as_text().is_some_and(|text| text.starts_with('#'));
    let plain_cells = body.iter().flat_map(|row| &row.cells).filter(|(_, cell)| is_plain(cell));
    let plain_columns: HashSet<_> = plain_cells.map(|(column, _)| *column).collect();
    let is_comment = |row: &mut Row| {
        let Some((column, text)) = row.after_hash() else { return false };
        // A whole column may hold numbers or colours, such as `#001` or `#ff0000`.
        let is_code = !text.is_empty() && text.chars().all(|it| it.is_ascii_hexdigit());
        !is_code || plain_columns.contains(&column)
    };
    let comments: Vec<_> = body.extract_if(.., is_comment).collect();
    if !comments.is_empty() {
        let warning = origin
            .at_rows(&numbers(&comments), "starts with `#`, so it is left out as a comment")
            .with_help("if it is a unit, remove the `#`");
        found.push(origin.warning("comment-row", warning));
    }
}

/// Such as `string, int32, float[]`. Units may have such names too, so the row must also come first,
/// or reach into a column with numbers.
fn drop_type_rows(body: &mut Vec<Row>) {
    let first = body.first().map(|row| row.number);
    let numbers = body.iter().flat_map(|row| &row.cells).filter(|(_, cell)| cell.is_number());
    let with_numbers: HashSet<_> = numbers.map(|(column, _)| *column).collect();
    body.retain(|row| {
        let is_types = row.cells.len() > 1 && row.cells.values().all(Cell::is_type_word);
        let is_among_numbers = row.cells.keys().any(|column| with_numbers.contains(column));
        !(is_types && (Some(row.number) == first || is_among_numbers))
    });
}

fn drop_repeated_headers(
    body: &mut Vec<Row>,
    header: &Row,
    origin: &Origin,
    found: &mut Vec<Diagnostic>,
) {
    let names = |row: &Row| -> BTreeSet<_> { Header::of(row).names.into_values().collect() };
    let header_names = names(header);
    // In any order, since a second table may arrange its columns in another way.
    let is_repeat =
        |row: &mut Row| row.cells.len() == header.cells.len() && names(row) == header_names;
    let repeats: Vec<_> = body.extract_if(.., is_repeat).collect();
    if let Some(column) = header.cells.keys().next().filter(|_| !repeats.is_empty()) {
        let error = origin.at_cells(&numbers(&repeats), *column, "repeats the header");
        found.push(error.with_help(
            "if its columns are in the same order, remove the row, or list it under `skip_rows`",
        ));
    }
}

/// A row right below the header is a part of it if nothing marks it as a unit, and it either has
/// words above numbers or names columns that the header does not.
fn refuse_stacked_header(
    header: &Row,
    body: &[Row],
    id_names: &[String],
    options: &SheetOptions,
    origin: &Origin,
) -> Result<(), Diagnostic> {
    let ids: Vec<_> = id_columns(header, id_names).collect();
    let leftmost = body.iter().chain([header]).filter_map(|row| row.cells.keys().next()).min();
    let first_unit = body.iter().find(|row| row.has_number());
    let is_own = |row: &Row, column: &usize| {
        // An id's header may be merged down through all the rows of the header.
        let name_in = |row: &Row| Some(normalised(&row.cells.get(column)?.to_string()));
        row.cells.contains_key(column) && name_in(row) != name_in(header)
    };
    let is_part = |row: &&Row| {
        let is_above_number = |column| {
            first_unit.and_then(|unit| unit.cells.get(column)).is_some_and(Cell::is_number)
        };
        let has_words_above_numbers = !row.has_number() && row.cells.keys().any(is_above_number);
        let fills_gap = row.cells.keys().any(|column| !header.cells.contains_key(column));
        if ids.is_empty() {
            has_words_above_numbers || (fills_gap && !leftmost.is_some_and(|it| is_own(row, it)))
        } else {
            !ids.iter().any(|column| is_own(row, column)) && (has_words_above_numbers || fills_gap)
        }
    };
    // Without a column of ids to go by, further rows of words may as well be units.
    let most = if ids.is_empty() { 1 } else { body.len() };
    let parts: Vec<_> = body.iter().take(most).take_while(is_part).collect();
    let Some(&last) = parts.last() else { return Ok(()) };

    let filled = body[parts.len()..].iter().flat_map(|row| row.cells.keys());
    let filled: BTreeSet<_> = filled.filter(|column| Some(*column) != leftmost).collect();
    let names_all = |row: &&Row| {
        let names: HashSet<_> =
            filled.iter().filter_map(|it| row.cells.get(it)).map(Cell::to_string).collect();
        names.len() == filled.len() && !row.has_number()
    };
    let likeliest_first = if ids.is_empty() { [last, header] } else { [header, last] };
    let skip_all_but = |kept: usize| {
        let mut others = numbers(parts.iter().copied().chain([header]));
        others.retain(|number| *number != kept);
        skip_advice(&others, options)
    };
    let complete = numbers(likeliest_first.into_iter().filter(names_all));
    let ways: Vec<_> =
        complete.iter().map(|row| format!("from row {row}, give {}", skip_all_but(*row))).collect();
    let help = if ways.is_empty() {
        let row = header.number;
        format!("write each column's whole name in row {row}, and give {}", skip_all_but(row))
    } else {
        format!("to take the columns' names {}", ways.join("; "))
    };
    let message =
        format!("this row or row {} may be the header, and a sheet has only one", last.number);
    Err(origin.at_rows(&[header.number], &message).with_help(help))
}
