//! A timer as an anchor, so that waiting never changes it.

use zoa_stats::Time;

/// Work in the definition's own time, done at a rate.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Timer {
    work: Time,
    since: Time,
    rate: f64,
    pub(crate) ends: Time,
}

impl Timer {
    pub(crate) const STOPPED: Self =
        Self { work: Time::ZERO, since: Time::ZERO, rate: 1.0, ends: Time::FOREVER };

    pub(crate) fn start(work: Time, rate: f64, now: Time) -> Self {
        Self { work, since: now, rate: rate.max(0.0), ends: now + work.at_rate(rate) }
    }

    pub(crate) fn work_left(&self, now: Time) -> Time {
        // Rounding must not leave a unit over at the very instant that it is due.
        if now >= self.ends { Time::ZERO } else { self.work - (now - self.since).scaled(self.rate) }
    }

    pub(crate) fn set_rate(&mut self, rate: f64, now: Time) {
        if rate.max(0.0) != self.rate {
            *self = Self::start(self.work_left(now), rate, now);
        }
    }

    pub(crate) fn reduce(&mut self, by: Time, now: Time) {
        if by > Time::ZERO {
            *self = Self::start(self.work_left(now) - by, self.rate, now);
        }
    }
}
