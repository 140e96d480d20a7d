//! Which awards a streak or a bag bears on, and which of those have the same odds in every roll.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;

use crate::compiled::{Compiled, Outcome, outcomes_below};
use crate::{AwardKind, LootEntry, LootRoller, LootTableMode};

/// Awards with the same key could trade places without any roll changing.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Alone(usize),
    /// The only entry that gives it has nothing but these.
    Plain {
        table: usize,
        kind: AwardKind,
        numbers: [u64; 3],
        quantity: (u64, u64),
    },
}

#[derive(Default)]
struct Survey {
    /// For each award, the entries that hold it, as a table and a position.
    holders: BTreeMap<usize, BTreeSet<(usize, usize)>>,
    swayed: BTreeSet<usize>,
    /// What starts some count again.
    resetting: BTreeSet<Outcome>,
}

/// Those of `awards` whose chance may change from roll to roll, in groups that are alike.
/// Those whose own entry changes come first.
pub(super) fn groups<I>(roller: &LootRoller<I>, root: usize, awards: &[usize]) -> Vec<Vec<usize>> {
    let survey = Survey::of(&roller.tables, root, &awards.iter().copied().collect());
    let mut groups = IndexMap::<_, Vec<_>>::new();
    for &award in awards.iter().filter(|award| survey.swayed.contains(award)) {
        groups.entry(survey.key(roller, award)).or_default().push(award);
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    let changes_itself =
        |&(table, entry): &(usize, usize)| roller.tables[table].counts_misses_of(entry);
    groups.sort_by_key(|group| !survey.holders[&group[0]].iter().any(changes_itself));
    groups
}

impl Survey {
    fn of<I>(tables: &[Compiled<I>], root: usize, asked: &BTreeSet<usize>) -> Self {
        let mut survey = Self::default();
        // Each table, with whether the chance of its being entered changes.
        let mut waiting = vec![(root, false)];
        let mut seen = BTreeSet::new();
        while let Some((table, is_swayed)) = waiting.pop() {
            if !seen.insert((table, is_swayed)) {
                continue;
            }
            let compiled = &tables[table];
            survey.resetting.extend(compiled.resets.iter().filter_map(|reset| reset.by));
            let mut are_all_swayed =
                is_swayed || (compiled.rules.unique && counts_misses_within(tables, table));
            for (entry, row) in compiled.rows.iter().enumerate() {
                let is_swayed = are_all_swayed || compiled.counts_misses_of(entry);
                are_all_swayed |= is_swayed && compiled.table.mode == LootTableMode::First;
                match row.outcome {
                    Outcome::Table(below) => waiting.push((below, is_swayed)),
                    Outcome::Award(award) if asked.contains(&award) => {
                        survey.holders.entry(award).or_default().insert((table, entry));
                        survey.swayed.extend(is_swayed.then_some(award));
                    }
                    _ => {}
                }
            }
        }
        survey
    }

    fn key<I>(&self, roller: &LootRoller<I>, award: usize) -> Key {
        let holders = &self.holders[&award];
        let Some(&(table, entry)) = holders.first().filter(|_| holders.len() == 1) else {
            return Key::Alone(award);
        };
        let compiled = &roller.tables[table];
        let LootEntry { weight, chance, luck, when, unless, limit, .. } =
            &compiled.table.entries[entry];
        let is_only_drawn = compiled.table.mode == LootTableMode::Bag && limit.is_none();
        let is_plain = compiled.table.mode != LootTableMode::First
            && (is_only_drawn || compiled.rows[entry].key.is_none())
            && when.is_empty()
            && unless.is_empty()
            && !self.resetting.contains(&Outcome::Award(award));
        if !is_plain {
            return Key::Alone(award);
        }
        Key::Plain {
            table,
            kind: roller.awards[award].0,
            numbers: [weight, chance, luck].map(|number| number.to_bits()),
            quantity: compiled.rows[entry].quantity,
        }
    }
}

fn counts_misses_within<I>(tables: &[Compiled<I>], table: usize) -> bool {
    let mut below = outcomes_below(tables, table).into_iter();
    tables[table].counts_misses()
        || below.any(|it| matches!(it, Outcome::Table(below) if tables[below].counts_misses()))
}
