//! The chance of having seen an award, roll by roll, and what that says of the rolls to come.

use super::RollsNeeded;
use crate::probability::{least, within};

/// What the sum of many chances may fall short by.
pub(super) const TOLERANCE: f64 = 1e-12;
/// By now most pity has come round so often that one roll is about as good as the next.
const ROLLS_TO_EVEN_OUT: u64 = 256;

#[derive(Clone)]
pub(super) struct Progress<'a> {
    confidences: &'a [f64],
    /// For each of those, the roll that reached it.
    reached: Vec<Option<u64>>,
    now: Totals,
    /// At the last two powers of two.
    milestones: [Totals; 2],
}

#[derive(Clone, Copy, Default)]
struct Totals {
    rolls: u64,
    /// The chance of having seen it.
    seen: f64,
    /// The mean number of those rolls that were still needed.
    needed: f64,
}

impl<'a> Progress<'a> {
    pub(super) fn towards(confidences: &'a [f64]) -> Self {
        let now = Totals::default();
        Self { confidences, reached: vec![None; confidences.len()], now, milestones: [now; 2] }
    }

    /// `won` is the chance that this roll is the first to give the award.
    pub(super) fn note_roll(&mut self, won: f64) {
        self.now.rolls += 1;
        self.now.needed += 1.0 - self.now.seen;
        self.now.seen += won;
        for (reached, confidence) in self.reached.iter_mut().zip(self.confidences) {
            if self.now.seen >= confidence - TOLERANCE {
                reached.get_or_insert(self.now.rolls);
            }
        }
        if self.now.rolls.is_power_of_two() {
            self.milestones = [self.milestones[1], self.now];
        }
    }

    pub(super) fn is_done(&self) -> bool {
        self.reached.iter().all(Option::is_some)
    }

    pub(super) fn has_evened_out(&self) -> bool {
        self.now.rolls >= ROLLS_TO_EVEN_OUT
    }

    /// If every later roll has just this chance.
    pub(super) fn exact(self, each: f64) -> RollsNeeded {
        RollsNeeded { rolls: self.rolls_at(each), is_exact: true }
    }

    /// Going by the later rolls so far, if they are enough and have won at least this share.
    pub(super) fn estimate(self, least_won: f64) -> RollsNeeded {
        let [earlier, _] = self.milestones;
        let won = self.now.seen - earlier.seen;
        let rolls = if self.has_evened_out() && won >= least_won {
            self.rolls_at(won / (self.now.needed - earlier.needed))
        } else {
            self.reached
        };
        RollsNeeded { rolls, is_exact: false }
    }

    fn rolls_at(&self, each: f64) -> Vec<Option<u64>> {
        let Totals { rolls, seen, .. } = self.now;
        let later = |confidence: f64| {
            let is_enough = |more| seen + (1.0 - seen) * within(each, more) >= confidence;
            // A chance that only ever creeps up is never a certainty.
            least(is_enough).filter(|_| confidence < 1.0)?.checked_add(rolls)
        };
        let all = self.reached.iter().zip(self.confidences);
        all.map(|(reached, confidence)| reached.or_else(|| later(*confidence))).collect()
    }
}
