//! Exact odds, without rolling.

mod branches;
mod budget;
mod chain;
mod entries;
mod estimate;
mod focus;
mod nesting;
mod sharing;
mod solver;
mod states;
mod streaks;
mod subsets;
mod visit;
mod waiting;
mod walk;

use std::borrow::Borrow;

pub use branches::BranchOdds;
pub use entries::EntryOdds;
use solver::Solver;
pub use streaks::{StreakOdds, TriesDiffer};
pub use waiting::RollsNeeded;

use crate::probability::{least, within};
use crate::{AwardKind, LootContext, LootId, LootRoller, LootWarning, RollableTable};

/// What a first roll of one table gives.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct TableOdds<'a, I> {
    /// The table's id.
    pub table: &'a str,
    /// Each award that it can give, the likeliest first. One that only pity brings has chance 0.
    pub awards: Vec<AwardOdds<'a, I>>,
    /// Each entry in it or below it that has pity or a pseudo-random chance.
    pub streaks: Vec<StreakOdds<'a, I>>,
    /// Whether a [`LootMemory`](crate::LootMemory) makes later rolls differ from the first.
    pub uses_memory: bool,
}

/// Where some awards drop. Unlike the odds of every table, it holds what tables share only once.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct DropOdds<'a, I> {
    /// Their odds in each table that can give them, in the order of the tables. The table is the
    /// first of each [`path`](AwardOdds::path).
    pub sources: Vec<AwardOdds<'a, I>>,
    /// Each entry in those tables or below them that has pity or a pseudo-random chance.
    pub streaks: Vec<StreakOdds<'a, I>>,
    /// Whether a [`LootMemory`](crate::LootMemory) makes later rolls of any of them differ from the first.
    pub uses_memory: bool,
}

/// The odds of one award, in a first roll of one table.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct AwardOdds<'a, I> {
    /// Whether it is an item or a currency.
    pub kind: AwardKind,
    /// Its id.
    pub id: &'a I,
    /// The chance of at least one.
    pub chance: f64,
    /// The mean quantity.
    pub mean: f64,
    /// `None` if the figures are exact. Otherwise they are a seeded estimate, and this is the
    /// standard error of the chance.
    pub error: Option<f64>,
    /// The tables that most of it comes by, from the one that is rolled to the one that lists it.
    pub path: Vec<&'a str>,
}

impl<I> AwardOdds<'_, I> {
    /// How many first rolls give this chance of seeing it: at 1%, it takes 69 for 0.5 and 459 for 0.99.
    ///
    /// It gives `None` if no number of rolls does. [`LootRoller::rolls_needed`] counts pity and bags in.
    pub fn rolls_for(&self, confidence: f64) -> Option<u64> {
        let is_reachable = confidence < 1.0 || self.chance >= confidence;
        least(|rolls| within(self.chance, rolls) >= confidence - 1e-14).filter(|_| is_reachable)
    }
}

impl<'a, I> TableOdds<'a, I> {
    /// The odds of the item, or else the currency, with this id. `None` if it never drops.
    pub fn of<Q: PartialEq + ?Sized>(&self, id: &Q) -> Option<&AwardOdds<'a, I>>
    where
        I: Borrow<Q>,
    {
        self.awards.iter().filter(|award| award.id.borrow() == id).min_by_key(|award| award.kind)
    }
}

impl<'a, I: LootId> RollableTable<'a, I> {
    /// Its odds. The work grows with the entries, and not with the paths through nested tables.
    ///
    /// # Errors
    /// If a roll of it can run into a cycle, the depth limit or the limit on picks and tests.
    pub fn odds(self, context: &LootContext) -> Result<TableOdds<'a, I>, LootWarning> {
        Solver::new(self.roller, self.index..self.index + 1, |_| true, context).odds(self.index)
    }

    /// Its odds of the items and currencies whose ids are wanted. No work goes into the others.
    ///
    /// # Errors
    /// As [`odds`](Self::odds).
    pub fn drop_odds(
        self,
        is_wanted: impl Fn(&I) -> bool,
        context: &LootContext,
    ) -> Result<DropOdds<'a, I>, LootWarning> {
        let tables = self.index..self.index + 1;
        Solver::new(self.roller, tables.clone(), is_wanted, context).drops(tables)
    }
}

impl<I: LootId> LootRoller<I> {
    /// The odds of every table, in order. What they share is worked out once.
    ///
    /// # Errors
    /// Each item is as [`RollableTable::odds`].
    pub fn odds<'a>(
        &'a self,
        context: &LootContext,
    ) -> impl Iterator<Item = Result<TableOdds<'a, I>, LootWarning>> {
        let mut solver = Solver::new(self, 0..self.tables.len(), |_| true, context);
        (0..self.tables.len()).map(move |table| solver.odds(table))
    }

    /// Every table's odds of the items and currencies whose ids are wanted. No work goes into the others.
    ///
    /// # Errors
    /// If any table has no odds.
    pub fn drop_odds(
        &self,
        is_wanted: impl Fn(&I) -> bool,
        context: &LootContext,
    ) -> Result<DropOdds<'_, I>, LootWarning> {
        let tables = 0..self.tables.len();
        Solver::new(self, tables.clone(), is_wanted, context).drops(tables)
    }

    /// Where an item or a currency drops: its odds in each table that can give it, the best first.
    /// The table is the first of each [`path`](AwardOdds::path).
    ///
    /// # Errors
    /// If any table has no odds.
    pub fn sources_of<Q: PartialEq + ?Sized>(
        &self,
        id: &Q,
        context: &LootContext,
    ) -> Result<Vec<AwardOdds<'_, I>>, LootWarning>
    where
        I: Borrow<Q>,
    {
        let mut sources = self.drop_odds(|other| other.borrow() == id, context)?.sources;
        sources.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        Ok(sources)
    }
}
