//! What two machines need to agree on the rules: one number for them all, and one for each id.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::Rules;
use super::shown_text::ShownText;
use crate::replication::Dictionary;
use crate::saves::encoding::hash;

/// Worked out when first asked for, and no part of what makes rules equal.
#[derive(Default)]
pub(super) struct Cached {
    fingerprint: OnceLock<u64>,
    dictionary: OnceLock<Dictionary>,
}

impl PartialEq for Cached {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Rules {
    /// A number that differs if any definition does, and is the same on every platform.
    ///
    /// The order of the definitions does not count, and neither do former ids or a damage rule. Nor does a
    /// `name`, an `about` or a `tooltip`, so a translated client can join. Another version of ZOA may
    /// give another number.
    pub fn fingerprint(&self) -> u64 {
        *self.tables.cached.fingerprint.get_or_init(|| {
            hash(&[
                self.hash_of_stats_and_conditions(),
                self.hash_of_abilities_and_mechanics(),
                self.hash_of_progression(),
                self.hash_of_units_and_loot(),
                self.hash_of_items(),
            ])
        })
    }

    pub(crate) fn dictionary(&self) -> &Dictionary {
        self.tables.cached.dictionary.get_or_init(|| Dictionary::of(self))
    }

    fn hash_of_stats_and_conditions(&self) -> u64 {
        hash(&(
            without_text(self.stats().stats()),
            list(self.stats().resources()),
            &self.tables.resource_wiring,
            without_text(self.conditions().iter()),
            &self.tables.condition_wiring,
            self.conditions().diminishing(),
        ))
    }

    fn hash_of_abilities_and_mechanics(&self) -> u64 {
        // These three are no part of a stored definition. A tooltip's lists can add to the ranks.
        let abilities = self.abilities().iter().map(|(id, ability)| {
            let keys = ability.to_builder().without_text();
            (id, keys, ability.needs_target, ability.ranks(), &ability.active_speed)
        });
        let rows = self.plans().into_iter().flat_map(|plans| &plans.rows);
        hash(&(
            list(abilities),
            self.hits(),
            self.damage_types(),
            self.mechanics().without_text(),
            list(rows.map(|row| row.is_manual)),
        ))
    }

    fn hash_of_progression(&self) -> u64 {
        let progression = self.progression();
        let nodes = progression.node_ids().map(|id| {
            (id, progression.tree_of(id), progression.node(id).map(ShownText::without_text))
        });
        hash(&(
            list(progression.track_ids().map(|id| (id, progression.track(id)))),
            list(progression.tree_ids().map(|id| (id, progression.currency_of(id)))),
            list(nodes),
        ))
    }

    fn hash_of_units_and_loot(&self) -> u64 {
        let units = self.units().iter().map(|unit| {
            (unit.id(), unit.like(), list(unit.attributes().map(|it| (it.id, it.value))))
        });
        let loot = self.loot().tables();
        let loot: BTreeMap<_, _> =
            loot.map(|it| (it.id(), (it.definition().without_text(), it.rules()))).collect();
        hash(&(
            without_text(self.units().attributes().iter()),
            list(units),
            &self.tables.unit_wiring,
            &self.tables.teams,
            &self.tables.unit_items,
            loot,
        ))
    }

    fn hash_of_items(&self) -> u64 {
        let items = self.items();
        hash(&(
            without_text(items.items()),
            without_text(items.affixes()),
            without_text(items.sets()),
            without_text(items.slots().iter()),
            without_text(items.rarities().iter()),
            items.patched_rolls(),
        ))
    }
}

fn list<T>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.collect()
}

fn without_text<'a, I, T: ShownText + 'a>(all: impl Iterator<Item = (I, &'a T)>) -> Vec<(I, T)> {
    all.map(|(id, definition)| (id, definition.without_text())).collect()
}
