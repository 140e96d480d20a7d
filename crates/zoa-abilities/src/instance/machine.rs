//! The walk through the phases.

use zoa_stats::{Since, Time};

use super::{AbilityInstance, Beat, Context};
use crate::AbilityPhase::{self, Active, Casting, Cooldown, Idle, Recovery};
use crate::numbers::{AbilityNumber, LeftToUser};
use crate::timer::Timer;
use crate::{
    AbilityCategory, AbilityEvent, AbilityEventKind as Kind, AbilityRefusal, CancelCause, Commit,
    CooldownFrom,
};

/// What can fall due for an ability at one instant.
#[derive(Clone, Copy)]
pub(crate) enum Step {
    Recharge,
    Tick,
    EndOfPhase,
}

impl Step {
    pub(crate) const IN_ORDER: [Self; 3] = [Self::Recharge, Self::Tick, Self::EndOfPhase];
}

impl AbilityInstance {
    /// The first half of an activation, before it affects its user's other abilities.
    #[inline]
    pub(crate) fn begin(&mut self, context: &mut impl Context) {
        self.fired_at = None;
        // With no cast time there is no "before firing".
        self.unpaid = self.definition.commit == Commit::Fire
            && context.time(AbilityNumber::CastTime, self) > Time::ZERO;
        self.raise(Kind::Activated, context);
        if !self.unpaid {
            self.commit(context);
        }
    }

    /// The second half.
    #[inline]
    pub(crate) fn proceed(&mut self, context: &mut impl Context) {
        if !self.unpaid && !self.definition.applied_conditions.is_empty() {
            context.apply_conditions(self);
        }
        match context.time(AbilityNumber::CastTime, self) {
            Time::ZERO => self.fire(1.0, context),
            cast => self.enter(Casting, cast, context),
        }
    }

    pub(crate) fn release_with(
        &mut self,
        context: &mut impl Context,
    ) -> Result<(), AbilityRefusal> {
        self.check_release()?;
        self.fire(self.progress(), context);
        Ok(())
    }

    pub(crate) fn cancel_with(
        &mut self,
        cause: CancelCause,
        context: &mut impl Context,
    ) -> Result<(), AbilityRefusal> {
        self.check_cancel(cause)?;
        self.interrupt(cause, context);
        Ok(())
    }

    /// Runs a step if it is due, and says whether it was.
    #[inline]
    pub(crate) fn settle(&mut self, step: Step, context: &mut impl Context) -> bool {
        let now = self.now();
        match step {
            Step::Recharge if self.recharge.is_some_and(|timer| timer.ends <= now) => {
                self.regain_charge(context)
            }
            Step::Tick if self.next_tick <= now => self.tick(context),
            Step::EndOfPhase if self.timer.ends <= now => self.end_phase(context),
            _ => return false,
        }
        true
    }

    pub(crate) fn end_phase(&mut self, context: &mut impl Context) {
        match self.phase {
            Idle => return,
            Casting => return self.fire(1.0, context),
            Active | Recovery | Cooldown => {}
        }
        if self.phase == Active {
            // First, so that what it held has no say in the timers that follow.
            self.let_go_of_conditions(context);
            let recovery = context.time(AbilityNumber::RecoveryTime, self);
            if recovery > Time::ZERO {
                return self.enter(Recovery, recovery, context);
            }
        }
        if self.phase != Cooldown {
            let cooldown = self.cooldown_length(context);
            if cooldown > Time::ZERO {
                return self.enter(Cooldown, cooldown, context);
            }
        }
        self.enter(Idle, Time::ZERO, context);
        self.raise(Kind::Completed, context);
        self.raise(Kind::CooldownReady, context);
    }

    /// Goes on from a firing with no time in Active, whose effect has now been made.
    pub(crate) fn end_firing(&mut self, context: &mut impl Context) {
        if self.phase == Active && self.timer.work == Time::ZERO {
            self.end_phase(context);
        }
    }

    pub(crate) fn follow_speeds(&mut self, context: &impl Context) {
        let now = self.now();
        let rate = self.rate_of(self.phase, context);
        if self.ticks_by_marks() {
            self.set_ticking_rate(rate);
        } else {
            self.timer.set_rate(rate, now);
        }
        if let Some(timer) = &mut self.recharge {
            timer.set_rate(context.speed(self.definition.cooldown_speed.as_ref()), now);
        }
        self.reschedule();
    }

    #[inline]
    pub(crate) fn hold_conditions(&mut self, context: &mut impl Context) {
        if !self.definition.held_conditions.is_empty() {
            self.held = context.hold(self);
        }
    }

