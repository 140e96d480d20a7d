//! The odds by the plainest means: every way that a roll can go, one by one.

use zoa_loot::{Count, LootEntryKind, LootTableMode};

use crate::common::{Entry, Table};

/// The chance of none of an item, and its mean quantity.
#[derive(Clone, Copy)]
pub(crate) struct Figures {
    pub(crate) none: f64,
    pub(crate) mean: f64,
}

const NOTHING: Figures = Figures { none: 1.0, mean: 0.0 };

fn both(a: Figures, b: Figures) -> Figures {
    Figures { none: a.none * b.none, mean: a.mean + b.mean }
}

fn one_of(ways: impl IntoIterator<Item = (f64, Figures)>) -> Figures {
    let add = |sum: Figures, (chance, it): (f64, Figures)| Figures {
        none: sum.none + chance * it.none,
        mean: sum.mean + chance * it.mean,
    };
    ways.into_iter().fold(Figures { none: 0.0, mean: 0.0 }, add)
}

fn any_count(count: Count, figures: impl Fn(u64) -> Figures) -> Figures {
    let (min, max) = count.bounds();
    one_of((min..=max).map(|count| (1.0 / (max - min + 1) as f64, figures(count))))
}

/// Of a table with no memory, at luck 1 and with no flags.
pub(crate) fn enumerate(tables: &[Table], index: usize, item: &str) -> Figures {
    let table = &tables[index];
    let won = |entry: &Entry| {
        let one = match &entry.kind {
            LootEntryKind::Item(id) if *id == item => Figures { none: 0.0, mean: 1.0 },
            LootEntryKind::Table(id) => {
                id[1..].parse().map_or(NOTHING, |below| enumerate(tables, below, item))
            }
            _ => NOTHING,
        };
        any_count(entry.quantity, |times| (0..times).fold(NOTHING, |so_far, _| both(so_far, one)))
    };
    let wins: Vec<_> = table.entries.iter().map(won).collect();
    any_count(table.rolls, |rolls| walk(table, &wins, rolls, 0))
}

fn walk(table: &Table, wins: &[Figures], rolls: u64, taken: u32) -> Figures {
    if rolls == 0 {
        return NOTHING;
    }
    let number = |index: usize| match &table.entries[index] {
        entry if taken >> index & 1 == 1 || !entry.when.is_empty() => 0.0,
        entry if table.mode.uses_weights() => (entry.weight + entry.luck).clamp(0.0, f64::MAX),
        entry => (entry.chance + entry.luck).clamp(0.0, 1.0),
    };
    let all = || 0..wins.len();
    let total: f64 = all().map(number).sum();
    let chance_of = |winners: u32| {
        let has = |index: usize| winners >> index & 1 == 1;
        let exactly = |up_to| {
            (0..up_to)
                .map(|index| if has(index) { number(index) } else { 1.0 - number(index) })
                .product()
        };
        let only = winners.trailing_zeros() as usize;
        match (table.mode, winners.count_ones()) {
            (LootTableMode::Independent, _) | (LootTableMode::First, 0) => exactly(wins.len()),
            (LootTableMode::First, 1) => exactly(only + 1),
            (LootTableMode::Weighted, 0) if total == 0.0 => 1.0,
            (LootTableMode::Weighted, 1) if total > 0.0 => number(only) / total,
            _ => 0.0,
        }
    };
    one_of(
        (0..1_u32 << wins.len())
            .map(|winners| (winners, chance_of(winners)))
            .filter(|it| it.1 > 0.0)
            .map(|(winners, chance)| {
                let winners = || all().filter(move |index| winners >> index & 1 == 1);
                let leaving = winners().filter(|index| {
                    !table.duplicates && table.entries[*index].kind != LootEntryKind::Nothing
                });
                let rest = walk(
                    table,
                    wins,
                    rolls - 1,
                    leaving.fold(taken, |taken, index| taken | 1 << index),
                );
                (chance, winners().map(|index| wins[index]).fold(rest, both))
            }),
    )
}
