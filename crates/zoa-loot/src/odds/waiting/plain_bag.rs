//! The rolls needed of a bag that holds the award itself, which take no following: only the number
//! of draws matters.

use super::RollsNeeded;
use super::progress::TOLERANCE;
use crate::compiled::Outcome;
use crate::odds::focus::{Focus, Target};
use crate::probability::least;
use crate::{Counts, LootContext, LootId, LootTableMode, RollableTable};

/// The work grows with the root of a bag's size, and this keeps it to milliseconds.
const MAX_SIZE: f64 = 1e9;

pub(super) struct PlainBag {
    size: f64,
    /// How many of those give the award.
    winners: f64,
    draws_in_a_roll: f64,
}

impl PlainBag {
    /// `None` if anything else bears on the award, such as a limit or a nested table.
    pub(super) fn of<I: LootId>(
        table: RollableTable<'_, I>,
        award: usize,
        context: &LootContext,
    ) -> Option<Self> {
        let bag = &table.roller.tables[table.index];
        let is_plain = bag.table.mode == LootTableMode::Bag
            && bag.table.duplicates
            && !bag.rules.unique
            && bag.rolls.0 == bag.rolls.1
            && bag.table.entries.iter().all(|entry| entry.limit.is_none());
        if !is_plain {
            return None;
        }
        let focus = Focus::new(table.roller, table.index, Target::Award(award));
        let roles = focus.roles.get(&table.index)?;
        let (mut size, mut winners) = (0.0, 0.0);
        for (entry, (row, role)) in bag.rows.iter().zip(roles).enumerate() {
            let weight = bag.weight(entry, context, Counts::default());
            size += weight;
            if row.outcome == Outcome::Award(award) && row.quantity.0 > 0 {
                winners += weight;
            } else if role.leads {
                return None;
            }
        }
        (size <= MAX_SIZE).then_some(Self { size, winners, draws_in_a_roll: bag.rolls.0 as f64 })
    }

    pub(super) fn rolls_needed(&self, confidences: &[f64]) -> RollsNeeded {
        let rolls_for = |confidence: &f64| {
            let most_missed = 1.0 - confidence + TOLERANCE;
            least(|rolls| self.misses_at_most(rolls as f64 * self.draws_in_a_roll, most_missed))
        };
        RollsNeeded { rolls: confidences.iter().map(rolls_for).collect(), is_exact: true }
    }

    /// Whether the chance that so many draws all miss is no more than `most`.
    fn misses_at_most(&self, draws: f64, most: f64) -> bool {
        // The draws avoid the winners just when the winners avoid the draws, so count the fewer.
        let (fewer, more) =
            if draws < self.winners { (draws, self.winners) } else { (self.winners, draws) };
        let mut missed = 1.0;
        for placed in 0..fewer as u64 {
            let left = self.size - placed as f64;
            missed *= ((left - more) / left).clamp(0.0, 1.0);
            if missed <= most || missed < TOLERANCE {
                break;
            }
        }
        missed <= most
    }
}
