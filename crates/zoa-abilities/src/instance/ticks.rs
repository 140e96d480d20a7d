//! When an Active ability ticks.

use zoa_stats::Time;

use super::{AbilityInstance, Context};
use crate::numbers::AbilityNumber;
use crate::timer::Timer;

/// With an `active_speed`, ticks are marks in Active's own time, so that the last one falls on its end
/// at any speed. Without one, this stays at its default.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Beat {
    /// The work from the timer's anchor to the next tick.
    pub(super) mark: Time,
    /// How long after the last tick, or the firing, the next may come at the earliest. It is counted
    /// from the timer's anchor too.
    pub(super) rests: Time,
}

impl AbilityInstance {
    /// Sets the next tick, one period after this one or after the firing.
    #[inline]
    pub(super) fn schedule_tick(&mut self, context: &impl Context) {
        let period = context.time(AbilityNumber::TickEvery, self);
        if self.definition.active_speed.is_none() {
            self.next_tick = self.now() + period;
            return;
        }
        let now = self.now();
        // Marks that went by too fast to tick at are lost, and do not pile up.
        self.beat.mark = (self.beat.mark + period).max(self.timer.work_done(now));
        self.beat.rests = self.timer.since.elapsed(now) + Time::MILLISECOND;
        self.next_tick = self.time_of_mark();
    }

    /// Runs Active and its ticks at another speed from now on.
    pub(super) fn set_ticking_rate(&mut self, rate: f64) {
        if !self.timer.differs_from(rate) {
            return;
        }
        let now = self.now();
        // Rounding must not carry the timer past a mark, or the last would fall after its end.
        let done = self.timer.work_done(now).min(self.beat.mark);
        self.beat.mark -= done;
        self.beat.rests -= self.timer.since.elapsed(now);
        self.timer = Timer::start(self.timer.work - done, rate, now);
        if self.next_tick > now {
            self.next_tick = self.time_of_mark();
        }
    }

    /// Puts the mark where the next tick is, after a patch has given it a speed or cut its timer.
    pub(super) fn mark_next_tick(&mut self) {
        let now = self.now();
        let ahead = (self.next_tick - now).scaled(self.timer.rate);
        self.beat = Beat { mark: self.timer.work_done(now) + ahead, rests: Time::ZERO };
    }

    #[inline]
    pub(super) fn ticks_by_marks(&self) -> bool {
        self.definition.active_speed.is_some()
            && self.phase == crate::AbilityPhase::Active
            && self.definition.ticks()
    }

    fn time_of_mark(&self) -> Time {
        let now = self.now();
        let after_anchor = self.beat.mark.at_rate(self.timer.rate).max(self.beat.rests);
        now + (after_anchor - self.timer.since.elapsed(now))
    }
}
