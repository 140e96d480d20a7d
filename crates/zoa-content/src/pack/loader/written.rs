//! A pack's definitions as tables, wherever they were written, for `zoa diff`.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use zoa_world::items::PatchedRolls;
use zoa_world::loot::LootRollerBuilder;
use zoa_world::stats::SourceId;
use zoa_world::stats::fault::PathStep;

use super::Loader;
use crate::Diagnostics;
use crate::node::{Field, Node, Value};
use crate::pack::loaded::Key;
use crate::pack::{Names, Pack, Section};

pub(crate) struct Tables {
    /// Each with what it inherits by `like`, unless it is a unit.
    pub(crate) definitions: BTreeMap<Key, Node>,
    /// The file of each that is no part of a sheet.
    pub(crate) files: BTreeMap<Key, PathBuf>,
    /// Those of `[settings]` that change the rules.
    pub(crate) settings: Node,
}

impl Loader {
    pub(crate) fn finish_with_tables(mut self) -> Result<(Pack, Names, Tables), Diagnostics> {
        let files = self.read_the_rest()?;
        let tables = self.tables();
        self.build(files).map(|(pack, names)| (pack, names, tables))
    }

    /// Passes over these definitions, and no others, from now on.
    pub(crate) fn pass_over(&mut self, definitions: HashSet<Key>) {
        self.passed_over = definitions;
    }

    /// Passes over these files from now on. Their paths are canonical.
    pub(crate) fn leave_out(&mut self, files: &[PathBuf]) {
        self.read.extend(files.iter().cloned());
    }

    fn tables(&self) -> Tables {
        let of_files = self.definitions.iter();
        let mut definitions: BTreeMap<_, _> = of_files
            .map(|(key, it)| (key.clone(), self.whole_table(key, &it.field.node)))
            .collect();
        for (id, unit) in &self.rules.units.units {
            let of_sheet = || Node::of_definition(unit).unwrap_or_else(Node::empty_table);
            definitions.entry((Section::Units, id.cast())).or_insert_with(of_sheet);
        }
        for (id, attribute) in &self.rules.units.attributes {
            definitions.entry((Section::Attributes, id.cast())).or_insert_with(|| {
                let mut column = Node::of_definition(attribute).unwrap_or_else(Node::empty_table);
                // Nobody wrote that.
                column.take("about");
                column
            });
        }
        let files = self.definitions.iter().map(|(key, it)| (key.clone(), it.file.path.clone()));
        Tables { definitions, files: files.collect(), settings: self.settings_table() }
    }

    /// Reading has taken each `extra` out.
    fn whole_table(&self, key: &Key, read: &Node) -> Node {
        let mut table = read.clone();
        self.put_extra_back(key, &mut table);
        if let Some(Node { value: Value::Table(nodes), .. }) =
            table.child_mut(&PathStep::Key("nodes".into()))
        {
            for Field { key, node, .. } in nodes {
                self.put_extra_back(&(Section::Nodes, SourceId::new(key.as_str())), node);
            }
        }
        table
    }

    fn put_extra_back(&self, key: &Key, table: &mut Node) {
        if let Some((_, extra)) = self.extras.get(key)
            && let Some(place) = table.entry("extra")
        {
            *place = extra.clone();
        }
    }

    fn settings_table(&self) -> Node {
        let mut settings = Node::empty_table();
        let depth = self.rules.loot.max_depth;
        if depth != LootRollerBuilder::<String>::default().max_depth
            && let Some(place) = settings.entry("loot_max_depth")
        {
            place.value = Value::Integer(depth as i128);
        }
        if self.rules.items.patched_rolls == PatchedRolls::Keep
            && let Some(place) = settings.entry("item_rolls")
        {
            place.value = Value::Text("keep".into());
        }
        for ((kind, id), written) in &self.former_lists {
            let path = ["was", kind, id.as_str()];
            if let Some(place) = path.into_iter().try_fold(&mut settings, Node::entry) {
                *place = written.field.node.clone();
            }
        }
        settings
    }
}
