//! The numbers that an actor's stats rest on, for a client that is not told where they come from.

use serde::{Deserialize, Serialize};
use zoa_stats::kind::Stat;
use zoa_stats::{IdMap, Layer, ScaledModifier, Source, StatModifier, StatSheet, Time};

use super::Detail;

/// All that a sheet has beside its own save.
#[derive(Serialize, Deserialize)]
pub(super) struct WorkedOut {
    /// In the order that they count.
    modifiers: Vec<Lent>,
    formulas: IdMap<Stat, f64>,
}

#[derive(Serialize, Deserialize)]
struct Lent {
    modifier: StatModifier,
    scale: f64,
    count: u32,
    ends: Option<Time>,
    /// Those count after the sheet's own modifiers, and all others before.
    is_of_condition: bool,
}

impl WorkedOut {
    pub(super) fn of(stats: &StatSheet, held_back: &[Detail]) -> Self {
        let modifiers = stats.lent().map(|(layer, scaled, ends)| Lent {
            modifier: scaled.modifier.clone().with_source(told(&scaled.modifier.source, held_back)),
            scale: scaled.scale,
            count: scaled.count,
            ends: ends.finite(),
            is_of_condition: layer == Layer::Conditions,
        });
        Self { modifiers: modifiers.collect(), formulas: stats.formula_parts().collect() }
    }

    pub(super) fn lend_to(&self, stats: &mut StatSheet) {
        let schema = stats.schema().clone();
        for (stat, amount) in &self.formulas {
            if schema.stat(stat).is_some() && amount.is_finite() {
                stats.set_formula_part(stat, *amount);
            }
        }
        for (serial, lent) in (0..).zip(&self.modifiers) {
            let Lent { modifier, scale, count, ends, is_of_condition } = lent;
            if schema.stat(&modifier.stat).is_some() {
                let layer = if *is_of_condition { Layer::Conditions } else { Layer::Permanent };
                let scaled = ScaledModifier { modifier, scale: *scale, count: *count };
                let ends = ends.unwrap_or(Time::FOREVER);
                stats.lend(&modifier.stat, (layer, serial), [scaled].into_iter(), ends);
            }
        }
    }
}

/// A source, unless it would name what is held back.
fn told(source: &Source, held_back: &[Detail]) -> Source {
    match source {
        Source::Affix(of) if held_back.contains(&Detail::ItemRolls) => {
            Source::Item(of.item.clone())
        }
        Source::Ability(_) if held_back.contains(&Detail::IdleAbilities) => Source::GAME,
        _ if source.is_earned() && held_back.contains(&Detail::Progression) => Source::GAME,
        _ => source.clone(),
    }
}
