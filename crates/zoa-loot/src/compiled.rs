//! Tables as the roller runs them, with ids resolved and weights summed.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexSet;

use crate::memory::Key;
use crate::weights::{FixedWeights, pick_by_scan};
use crate::{
    AwardKind, LootContext, LootEntry, LootEntryKind, LootId, LootMemory, LootTable, LootTableMode,
    pseudo_random_constant,
};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Compiled<I> {
    pub(crate) id: Arc<str>,
    pub(crate) table: LootTable<I>,
    /// For each entry.
    pub(crate) rows: Vec<Row<I>>,
    /// The weights at no luck, if they depend on nothing else.
    fixed: Option<FixedWeights>,
    has_luck: bool,
    pub(crate) rolls: (u64, u64),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Row<I> {
    pub(crate) outcome: Outcome,
    pub(crate) quantity: (u64, u64),
    /// For an entry that has something to remember.
    pub(crate) key: Option<Key<I>>,
    /// For a pseudo-random chance, at no luck.
    pub(crate) constant: f64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Outcome {
    /// An item or a currency, numbered across all the tables.
    Award(usize),
    Table(usize),
    Nothing,
    /// An id that is empty, or names no table.
    Broken,
}

pub(crate) fn compile<I: LootId>(
    (id, table): &(String, LootTable<I>),
    positions: &HashMap<Arc<str>, usize>,
    awards: &mut IndexSet<(AwardKind, I)>,
) -> Compiled<I> {
    let (id, is_bag) = (Arc::<str>::from(id.as_str()), table.mode == LootTableMode::Bag);
    let mut mentions = HashMap::new();
    let mut rows = Vec::with_capacity(table.entries.len());
    for entry @ LootEntry { kind, limit, pity, pseudo_random, chance, .. } in &table.entries {
        let mention = *mentions.entry(kind).and_modify(|count| *count += 1).or_insert(0);
        let remembers = is_bag || limit.is_some() || pity.is_some() || *pseudo_random;
        rows.push(Row {
            outcome: outcome(kind, positions, awards),
            quantity: entry.quantity_bounds(),
            key: remembers.then(|| Key { table: Arc::clone(&id), award: kind.clone(), mention }),
            constant: if *pseudo_random { pseudo_random_constant(*chance) } else { 0.0 },
        });
    }
    let entries = || table.entries.iter();
    let is_fixed =
        table.mode == LootTableMode::Weighted && entries().all(LootEntry::is_always_there);
    Compiled {
        rows,
        fixed: FixedWeights::new(entries().map(|entry| entry.weight)).filter(|_| is_fixed),
        rolls: table.rolls.bounds(),
        has_luck: entries().any(|entry| entry.luck != 0.0),
        table: table.clone(),
        id,
    }
}

fn outcome<I: LootId>(
    kind: &LootEntryKind<I>,
    positions: &HashMap<Arc<str>, usize>,
    awards: &mut IndexSet<(AwardKind, I)>,
) -> Outcome {
    let (kind, id) = match kind {
        LootEntryKind::Item(id) => (AwardKind::Item, id),
        LootEntryKind::Currency(id) => (AwardKind::Currency, id),
        LootEntryKind::Nothing => return Outcome::Nothing,
        LootEntryKind::Table(id) => {
            let position = positions.get(id.as_str()).filter(|_| !LootId::is_empty(id));
            return position.map_or(Outcome::Broken, |at| Outcome::Table(*at));
        }
    };
    if id.is_empty() {
        Outcome::Broken
    } else {
        Outcome::Award(awards.insert_full((kind, id.clone())).0)
    }
}

impl<I: LootId> Compiled<I> {
    /// Whether an entry's flags and its limit let it take part.
    pub(crate) fn is_there(
        &self,
        index: usize,
        context: &LootContext,
        memory: &LootMemory<I>,
    ) -> bool {
        let (entry, key) = (&self.table.entries[index], self.rows[index].key.as_ref());
        entry.when.iter().all(|flag| context.has_flag(flag))
            && !entry.unless.iter().any(|flag| context.has_flag(flag))
            && entry.limit.is_none_or(|limit| memory.get(key).wins < limit)
    }

    /// An entry's weight as things stand: 0 if it is not there, and in a bag what is left of it.
    pub(crate) fn weight(
        &self,
        index: usize,
        context: &LootContext,
        memory: &LootMemory<I>,
    ) -> f64 {
        let entry = &self.table.entries[index];
        let weight = (entry.weight + entry.luck * context.luck()).clamp(0.0, f64::MAX);
        match self.table.mode {
            _ if !self.is_there(index, context, memory) => 0.0,
            // The margin keeps 0.1 × 30 at 3.
            LootTableMode::Bag => ((weight + 1e-9).floor()
                - memory.get(self.rows[index].key.as_ref()).drawn as f64)
                .clamp(0.0, f64::MAX),
            _ => weight,
        }
    }

    /// Its weights, if nothing that was won before or that is in this context changes them.
    #[inline]
    pub(crate) fn fixed_in(&self, context: &LootContext) -> Option<&FixedWeights> {
        self.fixed.as_ref().filter(|_| !self.has_luck || context.luck() == 0.0)
    }

    /// Picks an entry by weight and remembers its win. An empty `taken` takes none out.
    #[inline(never)]
    pub(crate) fn pick(
        &self,
        context: &LootContext,
        memory: &mut LootMemory<I>,
        taken: &[bool],
        bits: u64,
    ) -> Option<usize> {
        let (is_bag, mut weights) =
            (self.table.mode == LootTableMode::Bag, std::mem::take(memory.weights()));
        let weigh = |weights: &mut Vec<f64>, memory: &LootMemory<I>| {
            weights.clear();
            weights.extend((0..self.rows.len()).map(|index| self.weight(index, context, memory)));
        };
        weigh(&mut weights, memory);
        if is_bag && weights.iter().all(|weight| *weight == 0.0) {
            self.rows
                .iter()
                .for_each(|row| memory.update(row.key.as_ref(), |counts| counts.drawn = 0));
            weigh(&mut weights, memory);
        }
        weights
            .iter_mut()
            .zip(taken)
            .filter(|(_, taken)| **taken)
            .for_each(|(weight, _)| *weight = 0.0);
        let index = pick_by_scan(&weights, bits);
        *memory.weights() = weights;
        let index = index?;
        memory.update(self.rows[index].key.as_ref(), |counts| {
            counts.wins = counts.wins.saturating_add(1);
            counts.drawn = counts.drawn.saturating_add(is_bag.into());
        });
        Some(index)
    }
}
