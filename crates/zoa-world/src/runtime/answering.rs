//! The fifth step of what follows an action: triggers answer what they have heard.

use zoa_conditions::InstanceId;

use super::doing::{Pace, Run};
use super::hearing::{Happening, Heard, Listener, try_to_run};
use super::scope::{Scope, This};
use crate::mechanics::On;
use crate::plans::Plans;
use crate::turn::Turn;
use crate::{Actor, Cause, EventKind, Why};

impl Actor {
    /// Ends an action under rules that have mechanics.
    pub(crate) fn rest_and_answer(&mut self, plans: &Plans, turn: &mut Turn<'_>) {
        self.rest(turn);
        while let Some(heard) = turn.pending().heard.pop() {
            self.answer(&heard, plans, turn);
            turn.pending().heard.recycle(heard);
        }
        self.conditions.forget_departed();
        self.forget_departed_gear();
        let pending = turn.pending();
        pending.consumed.clear();
        pending.reserved.clear();
        pending.causes.start_afresh();
    }

    #[inline(never)]
    fn answer(&mut self, heard: &Heard, plans: &Plans, turn: &mut Turn<'_>) {
        let happening = &heard.happening;
        for listener in &heard.listeners {
            let pending = turn.pending();
            pending.causes.line = heard.line;
            let is_consumed =
                listener.holding.instance.is_some_and(|it| pending.consumed.contains(&it));
            if is_consumed && !matches!(happening.on, On::Start | On::End) {
                if self.rules.is_explaining() {
                    let carrier = plans.triggers[listener.trigger].carrier.clone();
                    let reason = "its last stack has been consumed".into();
                    let why = Why::Passed { carrier, on: happening.on, reason };
                    turn.write(self.now(), || EventKind::Why(Box::new(why)));
                }
                continue;
            }
            let consumes = match listener.consumes {
                Some(stacks) => stacks,
                None => {
                    let (sight, chances) = self.sight_and_chances(turn.others, plans);
                    let Some(stacks) = try_to_run(listener, happening, &sight, chances, turn)
                    else {
                        continue;
                    };
                    stacks
                }
            };
            turn.pending().causes.go_deeper(Some(listener.trigger));
            self.run_trigger(listener, happening, plans, turn);
            if let Some(instance) = listener.holding.instance.filter(|_| consumes > 0) {
                self.consume(instance, consumes, listener.consumes.is_some(), turn);
            }
        }
    }

    fn run_trigger(
        &mut self,
        listener: &Listener,
        happening: &Happening,
        plans: &Plans,
        turn: &mut Turn<'_>,
    ) {
        let plan = &plans.triggers[listener.trigger];
        let this = This::of(&listener.holding);
        let mut credit = self.id();
        if plan.credits_source {
            credit = Scope::new(&self.sight(turn.others, plans), this).source();
        }
        let cause = Cause::Trigger(plan.carrier.clone());
        let names = &plans.carriers[listener.holding.carrier].names;
        let mut run = Run {
            credit,
            target: happening.target,
            aimed_at: happening.target,
            facts: Some(&happening.facts),
            is_triggered: true,
            pace: Pace::EachRow,
            on: Some(plan.on),
            ..Run::new(self.id(), &cause, names, this, plans)
        };
        self.make_list(&plan.effects, &mut run, turn);
    }

    fn consume(
        &mut self,
        instance: InstanceId,
        mut stacks: u32,
        was_reserved: bool,
        turn: &mut Turn<'_>,
    ) {
        if !was_reserved && let Some(free) = turn.pending().unreserved(instance, &self.conditions) {
            stacks = stacks.min(free);
        }
        let is_it = |it: zoa_conditions::ConditionInstance<'_>| it.id() == instance;
        let taken = self.conditions.remove_stacks_where(is_it, stacks, &mut self.stats, turn);
        let pending = turn.pending();
        if taken > 0 && !self.conditions.iter().any(is_it) {
            pending.consumed.push(instance);
        }
        let reservation = pending.reserved.iter().position(|it| *it == (instance, stacks));
        if let Some(position) = reservation.filter(|_| was_reserved) {
            pending.reserved.swap_remove(position);
        }
        self.rest(turn);
    }
}
