//! The walk through the phases.

use zoa_stats::{Since, Time};

use super::{AbilityInstance, Ties};
use crate::AbilityPhase::{self, Active, Casting, Cooldown, Idle, Recovery};
use crate::timer::Timer;
use crate::{
    AbilityCategory, AbilityEvent, AbilityEventKind as Kind, AbilityRefusal, CancelCause, Commit,
    CooldownFrom,
};

impl AbilityInstance {
    /// What can fall due at one instant: a returning charge, a tick, and the end of a phase.
    pub(crate) const STEPS: usize = 3;

    /// The first half of an activation, before it affects its user's other abilities.
    #[inline]
    pub(crate) fn begin(&mut self, ties: &mut impl Ties) {
        self.fired_at = None;
        // With no cast time there is no "before firing".
        self.unpaid = self.definition.commit == Commit::Fire && self.schedule().cast > Time::ZERO;
        self.raise(Kind::Activated, ties);
        if !self.unpaid {
            self.commit(ties);
        }
    }

    /// The second half.
    #[inline]
    pub(crate) fn proceed(&mut self, ties: &mut impl Ties) {
        if !self.unpaid && !self.definition.applied_conditions.is_empty() {
            ties.apply_conditions(&self.definition, self.rank);
        }
        match self.schedule().cast {
            Time::ZERO => self.fire(1.0, ties),
            cast => self.enter(Casting, cast, ties),
        }
    }

    pub(crate) fn release_with(&mut self, ties: &mut impl Ties) -> Result<(), AbilityRefusal> {
        self.check_release()?;
        self.fire(self.progress(), ties);
        Ok(())
    }

    pub(crate) fn cancel_with(
        &mut self,
        cause: CancelCause,
        ties: &mut impl Ties,
    ) -> Result<(), AbilityRefusal> {
        self.check_cancel(cause)?;
        self.interrupt(cause, ties);
        Ok(())
    }

    /// Runs one of the [`STEPS`](Self::STEPS) if it is due, and says whether it was.
    #[inline]
    pub(crate) fn settle(&mut self, step: usize, ties: &mut impl Ties) -> bool {
        let now = self.now();
        match step {
            0 if self.recharge.is_some_and(|timer| timer.ends <= now) => self.regain_charge(ties),
            1 if self.next_tick <= now => self.tick(ties),
            2 if self.timer.ends <= now => self.end_phase(ties),
            _ => return false,
        }
        true
    }

    pub(crate) fn end_phase(&mut self, ties: &mut impl Ties) {
        let (recovery, cooldown) = (self.schedule().recovery, self.cooldown_length());
        match self.phase {
            Idle => {}
            Casting => self.fire(1.0, ties),
            Active if recovery > Time::ZERO => self.enter(Recovery, recovery, ties),
            Active | Recovery if cooldown > Time::ZERO => self.enter(Cooldown, cooldown, ties),
            Active | Recovery | Cooldown => {
                self.enter(Idle, Time::ZERO, ties);
                self.raise(Kind::Completed, ties);
                self.raise(Kind::CooldownReady, ties);
            }
        }
    }

    pub(crate) fn follow_speeds(&mut self, ties: &impl Ties) {
        let (now, rate) = (self.now(), self.rate_of(self.phase, ties));
        self.timer.set_rate(rate, now);
        if let Some(timer) = &mut self.recharge {
            timer.set_rate(ties.speed(self.definition.cooldown_speed.as_ref()), now);
        }
        self.reschedule();
    }

    #[inline]
    pub(crate) fn hold_conditions(&mut self, ties: &mut impl Ties) {
        if !self.definition.held_conditions.is_empty() {
            self.held = ties.hold(&self.definition, self.rank);
        }
    }

    /// As if each had been refused, so that a load does not put them on.
    pub(crate) fn forgo_conditions(&mut self) {
        self.held = vec![None; self.definition.held_conditions.len()].into();
    }

