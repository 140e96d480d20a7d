//! Which units' numbers and which levels moved.

use serde::Serialize;
use zoa_world::stats::IdMap;
use zoa_world::stats::amount::equal;
use zoa_world::stats::kind::Stat;
use zoa_world::units::UnitData;
use zoa_world::{Actor, ActorId, Rules, Spawn};

/// A stat of a unit that has just spawned, or a number among its attributes.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct StatChange {
    /// Which unit.
    pub unit: String,
    /// Which stat or attribute.
    pub stat: String,
    /// Its value in the old pack.
    pub old: f64,
    /// In the new one.
    pub new: f64,
}

/// The total experience that a level takes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LevelChange {
    /// On which track.
    pub track: String,
    /// Which level, from 1.
    pub level: usize,
    /// In the old pack, if the track went so far there.
    pub old: Option<u64>,
    /// In the new one.
    pub new: Option<u64>,
}

pub(super) fn stat_changes(old_rules: &Rules, new_rules: &Rules) -> Vec<StatChange> {
    let mut changes = Vec::new();
    for unit in new_rules.units().iter() {
        let Some(before) = old_rules.units().get(unit.id()) else { continue };
        let before = numbers(old_rules, before);
        for (stat, new) in &numbers(new_rules, unit) {
            if let Some(old) = before.get(stat).filter(|old| !equal(**old, *new)) {
                let (unit, stat) = (unit.id().to_string(), stat.to_string());
                changes.push(StatChange { unit, stat, old: *old, new: *new });
            }
        }
    }
    changes
}

/// A stat takes the place of the attribute that gives it its base.
fn numbers(rules: &Rules, unit: &UnitData) -> IdMap<Stat, f64> {
    let attributes = unit.attributes().filter_map(|it| Some((it.id.cast(), it.value.as_number()?)));
    let mut numbers: IdMap<Stat, f64> = attributes.collect();
    if let Ok(actor) = Actor::spawn(rules, ActorId(0), &Spawn::unit(unit.id()), &mut Vec::new()) {
        numbers.extend(actor.stats().stats().map(|(stat, value)| (stat.clone(), value)));
    }
    numbers
}

pub(super) fn level_changes(old: &Rules, new: &Rules) -> Vec<LevelChange> {
    let mut changes = Vec::new();
    for track in new.progression().track_ids() {
        let totals = old.progression().totals(track).zip(new.progression().totals(track));
        let Some((before, after)) = totals else { continue };
        for position in 0..before.len().max(after.len()) {
            let (old, new) = (before.get(position).copied(), after.get(position).copied());
            if old != new {
                changes.push(LevelChange {
                    track: track.to_string(),
                    level: position + 1,
                    old,
                    new,
                });
            }
        }
    }
    changes
}
