//! Odds by rolling, for the tables whose exact answer would take too long.

use std::collections::HashMap;

use crate::draw::Branch;
use crate::{AwardKind, LootContext, LootId, LootResult, RollableTable};

const MAX_TRIALS: u64 = 100_000;
/// How many entries the trials may look at in all.
const MAX_WORK: u64 = 30_000_000;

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
        let ((hits, total), trials) =
            (self.seen.get(award).copied().unwrap_or_default(), self.trials as f64);
        let chance = hits as f64 / trials;
        // Never 0, since what was never seen is not known to be impossible.
        (chance, (chance * (1.0 - chance) / trials).sqrt().clamp(1.0 / trials, 1.0), total / trials)
    }
}
