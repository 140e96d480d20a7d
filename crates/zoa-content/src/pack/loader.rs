//! Gathers the definitions of many files, builds the rules, and finds the line of each fault.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use zoa_world::RulesBuilder;
use zoa_world::stats::fault::{MAX_COUNT, PathStep, Severity};
use zoa_world::stats::{Fault, IdKind, SourceId};
use zoa_world::units::kind::{Attribute, Unit};

use super::{Key, Names, Pack, Section, TOO_MANY};
use crate::files::{self, SourceFile};
use crate::node::{Field, Node, Value};
use crate::reader::{MAX_FAULTS_EACH, Reader};
use crate::sheet::{Rows, Sheets, is_sheet};
use crate::{Diagnostic, Diagnostics, syntax};

#[derive(Default)]
pub(crate) struct Loader {
    rules: RulesBuilder,
    definitions: HashMap<Key, Written>,
    /// Counting the nodes of trees. Past the limit, nothing more is read.
    count: usize,
    /// The one file that may give `[settings]`.
    settings: Option<Written>,
    extras: HashMap<Key, (Arc<SourceFile>, Node)>,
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
        reader.error_with_help(&again.key_span, format!("{name}: defined twice"), help);
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    loot_max_depth: Option<usize>,
}

impl Loader {
    pub(crate) fn add_path(&mut self, path: &Path) {
        match files::content_files(path) {
            Err(fault) => self.add_file(Err(fault)),
            Ok(paths) => {
                for path in paths {
                    if self.is_past_limit() {
                        return;
                    }
                    // Two entries of `content` may overlap, and a link may lead to a file twice.
                    if self.read.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
                        match is_sheet(&path) {
                            true => self.sheets.add_path(&path),
                            false => self.add_file(SourceFile::read(&path)),
                        }
                    }
                }
            }
        }
    }

    pub(crate) fn add_file(&mut self, file: Result<Arc<SourceFile>, Diagnostic>) {
        match file {
            Ok(_) if self.is_past_limit() => {}
            Ok(file) if is_sheet(Path::new(&file.name)) => self.sheets.add_text(file),
            Ok(file) => {
                let mut root = self.parse(&file);
                if let Some(stray) = root.take("scenario") {
                    let help = "move it to a file whose name ends in `.scenario.toml`".into();
                    let mut reader = Reader { file: &file, found: &mut self.found };
                    reader.error_with_help(
                        &stray.key_span,
                        "a pack's file cannot hold a scenario",
                        help,
                    );
                    root.take("content");
                }
                self.add_tables(&file, root, &[]);
            }
            Err(fault) => {
                self.is_incomplete = true;
                self.found.push(fault);
            }
        }
    }

    /// Takes a file of a folder, if it is content.
    pub(crate) fn offer(&mut self, path: &Path, bytes: &[u8]) {
        if is_sheet(path) {
            self.sheets.offer(path, bytes);
        } else if files::is_content_file(path) {
            self.add_file(SourceFile::decode(path.display().to_string(), bytes.into(), false));
        }
    }

    pub(crate) fn parse(&mut self, file: &Arc<SourceFile>) -> Node {
        let (root, broken) = syntax::parse(file);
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
        let sections = Section::TOP_LEVEL.iter().map(|section| section.key());
        let keys: Vec<_> =
            sections.chain(["settings", "sheets"]).chain(also.iter().copied()).collect();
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
                    let message = format!("{}.{}: {TOO_MANY}", table.key, field.key);
                    Reader { file, found: &mut self.found }.error(&field.key_span, message);
                }
            }
        }
    }

    fn add_definition(&mut self, section: Section, mut field: Field, reader: &mut Reader<'_>) {
        let (name, key) =
            (format!("{section}.{}", field.key), (section, SourceId::new(&field.key)));
        match field.node.value {
            Value::Integer(_) | Value::Float(_) if section == Section::Stats => {
                let help =
                    format!("write `{{ base = {} }}`", &reader.file.text[field.node.span.clone()]);
                reader.error_with_help(&field.node.span, format!("{name}: must be a table"), help);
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
        match self.definitions.entry(key.clone()) {
            Entry::Occupied(first) => {
                first.get().report_again(&name, &field, reader);
                section.read(&field.key, &mut field.node, reader, &mut RulesBuilder::default());
            }
            Entry::Vacant(vacant) => {
                // What is no table has no keys to miss.
                let (is_table, reported) =
                    (matches!(field.node.value, Value::Table(_)), reader.found.len());
                section.read(&field.key, &mut field.node, reader, &mut self.rules);
                reader.found.truncate(if is_table { usize::MAX } else { reported });
                let mut keep_extra = |key, name: &str, node: &mut Node| {
                    let name = format!("{name}.extra");
                    if let Some(extra) =
                        node.take("extra").filter(|it| reader.is_table(&name, &it.node))
                    {
                        self.extras.insert(key, (Arc::clone(reader.file), extra.node));
                    }
                };
                keep_extra(key, &name, &mut field.node);
                if let Some(Node { value: Value::Table(nodes), .. }) =
                    field.node.child_mut(&PathStep::Key("nodes".into()))
                {
                    for Field { key, node, .. } in nodes {
                        keep_extra(
                            (Section::Nodes, SourceId::new(key.as_str())),
                            &format!("{name}.nodes.{key}"),
                            node,
                        );
                    }
                }
                vacant.insert(Written { file: Arc::clone(reader.file), field });
            }
        }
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

    fn add_settings(&mut self, mut field: Field, reader: &mut Reader<'_>) {
        let Some(Settings { loot_max_depth: Some(depth) }) =
            reader.read("settings", &mut field.node)
        else {
            return;
        };
        match &self.settings {
            Some(first) => first.report_again("settings.loot_max_depth", &field, reader),
            None => {
                self.rules.loot.max_depth = depth;
                self.settings = Some(Written { file: Arc::clone(reader.file), field });
            }
        }
    }

    /// What it has read from the disk, and the sheets that it has yet to read.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        self.read.iter().chain(self.sheets.paths()).cloned().collect()
    }

    pub(crate) fn finish(self) -> Result<Pack, Diagnostics> {
        self.finish_with_names().map(|(pack, _)| pack)
    }

    pub(crate) fn finish_with_names(mut self) -> Result<(Pack, Names), Diagnostics> {
        let Some(room) = (MAX_COUNT as usize).checked_sub(self.count) else {
            return Err(Diagnostics::sorted(self.found));
        };
        let files = self.files();
        let (reported, sheets) = (self.found.len(), std::mem::take(&mut self.sheets));
        match sheets.read(room, &mut self.rules.units, &mut self.found) {
            Some(rows) => self.rows = rows,
            None => return Err(Diagnostics::sorted(self.found)),
        }
        self.has_faulty_sheet = self.found[reported..].iter().any(Diagnostic::is_error);
        let names = Names::of(&self.rules);
        let built = std::mem::take(&mut self.rules).build();
        let faults = match &built {
            Ok(rules) => rules.warnings(),
            Err(faults) => faults,
        };
        let mut found = std::mem::take(&mut self.found);
        // Finding a fault's line searches its definition. Errors go first, so that no warning hides one.
        let mut faults: Vec<_> = faults.iter().filter(|it| !self.follows_from_a_loss(it)).collect();
        faults.sort_by_key(|fault| fault.severity != Severity::Error);
        let mut counts = HashMap::<String, usize>::new();
        for fault in faults {
            let definition = &fault.path[..fault.path.len().min(2)];
            let count = counts.entry(crate::reader::path_below("", definition)).or_default();
            *count += 1;
            if *count <= MAX_FAULTS_EACH {
                self.place(fault, &names, &mut found);
            } else if *count == MAX_FAULTS_EACH + 1 {
                let mut rest = fault.clone();
                (rest.path, rest.undefined) = (definition.into(), None);
                rest.message = format!("has more faults than the {MAX_FAULTS_EACH} shown");
                self.place(&rest, &names, &mut found);
            }
        }
        let warnings = Diagnostics::verdict(found)?;
        // Faults are held back only behind one that is reported, so this cannot fail.
        let rules =
            built.map_err(|faults| Diagnostic::of_file("the pack".into(), faults.to_string()))?;
        Ok((Pack { rules, warnings, extras: self.extras, files, rows: Arc::new(self.rows) }, names))
    }

    fn follows_from_a_loss(&self, fault: &Fault) -> bool {
        let is_lost = |name: &str| {
            words(name).next().is_some() && words(name).all(|word| self.lost.contains(&word))
        };
        match &fault.undefined {
            Some((kind, _))
                if self.has_faulty_sheet && [Unit::NAME, Attribute::NAME].contains(kind) =>
            {
                true
            }
            Some((_, id)) => self.is_incomplete || is_lost(id),
            None => fault.message.split('`').skip(1).step_by(2).any(is_lost),
        }
    }

    fn place(&self, fault: &Fault, names: &Names, found: &mut Vec<Diagnostic>) {
        let (written, depth) = match fault.path.as_slice() {
            [PathStep::Key(key), ..] if key == "settings" => (self.settings.as_ref(), 1),
            [PathStep::Key(key), PathStep::Key(id), ..] => (
                Section::from_key(key)
                    .and_then(|section| self.definitions.get(&(section, SourceId::new(id)))),
                2,
            ),
            _ => (None, 0),
        };
        let Some(Written { file, field }) = written else {
            return found.push(self.rows.place(fault).unwrap_or_else(|| {
                Diagnostic::of_file("the pack".into(), fault.to_string())
                    .with_severity(fault.severity)
            }));
        };
        let (name, path) = fault.path.split_at(depth);
        let name = crate::reader::path_below("", name);
        Reader { file, found }.fault(
            &name,
            fault,
            path,
            &field.node,
            &field.key_span,
            names.help(fault),
        );
    }
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|it: char| !it.is_alphanumeric() && it != '_');
    words.filter(|word| !word.is_empty()).map(str::to_lowercase)
}

#[cfg(test)]
mod tests {
    use super::*;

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
