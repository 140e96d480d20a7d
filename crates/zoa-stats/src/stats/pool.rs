//! A resource's state, as an anchor: reading it takes the time, so waiting never changes it.

use super::format_1::SavedPool;
use crate::amount::{self, add, max, min};
use crate::{Checksum, OnMaxChange, ResourceState, Time};

#[derive(Debug, Clone, Copy, PartialEq)]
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
    #[inline]
    pub(crate) fn new(start: Option<f64>, cap: f64, rate: f64, now: Time) -> Self {
        let cap = max(cap, 0.0);
        let value = start.map_or(cap, |start| min(start, cap));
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

    #[inline]
    pub(crate) fn state(&self, now: Time) -> ResourceState {
        ResourceState { value: self.value(now), max: self.cap, regen: self.rate }
    }

    #[inline]
    pub(crate) fn value(&self, now: Time) -> f64 {
        if self.rate == 0.0 {
            return self.value;
        }
        // The bounds catch an overflow.
        max(min(self.value + self.rate * self.flowed(now).as_secs(), self.cap), 0.0)
    }

    #[inline]
    fn flowed(&self, now: Time) -> Time {
        let start = if self.rate > 0.0 { self.since.max(self.resumes) } else { self.since };
        now - start + self.lead
    }

    /// When a drain empties it.
    #[inline]
    pub(crate) fn due(&self) -> Time {
        let at = if self.drained {
            self.since
        } else if self.rate < 0.0 && amount::is_positive(self.value) {
            self.since + (Time::saturating_from_secs(self.value / -self.rate) - self.lead)
        } else {
            Time::FOREVER
        };
        at.max(self.drain_rests)
    }

    /// When its flow brings it to an amount: `now` if it is there or past it, and perhaps never.
    pub(crate) fn reaches(&self, amount: f64, now: Time) -> Time {
        let is_rising = self.rate > 0.0;
        let is_there = |at| {
            let value = self.value(at);
            if is_rising {
                amount::at_least(value, amount)
            } else {
                amount::at_least(amount, value)
            }
        };
        if self.rate == 0.0 || amount::above(amount, self.cap) || amount < 0.0 {
            return Time::FOREVER;
        }
        if is_there(now) {
            return now;
        }
        let start = if is_rising { self.since.max(self.resumes) } else { self.since };
        let takes = Time::saturating_from_secs((amount - self.value) / self.rate);
        let at = (start + (takes - self.lead)).max(now);
        // Rounding to the nearest unit of time may leave it just short.
        if is_there(at) { at } else { at + Time::from_units(1) }
    }

    /// Whether it is due, or may become so as it is changed.
    #[inline]
    pub(crate) fn drains(&self) -> bool {
        self.rate < 0.0 || self.drained
    }

    pub(crate) fn drain(&mut self, now: Time) {
        self.write(0.0, now);
        self.drained = false;
        self.drain_rests = now + Time::MILLISECOND;
    }

    /// Adds or takes an amount. `before` is its value now. Gives the change that it made, and whether that emptied it.
    #[inline(always)]
    pub(crate) fn change_by(
        &mut self,
        before: f64,
        amount: f64,
        delay: Time,
        now: Time,
    ) -> (f64, bool) {
        let emptied = self.replace(before, max(before + amount, 0.0), now);
        let change = self.value - before;
        if delay > Time::ZERO && amount::is_positive(-change) {
            self.resumes = now + delay;
        }
        (change, emptied)
    }

    /// Moves the anchor to `value`. Says whether that emptied it.
    fn write(&mut self, value: f64, now: Time) -> bool {
        self.replace(self.value(now), value, now)
    }

    #[inline(always)]
    fn replace(&mut self, before: f64, value: f64, now: Time) -> bool {
        let was_above = amount::is_positive(before);
        let value = min(value, self.cap);
        let is_above = amount::is_positive(value);
        self.drained = !was_above && !is_above && self.due() != Time::FOREVER;
        // Dust that counts as 0 is dropped when something is taken, and kept when it is given.
        self.value = if is_above || value > before { value } else { 0.0 };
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
        let cap = max(cap, 0.0);
        if (cap, rate) == (self.cap, self.rate) {
            return false;
        }
        let old = self.value(now);
        let value = match policy {
            _ if cap == self.cap => old,
            OnMaxChange::Clamp => old,
            OnMaxChange::Ratio if amount::is_positive(self.cap) => old / self.cap * cap,
            OnMaxChange::Ratio => 0.0,
            OnMaxChange::Shift => max(add(old, cap - self.cap), min(old, 1.0)),
        };
        self.write(old, now);
        self.cap = max(self.cap, cap);
        let emptied = self.write(min(value, cap), now);
        (self.cap, self.rate) = (cap, rate);
        self.drained &= rate <= 0.0;
        emptied
    }

    pub(super) fn save(&self, now: Time) -> SavedPool {
        // Where time no longer moves it, the anchor is left out, so that equal pools save alike.
        let value = self.value(now);
        let rests = self.rate == 0.0 || (self.rate > 0.0 && value == self.cap);
        SavedPool {
            value: if rests { value } else { self.value },
            flowed: if rests { Time::ZERO } else { self.flowed(now) },
            max: Some(self.cap),
            regen: Some(self.rate),
            regen_waits: self.resumes - now,
            drain_waits: self.drain_rests - now,
            drained: self.drained,
        }
    }

    pub(super) fn add_to(&self, now: Time, sum: &mut Checksum) {
        let SavedPool { value, flowed, max: _, regen: _, regen_waits, drain_waits, drained } =
            self.save(now);
        sum.add_amounts([value, self.cap, self.rate]);
        sum.add((flowed, regen_waits, drain_waits, drained));
    }

    /// `present` is a pool with the cap and the rate that the stats give now.
    pub(super) fn load(saved: &SavedPool, present: &Self, delay: Time, now: Time) -> Self {
        let cap = saved.max.unwrap_or(present.cap);
        Self {
            value: min(saved.value, cap),
            cap,
            rate: saved.regen.unwrap_or(present.rate),
            since: now,
            lead: saved.flowed,
            resumes: now + saved.regen_waits.min(delay),
            drain_rests: now + saved.drain_waits.min(Time::MILLISECOND),
            drained: saved.drained,
        }
    }
}
