//! Charges, and what shortens the waits or changes their cap.

use zoa_stats::Time;

use super::{AbilityInstance, Ties};
use crate::timer::Timer;
use crate::{AbilityDefinition, AbilityEventKind, AbilityPhase, Recharge};

impl AbilityInstance {
    pub(crate) fn reduce_with(&mut self, by: Time, ties: &mut impl Ties) {
        // The recharge goes first, so that one which the end of Cooldown starts is not reduced.
        let (now, mut rest) = (self.now(), by);
        while let Some(timer) = &mut self.recharge {
            let work = timer.work_left(now);
            if rest < work {
                timer.reduce(rest, now);
                break;
            }
            rest -= work;
            self.regain_charge(ties);
        }
        if self.phase == AbilityPhase::Cooldown {
            self.timer.reduce(by, now);
            if self.timer.ends <= now {
                self.end_phase(ties);
            }
        }
        self.reschedule();
    }

    pub(crate) fn reset_with(&mut self, ties: &mut impl Ties) {
        self.charges = self.max_charges();
        self.tend_recharge(ties);
        if self.phase == AbilityPhase::Cooldown {
            self.end_phase(ties);
        }
    }

    pub(crate) fn set_rank_with(&mut self, rank: u32, ties: &mut impl Ties) {
        let rank = self.definition.clamp_rank(rank);
        if rank != std::mem::replace(&mut self.rank, rank) {
            self.charges = self.charges.min(self.max_charges());
            self.tend_recharge(ties);
            ties.follow_rank(&self.definition, rank, &self.held);
        }
    }

    /// Takes on another definition while it is not busy. Running timers are left alone.
    pub(crate) fn redefine(&mut self, definition: &AbilityDefinition, ties: &impl Ties) {
        (self.definition, self.rank) = (definition.clone(), definition.clamp_rank(self.rank));
        self.charges = self.charges.min(self.max_charges());
        self.tend_recharge(ties);
    }

    pub(super) fn regain_charge(&mut self, ties: &mut impl Ties) {
        (self.charges, self.recharge) = (self.charges + 1, None);
        self.tend_recharge(ties);
        self.raise(AbilityEventKind::Recharged { charges: self.charges }, ties);
    }

    #[inline]
    pub(super) fn return_untimed_charges(&mut self) {
        if self.schedule().recharge == Time::ZERO && self.definition.recharge != Recharge::Manual {
            self.charges = self.max_charges();
        }
    }

    /// Keeps the recharge timer going exactly while it is allowed to and has something to regain.
    #[inline(always)]
    pub(super) fn tend_recharge(&mut self, ties: &impl Ties) {
        if self.recharge.is_some() || self.schedule().recharge > Time::ZERO {
            self.start_or_stop_recharge(ties);
        }
        self.reschedule();
    }

    fn start_or_stop_recharge(&mut self, ties: &impl Ties) {
        let may_run = match self.definition.recharge {
            Recharge::Idle => self.phase == AbilityPhase::Idle,
            Recharge::Always => true,
            Recharge::Manual => false,
        };
        let length = self.schedule().recharge;
        if !may_run || self.charges >= self.max_charges() {
            self.recharge = None;
        } else if self.recharge.is_none() && length > Time::ZERO {
            let rate = ties.speed(self.definition.cooldown_speed.as_ref());
            self.recharge = Some(Timer::start(length, rate, self.now()));
        }
    }
}
