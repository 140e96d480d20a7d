use std::fmt;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use zoa_world::RulesBuilder;
use zoa_world::abilities::AbilityDefinitionBuilder;
use zoa_world::conditions::Diminishing;
use zoa_world::progression::{CurrencyId, Tree};
use zoa_world::units::{Attribute, DataType};

use crate::deserializer::keys_of;
use crate::node::{Field, Node, Value};
use crate::reader::Reader;
use zoa_world::stats::fault::PathStep;

/// A top-level table of a pack, which holds definitions by id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Section {
    /// `[stats]`
    Stats,
    /// `[resources]`
    Resources,
    /// `[conditions]`
    Conditions,
    /// `[diminishing]`
    Diminishing,
    /// `[abilities]`
    Abilities,
    /// `[damage_types]`
    DamageTypes,
    /// `[loot]`
    Loot,
    /// `[tracks]`
    Tracks,
    /// `[trees]`
    Trees,
    /// The `nodes` of every tree.
    Nodes,
    /// `[attributes]`
    Attributes,
    /// `[units]`
    Units,
}

impl Section {
    /// Those at the top level of a file.
    pub const TOP_LEVEL: &[Self] = &[
        Self::Stats,
        Self::Resources,
        Self::Conditions,
        Self::Diminishing,
        Self::Abilities,
        Self::DamageTypes,
        Self::Loot,
        Self::Tracks,
        Self::Trees,
        Self::Attributes,
        Self::Units,
    ];

    /// Its key in a file.
    pub fn key(self) -> &'static str {
        match self {
            Self::Stats => "stats",
            Self::Resources => "resources",
            Self::Conditions => "conditions",
            Self::Diminishing => "diminishing",
            Self::Abilities => "abilities",
            Self::DamageTypes => "damage_types",
            Self::Loot => "loot",
            Self::Tracks => "tracks",
            Self::Trees => "trees",
            Self::Nodes => "nodes",
            Self::Attributes => "attributes",
            Self::Units => "units",
        }
    }

    /// Every key that the top level of a pack's file may have.
    pub(super) fn file_keys() -> Vec<&'static str> {
        let sections = Self::TOP_LEVEL.iter().map(|section| section.key());
        sections.chain(["settings", "sheets"]).collect()
    }

    /// The section with this key at the top level of a file.
    pub fn from_key(key: &str) -> Option<Self> {
        Self::TOP_LEVEL.iter().copied().find(|section| section.key() == key)
    }

    /// Reads one definition into the rules. One that cannot be read is still defined, with its
    /// defaults, so that whatever names it is not reported too.
    pub(super) fn read(
        self,
        id: &str,
        node: &mut Node,
        reader: &mut Reader<'_>,
        rules: &mut RulesBuilder,
    ) {
        let mut definition = Definition { name: format!("{self}.{id}"), node, reader };
        match self {
            Self::Stats => {
                rules.stats.stats.push((id.into(), definition.whole().unwrap_or_default()))
            }
            Self::Resources => {
                let (resource, wiring) = definition.in_two();
                rules.stats.resources.push((id.into(), resource));
                rules.resource_wiring.push((id.into(), wiring));
            }
            Self::Conditions => {
                let (condition, wiring) = definition.in_two();
                rules.conditions.conditions.push((id.into(), condition));
                rules.condition_wiring.push((id.into(), wiring));
            }
            Self::Diminishing => {
                let category = definition.whole().unwrap_or_else(|| Diminishing::new([1.0], 0.0));
                rules.conditions.diminishing.push((id.into(), category));
            }
            Self::Abilities => {
                let (ability, hit): (AbilityDefinitionBuilder, _) = definition.in_two();
                rules.abilities.push(ability.with_id(id));
                rules.hits.push((id.into(), hit));
            }
            Self::DamageTypes => {
                rules.damage_types.push((id.into(), definition.whole().unwrap_or_default()))
            }
            Self::Loot => {
                rules.loot.tables.push((id.into(), definition.whole().unwrap_or_default()))
            }
            Self::Tracks => {
                rules.progression.tracks.push((id.into(), definition.whole().unwrap_or_default()))
            }
            Self::Trees => rules.progression.trees.push((id.into(), definition.tree())),
            // They are read with their tree.
            Self::Nodes => {}
            Self::Attributes => {
                let attribute =
                    definition.whole().unwrap_or_else(|| Attribute::new(DataType::Text, id));
                rules.units.attributes.push((id.into(), attribute));
            }
            Self::Units => {
                let (unit, wiring) = definition.in_two();
                rules.units.units.push((id.into(), unit));
                rules.unit_wiring.push((id.into(), wiring));
            }
        }
    }
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.key())
    }
}

struct Definition<'a, 'r> {
    name: String,
    node: &'a mut Node,
    reader: &'a mut Reader<'r>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TreeKeys {
    currency: CurrencyId,
}

impl Definition<'_, '_> {
    /// Node by node, so that a fault in one costs no second reading of thousands.
    fn tree(&mut self) -> Tree {
        self.reader.check_keys(&self.name, self.node, &["currency", "nodes", "extra"]);
        let mut tree =
            Tree::new(self.part().map_or_else(|| "points".into(), |it: TreeKeys| it.currency));
        let within = format!("{}.nodes", self.name);
        if let Some(nodes) = self.node.child_mut(&PathStep::Key("nodes".into()))
            && self.reader.is_table(&within, nodes)
            && let Value::Table(fields) = &mut nodes.value
        {
            for Field { key, node, .. } in fields {
                let name = format!("{within}.{key}");
                self.reader.is_table(&name, node);
                let read = Definition { name, node, reader: self.reader }.whole();
                tree = tree.node(key.as_str(), read.unwrap_or_default());
            }
        }
        tree
    }

    fn whole<T: DeserializeOwned>(&mut self) -> Option<T> {
        self.reader.check_keys(&self.name, self.node, &[keys_of::<T>(), &["extra"]].concat());
        self.part()
    }

    /// Reads one table as the keys of a rule crate and the keys of `zoa-world`.
    fn in_two<A: DeserializeOwned + Default, B: DeserializeOwned + Default>(&mut self) -> (A, B) {
        self.reader.check_keys(
            &self.name,
            self.node,
            &[keys_of::<A>(), keys_of::<B>(), &["extra"]].concat(),
        );
        (self.part().unwrap_or_default(), self.part().unwrap_or_default())
    }

    fn part<T: DeserializeOwned>(&mut self) -> Option<T> {
        let mut part = self.node.split_off(keys_of::<T>());
        let value = self.reader.read(&self.name, &mut part);
        self.node.rejoin(part);
        value
    }
}
