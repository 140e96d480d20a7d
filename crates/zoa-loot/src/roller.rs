use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use indexmap::IndexSet;
use rand_core::Rng;

use crate::compiled::{Compiled, add_rules, compile};
use crate::draw::{Draws, Root};
use crate::roll::{Path, Roll};
use crate::{
    AwardKind, LootContext, LootEntry, LootFault, LootFaults, LootId, LootMemory, LootProblem,
    LootResult, LootSeverity, LootTable, LootWarning, TableRules, validate,
};

/// A game's loot tables, checked and ready to roll. It never changes, so share it freely.
#[derive(Debug, Clone, PartialEq)]
pub struct LootRoller<I> {
    pub(crate) tables: Vec<Compiled<I>>,
    /// Every item and currency, by its number.
    pub(crate) awards: Vec<(AwardKind, I)>,
    /// For each table, what keeps it from having odds: a cycle, or a limit that a roll can pass.
    pub(crate) troubles: Vec<Option<LootWarning>>,
    positions: HashMap<Arc<str>, usize>,
    pub(crate) max_depth: usize,
    /// Whether it has a bag, pity or a pseudo-random chance, so that a miss can raise the next chance.
    pub(crate) counts_misses: bool,
}

impl<I> Default for LootRoller<I> {
    fn default() -> Self {
        Self {
            tables: Vec::new(),
            awards: Vec::new(),
            troubles: Vec::new(),
            positions: HashMap::new(),
            max_depth: DEFAULT_DEPTH,
            counts_misses: false,
        }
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
    pub(crate) roller: &'a LootRoller<I>,
    pub(crate) index: usize,
}

impl<'a, I: LootId> RollableTable<'a, I> {
    /// Its id.
    pub fn id(self) -> &'a str {
        &self.compiled().id
    }

    /// The table as it was given.
    pub fn definition(self) -> &'a LootTable<I> {
        &self.compiled().table
    }

    /// The rules that stand beside it.
    pub fn rules(self) -> &'a TableRules<I> {
        &self.compiled().rules
    }

    /// Rolls it. The same tables, context, memory and generator always give the same result.
    ///
    /// `memory` is the player's, for bags, limits, pity and pseudo-random chances. With `None`, nothing
    /// carries over to the next roll.
    pub fn roll(
        self,
        context: &LootContext,
        memory: Option<&mut LootMemory<I>>,
        rng: &mut (impl Rng + ?Sized),
    ) -> LootResult<I> {
        let mut result = LootResult::new();
        self.roll_into(context, memory, rng, &mut result);
        result
    }

    /// Rolls it into a result that is used again, in place of what that held.
    #[inline]
    pub fn roll_into(
        self,
        context: &LootContext,
        memory: Option<&mut LootMemory<I>>,
        rng: &mut (impl Rng + ?Sized),
        result: &mut LootResult<I>,
    ) {
        self.run(context, memory, &mut Root(rng), result);
    }

    /// Picks one entry by weight, with one draw, and does not look inside it.
    ///
    /// It gives `None` if no entry has any weight, or if the table has chances and not weights.
    #[inline]
    pub fn pick(
        self,
        context: &LootContext,
        memory: Option<&mut LootMemory<I>>,
        rng: &mut (impl Rng + ?Sized),
    ) -> Option<&'a LootEntry<I>> {
        let (compiled, bits) = (self.compiled(), rng.next_u64());
        let index = match compiled.fixed_in(context) {
            Some(weights) => Some(weights.pick(bits)),
            None => self.pick_changing(context, memory, bits),
        };
        compiled.table.entries.get(index?)
    }

    #[inline(never)]
    fn pick_changing(
        self,
        context: &LootContext,
        memory: Option<&mut LootMemory<I>>,
        bits: u64,
    ) -> Option<usize> {
        let compiled =
            Some(self.compiled()).filter(|compiled| compiled.table.mode.uses_weights())?;
        compiled.pick(context, memory.unwrap_or(&mut LootMemory::new()), &[], |_| false, bits)
    }

    /// Returns the picks and tests that it took.
    #[inline]
    pub(crate) fn run(
        self,
        context: &LootContext,
        memory: Option<&mut LootMemory<I>>,
        draws: &mut impl Draws,
        result: &mut LootResult<I>,
    ) -> u64 {
        let (LootResult { tally, memory: own }, LootRoller { tables, max_depth, .. }) =
            (result, self.roller);
        tally.clear();
        own.clear();
        let mut roll = Roll {
            tables,
            max_depth: *max_depth,
            context,
            memory: memory.unwrap_or(own),
            result: tally,
            steps: 0,
        };
        // A roll that stops early has already said so, in a warning.
        _ = roll.enter(&Path::root(self.index), draws);
        roll.steps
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
    /// By the id of a table: whether it is unique, and what else starts each pity again.
    pub rules: BTreeMap<String, TableRules<I>>,
}

impl<I> Default for LootRollerBuilder<I> {
    fn default() -> Self {
        Self { tables: Vec::new(), max_depth: DEFAULT_DEPTH, rules: BTreeMap::new() }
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
        self.compile().1
    }

    /// Builds it. Tables with empty ids, cycles or too much depth still build, and warn when rolled.
    ///
    /// # Errors
    /// Every fault that is [`Fatal`](LootSeverity::Fatal).
    pub fn build(self) -> Result<LootRoller<I>, LootFaults> {
        let (roller, mut faults) = self.compile();
        faults.retain(|fault| fault.problem.severity() == LootSeverity::Fatal);
        if faults.is_empty() { Ok(roller) } else { Err(LootFaults(faults)) }
    }

    pub(crate) fn compile(&self) -> (LootRoller<I>, Vec<LootFault>) {
        let ids =
            self.tables.iter().enumerate().map(|(index, (id, _))| (id.as_str().into(), index));
        let positions: HashMap<Arc<str>, usize> = ids.collect();
        let mut awards = IndexSet::new();
        let mut tables: Vec<_> =
            self.tables.iter().map(|table| compile(table, &positions, &mut awards)).collect();
        let mut strays = Vec::new();
        for (id, rules) in &self.rules {
            match positions.get(id.as_str()) {
                Some(index) => add_rules(&mut tables, *index, rules, &positions, &awards),
                None => strays.push(LootFault {
                    table: Some(id.clone()),
                    entry: None,
                    key: None,
                    problem: LootProblem::UnknownTable(id.clone()),
                }),
            }
        }
        let (faults, troubles) = validate::check(&tables, self.max_depth);
        let counts_misses = tables.iter().any(Compiled::counts_misses);
        let roller = LootRoller {
            tables,
            awards: awards.into_iter().collect(),
            troubles,
            positions,
            max_depth: self.max_depth,
            counts_misses,
        };
        (roller, [faults, strays].concat())
    }
}
