//! What a prediction leaves out because it is rolled. Only the server has the generators.

use super::scope::Scope;
use crate::plans::{AdjustmentPlan, ApplyPlan, Body, Num, Part, Reading, Sum, TriggerPlan, Var};

/// What a `let` holds that a prediction cannot know. No formula ever gives it.
pub(super) const UNKNOWN: f64 = f64::NAN;

impl Scope<'_> {
    /// Whether this is a prediction, and `is_rolled` says so.
    #[inline]
    pub(super) fn cannot_foresee(&self, is_rolled: impl FnOnce(&Self) -> bool) -> bool {
        self.sight.me.frame.rules.is_predicting() && is_rolled(self)
    }

    pub(super) fn rolls(&self, number: &Num) -> bool {
        let Num::Formula(formula) = number else { return false };
        formula.is_rolled() || formula.names().any(|(name, _)| self.is_unknown(name))
    }

    pub(super) fn rolls_any<'n>(&self, numbers: impl IntoIterator<Item = &'n Option<Num>>) -> bool {
        numbers.into_iter().flatten().any(|number| self.rolls(number))
    }

    /// Whether a roll decides if the row happens at all.
    pub(super) fn rolls_for_row(&self, body: &Body) -> bool {
        body.chance.is_some() || self.rolls_any([&body.test])
    }

    pub(super) fn rolls_for_part(&self, part: &Part) -> bool {
        match part {
            Part::Restore(amounts) => amounts.iter().any(|(_, sum)| self.rolls_for_sum(sum)),
            Part::Remove(removals) => self.rolls_any(removals.iter().map(|(_, stacks, _)| stacks)),
            Part::Extend { by: number, .. } | Part::Signal { value: number, .. } => {
                self.rolls(number)
            }
            Part::ReduceCooldown { by, .. } => self.rolls_any([by]),
            Part::Xp(amounts) => amounts.iter().any(|(_, amount)| self.rolls(amount)),
            // No damage is predicted, and each application is asked about by itself.
            Part::Damage { .. } | Part::Apply(_) | Part::Interrupt(_) | Part::Cast(_) => false,
        }
    }

    pub(super) fn rolls_for_application(&self, plan: &ApplyPlan) -> bool {
        plan.chance.is_some() || self.rolls_any([&plan.duration, &plan.stacks, &plan.magnitude])
    }

    pub(super) fn rolls_for_trigger(&self, plan: &TriggerPlan) -> bool {
        let TriggerPlan { test, cooldown, every, consume, chains, .. } = plan;
        plan.chance.is_some() || self.rolls_any([test, cooldown, every, consume, chains])
    }

    pub(super) fn rolls_for_adjustment(&self, plan: &AdjustmentPlan) -> bool {
        self.rolls_any([&plan.test, &plan.set].into_iter().chain(&plan.pooled))
    }

    fn rolls_for_sum(&self, sum: &Sum) -> bool {
        sum.up_to.is_some() || sum.dice.is_some() || self.rolls(&sum.amount)
    }

    fn is_unknown(&self, name: &Var) -> bool {
        let value = match (name.kept, self.kept, &name.reading) {
            (Some(position), Some(kept), _) => kept.values.get(position),
            (_, _, Reading::Let(position)) => self.lets.get(*position),
            _ => None,
        };
        value.is_some_and(|value| value.is_nan())
    }
}
