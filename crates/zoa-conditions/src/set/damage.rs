//! What damage does to conditions: shields take it, and some break.

use smallvec::SmallVec;
use zoa_stats::{EventSink, amount};

use super::ConditionSet;
use crate::catalog::Traits;
use crate::instance::Instance;
use crate::{ConditionEvent, ConditionHolder, InstanceId, Removal};

impl ConditionSet {
    /// The dry run of [`absorb`](Self::absorb): what would get past the shields.
    pub fn unabsorbed(&self, damage: f64) -> f64 {
        self.unabsorbed_without(&[], damage)
    }

    /// The same, for a blow that passes some shields by.
    #[doc(hidden)]
    #[inline]
    pub fn unabsorbed_without(&self, passed: &[InstanceId], damage: f64) -> f64 {
        if !self.instances.may_have(Traits::SHIELD) {
            return amount::not_negative(damage);
        }
        self.share_out(passed, damage).1
    }

    /// Lets the shields that are in force take a blow, the soonest to expire first, and removes
    /// those that it uses up. Returns what gets past them. Damage below 0, or NaN, counts as 0.
    pub fn absorb(
        &mut self,
        damage: f64,
        holder: &mut impl ConditionHolder,
        events: &mut impl EventSink<ConditionEvent>,
    ) -> f64 {
        self.absorb_without(&[], damage, holder, events)
    }

    /// The same, for a blow that passes some shields by.
    #[doc(hidden)]
    #[inline]
    pub fn absorb_without(
        &mut self,
        passed: &[InstanceId],
        damage: f64,
        holder: &mut impl ConditionHolder,
        events: &mut impl EventSink<ConditionEvent>,
    ) -> f64 {
        if !self.instances.may_have(Traits::SHIELD) {
            return amount::not_negative(damage);
        }
        self.wear_shields(passed, damage, holder, events)
    }

    #[inline(never)]
    fn wear_shields(
        &mut self,
        passed: &[InstanceId],
        damage: f64,
        holder: &mut impl ConditionHolder,
        events: &mut impl EventSink<ConditionEvent>,
    ) -> f64 {
        let (shares, rest) = self.share_out(passed, damage);
        let mut used_up = SmallVec::<[_; 4]>::new();
        for (index, share) in shares {
            let instance = &mut self.instances[index];
            if amount::at_least(share, instance.shield) {
                used_up.push(instance.id);
            }
            instance.shield -= share;
        }
        if used_up.is_empty() {
            return rest;
        }
        used_up.sort_unstable();
        let goes = |it: &Instance| used_up.binary_search(&it.id).is_ok();
        self.remove_batch(Removal::UsedUp, goes, holder, events);
        rest
    }

    /// Removes the instances that break on damage, suppressed or not. Says how many there were.
    #[inline]
    pub fn break_on_damage(
        &mut self,
        holder: &mut impl ConditionHolder,
        events: &mut impl EventSink<ConditionEvent>,
    ) -> usize {
        if !self.instances.may_have(Traits::BREAKS_ON_DAMAGE) {
            return 0;
        }
        self.remove_batch(Removal::Broken, |it| it.definition().break_on_damage, holder, events)
    }

    /// What each shield that a blow reaches takes of it, and what is left.
    fn share_out(&self, passed: &[InstanceId], damage: f64) -> (SmallVec<[(usize, f64); 4]>, f64) {
        let shields = self.instances.of_conditions(|known| known.traits.contains(Traits::SHIELD));
        let shields = shields.filter(|(_, it)| it.in_force && !passed.contains(&it.id));
        let mut shares: SmallVec<[_; 4]> = shields.map(|(index, it)| (index, it.shield)).collect();
        shares.sort_unstable_by_key(|&(index, _)| (self.instances[index].ends, index));

        let mut rest = amount::not_negative(damage);
        shares.retain(|(_, share)| {
            let reached = rest > 0.0;
            let covers = amount::at_least(*share, rest);
            *share = amount::min(*share, rest);
            rest = if covers { 0.0 } else { rest - *share };
            reached
        });
        (shares, rest)
    }
}
