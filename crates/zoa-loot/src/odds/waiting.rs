//! How many rolls it takes a new player to see an award, where pity or a bag changes the chance of each.

mod alike;
mod plain_bag;
mod progress;

use std::collections::{BTreeMap, HashMap};

use plain_bag::PlainBag;
use progress::Progress;

use super::budget::{Budget, FOR_ONE};
use super::chain::{Chain, Spread};
use super::focus::{Focus, Target};
use super::walk::Walk;
use crate::draw::Branch;
use crate::{AwardOdds, LootContext, LootId, LootMemory, LootResult, LootRoller, RollableTable};

/// How many rolls give a player with a fresh memory each of some chances of seeing an award.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct RollsNeeded {
    /// For each chance that was asked for. `None` if no number of rolls is known to give it.
    pub rolls: Vec<Option<u64>>,
    /// Whether they are exact, and no estimate.
    pub is_exact: bool,
}

/// How many seeded players an estimate comes from.
const PLAYERS: usize = 500;

impl<I: LootId> LootRoller<I> {
    /// For each of these awards, the rolls of its table that give each of these chances of seeing
    /// it, from a fresh memory and with pity and bags included. Ask for all that you need at once,
    /// since awards share their work and a budget of a few seconds.
    ///
    /// Where no bag, pity or pseudo-random chance bears on an award, these are as
    /// [`AwardOdds::rolls_for`] gives them.
    pub fn rolls_needed<'a>(
        &self,
        awards: impl IntoIterator<Item = &'a AwardOdds<'a, I>>,
        confidences: &[f64],
        context: &LootContext,
    ) -> Vec<RollsNeeded>
    where
        I: 'a,
    {
        let numbers: HashMap<_, _> =
            self.awards.iter().map(|(kind, id)| (*kind, id)).zip(0..).collect();
        let awards: Vec<_> = awards.into_iter().collect();
        let mut budgets = Budgets::default();
        let mut found = Vec::new();
        for awards in awards.chunk_by(|a, b| a.path.first() == b.path.first()) {
            let number = |award: &AwardOdds<'_, I>| numbers.get(&(award.kind, award.id)).copied();
            let table = awards[0].path.first().and_then(|id| self.table(id).ok());
            let with_memory = match table.filter(|it| self.troubles[it.index].is_none()) {
                Some(table) if self.counts_misses => {
                    let asked: Vec<_> = awards.iter().filter_map(|it| number(it)).collect();
                    Question { table, confidences, context }.answer(&asked, &mut budgets)
                }
                _ => BTreeMap::new(),
            };
            for award in awards {
                let needed = number(award).and_then(|it| with_memory.get(&it)).cloned();
                found.push(needed.unwrap_or_else(|| RollsNeeded {
                    rolls: confidences.iter().map(|it| award.rolls_for(*it)).collect(),
                    is_exact: award.error.is_none(),
                }));
            }
        }
        found
    }
}

/// They are apart, so that work which has come to nothing leaves enough for an estimate.
#[derive(Default)]
struct Budgets {
    exact: Budget,
    estimates: Budget,
}

struct Question<'a, I> {
    table: RollableTable<'a, I>,
    confidences: &'a [f64],
    context: &'a LootContext,
}

