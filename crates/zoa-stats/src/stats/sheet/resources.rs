//! A sheet's pools.
//!
//! A pool follows its cap and its rate when the sheet is next advanced, spent from or restored, and
//! reads as if it already had. So taking a bonus off and an equal one on loses nothing.

use super::StatSheet;
use crate::amount::{self, max};
use crate::stats::pool::Pool;
use crate::{
    AsId, Emptied, EventSink, Faults, Resource, ResourceId, ResourceState, StatError, Time, kind,
};

impl StatSheet {
    /// Declares a resource on this sheet alone, with its two stats, and fills it to its start.
    ///
    /// # Errors
    /// Every fault in the definition.
    pub fn declare_resource(
        &mut self,
        id: impl Into<ResourceId>,
        resource: Resource,
    ) -> Result<(), Faults> {
        let id = id.into();
        let mut builder = self.schema.to_builder();
        builder.resources.retain(|(other, _)| *other != id);
        self.redeclare(builder.resource(&id, resource))?;
        if let Some(resource) = self.schema.0.resources.position(&id) {
            let index = self.pool_index(resource);
            self.pools[index].1 = self.filled_pool(resource);
            self.reschedule();
        }
        Ok(())
    }

    /// A resource as it is now, or `None` if the sheet lacks it.
    #[inline(always)]
    pub fn resource(&self, resource: impl AsId<kind::Resource>) -> Option<ResourceState> {
        Some(self.state(self.schema.0.resources.position(resource)?))
    }

    /// Every resource as it is now, by id.
    pub fn resources(&self) -> impl Iterator<Item = (&ResourceId, ResourceState)> {
        self.schema.0.resources.keys().enumerate().map(|(resource, id)| (id, self.state(resource)))
    }

    /// When regenerating or draining brings a pool to an amount: now if it is there or past it, and
    /// [`Time::FOREVER`] if it never will.
    #[doc(hidden)]
    pub fn pool_reaches(&self, resource: &ResourceId, amount: f64) -> Time {
        match self.schema.0.resources.position(resource) {
            Some(resource) => self.followed_pool(resource).reaches(amount, self.now()),
            None => Time::FOREVER,
        }
    }

    /// The dry run of [`spend`](Self::spend).
    ///
    /// # Errors
    /// If the pool holds too little or does not exist, or the amount is not finite.
    #[inline]
    pub fn check_spend(
        &self,
        resource: impl AsId<kind::Resource>,
        amount: f64,
    ) -> Result<(), StatError> {
        self.find_payer(resource, amount).map(drop)
    }

    /// The position of a resource that holds enough, and what it holds.
    #[inline(always)]
    fn find_payer(
        &self,
        resource: impl AsId<kind::Resource>,
        amount: f64,
    ) -> Result<(usize, f64), StatError> {
        let index = self.find_resource(resource, amount)?;
        let have = self.state(index).value;
        if amount::at_least(have, amount) {
            return Ok((index, have));
        }
        let resource = self.schema.0.resources.at(index).0.clone();
        Err(StatError::NotEnough { resource, need: amount, have })
    }

    /// Takes all of `amount` from a pool, or nothing. Less than 0 counts as 0.
    ///
    /// # Errors
    /// As [`check_spend`](Self::check_spend).
    #[inline]
    pub fn spend(
        &mut self,
        resource: impl AsId<kind::Resource>,
        amount: f64,
        events: &mut impl EventSink<Emptied>,
    ) -> Result<(), StatError> {
        let (resource, have) = self.find_payer(resource, amount)?;
        self.change_pool(resource, Some(have), -max(amount, 0.0), events);
        Ok(())
    }

    /// Adds to a pool, or with a negative amount takes from it, as far as its bounds allow.
    /// Returns the change that it made.
    ///
    /// # Errors
    /// If the pool does not exist, or the amount is not finite.
    #[inline(always)]
    pub fn restore(
        &mut self,
        resource: impl AsId<kind::Resource>,
        amount: f64,
        events: &mut impl EventSink<Emptied>,
    ) -> Result<f64, StatError> {
        let resource = self.find_resource(resource, amount)?;
        Ok(self.change_pool(resource, None, amount, events))
    }

    /// `holds` is its value now, if the caller has worked that out already.
    #[inline]
    fn change_pool(
        &mut self,
        resource: usize,
        holds: Option<f64>,
        amount: f64,
        events: &mut impl EventSink<Emptied>,
    ) -> f64 {
        self.settle_pools(events);
        if amount == 0.0 {
            return 0.0;
        }
        let (now, index) = (self.now(), self.pool_index(resource));
        let (id, declared) = self.schema.0.resources.at(resource);
        let pool = &mut self.pools[index].1;
        let drains = pool.drains();
        let before = holds.unwrap_or_else(|| pool.value(now));
        let (change, emptied) = pool.change_by(before, amount, declared.regen_delay, now);
        if emptied {
            events.raise(Emptied { at: now, resource: id.clone() });
        }
        if drains {
            self.reschedule();
        }
        change
    }

