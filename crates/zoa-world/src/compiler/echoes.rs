//! Warns of a bonus that counts twice: once in a blow, and again in damage that is based on it.
//!
//! It speaks only where both blows are sure to get the bonus, if one actor has it and the trigger.

use zoa_stats::Fault;
use zoa_stats::fault::{Review, Severity};

use crate::mechanics::On;
use crate::plans::{
    AdjustmentPlan, Body, EventField, Num, Part, Plans, Reading, Topic, TriggerPlan,
};

/// An echo is a trigger whose damage is worked out from a blow of its owner's, as a cleave's is.
#[derive(Default)]
pub(super) struct Echoes {
    /// Each by its position among the triggers, with a fault at its place that has no message yet.
    echoes: Vec<(usize, Fault)>,
    /// Each by its position among the adjustments, with its place.
    bonuses: Vec<(usize, String)>,
}

impl Echoes {
    /// For the trigger that is about to join the plans.
    pub(super) fn note_trigger(&mut self, trigger: &TriggerPlan, plans: &Plans, at: &Review<'_>) {
        let mut rows = plans.rows[trigger.effects.rows.clone()].iter();
        let mut lets = Vec::new();
        if follows_own_blow(trigger) && rows.any(|row| is_echo(&row.body, &mut lets)) {
            self.echoes.push((plans.triggers.len(), at.fault(String::new())));
        }
    }

    /// For the adjustment that is about to join the plans.
    pub(super) fn note_adjustment(
        &mut self,
        plan: &AdjustmentPlan,
        plans: &Plans,
        at: &Review<'_>,
    ) {
        if is_bonus(plan) {
            self.bonuses.push((plans.adjustments.len(), at.fault(String::new()).place()));
        }
    }

    /// Once the carriers have their names.
    pub(super) fn report(mut self, plans: &Plans, review: &Review<'_>) {
        // A bonus for the next attack is gone before the echo lands.
        for carrier in &plans.carriers {
            let mut triggers = plans.triggers[carrier.triggers.clone()].iter();
            if triggers.any(|trigger| follows_own_blow(trigger) && trigger.consume.is_some()) {
                self.bonuses.retain(|(position, _)| !carrier.adjustments.contains(position));
            }
        }
        for (position, mut fault) in self.echoes {
            let trigger = &plans.triggers[position];
            let Some(carrier) = plans.carrier(&trigger.carrier) else { continue };
            let reaches_both = |(position, _): &&(usize, String)| {
                let of = &plans.adjustments[*position].of;
                of.admits(&trigger.with) && of.admits(&carrier.names)
            };
            let Some((_, bonus)) = self.bonuses.iter().find(reaches_both) else { continue };
            fault.severity = Severity::Warning;
            fault.code = Some("bonus-twice");
            fault.message = format!(
                "its damage is based on a blow that {bonus} has already changed, and is changed \
                 again: give that adjustment an `if`, such as `not event.triggered`"
            );
            review.record(fault);
        }
    }
}

fn follows_own_blow(trigger: &TriggerPlan) -> bool {
    matches!(trigger.on, On::Dealt | On::Kill)
}

/// `lets` gathers the positions of the `let`s that are based on the blow.
fn is_echo(body: &Body, lets: &mut Vec<usize>) -> bool {
    for (position, number) in &body.lets {
        if is_based_on_blow(number, lets) {
            lets.push(*position);
        }
    }
    let echoes = |part: &Part| match part {
        Part::Damage { amount, .. } => is_based_on_blow(&amount.amount, lets),
        _ => false,
    };
    body.parts.iter().any(echoes)
        || body.effects.iter().chain(&body.otherwise).any(|nested| is_echo(nested, lets))
}

fn is_based_on_blow(number: &Num, lets: &[usize]) -> bool {
    use EventField::{Absorbed, Amount, Dealt, Excess, Raw};
    number.reads(|reading| match reading {
        Reading::Event(Raw | Amount | Absorbed | Dealt | Excess) => true,
        Reading::Let(position) => lets.contains(position),
        _ => false,
    })
}

/// A `set` is a cap or a floor, which does no harm twice.
fn is_bonus(adjustment: &AdjustmentPlan) -> bool {
    use EventField::{Crit, Tick, Triggered};
    let tells_blows_apart = |number: &Num| {
        number
            .reads(|it| matches!(it, Reading::EventIs(_) | Reading::Event(Crit | Tick | Triggered)))
    };
    let AdjustmentPlan { topic, test, pooled, set, .. } = adjustment;
    let mut numbers = pooled.iter().chain([test]).flatten();
    *topic == Topic::DAMAGE_DEALT && set.is_none() && !numbers.any(tells_blows_apart)
}
