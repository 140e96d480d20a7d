use std::fmt;

use serde::de::DeserializeOwned;
use zoa_world::RulesBuilder;
use zoa_world::abilities::AbilityDefinitionBuilder;
use zoa_world::conditions::Diminishing;

use crate::deserializer::keys_of;
use crate::node::Node;
use crate::reader::Reader;

/// A top-level table of a pack, which holds definitions by id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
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
}

impl Section {
    pub(crate) const ALL: [Self; 7] = [
        Self::Stats,
        Self::Resources,
        Self::Conditions,
        Self::Diminishing,
        Self::Abilities,
        Self::DamageTypes,
        Self::Loot,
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
        }
    }

    pub(crate) fn from_key(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|section| section.key() == key)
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

impl Definition<'_, '_> {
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
