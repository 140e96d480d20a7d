//! Odds by rolling, for the tables whose exact answer would take too long.

use std::collections::HashMap;

use crate::compiled::{Outcome, outcomes_below};
use crate::draw::Branch;
use crate::result::Traced;
use crate::{AwardKind, LootContext, LootId, LootMemory, LootResult, LootRoller, RollableTable};

pub(super) const MAX_TRIALS: u64 = 100_000;
/// How many entries the trials may look at in all.
pub(super) const MAX_WORK: u64 = 30_000_000;

pub(super) struct Estimate<I> {
    /// For each award that was seen: in how many trials, and how much of it.
    seen: HashMap<(AwardKind, I), (u64, f64)>,
    trials: u64,
}

impl<I: LootId> Estimate<I> {
    /// The generator is fixed, so the same tables always give the same figures. `width` is
    /// the most entries that one pick may look at.
    pub(super) fn new(table: RollableTable<'_, I>, width: usize, context: &LootContext) -> Self {
        let (mut draws, mut result) = (Branch(0), LootResult::new());
        let (mut estimate, mut work) = (Self { seen: HashMap::new(), trials: 0 }, 0);
        let width = width.max(4) as u64;
        while estimate.trials < MAX_TRIALS && work < MAX_WORK {
            work += table.run(context, None, &mut draws, &mut result) * width;
            estimate.trials += 1;
            for (kind, id, quantity) in result.awards() {
                let (hits, total) = estimate.seen.entry((kind, id.clone())).or_default();
                (*hits, *total) = (*hits + 1, *total + quantity as f64);
            }
        }
        estimate
    }

    /// An award's chance, the standard error of that, and its mean.
    pub(super) fn of(&self, award: &(AwardKind, I)) -> (f64, f64, f64) {
        let (hits, total) = self.seen.get(award).copied().unwrap_or_default();
        let (chance, error) = share(hits, self.trials);
        (chance, error, total / self.trials as f64)
    }
}

/// A chance, and its standard error.
pub(super) fn share(hits: u64, trials: u64) -> (f64, f64) {
    let trials = trials as f64;
    let chance = hits as f64 / trials;
    // Never 0, since what was never seen is not known to be impossible.
    (chance, (chance * (1.0 - chance) / trials).sqrt().clamp(1.0 / trials, 1.0))
}

impl<I: LootId> RollableTable<'_, I> {
    /// What one pick or test of a plain roll may cost, in the units of a budget.
    pub(super) fn cost_of_step(self, context: &LootContext) -> u64 {
        let tables = &self.roller.tables;
        let mut cost = 8;
        for outcome in
            outcomes_below(tables, self.index).into_iter().chain([Outcome::Table(self.index)])
        {
            let Outcome::Table(table) = outcome else { continue };
            let compiled = &tables[table];
            let is_searched = compiled.has_lone_picks && compiled.fixed_in(context).is_some();
            if compiled.table.mode.uses_weights() && !is_searched {
                cost = cost.max(8 + compiled.rows.len() as u64 / 8);
            }
        }
        cost
    }

    /// What one pick or test of it may cost, in entries.
    pub(super) fn width(self) -> u64 {
        let tables = &self.roller.tables;
        let below = outcomes_below(tables, self.index).into_iter();
        let widths =
            below.map(|it| if let Outcome::Table(it) = it { tables[it].rows.len() } else { 0 });
        widths.fold(tables[self.index].rows.len().max(4), usize::max) as u64
    }
}

/// Seeded rolls that tell what became of each entry.
pub(super) struct Tracer<I> {
    roller: LootRoller<I>,
    table: usize,
    width: u64,
    draws: Branch,
    result: LootResult<I>,
    pub(super) work: u64,
}

impl<I: LootId> Tracer<I> {
    pub(super) fn new(roller: &LootRoller<I>, table: usize) -> Self {
        let width = RollableTable { roller, index: table }.width();
        let mut roller = roller.clone();
        for compiled in &mut roller.tables {
            compiled.watch();
        }
        Self { roller, table, width, draws: Branch(0), result: LootResult::new(), work: 0 }
    }

    pub(super) fn roll(
        &mut self,
        context: &LootContext,
        memory: Option<&mut LootMemory<I>>,
    ) -> &[Traced] {
        self.result.tally.trace.get_or_insert_default().clear();
        let table = RollableTable { roller: &self.roller, index: self.table };
        self.work += table.run(context, memory, &mut self.draws, &mut self.result) * self.width;
        self.result.tally.trace.get_or_insert_default()
    }
}
