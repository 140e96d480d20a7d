//! Which long-run rates moved. Pity changes those, and leaves a first roll as it was.

use std::collections::BTreeMap;

use serde::Serialize;
use zoa_world::Rules;
use zoa_world::loot::LootEntryKind;
use zoa_world::stats::SourceId;

use super::odds::{flags_of_each_entry, rounding};

/// How often an entry with pity or a pseudo-random chance wins, over many tries at no luck.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RateChange {
    /// The table that lists the entry.
    pub table: String,
    /// The entry's item, currency or nested table.
    pub id: String,
    /// Its wins for each try in the old pack, from 0 to 1.
    pub old: f64,
    /// In the new one.
    pub new: f64,
}

/// Of the entries that have an exact rate in both.
pub(super) fn rate_changes(old: &Rules, new: &Rules) -> Vec<RateChange> {
    let before = rates(old);
    if before.is_empty() {
        return Vec::new();
    }
    let mut changes = Vec::new();
    for (key, after) in rates(new) {
        let Some(before) = before.get(&key) else { continue };
        let (table, id) = key;
        for (old, new) in before.iter().zip(after) {
            if let (Some(old), Some(new)) = (*old, new)
                && (new - old).abs() > rounding(old, new)
            {
                changes.push(RateChange { table: table.to_string(), id: id.to_string(), old, new });
            }
        }
    }
    changes
}

/// By table and id. A table may list an id several times, so each has a list, in the table's order.
fn rates(rules: &Rules) -> BTreeMap<(SourceId, SourceId), Vec<Option<f64>>> {
    // An entry that needs a flag has no rate without it.
    let flags: Vec<_> = flags_of_each_entry(rules).flatten().cloned().collect();
    let context = rules.loot_context(&flags);

    let mut rates = BTreeMap::<_, Vec<_>>::new();
    for odds in rules.loot().odds(&context).flatten() {
        for streak in odds.streaks.iter().filter(|streak| streak.table == odds.table) {
            let id = match &streak.entry.kind {
                LootEntryKind::Item(id) | LootEntryKind::Currency(id) => SourceId::new(id),
                LootEntryKind::Table(id) => SourceId::new(id),
                _ => continue,
            };
            let rate = streak.is_exact.then_some(streak.rate);
            rates.entry((odds.table.into(), id)).or_default().push(rate);
        }
    }
    rates
}
