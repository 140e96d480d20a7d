//! A table with one winner a roll and no duplicates: the chance of each set of winners.

use indexmap::IndexSet;

use super::visit::one_winner;
use crate::LootTableMode;
use crate::probability::either;

/// Sixteen entries have 65,536 sets and 524,288 moves between them.
const MAX_MOVES: usize = 3_000_000;
/// Enough for sixteen entries, one of them `nothing`, to be rolled several thousand times.
const MAX_WORK: usize = 2_000_000_000;

pub(super) struct Subsets {
    /// Each after the one that it was first reached from.
    sets: Vec<Set>,
    entries: usize,
}

struct Set {
    /// The set that it was first reached from, and the entry that was added.
    origin: (usize, usize),
    /// Where one roll can lead from it, and with what chance. `None` until that is needed.
    moves: Option<Vec<(usize, f64)>>,
    /// The chance that a visit ends with it.
    chance: f64,
}

impl Subsets {
    /// `stays` marks the entries that can win again. It gives `None` if the work would be too much.
    pub(super) fn new(
        mode: LootTableMode,
        numbers: &[f64],
        stays: &[bool],
        (min, max): (u64, u64),
    ) -> Option<Self> {
        // Only the entries that can be taken need a bit.
        let takeable: Vec<_> =
            (0..numbers.len()).filter(|&entry| numbers[entry] > 0.0 && !stays[entry]).collect();
        if takeable.len() > 128 {
            return None;
        }
        let mut masks = IndexSet::from([0_u128]);
        let mut sets = vec![Set { origin: (0, 0), moves: None, chance: 0.0 }];
        let (mut now, mut moves, mut work) = (vec![1.0], 0, 0);
        let share = 1.0 / ((max - min) as f64 + 1.0);

        for rolls in 0..=max {
            let mut next = vec![0.0; sets.len()];
            for (index, chance) in
                now.iter().copied().enumerate().filter(|(_, chance)| *chance > 0.0 && rolls < max)
            {
                if sets[index].moves.is_none() {
                    let found = expand(index, &mut masks, &mut sets, &takeable, |is_in| {
                        one_winner(mode, numbers, is_in)
                    });
                    moves += found.len() + numbers.len() / 4;
                    sets[index].moves = Some(found);
                    next.resize(sets.len(), 0.0);
                }
                for &(to, step) in sets[index].moves.iter().flatten() {
                    next[to] += chance * step;
                    work += 1;
                }
                if moves > MAX_MOVES || work > MAX_WORK {
                    return None;
                }
            }
            // Once nothing moves, every further number of rolls ends the same way.
            let is_settled = rolls == max || next == now;
            let last = if is_settled { max } else { rolls };
            if last >= min {
                let weight = ((last - rolls.max(min)) as f64 + 1.0) * share;
                sets.iter_mut().zip(&now).for_each(|(set, chance)| set.chance += chance * weight);
            }
            if is_settled {
                break;
            }
            work += next.len();
            now = next;
        }
        Some(Self { sets, entries: numbers.len() })
    }

    /// For each entry, the chance that it is among the winners.
    pub(super) fn wins(&self) -> Vec<f64> {
        let mut wins = vec![0.0; self.entries];
        // A set's chance counts for its own entry, and for those of every set on the way to it.
        let mut below: Vec<_> = self.sets.iter().map(|set| set.chance).collect();
        for (index, Set { origin: (from, entry), .. }) in self.sets.iter().enumerate().skip(1).rev()
        {
            wins[*entry] += below[index];
            below[*from] += below[index];
        }
        wins
    }

    pub(super) fn chance(&self, holders: &[(usize, f64)]) -> f64 {
        let mut gives = vec![0.0; self.entries];
        holders.iter().for_each(|&(entry, chance)| gives[entry] = chance);
        let mut of_set = vec![0.0; self.sets.len()];
        for (index, Set { origin: (from, entry), .. }) in self.sets.iter().enumerate().skip(1) {
            of_set[index] = either(of_set[*from], gives[*entry]);
        }
        self.sets.iter().zip(of_set).map(|(set, gives)| set.chance * gives).sum()
    }
}

/// The moves from one set, with the sets that they lead to added.
fn expand(
    index: usize,
    masks: &mut IndexSet<u128>,
    sets: &mut Vec<Set>,
    takeable: &[usize],
    chances: impl Fn(&dyn Fn(usize) -> bool) -> Vec<f64>,
) -> Vec<(usize, f64)> {
    let mask = masks[index];
    let chances =
        chances(&|entry| !takeable.binary_search(&entry).is_ok_and(|bit| mask >> bit & 1 == 1));
    let mut moves = Vec::new();
    for (bit, &entry) in takeable.iter().enumerate().filter(|(_, entry)| chances[**entry] > 0.0) {
        let (to, is_new) = masks.insert_full(mask | 1 << bit);
        if is_new {
            sets.push(Set { origin: (index, entry), moves: None, chance: 0.0 });
        }
        moves.push((to, chances[entry]));
    }
    let stay = 1.0 - moves.iter().map(|(_, chance)| chance).sum::<f64>();
    // Less than this is only what rounding left over of a certain move.
    moves.extend((stay > 1e-15).then_some((index, stay)));
    moves
}
