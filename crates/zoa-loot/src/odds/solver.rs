//! Works the odds out from the innermost tables outwards, each table once.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::budget::{Budget, FOR_ONE};
use super::estimate::Estimate;
use super::focus::Target;
use super::nesting::{self, Nesting};
use super::sharing::Sharing;
use super::visit::Visit;
use super::walk::Walk;
use super::{AwardOdds, DropOdds, StreakOdds, TableOdds, TriesDiffer, streaks};
use crate::compiled::{Compiled, Outcome};
use crate::probability::{middle, within_any};
use crate::{AwardKind, LootContext, LootId, LootRoller, LootWarning, RollableTable};

pub(super) struct Solver<'a, I, F> {
    roller: &'a LootRoller<I>,
    context: LootContext,
    /// Which awards to carry. Each is copied into every table above it, so the rest are left out.
    is_wanted: F,
    nesting: Nesting,
    sharing: Sharing<'a, I>,
    solved: BTreeMap<usize, Solved<'a, I>>,
    budget: Budget,
}

struct Solved<'a, I> {
    /// Of its own entries.
    streaks: Vec<StreakOdds<'a, I>>,
    /// By the award's number.
    figures: BTreeMap<usize, Figure>,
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

impl<'a, I: LootId, F: Fn(&I) -> bool> Solver<'a, I, F> {
    /// It can be asked about these tables only.
    pub(super) fn new(
        roller: &'a LootRoller<I>,
        tables: Range<usize>,
        is_wanted: F,
        context: &LootContext,
    ) -> Self {
        Self {
            roller,
            context: context.clone(),
            is_wanted,
            nesting: nesting::explore(roller, tables, context),
            sharing: Sharing::new(roller),
            budget: Budget::default(),
            solved: BTreeMap::new(),
        }
    }

    pub(super) fn odds(&mut self, table: usize) -> Result<TableOdds<'a, I>, LootWarning> {
        let awards = self.awards(table)?;
        Ok(TableOdds {
            table: &self.roller.tables[table].id,
            awards,
            streaks: self.streaks_of_roll(table),
            uses_memory: self.nesting[&table].uses_memory,
        })
    }

    pub(super) fn drops(&mut self, tables: Range<usize>) -> Result<DropOdds<'a, I>, LootWarning> {
        let mut drops = DropOdds { sources: Vec::new(), streaks: Vec::new(), uses_memory: false };
        let mut seen = BTreeSet::new();
        let is_alone = tables.len() == 1;
        for table in tables {
            let awards = self.awards(table)?;
            if !awards.is_empty() {
                drops.sources.extend(awards);
                if is_alone {
                    drops.streaks = self.streaks_of_roll(table);
                } else {
                    let below = self.with_memory(table, &mut seen);
                    drops
                        .streaks
                        .extend(below.iter().flat_map(|at| self.solved[at].streaks.clone()));
                }
                drops.uses_memory |= self.nesting[&table].uses_memory;
            }
        }
        Ok(drops)
    }

    /// The wanted awards that a table can give, the likeliest first.
    fn awards(&mut self, table: usize) -> Result<Vec<AwardOdds<'a, I>>, LootWarning> {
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
        Ok(awards)
    }

    /// The streaks at or below a solved table, with their tries held against its rolls.
    fn streaks_of_roll(&self, table: usize) -> Vec<StreakOdds<'a, I>> {
        let below = self.with_memory(table, &mut BTreeSet::new());
        if below.iter().all(|at| self.solved[at].streaks.is_empty()) {
            return Vec::new();
        }
        let once = streaks::entered_once(self.roller, table, &below, &self.nesting, &self.context);
        let mut found = Vec::new();
        for at in below {
            let differ = (!once.contains(&at)).then_some(TriesDiffer::Nested);
            for streak in &self.solved[&at].streaks {
                found.push(StreakOdds { tries_differ: differ.or(streak.tries_differ), ..*streak });
            }
        }
        found
    }

    /// The tables at or below a solved one that use memory and are not yet `seen`, in their order.
    fn with_memory(&self, table: usize, seen: &mut BTreeSet<usize>) -> Vec<usize> {
        let mut found = Vec::new();
        let mut waiting = vec![table];
        while let Some(at) = waiting.pop() {
            if self.nesting[&at].uses_memory && seen.insert(at) {
                found.push(at);
                waiting.extend(&self.nesting[&at].nested);
            }
        }
        found.sort_unstable();
        found
    }

    /// It recurses no deeper than the depth limit, since a table with trouble never gets here.
    fn solve(&mut self, table: usize) {
        if self.solved.contains_key(&table) {
            return;
        }
        for below in self.nesting[&table].nested.clone() {
            self.solve(below);
        }
        let mut budget = std::mem::take(&mut self.budget);
        let live = &self.nesting[&table].live;
        let streaks = streaks::of_table(self.roller, table, live, &self.context, &mut budget);
        let figures = budget.allow(FOR_ONE, |left| self.figures(table, left));
        self.budget = budget;
        self.solved.insert(table, Solved { figures, streaks });
    }

    /// The figures of a table whose nested ones are solved.
    fn figures(&mut self, table: usize, left: &mut u64) -> BTreeMap<usize, Figure> {
        let (compiled, reached) = (&self.roller.tables[table], &self.nesting[&table]);
        let holders = self.holders(compiled, &reached.live);
        if holders.is_empty() {
            return BTreeMap::new();
        }
        let shares_memory = self.sharing.entries(table, &self.nesting);
        let needs_walk = compiled.rules.unique && !compiled.is_unique_by_entry();
        let visit = if needs_walk { None } else { Visit::new(compiled, &self.context) };
        // Where even that has given up, walking has no hope.
        let can_walk = needs_walk || visit.is_some();
        let mut walk = |target| {
            can_walk.then(|| Walk::first_roll(self.roller, table, &self.context, target, left))?
        };
        let mut unique_items = None;
        let estimate = OnceCell::new();

        let mut figures = BTreeMap::new();
        for (award, holders) in holders {
            if let Some(visit) = &visit
                && !holders.iter().any(|(entry, _)| shares_memory[*entry])
            {
                figures.insert(award, combine(visit, &holders));
                continue;
            }
            let exact = if compiled.rules.unique && self.roller.awards[award].0 == AwardKind::Item {
                let gains = unique_items.get_or_insert_with(|| walk(Target::UniqueItems));
                gains.as_ref().map(|gains| gains.items.get(&award).copied().unwrap_or_default())
            } else {
                walk(Target::Award(award)).map(|gains| (gains.chance, gains.mean))
            };
            let (chance, error, mean) = match exact {
                Some((chance, mean)) => (chance.clamp(0.0, 1.0), None, mean),
                None => {
                    let rolled = RollableTable { roller: self.roller, index: table };
                    let estimate = estimate
                        .get_or_init(|| Estimate::new(rolled, reached.width, &self.context));
                    let (chance, error, mean) = estimate.of(&self.roller.awards[award]);
                    (chance, Some(error), mean)
                }
            };
            let has_pity = holders.iter().any(|(_, it)| it.has_pity);
            figures.insert(
                award,
                Figure { chance, mean, error, via: main_way(&holders, |_| 1.0), has_pity },
            );
        }
        figures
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
                Outcome::Award(award) if !(self.is_wanted)(&self.roller.awards[award].1) => {}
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
