//! How often an entry with pity or a pseudo-random chance wins, over many tries.

use std::collections::{BTreeMap, BTreeSet};

use super::budget::{Budget, FOR_ONE};
use super::chain::{Chain, Spread};
use super::estimate::Tracer;
use super::focus::{Focus, Target};
use super::nesting::Nesting;
use super::visit::first_numbers;
use super::walk::Walk;
use crate::result::Traced;
use crate::streak::{Tries, pseudo_random_tries};
use crate::{
    LootContext, LootEntry, LootEntryKind, LootId, LootMemory, LootRoller, LootTableMode, PityRules,
};

/// How often an entry with pity or a pseudo-random chance wins, over many tries.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct StreakOdds<'a, I> {
    /// The id of its table.
    pub table: &'a str,
    /// The entry.
    pub entry: &'a LootEntry<I>,
    /// Its wins for each try, in the long run: 0 if it has a limit.
    pub rate: f64,
    /// The mean number of tries from one win to the next.
    pub mean_tries: f64,
    /// The most that it can take, if some try is certain.
    pub worst_tries: Option<u64>,
    /// What else starts its count again, which these figures allow for.
    pub rules: Option<&'a PityRules<I>>,
    /// Whether the rate and the mean are exact. Otherwise they are from seeded rolls.
    pub is_exact: bool,
    /// `None` if each roll is exactly one try. In the odds of every table, that is each roll of its own.
    pub tries_differ: Option<TriesDiffer>,
}

/// Why an entry does not have exactly one try in each roll.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TriesDiffer {
    /// Its table lies below the one that is rolled, and is not entered exactly once.
    #[error("a roll does not enter its table exactly once")]
    Nested,
    /// Its table's `rolls` are not 1.
    #[error("a visit to its table tries it as often as the table's `rolls` say")]
    Rolls,
    /// Its table's mode is `first`, and it is not the first.
    #[error("it has no try when an entry before it wins")]
    EarlierEntry,
    /// It is an item, in or below a unique table.
    #[error("it has no try once a unique table has given its item")]
    Unique,
}

/// Those of one table's own entries.
pub(super) fn of_table<'a, I: LootId>(
    roller: &'a LootRoller<I>,
    table: usize,
    live: &[usize],
    context: &LootContext,
    budget: &mut Budget,
) -> Vec<StreakOdds<'a, I>> {
    let compiled = &roller.tables[table];
    if compiled.table.mode.uses_weights() {
        return Vec::new();
    }
    let streak = |&index: &usize| {
        let entry = &compiled.table.entries[index];
        let base = entry.chance_in(context);
        let mut tries = match entry.pity {
            Some(pity) => pity.tries(base),
            None => entry.pseudo_random.then(|| pseudo_random_tries(base))?,
        };
        let is_pre_empted = compiled.table.mode == LootTableMode::First && live[0] != index;
        let is_unique = compiled.is_within_unique && matches!(entry.kind, LootEntryKind::Item(_));
        let rules = compiled.rules.pities.get(&index).filter(|it| **it != PityRules::default());
        let mut is_exact = true;
        if let Some(rules) = rules {
            let is_tried_each_time = !is_pre_empted && !is_unique && rules.reset_by.is_empty();
            let worst = tries.worst.filter(|sure| is_tried_each_time && *sure <= compiled.rolls.0);
            let exact =
                budget.allow(2 * FOR_ONE, |left| mean_tries(roller, table, index, context, left));
            let watched = |left: &mut u64| watched_mean_tries(roller, table, index, context, left);
            is_exact = exact.is_some();
            tries = Tries {
                mean: exact.unwrap_or_else(|| budget.allow(FOR_ONE / 2, watched)),
                // A visit can end with a run of misses that is just too short.
                worst: worst.map(|sure| worst_of_visits(sure, compiled.table.duplicates)),
            };
        }
        let reasons = [
            (compiled.rolls != (1, 1), TriesDiffer::Rolls),
            (is_pre_empted, TriesDiffer::EarlierEntry),
            (is_unique && can_be_won_first(roller, table, index), TriesDiffer::Unique),
        ];
        Some(StreakOdds {
            table: &compiled.id,
            entry,
            rate: if entry.limit.is_some() { 0.0 } else { 1.0 / tries.mean },
            mean_tries: tries.mean,
            worst_tries: tries.worst,
            rules,
            is_exact,
            tries_differ: reasons.into_iter().find(|(holds, _)| *holds).map(|(_, reason)| reason),
        })
    };
    live.iter().filter_map(streak).collect()
}

