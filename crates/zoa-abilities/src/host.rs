//! The seam between an [`AbilitySet`](crate::AbilitySet) and the entity that has it.

use zoa_conditions::{ConditionEvent, ConditionSet, InstanceId};
use zoa_stats::{EventSink, ResourceId, StatId, StatSheet, amount};

use crate::instance::Context;
use crate::{AbilityDefinition, AbilityEvent, AbilityId, AbilityInstance, AbilityRefusal};

/// What the gate reads of the entity that uses an ability.
///
/// [`AbilityTracker`](crate::AbilityTracker) provides this and [`AbilityHost`]. Implement them only
/// to keep an [`AbilitySet`](crate::AbilitySet) in an entity of your own.
pub trait AbilityUser {
    /// Its stats.
    fn stats(&self) -> &StatSheet;

    /// Its conditions.
    fn conditions(&self) -> &ConditionSet;

    /// What it has of a resource.
    fn resource(&self, resource: &ResourceId) -> f64;

    /// Whether it can pay this much.
    #[inline]
    fn has_resource(&self, resource: &ResourceId, amount: f64) -> bool {
        amount::at_least(self.resource(resource), amount)
    }
}

/// What abilities do to the entity that uses them.
pub trait AbilityHost: AbilityUser + EventSink<AbilityEvent> {
    /// Takes a payment that [`has_resource`](AbilityUser::has_resource) has agreed to.
    fn consume_resource(&mut self, resource: &ResourceId, amount: f64);

    /// Its conditions to change, with the stats and the buffer that those calls take.
    fn conditions_mut(
        &mut self,
    ) -> (&mut ConditionSet, &mut StatSheet, impl EventSink<ConditionEvent>);

    /// The gate has let an ability through: the moment to note what it is aimed at.
    fn begin_use(&mut self, _ability: &AbilityInstance) {}

    /// Where its effect belongs: once for each tick if it has ticks, and otherwise once as it fires.
    fn take_effect(&mut self, _ability: &AbilityInstance) {}

    /// Whether a passive that has just been granted may put its conditions on. A host whose
    /// conditions grant abilities says no the second time in one action, so that they come to rest.
    fn may_hold(&mut self, _passive: &AbilityId) -> bool {
        true
    }
}

/// Tests the one-off or the per-tick costs.
#[inline]
pub(crate) fn check_costs(
    ability: &AbilityInstance,
    per_tick: bool,
    user: &impl AbilityUser,
) -> Result<(), AbilityRefusal> {
    for bill in ability.definition().bills(per_tick) {
        let (resource, need) = (bill.resource(), bill.total(ability.rank(), user.stats()));
        if !user.has_resource(resource, need) {
            let have = user.resource(resource);
            return Err(AbilityRefusal::Cost { resource: resource.clone(), need, have });
        }
    }
    Ok(())
}

impl<H: AbilityHost> Context for H {
    #[inline]
    fn speed(&self, stat: Option<&StatId>) -> f64 {
        self.stats().scale(stat)
    }

    fn can_pay(&self, ability: &AbilityInstance, per_tick: bool) -> bool {
        check_costs(ability, per_tick, self).is_ok()
    }

    #[inline]
    fn pay(&mut self, ability: &AbilityInstance, per_tick: bool) {
        for bill in ability.definition().bills(per_tick) {
            self.consume_resource(bill.resource(), bill.total(ability.rank(), self.stats()));
        }
    }

    fn apply_conditions(&mut self, definition: &AbilityDefinition, rank: u32) {
        let (conditions, stats, mut events) = self.conditions_mut();
        for row in &definition.applied_conditions {
            // A refused condition does not stop the ability.
            _ = conditions.apply(
                row.application(rank, stats, definition.source()),
                stats,
                &mut events,
            );
        }
    }

    fn hold(&mut self, definition: &AbilityDefinition, rank: u32) -> Box<[Option<InstanceId>]> {
        let (conditions, stats, mut events) = self.conditions_mut();
        let rows = definition.held_conditions.iter();
        rows.map(|row| {
            conditions
                .hold(row.application(rank, stats, definition.source()), stats, &mut events)
                .ok()
        })
        .collect()
    }

    fn follow_rank(
        &mut self,
        definition: &AbilityDefinition,
        rank: u32,
        held: &[Option<InstanceId>],
    ) {
        let (conditions, stats, mut events) = self.conditions_mut();
        for (row, instance) in definition.held_conditions.iter().zip(held) {
            if let Some((magnitude, instance)) = row.magnitude.as_ref().zip(*instance) {
                // One that has been dispelled does not come back.
                _ = conditions.set_magnitude(instance, magnitude.at(rank), stats, &mut events);
            }
        }
    }

    fn let_go(&mut self, definition: &AbilityDefinition) {
        let (conditions, stats, mut events) = self.conditions_mut();
        conditions.let_go(definition.source(), stats, &mut events);
    }

    #[inline]
    fn make_effect(&mut self, ability: &AbilityInstance) {
        self.take_effect(ability);
    }
}
