//! Which tables a roll can enter in one context, and how they lie inside each other.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::visit::first_numbers;
use crate::compiled::Compiled;
use crate::{Counts, LootContext, LootId, LootRoller};

/// By the table's number.
pub(super) type Nesting = BTreeMap<usize, Reached>;

pub(super) struct Reached {
    /// The entries that can win, at the first try or a later one.
    pub(super) live: Vec<usize>,
    /// The tables that those hold.
    pub(super) nested: BTreeSet<usize>,
    /// The most entries of any table at or below it.
    pub(super) width: usize,
    /// Whether it or a table below it has something to remember.
    pub(super) uses_memory: bool,
    /// The nearest table that every way down to this one goes through.
    pub(super) dominator: Option<usize>,
    /// Higher than that of any table below it.
    order: usize,
}

/// These tables and all below them, but for those that have no odds.
pub(super) fn explore<I: LootId>(
    roller: &LootRoller<I>,
    tables: Range<usize>,
    context: &LootContext,
) -> Nesting {
    let mut nesting = Nesting::new();
    for table in tables.filter(|table| roller.troubles[*table].is_none()) {
        enter(roller, table, context, &mut nesting);
    }
    find_dominators(&mut nesting);
    nesting
}

/// It recurses no deeper than the depth limit, since a table with trouble never gets here.
fn enter<I: LootId>(
    roller: &LootRoller<I>,
    table: usize,
    context: &LootContext,
    nesting: &mut Nesting,
) {
    if nesting.contains_key(&table) {
        return;
    }
    let compiled = &roller.tables[table];
    let live = live_entries(compiled, context);
    let nested: BTreeSet<_> = live.iter().filter_map(|&entry| compiled.nested_at(entry)).collect();
    let mut width = compiled.rows.len();
    let mut uses_memory = has_own_memory(compiled, &live);
    for &below in &nested {
        enter(roller, below, context, nesting);
        width = width.max(nesting[&below].width);
        uses_memory |= nesting[&below].uses_memory;
    }
    let order = nesting.len();
    nesting.insert(table, Reached { live, nested, width, uses_memory, dominator: None, order });
}

fn find_dominators(nesting: &mut Nesting) {
    let mut tables: Vec<_> = nesting.keys().copied().collect();
    tables.sort_by_cached_key(|table| nesting[table].order);
    let mut has_parent = BTreeSet::new();
    // From the outside in, so that a table's own dominator is settled before it is used.
    for &table in tables.iter().rev() {
        for below in nesting[&table].nested.clone() {
            let dominator = if has_parent.insert(below) {
                Some(table)
            } else {
                nesting[&below].dominator.and_then(|other| common_dominator(nesting, table, other))
            };
            nesting.entry(below).and_modify(|reached| reached.dominator = dominator);
        }
    }
}

fn common_dominator(nesting: &Nesting, mut a: usize, mut b: usize) -> Option<usize> {
    while a != b {
        if nesting[&a].order < nesting[&b].order {
            a = nesting[&a].dominator?;
        } else {
            b = nesting[&b].dominator?;
        }
    }
    Some(a)
}

fn live_entries<I: LootId>(compiled: &Compiled<I>, context: &LootContext) -> Vec<usize> {
    let (numbers, weighs) = (first_numbers(compiled, context), compiled.table.mode.uses_weights());
    let may_rise = |entry: usize| {
        !weighs
            && compiled.table.entries[entry].pity.is_some()
            && compiled.is_there(entry, context, Counts::default())
    };
    (0..numbers.len()).filter(|&entry| numbers[entry] > 0.0 || may_rise(entry)).collect()
}

pub(super) fn has_own_memory<I>(compiled: &Compiled<I>, live: &[usize]) -> bool {
    live.iter().any(|&entry| compiled.rows[entry].key.is_some())
}
