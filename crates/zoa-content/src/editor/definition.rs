//! What each file defines, as it is written.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use toml::Table;
use zoa_world::stats::fault::PathStep;

use super::mentions::{self, Mention};
use super::outline::Pieces;
use super::target::Target;
use crate::files::SourceFile;
use crate::keys::Description;
use crate::node::{Field, Node, Value};
use crate::syntax::Broken;
use crate::{Diagnostic, Section, syntax};

/// One definition as its file has it, faults and all.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Definition {
    /// Its section.
    pub section: Section,
    /// Its id, as it is spelled there.
    pub id: String,
    /// Its keys. A tree's lack its `nodes`, each of which is a definition of its own.
    pub keys: Table,
    /// The line that it starts on, from 1.
    pub line: usize,
    pub(super) path: Vec<PathStep>,
    pub(super) file: Arc<SourceFile>,
    /// Those of its whole file.
    pieces: Arc<Pieces>,
    /// What is written in place of its table, as in `haste = 1`.
    pub(super) stray: Option<toml::Value>,
}

impl Definition {
    /// Its file, under the name that messages give it.
    pub fn file(&self) -> &str {
        &self.file.name
    }

    /// The lines that define it, or `None` if its file is not valid TOML.
    pub fn text(&self) -> Option<String> {
        self.pieces.outline(&self.file.text).ok().map(|outline| outline.text_of(&self.path))
    }

    /// For a node, the id of the tree that it is written under.
    pub fn tree(&self) -> Option<&str> {
        match (self.section, &self.path[1]) {
            (Section::Nodes, PathStep::Key(tree)) => Some(tree),
            _ => None,
        }
    }

    /// Whether the two are written in the same place, though perhaps at different times.
    pub fn is_at(&self, other: &Self) -> bool {
        self.path == other.path && self.file() == other.file()
    }

    /// Changes with any byte of its file.
    pub fn file_version(&self) -> u64 {
        hash(self.file.text.as_bytes())
    }

    /// Changes only with its own keys.
    pub fn version(&self) -> u64 {
        let written =
            self.stray.as_ref().map_or_else(|| self.keys.to_string(), ToString::to_string);
        hash(written.as_bytes())
    }
}

/// A fault, with the definition and the key that it lies in.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct PlacedFault {
    /// What is wrong.
    pub diagnostic: Diagnostic,
    /// The section and the id, unless it lies in no definition.
    pub definition: Option<(Section, String)>,
    /// From that definition down.
    pub path: Vec<PathStep>,
    /// From the top of its file to that definition.
    pub(super) holder: Vec<PathStep>,
}

impl PlacedFault {
    /// Whether it lies in this very definition, and not in another that has the same id.
    pub fn lies_in(&self, definition: &Definition) -> bool {
        self.holder == definition.path && self.diagnostic.file() == definition.file()
    }

    /// What it says is not defined, if that is something that a section could define.
    pub fn missing(&self) -> Option<(Section, &str)> {
        let (kind, id) = self.diagnostic.undefined()?;
        Some((*Target::of_kind(kind).sections.first()?, id))
    }

    /// Whether it lies in this definition.
    pub fn is_in(&self, section: Section, id: &str) -> bool {
        self.definition.as_ref().is_some_and(|own| own.0 == section && own.1 == id)
    }
}

#[derive(Debug)]
pub(super) struct File {
    pub(super) path: PathBuf,
    pub(super) source: Arc<SourceFile>,
    pub(super) definitions: Vec<Definition>,
    pub(super) root: Node,
    pub(super) broken: Broken,
    pub(super) pieces: Arc<Pieces>,
    /// For each definition.
    mentions: OnceLock<Vec<Vec<Mention>>>,
}