impl<I: LootId> Question<'_, I> {
    /// For those of these awards that a streak or a bag bears on.
    fn answer(&self, awards: &[usize], budgets: &mut Budgets) -> BTreeMap<usize, RollsNeeded> {
        let groups = alike::groups(self.table.roller, self.table.index, awards);
        let mut answers = budgets.exact.allow(3 * FOR_ONE, |left| {
            groups.iter().map(|group| self.follow(group[0], left)).collect::<Vec<_>>()
        });
        let open: Vec<_> = (0..groups.len()).filter(|group| answers[*group].is_none()).collect();
        if !open.is_empty() {
            let watched: Vec<_> = open.iter().map(|group| groups[*group][0]).collect();
            let estimates =
                budgets.estimates.allow(3 * FOR_ONE, |left| self.watch_players(&watched, left));
            for (group, estimate) in open.into_iter().zip(estimates) {
                answers[group] = Some(estimate);
            }
        }
        let mut by_award = BTreeMap::new();
        for (group, answer) in groups.iter().zip(answers.into_iter().flatten()) {
            by_award.extend(group.iter().map(|award| (*award, answer.clone())));
        }
        by_award
    }

    /// `None` if the rolls cannot be followed exactly with the work that is `left`.
    fn follow(&self, award: usize, left: &mut u64) -> Option<RollsNeeded> {
        if let Some(bag) = PlainBag::of(self.table, award, self.context) {
            return Some(bag.rolls_needed(self.confidences));
        }
        let given = (*left).min(FOR_ONE);
        if given == 0 {
            return None;
        }
        let RollableTable { roller, index } = self.table;
        let target = Target::Award(award);
        let focus = Focus::new(roller, index, target);
        let walk = Walk::new(roller, self.context, &focus, target, given);
        let (parts, _) = walk.parts_of_visit(index);
        let mut chain = Chain::until_first_win(walk, index);
        let in_parts = follow_chain(&mut chain, Progress::towards(self.confidences));
        *left -= given - chain.budget();
        let RollsNeeded { rolls, is_exact } = in_parts?;
        let rolls = rolls.into_iter().map(|it| Some(it?.div_ceil(parts))).collect();
        Some(RollsNeeded { rolls, is_exact })
    }

    /// From seeded players, who all roll side by side.
    fn watch_players(&self, awards: &[usize], left: &mut u64) -> Vec<RollsNeeded> {
        let roller = self.table.roller;
        let positions: HashMap<_, _> = awards
            .iter()
            .map(|it| (roller.awards[*it].0, &roller.awards[*it].1))
            .zip(0..)
            .collect();
        let cost_of_step = self.table.cost_of_step(self.context);
        let mut draws = Branch(0);
        let mut result = LootResult::new();
        let mut memories = vec![LootMemory::new(); PLAYERS];
        let mut has_seen = vec![[false; PLAYERS]; awards.len()];
        let mut all = vec![Progress::towards(self.confidences); awards.len()];
        while !all.iter().all(Progress::is_done) {
            let mut newly_lucky = vec![0_u32; awards.len()];
            for (player, memory) in memories.iter_mut().enumerate() {
                let steps = self.table.run(self.context, Some(memory), &mut draws, &mut result);
                *left = left.saturating_sub((steps + 1) * cost_of_step);
                if *left == 0 {
                    return all.into_iter().map(|it| it.estimate(10.0 / PLAYERS as f64)).collect();
                }
                let won = result.awards().filter_map(|(kind, id, _)| positions.get(&(kind, id)));
                for &award in won {
                    let is_new = !std::mem::replace(&mut has_seen[award][player], true);
                    newly_lucky[award] += u32::from(is_new);
                }
            }
            for (progress, lucky) in all.iter_mut().zip(newly_lucky) {
                progress.note_roll(f64::from(lucky) / PLAYERS as f64);
            }
            *left = left.saturating_sub(awards.len() as u64);
        }
        all.into_iter().map(|it| it.estimate(0.0)).collect()
    }
}

fn follow_chain<I: LootId>(
    chain: &mut Chain<'_, I>,
    mut progress: Progress<'_>,
) -> Option<RollsNeeded> {
    let mut now = Spread::fresh();
    let mut next = Spread::default();
    while !progress.is_done() {
        let mut won = 0.0;
        for (state, chance) in now.iter() {
            let Some(step) = chain.step_from(state) else {
                return progress.has_evened_out().then(|| progress.estimate(0.0));
            };
            won += chance * step.gains.chance;
            for (to, share) in &step.moves {
                next.add(*to, chance * share);
            }
        }
        progress.note_roll(won);
        if next.is_in_proportion_to(&now) {
            // So each later roll is just like this one.
            return Some(progress.exact(won / now.total()));
        }
        std::mem::swap(&mut now, &mut next);
        next.clear();
    }
    Some(progress.exact(0.0))
}
