//! Reading, changing and evaluating stats.

use std::hint::black_box;

use anyhow::{Context, Result};
use zoa_world::stats::{StatBlock, StatId, StatModifier, StatSchema, StatSheet};

use crate::work::{STATS, Work, attachments, repeated, stat_name, stat_order};

/// Each stat has a base of 10 and eight modifiers.
fn sheet() -> Result<(StatSheet, [StatId; 32])> {
    let schema =
        (0..STATS).fold(StatSchema::builder(), |schema, stat| schema.stat(stat_name(stat), 10.0));
    let mut sheet = StatSheet::from_schema(&schema.build()?);
    for (stat, amount) in (0..STATS).flat_map(|stat| (0..8).map(move |it| (stat, stat + it))) {
        sheet.add_modifier(StatModifier::flat(stat_name(stat), amount as f64))?;
    }
    Ok((sheet, stat_order().map(|stat| stat_name(stat).into())))
}

pub fn read() -> Result<Work> {
    let (sheet, ids) = sheet()?;
    repeated(move |turn| Ok(black_box(&sheet).value(&ids[turn % 32]).unwrap_or(0.0)))
}

/// The same values, with nothing to look up.
pub fn read_from_an_array() -> Result<Work> {
    let (sheet, _) = sheet()?;
    let values: Vec<_> = (0..STATS).flat_map(|stat| sheet.value(stat_name(stat))).collect();
    let order = stat_order();
    repeated(move |turn| Ok(black_box(&values)[order[turn % 32]]))
}

pub fn add_remove_read() -> Result<Work> {
    let (mut sheet, ids) = sheet()?;
    repeated(move |turn| {
        let id = &ids[turn % 32];
        let handle = sheet.add_modifier(StatModifier::flat(id, black_box(5.0)))?;
        sheet.remove_modifier(handle);
        sheet.value(id).context("no stat")
    })
}

pub fn evaluate() -> Result<Work> {
    let steps = attachments().map(|(stat, add, multiply, order)| {
        StatModifier::step(stat, add, multiply).at_order(order)
    });
    let (modifiers, mut block, id): (Vec<_>, _, StatId) =
        (steps.collect(), StatBlock::new(), stat_name(0).into());
    block.set_base(&id, 10.0)?;
    repeated(move |_| Ok(block.evaluate(&id, black_box(&modifiers))))
}
