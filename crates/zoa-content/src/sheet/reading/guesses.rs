//! Numbers that are read in the likeliest way, but may mean something else.

use std::collections::HashSet;

use zoa_world::units::Value;

use super::number;
use super::origin::Grouped;
use super::table::Table;
use crate::Diagnostic;

/// Gathers them from the cells of one sheet.
pub(super) struct Guesses<'a> {
    table: &'a Table,
    /// Nothing but their cells says that these hold numbers.
    open_columns: HashSet<usize>,
    percentage_columns: HashSet<usize>,
    /// With the column of the first cell, and what is said of it.
    found: Grouped<Doubt, (usize, String)>,
}

/// One key settles `Thousands` for the whole sheet. The others are about a column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Doubt {
    OtherMark(usize),
    NoPercentSign(usize),
    List(usize),
    Thousands,
}

impl<'a> Guesses<'a> {
    pub(super) fn new(table: &'a Table, open_columns: HashSet<usize>) -> Self {
        let cells = table.units.iter().flat_map(|unit| &unit.row.cells);
        let percentages =
            cells.filter(|(_, cell)| cell.as_text().is_some_and(number::is_percentage));
        let percentage_columns = percentages.map(|(column, _)| *column).collect();
        Self { table, open_columns, percentage_columns, found: Grouped::default() }
    }

    /// Looks at a text that was read as `value`.
    pub(super) fn review(&mut self, row: usize, column: usize, text: &str, value: &Value) {
        let Some(number) = value.as_number() else { return };
        let marks = self.table.marks;
        let lacks_sign = self.percentage_columns.contains(&column) && !number::is_percentage(text);
        let (doubt, though) = if let Some(usual) = marks.at_odds_with(text) {
            (Doubt::OtherMark(column), format!("the sheet's decimal mark is `{}`", usual.as_char()))
        } else if lacks_sign && number.abs() > 1.0 {
            (Doubt::NoPercentSign(column), "other cells here are percentages".into())
        } else if self.open_columns.contains(&column) && marks.may_be_list(text) {
            (Doubt::List(column), "it may be a list".into())
        } else if marks.may_group_thousands(text) {
            (Doubt::Thousands, "its point may group thousands".into())
        } else {
            return;
        };
        self.found.add(
            doubt,
            row,
            (column, format!("`{text}` is read as {value}, though {though}")),
        );
    }

    pub(super) fn report(self, found: &mut Vec<Diagnostic>) {
        for (doubt, ((column, what), rows)) in self.found.0 {
            let (code, help) = match doubt {
                Doubt::OtherMark(_) => (
                    "mixed-decimal-marks",
                    "write it with that mark, or declare the attribute as text",
                ),
                Doubt::NoPercentSign(_) => ("doubtful-number", "write it with `%` too"),
                Doubt::List(_) => (
                    "doubtful-number",
                    "declare the attribute as text or, for numbers, give `decimal_mark`",
                ),
                Doubt::Thousands => ("doubtful-number", "give `decimal_mark`"),
            };
            let warning = self.table.at_cells(&rows, column, &what).with_help(help);
            found.push(self.table.origin.warning(code, warning));
        }
    }
}
