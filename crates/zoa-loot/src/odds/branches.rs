//! A table as a tree, in which each line has the chance of winning by way of the lines above it.

use std::collections::{HashMap, VecDeque};

use crate::compiled::Compiled;
use crate::{
    LootContext, LootEntry, LootEntryKind, LootId, LootRoller, LootRollerBuilder, LootTable,
    LootWarning, RollableTable, TableRules,
};

/// One entry, as it is reached by one way down from a table.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct BranchOdds<'a, I> {
    /// How many nested tables lie above it.
    pub depth: usize,
    /// The entry.
    pub entry: &'a LootEntry<I>,
    /// The chance that it wins at least once by this way. A `nothing` in a table without duplicates has
    /// none.
    pub chance: Option<f64>,
    /// As [`AwardOdds::error`](crate::AwardOdds::error).
    pub error: Option<f64>,
    /// Whether it is a table whose entries are left out.
    pub is_closed: bool,
}

/// A table that is opened at one place of the tree.
struct Opened {
    table: usize,
    /// By entry: the position, among all that are opened, of the table that it rolls.
    below: HashMap<usize, usize>,
}

impl<'a, I: LootId> RollableTable<'a, I> {
    /// Its entries, each followed by those of the table that it rolls, as a first roll has them.
    ///
    /// Nested tables are opened, nearest first, while that makes no more than `most` lines. One that is
    /// reached in several ways stays closed if those ways can affect each other, as by pity or a limit.
    ///
    /// # Errors
    /// As [`odds`](Self::odds).
    pub fn branch_odds(
        self,
        context: &LootContext,
        most: usize,
    ) -> Result<Vec<BranchOdds<'a, I>>, LootWarning> {
        if let Some(trouble) = &self.roller.troubles[self.index] {
            return Err(trouble.clone());
        }
        let tables = &self.roller.tables;
        let ways = self.count_ways();
        let can_copy = (0..tables.len()).all(|it| ways[it] == 0 || !remembers(&tables[it]));
        let opened = self.open(most, |table| can_copy || ways[table] == 1);

        let unfolded = can_copy.then(|| self.unfold(&opened, &ways));
        let odds = match &unfolded {
            Some(roller) => RollableTable { roller, index: 0 }.entry_odds(context)?,
            None => self.entry_odds(context)?,
        };
        let odds: HashMap<_, _> = odds.iter().map(|it| ((it.table, it.entry), it)).collect();

        let mut lines = Vec::new();
        let mut waiting = vec![(0, 0, 0)];
        while let Some((place, position, depth)) = waiting.pop() {
            let compiled = &tables[opened[place].table];
            let Some(entry) = compiled.table.entries.get(position) else { continue };
            let id = if can_copy { copy_id(place) } else { compiled.id.to_string() };
            let own = odds.get(&(id.as_str(), position));
            let below = opened[place].below.get(&position);
            lines.push(BranchOdds {
                depth,
                entry,
                chance: own.map(|it| it.chance),
                error: own.and_then(|it| it.error),
                is_closed: below.is_none() && compiled.nested_at(position).is_some(),
            });
            waiting.push((place, position + 1, depth));
            waiting.extend(below.map(|below| (*below, 0, depth + 1)));
        }
        Ok(lines)
    }

    /// For each table, how many entries in this one or below it roll it. This one counts as 1.
    fn count_ways(self) -> Vec<usize> {
        let mut ways = vec![0; self.roller.tables.len()];
        let mut waiting = vec![self.index];
        while let Some(table) = waiting.pop() {
            ways[table] += 1;
            if ways[table] == 1 {
                waiting.extend(self.roller.tables[table].nested());
            }
        }
        ways
    }

    fn open(self, most: usize, may_open: impl Fn(usize) -> bool) -> Vec<Opened> {
        let tables = &self.roller.tables;
        let mut opened = vec![Opened { table: self.index, below: HashMap::new() }];
        let mut lines = tables[self.index].rows.len();
        let mut waiting = VecDeque::from([0]);
        while let Some(place) = waiting.pop_front() {
            let compiled = &tables[opened[place].table];
            for entry in 0..compiled.rows.len() {
                let Some(table) = compiled.nested_at(entry) else { continue };
                let more = tables[table].rows.len();
                if may_open(table) && lines + more <= most {
                    lines += more;
                    let next = opened.len();
                    opened[place].below.insert(entry, next);
                    opened.push(Opened { table, below: HashMap::new() });
                    waiting.push_back(next);
                }
            }
        }
        opened
    }

    /// Rolls as this table does, but with a copy of its own for each table that is opened.
    fn unfold(self, opened: &[Opened], ways: &[usize]) -> LootRoller<I> {
        let tables = &self.roller.tables;
        let relinked = |table: usize, below: &HashMap<usize, usize>| -> LootTable<I> {
            let mut copy = tables[table].table.clone();
            for (position, entry) in copy.entries.iter_mut().enumerate() {
                if let Some(nested) = tables[table].nested_at(position) {
                    let id = below.get(&position).map_or(closed_id(nested), |it| copy_id(*it));
                    entry.kind = LootEntryKind::Table(id);
                }
            }
            copy
        };
        let mut builder = LootRollerBuilder::default().with_max_depth(self.roller.max_depth);
        for (place, Opened { table, below }) in opened.iter().enumerate() {
            builder = builder.table(copy_id(place), relinked(*table, below));
        }
        for table in (0..tables.len()).filter(|table| ways[*table] > 0 && *table != self.index) {
            builder = builder.table(closed_id(table), relinked(table, &HashMap::new()));
        }
        builder.compile().0
    }
}

/// Whether one visit to it can change the next, so that a copy of it would roll otherwise.
fn remembers<I: LootId>(compiled: &Compiled<I>) -> bool {
    let counts = |it: &LootEntry<I>| it.limit.is_some() || it.has_streak();
    compiled.rules != TableRules::default() || compiled.table.entries.iter().any(counts)
}

fn copy_id(place: usize) -> String {
    format!("opened {place}")
}

fn closed_id(table: usize) -> String {
    format!("closed {table}")
}
