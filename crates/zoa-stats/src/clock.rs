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

    /// When the first of several clocks is due.
    #[inline]
    pub fn first_due<const N: usize>(clocks: [&Self; N]) -> Time {
        clocks.into_iter().fold(Time::FOREVER, |due, clock| due.min(clock.due))
    }

    /// As [`wait_until`](Self::wait_until), for several clocks that run as one.
    #[inline]
    pub fn wait_together<const N: usize>(clocks: [&Self; N], time: Time) -> bool {
        let (due, time) = (Self::first_due(clocks), time.min(Self::END));
        clocks.into_iter().for_each(|clock| _ = clock.wait_until(time.min(due)));
        due <= time
    }

    /// Whether something is due now.
    #[inline]
    pub fn is_due(&self) -> bool {
        self.due <= self.now()
    }
}

impl Default for Clock {
    fn default() -> Self {
        Self { now: AtomicU64::new(0), due: Time::FOREVER }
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
