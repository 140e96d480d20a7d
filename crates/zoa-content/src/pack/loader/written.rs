//! A pack's definitions as tables, wherever they were written, for `zoa diff`.

use std::collections::BTreeMap;

use serde::Serialize;
use zoa_world::loot::LootRollerBuilder;
use zoa_world::stats::SourceId;
use zoa_world::stats::fault::PathStep;

use super::Loader;
use crate::node::{Field, Node, Value};
use crate::pack::Section;
use crate::pack::loaded::Key;

pub(crate) struct Tables {
    /// Each with what it inherits by `like`, unless it is a unit.
    pub(crate) definitions: BTreeMap<Key, Node>,
    /// Those of `[settings]` that change the rules.
    pub(crate) settings: Node,
}

impl Loader {
    pub(super) fn tables(&self) -> Tables {
        let mut definitions = BTreeMap::new();
        for (key, written) in &self.definitions {
            let mut table = written.field.node.clone();
            self.put_extra_back(key, &mut table);
            if let Some(Node { value: Value::Table(nodes), .. }) =
                table.child_mut(&PathStep::Key("nodes".into()))
            {
                for Field { key, node, .. } in nodes {
                    self.put_extra_back(&(Section::Nodes, SourceId::new(key.as_str())), node);
                }
            }
            definitions.insert(key.clone(), table);
        }

        let mut add_from_sheet = |key: Key, table: &dyn Fn() -> Option<Node>| {
            definitions.entry(key).or_insert_with(|| table().unwrap_or_else(Node::empty_table));
        };
        for (id, unit) in &self.rules.units.units {
            add_from_sheet((Section::Units, id.cast()), &|| table_of(unit));
        }
        for (id, attribute) in &self.rules.units.attributes {
            add_from_sheet((Section::Attributes, id.cast()), &|| table_of(attribute));
        }
        Tables { definitions, settings: self.settings_table() }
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
        for ((kind, id), written) in &self.former_lists {
            let path = ["was", kind, id.as_str()];
            if let Some(place) = path.into_iter().try_fold(&mut settings, Node::entry) {
                *place = written.field.node.clone();
            }
        }
        settings
    }
}

/// What a sheet has defined, as a file would write it.
pub(super) fn table_of(definition: &impl Serialize) -> Option<Node> {
    Some(Node::from_toml(&toml::Value::try_from(definition).ok()?))
}
