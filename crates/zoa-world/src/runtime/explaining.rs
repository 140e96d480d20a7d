//! Tooltips, and the formulas behind a stat's value.

use zoa_stats::{Explanation, ExplanationLine, Ignored, Reason, ScaledModifier, StatId, Time};

use super::carried::Holding;
use super::lending::modifier_of;
use super::scope::{Instance, Scope, This};
use crate::Actor;
use crate::mechanics::CarrierId;
use crate::plans::{Lent, Piece};

impl Actor {
    /// The `tooltip` of an ability or another carrier, with its formulas worked out for this actor.
    ///
    /// What it does not have is taken at rank 1, with one stack. Of a condition it is the newest
    /// instance's. `None` if there is no tooltip, and for an item or an affix: each copy has its own,
    /// which [`ItemCatalog::tooltip`](zoa_items::ItemCatalog::tooltip) gives.
    pub fn tooltip(&self, carrier: impl Into<CarrierId>) -> Option<String> {
        let carrier = carrier.into();
        let this = match &carrier {
            CarrierId::Always(_) => This::at_rank(1),
            CarrierId::Ability(id) => This::at_rank(self.rank_or_first(id)),
            CarrierId::Node(id) => This::at_rank(self.progression.rank(id).max(1)),
            CarrierId::Condition(id) => {
                let newest = self.conditions.iter().rfind(|it| it.condition() == id);
                This::of_instance(newest.map_or(Instance::None, |it| Instance::Held(it.id())))
            }
            CarrierId::Bonus(set, position) => {
                return self.rules.items().bonus_tooltip(set, *position as usize, self);
            }
            CarrierId::Item(_) | CarrierId::Affix(_) => return None,
        };
        self.fill_tooltip(&carrier, this)
    }

    /// The `tooltip` of an ability or a node as it would read at a rank: for the offer of the next one.
    pub fn tooltip_at_rank(&self, carrier: impl Into<CarrierId>, rank: u32) -> Option<String> {
        match carrier.into() {
            ranked @ (CarrierId::Ability(_) | CarrierId::Node(_)) => {
                self.fill_tooltip(&ranked, This::at_rank(rank.max(1)))
            }
            unranked => self.tooltip(unranked),
        }
    }

    fn fill_tooltip(&self, carrier: &CarrierId, this: This) -> Option<String> {
        let plans = self.rules.tooltip_plans()?;
        let tooltip = plans.carrier(carrier)?.tooltip.as_ref()?;
        Some(tooltip.fill(&mut Scope::new(&self.sight(&(), plans), this)))
    }

    /// Puts each formula, with its values, beside the line that it gave.
    pub(crate) fn explain_formulas(&self, explanation: &mut Explanation) {
        let Some(plans) = self.rules.plans() else { return };
        let sight = self.sight(&(), plans);
        let lendings = sight.me.frame.standing.carried.lendings.all().iter();
        let stat = explanation.stat.clone();
        for entry in lendings.filter(|entry| plans.lendings[entry.plan].stat == stat) {
            let mut scope =
                Scope { sees_pools_late: true, ..Scope::new(&sight, This::of(&entry.holding)) };
            let pieces = match &plans.lendings[entry.plan].lent {
                Lent::Modifiers(pieces) => pieces,
                Lent::Base(number) => {
                    for line in &mut explanation.lines {
                        if let Reason::Formula { formula, .. } = &mut line.reason {
                            *formula = number.explained(&mut scope);
                        }
                    }
                    continue;
                }
            };
            for piece in pieces {
                explain_piece(piece, &entry.holding, explanation, &mut scope);
            }
        }
    }

    /// What the carriers among its suppressed conditions would give a stat.
    pub(crate) fn suppressed_by_formula(&self, stat: &StatId) -> Vec<Reason> {
        let Some(plans) = self.rules.plans() else { return Vec::new() };
        let sight = self.sight(&(), plans);
        let mut reasons = Vec::new();
        for instance in self.conditions.iter().filter(|it| !it.is_in_force()) {
            let plan = plans.conditions.get(instance.condition());
            let Some(carrier) = plan.and_then(|plan| plan.carrier) else { continue };
            let holding = Holding::of_instance(instance.id(), carrier);
            let mut scope =
                Scope { sees_pools_late: true, ..Scope::new(&sight, This::of(&holding)) };
            for lending in &plans.lendings[plans.carriers[carrier].lendings.clone()] {
                if let Lent::Modifiers(pieces) = &lending.lent
                    && lending.stat == stat
                {
                    for piece in pieces {
                        let ignored = Some(Ignored::Suppressed);
                        reasons.push(reason_of(piece, stat, &holding, ignored, &mut scope));
                    }
                }
            }
        }
        reasons
    }
}

fn explain_piece(
    piece: &Piece,
    holding: &Holding,
    explanation: &mut Explanation,
    scope: &mut Scope<'_>,
) {
    let is_met = piece.test.as_ref().is_none_or(|test| test.holds(scope));
    let ignored = (!is_met).then_some(Ignored::Unmet);
    let mut own = reason_of(piece, &explanation.stat, holding, ignored, scope);
    let mut formulas: Vec<_> =
        piece.change.numbers().filter_map(|it| it.explained(scope)).collect();
    formulas.extend(
        piece.test.as_ref().and_then(|it| it.explained(scope)).map(|it| format!("if {it}")),
    );
    let text = (!formulas.is_empty()).then(|| formulas.join("; "));

    let lines = &mut explanation.lines;
    if is_met {
        let line = lines.iter_mut().find(|line| is_same_modifier(&line.reason, &own));
        if let Some(ExplanationLine { reason: Reason::Modifier { formula, .. }, .. }) = line {
            *formula = text;
        }
    } else if let Some(last) = lines.iter().rposition(|line| is_before_rounding(&line.reason)) {
        if let Reason::Modifier { formula, .. } = &mut own {
            *formula = text;
        }
        lines.insert(last + 1, ExplanationLine::new(own, lines[last].value));
    }
}

fn reason_of(
    piece: &Piece,
    stat: &StatId,
    holding: &Holding,
    ignored: Option<Ignored>,
    scope: &mut Scope<'_>,
) -> Reason {
    let (modifier, scale, count) = modifier_of(piece, stat, holding, scope);
    let left = scope.instance().map_or(Time::FOREVER, |instance| instance.left);
    Reason::modifier(ScaledModifier { modifier: &modifier, scale, count }, left, ignored)
}

/// Whether a line that has no formula yet is the one of this modifier.
fn is_same_modifier(line: &Reason, own: &Reason) -> bool {
    match (line, own) {
        (
            Reason::Modifier { change, order, source, formula: None, .. },
            Reason::Modifier { change: own_change, order: own_order, source: own_source, .. },
        ) => (change, order, source) == (own_change, own_order, own_source),
        _ => false,
    }
}

pub(crate) fn is_before_rounding(reason: &Reason) -> bool {
    matches!(
        reason,
        Reason::Base | Reason::Derived { .. } | Reason::Formula { .. } | Reason::Modifier { .. }
    )
}
