//! Pools as modifiers and stats see them: exactly after each change, and in between by hundredths.

use zoa_stats::amount::{above, ceil, floor};
use zoa_stats::{ResourceId, ResourceState, StatSheet, Time};

use crate::compiler::pool_bit;

#[derive(Debug)]
pub(crate) struct Pools {
    /// In the order of the plans' watched pools.
    pub(crate) watches: Vec<Watch>,
    /// When the first of those that something reads reaches a hundredth.
    pub(crate) next_look: Time,
}

zoa_stats::clone_reusing_buffers!(Pools { watches, next_look });

#[derive(Debug, Clone, Copy)]
pub(crate) struct Watch {
    pub(crate) seen: f64,
    /// What it held when it was last seen, or its rate last changed. It has moved one way since.
    pub(crate) from: f64,
    /// It is not looked at again before this, so that a fast pool cannot make endless work.
    pub(crate) rests: Time,
    pub(crate) cap: f64,
    pub(crate) rate: f64,
}

impl Pools {
    pub(crate) const fn new() -> Self {
        Self { watches: Vec::new(), next_look: Time::FOREVER }
    }

    /// Brings each watch up to date. Says whether a pool among those `read` is seen differently.
    ///
    /// One that nothing reads wakes nobody: it catches up when something does.
    pub(crate) fn look(&mut self, watched: &[ResourceId], read: u64, stats: &StatSheet) -> bool {
        let mut has_changed = false;
        self.next_look = Time::FOREVER;
        for (position, (watch, id)) in self.watches.iter_mut().zip(watched).enumerate() {
            let Some(pool) = stats.resource(id) else { continue };
            let before = watch.seen;
            if pool.max != watch.cap {
                watch.see(pool);
            } else if pool.regen != watch.rate {
                watch.turn(pool);
            }
            if read & pool_bit(position) == 0 {
                continue;
            }
            if watch.due(id, stats) <= stats.now() {
                watch.reach_hundredth(pool, stats.now());
            }
            has_changed |= watch.seen != before;
            self.next_look = self.next_look.min(watch.due(id, stats));
        }
        has_changed
    }
}

impl Watch {
    pub(crate) fn new(pool: ResourceState) -> Self {
        Self {
            seen: pool.value,
            from: pool.value,
            rests: Time::ZERO,
            cap: pool.max,
            rate: pool.regen,
        }
    }

    /// Sees it exactly.
    pub(crate) fn see(&mut self, pool: ResourceState) {
        *self = Self { rests: self.rests, ..Self::new(pool) };
    }

    /// Takes on another rate, having counted the hundredths that went by at the old one.
    fn turn(&mut self, pool: ResourceState) {
        self.seen = self.last_passed(pool.value).unwrap_or(self.seen);
        self.from = pool.value;
        self.rate = pool.regen;
    }

    fn reach_hundredth(&mut self, pool: ResourceState, now: Time) {
        // Rounding may leave the pool a hair short of the one that it is due at.
        if let Some(reached) = self.last_passed(pool.value).or(self.next_hundredth()) {
            self.seen = reached;
            self.from = reached;
            self.rests = now + Time::MILLISECOND;
        }
    }

    fn due(&self, id: &ResourceId, stats: &StatSheet) -> Time {
        let reached = self.next_hundredth().map(|next| stats.pool_reaches(id, next));
        reached.map_or(Time::FOREVER, |at| at.max(self.rests))
    }

    fn next_hundredth(&self) -> Option<f64> {
        if self.rate == 0.0 || self.cap == 0.0 {
            return None;
        }
        let from = self.in_hundredths(self.from);
        let next = if self.rate > 0.0 { floor(from) + 1.0 } else { ceil(from) - 1.0 };
        (0.0..=100.0).contains(&next).then(|| self.hundredth(next))
    }

    /// The last hundredth on the way to `value`, if there is one.
    fn last_passed(&self, value: f64) -> Option<f64> {
        if self.cap == 0.0 {
            return None;
        }
        let from = self.in_hundredths(self.from);
        let to = self.in_hundredths(value);
        if above(floor(to), from) {
            Some(self.hundredth(floor(to)))
        } else if above(from, ceil(to)) {
            Some(self.hundredth(ceil(to)))
        } else {
            None
        }
    }

    fn in_hundredths(&self, value: f64) -> f64 {
        value / self.cap * 100.0
    }

    fn hundredth(&self, count: f64) -> f64 {
        // Multiplying first keeps a round number round, unless it overflows.
        let exact = self.cap * count / 100.0;
        if count < 100.0 && exact.is_finite() { exact + 0.0 } else { self.cap * (count / 100.0) }
    }
}
