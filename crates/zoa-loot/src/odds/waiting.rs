//! How many rolls it takes a new player to see an award, where pity changes the chance of each.

use super::chain::{Chain, MAX_MOVES, Spread};
use super::estimate::MAX_WORK;
use super::focus::{Focus, Target};
use super::walk::{BUDGET, Walk};
use crate::draw::Branch;
use crate::probability::{least, within};
use crate::{AwardOdds, LootContext, LootId, LootMemory, LootResult, RollableTable};

/// How many rolls give a player with a fresh memory each of some chances of seeing an award.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct RollsNeeded {
    /// For each chance that was asked for. `None` if no number of rolls is known to give it.
    pub rolls: Vec<Option<u64>>,
    /// Whether they are exact, and no estimate.
    pub is_exact: bool,
}

/// What the sum of many chances may fall short by.
const TOLERANCE: f64 = 1e-12;

impl<I: LootId> RollableTable<'_, I> {
    /// The rolls that give each of these chances of seeing an award of this table's
    /// [`odds`](Self::odds), from a fresh memory and with pity included.
    ///
    /// Where no pity or pseudo-random chance bears on the award, these are as
    /// [`AwardOdds::rolls_for`] gives them.
    pub fn rolls_needed(
        self,
        award: &AwardOdds<'_, I>,
        confidences: &[f64],
        context: &LootContext,
    ) -> RollsNeeded {
        let of_first_rolls = || RollsNeeded {
            rolls: confidences.iter().map(|confidence| award.rolls_for(*confidence)).collect(),
            is_exact: award.error.is_none(),
        };
        let roller = self.roller;
        if !roller.has_streaks || roller.troubles[self.index].is_some() {
            return of_first_rolls();
        }
        let number =
            roller.awards.iter().position(|(kind, id)| (*kind, id) == (award.kind, award.id));
        let Some(target) = number.map(Target::Award) else { return of_first_rolls() };
        let focus = Focus::new(roller, self.index, target);
        if !focus.has_streak(roller) {
            return of_first_rolls();
        }
        let walk = Walk::new(roller, context, &focus, target, BUDGET);
        follow(Chain::until_first_win(walk, self.index), confidences)
            .unwrap_or_else(|| self.watch_players(award, confidences, context))
    }

    /// From seeded players, who each roll until they have it.
    fn watch_players(
        self,
        award: &AwardOdds<'_, I>,
        confidences: &[f64],
        context: &LootContext,
    ) -> RollsNeeded {
        const MAX_PLAYERS: usize = 10_000;
        /// Fewer say nothing of the unluckiest one in a hundred.
        const MIN_PLAYERS: usize = 200;

        let width = self.width();
        let mut draws = Branch(0);
        let mut result = LootResult::new();
        let mut memory = LootMemory::new();
        let mut waits = Vec::new();
        let mut rolls = 0;
        let mut work = 0;
        while waits.len() < MAX_PLAYERS && work < MAX_WORK {
            work += self.run(context, Some(&mut memory), &mut draws, &mut result) * width;
            rolls += 1;
            if result.awards().any(|(kind, id, _)| (kind, id) == (award.kind, award.id)) {
                waits.push(std::mem::take(&mut rolls));
                memory.clear();
            }
        }
        waits.sort_unstable();
        let wait_for = |confidence: &f64| {
            let players = (confidence * waits.len() as f64).ceil() as usize;
            waits.get(players.saturating_sub(1)).copied().filter(|_| waits.len() >= MIN_PLAYERS)
        };
        RollsNeeded { rolls: confidences.iter().map(wait_for).collect(), is_exact: false }
    }
}

/// The rolls so far, as far as a later one needs them.
#[derive(Clone, Copy, Default)]
struct Progress {
    rolls: u64,
    /// The chance of having seen it.
    seen: f64,
    /// The mean number of rolls that were still needed.
    made: f64,
}

/// `None` if the rolls cannot be followed exactly.
fn follow<I: LootId>(mut chain: Chain<'_, I>, confidences: &[f64]) -> Option<RollsNeeded> {
    let mut rolls = vec![None; confidences.len()];
    let mut now = Spread::fresh();
    let mut next = Spread::default();
    let mut progress = Progress::default();
    // At the last two powers of two.
    let mut milestones = [progress; 2];
    let mut moves = 0;
    while moves < MAX_MOVES {
        let before = progress.seen;
        for (state, chance) in now.iter() {
            let step = chain.step_from(state)?;
            progress.seen += chance * step.gains.chance;
            progress.made += chance;
            for (to, share) in &step.moves {
                next.add(*to, chance * share);
            }
            moves += step.moves.len() + 1;
        }
        progress.rolls += 1;
        for (found, confidence) in rolls.iter_mut().zip(confidences) {
            if progress.seen >= confidence - TOLERANCE {
                found.get_or_insert(progress.rolls);
            }
        }
        let has_stalled = progress.seen == before
            && next.excess_over(&now) == 0.0
            && now.excess_over(&next) == 0.0;
        if has_stalled || rolls.iter().all(Option::is_some) {
            return Some(RollsNeeded { rolls, is_exact: true });
        }
        if progress.rolls.is_power_of_two() {
            milestones = [milestones[1], progress];
        }
        std::mem::swap(&mut now, &mut next);
        next.clear();
        moves += 4;
    }

    // By now pity has come round so often that the chance of each roll has evened out.
    let each = (progress.seen - milestones[0].seen) / (progress.made - milestones[0].made);
    for (found, confidence) in rolls.iter_mut().zip(confidences).filter(|(it, _)| it.is_none()) {
        let is_enough =
            |more| progress.seen + (1.0 - progress.seen) * within(each, more) >= *confidence;
        *found = least(is_enough).and_then(|more| more.checked_add(progress.rolls));
    }
    Some(RollsNeeded { rolls, is_exact: false })
}