    #[inline]
    pub(crate) fn let_go_of_conditions(&mut self, ties: &mut impl Ties) {
        if !self.held.is_empty() {
            self.held = Box::default();
            ties.let_go(&self.definition);
        }
    }

    #[inline]
    fn commit(&mut self, ties: &mut impl Ties) {
        if !self.definition.is(AbilityCategory::Toggle) {
            self.charges = self.charges.saturating_sub(1);
        }
        ties.pay(self, false);
    }

    fn fire(&mut self, power: f64, ties: &mut impl Ties) {
        if self.unpaid {
            if !ties.can_pay(self, false) {
                return self.interrupt(CancelCause::Exhausted, ties);
            }
            self.unpaid = false;
            self.commit(ties);
            ties.apply_conditions(&self.definition, self.rank);
        }
        (self.fired_at, self.power) = (Some(Since::new(self.now(), Time::ZERO)), power);
        let active = self.schedule().active;
        self.enter(Active, active, ties);
        self.raise(Kind::Fired { power }, ties);
        self.hold_conditions(ties);
        if !self.definition.ticks() {
            ties.take_effect(self);
        }
        if active == Time::ZERO {
            self.end_phase(ties);
        }
    }

    fn tick(&mut self, ties: &mut impl Ties) {
        if !ties.can_pay(self, true) {
            return self.interrupt(CancelCause::Exhausted, ties);
        }
        self.next_tick += self.definition.period();
        self.reschedule();
        ties.pay(self, true);
        self.raise(Kind::Pulsed, ties);
        ties.take_effect(self);
    }

    fn interrupt(&mut self, cause: CancelCause, ties: &mut impl Ties) {
        self.raise(Kind::Cancelled(cause), ties);
        let is_free = std::mem::take(&mut self.unpaid);
        match self.cooldown_length() {
            cooldown if cooldown > Time::ZERO && !is_free => self.enter(Cooldown, cooldown, ties),
            _ => self.enter(Idle, Time::ZERO, ties),
        }
    }

    #[inline]
    fn cooldown_length(&self) -> Time {
        let fired_at =
            self.fired_at.filter(|_| self.definition.cooldown_from == CooldownFrom::Fire);
        self.schedule().cooldown - fired_at.map_or(Time::ZERO, |at| at.elapsed(self.now()))
    }

    #[inline(always)]
    fn enter(&mut self, phase: AbilityPhase, length: Time, ties: &mut impl Ties) {
        if self.phase == Active {
            self.let_go_of_conditions(ties);
        }
        let (now, from) = (self.now(), std::mem::replace(&mut self.phase, phase));
        // An endless phase has no length to be part of the way through.
        self.length = length.finite().unwrap_or(Time::ZERO);
        self.timer = match phase {
            Idle => Timer::STOPPED,
            _ => Timer::start(length, self.rate_of(phase, ties), now),
        };
        self.next_tick =
            if phase == Active { now + self.definition.period() } else { Time::FOREVER };
        if phase == Idle {
            self.return_untimed_charges();
        }
        self.tend_recharge(ties);
        self.raise(Kind::PhaseChanged { from, to: phase }, ties);
    }

    #[inline]
    fn rate_of(&self, phase: AbilityPhase, ties: &impl Ties) -> f64 {
        match phase {
            Casting => ties.speed(self.definition.cast_speed.as_ref()),
            Cooldown => ties.speed(self.definition.cooldown_speed.as_ref()),
            Idle | Active | Recovery => 1.0,
        }
    }

    #[inline]
    pub(super) fn reschedule(&mut self) {
        let recharged = self.recharge.map_or(Time::FOREVER, |timer| timer.ends);
        self.clock.due = self.timer.ends.min(self.next_tick).min(recharged);
    }

    #[inline(always)]
    pub(super) fn raise(&self, kind: Kind, ties: &mut impl Ties) {
        if !self.silent {
            ties.raise(AbilityEvent { at: self.now(), ability: self.id().clone(), kind });
        }
    }
}
