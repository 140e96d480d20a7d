//! Compiles the formulas and the effects of abilities.

use zoa_abilities::kind::Ability;
use zoa_abilities::numbers::LeftToUser;
use zoa_abilities::{AbilityCategory, AbilityDefinitionBuilder};
use zoa_formulas::Number;
use zoa_stats::IdMap;
use zoa_stats::fault::Review;

use super::binder::Context;
use super::circles::Dependent;
use super::rows::Maker;
use super::{Compiler, Range, places};
use crate::Delivery;
use crate::mechanics::{AbilityMechanics, Effect, On, Recipient};
use crate::plans::{AbilityPlan, CostPlan, List, Num, ValuePlan, ValueRef, on_one_line};

impl Compiler<'_> {
    pub(super) fn abilities(&mut self, deliveries: &IdMap<Ability, Delivery>, review: &Review<'_>) {
        let at = review.key("abilities");
        for id in self.mechanics.abilities.keys() {
            at.key(id).known(id, self.catalogs.abilities.contains(id));
        }
        let none = AbilityMechanics::new();
        let mut plans = Vec::new();
        for (position, (id, definition)) in self.catalogs.abilities.iter().enumerate() {
            let at = at.key(id);
            let own = self.mechanics.abilities.get(id).unwrap_or(&none);
            self.context = Context::at(places::ABILITY_NUMBER);
            self.context.ability = Some(position);

            let mut plan = self.numbers(own, &at);
            plan.values = self.values(position, definition, own, &at);
            self.context.place = places::GATE;
            plan.test = self
                .optional("if", &own.test, Range::Any, &at)
                .zip(own.test.as_ref().map(|test| on_one_line(&test.to_string()).into()));
            if plan.test.is_some() {
                // Word of a hit has its maker try its orders, whether or not a trigger wants it.
                self.plans.heard |= On::Dealt.bit() | On::Landed.bit() | On::Missed.bit();
            }
            self.context.place = places::ABILITY_EFFECT;
            plan.effects = self.effects(own, deliveries.get(id).copied().unwrap_or_default(), &at);

            let rows = &self.plans.rows[plan.effects.rows.clone()];
            plan.needs_target = rows.iter().any(|row| {
                row.to == Recipient::Target && !row.is_manual && row.body.needs_target()
            });
            if !rows.is_empty() && definition.category == AbilityCategory::Passive {
                let message =
                    "a passive never fires, so only a `cast` makes its effects: use `triggers`";
                at.key("category").warn("unused-key", message);
            }
            plan.ranks = self.context.ranks;
            plans.push((id, plan));
        }
        self.plans.abilities = plans.into_iter().collect();
    }

    /// Plain numbers have gone into the definition, which checks them.
    fn numbers(&mut self, own: &AbilityMechanics, at: &Review<'_>) -> AbilityPlan {
        let mut plan = AbilityPlan::default();
        for (key, part, number) in times(own) {
            if let Some(Number::Formula(text)) = number {
                plan.times.push((part, self.formula(text, &at.key(key))));
            }
        }
        if let Some(period) = self.optional("tick_every", &own.tick_every, Range::Period, at) {
            plan.times.push((LeftToUser::TICK_EVERY, period));
        }
        for (id, seconds) in &own.shared_cooldowns {
            let seconds = self.number(seconds, Range::Seconds, &at.key("shared_cooldowns").key(id));
            plan.shared_cooldowns.push((id.clone(), seconds));
        }
        at.each("costs", &own.costs, |at, cost| {
            if let Number::Formula(text) = &cost.amount {
                plan.costs.push(CostPlan {
                    resource: cost.resource.clone(),
                    per_tick: cost.per_tick,
                    amount: self.formula(text, &at.key("amount")),
                    scale_by: cost.scale_by.clone(),
                });
            }
        });
        plan.applied = self.applications("applied_conditions", &own.applied_conditions, at);
        plan.held = self.applications("held_conditions", &own.held_conditions, at);
        plan
    }

    fn values(
        &mut self,
        ability: usize,
        definition: &AbilityDefinitionBuilder,
        own: &AbilityMechanics,
        at: &Review<'_>,
    ) -> IdMap<zoa_abilities::kind::Value, ValuePlan> {
        let mut plans = Vec::new();
        for (value, (id, plain)) in definition.values.iter().enumerate() {
            let number = match own.values.get(id) {
                Some(Number::Formula(text)) => {
                    let dependent = Dependent::Value(ValueRef { ability, value });
                    self.following(dependent, |it| it.formula(text, &at.key("values").key(id)))
                }
                _ => Num::ByRank(plain.clone()),
            };
            plans.push((id, ValuePlan { number, topic: None }));
        }
        plans.into_iter().collect()
    }

    fn effects(&mut self, own: &AbilityMechanics, delivery: Delivery, at: &Review<'_>) -> List {
        let maker = Maker::Ability(delivery);
        let start = self.begin_list();
        let first_row = [
            Effect { damage: own.damage.clone(), ..Effect::new() },
            Effect { restore: own.restore.clone(), ..Effect::new() },
            Effect { apply: own.target_conditions.clone(), ..Effect::new() },
        ];
        self.key_of_apply = "target_conditions";
        for (after_rolled, part) in (1..).zip(first_row).filter(|(_, part)| *part != Effect::new())
        {
            self.add_row(&part, maker, at);
            if let Some(row) = self.plans.rows.last_mut() {
                row.after_rolled = after_rolled;
            }
        }
        self.key_of_apply = "apply";
        at.each("effects", &own.effects, |at, effect| self.add_row(effect, maker, at));
        self.end_list(start)
    }
}

/// The five times of an ability, each with its key.
pub(super) fn times(own: &AbilityMechanics) -> [(&'static str, LeftToUser, &Option<Number>); 5] {
    [
        ("cast_time", LeftToUser::CAST_TIME, &own.cast_time),
        ("active_duration", LeftToUser::ACTIVE_DURATION, &own.active_duration),
        ("recovery_time", LeftToUser::RECOVERY_TIME, &own.recovery_time),
        ("cooldown", LeftToUser::COOLDOWN, &own.cooldown),
        ("charge_regen_time", LeftToUser::CHARGE_REGEN_TIME, &own.charge_regen_time),
    ]
}
