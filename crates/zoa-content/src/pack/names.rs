//! What to suggest for an id that names nothing.

use std::cell::Cell;
use std::collections::HashMap;

use zoa_world::conditions::kind::{Condition, Diminishing, Name};
use zoa_world::items::ItemCatalogBuilder;
use zoa_world::mechanics::{CarrierId, Effect};
use zoa_world::stats::kind::{Resource, Stat};
use zoa_world::stats::{Fault, IdKind, SourceId};
use zoa_world::{
    CRIT_CHANCE, CRIT_DAMAGE, DAMAGE_TAKEN, RulesBuilder, abilities, items, kind, progression,
    stats, units,
};

use super::Section;
use crate::suggest::{did_you_mean, nearest};

/// The name of a kind of id that only scenarios have.
pub(crate) const CARRIER: &str = "ability or other carrier";

/// The ids that a pack defines, by the name of their kind.
#[derive(Debug)]
pub(crate) struct Names {
    kinds: Vec<(&'static str, Vec<String>)>,
    /// What each former id is now called, by the name of its kind.
    renamed: HashMap<(String, SourceId), String>,
    /// How many more ids may be compared. A huge pack with as many faults would take hours.
    budget: Cell<usize>,
}

impl Names {
    pub(super) fn of(rules: &RulesBuilder) -> Self {
        let (resources, conditions) = (&rules.stats.resources, &rules.conditions.conditions);
        let of_resources = resources
            .iter()
            .flat_map(|(id, _)| [stats::Resource::max_stat(id), stats::Resource::regen_stat(id)]);
        let implied =
            of_resources.chain([CRIT_CHANCE, CRIT_DAMAGE, DAMAGE_TAKEN]).map(String::from);
        let tags =
            conditions.iter().flat_map(|(_, condition)| &condition.tags).map(|tag| tag.as_str());
        let tags = tags.flat_map(zoa_world::stats::tags::with_parents).map(String::from);
        let (tracks, trees) = (&rules.progression.tracks, &rules.progression.trees);
        let always = rules.mechanics.carriers.keys().filter_map(|carrier| match carrier {
            CarrierId::Always(id) => Some(id.as_str()),
            _ => None,
        });
        let mut kinds = vec![
            (Stat::NAME, ids(&rules.stats.stats).into_iter().chain(implied).collect()),
            (Resource::NAME, ids(resources)),
            (Condition::NAME, ids(conditions)),
            (Name::NAME, ids(conditions).into_iter().chain(tags).collect()),
            (Diminishing::NAME, ids(&rules.conditions.diminishing)),
            (
                abilities::kind::Ability::NAME,
                rules.abilities.iter().map(|it| it.id.to_string()).collect(),
            ),
            (kind::DamageType::NAME, ids(&rules.damage_types)),
            (kind::LootTable::NAME, ids(&rules.loot.tables)),
            (progression::kind::Track::NAME, ids(tracks)),
            (progression::kind::Tree::NAME, ids(trees)),
            (
                progression::kind::Node::NAME,
                trees.iter().flat_map(|(_, tree)| ids(&tree.nodes)).collect(),
            ),
            (
                progression::kind::Currency::NAME,
                trees.iter().map(|(_, tree)| tree.currency.to_string()).collect(),
            ),
            (kind::Always::NAME, always.map(String::from).collect()),
            (units::kind::Unit::NAME, ids(&rules.units.units)),
            (units::kind::Attribute::NAME, ids(&rules.units.attributes)),
        ];
        add_those_of_items(&mut kinds, &rules.items);
        add_those_of_mechanics(&mut kinds, rules);
        Self { kinds, renamed: renamed(rules), budget: Cell::new(5_000_000) }
    }

    /// What to do about a fault, if it is an id that names nothing.
    pub(crate) fn help(&self, fault: &Fault) -> Option<String> {
        let (kind, id) = fault.undefined.as_ref()?;
        self.help_for(kind, id)
    }

