//! Which long-run rates moved. Pity changes those, and leaves a first roll as it was.

use std::collections::BTreeMap;

use serde::Serialize;
use zoa_world::Rules;
use zoa_world::loot::{LootEntry, LootEntryKind, StreakOdds};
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

/// What one entry wins for each try.
#[derive(Clone, Copy)]
struct Rate {
    /// `None` if it is only estimated, or the entry cannot be tried.
    value: Option<f64>,
    has_streak: bool,
}

/// Of the entries that have a streak in either, and an exact rate in both.
pub(super) fn rate_changes(old: &Rules, new: &Rules) -> Vec<RateChange> {
    let mut tables = old.loot().tables().chain(new.loot().tables());
    if !tables.any(|table| table.definition().entries.iter().any(LootEntry::has_streak)) {
        return Vec::new();
    }
    let before = rates(old);
    let mut changes = Vec::new();
    for (key, after) in rates(new) {
        let Some(before) = before.get(&key) else { continue };
        let (table, id) = key;
        for (before, after) in pairs(before, &after) {
            if let (Some(old), Some(new)) = (before.value, after.value)
                && (new - old).abs() > rounding(old, new)
            {
                changes.push(RateChange { table: table.to_string(), id: id.to_string(), old, new });
            }
        }
    }
    changes
}

/// Which entries of one id are the same entry, where either has a streak. None, if that is unclear.
fn pairs(before: &[Rate], after: &[Rate]) -> Vec<(Rate, Rate)> {
    let with_streaks =
        |all: &[Rate]| Vec::from_iter(all.iter().copied().filter(|it| it.has_streak));
    let (old_streaks, new_streaks) = (with_streaks(before), with_streaks(after));
    if old_streaks.len() == new_streaks.len() {
        return old_streaks.into_iter().zip(new_streaks).collect();
    }
    if before.len() != after.len() {
        return Vec::new();
    }
    let in_order = before.iter().copied().zip(after.iter().copied());
    in_order.filter(|(old, new)| old.has_streak || new.has_streak).collect()
}

/// By table and id. A table may list an id several times, so each has a list, in the table's order.
fn rates(rules: &Rules) -> BTreeMap<(SourceId, SourceId), Vec<Rate>> {
    // An entry that needs a flag has no rate without it.
    let flags: Vec<_> = flags_of_each_entry(rules).flatten().cloned().collect();
    let context = rules.loot_context(&flags);

    let mut rates = BTreeMap::<_, Vec<_>>::new();
    for (table, odds) in rules.loot().tables().zip(rules.loot().odds(&context)) {
        let Ok(odds) = odds else { continue };
        if table.definition().mode.uses_weights() {
            continue;
        }
        for entry in &table.definition().entries {
            let id = match &entry.kind {
                LootEntryKind::Item(id) | LootEntryKind::Currency(id) => SourceId::new(id),
                LootEntryKind::Table(id) => SourceId::new(id),
                _ => continue,
            };
            let rate =
                Rate { value: rate_of(entry, &odds.streaks), has_streak: entry.has_streak() };
            rates.entry((odds.table.into(), id)).or_default().push(rate);
        }
    }
    rates
}

fn rate_of<I>(entry: &LootEntry<I>, streaks: &[StreakOdds<'_, I>]) -> Option<f64> {
    if !entry.has_streak() {
        // In the long run, a limit has been reached.
        return Some(if entry.limit.is_some() { 0.0 } else { entry.chance });
    }
    let streak = streaks.iter().find(|streak| std::ptr::eq(streak.entry, entry))?;
    streak.is_exact.then_some(streak.rate)
}
