//! Works the odds out from the innermost tables outwards, each table once.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use super::estimate::Estimate;
use super::visit::{Visit, first_numbers};
use super::{AwardOdds, StreakOdds, TableOdds};
use crate::compiled::{Compiled, Outcome};
use crate::probability::{middle, within_any};
use crate::streak::pseudo_random_tries;
use crate::{
    LootContext, LootId, LootMemory, LootRoller, LootTableMode, LootWarning, RollableTable,
};

pub(super) struct Solver<'a, I> {
    roller: &'a LootRoller<I>,
    context: LootContext,
    solved: BTreeMap<usize, Solved<'a, I>>,
}

struct Solved<'a, I> {
    /// Of its own entries.
    streaks: Vec<StreakOdds<'a, I>>,
    /// By the award's number.
    figures: BTreeMap<usize, Figure>,
    /// For each table at or below it that uses memory, the most times that one visit enters it.
    visits: BTreeMap<usize, u64>,
    /// The most entries of any table at or below it.
    width: usize,
}

#[derive(Clone, Copy)]
struct Figure {
    chance: f64,
    mean: f64,
    error: Option<f64>,
    /// The nested table that gives most of it, or `None` for an entry of the table itself.
    via: Option<usize>,
    /// Whether pity can bring it later, even if a first roll cannot.
    has_pity: bool,
}

/// For each award, the entries that hold it, with the figures of one win of each.
type Holders = BTreeMap<usize, Vec<(usize, Figure)>>;

impl<'a, I: LootId> Solver<'a, I> {
    pub(super) fn new(roller: &'a LootRoller<I>, context: &LootContext) -> Self {
        Self { roller, context: context.clone(), solved: BTreeMap::new() }
    }

