//! Reads one definition into the rules.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use zoa_world::conditions::Diminishing;
use zoa_world::loot::{LootEntry, LootTable};
use zoa_world::progression::{CurrencyId, Tree};
use zoa_world::stats::fault::PathStep;
use zoa_world::stats::{Id, IdKind};
use zoa_world::units::{Attribute, DataType};
use zoa_world::{FormerIds, RulesBuilder};

use super::Section;
use super::shared_keys::{Extra, Former, FormerAward};
use super::tables::{AbilityKeys, Both, ConditionKeys, ResourceKeys, UnitKeys};
use crate::deserializer::keys_of;
use crate::node::{Field, Node, Value};
use crate::reader::Reader;

/// One that cannot be read is still defined, with its defaults, so that whatever names it is not
/// reported too.
pub(super) fn read(
    section: Section,
    id: &str,
    node: &mut Node,
    reader: &mut Reader<'_>,
    rules: &mut RulesBuilder,
) {
    let name = format!("{section}.{id}");
    let mut table = Definition { id, name, node, reader, former_ids: &mut rules.former_ids };
    match section {
        Section::Stats => {
            let stat = table.whole().unwrap_or_default();
            rules.stats.stats.push((table.id_and_former(), stat));
        }
        Section::Resources => {
            let ResourceKeys { first: resource, second: wiring } = table.in_parts();
            rules.stats.resources.push((table.id_and_former(), resource));
            rules.resource_wiring.push((id.into(), wiring));
        }
        Section::Conditions => {
            let ConditionKeys { first: condition, second: wiring } = table.in_parts();
            rules.conditions.conditions.push((table.id_and_former(), condition));
            rules.condition_wiring.push((id.into(), wiring));
        }
        Section::Diminishing => {
            let category = table.whole().unwrap_or_else(|| Diminishing::new([1.0], 0.0));
            rules.conditions.diminishing.push((table.id_and_former(), category));
        }
        Section::Abilities => {
            let AbilityKeys { first: mut ability, second: hit } = table.in_parts();
            ability.id = table.id_and_former();
            rules.abilities.push(ability);
            rules.hits.push((id.into(), hit));
        }
        Section::DamageTypes => {
            let damage_type = table.whole().unwrap_or_default();
            rules.damage_types.push((table.id_and_former(), damage_type));
        }
        Section::Loot => {
            rules.loot.tables.push((id.into(), table.loot_table()));
            table.id_and_former::<zoa_world::kind::LootTable>();
        }
        Section::Tracks => {
            let track = table.whole().unwrap_or_default();
            rules.progression.tracks.push((table.id_and_former(), track));
        }
        Section::Trees => {
            let tree = table.tree();
            rules.progression.trees.push((table.id_and_former(), tree));
        }
        // They are read with their tree.
        Section::Nodes => {}
        // Its `was` is its own, and acts on units and sheets.
        Section::Attributes => {
            let keys = [keys_of::<Attribute>(), keys_of::<Extra>()].concat();
            table.reader.check_keys(&table.name, table.node, &keys);
            let attribute = table.part().unwrap_or_else(|| Attribute::new(DataType::Text, id));
            rules.units.attributes.push((id.into(), attribute));
        }
        Section::Units => {
            let UnitKeys { first: unit, second: wiring } = table.in_parts();
            rules.units.units.push((table.id_and_former(), unit));
            rules.unit_wiring.push((id.into(), wiring));
        }
    }
}

struct Definition<'a, 'r> {
    id: &'a str,
    /// Its dotted keys, for messages.
    name: String,
    node: &'a mut Node,
    reader: &'a mut Reader<'r>,
    former_ids: &'a mut FormerIds,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TreeWithoutNodes {
    currency: CurrencyId,
}

impl Definition<'_, '_> {
    /// Gives its id, and notes those that it had before.
    fn id_and_former<K: IdKind>(&mut self) -> Id<K> {
        let id = Id::new(self.id);
        for old in self.part::<Former>().unwrap_or_default().was {
            self.former_ids.add(id.clone(), old);
        }
        id
    }

