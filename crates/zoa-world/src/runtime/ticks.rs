//! The damage and the restoring of a condition's tick, which may be formulas.

use smallvec::SmallVec;
use zoa_conditions::{ConditionId, InstanceId, Tick};
use zoa_stats::ResourceId;
use zoa_stats::amount::mul;

use super::blows::Blow;
use super::scope::{Instance, Scope, This};
use super::working::Working;
use crate::plans::Plans;
use crate::turn::{Turn, Work};
use crate::{Actor, Cause};

impl Actor {
    pub(crate) fn deal_tick(
        &mut self,
        condition: &ConditionId,
        instance: InstanceId,
        tick: &Tick,
        plans: &Plans,
        turn: &mut Turn<'_>,
    ) {
        let Some(plan) = plans.conditions.get(condition) else { return };
        let mut working = Working::new(self.rules.is_explaining());
        let mut amount = tick.damage();
        if let Some(formula) = &plan.tick_damage {
            let (sight, chances) = self.sight_and_chances(turn.others, plans);
            let this = This::of_instance(Instance::Held(instance));
            let mut scope = Scope { rng: Some(&mut chances.rng), ..Scope::new(&sight, this) };
            let whole = formula.value(&mut scope);
            working.start(whole, || formula.explained(&mut scope));
            amount = mul(whole, tick.part());
            working.scaled(whole, amount, || "a partial tick".into());
        } else if working.is_on()
            && let Some(definition) = self.rules.conditions().get(condition)
        {
            let whole = amount / tick.part();
            working.start(definition.tick_damage, || None);
            working.scaled(definition.tick_damage, whole, || "its stacks and magnitude".into());
            working.scaled(whole, amount, || "a partial tick".into());
        }
        if let Some(damage) = Work::tick_damage(condition, tick, amount, &self.rules) {
            // What an ability put on its user has no attacker to report, and is the user's all the same.
            let giver = self.view().frame.giver(&tick.source);
            let mut blow = Blow::new(&damage, plan.names.clone(), plans).given_by(giver);
            self.take_blow(damage, Some(&mut blow), working, turn);
        }
    }

    pub(crate) fn restore_tick(
        &mut self,
        condition: &ConditionId,
        instance: InstanceId,
        tick: &Tick,
        plans: &Plans,
        turn: &mut Turn<'_>,
    ) {
        let Some(plan) = plans.conditions.get(condition) else { return };
        let (sight, chances) = self.sight_and_chances(turn.others, plans);
        let giver = sight.me.frame.giver(&tick.source);
        let this = This::of_instance(Instance::Held(instance));
        let mut scope = Scope { rng: Some(&mut chances.rng), ..Scope::new(&sight, this) };
        let mut amounts: SmallVec<[(&ResourceId, f64); 2]> = tick.restore().collect();
        for (resource, formula) in &plan.tick_restore {
            if !scope.cannot_foresee(|scope| scope.rolls(formula)) {
                amounts.push((resource, mul(formula.value(&mut scope), tick.part())));
            }
        }
        amounts.sort_by_key(|(resource, _)| *resource);

        let cause = Cause::Condition(condition.clone());
        for (resource, amount) in amounts {
            self.restore_from(giver, &plan.names, resource, amount, &cause, turn);
        }
    }
}
