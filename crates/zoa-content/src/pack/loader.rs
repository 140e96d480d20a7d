//! Gathers the definitions of many files.

mod finish;
mod like;
mod overrides;
mod settings;
#[cfg(feature = "editor")]
mod written;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
#[cfg(feature = "editor")]
pub(crate) use written::Tables;
use zoa_world::RulesBuilder;
use zoa_world::progression::NodeId;
use zoa_world::stats::SourceId;
use zoa_world::stats::fault::{MAX_COUNT, PathStep};

use super::loaded::{Key, bonus_key};
use super::plans::UncheckedPlans;
use super::{Section, definition, foreign};
use crate::files::{SourceFile, TOO_MANY, is_content_file, is_sheet_file};
use crate::folder::{Ignored, content_files};
use crate::node::{Field, Node, Value};
use crate::reader::Reader;
use crate::sheet::{Rows, SheetOptions, Sheets};
use crate::syntax::Broken;
use crate::warning::Allowed;
use crate::{Diagnostic, Override, syntax};

#[derive(Default)]
pub(crate) struct Loader {
    rules: RulesBuilder,
    plans: UncheckedPlans,
    definitions: HashMap<Key, Written>,
    /// Those that are yet to be applied.
    overrides: Vec<(Key, Override)>,
    /// Definitions that are not to be read.
    passed_over: HashSet<Key>,
    heirs: like::Heirs,
    /// Counting the nodes of trees. Past the limit, nothing more is read.
    count: usize,
    /// Each file's `[settings]`.
    settings: Vec<Written>,
    /// Each list under `settings.was`, by its two keys.
    former_lists: BTreeMap<(String, SourceId), Written>,
    allowed: Allowed,
    /// The folders that were searched for its files.
    top_folders: Vec<PathBuf>,
    extras: HashMap<Key, (Arc<SourceFile>, Node)>,
    positions: HashMap<NodeId, [f64; 2]>,
    sheets: Sheets,
    rows: Rows,
    read: BTreeSet<PathBuf>,
    /// The words of whatever could not be read. A fault that names one may only follow from that.
    lost: HashSet<String>,
    /// Whether a whole file is missing, which may define anything.
    is_incomplete: bool,
    /// Such a sheet may define any unit or attribute.
    has_faulty_sheet: bool,
    found: Vec<Diagnostic>,
}

struct Written {
    file: Arc<SourceFile>,
    field: Field,
}

impl Written {
    fn report_again(&self, name: &str, again: &Field, reader: &mut Reader<'_>) {
        let line = self.file.line_at(self.field.key_span.start).0;
        let help = format!(
            "keep one: the first is `{}` in {}, line {line}",
            self.field.key, self.file.name
        );
        reader.error_with_help(&again.key_span, name, "defined twice", help);
    }
}

impl Loader {
    pub(crate) fn add_path(&mut self, path: &Path) {
        if path.is_dir() {
            self.add_top_folder(path);
        }
        let paths = match content_files(path) {
            Ok(paths) => paths,
            Err(fault) => return self.add_file(Err(fault)),
        };
        for path in paths {
            if self.is_past_limit() {
                return;
            }
            if is_sheet_file(&path) {
                self.add_sheet(&path, SheetOptions::default());
            } else if self.is_first_reading(&path) {
                self.add_file(SourceFile::read(&path));
            }
        }
    }

    pub(crate) fn add_sheet(&mut self, path: &Path, options: SheetOptions) {
        if self.is_first_reading(path) {
            self.sheets.add_path(path, options);
        }
    }

    /// Two entries of `content` may overlap, and a link may lead to a file twice.
    fn is_first_reading(&mut self, path: &Path) -> bool {
        self.read.insert(path.canonicalize().unwrap_or_else(|_| path.into()))
    }

    /// Notes that files will come from a search of this folder.
    pub(crate) fn add_top_folder(&mut self, folder: &Path) {
        self.top_folders.push(folder.into());
    }

    /// Takes what is content among the files of folders that the game has read.
    pub(crate) fn add_folders(&mut self, folders: &[PathBuf], mut files: Vec<(&Path, &[u8])>) {
        files.sort_by_key(|(path, _)| *path);
        let mut ignored = Vec::new();
        for folder in folders {
            self.add_top_folder(folder);
            let top_files: Vec<_> = files
                .iter()
                .filter(|(path, _)| path.parent() == Some(folder) && is_content_file(path))
                .filter_map(|(path, bytes)| SourceFile::decode(path, bytes.to_vec(), false).ok())
                .collect();
            ignored.push(Ignored::of(folder, &top_files));
        }
        for (path, bytes) in files {
            if !is_content_file(path) {
                self.sheets.offer(path, bytes);
            } else if !ignored.iter().any(|ignored| ignored.contains(path)) {
                self.add_file(SourceFile::decode(path, bytes.into(), false));
            }
        }
        for folder in folders {
            self.sheets.add_unless_listed(folder);
        }
    }

