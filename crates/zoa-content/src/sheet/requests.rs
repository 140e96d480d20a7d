//! Which sheets a pack asks for.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::options::{SheetKeys, SheetOptions};
use crate::diagnostic::Place;
use crate::files::{SourceFile, is_sheet_file, without_dots};
use crate::node::Node;
use crate::reader::Reader;

#[cfg_attr(not(feature = "sheets"), expect(dead_code, reason = "only a reader needs it all"))]
pub(super) struct Request {
    pub(super) path: PathBuf,
    pub(super) options: SheetOptions,
    /// Its entry of `[[sheets]]`, if it has one.
    pub(super) entry: Option<Place>,
}

/// The sheets of a pack. They are read last, when the whole schema is known.
#[derive(Default)]
pub(crate) struct Sheets {
    requests: Vec<Request>,
    /// Each file, with the worksheet that was asked for.
    listed: HashSet<(PathBuf, Option<String>)>,
    /// Those that came as strings.
    pub(super) given: Vec<Arc<SourceFile>>,
    /// Those that count only if they are listed.
    pub(super) offered: HashMap<PathBuf, Vec<u8>>,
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
        self.offered.insert(without_dots(path), bytes.into());
    }

    /// Asks for an offered sheet that was named by itself, unless the content has listed it.
    pub(crate) fn add_unless_listed(&mut self, path: &Path) {
        let plain = without_dots(path);
        let is_listed = self.paths().any(|listed| without_dots(listed) == plain);
        if is_sheet_file(path) && self.offered.contains_key(&plain) && !is_listed {
            self.add_path(path, SheetOptions::default());
        }
    }

    pub(crate) fn add_list(&mut self, list: Node, reader: &mut Reader<'_>) {
        for mut node in reader.list("sheets", "a list of tables, each under `[[sheets]]`", list) {
            let entry = reader.read::<SheetKeys>("sheets", &mut node);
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
                reader.error(&node.span, "sheets", "this file is listed twice: remove one");
            }
        }
    }

    /// Every sheet to read: those listed, and then those that came as strings.
    pub(super) fn take_requests(&mut self) -> Vec<Request> {
        for file in self.given.clone() {
            if !self.listed.contains(&(file.path.clone(), None)) {
                self.add_path(&file.path, SheetOptions::default());
            }
        }
        std::mem::take(&mut self.requests)
    }
}
