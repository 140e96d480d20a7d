//! Which entries win in one visit to a table, whatever they hold.

use super::subsets::Subsets;
use crate::compiled::{Compiled, Outcome};
use crate::probability::{either, largest, middle, within, within_any};
use crate::{Counts, LootContext, LootId, LootTableMode, pseudo_random_constant};

/// The most products that the sum over the numbers of rolls may take.
const BUDGET: u64 = 20_000_000;

pub(super) struct Visit {
    /// For each entry, its mean number of wins.
    pub(super) wins: Vec<f64>,
    rolls: (u64, u64),
    shape: Shape,
}

enum Shape {
    /// Each roll has at most one winner, with these chances.
    OneOf(Vec<f64>),
    /// Each roll tests each entry by itself.
    Each(Vec<f64>),
    /// The same, but an entry that has won is out.
    EachOnce(Vec<f64>),
    /// One winner a roll, which is then out.
    OneOfOnce(Subsets),
}

impl Visit {
    /// It gives `None` where the exact answer would take too long.
    pub(super) fn new<I: LootId>(compiled: &Compiled<I>, context: &LootContext) -> Option<Self> {
        let (table, numbers) = (&compiled.table, first_numbers(compiled, context));
        let (rolls, mode) = (table.rolls.bounds(), table.mode);
        let repeats = (table.duplicates && !compiled.is_unique_by_entry()) || rolls.1 <= 1;
        let per_roll =
            |chances: &[f64]| chances.iter().map(|chance| chance * middle(rolls)).collect();
        let (wins, shape) = match mode {
            LootTableMode::Independent if repeats => (per_roll(&numbers), Shape::Each(numbers)),
            LootTableMode::Independent => {
                if (rolls.1 - rolls.0).saturating_mul(numbers.len() as u64) > BUDGET {
                    return None;
                }
                (
                    numbers.iter().map(|chance| within_any(*chance, rolls)).collect(),
                    Shape::EachOnce(numbers),
                )
            }
            _ if repeats => {
                let chances = one_winner(mode, &numbers, |_| true);
                (per_roll(&chances), Shape::OneOf(chances))
            }
            _ => {
                let stays: Vec<_> =
                    compiled.rows.iter().map(|row| row.outcome == Outcome::Nothing).collect();
                let subsets = Subsets::new(mode, &numbers, &stays, rolls)?;
                (subsets.wins(), Shape::OneOfOnce(subsets))
            }
        };
        Some(Self { wins, rolls, shape })
    }

    /// The chance of at least one of an award, from each entry that holds it and the chance that one
    /// win of that entry gives any.
    pub(super) fn chance(&self, holders: &[(usize, f64)]) -> f64 {
        let each = |chances: &[f64], rolls| {
            holders
                .iter()
                .map(|&(entry, gives)| within(chances[entry], rolls) * gives)
                .fold(0.0, either)
        };
        let chance = match (&self.shape, holders) {
            (Shape::OneOf(chances), _) => within_any(
                holders
                    .iter()
                    .map(|&(entry, gives)| chances[entry] * gives)
                    .sum::<f64>()
                    .clamp(0.0, 1.0),
                self.rolls,
            ),
            (Shape::Each(chances), _) => within_any(each(chances, 1), self.rolls),
            (Shape::EachOnce(_) | Shape::OneOfOnce(_), &[(entry, gives)]) => {
                self.wins[entry] * gives
            }
            (Shape::EachOnce(chances), _) => {
                let (min, max) = self.rolls;
                (min..=max).map(|rolls| each(chances, rolls)).sum::<f64>() / (max - min + 1) as f64
            }
            (Shape::OneOfOnce(subsets), _) => subsets.chance(holders),
        };
        chance.clamp(0.0, 1.0)
    }
}

/// Each entry's weight or chance at its first try: 0 if it is not there.
pub(super) fn first_numbers<I: LootId>(compiled: &Compiled<I>, context: &LootContext) -> Vec<f64> {
    let fresh = Counts::default();
    let number = |index: usize| match compiled.table.mode.uses_weights() {
        true => compiled.weight(index, context, fresh),
        false if compiled.is_there(index, context, fresh) => {
            compiled.table.entries[index].chance_at(1, context, pseudo_random_constant)
        }
        false => 0.0,
    };
    (0..compiled.rows.len()).map(number).collect()
}

/// The chance of each entry being the one winner of a roll, among those that are still in.
pub(super) fn one_winner(
    mode: LootTableMode,
    numbers: &[f64],
    is_in: impl Fn(usize) -> bool,
) -> Vec<f64> {
    let numbers =
        numbers.iter().enumerate().map(|(index, number)| if is_in(index) { *number } else { 0.0 });
    if mode == LootTableMode::First {
        let reach = |reached: &mut f64, chance: f64| {
            Some(std::mem::replace(reached, *reached * (1.0 - chance)) * chance)
        };
        return numbers.scan(1.0, reach).collect();
    }
    let largest = largest(numbers.clone());
    let total: f64 = numbers.clone().map(|weight| weight / largest).sum();
    numbers.map(|weight| if weight > 0.0 { weight / largest / total } else { 0.0 }).collect()
}
