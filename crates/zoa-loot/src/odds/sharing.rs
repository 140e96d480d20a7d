//! Finds the entries whose wins share memory within one roll, so that their odds do not follow from
//! those of each pick alone.

use std::collections::{BTreeMap, BTreeSet};

use super::nesting::{Nesting, has_own_memory};
use crate::compiled::{Compiled, Outcome};
use crate::probability::least;
use crate::{LootId, LootRoller, LootTableMode};

pub(super) struct Sharing<'a, I> {
    roller: &'a LootRoller<I>,
    /// By table, and only for those that a table above has asked about.
    summaries: BTreeMap<usize, Summary>,
}

/// What the tables above one need to know of the memory in it and below it.
///
/// It stands in for the tables that it dominates, so that those are not copied into each table above.
struct Summary {
    /// The fewest visits in one roll at which its memory, or that of a table it dominates, matters.
    threshold: Option<u64>,
    /// For each table with a threshold, this one included: the most times that one visit enters it.
    visits: BTreeMap<usize, u64>,
    /// The most visits in one roll that reach none of those thresholds.
    safe_visits: u64,
}

/// How often the entries of one table lead to another.
#[derive(Clone, Copy, Default)]
struct Ways {
    /// Through one entry.
    most: u64,
    /// Through all of them.
    sum: u64,
}

impl Ways {
    fn add(&mut self, times: u64) {
        self.most = self.most.max(times);
        self.sum = self.sum.saturating_add(times);
    }

    /// The most that they come to in one visit to the table.
    fn in_all<I>(self, compiled: &Compiled<I>) -> u64 {
        let table = &compiled.table;
        let each_roll = if table.mode == LootTableMode::Independent { self.sum } else { self.most };
        let times = each_roll.saturating_mul(table.rolls.bounds().1);
        if table.duplicates { times } else { times.min(self.sum) }
    }
}

impl<'a, I: LootId> Sharing<'a, I> {
    pub(super) fn new(roller: &'a LootRoller<I>) -> Self {
        Self { roller, summaries: BTreeMap::new() }
    }

    /// For each entry of a table, whether memory ties its wins to other wins of the same visit.
    pub(super) fn entries(&mut self, table: usize, nesting: &Nesting) -> Vec<bool> {
        let compiled = &self.roller.tables[table];
        if compiled.rules.unique && !compiled.is_unique_by_entry() {
            return vec![true; compiled.rows.len()];
        }
        let is_own_shared =
            has_own_memory(compiled, &nesting[&table].live) && remembers_within(compiled, 1);
        let tied_tables = self.tied_tables(table, nesting);
        let is_tied = |entry: usize| {
            let is_own_chance = compiled.table.mode == LootTableMode::Independent
                && compiled.rows[entry].key.is_none();
            (is_own_shared && !is_own_chance)
                || compiled.nested_at(entry).is_some_and(|below| tied_tables.contains(&below))
        };
        (0..compiled.rows.len()).map(is_tied).collect()
    }

    /// The nested tables that lead to memory which one visit to this table can meet again.
    fn tied_tables(&mut self, table: usize, nesting: &Nesting) -> BTreeSet<usize> {
        let compiled = &self.roller.tables[table];
        let nested = nested_with_memory(compiled, table, nesting);
        let mut any_meetings = Ways::default();
        for &(_, quantity) in &nested {
            any_meetings.add(quantity);
        }
        let most_meetings = any_meetings.in_all(compiled);
        if most_meetings <= 1 {
            return BTreeSet::new();
        }

        for &(below, _) in &nested {
            self.summarize(below, nesting);
        }
        if nested.iter().all(|(below, _)| most_meetings <= self.summaries[below].safe_visits) {
            return BTreeSet::new();
        }

        let visits = self.visits(compiled, &nested, |times| times);
        // What one visit to a nested table shares by itself is in that table's figures already.
        let meetings = self.visits(compiled, &nested, |_| 1);
        let is_shared = |user: &usize| {
            meetings[user] > 1
                && self.summaries[user].threshold.is_some_and(|least| visits[user] >= least)
        };
        let tables = nested.iter().map(|(below, _)| *below);
        tables.filter(|below| self.summaries[below].visits.keys().any(is_shared)).collect()
    }

