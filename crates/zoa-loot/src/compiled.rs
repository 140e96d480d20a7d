//! Tables as the roller runs them, with ids resolved and weights summed.

use std::collections::HashMap;
use std::sync::Arc;

use crate::{LootContext, LootEntry, LootEntryKind, LootId, LootTable, draw};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Compiled<I> {
    pub(crate) id: Arc<str>,
    pub(crate) table: LootTable<I>,
    /// For each entry.
    pub(crate) outcomes: Vec<Outcome>,
    /// The running sum of the weights, at no luck.
    sums: Vec<f64>,
    has_luck: bool,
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
    tables: &[(String, LootTable<I>)],
    positions: &HashMap<Arc<str>, usize>,
) -> Vec<Compiled<I>> {
    let mut awards = HashMap::new();
    let mut outcome = |entry: &LootEntry<I>| match &entry.kind {
        LootEntryKind::Nothing => Outcome::Nothing,
        LootEntryKind::Table(id) if LootId::is_empty(id) => Outcome::Broken,
        LootEntryKind::Table(id) => {
            positions.get(id.as_str()).map_or(Outcome::Broken, |at| Outcome::Table(*at))
        }
        LootEntryKind::Item(id) | LootEntryKind::Currency(id) if id.is_empty() => Outcome::Broken,
        LootEntryKind::Item(id) | LootEntryKind::Currency(id) => {
            let next = awards.len();
            Outcome::Award(
                *awards.entry((std::mem::discriminant(&entry.kind), id.clone())).or_insert(next),
            )
        }
    };
    let compile = |(id, table): &(String, LootTable<I>)| Compiled {
        id: id.as_str().into(),
        outcomes: table.entries.iter().map(&mut outcome).collect(),
        sums: running_sums(table.entries.iter().map(|entry| entry.weight)).collect(),
        has_luck: table.entries.iter().any(|entry| entry.luck != 0.0),
        table: table.clone(),
    };
    tables.iter().map(compile).collect()
}

/// As parts of the largest weight: 1/1/2 then has the very sums of 50/50/100, and none overflows.
fn running_sums(weights: impl Iterator<Item = f64> + Clone) -> impl Iterator<Item = f64> + Clone {
    let largest = weights.clone().fold(0.0, f64::max);
    weights.scan(0.0, move |sum, weight| {
        *sum += if weight > 0.0 { weight / largest } else { 0.0 };
        Some(*sum)
    })
}

impl<I> LootEntry<I> {
    pub(crate) fn weight_in(&self, context: &LootContext) -> f64 {
        (self.weight + self.luck * context.luck()).clamp(0.0, f64::MAX)
    }

    pub(crate) fn chance_in(&self, context: &LootContext) -> f64 {
        (self.chance + self.luck * context.luck()).clamp(0.0, 1.0)
    }
}

impl<I> Compiled<I> {
    /// Picks an entry by weight, from those that are not `taken`; an empty list takes none.
    #[inline]
    pub(crate) fn pick(&self, context: &LootContext, taken: &[bool], bits: u64) -> Option<usize> {
        // A fraction below 1 times the total stays below the total, so an entry with weight owns it.
        if taken.is_empty() && !(self.has_luck && context.luck() != 0.0) {
            let point = draw::fraction(bits) * self.sums.last()?;
            let index = self.sums.partition_point(|sum| *sum <= point);
            return (index < self.sums.len()).then_some(index);
        }
        let weights =
            self.table.entries.iter().enumerate().map(|(index, entry)| match taken.get(index) {
                Some(true) => 0.0,
                _ => entry.weight_in(context),
            });
        let mut sums = running_sums(weights);
        let point = draw::fraction(bits) * sums.clone().last()?;
        sums.position(|sum| sum > point)
    }
}
