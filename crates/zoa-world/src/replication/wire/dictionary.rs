use serde::Serialize;
use serde::de::DeserializeOwned;

use super::from_value::Reader;
use super::to_value::Writer;
use super::{Unreadable, Value};
use crate::Rules;

/// A number for each id of the rules. Rules with the same fingerprint give the same numbers.
#[derive(Debug)]
pub(crate) struct Dictionary {
    /// Sorted, with each spelling once.
    ids: Vec<Box<str>>,
}

impl Dictionary {
    pub(crate) fn of(rules: &Rules) -> Self {
        let mut ids = vec![Box::from("game")];
        let (progression, items) = (rules.progression(), rules.items());
        add(&mut ids, rules.stats().stats().map(|(id, _)| id));
        add(&mut ids, rules.stats().resources().map(|(id, _)| id));
        add(&mut ids, rules.conditions().iter().map(|(id, _)| id));
        add(&mut ids, rules.conditions().diminishing().keys());
        for (id, ability) in rules.abilities() {
            add(&mut ids, [id]);
            add(&mut ids, ability.shared_cooldowns.keys());
        }
        add(&mut ids, rules.damage_types().keys());
        add(&mut ids, progression.track_ids());
        add(&mut ids, progression.node_ids());
        add(&mut ids, progression.currency_ids());
        add(&mut ids, rules.units().iter().map(|unit| unit.id()));
        add(&mut ids, rules.plans().iter().flat_map(|plans| plans.always.keys()));
        add(&mut ids, items.slots().keys());
        add(&mut ids, items.rarities().keys());
        add(&mut ids, items.sets().map(|(id, _)| id));
        for (id, item) in items.items() {
            add(&mut ids, [id]);
            add(&mut ids, item.rolls.keys());
        }
        for (id, affix) in items.affixes() {
            add(&mut ids, [id]);
            add(&mut ids, affix.rolls.keys());
        }
        ids.sort_unstable();
        ids.dedup();
        Self { ids }
    }

    pub(in crate::replication) fn write(&self, state: &impl Serialize) -> Value {
        state.serialize(Writer(self)).expect("no type that is sent has an option of an option")
    }

    pub(in crate::replication) fn read<T: DeserializeOwned>(
        &self,
        value: &Value,
    ) -> Result<T, Unreadable> {
        T::deserialize(Reader { value, dictionary: self }).map_err(|_| Unreadable)
    }

    pub(super) fn number_of(&self, text: &str) -> Option<u64> {
        self.ids.binary_search_by(|id| (**id).cmp(text)).ok().map(|position| position as u64)
    }

    pub(super) fn text_of(&self, number: u64) -> Option<&str> {
        self.ids.get(usize::try_from(number).ok()?).map(|id| &**id)
    }
}

fn add(ids: &mut Vec<Box<str>>, more: impl IntoIterator<Item = impl AsRef<str>>) {
    ids.extend(more.into_iter().map(|id| id.as_ref().into()));
}