    /// It recurses no deeper than the depth limit, since a table with trouble never gets here.
    fn summarize(&mut self, table: usize, nesting: &Nesting) {
        if self.summaries.contains_key(&table) {
            return;
        }
        let compiled = &self.roller.tables[table];
        let nested = nested_with_memory(compiled, table, nesting);
        for &(below, _) in &nested {
            self.summarize(below, nesting);
        }
        let mut thresholds = Vec::new();
        if has_own_memory(compiled, &nesting[&table].live) {
            thresholds.extend(least(|visits| remembers_within(compiled, visits)));
        }
        let mut visits = BTreeMap::new();
        let mut safe_visits = u64::MAX;
        for (user, times) in self.visits(compiled, &nested, |times| times) {
            // The visits to this table that bring the other to its threshold.
            let enough =
                self.summaries[&user].threshold.filter(|_| times > 0).map(|it| it.div_ceil(times));
            if nesting[&user].dominator == Some(table) {
                thresholds.extend(enough);
                continue;
            }
            visits.insert(user, times);
            if let Some(enough) = enough {
                safe_visits = safe_visits.min(enough - 1);
            }
        }
        let threshold = thresholds.into_iter().min();
        if let Some(threshold) = threshold {
            visits.insert(table, 1);
            safe_visits = safe_visits.min(threshold - 1);
        }
        self.summaries.insert(table, Summary { threshold, visits, safe_visits });
    }

    /// For each table with a threshold below this one, the most that one visit adds up to, where each
    /// visit to a nested table counts as `weigh` says of that table's own visits to it.
    fn visits(
        &self,
        compiled: &Compiled<I>,
        nested: &[(usize, u64)],
        weigh: fn(u64) -> u64,
    ) -> BTreeMap<usize, u64> {
        let mut ways = BTreeMap::<usize, Ways>::new();
        for (below, quantity) in nested {
            for (user, times) in &self.summaries[below].visits {
                ways.entry(*user).or_default().add(weigh(*times).saturating_mul(*quantity));
            }
        }
        ways.into_iter().map(|(user, ways)| (user, ways.in_all(compiled))).collect()
    }
}

/// For each live entry that holds a table which uses memory: that table, and its largest quantity.
fn nested_with_memory<I: LootId>(
    compiled: &Compiled<I>,
    table: usize,
    nesting: &Nesting,
) -> Vec<(usize, u64)> {
    let with_quantity = |&entry: &usize| {
        let below = compiled.nested_at(entry).filter(|below| nesting[below].uses_memory)?;
        Some((below, compiled.rows[entry].quantity.1))
    };
    nesting[&table].live.iter().filter_map(with_quantity).collect()
}

/// Whether so many visits within one roll can change what a later pick or test of the table finds.
fn remembers_within<I>(compiled: &Compiled<I>, visits: u64) -> bool {
    let table = &compiled.table;
    let tries = visits.saturating_mul(table.rolls.bounds().1);
    let is_bag = table.mode == LootTableMode::Bag;
    table.entries.iter().zip(&compiled.rows).enumerate().any(|(index, (entry, row))| {
        let wins = if table.duplicates || row.outcome == Outcome::Nothing {
            tries
        } else {
            tries.min(visits)
        };
        let level_tries = match entry.pity {
            // An entry that is out after one win never misses what it took from the bag.
            _ if is_bag && wins > 1 => 1,
            _ if table.mode.uses_weights() => u64::MAX,
            Some(pity) => pity.level_tries(),
            None if entry.pseudo_random => 1,
            None => u64::MAX,
        };
        let in_a_row =
            if compiled.per_visit.contains(&index) { table.rolls.bounds().1 } else { tries };
        in_a_row > level_tries || entry.limit.is_some_and(|limit| limit > 0 && wins > limit)
    })
}