impl File {
    pub(super) fn new(path: PathBuf, source: Arc<SourceFile>) -> Self {
        let (root, broken) = syntax::parse(&source);
        let pieces = Arc::default();
        let mut definitions = Vec::new();
        let mut add = |section, above: &[&str], field: &Field| {
            let is_own = |it: &&Field| section != Section::Trees || it.key != "nodes";
            let keys = field.node.fields().iter().filter(is_own);
            definitions.push(Definition {
                section,
                id: field.key.clone(),
                keys: keys.map(|it| (it.key.clone(), it.node.to_toml())).collect(),
                line: source.line_at(field.key_span.start).0,
                path: keys_path(above.iter().copied().chain([field.key.as_str()])),
                file: Arc::clone(&source),
                pieces: Arc::clone(&pieces),
                stray: (!matches!(field.node.value, Value::Table(_))).then(|| field.node.to_toml()),
            });
        };
        for table in root.fields() {
            let Some(section) = Section::from_key(&table.key) else { continue };
            for field in table.node.fields() {
                add(section, &[&table.key], field);
                let nodes = field
                    .node
                    .fields()
                    .iter()
                    .filter(|it| section == Section::Trees && it.key == "nodes");
                for node in nodes.flat_map(|it| it.node.fields()) {
                    add(Section::Nodes, &[&table.key, &field.key, "nodes"], node);
                }
            }
        }
        Self { path, source, definitions, root, broken, pieces, mentions: OnceLock::new() }
    }

    /// Each name that its definitions have in them, with the one that has it.
    pub(super) fn mentions(&self) -> impl Iterator<Item = (&Definition, &Mention)> {
        let of = |it: &Definition| mentions::find(&it.keys, Description::of(it.section));
        let mentions = self.mentions.get_or_init(|| self.definitions.iter().map(of).collect());
        let each = self.definitions.iter().zip(mentions);
        each.flat_map(|(definition, own)| own.iter().map(move |mention| (definition, mention)))
    }

    /// Places those of the faults that are in this file.
    pub(super) fn place(&self, faults: &mut [PlacedFault]) {
        let own = |fault: &PlacedFault| {
            fault.diagnostic.offset().filter(|_| fault.diagnostic.file() == self.source.name)
        };
        let mut paths: BTreeMap<_, _> =
            faults.iter().filter_map(own).map(|at| (at, Vec::new())).collect();
        if !paths.is_empty() {
            find_paths(&self.root, &mut Vec::new(), &mut paths);
        }
        for fault in faults {
            use PathStep::Key;
            let Some(path) = own(fault).map(|at| &paths[&at][..]) else { continue };
            let (section, id, rest) = match path {
                [Key(trees), _, Key(nodes), Key(id), rest @ ..]
                    if trees == "trees" && nodes == "nodes" =>
                {
                    (Some(Section::Nodes), id, rest)
                }
                [Key(section), Key(id), rest @ ..] => (Section::from_key(section), id, rest),
                _ => continue,
            };
            fault.definition = section.map(|section| (section, id.clone()));
            fault.holder = path[..path.len() - rest.len()].into();
            fault.path = rest.into();
        }
    }
}

/// Gives each offset the path of the deepest key or value that starts there, or of the text that it
/// lies in, as a formula's fault does.
fn find_paths(node: &Node, path: &mut Vec<PathStep>, paths: &mut BTreeMap<usize, Vec<PathStep>>) {
    let items = if let Value::List(items) = &node.value { &items[..] } else { &[] };
    let items = items
        .iter()
        .enumerate()
        .map(|(index, item)| (PathStep::Index(index), item.span.start, item));
    let fields =
        node.fields().iter().map(|it| (PathStep::Key(it.key.clone()), it.key_span.start, &it.node));
    for (step, key, child) in items.chain(fields) {
        path.push(step);
        for start in [key, child.span.start] {
            paths.entry(start).and_modify(|found| found.clone_from(path));
        }
        if matches!(child.value, Value::Text(_)) {
            paths.range_mut(child.span.clone()).for_each(|(_, found)| found.clone_from(path));
        }
        find_paths(child, path, paths);
        path.pop();
    }
}

pub(super) fn keys_path<'a>(keys: impl IntoIterator<Item = &'a str>) -> Vec<PathStep> {
    keys.into_iter().map(|key| PathStep::Key(key.into())).collect()
}

pub(super) fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}