    pub(crate) fn help_for(&self, kind: &str, id: &str) -> Option<String> {
        if let Some(new) = self.renamed.get(&(kind.into(), id.into())) {
            return Some(format!("`{id}` is now called `{new}`"));
        }
        let (_, ids) = self.kinds.iter().find(|(other, _)| *other == kind)?;
        // Nodes and currencies are written inside a tree.
        let section = match kind {
            progression::kind::Node::NAME | progression::kind::Currency::NAME => {
                Some(Section::Trees)
            }
            kind::Quantity::NAME => Some(Section::Stats),
            _ => Section::defining(kind),
        };
        let affordable = self.budget.replace(self.budget.get().saturating_sub(ids.len()));
        let ids = ids.iter().take(affordable).map(String::as_str);
        // A resource's name, where a stat is wanted, means its cap.
        let cap = format!("max_{id}");
        let near =
            ids.clone().find(|it| it.eq_ignore_ascii_case(&cap)).or_else(|| nearest(id, ids));
        near.map(did_you_mean).or_else(|| Some(format!("define it under `[{}]`", section?)))
    }
}

fn ids<I: ToString, V>(list: &[(I, V)]) -> Vec<String> {
    list.iter().map(|(id, _)| id.to_string()).collect()
}

fn add_those_of_items(kinds: &mut Vec<(&'static str, Vec<String>)>, catalog: &ItemCatalogBuilder) {
    let definitions = || catalog.items.iter().map(|(_, item)| item);
    let tags: Vec<_> = definitions().flat_map(|item| &item.tags).map(ToString::to_string).collect();
    let values = definitions().flat_map(|item| item.values.keys()).map(ToString::to_string);
    kinds.extend([
        (items::kind::Slot::NAME, ids(&catalog.slots)),
        (items::kind::Item::NAME, ids(&catalog.items)),
        (items::kind::Affix::NAME, ids(&catalog.affixes)),
        (items::kind::Rarity::NAME, ids(&catalog.rarities)),
        (items::kind::Set::NAME, ids(&catalog.sets)),
        (items::kind::Value::NAME, values.collect()),
        (items::kind::SlotOrItem::NAME, [ids(&catalog.slots), ids(&catalog.items), tags].concat()),
    ]);
}

/// Where a formula or a trigger names something, ids of several kinds will do, and tags.
fn add_those_of_mechanics(kinds: &mut Vec<(&'static str, Vec<String>)>, rules: &RulesBuilder) {
    fn tags_of(rows: &[Effect]) -> Vec<String> {
        let of_row = |row: &Effect| {
            let own = row.tags.iter().map(ToString::to_string).collect();
            [own, tags_of(&row.effects), tags_of(&row.otherwise)].concat()
        };
        rows.iter().flat_map(of_row).collect()
    }
    let mechanics = &rules.mechanics;
    let ability_tags: Vec<_> = rules.abilities.iter().flat_map(|it| it.tags.clone()).collect();
    let mut tags = ability_tags.clone();
    for carrier in mechanics.carriers.values() {
        tags.extend(carrier.tags.iter().map(ToString::to_string));
        tags.extend(carrier.triggers.iter().flat_map(|trigger| tags_of(&trigger.effects)));
    }
    tags.extend(mechanics.abilities.values().flat_map(|ability| tags_of(&ability.effects)));
    tags.extend(mechanics.damage_tags.values().flatten().map(ToString::to_string));
    tags.extend(rules.items.items.iter().flat_map(|(_, it)| &it.tags).map(ToString::to_string));
    tags.extend(rules.items.affixes.iter().flat_map(|(_, it)| &it.tags).map(ToString::to_string));
    let plain_values = rules.abilities.iter().flat_map(|it| it.values.keys());
    let values = plain_values.chain(mechanics.abilities.values().flat_map(|it| it.values.keys()));

    let (ability, node) = (abilities::kind::Ability::NAME, progression::kind::Node::NAME);
    let (always, attribute) = (kind::Always::NAME, units::kind::Attribute::NAME);
    let worn = [items::kind::Item::NAME, items::kind::Affix::NAME, items::kind::Set::NAME];
    let carriers = [&[ability, Condition::NAME, node, always][..], &worn].concat();
    let answering = [&carriers[..], &[Name::NAME, kind::DamageType::NAME, Resource::NAME]].concat();
    let mixed: [(_, &[_], _); 6] = [
        (kind::AnyName::NAME, &answering, tags),
        (kind::AbilityOrTag::NAME, &[ability], ability_tags),
        (kind::AbilityOrNode::NAME, &[ability, node], Vec::new()),
        (kind::Quantity::NAME, &[Stat::NAME, Resource::NAME, attribute], Vec::new()),
        (CARRIER, &carriers, Vec::new()),
        (abilities::kind::Value::NAME, &[], values.map(ToString::to_string).collect()),
    ];
    for (kind, parts, mut ids) in mixed {
        let parts = kinds.iter().filter(|(other, _)| parts.contains(other));
        ids.extend(parts.flat_map(|(_, ids)| ids.iter().cloned()));
        kinds.push((kind, ids));
    }
}

fn renamed(rules: &RulesBuilder) -> HashMap<(String, SourceId), String> {
    let mut renamed = HashMap::new();
    let mut note = |kind: &str, old: &str, new: &str| {
        renamed.insert((kind.into(), old.into()), new.into());
    };
    for (kind, old, new) in rules.former_ids.claims() {
        note(kind, old, new);
        let mixed: &[_] = match kind {
            Stat::NAME | Resource::NAME => &[kind::Quantity::NAME],
            abilities::kind::Ability::NAME => {
                &[kind::AbilityOrTag::NAME, kind::AbilityOrNode::NAME]
            }
            progression::kind::Node::NAME => &[kind::AbilityOrNode::NAME],
            _ => &[],
        };
        for kind in mixed.iter().chain(&[kind::AnyName::NAME, CARRIER]) {
            note(kind, old, new);
        }
        if kind == Condition::NAME {
            note(Name::NAME, old, new);
        } else if kind == Resource::NAME {
            for stat_of in [stats::Resource::max_stat, stats::Resource::regen_stat] {
                note(Stat::NAME, stat_of(&old.into()).as_str(), stat_of(&new.into()).as_str());
            }
        }
    }
    renamed
}
