//! Units from spreadsheets, one to a row, with the attributes along the top.
//!
//! A file becomes a `grid` of cells, by way of `text` or `workbook`. Three modules then choose: `rows`
//! finds the header and the units, `ids` names them, and `types` types the columns. `doubts` warns of
//! rows that look wrong, and `guesses` of numbers that do. `units` hands the result to the catalog.

mod cell;
mod doubts;
mod grid;
mod guesses;
mod header;
mod ids;
mod number;
mod options;
mod origin;
mod rows;
mod table;
mod text;
mod types;
mod units;
mod value;
mod words;
mod workbook;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use options::{DecimalMark, SheetOptions};
pub(crate) use units::Rows;
use zoa_world::RulesBuilder;

use self::grid::Grid;
use self::options::Entry;
use self::origin::Origin;
use self::table::Table;
use self::types::Schema;
use crate::Diagnostic;
use crate::diagnostic::Place;
use crate::files::{SourceFile, ends_with, is_sheet_file, read_bytes};
use crate::node::Node;
use crate::reader::Reader;

struct Request {
    path: PathBuf,
    options: SheetOptions,
    /// Its entry of `[[sheets]]`, if it has one.
    entry: Option<Place>,
}

/// The sheets of a pack. They are read last, when the whole schema is known.
#[derive(Default)]
pub(crate) struct Sheets {
    requests: Vec<Request>,
    /// Each file, with the worksheet that was asked for.
    listed: HashSet<(PathBuf, Option<String>)>,
    /// Those that came as strings.
    given: Vec<Arc<SourceFile>>,
    /// Those that count only if they are listed.
    offered: HashMap<PathBuf, Vec<u8>>,
}

impl Sheets {
    pub(crate) fn add_path(&mut self, path: &Path, options: SheetOptions) {
        self.listed.insert((path.into(), None));
        self.requests.push(Request { path: path.into(), options, entry: None });
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.requests.iter().map(|request| &request.path)
    }

    pub(crate) fn add_text(&mut self, file: Arc<SourceFile>) {
        self.given.push(file);
    }

    pub(crate) fn offer(&mut self, path: &Path, bytes: &[u8]) {
        if is_sheet_file(path) || ends_with(path, ".txt") {
            self.offered.insert(path.into(), bytes.into());
        }
    }

    pub(crate) fn add_list(&mut self, list: Node, reader: &mut Reader<'_>) {
        for mut node in reader.list("sheets", "a list of tables, each under `[[sheets]]`", list) {
            let entry = reader.read::<Entry>("sheets", &mut node);
            let Some(entry) = entry.filter(|_| node.cut.is_empty()) else { continue };
            let folder = reader.file.path.parent().unwrap_or(Path::new(""));
            let path = folder.join(entry.file.trim().replace('\\', "/"));
            let path: PathBuf = path.components().filter(|part| part.as_os_str() != ".").collect();
            let options = entry.into_options();
            if self.listed.insert((path.clone(), options.worksheet.clone())) {
                self.requests.push(Request {
                    path,
                    options,
                    entry: Some(reader.place(&node.span)),
                });
            } else {
                reader.error(&node.span, "sheets: this file is listed twice: remove one");
            }
        }
    }

    /// Adds their units and inferred attributes to the rules, unless they are more definitions
    /// than there is `room` for.
    pub(crate) fn read(
        mut self,
        mut room: usize,
        rules: &mut RulesBuilder,
        found: &mut Vec<Diagnostic>,
    ) -> Option<Rows> {
        for file in self.given.clone() {
            if !self.listed.contains(&(file.path.clone(), None)) {
                self.add_path(&file.path, SheetOptions::default());
            }
        }
        if self.requests.is_empty() {
            return Some(Rows::default());
        }
        let schema = Schema::of(rules);
        let mut undeclared = HashSet::new();
        let mut tables = Vec::new();
        for request in &self.requests {
            let grid = self.grid(request, found);
            let table =
                match grid.and_then(|grid| Table::of(grid, &request.options, &schema, found)) {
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
        let bytes = match (self.offered.get(path), &request.entry) {
            (Some(bytes), _) => bytes,
            (None, Some(entry)) if !entry.file.is_on_disk || !path.is_file() => {
                let message = format!("sheets: there is no file `{}`", path.display());
                return Err(Diagnostic::at(entry.clone(), message)
                    .with_help("give its path from the folder of this file"));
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
