//! What the phase machine sees of a host, and of the host's other abilities.

use smallvec::SmallVec;
use zoa_conditions::InstanceId;
use zoa_stats::fault::MAX_COUNT;
use zoa_stats::{EventSink, StatId, Time, amount};

use super::{AbilityHost, bill_total, check_costs, time_of};
use crate::instance::Context;
use crate::numbers::{AbilityNumber, LeftToUser};
use crate::{AbilityEvent, AbilityInstance, AbilityView};

pub(crate) struct Hosted<'a, H> {
    pub(crate) host: &'a mut H,
    /// All but the ability that is being changed.
    pub(crate) others: AbilityView<'a>,
}

impl<H: AbilityHost> EventSink<AbilityEvent> for Hosted<'_, H> {
    #[inline(always)]
    fn raise(&mut self, event: AbilityEvent) {
        self.host.raise(event);
    }
}

impl<H: AbilityHost> Hosted<'_, H> {
    #[inline]
    pub(crate) fn catch_up(&mut self, ability: &AbilityInstance) {
        self.host.catch_up(self.others.with(ability));
    }
}

impl<H: AbilityHost> Context for Hosted<'_, H> {
    #[inline]
    fn speed(&self, stat: Option<&StatId>) -> f64 {
        self.host.stats().scale(stat)
    }

    #[inline(always)]
    fn time(&self, number: AbilityNumber<'_>, ability: &AbilityInstance) -> Time {
        time_of(number, ability, self.others.with(ability), self.host)
    }

    fn max_charges(&self, ability: &AbilityInstance) -> u32 {
        let written = ability.definition().schedule(ability.rank()).max_charges;
        if !ability.definition().leaves(LeftToUser::MAX_CHARGES) {
            return written;
        }
        let among = self.others.with(ability);
        let charges = self.host.number(AbilityNumber::MaxCharges, ability, among, written.into());
        (amount::floor(charges) as u32).clamp(1, MAX_COUNT)
    }

    fn can_pay(&self, ability: &AbilityInstance, per_tick: bool) -> bool {
        check_costs(ability, per_tick, self.others.with(ability), self.host).is_ok()
    }

    #[inline(always)]
    fn price(&self, ability: &AbilityInstance, per_tick: bool) -> SmallVec<[f64; 2]> {
        let mut amounts = SmallVec::new();
        for bill in ability.definition().bills(per_tick) {
            amounts.push(bill_total(bill, ability, self.others.with(ability), self.host));
        }
        amounts
    }

    #[inline]
    fn pay(&mut self, ability: &AbilityInstance, per_tick: bool, amounts: &[f64]) {
        for (bill, amount) in ability.definition().bills(per_tick).iter().zip(amounts) {
            self.host.begin_payment(ability, bill.resource(), *amount);
            self.host.consume_resource(bill.resource(), *amount);
        }
        self.catch_up(ability);
    }

    fn apply_conditions(&mut self, ability: &AbilityInstance) {
        for row in 0..ability.definition().applied_conditions.len() {
            self.host.apply_row(row, ability, self.others.with(ability));
        }
    }

    fn hold(&mut self, ability: &AbilityInstance) -> Box<[Option<InstanceId>]> {
        let rows = 0..ability.definition().held_conditions.len();
        rows.map(|row| self.host.hold_row(row, ability, self.others.with(ability))).collect()
    }

    fn follow_rank(&mut self, ability: &AbilityInstance, held: &[Option<InstanceId>]) {
        for (row, instance) in held.iter().enumerate() {
            if let Some(instance) = *instance
                && let Some(magnitude) =
                    self.host.held_magnitude(row, ability, self.others.with(ability))
            {
                let (conditions, stats, mut events) = self.host.conditions_mut();
                // One that has been dispelled does not come back.
                _ = conditions.set_magnitude(instance, magnitude, stats, &mut events);
            }
        }
    }

    fn let_go(&mut self, ability: &AbilityInstance) {
        {
            let (conditions, stats, mut events) = self.host.conditions_mut();
            conditions.let_go(ability.definition().source(), stats, &mut events);
        }
        self.catch_up(ability);
    }

    #[inline]
    fn make_effect(&mut self, ability: &AbilityInstance) {
        self.host.take_effect(ability);
    }
}
