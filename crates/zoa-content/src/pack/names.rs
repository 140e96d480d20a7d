//! What to suggest for an id that names nothing.

use std::cell::Cell;
use std::collections::HashMap;

use zoa_world::conditions::kind::{Condition, Diminishing, Name};
use zoa_world::stats::kind::{Resource, Stat};
use zoa_world::stats::{Fault, IdKind, SourceId};
use zoa_world::{
    CRIT_CHANCE, CRIT_DAMAGE, DAMAGE_TAKEN, RulesBuilder, abilities, kind, progression, stats,
    units,
};

use super::Section;
use crate::suggest::{did_you_mean, nearest};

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
        fn ids<I: ToString, V>(list: &[(I, V)]) -> Vec<String> {
            list.iter().map(|(id, _)| id.to_string()).collect()
        }
        let (resources, conditions) = (&rules.stats.resources, &rules.conditions.conditions);
        let of_resources = resources
            .iter()
            .flat_map(|(id, _)| [stats::Resource::max_stat(id), stats::Resource::regen_stat(id)]);
        let implied =
            of_resources.chain([CRIT_CHANCE, CRIT_DAMAGE, DAMAGE_TAKEN]).map(String::from);
        let tags =
            conditions.iter().flat_map(|(_, condition)| &condition.tags).map(|tag| tag.as_str());
        // Only so many of a tag's parents, as each is a copy.
        let tags = tags
            .flat_map(|tag| {
                tag.match_indices('.').take(16).map(|(dot, _)| &tag[..dot]).chain([tag])
            })
            .map(String::from);
        let (tracks, trees) = (&rules.progression.tracks, &rules.progression.trees);
        let kinds = vec![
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
            (units::kind::Unit::NAME, ids(&rules.units.units)),
            (units::kind::Attribute::NAME, ids(&rules.units.attributes)),
        ];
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
        let section =
            Section::defining(kind).filter(|it| *it != Section::Nodes).unwrap_or(Section::Trees);
        let affordable = self.budget.replace(self.budget.get().saturating_sub(ids.len()));
        let ids = ids.iter().take(affordable).map(String::as_str);
        // A resource's name, where a stat is wanted, means its cap.
        let cap = format!("max_{id}");
        let near =
            ids.clone().find(|it| it.eq_ignore_ascii_case(&cap)).or_else(|| nearest(id, ids));
        Some(near.map_or_else(|| format!("define it under `[{section}]`"), did_you_mean))
    }
}

fn renamed(rules: &RulesBuilder) -> HashMap<(String, SourceId), String> {
    let mut renamed = HashMap::new();
    let mut note = |kind: &str, old: &str, new: &str| {
        renamed.insert((kind.into(), old.into()), new.into());
    };
    for (kind, old, new) in rules.former_ids.claims() {
        note(kind, old, new);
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
