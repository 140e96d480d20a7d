//! Reads the sheets that a pack asks for.
//!
//! A file becomes a `grid` of cells, by way of `text` or `workbook`. Then `choose` makes a `table` of it:
//! `rows` finds the header and the units, and `ids` names them. `types` types the columns. `doubts` warns
//! of rows that look wrong, and `guesses` of numbers that do. `units` hands the result to the catalog.

mod cell;
mod choose;
mod doubts;
mod grid;
mod guesses;
mod header;
mod ids;
mod number;
mod origin;
mod rows;
mod table;
mod text;
mod types;
mod units;
mod value;
mod words;
mod workbook;

use std::collections::HashSet;

use grid::Grid;
use origin::Origin;
use types::Schema;
pub(crate) use units::Rows;
use zoa_world::RulesBuilder;

use super::requests::{Request, Sheets};
use crate::Diagnostic;
use crate::files::{ends_with, read_bytes, without_dots};

impl Sheets {
    /// Adds their units and inferred attributes to the rules, unless they are more definitions
    /// than there is `room` for.
    pub(crate) fn read(
        mut self,
        mut room: usize,
        rules: &mut RulesBuilder,
        found: &mut Vec<Diagnostic>,
    ) -> Option<Rows> {
        let requests = self.take_requests();
        if requests.is_empty() {
            return Some(Rows::default());
        }
        let schema = Schema::of(rules);
        let mut undeclared = HashSet::new();
        let mut tables = Vec::new();
        for request in &requests {
            let grid = self.grid(request, found);
            let table =
                match grid.and_then(|grid| choose::table(grid, &request.options, &schema, found)) {
                    Ok(table) => table,
                    Err(fault) => {
                        found.push(fault);
                        continue;
                    }
                };
            let names = table.columns.values().filter(|name| schema.attribute(name).is_none());
            let new_attributes = names.filter(|name| undeclared.insert((*name).clone())).count();
            let Some(left) = room.checked_sub(new_attributes + table.units.len()) else {
                found.push(table.origin.too_many());
                return None;
            };
            room = left;
            tables.push(table);
        }
        Some(units::add(&tables, schema, &mut rules.units, found))
    }

    fn grid(&self, request: &Request, found: &mut Vec<Diagnostic>) -> Result<Grid, Diagnostic> {
        let path = &request.path;
        let origin = Origin::new(path, request.options.worksheet.clone());
        if let Some(file) = self.given.iter().find(|file| file.path == *path) {
            return text::read(origin, file.text.as_bytes());
        }
        if [".xls", ".xlsb", ".ods"].iter().any(|ending| ends_with(path, ending)) {
            return Err(origin
                .error("this format cannot be read")
                .with_help("save it as xlsx or CSV"));
        }
        let from_disk;
        let bytes = match (self.offered.get(&without_dots(path)), &request.entry) {
            (Some(bytes), _) => bytes,
            (None, Some(entry)) if !entry.file.is_on_disk || !path.is_file() => {
                let message = format!("sheets: there is no file `{}`", path.display());
                return Err(Diagnostic::at(entry.clone(), message)
                    .with_help("give its path from the folder of this file")
                    .about_missing_file(without_dots(path)));
            }
            (None, _) => {
                from_disk = read_bytes(path)?;
                &from_disk
            }
        };
        if ends_with(path, ".xlsx") || ends_with(path, ".xlsm") {
            workbook::read(origin, bytes, found)
        } else {
            text::read(origin, bytes)
        }
    }
}
