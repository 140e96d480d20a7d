//! Compiles the formulas of conditions.

use zoa_conditions::ConditionDefinition;
use zoa_formulas::Number;
use zoa_stats::fault::Review;

use super::binder::Context;
use super::{Compiler, Range, places};
use crate::mechanics::ConditionMechanics;
use crate::plans::{ConditionPlan, Num};

impl Compiler<'_> {
    pub(super) fn conditions(&mut self, review: &Review<'_>) {
        let at = review.key("conditions");
        for id in self.mechanics.conditions.keys() {
            at.key(id).known(id, self.catalogs.conditions.get(id).is_some());
        }
        let mut plans = Vec::new();
        for (id, definition) in self.catalogs.conditions.iter() {
            let own = self.mechanics.conditions.get(id);
            let plan = own.map(|own| self.condition(definition, own, &at.key(id)));
            plans.push((id, plan.unwrap_or_default()));
        }
        self.plans.conditions = plans.into_iter().collect();
    }

    fn condition(
        &mut self,
        definition: &ConditionDefinition,
        own: &ConditionMechanics,
        at: &Review<'_>,
    ) -> ConditionPlan {
        let mut plan = ConditionPlan::default();
        self.context = Context::at(places::CONDITION_NUMBER);
        plan.duration = self.only_formula(own.duration.as_ref(), &at.key("duration"));
        plan.tick_every = self.only_formula(own.tick_every.as_ref(), &at.key("tick_every"));
        plan.absorb = self.only_formula(own.absorb.as_ref(), &at.key("absorb"));

        self.context.place = places::TICK;
        plan.tick_damage = self.only_formula(own.tick_damage.as_ref(), &at.key("tick_damage"));
        if plan.tick_damage.is_some() {
            self.require_health(&at.key("tick_damage"));
        }
        for (id, amount) in &own.tick_restore {
            let at = at.key("tick_restore");
            if let Some(amount) = self.only_formula(Some(amount), &at.key(id)) {
                at.key(id).known(id, self.catalogs.stats.resource(id).is_some());
                plan.tick_restore.push((id.clone(), amount));
            }
        }
        if plan.tick_damage.is_some() || !plan.tick_restore.is_empty() {
            require_ticks(definition, at);
        }

        self.context.place = places::ABSORB_IF;
        plan.absorb_if = self.optional("absorb_if", &own.absorb_if, Range::Any, at);
        self.plans.has_absorb_if |= plan.absorb_if.is_some();
        if plan.absorb_if.is_some() && definition.absorb.is_none() {
            let message = "does nothing, as this condition is no shield: add `absorb`";
            at.key("absorb_if").resting_on(&["absorb"]).warn("unused-key", message);
        }
        plan
    }

    /// A plain number has gone into the definition, which checks it.
    fn only_formula(&mut self, number: Option<&Number>, at: &Review<'_>) -> Option<Num> {
        match number? {
            Number::Formula(text) => Some(self.formula(text, at)),
            Number::Plain(values) => {
                if values.ranks() != 1 {
                    at.error("a condition has no ranks: write one number, or a formula in quotes");
                }
                None
            }
        }
    }
}

pub(super) fn require_ticks(definition: &ConditionDefinition, at: &Review<'_>) {
    if definition.tick_every.is_none() && !definition.tick_on_apply {
        at.key("tick_every")
            .warn("no-tick", "is missing, so this condition's beat never comes: set it");
    }
}