    /// Node by node, so that a fault in one costs no second reading of thousands.
    fn tree(&mut self) -> Tree {
        self.check_keys(keys_of::<Tree>());
        let currency = self.part().map(|tree: TreeWithoutNodes| tree.currency);
        let mut tree = Tree::new(currency.unwrap_or_else(|| "points".into()));
        let within = format!("{}.nodes", self.name);
        if let Some(nodes) = self.node.child_mut(&PathStep::Key("nodes".into()))
            && self.reader.is_table(&within, nodes)
            && let Value::Table(fields) = &mut nodes.value
        {
            for Field { key: id, node, .. } in fields {
                let name = format!("{within}.{id}");
                self.reader.is_table(&name, node);
                let mut table =
                    Definition { id, name, node, reader: self.reader, former_ids: self.former_ids };
                let read = table.whole().unwrap_or_default();
                tree.nodes.push((table.id_and_former(), read));
            }
        }
        tree
    }

    /// `zoa-loot` knows nothing of `was`, so each entry's is set aside while the table is read.
    fn loot_table(&mut self) -> LootTable<Arc<str>> {
        let name = format!("{}.entries", self.name);
        let keys = [keys_of::<LootEntry<Arc<str>>>(), keys_of::<FormerAward>()].concat();
        // By where each entry starts, since a faulty one is cut out of the list.
        let mut aside = HashMap::new();
        for entry in entries_of(self.node) {
            self.reader.check_keys(&name, entry, &keys);
            let former = entry.split_off(keys_of::<FormerAward>());
            if !former.fields().is_empty() {
                aside.insert(entry.span.start, former);
            }
        }
        let table = self.whole().unwrap_or_default();

        for entry in entries_of(self.node) {
            let Some(mut former) = aside.remove(&entry.span.start) else { continue };
            let FormerAward { was } = self.reader.read(&name, &mut former).unwrap_or_default();
            match entry.get("item").or(entry.get("currency")).map(|award| &award.value) {
                Some(Value::Text(award)) => {
                    for old in was {
                        self.former_ids.add_award(self.id, award, &old);
                    }
                }
                // What it gives is faulty, and has been reported.
                Some(_) => {}
                None => {
                    let what = "goes only with `item` or `currency`: a table has its own";
                    let span = former.get("was").map_or(&entry.span, |was| &was.span);
                    self.reader.error(span, &format!("{name}.was"), what);
                }
            }
            entry.rejoin(former);
        }
        table
    }

    fn whole<T: DeserializeOwned>(&mut self) -> Option<T> {
        self.check_keys(keys_of::<T>());
        self.part()
    }

    fn in_parts<T: Parts>(&mut self) -> T {
        self.check_keys(&T::keys());
        T::read(self)
    }

    fn check_keys(&mut self, own: &[&str]) {
        let keys = [own, keys_of::<Former>(), keys_of::<Extra>()].concat();
        self.reader.check_keys(&self.name, self.node, &keys);
    }

    fn part<T: DeserializeOwned>(&mut self) -> Option<T> {
        let mut part = self.node.split_off(keys_of::<T>());
        let value = self.reader.read(&self.name, &mut part);
        self.node.rejoin(part);
        value
    }
}

/// One type that a table is read into, or several that share its keys out.
trait Parts {
    fn keys() -> Vec<&'static str>;
    fn read(table: &mut Definition<'_, '_>) -> Self;
}

impl<T: DeserializeOwned + Default> Parts for T {
    fn keys() -> Vec<&'static str> {
        keys_of::<T>().into()
    }

    fn read(table: &mut Definition<'_, '_>) -> Self {
        table.part().unwrap_or_default()
    }
}

impl<A: Parts, B: Parts> Parts for Both<A, B> {
    fn keys() -> Vec<&'static str> {
        [A::keys(), B::keys()].concat()
    }

    fn read(table: &mut Definition<'_, '_>) -> Self {
        Self { first: A::read(table), second: B::read(table) }
    }
}

fn entries_of(table: &mut Node) -> &mut [Node] {
    match table.child_mut(&PathStep::Key("entries".into())) {
        Some(Node { value: Value::List(entries), .. }) => entries,
        _ => &mut [],
    }
}
