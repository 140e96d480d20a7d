//! Which drop chances moved.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use zoa_world::Rules;
use zoa_world::loot::LootWarning;
use zoa_world::stats::SourceId;

use super::Diff;
use crate::Diagnostic;

/// An estimate has moved if it is this many standard errors away.
const ERRORS: f64 = 4.0;

/// The chance that a first roll of a table gives an item or a currency, at no luck.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct OddsChange {
    /// The table that is rolled.
    pub table: String,
    /// What it gives, by itself or through a nested table.
    pub id: String,
    /// In the old pack, from 0 to 1.
    pub old: f64,
    /// In the new one.
    pub new: f64,
    /// The flags that have to hold, if it moved only with some.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub flags: Vec<String>,
    /// The standard error of the difference, if a table is too tangled for exact odds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<f64>,
}

/// A table, an award's id, and its kind.
type Award = (SourceId, SourceId, String);

#[derive(Clone, Copy, Default)]
struct Chance {
    value: f64,
    error: Option<f64>,
}

impl Diff {
    pub(super) fn add_odds(&mut self, old: &Rules, new: &Rules) {
        // An award is told of once, with the fewest flags that show it.
        let mut told = BTreeSet::new();
        for flags in sets_of_flags([old, new]) {
            let before = self.chances(old, new, &flags);
            let after = self.chances(new, old, &flags);
            let mut awards: BTreeSet<_> = after.keys().collect();
            awards.extend(before.keys());
            for award in awards {
                let [old, new] =
                    [&before, &after].map(|it| it.get(award).copied().unwrap_or_default());
                let error =
                    old.error.into_iter().chain(new.error).reduce(|a, b| (a * a + b * b).sqrt());
                let rounding = rounding(old.value, new.value);
                let has_moved =
                    (new.value - old.value).abs() > error.map_or(rounding, |it| ERRORS * it);
                if !has_moved || !told.insert(award.clone()) {
                    continue;
                }
                self.odds.push(OddsChange {
                    table: award.0.to_string(),
                    id: award.1.to_string(),
                    old: old.value,
                    new: new.value,
                    flags: flags.clone(),
                    error,
                });
            }
        }
        self.odds.sort_by_cached_key(|change| SourceId::new(&change.table));
    }

    /// Those of the tables that `other` has too.
    fn chances(
        &mut self,
        rules: &Rules,
        other: &Rules,
        flags: &[String],
    ) -> BTreeMap<Award, Chance> {
        let context = rules.loot_context(flags);
        let mut chances = BTreeMap::new();
        for odds in rules.loot().odds(&context) {
            match odds {
                Ok(odds) if other.loot_table(odds.table).is_ok() => {
                    for award in odds.awards {
                        let key =
                            (odds.table.into(), SourceId::new(award.id), award.kind.to_string());
                        chances.insert(key, Chance { value: award.chance, error: award.error });
                    }
                }
                Err(why) if flags.is_empty() => self.left_out.push(not_worked_out(&why)),
                _ => {}
            }
        }
        chances
    }
}

/// Far above what another order of adding can do, and far below any change of a weight.
pub(super) fn rounding(old: f64, new: f64) -> f64 {
    1e-12 * (old + new)
}

/// No flag, each alone, those that an entry needs together, and all that any needs. The smallest come first.
fn sets_of_flags(both: [&Rules; 2]) -> Vec<Vec<String>> {
    let mut sets = BTreeSet::from([Vec::new()]);
    let mut needed = BTreeSet::new();
    for rules in both {
        sets.extend(rules.loot_flags().map(|flag| vec![flag.to_string()]));
        sets.extend(flags_of_each_entry(rules).cloned());
        needed.extend(flags_of_each_entry(rules).flatten().cloned());
    }
    sets.insert(needed.into_iter().collect());
    let mut sets: Vec<_> = sets.into_iter().collect();
    sets.sort_by_key(Vec::len);
    sets
}

/// Those that it needs.
pub(super) fn flags_of_each_entry(rules: &Rules) -> impl Iterator<Item = &Vec<String>> {
    rules.loot().tables().flat_map(|table| &table.definition().entries).map(|entry| &entry.when)
}

fn not_worked_out(why: &LootWarning) -> Diagnostic {
    Diagnostic::of_file("the pack".into(), format!("odds cannot be worked out: {why}"))
}
