//! Charges, and what shortens the waits or changes their cap.

use zoa_stats::Time;

use super::{AbilityInstance, Context};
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
        let rank = self.definition.clamp_rank(rank);
        if rank != self.rank {
            self.rank = rank;
            self.charges = self.charges.min(self.max_charges());
            self.tend_recharge(context);
            context.follow_rank(&self.definition, rank, &self.held);
        }
    }

    /// Takes on another definition while it is not busy. Running timers are left alone.
    pub(crate) fn redefine(&mut self, definition: &AbilityDefinition, context: &impl Context) {
        self.definition = definition.clone();
        self.rank = definition.clamp_rank(self.rank);
        self.charges = self.charges.min(self.max_charges());
        self.tend_recharge(context);
    }

    pub(super) fn regain_charge(&mut self, context: &mut impl Context) {
        self.charges += 1;
        self.recharge = None;
        self.tend_recharge(context);
        self.raise(AbilityEventKind::Recharged { charges: self.charges }, context);
    }

    #[inline]
    pub(super) fn return_untimed_charges(&mut self) {
        if self.schedule().recharge == Time::ZERO && self.definition.recharge != Recharge::Manual {
            self.charges = self.max_charges();
        }
    }

    /// Keeps the recharge timer going exactly while it is allowed to and has something to regain.
    #[inline(always)]
    pub(super) fn tend_recharge(&mut self, context: &impl Context) {
        if self.recharge.is_some() || self.schedule().recharge > Time::ZERO {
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
        let length = self.schedule().recharge;
        if !may_run || self.charges >= self.max_charges() {
            self.recharge = None;
        } else if self.recharge.is_none() && length > Time::ZERO {
            let rate = context.speed(self.definition.cooldown_speed.as_ref());
            self.recharge = Some(Timer::start(length, rate, self.now()));
        }
    }
}