    pub(super) fn odds(&mut self, table: usize) -> Result<TableOdds<'a, I>, LootWarning> {
        self.roller.troubles[table].clone().map_or(Ok(()), Err)?;
        self.solve(table);
        let (roller, solved) = (self.roller, &self.solved[&table]);
        let award = |(&award, &Figure { chance, mean, error, .. }): (&usize, &Figure)| {
            let path =
                std::iter::successors(Some(table), |at| self.solved[at].figures.get(&award)?.via);
            let (kind, id) = &roller.awards[award];
            AwardOdds {
                kind: *kind,
                id,
                chance,
                mean,
                error,
                path: path.map(|at| &*roller.tables[at].id).collect(),
            }
        };
        let mut awards: Vec<_> = solved
            .figures
            .iter()
            .filter(|(_, it)| it.chance > 0.0 || it.error.is_some() || it.has_pity)
            .map(award)
            .collect();
        awards.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        let streaks =
            solved.visits.keys().flat_map(|at| self.solved[at].streaks.iter().cloned()).collect();
        Ok(TableOdds {
            table: &roller.tables[table].id,
            awards,
            streaks,
            uses_memory: !solved.visits.is_empty(),
        })
    }

    /// It recurses no deeper than the depth limit, since a table with trouble never gets here.
    fn solve(&mut self, table: usize) {
        if self.solved.contains_key(&table) {
            return;
        }
        let compiled = &self.roller.tables[table];
        let live = self.live_entries(compiled);
        let nested =
            live.iter().filter_map(|&entry| nested_table(compiled, entry)).collect::<BTreeSet<_>>();
        nested.iter().for_each(|&below| self.solve(below));

        let (holders, visits) =
            (self.holders(compiled, &live), self.visits(table, &live, |times| times));
        // What one visit to a nested table shares by itself is in that table's figures already.
        let meetings = self.visits(table, &live, |_| 1);
        let shared = visits.iter().filter(|&(user, &times)| {
            (*user == table || meetings[user] > 1)
                && remembers_within(&self.roller.tables[*user], times)
        });
        let shared: BTreeSet<_> = shared.map(|(user, _)| *user).collect();
        let is_apart = |entry: usize| {
            let is_own_chance = compiled.table.mode == LootTableMode::Independent
                && compiled.rows[entry].key.is_none();
            let mut users = nested_table(compiled, entry)
                .into_iter()
                .flat_map(|below| self.solved[&below].visits.keys());
            (is_own_chance || !shared.contains(&table)) && !users.any(|user| shared.contains(user))
        };

        let width = nested
            .iter()
            .map(|below| self.solved[below].width)
            .fold(compiled.rows.len(), usize::max);
        let (visit, estimate) = (Visit::new(compiled, &self.context), OnceCell::new());
        let figure = |(award, holders): (usize, Vec<(usize, Figure)>)| {
            if let Some(visit) =
                visit.as_ref().filter(|_| holders.iter().all(|(entry, _)| is_apart(*entry)))
            {
                return (award, combine(visit, &holders));
            }
            let rolled = RollableTable { roller: self.roller, index: table };
            let estimate = estimate.get_or_init(|| Estimate::new(rolled, width, &self.context));
            let (chance, error, mean) = estimate.of(&self.roller.awards[award]);
            (
                award,
                Figure {
                    chance,
                    mean,
                    error: Some(error),
                    via: main_way(&holders, |_| 1.0),
                    has_pity: false,
                },
            )
        };
        let (figures, streaks) =
            (holders.into_iter().map(figure).collect(), self.streaks(compiled));
        self.solved.insert(table, Solved { streaks, figures, visits, width });
    }

    /// The entries that can win in this context, at the first try or a later one.
    fn live_entries(&self, compiled: &Compiled<I>) -> Vec<usize> {
        let (numbers, weighs) =
            (first_numbers(compiled, &self.context), compiled.table.mode.uses_weights());
        let may_rise = |entry: usize| {
            !weighs
                && compiled.table.entries[entry].pity.is_some()
                && compiled.is_there(entry, &self.context, &LootMemory::new())
        };
        (0..numbers.len()).filter(|&entry| numbers[entry] > 0.0 || may_rise(entry)).collect()
    }

    fn holders(&self, compiled: &Compiled<I>, live: &[usize]) -> Holders {
        let mut holders = Holders::new();
        for &entry in live {
            let quantity = compiled.table.entries[entry].quantity_bounds();
            let mut hold = |award, Figure { chance: one, mean, error, has_pity, .. }, via| {
                let chance = within_any(one, quantity);
                let error = error.map(|error: f64| {
                    within_any((one + error).clamp(0.0, 1.0), quantity)
                        - within_any((one - error).clamp(0.0, 1.0), quantity)
                });
                let figure = Figure {
                    chance,
                    mean: mean * middle(quantity),
                    error: error.map(|span| span / 2.0),
                    via,
                    has_pity: has_pity || compiled.table.entries[entry].pity.is_some(),
                };
                holders.entry(award).or_default().push((entry, figure));
            };
            match compiled.rows[entry].outcome {
                _ if quantity.1 == 0 => {}
                Outcome::Award(award) => hold(
                    award,
                    Figure { chance: 1.0, mean: 1.0, error: None, via: None, has_pity: false },
                    None,
                ),
                Outcome::Table(below) => self.solved[&below]
                    .figures
                    .iter()
                    .for_each(|(award, it)| hold(*award, *it, Some(below))),
                Outcome::Nothing | Outcome::Broken => {}
            }
        }
        holders
    }

    /// For each table that uses memory, the most that one visit adds up to, where each visit to a
    /// nested table counts as `weigh` says of that table's own visits to it.
    fn visits(&self, table: usize, live: &[usize], weigh: fn(u64) -> u64) -> BTreeMap<usize, u64> {
        let compiled = &self.roller.tables[table];
        // For each: the most through one entry, and the sum through all.
        let mut ways = BTreeMap::<usize, (u64, u64)>::new();
        for (entry, below) in
            live.iter().filter_map(|&entry| Some((entry, nested_table(compiled, entry)?)))
        {
            for (user, times) in &self.solved[&below].visits {
                let times =
                    weigh(*times).saturating_mul(compiled.table.entries[entry].quantity_bounds().1);
                let (most, sum) = ways.entry(*user).or_default();
                (*most, *sum) = (times.max(*most), sum.saturating_add(times));
            }
        }
        let in_all = |(user, (most, sum)): (usize, (u64, u64))| {
            let each_roll =
                if compiled.table.mode == LootTableMode::Independent { sum } else { most };
            let times = each_roll.saturating_mul(compiled.table.rolls.bounds().1);
            (user, if compiled.table.duplicates { times } else { times.min(sum) })
        };
        let own =
            live.iter().any(|&entry| compiled.rows[entry].key.is_some()).then_some((table, 1));
        ways.into_iter().map(in_all).chain(own).collect()
    }

    fn streaks(&self, compiled: &'a Compiled<I>) -> Vec<StreakOdds<'a, I>> {
        let tested =
            self.live_entries(compiled).into_iter().filter(|_| !compiled.table.mode.uses_weights());
        let streak = |index: usize| {
            let entry = &compiled.table.entries[index];
            let base = entry.chance_in(&self.context);
            let tries = entry
                .pity
                .map(|pity| pity.tries(base))
                .or_else(|| entry.pseudo_random.then(|| pseudo_random_tries(base)))?;
            Some(StreakOdds {
                table: &compiled.id,
                entry,
                rate: if entry.limit.is_some() { 0.0 } else { 1.0 / tries.mean },
                mean_tries: tries.mean,
                worst_tries: tries.worst,
            })
        };
        tested.filter_map(streak).collect()
    }
}

