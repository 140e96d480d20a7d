//! Tables as the roller runs them, with ids resolved and weights summed.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use indexmap::IndexSet;

use crate::memory::Key;
use crate::weights::{FixedWeights, pick_by_scan};
use crate::{
    AwardKind, Counts, LootContext, LootEntry, LootEntryKind, LootId, LootMemory, LootTable,
    LootTableMode, TableRules, pseudo_random_constant,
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
    pub(crate) rules: TableRules<I>,
    pub(crate) resets: Vec<Reset>,
    /// The entries whose pity starts again with each visit.
    pub(crate) per_visit: Vec<usize>,
    /// Whether it is unique, or lies below a table that is.
    pub(crate) is_within_unique: bool,
    /// Whether its wins can matter to the rules of this table or one above.
    pub(crate) is_watched: bool,
    /// Whether a pick neither depends on the earlier ones of its visit, nor bears on the later ones.
    pub(crate) has_lone_picks: bool,
}

/// A win that starts an entry's pity again.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Reset {
    /// `None` if no table gives it, which is a fault.
    pub(crate) by: Option<Outcome>,
    pub(crate) entry: usize,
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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
    for entry @ LootEntry { kind, limit, pseudo_random, chance, .. } in &table.entries {
        let mention = *mentions.entry(kind).and_modify(|count| *count += 1).or_insert(0);
        let remembers = is_bag || limit.is_some() || entry.has_streak();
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
        rules: TableRules::default(),
        resets: Vec::new(),
        per_visit: Vec::new(),
        is_within_unique: false,
        is_watched: false,
        has_lone_picks: table.duplicates,
    }
}

/// Gives a table its rules, once every award has its number.
pub(crate) fn add_rules<I: LootId>(
    tables: &mut [Compiled<I>],
    index: usize,
    rules: &TableRules<I>,
    positions: &HashMap<Arc<str>, usize>,
    awards: &IndexSet<(AwardKind, I)>,
) {
    let award = |kind, id: &I| awards.get_index_of(&(kind, id.clone())).map(Outcome::Award);
    let compiled = &mut tables[index];
    compiled.rules = rules.clone();
    for (&entry, pity) in rules.pities.range(..compiled.rows.len()) {
        compiled.per_visit.extend(pity.per_visit.then_some(entry));
        for by in &pity.reset_by {
            let by = match by {
                LootEntryKind::Item(id) => award(AwardKind::Item, id),
                LootEntryKind::Currency(id) => award(AwardKind::Currency, id),
                LootEntryKind::Table(id) => positions.get(id.as_str()).copied().map(Outcome::Table),
                LootEntryKind::Nothing => None,
            };
            compiled.resets.push(Reset { by, entry });
        }
    }
    if !rules.unique && compiled.resets.is_empty() {
        return;
    }
    let mut waiting = vec![index];
    while let Some(table) = waiting.pop() {
        let compiled = &mut tables[table];
        if !compiled.is_watched || (rules.unique && !compiled.is_within_unique) {
            compiled.watch();
            compiled.is_within_unique |= rules.unique;
            waiting.extend(compiled.nested());
        }
    }
}

