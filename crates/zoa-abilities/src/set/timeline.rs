//! The steps by which a host runs abilities on one clock with its stats and conditions.

use zoa_stats::{Clock, Time};

use super::AbilitySet;
use crate::host::Hosted;
use crate::{AbilityHost, AbilityInstance};

impl AbilitySet {
    /// The time on its clock.
    #[inline]
    pub fn now(&self) -> Time {
        self.clock.now()
    }

    /// When a phase next ends, or a tick or a charge next comes.
    #[inline]
    pub fn next_due(&self) -> Option<Time> {
        self.clock.due.finite()
    }

    /// Lets time pass for the abilities alone, and leaves the host's own clocks to the host.
    pub fn advance(&mut self, span: impl Into<Time>, host: &mut impl AbilityHost) {
        let end = self.clock.after(span);
        while self.clock.wait_until(end) {
            while self.settle_next(host) {
                self.follow_speeds(host);
                while self.cancel_blocked(host) {
                    self.follow_speeds(host);
                }
            }
        }
    }

    /// Runs the next thing that is due at this instant, and says whether there was one.
    ///
    /// The oldest grant goes first, and within one ability a charge comes before a tick, and a tick
    /// before a phase's end. Call it until it says no.
    pub fn settle_next(&mut self, host: &mut impl AbilityHost) -> bool {
        const STEPS: usize = AbilityInstance::STEPS;
        while self.clock.is_due() && self.step < self.slots.len() * STEPS {
            let (index, step) = (self.step / STEPS, self.step % STEPS);
            self.step += 1;
            if self.slot(index).instance.clock.is_due()
                && self.change(index, |it| it.settle(step, &mut Hosted(host)))
            {
                return true;
            }
        }
        self.step = 0;
        false
    }

    /// Lets running timers follow their speed stats. Call it after each change to the user's stats.
    pub fn follow_speeds(&mut self, host: &mut impl AbilityHost) {
        for index in 0..self.slots.len() {
            let definition = self.slots[index].instance.definition();
            if definition.cast_speed.is_some() || definition.cooldown_speed.is_some() {
                self.change(index, |it| it.follow_speeds(&Hosted(host)));
            }
        }
    }

    #[doc(hidden)]
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    pub(super) fn reschedule(&mut self) {
        self.clock.due =
            self.slots.iter().map(|slot| slot.instance.clock.due).min().unwrap_or(Time::FOREVER);
    }
}
