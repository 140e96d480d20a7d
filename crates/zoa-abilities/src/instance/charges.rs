//! Charges, and what shortens the waits or changes their cap.

use zoa_stats::Time;

use super::{AbilityInstance, Context};
use crate::numbers::{AbilityNumber, LeftToUser};
use crate::timer::Timer;
use crate::{AbilityDefinition, AbilityEventKind, AbilityPhase, Recharge};

impl AbilityInstance {
    pub(crate) fn reduce_with(&mut self, by: Time, context: &mut impl Context) {
        // The recharge goes first, so that one which the end of Cooldown starts is not reduced.
        let (now, mut rest) = (self.now(), by);
        while let Some(timer) = &mut self.recharge {
            let work = timer.work_left(now);
            if rest < work {
                timer.reduce(rest, now);
                break;
            }
            rest -= work;
            self.regain_charge(context);
        }
        if self.phase == AbilityPhase::Cooldown {
            self.timer.reduce(by, now);
            if self.timer.ends <= now {
                self.end_phase(context);
            }
        }
        self.reschedule();
    }

    pub(crate) fn reset_with(&mut self, context: &mut impl Context) {
        self.charges = self.max_charges();
        self.tend_recharge(context);
        if self.phase == AbilityPhase::Cooldown {
            self.end_phase(context);
        }
    }

    pub(crate) fn set_rank_with(&mut self, rank: u32, context: &mut impl Context) {
        if self.take_rank(rank) {
            self.follow_rank(context);
        }
    }

    /// The first half of a change of rank. Says whether there is one.
    pub(crate) fn take_rank(&mut self, rank: u32) -> bool {
        let before = self.rank;
        self.rank = self.definition.clamp_rank(rank);
        self.rank != before
    }

    /// The second half.
    pub(crate) fn follow_rank(&mut self, context: &mut impl Context) {
        self.set_max_charges(context.max_charges(self), context);
        self.follow_held(context);
    }

    pub(crate) fn follow_held(&self, context: &mut impl Context) {
        context.follow_rank(self, &self.held);
    }

    /// Follows a cap that its user adjusts.
    #[inline]
    pub(crate) fn follow_max_charges(&mut self, context: &impl Context) {
        if self.definition.leaves(LeftToUser::MAX_CHARGES) && !self.silent {
            let max_charges = context.max_charges(self);
            if max_charges != self.max_charges {
                self.set_max_charges(max_charges, context);
            }
        }
    }

    /// Gives one that has never been used all the charges that its user allows.
    pub(crate) fn start_full(&mut self, context: &impl Context) {
        self.max_charges = context.max_charges(self);
        self.charges = self.max_charges;
    }

    fn set_max_charges(&mut self, max_charges: u32, context: &impl Context) {
        self.max_charges = max_charges;
        self.charges = self.charges.min(max_charges);
        self.tend_recharge(context);
    }

    /// Takes on another definition while it is not busy. Running timers are left alone.
    pub(crate) fn redefine(&mut self, definition: &AbilityDefinition, context: &impl Context) {
        self.definition = definition.clone();
        self.rank = definition.clamp_rank(self.rank);
        // An adjusted cap follows later, once the ability's own adjustments count again.
        if !definition.leaves(LeftToUser::MAX_CHARGES) {
            self.set_max_charges(self.schedule().max_charges, context);
        }
    }

    pub(super) fn regain_charge(&mut self, context: &mut impl Context) {
        self.charges += 1;
        self.recharge = None;
        // A time that has been adjusted to 0 meanwhile would start no timer for the rest.
        if self.phase == AbilityPhase::Idle && self.definition.leaves(LeftToUser::CHARGE_REGEN_TIME)
        {
            self.return_untimed_charges(context);
        }
        self.tend_recharge(context);
        self.raise(AbilityEventKind::Recharged { charges: self.charges }, context);
    }

    #[inline]
    pub(super) fn return_untimed_charges(&mut self, context: &impl Context) {
        if context.time(AbilityNumber::ChargeRegenTime, self) == Time::ZERO
            && self.definition.recharge != Recharge::Manual
        {
            self.charges = self.max_charges();
        }
    }

    /// Keeps the recharge timer going exactly while it is allowed to and has something to regain.
    #[inline(always)]
    pub(super) fn tend_recharge(&mut self, context: &impl Context) {
        if self.recharge.is_some()
            || self.schedule().recharge > Time::ZERO
            || self.definition.leaves(LeftToUser::CHARGE_REGEN_TIME)
        {
            self.start_or_stop_recharge(context);
        }
        self.reschedule();
    }

    fn start_or_stop_recharge(&mut self, context: &impl Context) {
        let may_run = match self.definition.recharge {
            Recharge::Idle => self.phase == AbilityPhase::Idle,
            Recharge::Always => true,
            Recharge::Manual => false,
        };
        if !may_run || self.charges >= self.max_charges() {
            self.recharge = None;
        } else if self.recharge.is_none() {
            let length = context.time(AbilityNumber::ChargeRegenTime, self);
            let rate = context.speed(self.definition.cooldown_speed.as_ref());
            self.recharge = (length > Time::ZERO).then(|| Timer::start(length, rate, self.now()));
        }
    }
}