    /// As if each had been refused, so that a load does not put them on.
    pub(crate) fn forgo_conditions(&mut self) {
        self.held = vec![None; self.definition.held_conditions.len()].into();
    }

    #[inline]
    pub(crate) fn let_go_of_conditions(&mut self, context: &mut impl Context) {
        if !self.held.is_empty() {
            self.held = Box::default();
            context.let_go(self);
        }
    }

    #[inline(always)]
    fn commit(&mut self, context: &mut impl Context) {
        let amounts = context.price(self, false);
        if !self.definition.is(AbilityCategory::Toggle) {
            self.charges = self.charges.saturating_sub(1);
        }
        context.pay(self, false, &amounts);
    }

    fn fire(&mut self, power: f64, context: &mut impl Context) {
        // First, so that a cost which is paid now can read the power.
        let unfired = (self.fired_at, self.power);
        self.fired_at = Some(Since::new(self.now(), Time::ZERO));
        self.power = power;
        if self.unpaid {
            if !context.can_pay(self, false) {
                (self.fired_at, self.power) = unfired;
                return self.interrupt(CancelCause::Exhausted, context);
            }
            self.unpaid = false;
            self.commit(context);
            context.apply_conditions(self);
        }
        let active = context.time(AbilityNumber::ActiveDuration, self);
        self.enter(Active, active, context);
        self.raise(Kind::Fired { power }, context);
        self.hold_conditions(context);
        if !self.definition.ticks() {
            context.make_effect(self);
            if self.definition.leaves(LeftToUser::FIRING) {
                return;
            }
        }
        if active == Time::ZERO {
            self.end_phase(context);
        }
    }

    fn tick(&mut self, context: &mut impl Context) {
        if !context.can_pay(self, true) {
            return self.interrupt(CancelCause::Exhausted, context);
        }
        let amounts = context.price(self, true);
        self.schedule_tick(context);
        self.reschedule();
        context.pay(self, true, &amounts);
        self.raise(Kind::Pulsed, context);
        context.make_effect(self);
    }

    /// Cancels it, whatever its policy says.
    pub(crate) fn interrupt(&mut self, cause: CancelCause, context: &mut impl Context) {
        self.raise(Kind::Cancelled(cause), context);
        let is_free = std::mem::take(&mut self.unpaid);
        self.let_go_of_conditions(context);
        match self.cooldown_length(context) {
            cooldown if cooldown > Time::ZERO && !is_free => {
                self.enter(Cooldown, cooldown, context)
            }
            _ => self.enter(Idle, Time::ZERO, context),
        }
    }

    #[inline(always)]
    fn cooldown_length(&self, context: &impl Context) -> Time {
        let fired_at =
            self.fired_at.filter(|_| self.definition.cooldown_from == CooldownFrom::Fire);
        context.time(AbilityNumber::Cooldown, self)
            - fired_at.map_or(Time::ZERO, |at| at.elapsed(self.now()))
    }

    #[inline(always)]
    fn enter(&mut self, phase: AbilityPhase, length: Time, context: &mut impl Context) {
        let now = self.now();
        let from = self.phase;
        self.phase = phase;
        // An endless phase has no length to be part of the way through.
        self.length = length.finite().unwrap_or(Time::ZERO);
        self.timer = match phase {
            Idle => Timer::STOPPED,
            _ => Timer::start(length, self.rate_of(phase, context), now),
        };
        self.next_tick = Time::FOREVER;
        self.beat = Beat::default();
        if phase == Active && self.definition.ticks() {
            self.schedule_tick(context);
        }
        if phase == Idle {
            self.return_untimed_charges(context);
        }
        self.tend_recharge(context);
        self.raise(Kind::PhaseChanged { from, to: phase }, context);
    }

    #[inline]
    fn rate_of(&self, phase: AbilityPhase, context: &impl Context) -> f64 {
        match phase {
            Casting => context.speed(self.definition.cast_speed.as_ref()),
            Cooldown => context.speed(self.definition.cooldown_speed.as_ref()),
            Active => context.speed(self.definition.active_speed.as_ref()),
            Idle | Recovery => 1.0,
        }
    }

    #[inline]
    pub(super) fn reschedule(&mut self) {
        let recharged = self.recharge.map_or(Time::FOREVER, |timer| timer.ends);
        self.clock.due = self.timer.ends.min(self.next_tick).min(recharged);
    }

    #[inline(always)]
    pub(super) fn raise(&self, kind: Kind, context: &mut impl Context) {
        if context.is_listening() && !self.silent {
            context.raise(AbilityEvent { at: self.now(), ability: self.id().clone(), kind });
        }
    }
}