/// Whether another entry, in or below a unique table, gives the same award.
fn can_be_won_first<I>(roller: &LootRoller<I>, table: usize, entry: usize) -> bool {
    let rows = &roller.tables[table].rows;
    let others =
        roller.tables.iter().enumerate().filter(|(at, it)| *at != table && it.is_within_unique);
    let mut earlier = rows[..entry].iter().chain(others.flat_map(|(_, other)| &other.rows));
    earlier.any(|other| other.outcome == rows[entry].outcome)
}

/// Where an entry can win again within a visit, that can end with misses which the next one forgets.
fn worst_of_visits(sure: u64, can_win_again: bool) -> u64 {
    if can_win_again { 2 * sure - 1 } else { sure }
}

/// From win to win, once a memory has settled. `None` if that would take too long.
fn mean_tries<I: LootId>(
    roller: &LootRoller<I>,
    table: usize,
    entry: usize,
    context: &LootContext,
    left: &mut u64,
) -> Option<f64> {
    let target = Target::Entry(table, entry);
    let focus = Focus::new(roller, table, target);
    let mut walk = Walk::new(roller, context, &focus, target, *left);
    walk.ignores_limit = true;
    let mut chain = Chain::endless(walk, table);
    let mean = settle(&mut chain);
    *left = chain.budget();
    mean
}

fn settle<I: LootId>(chain: &mut Chain<'_, I>) -> Option<f64> {
    let mut now = Spread::fresh();
    let mut next = Spread::default();
    loop {
        let (mut tries, mut wins) = (0.0, 0.0);
        for (state, chance) in now.iter() {
            let step = chain.step_from(state)?;
            tries += chance * step.gains.tries;
            wins += chance * step.gains.wins;
            // Half stays behind, or a pity that is always certain at its last try would never settle.
            next.add(state, chance / 2.0);
            for (to, share) in &step.moves {
                next.add(*to, chance * share / 2.0);
            }
        }
        if next.excess_over(&now) < 1e-14 {
            return Some(ratio(tries, wins));
        }
        std::mem::swap(&mut now, &mut next);
        next.clear();
    }
}

/// The same, from one seeded player's rolls.
fn watched_mean_tries<I: LootId>(
    roller: &LootRoller<I>,
    table: usize,
    entry: usize,
    context: &LootContext,
    left: &mut u64,
) -> f64 {
    let mut tracer = Tracer::new(roller, table);
    let mut memory = LootMemory::new();
    let limit = roller.tables[table].table.entries[entry].limit;
    let (mut tries, mut wins) = (0_u64, 0_u64);
    let mut wins_when_fresh = 0;
    while tracer.work < *left {
        for traced in tracer.roll(context, Some(&mut memory)) {
            if let Traced::Tried { at, has_passed } = *traced
                && at == (table, entry)
            {
                tries += 1;
                wins += u64::from(has_passed);
            }
        }
        if limit.is_some_and(|limit| wins - wins_when_fresh >= limit) {
            memory.clear();
            wins_when_fresh = wins;
        }
    }
    *left = 0;
    ratio(tries as f64, wins as f64)
}

fn ratio(tries: f64, wins: f64) -> f64 {
    if wins > 0.0 { tries / wins } else { f64::INFINITY }
}

/// Of the tables at or below `root` that use memory, those that each roll of it enters exactly once.
pub(super) fn entered_once<I: LootId>(
    roller: &LootRoller<I>,
    root: usize,
    with_memory: &[usize],
    nesting: &Nesting,
    context: &LootContext,
) -> BTreeSet<usize> {
    let mut ways_in = BTreeMap::<usize, usize>::new();
    for &table in with_memory {
        for &entry in &nesting[&table].live {
            if let Some(below) = roller.tables[table].nested_at(entry) {
                *ways_in.entry(below).or_default() += 1;
            }
        }
    }
    let mut found = BTreeSet::new();
    let mut waiting = vec![root];
    while let Some(table) = waiting.pop() {
        found.insert(table);
        let compiled = &roller.tables[table];
        let live = &nesting[&table].live;
        let numbers = first_numbers(compiled, context);
        let is_certain = |entry: &&usize| {
            let always_wins = match compiled.table.mode {
                LootTableMode::Independent => numbers[**entry] == 1.0,
                LootTableMode::First => numbers[**entry] == 1.0 && live[0] == **entry,
                _ => live.len() == 1,
            };
            let once = compiled.rolls == (1, 1) && compiled.rows[**entry].quantity == (1, 1);
            always_wins && once && compiled.table.entries[**entry].limit.is_none()
        };
        let certain = live.iter().filter(is_certain).filter_map(|entry| compiled.nested_at(*entry));
        waiting.extend(certain.filter(|below| nesting[below].uses_memory && ways_in[below] == 1));
    }
    found
}