/// All that the entries of a table hold, and those of the tables below it.
pub(crate) fn outcomes_below<I>(tables: &[Compiled<I>], table: usize) -> BTreeSet<Outcome> {
    let mut found = BTreeSet::new();
    let mut waiting = vec![table];
    while let Some(table) = waiting.pop() {
        for row in &tables[table].rows {
            if found.insert(row.outcome)
                && let Outcome::Table(below) = row.outcome
            {
                waiting.push(below);
            }
        }
    }
    found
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

impl<I> Compiled<I> {
    /// Whether a miss can raise an entry's next chance, as a bag or a streak does.
    pub(crate) fn counts_misses_of(&self, entry: usize) -> bool {
        match self.table.mode {
            LootTableMode::Bag => true,
            LootTableMode::Weighted => false,
            _ => self.table.entries[entry].has_streak(),
        }
    }

    /// The same, for any of its entries.
    pub(crate) fn counts_misses(&self) -> bool {
        (0..self.rows.len()).any(|entry| self.counts_misses_of(entry))
    }
}

impl<I: LootId> Compiled<I> {
    /// Whether it is unique in just the way that `duplicates = false` is: each entry gives its own item.
    pub(crate) fn is_unique_by_entry(&self) -> bool {
        let mut items = BTreeSet::new();
        let is_own = |(entry, row): (&LootEntry<I>, &Row<I>)| match entry.kind {
            LootEntryKind::Item(_) => row.quantity.0 > 0 && items.insert(row.outcome),
            LootEntryKind::Nothing => true,
            _ => false,
        };
        self.rules.unique && self.table.entries.iter().zip(&self.rows).all(is_own)
    }

    /// Lets each of its wins be seen, at the cost of the fastest way to pick.
    pub(crate) fn watch(&mut self) {
        self.is_watched = true;
        self.has_lone_picks = false;
    }

    pub(crate) fn nested(&self) -> impl Iterator<Item = usize> {
        (0..self.rows.len()).filter_map(|entry| self.nested_at(entry))
    }

    /// The table that an entry rolls, if it rolls one.
    pub(crate) fn nested_at(&self, entry: usize) -> Option<usize> {
        if let Outcome::Table(below) = self.rows[entry].outcome { Some(below) } else { None }
    }

    /// Whether an entry's flags and its limit let it take part.
    pub(crate) fn is_there(&self, index: usize, context: &LootContext, counts: Counts) -> bool {
        let entry = &self.table.entries[index];
        entry.when.iter().all(|flag| context.has_flag(flag))
            && !entry.unless.iter().any(|flag| context.has_flag(flag))
            && entry.limit.is_none_or(|limit| counts.wins < limit)
    }

    /// An entry's weight as things stand: 0 if it is not there, and in a bag what is left of it.
    pub(crate) fn weight(&self, index: usize, context: &LootContext, counts: Counts) -> f64 {
        let entry = &self.table.entries[index];
        let weight = (entry.weight + entry.luck * context.luck()).clamp(0.0, f64::MAX);
        match self.table.mode {
            _ if !self.is_there(index, context, counts) => 0.0,
            // The margin keeps 0.1 × 30 at 3.
            LootTableMode::Bag => {
                ((weight + 1e-9).floor() - counts.drawn as f64).clamp(0.0, f64::MAX)
            }
            _ => weight,
        }
    }

    /// Its weights, if nothing that was won before or that is in this context changes them.
    #[inline]
    pub(crate) fn fixed_in(&self, context: &LootContext) -> Option<&FixedWeights> {
        self.fixed.as_ref().filter(|_| !self.has_luck || context.luck() == 0.0)
    }

    /// Picks an entry by weight and remembers its win. An empty `taken` takes none out. Those that are
    /// out still count as left in a bag.
    #[inline(never)]
    pub(crate) fn pick(
        &self,
        context: &LootContext,
        memory: &mut LootMemory<I>,
        taken: &[bool],
        is_used_up: impl Fn(&Row<I>) -> bool,
        bits: u64,
    ) -> Option<usize> {
        let (is_bag, mut weights) =
            (self.table.mode == LootTableMode::Bag, std::mem::take(memory.weights()));
        let weigh = |weights: &mut Vec<f64>, memory: &LootMemory<I>| {
            weights.clear();
            let counts = self.rows.iter().map(|row| memory.get(row.key.as_ref()));
            weights.extend(counts.enumerate().map(|(index, it)| self.weight(index, context, it)));
        };
        weigh(&mut weights, memory);
        if is_bag && weights.iter().all(|weight| *weight == 0.0) {
            self.rows
                .iter()
                .for_each(|row| memory.update(row.key.as_ref(), |counts| counts.drawn = 0));
            weigh(&mut weights, memory);
        }
        for (weight, _) in weights.iter_mut().zip(taken).filter(|(_, taken)| **taken) {
            *weight = 0.0;
        }
        if self.is_within_unique {
            for (weight, _) in weights.iter_mut().zip(&self.rows).filter(|(_, it)| is_used_up(it)) {
                *weight = 0.0;
            }
        }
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
