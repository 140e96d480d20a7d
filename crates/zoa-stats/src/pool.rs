//! A resource's state, as an anchor: reading it takes the time, so waiting never changes it.

use crate::amount::{self, add, mul};
use crate::{OnMaxChange, Time};

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Pool {
    /// What it held at the anchor.
    value: f64,
    pub(crate) cap: f64,
    pub(crate) rate: f64,
    since: Time,
    /// Time that had flowed before `since`. It lets a save move to another clock without rounding.
    lead: Time,
    /// A positive rate waits until this.
    resumes: Time,
    /// A drain does not empty it again before this, so content that refills it cannot spin.
    drain_rests: Time,
    /// It has drained to 0, and waits for `drain_rests` to say so.
    drained: bool,
}

impl Pool {
    pub(crate) fn new(start: Option<f64>, cap: f64, rate: f64, now: Time) -> Self {
        let cap = cap.max(0.0);
        let value = start.map_or(cap, |start| start.min(cap));
        let zero = Time::ZERO;
        Self {
            value,
            cap,
            rate,
            since: now,
            lead: zero,
            resumes: zero,
            drain_rests: zero,
            drained: false,
        }
    }

    pub(crate) fn value(&self, now: Time) -> f64 {
        if self.rate == 0.0 {
            return self.value;
        }
        add(self.value, mul(self.rate, self.flowed(now).as_secs())).min(self.cap).max(0.0)
    }

    fn flowed(&self, now: Time) -> Time {
        let start = if self.rate > 0.0 { self.since.max(self.resumes) } else { self.since };
        now - start + self.lead
    }

    /// When a drain empties it.
    pub(crate) fn due(&self) -> Time {
        let at = if self.drained {
            self.since
        } else if self.rate < 0.0 && amount::above(self.value, 0.0) {
            self.since + (Time::saturating_from_secs(self.value / -self.rate) - self.lead)
        } else {
            Time::FOREVER
        };
        at.max(self.drain_rests)
    }

    pub(crate) fn drain(&mut self, now: Time) {
        self.write(0.0, now);
        self.drained = false;
        self.drain_rests = now + Time::MILLISECOND;
    }

    /// Moves the anchor to `value`. Says whether that emptied it.
    pub(crate) fn write(&mut self, value: f64, now: Time) -> bool {
        let was_above = amount::above(self.value(now), 0.0);
        let value = value.min(self.cap);
        let is_above = amount::above(value, 0.0);
        self.drained = !was_above && !is_above && self.due() != Time::FOREVER;
        // Dust that counts as 0 is dropped when something is taken, and kept when it is given.
        self.value = if is_above || value > self.value(now) { value } else { 0.0 };
        (self.since, self.lead) = (now, Time::ZERO);
        was_above && !is_above
    }

    pub(crate) fn delay_regen(&mut self, delay: Time, now: Time) {
        if delay > Time::ZERO {
            self.write(self.value(now), now);
            self.resumes = now + delay;
        }
    }

    /// Takes on a new cap and rate. Says whether that emptied it.
    pub(crate) fn follow(&mut self, cap: f64, rate: f64, policy: OnMaxChange, now: Time) -> bool {
        let cap = cap.max(0.0);
        if (cap, rate) == (self.cap, self.rate) {
            return false;
        }
        let old = self.value(now);
        let value = match policy {
            _ if cap == self.cap => old,
            OnMaxChange::Clamp => old,
            OnMaxChange::Ratio if amount::above(self.cap, 0.0) => old / self.cap * cap,
            OnMaxChange::Ratio => 0.0,
            OnMaxChange::Shift => add(old, cap - self.cap).max(old.min(1.0)),
        };
        self.write(old, now);
        self.cap = self.cap.max(cap);
        let emptied = self.write(value.min(cap), now);
        (self.cap, self.rate) = (cap, rate);
        self.drained &= rate <= 0.0;
        emptied
    }

    /// The same pool on a clock that reads `to` where its own reads `from`.
    pub(crate) fn moved(&self, from: Time, to: Time) -> Self {
        Self {
            since: to,
            lead: self.flowed(from),
            resumes: to + (self.resumes - from),
            drain_rests: to + (self.drain_rests - from),
            ..*self
        }
    }

    /// The first of its numbers that a pool could not hold, for checking a save.
    pub(crate) fn unsound_number(&self) -> Option<f64> {
        [self.value, self.cap, self.rate].into_iter().find(|number| !number.is_finite())
    }
}
