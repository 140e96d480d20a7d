//! One entity of a tracker: its abilities, conditions and stats on one clock.

use zoa_conditions::{ConditionCatalog, ConditionEvent, ConditionSet};
use zoa_stats::{Clock, EventSink, ResourceId, StatSchema, StatSheet, Time};

use super::TrackerEvent;
use super::event::Tagged;
use crate::{AbilityEvent, AbilityHost, AbilityResourceProvider, AbilitySet, AbilityUser};

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Entity {
    pub(super) abilities: AbilitySet,
    pub(super) body: Body,
    pub(super) serial: u64,
    /// How far its clock is ahead of the tracker's.
    pub(super) ahead: Time,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Body {
    pub(super) stats: StatSheet,
    pub(super) conditions: ConditionSet,
}

impl Entity {
    pub(super) fn new(
        serial: u64,
        schema: &StatSchema,
        catalog: &ConditionCatalog,
        now: Time,
    ) -> Self {
        let body = Body {
            stats: StatSheet::starting_at(schema, now),
            conditions: ConditionSet::new(catalog),
        };
        Self { abilities: AbilitySet::new(), body, serial, ahead: Time::ZERO }
    }

    pub(super) fn due(&self) -> Time {
        Clock::first_due(self.clocks())
    }

    pub(super) fn place_in_queue(&self) -> (Time, u64) {
        (self.due() - self.ahead, self.serial)
    }

    pub(super) fn catch_up(&self, tracker_time: Time) {
        Clock::wait_together(self.clocks(), tracker_time + self.ahead);
    }

    /// Runs an action and its consequences.
    pub(super) fn act<E: Clone, R: AbilityResourceProvider<E>, S: EventSink<TrackerEvent<E>>, T>(
        &mut self,
        id: &E,
        resources: &mut R,
        events: &mut S,
        action: impl FnOnce(&mut AbilitySet, &mut Host<'_, E, R, S>) -> T,
    ) -> T {
        let host = &mut Host { id, body: &mut self.body, resources, events };
        let result = action(&mut self.abilities, host);
        host.follow_up(&mut self.abilities);
        result
    }

    pub(super) fn run_ahead<E: Clone>(
        &mut self,
        span: Time,
        id: &E,
        resources: &mut impl AbilityResourceProvider<E>,
        events: &mut impl EventSink<TrackerEvent<E>>,
    ) {
        let end = self.abilities.clock().after(span);
        self.ahead += end - self.abilities.now();
        while Clock::wait_together(self.clocks(), end) {
            Host { id, body: &mut self.body, resources, events }.settle(&mut self.abilities);
        }
    }

    fn clocks(&self) -> [&Clock; 3] {
        [self.body.stats.clock(), self.body.conditions.clock(), self.abilities.clock()]
    }
}

/// An entity as the gate reads it.
pub(super) struct User<'a, E, R> {
    pub(super) id: &'a E,
    pub(super) body: &'a Body,
    pub(super) resources: &'a R,
}

impl<E, R: AbilityResourceProvider<E>> AbilityUser for User<'_, E, R> {
    fn stats(&self) -> &StatSheet {
        &self.body.stats
    }

    fn conditions(&self) -> &ConditionSet {
        &self.body.conditions
    }

    fn resource(&self, resource: &ResourceId) -> f64 {
        let own = self.body.stats.resource(resource);
        own.map_or_else(|| self.resources.resource(self.id, resource), |pool| pool.value)
    }

    fn has_resource(&self, resource: &ResourceId, amount: f64) -> bool {
        match self.body.stats.resource(resource) {
            Some(_) => self.body.stats.check_spend(resource, amount).is_ok(),
            None => self.resources.has_resource(self.id, resource, amount),
        }
    }
}

/// An entity as its abilities change it.
pub(super) struct Host<'a, E, R, S> {
    pub(super) id: &'a E,
    pub(super) body: &'a mut Body,
    pub(super) resources: &'a mut R,
    pub(super) events: &'a mut S,
}

impl<E: Clone, R: AbilityResourceProvider<E>, S: EventSink<TrackerEvent<E>>> Host<'_, E, R, S> {
    /// Settles the present instant, until nothing more is due in it.
    fn settle(&mut self, abilities: &mut AbilitySet) {
        while self.body.stats.clock().is_due()
            || self.body.conditions.clock().is_due()
            || abilities.clock().is_due()
        {
            let (Body { stats, conditions }, events) =
                (&mut *self.body, &mut Tagged(self.id, self.events));
            stats.settle_drains(events);
            conditions.begin_instant();
            while conditions.settle_next_tick(events) {}
            conditions.settle_expiries(stats, events);
            stats.settle_expiries();
            self.follow_up(abilities);
            while abilities.settle_next(self) {
                self.follow_up(abilities);
            }
        }
    }

    fn follow_up(&mut self, abilities: &mut AbilitySet) {
        loop {
            self.body.stats.settle_pools(&mut Tagged(self.id, self.events));
            abilities.follow_speeds(self);
            if !abilities.cancel_blocked(self) {
                break;
            }
        }
    }

    fn user(&self) -> User<'_, E, R> {
        User { id: self.id, body: self.body, resources: self.resources }
    }
}

impl<E: Clone, R: AbilityResourceProvider<E>, S: EventSink<TrackerEvent<E>>> AbilityUser
    for Host<'_, E, R, S>
{
    fn stats(&self) -> &StatSheet {
        &self.body.stats
    }

    fn conditions(&self) -> &ConditionSet {
        &self.body.conditions
    }

    fn resource(&self, resource: &ResourceId) -> f64 {
        self.user().resource(resource)
    }

    fn has_resource(&self, resource: &ResourceId, amount: f64) -> bool {
        self.user().has_resource(resource, amount)
    }
}

impl<E: Clone, R, S: EventSink<TrackerEvent<E>>> EventSink<AbilityEvent> for Host<'_, E, R, S> {
    fn raise(&mut self, event: AbilityEvent) {
        Tagged(self.id, self.events).raise(event);
    }
}

impl<E: Clone, R: AbilityResourceProvider<E>, S: EventSink<TrackerEvent<E>>> AbilityHost
    for Host<'_, E, R, S>
{
    fn consume_resource(&mut self, resource: &ResourceId, amount: f64) {
        // The gate has agreed, so the sheet refuses only a resource that is not its own.
        if self.body.stats.spend(resource, amount, &mut Tagged(self.id, self.events)).is_err() {
            self.resources.consume_resource(self.id, resource, amount);
        }
    }

    fn conditions_mut(
        &mut self,
    ) -> (&mut ConditionSet, &mut StatSheet, impl EventSink<ConditionEvent>) {
        (&mut self.body.conditions, &mut self.body.stats, Tagged(self.id, &mut *self.events))
    }
}
