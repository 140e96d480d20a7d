//! The odds of each entry, as against those of each award.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};

use super::budget::FOR_ONE;
use super::estimate::{MAX_TRIALS, MAX_WORK, Tracer, share};
use super::focus::Target;
use super::walk::Walk;
use crate::compiled::Outcome;
use crate::result::Traced;
use crate::{
    LootContext, LootEntry, LootEntryKind, LootId, LootRollerBuilder, LootTable, LootWarning,
    RollableTable, TableRules,
};

/// How likely one entry is to win, in a first roll of the table that it lies in or below.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct EntryOdds<'a> {
    /// The id of its own table.
    pub table: &'a str,
    /// Its position there.
    pub entry: usize,
    /// The chance that it wins at least once, by any path, with a quantity above 0.
    pub chance: f64,
    /// As [`AwardOdds::error`](crate::AwardOdds::error).
    pub error: Option<f64>,
}

impl<'a, I: LootId> RollableTable<'a, I> {
    /// The odds of every entry in it and below it, by whichever way it is reached.
    /// A `nothing` in a table without duplicates is left out.
    ///
    /// # Errors
    /// As [`odds`](Self::odds).
    pub fn entry_odds(self, context: &LootContext) -> Result<Vec<EntryOdds<'a>>, LootWarning> {
        if let Some(trouble) = &self.roller.troubles[self.index] {
            return Err(trouble.clone());
        }
        let (tables, mut depths, mut level) =
            (&self.roller.tables, HashMap::new(), vec![self.index]);
        // By the longest way there, so that no table lies below another of its own depth.
        for depth in 0.. {
            depths.extend(level.iter().map(|table| (*table, depth)));
            let rows = level.iter().flat_map(|table| &tables[*table].rows);
            level = rows
                .filter_map(|row| {
                    if let Outcome::Table(table) = row.outcome { Some(table) } else { None }
                })
                .collect();
            level.sort_unstable();
            level.dedup();
            if level.is_empty() || depth == self.roller.max_depth {
                break;
            }
        }
        let mut reached: Vec<_> = depths.iter().map(|(table, depth)| (*depth, *table)).collect();
        reached.sort_unstable();

        if reached.iter().any(|(_, table)| tables[*table].rules != TableRules::default()) {
            return Ok(self.walked_entry_odds(reached.iter().map(|(_, table)| *table), context));
        }

        // One depth at a time, each entry is taken for an item of its own.
        let mut found = Vec::new();
        for level in reached.chunk_by(|a, b| a.0 == b.0) {
            let (depth, mut places) = (level[0].0, Vec::new());
            let mut builder = LootRollerBuilder::default().with_max_depth(self.roller.max_depth);
            for (_, index) in reached.iter().take_while(|(other, _)| *other <= depth) {
                let LootTable { mode, rolls, duplicates, entries, .. } = &tables[*index].table;
                let entries = entries.iter().zip(&tables[*index].rows).enumerate().map(
                    |(position, (entry, row))| {
                        entry.relabelled(match row.outcome {
                            Outcome::Table(table)
                                if depths.get(&table).is_some_and(|it| *it <= depth) =>
                            {
                                LootEntryKind::Table(tables[table].id.to_string())
                            }
                            // As an item it would be out after one win.
                            Outcome::Nothing if !duplicates => LootEntryKind::Nothing,
                            _ => {
                                places.push((*index, position));
                                LootEntryKind::Item(places.len() - 1)
                            }
                        })
                    },
                );
                builder = builder.table(
                    &*tables[*index].id,
                    LootTable {
                        rolls: *rolls,
                        duplicates: *duplicates,
                        ..LootTable::new(*mode, entries)
                    },
                );
            }
            let roller = builder.compile().0;
            let odds = RollableTable { roller: &roller, index: 0 }.odds(context)?;
            let won: HashMap<_, _> =
                odds.awards.iter().map(|it| (*it.id, (it.chance, it.error))).collect();
            for (item, (table, entry)) in
                places.into_iter().enumerate().filter(|(_, (table, _))| depths[table] == depth)
            {
                let (chance, error) = won.get(&item).copied().unwrap_or_default();
                found.push(EntryOdds { table: &tables[table].id, entry, chance, error });
            }
        }
        Ok(found)
    }

    /// A table's rules go by what each entry gives, so no entry can be taken for an item of its own.
    fn walked_entry_odds(
        self,
        tables: impl Iterator<Item = usize>,
        context: &LootContext,
    ) -> Vec<EntryOdds<'a>> {
        let mut budget = FOR_ONE;
        let estimate = OnceCell::new();
        let mut found = Vec::new();
        for table in tables {
            let compiled = &self.roller.tables[table];
            for (entry, row) in compiled.rows.iter().enumerate() {
                if row.outcome == Outcome::Nothing && !compiled.table.duplicates {
                    continue;
                }
                let target = Target::Entry(table, entry);
                let (chance, error) =
                    match Walk::first_roll(self.roller, self.index, context, target, &mut budget) {
                        Some(gains) => (gains.chance.clamp(0.0, 1.0), None),
                        None => {
                            let (hits, trials) = estimate.get_or_init(|| self.count_wins(context));
                            let (chance, error) =
                                share(hits.get(&(table, entry)).copied().unwrap_or(0), *trials);
                            (chance, Some(error))
                        }
                    };
                found.push(EntryOdds { table: &compiled.id, entry, chance, error });
            }
        }
        found
    }

    /// In how many seeded rolls each entry has won, and how many rolls there were.
    fn count_wins(self, context: &LootContext) -> (HashMap<(usize, usize), u64>, u64) {
        let mut tracer = Tracer::new(self.roller, self.index);
        let mut hits = HashMap::new();
        let mut trials = 0;
        while trials < MAX_TRIALS && tracer.work < MAX_WORK {
            trials += 1;
            let winners = tracer.roll(context, None).iter().filter_map(|traced| match traced {
                Traced::Gave { at } => Some(*at),
                Traced::Tried { .. } => None,
            });
            for winner in winners.collect::<BTreeSet<_>>() {
                *hits.entry(winner).or_default() += 1;
            }
        }
        (hits, trials)
    }
}

impl<I> LootEntry<I> {
    fn relabelled<J>(&self, kind: LootEntryKind<J>) -> LootEntry<J> {
        let Self { weight, chance, quantity, luck, limit, pity, pseudo_random, .. } = *self;
        LootEntry {
            kind,
            weight,
            chance,
            quantity,
            luck,
            when: self.when.clone(),
            unless: self.unless.clone(),
            limit,
            pity,
            pseudo_random,
        }
    }
}
