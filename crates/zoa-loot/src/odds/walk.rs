//! Exact odds where one pick changes the next: it takes every way that a roll can go, and joins the
//! ways that leave the same state. Each step here mirrors one of `roll.rs`.

use std::collections::BTreeMap;

use super::focus::{Focus, Role, Target};
use super::states::{Mark, State, States};
use super::visit::one_winner;
use crate::compiled::{Compiled, Outcome};
use crate::probability::middle;
use crate::{AwardKind, LootContext, LootId, LootRoller, LootTableMode, pseudo_random_constant};

/// What the rolls so far come to, each weighed by its chance.
#[derive(Clone, Default)]
pub(super) struct Gains {
    /// Of winning the target at least once.
    pub(super) chance: f64,
    /// Its mean quantity.
    pub(super) mean: f64,
    /// For a target that is an entry: the mean number of its tries, and of its wins.
    pub(super) tries: f64,
    pub(super) wins: f64,
    /// For [`Target::UniqueItems`]: the chance and the mean of each.
    pub(super) items: BTreeMap<usize, (f64, f64)>,
}

pub(super) struct Walk<'a, I> {
    roller: &'a LootRoller<I>,
    context: &'a LootContext,
    focus: &'a Focus,
    target: Target,
    pub(super) budget: u64,
    pub(super) gains: Gains,
    /// Whether the target's own `limit` is passed over, to find its wait from win to win.
    pub(super) ignores_limit: bool,
    /// The tables that are being visited, outermost first.
    path: Vec<usize>,
    /// For each table whose picks depend on no state.
    plain_picks: BTreeMap<usize, Picks>,
    constants: BTreeMap<(usize, usize), f64>,
}

/// The chance of each followed entry, and that of none of them.
#[derive(Clone)]
struct Picks {
    followed: Vec<(usize, f64)>,
    rest: f64,
}

impl<'a, I: LootId> Walk<'a, I> {
    pub(super) fn new(
        roller: &'a LootRoller<I>,
        context: &'a LootContext,
        focus: &'a Focus,
        target: Target,
        budget: u64,
    ) -> Self {
        Self {
            roller,
            context,
            focus,
            target,
            budget: budget.saturating_sub(focus.work),
            gains: Gains::default(),
            ignores_limit: false,
            path: Vec::new(),
            plain_picks: BTreeMap::new(),
            constants: BTreeMap::new(),
        }
    }

    /// The gains of a first roll. Like each step, it gives `None` once `budget` has run out.
    pub(super) fn first_roll(
        roller: &LootRoller<I>,
        table: usize,
        context: &LootContext,
        target: Target,
        budget: &mut u64,
    ) -> Option<Gains> {
        if *budget == 0 {
            return None;
        }
        let focus = Focus::new(roller, table, target);
        let mut walk = Walk::new(roller, context, &focus, target, *budget);
        let ends = walk.visit(table, States::certain(State::default()));
        *budget = walk.budget;
        ends.map(|_| walk.gains)
    }

    pub(super) fn spend(&mut self, work: u64) -> Option<()> {
        self.budget = self.budget.saturating_sub(work);
        (self.budget > 0).then_some(())
    }

    fn visit(&mut self, table: usize, states: States) -> Option<States> {
        self.visit_rolling(table, self.roller.tables[table].rolls, states)
    }

    /// How many parts a visit falls into, such that only memory passes from one to the next, and how
    /// many rolls each has. Ten single pulls leave far fewer ways to follow than one ten-pull.
    pub(super) fn parts_of_visit(&self, table: usize) -> (u64, (u64, u64)) {
        let Compiled { table, rules, per_visit, rolls, .. } = &self.roller.tables[table];
        let has_own_state = !table.duplicates || rules.unique || !per_visit.is_empty();
        if has_own_state || rolls.0 != rolls.1 || rolls.0 == 0 {
            (1, *rolls)
        } else {
            (rolls.0, (1, 1))
        }
    }

    pub(super) fn visit_rolling(
        &mut self,
        table: usize,
        rolls: (u64, u64),
        mut states: States,
    ) -> Option<States> {
        let Some(roles) = self.focus.roles.get(&table) else { return Some(states) };
        let compiled = &self.roller.tables[table];
        self.spend(roles.len() as u64)?;
        if !compiled.per_visit.is_empty() {
            states = states.changed(|state| start_counts_again(state, table, compiled));
        }
        self.path.push(table);
        let ends = self.repeat(rolls, states, |walk, states| {
            if compiled.table.mode.uses_weights() {
                walk.pick(table, roles, states)
            } else {
                walk.test_each(table, roles, states)
            }
        });
        self.path.pop();

        let ends_uniqueness = compiled.rules.unique && !self.is_within_unique();
        if compiled.table.duplicates && !ends_uniqueness && compiled.per_visit.is_empty() {
            return ends;
        }
        Some(ends?.changed(|state| {
            state.clear_all(Mark::Taken(table, 0));
            // The next visit would do so anyway, and this joins states that differ in nothing else.
            start_counts_again(state, table, compiled);
            if ends_uniqueness {
                state.clear_all(Mark::Won(0));
            }
        }))
    }

