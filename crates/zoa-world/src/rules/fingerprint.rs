//! One number for all the definitions, so that two machines can tell whether they have the same.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use zoa_loot::TableRules;

use super::Rules;
use crate::saves::encoding::hash;

/// Worked out when first asked for, and no part of what makes rules equal.
#[derive(Default)]
pub(super) struct Cached(OnceLock<u64>);

impl PartialEq for Cached {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Rules {
    /// A number that differs if any definition does, and is the same on every platform. The order
    /// of the definitions does not count, and neither do former ids or a damage rule. Another version of ZOA may
    /// give another number.
    pub fn fingerprint(&self) -> u64 {
        *self.tables.fingerprint.0.get_or_init(|| match self.later_hash() {
            Some(later) => hash(&(self.hashes(), later)),
            None => hash(&self.hashes()),
        })
    }

    /// Of what the first release did not have, if there is any.
    fn later_hash(&self) -> Option<u64> {
        let speeds =
            self.abilities().iter().filter_map(|(id, it)| Some((id, it.active_speed.as_ref()?)));
        let speeds = list(speeds);
        let rows = self
            .plans()
            .iter()
            .flat_map(|plans| &plans.rows)
            .map(|row| row.is_manual)
            .collect::<Vec<_>>();
        let of_loot = self.loot().tables().filter(|table| *table.rules() != TableRules::default());
        let of_loot: BTreeMap<_, _> = of_loot.map(|table| (table.id(), table.rules())).collect();
        let is_none = self.mechanics().is_empty()
            && self.tables.teams.is_empty()
            && speeds.is_empty()
            && self.items().is_empty()
            && of_loot.is_empty();
        let of_mechanics = (self.mechanics(), rows, &self.tables.teams, speeds);
        (!is_none).then(|| hash(&(of_mechanics, self.items_hash(), of_loot)))
    }

    fn items_hash(&self) -> u64 {
        let items = self.items();
        let carriers = (list(items.items()), list(items.affixes()), list(items.sets()));
        hash(&(
            carriers,
            items.slots(),
            items.rarities(),
            items.patched_rolls(),
            &self.tables.unit_items,
        ))
    }

    fn hashes(&self) -> [u64; 12] {
        let (tables, progression) = (&*self.tables, self.progression());
        let abilities =
            self.abilities().iter().map(|(id, it)| (id, &**it, it.needs_target, it.ranks()));
        let nodes =
            progression.node_ids().map(|id| (id, progression.tree_of(id), progression.node(id)));
        let units = self.units().iter().map(|unit| {
            (unit.id(), unit.like(), list(unit.attributes().map(|it| (it.id, it.value))))
        });
        let loot: BTreeMap<_, _> =
            self.loot().tables().map(|it| (it.id(), it.definition())).collect();
        [
            hash(&list(self.stats().stats())),
            hash(&(list(self.stats().resources()), &tables.resource_wiring)),
            hash(&(list(self.conditions().iter()), &tables.condition_wiring)),
            hash(self.conditions().diminishing()),
            hash(&list(abilities)),
            hash(&(self.hits(), self.damage_types())),
            hash(&list(progression.track_ids().map(|id| (id, progression.track(id))))),
            hash(&list(progression.tree_ids().map(|id| (id, progression.currency_of(id))))),
            hash(&list(nodes)),
            hash(self.units().attributes()),
            hash(&(list(units), &tables.unit_wiring)),
            hash(&loot),
        ]
    }
}

fn list<T>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.collect()
}
