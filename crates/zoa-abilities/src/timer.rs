//! A timer as an anchor, so that waiting never changes it.

use zoa_stats::{Since, Time, amount};

/// Work in the definition's own time, done at a rate.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Timer {
    pub(crate) work: Time,
    pub(crate) since: Since,
    pub(crate) rate: f64,
    pub(crate) ends: Time,
}

impl Timer {
    pub(crate) const STOPPED: Self = Self {
        work: Time::ZERO,
        since: Since::new(Time::ZERO, Time::ZERO),
        rate: 1.0,
        ends: Time::FOREVER,
    };

    #[inline]
    pub(crate) fn start(work: Time, rate: f64, now: Time) -> Self {
        Self {
            work,
            since: Since::new(now, Time::ZERO),
            rate: amount::max(rate, 0.0),
            ends: now + work.at_rate(rate),
        }
    }

    pub(crate) fn work_left(&self, now: Time) -> Time {
        // Rounding must not leave a unit over at the very instant that it is due.
        if now >= self.ends {
            Time::ZERO
        } else {
            self.work - self.since.elapsed(now).scaled(self.rate)
        }
    }

    /// Since its anchor.
    pub(crate) fn work_done(&self, now: Time) -> Time {
        match self.work.finite() {
            Some(work) => work - self.work_left(now),
            None => self.since.elapsed(now).scaled(self.rate),
        }
    }

    pub(crate) fn differs_from(&self, rate: f64) -> bool {
        amount::max(rate, 0.0) != self.rate
    }

    pub(crate) fn set_rate(&mut self, rate: f64, now: Time) {
        if self.differs_from(rate) {
            *self = Self::start(self.work_left(now), rate, now);
        }
    }

    /// Leaves at most this much work, and says whether there was more.
    pub(crate) fn cut_to(&mut self, most: Time, now: Time) -> bool {
        let is_over = self.work_left(now) > most;
        if is_over {
            *self = Self::start(most, self.rate, now);
        }
        is_over
    }

    pub(crate) fn reduce(&mut self, by: Time, now: Time) {
        if by > Time::ZERO {
            *self = Self::start(self.work_left(now) - by, self.rate, now);
        }
    }
}