    /// Takes a step any number of times from `min` to `max`, each as likely.
    fn repeat(
        &mut self,
        (min, max): (u64, u64),
        mut states: States,
        mut step: impl FnMut(&mut Self, States) -> Option<States>,
    ) -> Option<States> {
        // As shares of the whole, so that what a step gains counts only for the visits that take it.
        let mut ends = States::default();
        for done in 0..max {
            self.spend(states.cost())?;
            if done >= min {
                let share = 1.0 / ((max - done) as f64 + 1.0);
                ends.add_share(states.clone(), share);
                let going_on = std::mem::take(&mut states);
                states.add_share(going_on, 1.0 - share);
            }
            states = step(self, states)?;
        }
        ends.add_share(states, 1.0);
        Some(ends)
    }

    fn is_within_unique(&self) -> bool {
        self.path.iter().any(|table| self.roller.tables[*table].rules.unique)
    }

    fn is_out(&self, table: usize, entry: usize, state: &State) -> bool {
        let outcome = self.roller.tables[table].rows[entry].outcome;
        state.has(Mark::Taken(table, entry))
            || matches!(outcome, Outcome::Award(award) if state.has(Mark::Won(award)))
    }

    /// One roll of a weighted table or a bag.
    fn pick(&mut self, table: usize, roles: &[Role], states: States) -> Option<States> {
        let compiled = &self.roller.tables[table];
        let is_plain = compiled.table.duplicates
            && !self.is_within_unique()
            && compiled.rows.iter().all(|row| row.key.is_none());
        let mut next = States::default();
        let mut winners = BTreeMap::<usize, States>::new();
        for (mut state, chance) in states {
            let picks = match self.plain_picks.get(&table).filter(|_| is_plain) {
                Some(picks) => picks.clone(),
                None => {
                    self.spend(4 * roles.len() as u64)?;
                    self.picks(table, roles, &mut state)
                }
            };
            self.spend(state.cost() * (picks.followed.len() as u64 + 1))?;
            for &(entry, share) in &picks.followed {
                let mut won = state.clone();
                if compiled.table.mode == LootTableMode::Bag {
                    won.add_one(Mark::Drawn(table, entry));
                }
                winners.entry(entry).or_default().add(won, chance * share);
            }
            next.add(state, chance * picks.rest);
            if is_plain {
                self.plain_picks.entry(table).or_insert(picks);
            }
        }
        for (entry, states) in winners {
            next.add_share(self.win(table, entry, roles[entry], states)?, 1.0);
        }
        Some(next)
    }

    /// It fills an empty bag first.
    fn picks(&self, table: usize, roles: &[Role], state: &mut State) -> Picks {
        let compiled = &self.roller.tables[table];
        let weigh = |state: &State| -> Vec<f64> {
            let weight = |entry| compiled.weight(entry, self.context, state.counts(table, entry));
            (0..roles.len()).map(weight).collect()
        };
        let mut weights = weigh(state);
        if compiled.table.mode == LootTableMode::Bag && weights.iter().all(|weight| *weight == 0.0)
        {
            state.clear_all(Mark::Drawn(table, 0));
            weights = weigh(state);
        }
        if compiled.table.mode == LootTableMode::Bag && compiled.table.duplicates {
            pool_fillers(&mut weights, compiled, roles);
        }
        let chances =
            one_winner(compiled.table.mode, &weights, |it| !self.is_out(table, it, state));
        let possible = chances.into_iter().enumerate().filter(|(_, chance)| *chance > 0.0);
        let (followed, others): (Vec<_>, Vec<_>) =
            possible.partition(|(it, _)| roles[*it].is_followed);
        let is_empty = followed.is_empty() && others.is_empty();
        Picks { followed, rest: if is_empty { 1.0 } else { others.iter().map(|(_, it)| it).sum() } }
    }

    /// One roll of a table whose entries have chances.
    fn test_each(&mut self, table: usize, roles: &[Role], mut states: States) -> Option<States> {
        let is_first = self.roller.tables[table].table.mode == LootTableMode::First;
        let mut decided = States::default();
        for (entry, role) in roles.iter().enumerate().filter(|(_, role)| role.is_followed) {
            self.spend(2 * states.cost())?;
            let (won, missed) = self.test(table, entry, states);
            states = missed;
            let won = self.win(table, entry, *role, won)?;
            if is_first { decided.add_share(won, 1.0) } else { states.add_share(won, 1.0) }
        }
        decided.add_share(states, 1.0);
        Some(decided)
    }

