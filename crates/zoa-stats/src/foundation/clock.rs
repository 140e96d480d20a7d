use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Time;

/// The present time of a stateful type, and when it next has something to do.
///
/// A world never visits an actor that is only waiting, and lets its clocks catch up when someone
/// looks at it. That is why the time moves through a shared reference. It cannot pass `due`, so no
/// event can be skipped.
#[derive(Debug)]
pub struct Clock {
    now: AtomicU64,
    /// [`Time::FOREVER`] if nothing is.
    pub due: Time,
}

impl Clock {
    /// Where every clock stops, so that what is due `FOREVER` never comes.
    const END: Time = Time::from_units(u64::MAX - 1);

    /// A clock that reads `now`, with nothing due.
    pub fn starting_at(now: Time) -> Self {
        Self { now: AtomicU64::new(now.min(Self::END).as_units()), due: Time::FOREVER }
    }

    /// The present time.
    #[inline]
    pub fn now(&self) -> Time {
        Time::from_units(self.now.load(Relaxed))
    }

    /// The moment that lies `span` ahead.
    #[inline]
    pub fn after(&self, span: impl Into<Time>) -> Time {
        (self.now() + span.into()).min(Self::END)
    }

    /// Moves forward to `time` or to what is due, whichever is first. Says whether something is due.
    #[inline]
    pub fn wait_until(&self, time: Time) -> bool {
        let stop = time.min(self.due);
        if stop > self.now() {
            self.now.store(stop.as_units(), Relaxed);
        }
        self.due <= time
    }

    /// Reads `time`, or what is due if that is sooner, even if that means going back.
    ///
    /// State is anchored, so it holds for any time from its last change until it is due.
    #[inline]
    pub fn show(&self, time: Time) {
        let time = time.min(self.due).min(Self::END);
        if time != self.now() {
            self.now.store(time.as_units(), Relaxed);
        }
    }

    /// When the first of several clocks is due.
    #[inline]
    pub fn first_due<const N: usize>(clocks: [&Self; N]) -> Time {
        clocks.into_iter().fold(Time::FOREVER, |due, clock| due.min(clock.due))
    }

    /// As [`wait_until`](Self::wait_until), for several clocks that run as one.
    #[inline]
    pub fn wait_together<const N: usize>(clocks: [&Self; N], time: Time) -> bool {
        let due = Self::first_due(clocks);
        let time = time.min(Self::END);
        for clock in clocks {
            clock.wait_until(time.min(due));
        }
        due <= time
    }

    /// Whether something is due now.
    #[inline]
    pub fn is_due(&self) -> bool {
        self.due <= self.now()
    }
}

/// A moment in the past. It may lie before its clock's start, as a save's does on a younger clock.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Since(u64);

impl Since {
    /// The moment that was `elapsed` ago at `now`.
    #[inline]
    pub const fn new(now: Time, elapsed: Time) -> Self {
        Self(now.as_units().wrapping_sub(elapsed.as_units()))
    }

    /// How long ago it is at `now`.
    #[inline]
    pub fn elapsed(self, now: Time) -> Time {
        Time::from_units(now.as_units().wrapping_sub(self.0))
    }
}

impl Default for Clock {
    fn default() -> Self {
        Self::starting_at(Time::ZERO)
    }
}

impl Clone for Clock {
    fn clone(&self) -> Self {
        Self { now: AtomicU64::new(self.now().as_units()), due: self.due }
    }
}

impl PartialEq for Clock {
    fn eq(&self, other: &Self) -> bool {
        (self.now(), self.due) == (other.now(), other.due)
    }
}
