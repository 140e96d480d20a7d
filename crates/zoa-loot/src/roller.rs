use std::collections::HashMap;
use std::sync::Arc;

use rand_core::Rng;

use crate::compiled::{Compiled, compile};
use crate::draw::Root;
use crate::roll::{Path, Roll};
use crate::{
    LootContext, LootEntry, LootFault, LootFaults, LootId, LootResult, LootSeverity, LootTable,
    validate,
};

/// A game's loot tables, checked and ready to roll. It never changes, so share it freely.
#[derive(Debug, Clone, PartialEq)]
pub struct LootRoller<I> {
    tables: Vec<Compiled<I>>,
    positions: HashMap<Arc<str>, usize>,
    max_depth: usize,
}

impl<I> Default for LootRoller<I> {
    fn default() -> Self {
        Self { tables: Vec::new(), positions: HashMap::new(), max_depth: DEFAULT_DEPTH }
    }
}

const DEFAULT_DEPTH: usize = 8;

/// The roller has no table with this id.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("there is no loot table `{0}`")]
pub struct UnknownTable(pub String);

impl<I> LootRoller<I> {
    /// Starts collecting tables.
    pub fn builder() -> LootRollerBuilder<I> {
        LootRollerBuilder::default()
    }

    /// A table to roll. Keep it, and rolling looks nothing up.
    ///
    /// # Errors
    /// If there is none with this id.
    pub fn table(&self, id: &str) -> Result<RollableTable<'_, I>, UnknownTable> {
        let index = *self.positions.get(id).ok_or_else(|| UnknownTable(id.into()))?;
        Ok(RollableTable { roller: self, index })
    }

    /// Every table, in the order that they were added.
    pub fn tables(&self) -> impl ExactSizeIterator<Item = RollableTable<'_, I>> {
        (0..self.tables.len()).map(|index| RollableTable { roller: self, index })
    }
}

/// One table of a [`LootRoller`].
#[derive(Debug)]
pub struct RollableTable<'a, I> {
    roller: &'a LootRoller<I>,
    index: usize,
}

impl<'a, I: Clone> RollableTable<'a, I> {
    /// Its id.
    pub fn id(self) -> &'a str {
        &self.compiled().id
    }

    /// The table as it was given.
    pub fn definition(self) -> &'a LootTable<I> {
        &self.compiled().table
    }

    /// Rolls it. The same tables, context and generator always give the same result.
    pub fn roll(self, context: &LootContext, rng: &mut (impl Rng + ?Sized)) -> LootResult<I> {
        let mut result = LootResult::new();
        self.roll_into(context, rng, &mut result);
        result
    }

    /// Rolls it into a result that is used again, in place of what that held.
    pub fn roll_into(
        self,
        context: &LootContext,
        rng: &mut (impl Rng + ?Sized),
        result: &mut LootResult<I>,
    ) {
        result.clear();
        let LootRoller { tables, max_depth, .. } = self.roller;
        let mut roll = Roll { tables, max_depth: *max_depth, context, result, steps: 0 };
        // A roll that stops early has already said so, in a warning.
        _ = roll.enter(&Path::root(self.index), &mut Root(rng));
    }

    /// Picks one entry by weight, with one draw, and does not look inside it.
    ///
    /// It gives `None` if no entry has any weight, or if the table is not weighted.
    #[inline]
    pub fn pick(
        self,
        context: &LootContext,
        rng: &mut (impl Rng + ?Sized),
    ) -> Option<&'a LootEntry<I>> {
        let compiled = self.compiled();
        let index = compiled.pick(context, &[], rng.next_u64());
        compiled.table.entries.get(index.filter(|_| compiled.table.mode.uses_weights())?)
    }

    fn compiled(self) -> &'a Compiled<I> {
        &self.roller.tables[self.index]
    }
}

impl<I> Clone for RollableTable<'_, I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I> Copy for RollableTable<'_, I> {}

/// The description of a [`LootRoller`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct LootRollerBuilder<I> {
    /// The tables, each with its id.
    pub tables: Vec<(String, LootTable<I>)>,
    /// How many tables below the one rolled a table may lie: 8 by default, and at most 64.
    pub max_depth: usize,
}

impl<I> Default for LootRollerBuilder<I> {
    fn default() -> Self {
        Self { tables: Vec::new(), max_depth: DEFAULT_DEPTH }
    }
}

impl<I: LootId> LootRollerBuilder<I> {
    /// Adds a table.
    pub fn table(mut self, id: impl Into<String>, table: LootTable<I>) -> Self {
        self.tables.push((id.into(), table));
        self
    }

    /// Sets [`max_depth`](Self::max_depth).
    pub fn with_max_depth(self, max_depth: usize) -> Self {
        Self { max_depth, ..self }
    }

    /// Finds every fault without rolling: those that stop a build, those that a roll would warn
    /// of, and what looks like a slip.
    pub fn validate(&self) -> Vec<LootFault> {
        let roller = self.compile();
        validate::faults(&roller.tables, self.max_depth)
    }

    /// Builds it. Tables with empty ids, cycles or too much depth still build, and warn when rolled.
    ///
    /// # Errors
    /// Every fault that is [`Fatal`](LootSeverity::Fatal).
    pub fn build(self) -> Result<LootRoller<I>, LootFaults> {
        let roller = self.compile();
        let mut faults = validate::faults(&roller.tables, self.max_depth);
        faults.retain(|fault| fault.problem.severity() == LootSeverity::Fatal);
        if faults.is_empty() { Ok(roller) } else { Err(LootFaults(faults)) }
    }

    fn compile(&self) -> LootRoller<I> {
        let ids =
            self.tables.iter().enumerate().map(|(index, (id, _))| (id.as_str().into(), index));
        let positions = ids.collect();
        LootRoller {
            tables: compile(&self.tables, &positions),
            positions,
            max_depth: self.max_depth,
        }
    }
}
