//! The steps by which a host runs abilities on one clock with its stats and conditions.

use zoa_stats::{Clock, Time};

use super::AbilitySet;
use crate::instance::Step;
use crate::{AbilityHost, CancelCause};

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
    #[inline]
    pub fn settle_next(&mut self, host: &mut impl AbilityHost) -> bool {
        const STEPS: usize = Step::IN_ORDER.len();
        while self.clock.is_due() {
            let (step, now) = (self.step as usize, self.now());
            let first = step / STEPS;
            let Some(index) = (first..self.marks.len()).find(|&index| self.marks[index].due <= now)
            else {
                break;
            };
            let from = if index == first { step % STEPS } else { 0 };
            let ran = self.change(index, host, |it, context| {
                (from..STEPS).find(|&step| it.settle(Step::IN_ORDER[step], context))
            });
            self.step = (index * STEPS + ran.map_or(STEPS, |step| step + 1)) as u32;
            if ran.is_some() {
                return true;
            }
        }
        self.step = 0;
        false
    }

    /// Lets running timers follow their speed stats. Call it after each change to the user's stats.
    #[inline]
    pub fn follow_speeds(&mut self, host: &mut impl AbilityHost) {
        if self.with_speed == 0 {
            return;
        }
        for index in 0..self.slots.len() {
            if self.marks[index].has_speed {
                self.change(index, host, |it, context| {
                    it.follow_max_charges(context);
                    it.follow_speeds(context);
                });
            }
        }
    }

    /// Whether a change of the user's stats or conditions could matter to any of them.
    #[doc(hidden)]
    #[inline]
    pub fn needs_following(&self) -> bool {
        self.may_cancel(CancelCause::Blocked) || self.with_speed > 0
    }

    #[doc(hidden)]
    #[inline]
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    #[inline]
    pub(super) fn reschedule(&mut self) {
        self.clock.due = self.marks.iter().fold(Time::FOREVER, |due, mark| due.min(mark.due));
    }
}
