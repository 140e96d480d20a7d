//! Reads one definition into the rules.

mod loot;

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use zoa_world::conditions::Diminishing;
use zoa_world::items::{ItemSet, SetBonus};
use zoa_world::mechanics::{CarrierId, Mechanics};
use zoa_world::progression::{CurrencyId, Track, Tree};
use zoa_world::stats::fault::PathStep;
use zoa_world::stats::{Id, IdKind, StatModifier};
use zoa_world::units::{Attribute, DataType};
use zoa_world::{FormerIds, RulesBuilder};

use super::Section;
use super::item_keys::Reactions;
use super::mechanics_keys::LevelModifiers;
use super::parts::{Parts, read_part};
use super::plans::UncheckedPlans;
use super::shared_keys::{Extra, Former};
use super::tables::{
    AbilityKeys, AffixKeys, AlwaysKeys, Both, ConditionKeys, DamageTypeKeys, ItemKeys, NodeKeys,
    ResourceKeys, StatKeys, UnitKeys, Widened,
};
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
    plans: &mut UncheckedPlans,
) {
    let name = format!("{section}.{id}");
    let mut table = Definition { id, name, node, reader, former_ids: &mut rules.former_ids };
    let mechanics = &mut rules.mechanics;
    match section {
        Section::Stats => {
            let StatKeys { first: stat, second: more } = table.in_parts();
            rules.stats.stats.push((table.id_and_former(), stat));
            mechanics.stat_formulas.extend(more.formula.map(|formula| (id.into(), formula)));
        }
        Section::Resources => {
            let ResourceKeys { first: own, second: more } = table.in_parts();
            let Both { first: resource, second: wiring } = own;
            rules.stats.resources.push((table.id_and_former(), resource));
            rules.resource_wiring.push((id.into(), wiring));
            mechanics.absorb_if.extend(more.absorb_if.map(|test| (id.into(), test)));
        }
        Section::Conditions => {
            let ConditionKeys { plain, wide } = table.in_parts();
            let Both { first: condition, second: wiring } = plain.first;
            let Both { first: formulas, second: carrier } = wide;
            rules.conditions.conditions.push((table.id_and_former(), condition));
            rules.condition_wiring.push((id.into(), wiring));
            keep(&mut mechanics.conditions, id.into(), formulas);
            keep(&mut mechanics.carriers, CarrierId::Condition(id.into()), carrier);
        }
        Section::Diminishing => {
            let category = table.whole().unwrap_or_else(|| Diminishing::new([1.0], 0.0));
            rules.conditions.diminishing.push((table.id_and_former(), category));
        }
        Section::Abilities => {
            let AbilityKeys { plain, wide } = table.in_parts();
            let Both { first: mut ability, second: hit } = plain.first;
            let Both { first: formulas, second: carrier } = wide;
            ability.id = table.id_and_former();
            rules.abilities.push(ability);
            rules.hits.push((id.into(), hit));
            keep(&mut mechanics.abilities, id.into(), formulas);
            keep(&mut mechanics.carriers, CarrierId::Ability(id.into()), carrier);
        }
        Section::DamageTypes => {
            let DamageTypeKeys { first: damage_type, second: more } = table.in_parts();
            keep(&mut mechanics.damage_tags, id.into(), more.tags);
            rules.damage_types.push((table.id_and_former(), damage_type));
        }
        Section::Loot => table.add_loot_table(&mut rules.loot),
        Section::Tracks => {
            let track = table.track(mechanics);
            rules.progression.tracks.push((table.id_and_former(), track));
        }
        Section::Trees => {
            let tree = table.tree(mechanics);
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
            let UnitKeys { first: own, second: more } = table.in_parts();
            let Both { first: unit, second: wiring } = own;
            let Both { first: conduct, second: outfit } = more;
            rules.units.units.push((table.id_and_former(), unit));
            rules.unit_wiring.push((id.into(), wiring));
            rules.unit_items.extend(outfit.items.into_iter().map(|item| (id.into(), item)));
            rules.teams.extend(conduct.team.map(|team| (id.into(), team)));
            plans.extend(conduct.plan.map(|rows| (id.into(), rows)));
        }
        Section::Always => {
            let AlwaysKeys { second: carrier, .. } = table.in_parts();
            mechanics.carriers.insert(CarrierId::Always(table.id_and_former()), carrier);
        }
        Section::Slots => {
            let slot = table.in_parts();
            rules.items.slots.push((table.id_and_former(), slot));
        }
        Section::Items => {
            let ItemKeys { first: own, second: reactions } = table.in_parts();
            rules.items.items.push((table.id_and_former(), own.first));
            keep(&mut mechanics.carriers, CarrierId::Item(id.into()), reactions.into());
        }
        Section::Affixes => {
            let AffixKeys { first: own, second: reactions } = table.in_parts();
            rules.items.affixes.push((table.id_and_former(), own.first));
            keep(&mut mechanics.carriers, CarrierId::Affix(id.into()), reactions.into());
        }
        Section::Rarities => {
            let rarity = table.in_parts();
            rules.items.rarities.push((table.id_and_former(), rarity));
        }
        Section::Sets => {
            let set = table.item_set(mechanics);
            rules.items.sets.push((table.id_and_former(), set));
        }
    }
}