    /// A file's path from the folder whose search found it.
    fn below_top_folder<'a>(&self, file: &'a SourceFile) -> Option<&'a Path> {
        let paths = self.top_folders.iter().filter_map(|top| file.path.strip_prefix(top).ok());
        paths.filter(|path| path.file_name().is_some()).min_by_key(|path| path.iter().count())
    }

    pub(crate) fn add_file(&mut self, file: Result<Arc<SourceFile>, Diagnostic>) {
        match file {
            Ok(file) => self.add_parsed(&file, || syntax::parse(&file)),
            Err(fault) => {
                self.is_incomplete = true;
                self.found.push(fault);
            }
        }
    }

    /// `parse` gives what [`syntax::parse`] does, which a caller may have kept.
    pub(crate) fn add_parsed(
        &mut self,
        file: &Arc<SourceFile>,
        parse: impl FnOnce() -> (Node, Broken),
    ) {
        if self.is_past_limit() {
            return;
        }
        if is_sheet_file(&file.path) {
            return self.sheets.add_text(Arc::clone(file));
        }
        let mut root = self.note_broken(parse());
        if let Some(below) = self.below_top_folder(file)
            && foreign::report(&root, below, &mut Reader { file, found: &mut self.found })
        {
            for table in root.fields() {
                self.lose(&table.node);
            }
            return;
        }
        for kind in ["scenario", "fight"] {
            let Some(stray) = root.take(kind) else { continue };
            let help = "move it to a file whose name ends in `.scenario.toml`".into();
            let what = format!("a pack's file cannot hold a {kind}");
            let mut reader = Reader { file, found: &mut self.found };
            reader.error_with_help(&stray.key_span, "", what, help);
            root.take("content");
        }
        self.add_tables(file, root, &[]);
    }

    pub(crate) fn parse(&mut self, file: &Arc<SourceFile>) -> Node {
        self.note_broken(syntax::parse(file))
    }

    fn note_broken(&mut self, (root, broken): (Node, Broken)) -> Node {
        self.lost.extend(words(&broken.lost));
        self.found.extend(broken.errors);
        root
    }

    /// Reads a file's top-level tables. `also` are the keys that its caller has taken out of it.
    pub(crate) fn add_tables(&mut self, file: &Arc<SourceFile>, mut root: Node, also: &[&str]) {
        self.count_definitions(file, &root);
        if self.is_past_limit() {
            return;
        }
        let mut found = std::mem::take(&mut self.found);
        let reader = &mut Reader { file, found: &mut found };
        let keys = [&Section::file_keys(), also].concat();
        for table in root.fields() {
            let is_shaped = table.key == "sheets" || matches!(table.node.value, Value::Table(_));
            if !keys.contains(&table.key.as_str()) || !is_shaped {
                self.lose(&table.node);
            }
        }
        reader.check_keys("", &mut root, &keys);
        for table in reader.table("", root) {
            match Section::from_key(&table.key) {
                Some(section) => {
                    for field in reader.table(section.key(), table.node) {
                        self.add_definition(section, field, reader);
                    }
                }
                None if table.key == "settings" => self.add_settings(table, reader),
                None if table.key == "sheets" => self.sheets.add_list(table.node, reader),
                None => self.is_incomplete = true,
            }
        }
        self.found = found;
    }

    fn is_past_limit(&self) -> bool {
        self.count > MAX_COUNT as usize
    }

    /// Ahead of reading them, which takes far longer.
    fn count_definitions(&mut self, file: &Arc<SourceFile>, root: &Node) {
        for table in root.fields().iter().filter(|it| Section::from_key(&it.key).is_some()) {
            for field in table.node.fields() {
                if self.is_past_limit() {
                    return;
                }
                let nodes = field.node.fields().iter().find(|it| it.key == "nodes");
                self.count += 1 + nodes.map_or(0, |it| it.node.fields().len());
                if self.is_past_limit() {
                    let name = format!("{}.{}", table.key, field.key);
                    Reader { file, found: &mut self.found }.error(&field.key_span, &name, TOO_MANY);
                }
            }
        }
    }

    fn add_definition(&mut self, section: Section, mut field: Field, reader: &mut Reader<'_>) {
        let name = format!("{section}.{}", field.key);
        let key = (section, SourceId::new(&field.key));
        if self.passed_over.contains(&key) {
            return;
        }
        match field.node.value {
            Value::Integer(_) | Value::Float(_) if section == Section::Stats => {
                let help =
                    format!("write `{{ base = {} }}`", &reader.file.text[field.node.span.clone()]);
                reader.error_with_help(&field.node.span, &name, "must be a table", help);
            }
            _ => _ = reader.is_table(&name, &field.node),
        }
        if section == Section::Conditions
            && let Some(tags) = field
                .node
                .fields()
                .iter()
                .find(|it| it.key == "tags" && !matches!(it.node.value, Value::List(_)))
        {
            self.lose(&tags.node);
        }
        // The others wait for what it inherits.
        self.apply_overrides(&key, &mut field, reader, |it| it.path == ["like"]);
        if let Some(first) = self.definitions.get(&key).or(self.heirs.waiting(&key)) {
            first.report_again(&name, &field, reader);
            definition::read_alone(section, &field.key, &mut field.node, reader);
        } else if like::parent_of(section, &field.node).is_some() {
            self.heirs.wait(key, Written { file: Arc::clone(reader.file), field });
        } else {
            self.read_definition(key, field, reader);
        }
    }

    fn read_definition(&mut self, key: Key, mut field: Field, reader: &mut Reader<'_>) {
        let name = format!("{}.{}", key.0, field.key);
        self.apply_overrides(&key, &mut field, reader, |_| true);
        // What is no table has no keys to miss.
        let is_table = matches!(field.node.value, Value::Table(_));
        let reported = reader.found.len();
        let (rules, plans) = (&mut self.rules, &mut self.plans);
        definition::read(key.0, &field.key, &mut field.node, reader, rules, plans);
        if !is_table {
            reader.found.truncate(reported);
        }
        let mut keep_extra = |key, name: &str, node: &mut Node| {
            let name = format!("{name}.extra");
            if let Some(extra) = node.take("extra").filter(|it| reader.is_table(&name, &it.node)) {
                self.extras.insert(key, (Arc::clone(reader.file), extra.node));
            }
        };
        keep_extra(key.clone(), &name, &mut field.node);
        if let Some(Node { value: Value::Table(nodes), .. }) =
            field.node.child_mut(&PathStep::Key("nodes".into()))
        {
            for Field { key, node, .. } in nodes {
                let name = format!("{name}.nodes.{key}");
                keep_extra((Section::Nodes, SourceId::new(key.as_str())), &name, node);
                let position = node.get("position").and_then(|it| Vec::deserialize(it).ok());
                if let Some(&[x, y]) = position.as_deref() {
                    self.positions.insert(NodeId::new(key.as_str()), [x, y]);
                }
            }
        }
        let bonuses = field.node.get("bonuses").map(|bonuses| &bonuses.value);
        if let Some(Value::List(bonuses)) = bonuses {
            // From a copy, since `zoa diff` compares the rows as they stand.
            for (position, bonus) in bonuses.iter().enumerate() {
                keep_extra(
                    bonus_key(&key.1, position),
                    &format!("{name}.bonuses"),
                    &mut bonus.clone(),
                );
            }
        }
        self.definitions.insert(key, Written { file: Arc::clone(reader.file), field });
    }

    /// Whether a name may have been defined by a part that cannot be read.
    fn is_lost(&self, name: &str) -> bool {
        words(name).next().is_some() && words(name).all(|word| self.lost.contains(&word))
    }

    /// Notes the ids that a part which cannot be read may have defined.
    fn lose(&mut self, node: &Node) {
        match &node.value {
            Value::Text(text) => self.lost.extend(words(text)),
            Value::List(items) => {
                items.iter().flat_map(Node::fields).for_each(|it| self.lose(&it.node))
            }
            _ => self.lost.extend(node.fields().iter().flat_map(|field| words(&field.key))),
        }
    }

    /// What it has read from the disk, and the sheets that it has yet to read.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        self.read.iter().chain(self.sheets.paths()).cloned().collect()
    }
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|it: char| !it.is_alphanumeric() && it != '_');
    words.filter(|word| !word.is_empty()).map(str::to_lowercase)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Diagnostics, Pack};

    /// Loads files as if the pack already held all but three of the definitions that it may.
    fn load_last_three(files: &[(&str, &str)]) -> Result<Pack, Diagnostics> {
        let mut loader = Loader { count: MAX_COUNT as usize - 3, ..Loader::default() };
        files.iter().for_each(|(name, text)| loader.add_file(SourceFile::new(*name, *text)));
        loader.finish()
    }

    #[test]
    fn nodes_rows_and_undeclared_columns_count_as_definitions() {
        for three in [
            ("a.toml", "stats = { a = {}, b = {}, c = {} }"),
            ("a.toml", "trees.t = { currency = 'c', nodes = { a = {}, b = {} } }"),
            ("a.csv", "name,speed\nimp,1\nwisp,2"),
        ] {
            assert!(load_last_three(&[three]).is_ok());
            let faults = load_last_three(&[("one.toml", "units.one = {}"), three]).unwrap_err();
            assert!(matches!(&faults[..], [only] if only.message().contains(TOO_MANY)), "{faults}");
        }
    }
}
