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

/// Adds so many modifiers to one stat, and takes them off again, oldest first.
pub fn pile(count: usize, groups: usize) -> Result<Work> {
    let (mut sheet, ids) = sheet()?;
    let modifier = |index: usize| match StatModifier::percent(&ids[0], index as f64 / 1e3) {
        modifier if groups == 0 => modifier,
        modifier => modifier.in_group(format!("group_{}", index % groups)),
    };
    let modifiers: Vec<_> = (0..count).map(modifier).collect();
    repeated(move |_| {
        let handles: Result<Vec<_>, _> =
            modifiers.iter().map(|it| sheet.add_modifier(it.clone())).collect();
        Ok(handles?.into_iter().filter_map(|handle| sheet.remove_modifier(handle)).count() as f64)
    })
}
