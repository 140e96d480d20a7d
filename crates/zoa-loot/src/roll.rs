//! One roll. The order of its draws is part of the API, and `docs/loot.md` states it.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::compiled::{Compiled, Outcome, Row};
use crate::draw::{self, Branch, Draws};
use crate::result::{Tally, Traced};
use crate::{
    LootContext, LootEntryKind, LootId, LootMemory, LootTableMode, LootWarning,
    pseudo_random_constant,
};

/// A roll stops with a warning after this many picks and tests.
pub const MAX_STEPS: u64 = 1_000_000;

pub(crate) struct Roll<'a, I> {
    pub(crate) tables: &'a [Compiled<I>],
    pub(crate) max_depth: usize,
    pub(crate) context: &'a LootContext,
    pub(crate) memory: &'a mut LootMemory<I>,
    pub(crate) result: &'a mut Tally<I>,
    pub(crate) steps: u64,
}

/// The tables that lead to the one being rolled, on the call stack.
pub(crate) struct Path<'a> {
    table: usize,
    depth: usize,
    above: Option<&'a Path<'a>>,
}

impl Path<'_> {
    #[inline]
    pub(crate) fn root(table: usize) -> Self {
        Self { table, depth: 0, above: None }
    }

    #[inline]
    fn contains(&self, table: usize) -> bool {
        self.tables().any(|other| other == table)
    }

    /// From the innermost.
    #[inline]
    fn tables(&self) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(self), |path| path.above).map(|path| path.table)
    }
}

