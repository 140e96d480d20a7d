//! The seam between an [`AbilitySet`](crate::AbilitySet) and the entity that has it.

mod hosted;

pub(crate) use hosted::Hosted;
use zoa_conditions::{ConditionEvent, ConditionSet, InstanceId};
use zoa_stats::{EventSink, ResourceId, StatSheet, Time, amount};

use crate::cost::Bill;
use crate::numbers::{AbilityNumber, LeftToUser};
use crate::{AbilityEvent, AbilityId, AbilityInstance, AbilityRefusal, AbilityView};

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

    /// Works out a number that an ability leaves to its user. `written` is the definition's.
    #[doc(hidden)]
    fn number(
        &self,
        _number: AbilityNumber<'_>,
        _ability: &AbilityInstance,
        _among: AbilityView<'_>,
        written: f64,
    ) -> f64 {
        written
    }

    /// The gate's last test before the costs, if the ability leaves one to its user.
    #[doc(hidden)]
    fn check_use(
        &self,
        _: &AbilityInstance,
        _among: AbilityView<'_>,
    ) -> Result<(), AbilityRefusal> {
        Ok(())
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

    /// Puts on one row of `applied_conditions`.
    #[doc(hidden)]
    fn apply_row(&mut self, row: usize, ability: &AbilityInstance, _among: AbilityView<'_>) {
        let definition = ability.definition();
        let (conditions, stats, mut events) = self.conditions_mut();
        let row = &definition.applied_conditions[row];
        let application = row.application(ability.rank(), stats, definition.source());
        // A refused condition does not stop the ability.
        _ = conditions.apply(application, stats, &mut events);
    }

    /// Puts on one row of `held_conditions`, and gives its instance if it lands.
    #[doc(hidden)]
    fn hold_row(
        &mut self,
        row: usize,
        ability: &AbilityInstance,
        _among: AbilityView<'_>,
    ) -> Option<InstanceId> {
        let definition = ability.definition();
        let (conditions, stats, mut events) = self.conditions_mut();
        let row = &definition.held_conditions[row];
        let application = row.application(ability.rank(), stats, definition.source());
        conditions.hold(application, stats, &mut events).ok()
    }

    /// The magnitude of one row of `held_conditions` after a change of rank, if the row gives one.
    #[doc(hidden)]
    fn held_magnitude(
        &mut self,
        row: usize,
        ability: &AbilityInstance,
        _among: AbilityView<'_>,
    ) -> Option<f64> {
        Some(ability.definition().held_conditions[row].magnitude.as_ref()?.at(ability.rank()))
    }

    /// An ability is about to pay this much.
    #[doc(hidden)]
    fn begin_payment(&mut self, _: &AbilityInstance, _resource: &ResourceId, _amount: f64) {}

    /// An ability has been granted, has another rank or, with no rank, has been revoked. `place` is
    /// its place in the order first granted.
    #[doc(hidden)]
    fn follow_grant(&mut self, _ability: &AbilityId, _place: usize, _rank: Option<u32>) {}

    /// An ability has changed its user, and may go on to ask for numbers that rest on that.
    #[doc(hidden)]
    fn catch_up(&mut self, _among: AbilityView<'_>) {}
}

/// Tests the one-off or the per-tick costs.
#[inline]
pub(crate) fn check_costs(
    ability: &AbilityInstance,
    per_tick: bool,
    among: AbilityView<'_>,
    user: &impl AbilityUser,
) -> Result<(), AbilityRefusal> {
    for bill in ability.definition().bills(per_tick) {
        let (resource, need) = (bill.resource(), bill_total(bill, ability, among, user));
        if !user.has_resource(resource, need) {
            let have = user.resource(resource);
            return Err(AbilityRefusal::Cost { resource: resource.clone(), need, have });
        }
    }
    Ok(())
}

#[inline(always)]
pub(crate) fn bill_total(
    bill: &Bill,
    ability: &AbilityInstance,
    among: AbilityView<'_>,
    user: &impl AbilityUser,
) -> f64 {
    let written = bill.total(ability.rank(), user.stats());
    if !ability.definition().leaves(LeftToUser::COSTS) {
        return written;
    }
    let number = AbilityNumber::Cost { resource: bill.resource(), per_tick: bill.is_per_tick() };
    amount::not_negative(user.number(number, ability, among, written))
}

/// How long one of an ability's timers would run if it started now, at its plain speed.
#[inline(always)]
pub(crate) fn time_of(
    number: AbilityNumber<'_>,
    ability: &AbilityInstance,
    among: AbilityView<'_>,
    user: &impl AbilityUser,
) -> Time {
    let written = ability.definition().written_time(number, ability.rank());
    // A toggle's Active has no length to work out, and an ability without ticks no period.
    if !ability.definition().leaves(number.flag()) || written == Time::FOREVER {
        return written;
    }
    let seconds = user.number(number, ability, among, written.as_secs());
    let least = if number == AbilityNumber::TickEvery { Time::MILLISECOND } else { Time::ZERO };
    Time::saturating_from_secs(seconds).clamp(least, Time::LIMIT)
}
