//! Warns of a bonus that counts twice: once in a blow, and again in damage that is based on it.

use zoa_stats::Fault;
use zoa_stats::fault::{Review, Severity};

use crate::mechanics::On;
use crate::plans::{AdjustmentPlan, Body, EventField, Num, Part, Reading, Row, Topic, TriggerPlan};

/// An echo is a trigger whose damage is worked out from a blow of its owner's, as a cleave's is.
#[derive(Default)]
pub(super) struct Echoes {
    /// Where each is, as a fault with no message yet.
    places: Vec<Fault>,
    /// Where the first adjustment is that changes every blow of its owner's.
    blanket_bonus: Option<String>,
}

impl Echoes {
    pub(super) fn note_trigger(&mut self, trigger: &TriggerPlan, rows: &[Row], at: &Review<'_>) {
        let rows = &rows[trigger.effects.rows.clone()];
        if matches!(trigger.on, On::Dealt | On::Kill) && rows.iter().any(|it| is_echo(&it.body)) {
            self.places.push(at.fault(String::new()));
        }
    }

    pub(super) fn note_adjustment(&mut self, adjustment: &AdjustmentPlan, at: &Review<'_>) {
        if self.blanket_bonus.is_none() && is_blanket_bonus(adjustment) {
            self.blanket_bonus = Some(at.fault(String::new()).place());
        }
    }

    pub(super) fn report(self, review: &Review<'_>) {
        let Some(bonus) = self.blanket_bonus else { return };
        for mut fault in self.places {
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

fn is_echo(body: &Body) -> bool {
    use EventField::{Absorbed, Amount, Dealt, Excess, Raw};
    let is_size =
        |it: &Reading| matches!(it, Reading::Event(Raw | Amount | Absorbed | Dealt | Excess));
    let is_based_on_blow = |part: &Part| match part {
        Part::Damage { amount, .. } => amount.amount.reads(is_size),
        _ => false,
    };
    body.parts.iter().any(is_based_on_blow)
        || body.effects.iter().chain(&body.otherwise).any(is_echo)
}

fn is_blanket_bonus(adjustment: &AdjustmentPlan) -> bool {
    use EventField::{Crit, Tick, Triggered};
    let tells_blows_apart = |number: &Num| {
        number
            .reads(|it| matches!(it, Reading::EventIs(_) | Reading::Event(Crit | Tick | Triggered)))
    };
    let AdjustmentPlan { topic, of, test, pooled, set, .. } = adjustment;
    let mut numbers = pooled.iter().chain([test, set]).flatten();
    *topic == Topic::DAMAGE_DEALT && of.is_empty() && !numbers.any(tells_blows_apart)
}