fn nested_table<I>(compiled: &Compiled<I>, entry: usize) -> Option<usize> {
    if let Outcome::Table(below) = compiled.rows[entry].outcome { Some(below) } else { None }
}

/// Whether so many visits within one roll can change what a later pick or test of the table finds.
fn remembers_within<I>(compiled: &Compiled<I>, visits: u64) -> bool {
    let table = &compiled.table;
    let tries = visits.saturating_mul(table.rolls.bounds().1);
    let is_bag = table.mode == LootTableMode::Bag;
    table.entries.iter().zip(&compiled.rows).any(|(entry, row)| {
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
        tries > level_tries || entry.limit.is_some_and(|limit| limit > 0 && wins > limit)
    })
}

/// One award's figures in a visit. They are kept even if they are 0, since pity may raise them later.
fn combine(visit: &Visit, holders: &[(usize, Figure)]) -> Figure {
    let has_pity = holders.iter().any(|(_, it)| it.has_pity);
    let via = main_way(holders, |entry| visit.wins[entry]);
    let holders: Vec<_> =
        holders.iter().copied().filter(|(entry, _)| visit.wins[*entry] > 0.0).collect();
    let shifted = |by: f64| {
        let gives = |it: &Figure| (it.chance + by * it.error.unwrap_or(0.0)).clamp(0.0, 1.0);
        visit.chance(&holders.iter().map(|(entry, it)| (*entry, gives(it))).collect::<Vec<_>>())
    };
    Figure {
        chance: shifted(0.0),
        mean: holders.iter().map(|(entry, it)| visit.wins[*entry] * it.mean).sum(),
        error: holders
            .iter()
            .any(|(_, it)| it.error.is_some())
            .then(|| (shifted(1.0) - shifted(-1.0)) / 2.0),
        via,
        has_pity,
    }
}

fn main_way(holders: &[(usize, Figure)], wins: impl Fn(usize) -> f64) -> Option<usize> {
    let mut ways = BTreeMap::<Option<usize>, f64>::new();
    holders
        .iter()
        .for_each(|(entry, it)| *ways.entry(it.via).or_default() += wins(*entry) * it.mean);
    ways.into_iter().min_by(|a, b| b.1.total_cmp(&a.1))?.0
}