/// What one definition means, apart from any other.
pub(crate) fn read_alone(
    section: Section,
    id: &str,
    node: &mut Node,
    reader: &mut Reader<'_>,
) -> impl PartialEq + use<> {
    let (mut rules, mut plans) = Default::default();
    read(section, id, node, reader, &mut rules, &mut plans);
    (rules, plans)
}

/// Most definitions have no mechanics, and get no entry.
fn keep<K: Ord, V: Default + PartialEq>(table: &mut BTreeMap<K, V>, id: K, value: V) {
    if value != V::default() {
        table.insert(id, value);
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
    fn tree(&mut self, mechanics: &mut Mechanics) -> Tree {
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
                let NodeKeys { first: Widened { plain: read, wide: carrier }, .. } =
                    table.in_parts();
                tree.nodes.push((table.id_and_former(), read));
                keep(&mut mechanics.carriers, CarrierId::Node(id.as_str().into()), carrier);
            }
        }
        tree
    }

    /// `zoa-progression` knows nothing of formulas, so modifiers with any are set aside while the track
    /// is read.
    fn track(&mut self, mechanics: &mut Mechanics) -> Track {
        let mut aside = Vec::new();
        for reward in rows_of(self.node, "rewards") {
            let is_wide = |modifiers| Vec::<StatModifier>::deserialize(modifiers).is_err();
            let has_formulas = reward.get("modifiers").is_some_and(is_wide);
            aside.push(has_formulas.then(|| reward.split_off(keys_of::<LevelModifiers>())));
        }
        let Widened::<Track, LevelModifiers> { plain: track, wide } = self.in_parts();

        let levels = mechanics.levels.entry(self.id.into()).or_default();
        levels.modifiers = wide.modifiers;
        let name = format!("{}.rewards", self.name);
        for (position, (reward, part)) in rows_left(self.node, "rewards", aside).enumerate() {
            let Some(mut part) = part else { continue };
            let wide = <LevelModifiers as Parts>::read(&name, &mut part, self.reader);
            levels.rewards.insert(position, wide.modifiers);
            reward.rejoin(part);
        }
        track
    }

    /// `zoa-items` knows nothing of triggers, so those of each bonus are set aside while the set is read.
    fn item_set(&mut self, mechanics: &mut Mechanics) -> ItemSet {
        let name = format!("{}.bonuses", self.name);
        let others = [keys_of::<Reactions>(), keys_of::<Extra>()].concat();
        let mut aside = Vec::new();
        for bonus in rows_of(self.node, "bonuses") {
            self.reader.check_keys(&name, bonus, &[keys_of::<SetBonus>(), &others].concat());
            aside.push(Some(bonus.split_off(&others)));
        }
        let set = self.in_parts();

        for ((bonus, part), position) in rows_left(self.node, "bonuses", aside).zip(0..) {
            let Some(mut part) = part else { continue };
            let reactions = <Reactions as Parts>::read(&name, &mut part, self.reader);
            keep(
                &mut mechanics.carriers,
                CarrierId::Bonus(self.id.into(), position),
                reactions.into(),
            );
            bonus.rejoin(part);
        }
        set
    }

    fn whole<T: DeserializeOwned>(&mut self) -> Option<T> {
        self.check_keys(keys_of::<T>());
        self.part()
    }

    fn in_parts<T: Parts>(&mut self) -> T {
        self.check_keys(&T::keys());
        T::read(&self.name, self.node, self.reader)
    }

    fn check_keys(&mut self, own: &[&str]) {
        let keys = [own, keys_of::<Former>(), keys_of::<Extra>()].concat();
        self.reader.check_keys(&self.name, self.node, &keys);
    }

    fn part<T: DeserializeOwned>(&mut self) -> Option<T> {
        read_part(&self.name, self.node, self.reader)
    }
}

fn rows_of<'a>(table: &'a mut Node, key: &str) -> &'a mut [Node] {
    match table.child_mut(&PathStep::Key(key.into())) {
        Some(Node { value: Value::List(rows), .. }) => rows,
        _ => &mut [],
    }
}

/// The rows that reading has not cut out as faulty, each with what was set aside for it before.
fn rows_left<'a, T>(
    table: &'a mut Node,
    key: &str,
    mut aside: Vec<Option<T>>,
) -> impl Iterator<Item = (&'a mut Node, Option<T>)> {
    if let Some(Node { value: Value::List(_), cut, .. }) = table.get(key) {
        for position in cut.iter().filter_map(|position| position.parse().ok()) {
            // Nothing was set aside if the list's key was misspelt, and has only since been mended.
            if position < aside.len() {
                aside.remove(position);
            }
        }
    }
    rows_of(table, key).iter_mut().zip(aside)
}
