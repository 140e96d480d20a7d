//! The damage and the restoring of a condition's tick, which may be formulas.

use smallvec::SmallVec;
use zoa_conditions::ConditionCatalog;
use zoa_stats::ResourceId;
use zoa_stats::amount::mul;

use super::blows::Blow;
use super::scope::{Instance, Scope, This};
use super::working::Working;
use crate::plans::{ConditionPlan, Plans};
use crate::turn::{Turn, WaitingTick};
use crate::{Actor, Cause, Damage};

impl Actor {
    /// Deals the damage of the next tick that waits or, if it has done that, lets it restore.
    #[inline(never)]
    pub(crate) fn do_next_tick(&mut self, turn: &mut Turn<'_>) {
        let Some(tick) = turn.queue.ticks.pop() else { return };
        let planned = turn.plans.and_then(|it| Some((it.conditions.get(&tick.condition)?, it)));
        if tick.has_dealt_damage {
            return match planned {
                Some((plan, plans)) => self.restore_planned_tick(&tick, plan, plans, turn),
                None => self.restore_plain_tick(&tick, turn),
            };
        }
        let has_formula = planned.is_some_and(|(plan, _)| !plan.tick_restore.is_empty());
        if tick.restores || has_formula {
            turn.queue.ticks.wait_to_restore(&tick);
        }
        match planned {
            Some((plan, plans)) => self.deal_planned_tick(&tick, plan, plans, turn),
            None if tick.damage == 0.0 => {}
            None => _ = self.take_damage(&mut self.tick_damage(&tick, tick.damage), turn),
        }
    }

    #[inline(always)]
    fn tick_damage(&self, tick: &WaitingTick, amount: f64) -> Damage {
        let wiring = self.rules.tables.condition_wiring.get(&tick.condition);
        Damage {
            amount,
            damage_type: wiring.and_then(|wiring| wiring.tick_type.clone()),
            attacker: tick.attacker,
            cause: Cause::Condition(tick.condition.clone()),
            is_crit: false,
        }
    }

    fn restore_plain_tick(&mut self, tick: &WaitingTick, turn: &mut Turn<'_>) {
        let cause = Cause::Condition(tick.condition.clone());
        let conditions = self.rules.conditions().clone();
        for (resource, amount) in plain_amounts(tick, &conditions) {
            self.restore(tick.giver, resource, amount, &cause, turn);
        }
    }

    #[inline(never)]
    fn deal_planned_tick(
        &mut self,
        tick: &WaitingTick,
        plan: &ConditionPlan,
        plans: &Plans,
        turn: &mut Turn<'_>,
    ) {
        let mut working = Working::new(self.rules.is_explaining());
        let mut amount = tick.damage;
        if let Some(formula) = &plan.tick_damage {
            let (sight, chances) = self.sight_and_chances(turn.others, plans);
            let this = This::of_instance(Instance::Held(tick.instance));
            let mut scope = Scope { rng: Some(&mut chances.rng), ..Scope::new(&sight, this) };
            let whole = formula.value(&mut scope);
            working.start(whole, || formula.explained(&mut scope));
            amount = mul(whole, tick.part);
            working.scaled(whole, amount, || "a partial tick".into());
        } else if working.is_on()
            && let Some(definition) = self.rules.conditions().get(&tick.condition)
        {
            let whole = amount / tick.part;
            working.start(definition.tick_damage, || None);
            working.scaled(definition.tick_damage, whole, || "its stacks and magnitude".into());
            working.scaled(whole, amount, || "a partial tick".into());
        }
        if amount != 0.0 {
            let mut damage = self.tick_damage(tick, amount);
            let mut blow = Blow::new(&damage, plan.names.clone(), plans);
            // What an ability put on its user has no attacker to report, and is the user's all the same.
            blow.credit_giver(tick.giver);
            self.take_planned_blow(&mut damage, &mut blow, &mut working, turn);
        }
    }

    #[inline(never)]
    fn restore_planned_tick(
        &mut self,
        tick: &WaitingTick,
        plan: &ConditionPlan,
        plans: &Plans,
        turn: &mut Turn<'_>,
    ) {
        let conditions = self.rules.conditions().clone();
        let (sight, chances) = self.sight_and_chances(turn.others, plans);
        let this = This::of_instance(Instance::Held(tick.instance));
        let mut scope = Scope { rng: Some(&mut chances.rng), ..Scope::new(&sight, this) };
        let mut amounts: SmallVec<[(&ResourceId, f64); 2]> =
            plain_amounts(tick, &conditions).collect();
        for (resource, formula) in &plan.tick_restore {
            if !scope.cannot_foresee(|scope| scope.rolls(formula)) {
                amounts.push((resource, mul(formula.value(&mut scope), tick.part)));
            }
        }
        amounts.sort_by_key(|(resource, _)| *resource);

        let cause = Cause::Condition(tick.condition.clone());
        for (resource, amount) in amounts {
            self.restore_from(tick.giver, &plan.names, resource, amount, &cause, turn);
        }
    }
}

/// As [`Tick::restore`](zoa_conditions::Tick::restore) gave them.
fn plain_amounts<'a>(
    tick: &WaitingTick,
    conditions: &'a ConditionCatalog,
) -> impl Iterator<Item = (&'a ResourceId, f64)> {
    let amounts = conditions.get(&tick.condition).into_iter().flat_map(|it| &it.tick_restore);
    amounts.map(|(resource, amount)| (resource, mul(*amount, tick.scale)))
}
