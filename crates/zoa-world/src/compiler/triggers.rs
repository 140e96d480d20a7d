//! Compiles triggers.

use std::ops::Range as Positions;

use serde::Serialize;
use zoa_loot::pseudo_random_constant;
use zoa_stats::fault::{MAX_COUNT, Review};

use super::conditions::require_ticks;
use super::rows::Maker;
use super::{Compiler, Range, places};
use crate::mechanics::{CarrierId, Credit, On, Trigger, written};
use crate::plans::{List, Num, TriggerPlan};
use crate::saves::encoding::hash;

impl Compiler<'_> {
    pub(super) fn triggers(
        &mut self,
        carrier: &CarrierId,
        triggers: &[Trigger],
        at: &Review<'_>,
    ) -> Positions<usize> {
        let start = self.plans.triggers.len();
        if let CarrierId::Condition(id) = carrier
            && let Some(definition) = self.catalogs.conditions.get(id)
            && triggers.iter().any(|trigger| trigger.on == On::Tick)
        {
            require_ticks(definition, at);
        }
        at.each("triggers", triggers, |at, trigger| {
            review_keys(carrier, trigger, at);
            let plan = self.trigger(carrier, trigger, at);
            self.echoes.note_trigger(&plan, &self.plans, at);
            self.plans.heard |= trigger.on.bit();
            self.plans.triggers.push(plan);
        });
        start..self.plans.triggers.len()
    }

    fn trigger(&mut self, carrier: &CarrierId, trigger: &Trigger, at: &Review<'_>) -> TriggerPlan {
        let on = trigger.on;
        self.context.place = places::of_trigger(on);
        let count = |least| Range::Count { least, most: MAX_COUNT };
        let chance = self.optional("chance", &trigger.chance, Range::Chance, at);
        let step = match chance {
            Some(Num::Fixed(rate)) if trigger.pseudo_random => Some(pseudo_random_constant(rate)),
            _ => None,
        };
        let by_default = matches!(carrier, CarrierId::Condition(_)) && on.is_of_own_carrier();
        let credits_source = trigger.by.map_or(by_default, |by| by == Credit::Source);
        match on {
            On::Used | On::Fired | On::Cancelled => {
                self.want_abilities(&trigger.with, &at.key("with"))
            }
            On::Gaining | On::Applied | On::Removed => {
                self.want_conditions(&trigger.with, &at.key("with"))
            }
            _ => {}
        }
        TriggerPlan {
            carrier: carrier.clone(),
            on,
            with: self.filter(&trigger.with, on == On::Signal, &at.key("with")),
            test: self.optional("if", &trigger.test, Range::Any, at),
            cooldown: self.optional("cooldown", &trigger.cooldown, Range::Seconds, at),
            every: self.optional("every", &trigger.every, count(1), at),
            chance,
            is_pseudo_random: trigger.pseudo_random,
            step,
            prevents: trigger.prevent,
            consume: self.optional("consume", &trigger.consume, count(0), at),
            chains: self.optional("chains", &trigger.chains, count(0), at),
            order: trigger.order,
            credits_source,
            effects: self.trigger_effects(trigger, credits_source, at),
            stamp: stamp(trigger),
            subject: stamp(&(on, &trigger.with)),
        }
    }

    fn trigger_effects(
        &mut self,
        trigger: &Trigger,
        credits_source: bool,
        at: &Review<'_>,
    ) -> List {
        self.context.credits_source = credits_source;
        let start = self.begin_list();
        match trigger.effects.as_slice() {
            [row] if trigger.is_row_inline => self.add_row(row, Maker::Trigger, at),
            rows => at.each("effects", rows, |at, row| self.add_row(row, Maker::Trigger, at)),
        }
        self.context.credits_source = false;
        self.end_list(start)
    }
}

/// Short, because many JSON tools round a large number.
fn stamp(keys: &impl Serialize) -> u32 {
    hash(&written(keys)) as u32
}

fn review_keys(carrier: &CarrierId, trigger: &Trigger, at: &Review<'_>) {
    let is_condition = matches!(carrier, CarrierId::Condition(_));
    if trigger.prevent && !matches!(trigger.on, On::Incoming | On::Gaining | On::Dying) {
        let message = "only `incoming`, `gaining` and `dying` are heard in time to prevent: \
                       change `on`, or remove this";
        at.key("prevent").resting_on(&["on"]).error(message);
    }
    if trigger.consume.is_some() && !is_condition {
        at.key("consume").error("only a condition has stacks to consume: remove this");
    }
    if trigger.on == On::Tick && !is_condition {
        let message = "only a condition has ticks, so this never runs: \
                       an ability that ticks makes its `effects` each time";
        at.key("on").warn("no-tick", message);
    }
    if trigger.pseudo_random && trigger.chance.is_none() {
        let at = at.key("pseudo_random");
        at.resting_on(&["chance"]).warn("unused-key", "does nothing without `chance`: add that");
    }
}