impl<I: LootId> Roll<'_, I> {
    #[inline(always)]
    pub(crate) fn enter(&mut self, path: &Path<'_>, draws: &mut impl Draws) -> ControlFlow<()> {
        let compiled = &self.tables[path.table];
        let rolls = draw::between(compiled.rolls, draws.draw());
        let Some(weights) =
            compiled.fixed_in(self.context).filter(|_| rolls > 0 && compiled.has_lone_picks)
        else {
            return self.visit_changing(path, rolls, draws);
        };
        for _ in 0..rolls {
            self.step(compiled)?;
            let (pick, quantity) = (draws.draw(), draws.draw());
            self.give(path, compiled, weights.pick(pick), quantity)?;
        }
        Continue(())
    }

    #[inline(never)]
    fn descend(&mut self, path: &Path<'_>, times: u64, seed: u64) -> ControlFlow<()> {
        let mut draws = Branch(seed);
        for _ in 0..times {
            self.enter(path, &mut draws)?;
        }
        Continue(())
    }

    /// A visit to any table but one that only ever picks by the same weights.
    #[inline(never)]
    fn visit_changing(
        &mut self,
        path: &Path<'_>,
        rolls: u64,
        draws: &mut impl Draws,
    ) -> ControlFlow<()> {
        let compiled = &self.tables[path.table];
        for entry in &compiled.per_visit {
            self.start_count_again(compiled, *entry);
        }
        let flow = self.roll_changing(path, rolls, draws);
        if compiled.rules.unique && !path.above.is_some_and(|above| self.is_within_unique(above)) {
            self.result.restock();
        }
        flow
    }

    fn is_within_unique(&self, path: &Path<'_>) -> bool {
        path.tables().any(|table| self.tables[table].rules.unique)
    }

    fn start_count_again(&mut self, compiled: &Compiled<I>, entry: usize) {
        self.memory.update(compiled.rows[entry].key.as_ref(), |counts| counts.misses = 0);
    }

    fn roll_changing(
        &mut self,
        path: &Path<'_>,
        rolls: u64,
        draws: &mut impl Draws,
    ) -> ControlFlow<()> {
        let compiled = &self.tables[path.table];
        let table = &compiled.table;
        if rolls == 0 || table.entries.is_empty() {
            // Counted, or a billion visits to such a table would never stop.
            return self.step(compiled);
        }
        let is_within_unique = compiled.is_within_unique;
        let first = self.result.taken.len();
        if !table.duplicates {
            self.result.taken.resize(first + table.entries.len(), false);
        }
        for _ in 0..rolls {
            if table.mode.uses_weights() {
                self.step(compiled)?;
                let (pick, quantity) = (draws.draw(), draws.draw());
                let taken = &self.result.taken[first..];
                let is_used_up = |row: &Row<I>| self.result.is_used_up(row.outcome);
                let Some(index) = compiled.pick(self.context, self.memory, taken, is_used_up, pick)
                else {
                    break;
                };
                self.win(path, index, first, quantity)?;
                continue;
            }
            let mut is_decided = false;
            for index in 0..table.entries.len() {
                self.step(compiled)?;
                // Both are drawn whatever happens, so that tuning one chance shifts no other entry.
                let (test, quantity) = (draws.draw(), draws.draw());
                let is_out = self.result.taken.get(first + index) == Some(&true)
                    || (is_within_unique && self.result.is_used_up(compiled.rows[index].outcome));
                if !is_decided && !is_out && self.test(path, compiled, index, test) {
                    is_decided = table.mode == LootTableMode::First;
                    self.win(path, index, first, quantity)?;
                }
            }
        }
        self.result.taken.truncate(first);
        Continue(())
    }

    /// Tries an entry against its chance, and remembers how that went.
    fn test(&mut self, path: &Path<'_>, compiled: &Compiled<I>, index: usize, bits: u64) -> bool {
        let (entry, row) = (&compiled.table.entries[index], &compiled.rows[index]);
        let counts = self.memory.get(row.key.as_ref());
        if !compiled.is_there(index, self.context, counts) {
            return false;
        }
        let tries = counts.misses.saturating_add(1);
        let constant = |rate| {
            if rate == entry.chance {
                row.constant
            } else {
                solved(rate, &mut self.result.constants)
            }
        };
        let wins = draw::fraction(bits) < entry.chance_at(tries, self.context, constant);
        if row.key.is_none() {
            return wins;
        }
        self.memory.update(row.key.as_ref(), |counts| {
            counts.wins = counts.wins.saturating_add(wins.into());
            counts.misses = if wins { 0 } else { tries };
        });
        if let Some(trace) = &mut self.result.trace {
            trace.push(Traced::Tried { at: (path.table, index), has_passed: wins });
        }
        wins
    }

    #[inline]
    fn step(&mut self, compiled: &Compiled<I>) -> ControlFlow<()> {
        self.steps += 1;
        if self.steps <= MAX_STEPS {
            return Continue(());
        }
        self.result.warn(LootWarning::TooLong(compiled.id.clone()));
        Break(())
    }

    fn win(&mut self, path: &Path<'_>, index: usize, first: usize, bits: u64) -> ControlFlow<()> {
        let compiled = &self.tables[path.table];
        if !compiled.table.duplicates && compiled.rows[index].outcome != Outcome::Nothing {
            self.result.taken[first + index] = true;
        }
        if compiled.is_watched && draw::between(compiled.rows[index].quantity, bits) > 0 {
            self.follow_rules(path, index);
        }
        self.give(path, compiled, index, bits)
    }

    /// Shows a win to the rules of its table, and of those above.
    fn follow_rules(&mut self, path: &Path<'_>, index: usize) {
        let compiled = &self.tables[path.table];
        let outcome = compiled.rows[index].outcome;
        for above in path.tables().map(|table| &self.tables[table]) {
            for reset in above.resets.iter().filter(|reset| reset.by == Some(outcome)) {
                self.start_count_again(above, reset.entry);
            }
        }
        if let (Outcome::Award(award), LootEntryKind::Item(_)) =
            (outcome, &compiled.table.entries[index].kind)
            && self.is_within_unique(path)
        {
            self.result.use_up(award);
        }
        if let Some(trace) = &mut self.result.trace {
            trace.push(Traced::Gave { at: (path.table, index) });
        }
    }

    #[inline(always)]
    fn give(
        &mut self,
        path: &Path<'_>,
        compiled: &Compiled<I>,
        index: usize,
        bits: u64,
    ) -> ControlFlow<()> {
        let row = &compiled.rows[index];
        let quantity = draw::between(row.quantity, bits);
        match row.outcome {
            Outcome::Broken => self.result.warn(LootWarning::EmptyId(compiled.id.clone())),
            _ if quantity == 0 => {}
            Outcome::Nothing => {}
            Outcome::Award(award) => {
                self.result.award(award, &compiled.table.entries[index].kind, quantity)
            }
            Outcome::Table(table) if path.contains(table) => {
                self.result.warn(LootWarning::Cycle(self.tables[table].id.clone()));
            }
            Outcome::Table(table) if path.depth >= self.max_depth => {
                self.result.warn(LootWarning::TooDeep(self.tables[table].id.clone()));
            }
            Outcome::Table(table) => {
                self.descend(
                    &Path { table, depth: path.depth + 1, above: Some(path) },
                    quantity,
                    bits,
                )?;
            }
        }
        Continue(())
    }
}

fn solved(rate: f64, known: &mut Vec<(f64, f64)>) -> f64 {
    if let Some((_, constant)) = known.iter().find(|(other, _)| *other == rate) {
        return *constant;
    }
    known.truncate(255);
    known.insert(0, (rate, pseudo_random_constant(rate)));
    known[0].1
}
