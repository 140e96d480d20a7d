//! One roll after another with one memory, as steps between the states that a roll can leave.

use indexmap::IndexSet;

use super::states::{Mark, State, States};
use super::walk::{Gains, Walk};
use crate::LootId;

pub(super) struct Chain<'a, I> {
    walk: Walk<'a, I>,
    table: usize,
    /// Whether a roll that wins the target is the last.
    ends_at_win: bool,
    /// The first is a fresh memory.
    states: IndexSet<State>,
    /// For each state that has been rolled from.
    steps: Vec<Option<Step>>,
}

/// One roll from one state, or one of [its parts](Walk::parts_of_visit).
pub(super) struct Step {
    /// Each state that it may leave, with the chance of that.
    pub(super) moves: Vec<(usize, f64)>,
    pub(super) gains: Gains,
}

impl<'a, I: LootId> Chain<'a, I> {
    pub(super) fn until_first_win(walk: Walk<'a, I>, table: usize) -> Self {
        Self {
            walk,
            table,
            ends_at_win: true,
            states: [State::default()].into(),
            steps: Vec::new(),
        }
    }

    pub(super) fn endless(walk: Walk<'a, I>, table: usize) -> Self {
        Self { ends_at_win: false, ..Self::until_first_win(walk, table) }
    }

    /// `None` once the walk's budget has run out.
    pub(super) fn step_from(&mut self, state: usize) -> Option<&Step> {
        if self.steps.len() <= state {
            self.steps.resize_with(state + 1, || None);
        }
        if self.steps[state].is_none() {
            let (_, rolls) = self.walk.parts_of_visit(self.table);
            let start = States::certain(self.states[state].clone());
            let ends = self.walk.visit_rolling(self.table, rolls, start)?;
            let mut moves = Vec::new();
            for (mut end, chance) in ends {
                if !(self.ends_at_win && end.has(Mark::Got)) {
                    end.set(Mark::Got, 0);
                    moves.push((self.states.insert_full(end).0, chance));
                }
            }
            self.steps[state] = Some(Step { moves, gains: std::mem::take(&mut self.walk.gains) });
        }
        let step = self.steps[state].as_ref()?;
        self.walk.spend(1 + step.moves.len() as u64 / 4)?;
        Some(step)
    }

    /// What is left of the walk's.
    pub(super) fn budget(&self) -> u64 {
        self.walk.budget
    }
}

/// The chance of each state, with a list of those that have any, since most soon have none.
#[derive(Default, PartialEq)]
pub(super) struct Spread {
    chances: Vec<f64>,
    present: Vec<usize>,
}

impl Spread {
    pub(super) fn fresh() -> Self {
        Self { chances: vec![1.0], present: vec![0] }
    }

    pub(super) fn add(&mut self, state: usize, chance: f64) {
        if self.chances.len() <= state {
            self.chances.resize(state + 1, 0.0);
        }
        // Smaller ones change no digit, and are slow to multiply.
        if chance > 1e-200 {
            if self.chances[state] == 0.0 {
                self.present.push(state);
            }
            self.chances[state] += chance;
        }
    }

    pub(super) fn get(&self, state: usize) -> f64 {
        self.chances.get(state).copied().unwrap_or(0.0)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, f64)> {
        self.present.iter().map(|state| (*state, self.chances[*state]))
    }

    pub(super) fn total(&self) -> f64 {
        self.iter().map(|(_, chance)| chance).sum()
    }

    /// Whether each state has the same share of both, to twelve digits.
    pub(super) fn is_in_proportion_to(&self, other: &Self) -> bool {
        let Some((first, chance)) = self.iter().next() else { return false };
        let ratio = chance / other.get(first);
        self.present.len() == other.present.len()
            && self.iter().all(|(state, it)| (it - ratio * other.get(state)).abs() <= 1e-12 * it)
    }

    /// How much chance it has where another has less.
    pub(super) fn excess_over(&self, other: &Self) -> f64 {
        self.iter().map(|(state, chance)| (chance - other.get(state)).clamp(0.0, 1.0)).sum()
    }

    pub(super) fn clear(&mut self) {
        for state in self.present.drain(..) {
            self.chances[state] = 0.0;
        }
    }
}
