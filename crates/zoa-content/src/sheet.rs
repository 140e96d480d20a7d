//! Units from spreadsheets, one to a row, with the attributes along the top.

mod cell;
mod grid;
mod place;
mod table;
mod units;
mod workbook;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
pub(crate) use units::Rows;
use zoa_world::units::UnitCatalogBuilder;

use self::grid::Grid;
use self::table::Table;
use crate::Diagnostic;
use crate::diagnostic::Place;
use crate::files::{SourceFile, ends_with, read_bytes};
use crate::node::Node;
use crate::pack::TOO_MANY;
use crate::reader::Reader;

pub(crate) fn is_sheet(path: &Path) -> bool {
    [".csv", ".tsv", ".xlsx", ".xls", ".ods"].iter().any(|suffix| ends_with(path, suffix))
}

fn too_many(file: String) -> Diagnostic {
    Diagnostic::of_file(file, format!("its rows and columns take the pack {TOO_MANY}"))
}

/// One of `[[sheets]]`.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    file: String,
    id_column: Option<String>,
    #[serde(default)]
    ignore: Vec<String>,
}

/// The sheets of a pack. They are read last, when the whole schema is known.
#[derive(Default)]
pub(crate) struct Sheets {
    requests: Vec<(PathBuf, Request, Option<Place>)>,
    listed: HashSet<PathBuf>,
    /// Those that came as strings.
    given: Vec<Arc<SourceFile>>,
    /// Those that count only if they are listed.
    offered: HashMap<PathBuf, Vec<u8>>,
}

impl Sheets {
    pub(crate) fn add_path(&mut self, path: &Path) {
        self.listed.insert(path.into());
        self.requests.push((path.into(), Request::default(), None));
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.requests.iter().map(|(path, ..)| path)
    }

    pub(crate) fn add_text(&mut self, file: Arc<SourceFile>) {
        self.given.push(file);
    }

    pub(crate) fn offer(&mut self, path: &Path, bytes: &[u8]) {
        self.offered.insert(path.into(), bytes.into());
    }

    pub(crate) fn add_list(&mut self, list: Node, reader: &mut Reader<'_>) {
        for mut node in reader.list("sheets", "a list of tables, each under `[[sheets]]`", list) {
            let request = reader.read::<Request>("sheets", &mut node);
            if let Some(request) = request.filter(|_| node.cut.is_empty()) {
                let folder = Path::new(&reader.file.name).parent().unwrap_or(Path::new(""));
                let path = folder.join(request.file.trim().replace('\\', "/"));
                let path: PathBuf =
                    path.components().filter(|part| part.as_os_str() != ".").collect();
                match !self.listed.insert(path.clone()) {
                    true => {
                        reader.error(&node.span, "sheets: this file is listed twice: remove one")
                    }
                    false => self.requests.push((path, request, Some(reader.place(&node.span)))),
                }
            }
        }
    }

    /// Adds their units and inferred attributes to the catalog, unless they are more definitions
    /// than there is `room` for.
    pub(crate) fn read(
        mut self,
        mut room: usize,
        catalog: &mut UnitCatalogBuilder,
        found: &mut Vec<Diagnostic>,
    ) -> Option<Rows> {
        for file in &self.given {
            if self.listed.insert(file.name.clone().into()) {
                self.requests.push((file.name.clone().into(), Request::default(), None));
            }
        }
        let mut tables = Vec::new();
        let mut headers: HashSet<_> = units::schema(catalog).into_keys().collect();
        for (path, request, place) in &std::mem::take(&mut self.requests) {
            let table = self
                .grid(path, place.as_ref(), found)
                .and_then(|grid| Table::of(grid, request, found));
            match table {
                Ok(table) => {
                    let new = table.headers.values().filter(|it| headers.insert((*it).clone()));
                    let Some(left) = room.checked_sub(new.count() + table.rows.len()) else {
                        found.push(too_many(table.file));
                        return None;
                    };
                    room = left;
                    tables.push(table);
                }
                Err(fault) => found.push(fault),
            }
        }
        Some(units::add(&tables, catalog, found))
    }

    fn grid(
        &mut self,
        path: &Path,
        place: Option<&Place>,
        found: &mut Vec<Diagnostic>,
    ) -> Result<Grid, Diagnostic> {
        if let Some(file) = self.given.iter().find(|file| Path::new(&file.name) == path) {
            return Grid::of_text(file);
        }
        let name = path.display().to_string();
        if ends_with(path, ".xls") || ends_with(path, ".ods") {
            return Err(Diagnostic::of_file(name, "this format cannot be read")
                .with_help("save it as xlsx or CSV"));
        }
        let bytes = match (self.offered.remove(path), place) {
            (Some(bytes), _) => bytes,
            (None, Some(place)) if !place.file.is_on_disk || !path.is_file() => {
                let message = format!("sheets: there is no file `{name}`");
                return Err(Diagnostic::at(place.clone(), message)
                    .with_help("give its path from the folder of this file"));
            }
            (None, _) => read_bytes(path)?,
        };
        match ends_with(path, ".xlsx") {
            true => workbook::read(name, &bytes, found),
            false => Grid::of_text(&*SourceFile::decode(name, bytes, false)?),
        }
    }
}