    /// Starts a pool's `regen_delay` again, as a blow that finds a barrier empty does.
    ///
    /// # Errors
    /// If the pool does not exist.
    pub fn delay_regen(&mut self, resource: impl AsId<kind::Resource>) -> Result<(), StatError> {
        let resource = self.find_resource(resource, 0.0)?;
        let (now, index) = (self.now(), self.pool_index(resource));
        self.pools[index].1.delay_regen(self.schema.0.resources.at(resource).1.regen_delay, now);
        self.reschedule();
        Ok(())
    }

    /// Puts every pool at its start, cut to its cap, as on spawning. It raises nothing.
    pub fn refill(&mut self) {
        let schema = self.schema.clone();
        for resource in &schema.0.draining {
            self.pool_index(*resource);
        }
        for index in 0..self.pools.len() {
            self.pools[index].1 = self.filled_pool(self.pools[index].0);
        }
        (self.filled, self.pools_are_stale) = (self.now(), false);
        self.reschedule();
    }

    /// Empties the pools that have drained by this instant: one step of [`advance`](Self::advance).
    #[inline]
    pub fn settle_drains(&mut self, events: &mut impl EventSink<Emptied>) {
        if !self.clock.is_due() {
            return;
        }
        let now = self.now();
        for (resource, pool) in self.pools.iter_mut().filter(|(_, pool)| pool.due() <= now) {
            pool.drain(now);
            events.raise(Emptied {
                at: now,
                resource: self.schema.0.resources.at(*resource).0.clone(),
            });
        }
        self.reschedule();
    }

    /// Lets the pools follow their caps and rates: one step of [`advance`](Self::advance).
    #[inline]
    pub fn settle_pools(&mut self, events: &mut impl EventSink<Emptied>) {
        if self.pools_are_stale {
            self.follow_stats(events);
        }
    }

    #[inline(never)]
    fn follow_stats(&mut self, events: &mut impl EventSink<Emptied>) {
        self.pools_are_stale = false;
        for index in 0..self.pools.len() {
            let (resource, mut pool) = self.pools[index];
            if self.follow(resource, &mut pool) {
                events.raise(Emptied {
                    at: self.now(),
                    resource: self.schema.0.resources.at(resource).0.clone(),
                });
            }
            self.pools[index].1 = pool;
        }
        self.reschedule();
    }

    #[inline(never)]
    pub(super) fn mark_stale(&mut self, resource: usize) {
        self.pool_index(resource);
        self.pools_are_stale = true;
        self.clock.due = self.now();
    }

    /// The position of a resource's pool, which is made if there is none.
    #[inline]
    pub(super) fn pool_index(&mut self, resource: usize) -> usize {
        self.find_pool(resource).unwrap_or_else(|| self.make_pool(resource))
    }

    #[cold]
    fn make_pool(&mut self, resource: usize) -> usize {
        let index = self.pools.partition_point(|(other, _)| *other < resource);
        if self.pools.is_empty() {
            // Whoever uses one pool soon uses the others, unless a game has a great many.
            self.pools.reserve_exact(self.schema.0.resources.len().min(4));
        }
        self.pools.insert(index, (resource, self.untouched_pool(resource)));
        index
    }

    #[inline]
    fn find_pool(&self, resource: usize) -> Option<usize> {
        self.pools.iter().position(|(other, _)| *other == resource)
    }

    #[inline]
    pub(super) fn pool(&self, resource: usize) -> Pool {
        self.find_pool(resource)
            .map_or_else(|| self.untouched_pool(resource), |index| self.pools[index].1)
    }

    #[inline(always)]
    fn find_resource(
        &self,
        id: impl AsId<kind::Resource>,
        amount: f64,
    ) -> Result<usize, StatError> {
        StatError::check_finite(amount)?;
        match self.schema.0.resources.position(&id) {
            Some(position) => Ok(position),
            None => Err(StatError::UnknownResource(id.to_id())),
        }
    }

    #[inline(always)]
    pub(super) fn state(&self, resource: usize) -> ResourceState {
        match self.find_pool(resource) {
            Some(index) if !self.pools_are_stale => self.pools[index].1.state(self.now()),
            _ => self.followed_pool(resource).state(self.now()),
        }
    }

    #[inline(never)]
    fn followed_pool(&self, resource: usize) -> Pool {
        let mut pool = self.pool(resource);
        if self.pools_are_stale {
            self.follow(resource, &mut pool);
        }
        pool
    }

    fn follow(&self, resource: usize, pool: &mut Pool) -> bool {
        let declared = self.schema.0.resources.at(resource).1;
        let [cap, rate] = [&declared.max_stat, &declared.regen_stat].map(|stat| self.value(stat));
        let policy = declared.resource.on_max_change;
        pool.follow(cap.unwrap_or(0.0), rate.unwrap_or(0.0), policy, self.now())
    }

    pub(super) fn filled_pool(&self, resource: usize) -> Pool {
        let declared = self.schema.0.resources.at(resource).1;
        let [cap, rate] = [&declared.max_stat, &declared.regen_stat].map(|stat| self.value(stat));
        Pool::new(declared.resource.start, cap.unwrap_or(0.0), rate.unwrap_or(0.0), self.now())
    }

    #[inline]
    pub(super) fn untouched_pool(&self, resource: usize) -> Pool {
        let declared = self.schema.0.resources.at(resource).1;
        Pool::new(declared.resource.start, declared.cap, declared.rate, self.filled)
    }
}