    /// The states in which an entry has passed its test, and the others.
    fn test(&mut self, table: usize, index: usize, states: States) -> (States, States) {
        let compiled = &self.roller.tables[table];
        let entry = &compiled.table.entries[index];
        let counts_misses =
            entry.pseudo_random || entry.pity.is_some_and(|it| it.level_tries() < u64::MAX);
        let mut won = States::default();
        let mut missed = States::default();
        for (mut state, chance) in states {
            let counts = state.counts(table, index);
            if !compiled.is_there(index, self.context, counts) || self.is_out(table, index, &state)
            {
                missed.add(state, chance);
                continue;
            }
            if self.target == Target::Entry(table, index) {
                self.gains.tries += chance;
            }
            let passes = entry.chance_at(counts.misses + 1, self.context, |rate| {
                *self
                    .constants
                    .entry((table, index))
                    .or_insert_with(|| pseudo_random_constant(rate))
            });
            let mut lucky = state.clone();
            lucky.set(Mark::Misses(table, index), 0);
            won.add(lucky, chance * passes);
            if counts_misses {
                state.add_one(Mark::Misses(table, index));
            }
            missed.add(state, chance * (1.0 - passes));
        }
        (won, missed)
    }

    fn win(&mut self, table: usize, entry: usize, role: Role, states: States) -> Option<States> {
        let compiled = &self.roller.tables[table];
        let row = &compiled.rows[entry];
        let is_target = self.target == Target::Entry(table, entry);
        let has_limit =
            compiled.table.entries[entry].limit.is_some() && !(is_target && self.ignores_limit);
        let (min, max) = row.quantity;
        let gives_none = if min == 0 { 1.0 / (max as f64 + 1.0) } else { 0.0 };

        self.spend(states.cost())?;
        let mut empty_handed = States::default();
        let mut giving = States::default();
        for (mut state, chance) in states {
            if has_limit {
                state.add_one(Mark::Wins(table, entry));
            }
            if !compiled.table.duplicates && row.outcome != Outcome::Nothing {
                state.set(Mark::Taken(table, entry), 1);
            }
            if is_target {
                self.gains.wins += chance;
            }
            if !role.leads || max == 0 {
                empty_handed.add(state, chance);
                continue;
            }
            if gives_none > 0.0 {
                empty_handed.add(state.clone(), chance * gives_none);
            }
            let chance = chance * (1.0 - gives_none);
            self.give(table, entry, &mut state, chance);
            giving.add(state, chance);
        }
        if let Outcome::Table(below) = row.outcome
            && self.focus.roles.contains_key(&below)
            && max > 0
        {
            giving = self.repeat((min.max(1), max), giving, |walk, it| walk.visit(below, it))?;
        }
        giving.add_share(empty_handed, 1.0);
        Some(giving)
    }

    /// What follows at once from a win with a quantity above 0.
    fn give(&mut self, table: usize, entry: usize, state: &mut State, chance: f64) {
        let row = &self.roller.tables[table].rows[entry];
        let mean = chance * middle((row.quantity.0.max(1), row.quantity.1));
        for &above in &self.path {
            let resets = self.roller.tables[above].resets.iter();
            for reset in resets.filter(|reset| reset.by == Some(row.outcome)) {
                state.set(Mark::Misses(above, reset.entry), 0);
            }
        }
        if let Outcome::Award(award) = row.outcome
            && self.roller.awards[award].0 == AwardKind::Item
            && self.is_within_unique()
        {
            state.set(Mark::Won(award), 1);
            if self.target == Target::UniqueItems {
                let sums = self.gains.items.entry(award).or_default();
                *sums = (sums.0 + chance, sums.1 + mean);
            }
        }
        let is_target = match self.target {
            Target::Award(award) => row.outcome == Outcome::Award(award),
            other => other == Target::Entry(table, entry),
        };
        if is_target {
            self.gains.mean += mean;
            if !state.has(Mark::Got) {
                self.gains.chance += chance;
                state.set(Mark::Got, 1);
            }
        }
    }
}

/// Of a bag's entries that lead nowhere, only the number left matters. Drawing them as if in order
/// leaves one state for each such number, and not one for each mix.
fn pool_fillers<I>(weights: &mut [f64], bag: &Compiled<I>, roles: &[Role]) {
    let mut first = None;
    for (index, entry) in bag.table.entries.iter().enumerate() {
        if roles[index].leads || entry.limit.is_some() || weights[index] == 0.0 {
            continue;
        }
        match first {
            None => first = Some(index),
            Some(first) => weights[first] += std::mem::take(&mut weights[index]),
        }
    }
}

fn start_counts_again<I>(state: &mut State, table: usize, compiled: &Compiled<I>) {
    for entry in &compiled.per_visit {
        state.set(Mark::Misses(table, *entry), 0);
    }
}
