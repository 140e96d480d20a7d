//! Picks and rolls.

use std::hint::black_box;

use anyhow::Result;
use rand_pcg::Pcg64Mcg;
use zoa_world::loot::rand_core::SeedableRng;
use zoa_world::loot::{
    LootContext, LootEntry, LootEntryKind, LootResult, LootRoller, LootRollerBuilder, LootTable,
};

use crate::work::{Work, item_name, timed, weights};

pub fn pick(entries: usize) -> Result<Work> {
    let entries = weights(entries)
        .enumerate()
        .map(|(item, weight)| LootEntry::item(item).with_weight(weight));
    let roller = LootRoller::builder().table("chest", LootTable::weighted(entries)).build()?;
    let (context, mut rng) = (LootContext::new(), Pcg64Mcg::seed_from_u64(1));
    Ok(Box::new(move |times| {
        let table = roller.table("chest")?;
        timed(times, |_| match table.pick(&context, None, &mut rng).map(|entry| &entry.kind) {
            Some(LootEntryKind::Item(item)) => Ok(*item as i64 as f64),
            _ => Ok(0.0),
        })
    }))
}

fn items(items: std::ops::Range<usize>) -> LootTable<&'static str> {
    LootTable::weighted(items.map(|item| LootEntry::item(item_name(item))))
}

pub fn flat() -> Result<Work> {
    roll(LootRoller::builder().table("chest", items(0..64)))
}

pub fn nested() -> Result<Work> {
    let four = |name: &str, first: usize| {
        LootTable::weighted((first..first + 4).map(|it| LootEntry::table(format!("{name}{it}"))))
    };
    let tables = (0..4).fold(LootRoller::builder(), |tables, it| {
        tables.table(format!("branch{it}"), four("twig", it * 4))
    });
    let tables = (0..16)
        .fold(tables, |tables, it| tables.table(format!("twig{it}"), items(it * 4..it * 4 + 4)));
    roll(tables.table("chest", four("branch", 0)))
}

fn roll(tables: LootRollerBuilder<&'static str>) -> Result<Work> {
    let (roller, context) = (tables.build()?, LootContext::new());
    let (mut won, mut rng) = (LootResult::new(), Pcg64Mcg::seed_from_u64(1));
    Ok(Box::new(move |times| {
        let table = roller.table("chest")?;
        timed(times, |_| {
            black_box(table).roll_into(&context, None, &mut rng, &mut won);
            Ok(won.items().first().map_or(0.0, |item| f64::from(item.id.as_bytes()[0] - b'0')))
        })
    }))
}
