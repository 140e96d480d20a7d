//! Works out the modifiers of carriers and the formulas of stats, and lays them on the sheet.

use smallvec::SmallVec;
use zoa_stats::{Change, ScaledModifier, StatId, StatModifier, StatSheet, Time};

use super::carried::Holding;
use super::scope::{Scope, This};
use super::sight::Frame;
use crate::plans::{Lent, Num, Piece, PieceChange, Plans};

/// Each comes after all that it reads, so one pass is enough.
pub(super) fn lend_all(frame: Frame<'_>, stats: &mut StatSheet, plans: &Plans) {
    let has_new_gear = frame.standing.gear.as_ref().is_some_and(|gear| gear.is_unlent);
    for entry in frame.standing.carried.lendings.all() {
        let lending = &plans.lendings[entry.plan];
        if lending.is_settled && !has_new_gear {
            continue;
        }
        let sight = frame.sight(stats, &(), plans);
        let mut scope =
            Scope { sees_pools_late: true, ..Scope::new(&sight, This::of(&entry.holding)) };
        let pieces = match &lending.lent {
            Lent::Modifiers(pieces) => pieces,
            Lent::Base(number) => {
                let amount = number.value(&mut scope);
                stats.set_formula_part(&lending.stat, amount);
                continue;
            }
        };
        let mut modifiers = SmallVec::<[_; 2]>::new();
        for piece in pieces {
            if piece.test.as_ref().is_none_or(|test| test.holds(&mut scope)) {
                modifiers.push(modifier_of(piece, &lending.stat, &entry.holding, &mut scope));
            }
        }
        let ends = scope.instance().map_or(Time::FOREVER, |instance| sight.now() + instance.left);
        let scaled = modifiers.iter().map(|(modifier, scale, count)| ScaledModifier {
            modifier,
            scale: *scale,
            count: *count,
        });
        stats.lend(&lending.stat, entry.holding.place(), scaled, ends);
    }
}

/// Takes off all that a carrier has lent.
pub(super) fn take_back(holding: &Holding, stats: &mut StatSheet, plans: &Plans) {
    for lending in &plans.lendings[plans.carriers[holding.carrier].lendings.clone()] {
        stats.lend(&lending.stat, holding.place(), std::iter::empty(), Time::FOREVER);
    }
}

/// What a piece comes to now, with its magnitude and its copies.
pub(super) fn modifier_of(
    piece: &Piece,
    stat: &StatId,
    holding: &Holding,
    scope: &mut Scope<'_>,
) -> (StatModifier, f64, u32) {
    let mut value =
        |number: &Option<Num>, neutral| number.as_ref().map_or(neutral, |it| it.value(scope));
    let change = match &piece.change {
        PieceChange::Pooled([flat, percent, more], group) => Change::Pooled {
            flat: value(flat, 0.0),
            percent: value(percent, 0.0),
            more: value(more, 0.0),
            group: group.clone(),
        },
        PieceChange::Step([add, multiply]) => {
            Change::Step { add: value(add, 0.0), multiply: value(multiply, 1.0) }
        }
        PieceChange::Set(number) => Change::Override(number.value(scope)),
    };
    let source = scope.giver(holding);
    let modifier = StatModifier::new(stat, change).at_order(piece.order).with_source(source);
    let (scale, count) = if piece.counts_once { (1.0, 1) } else { scope.scale_of(holding) };
    (modifier, scale, count)
}
