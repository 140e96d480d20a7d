//! Which instances are in force: suppression and groups.

use smallvec::SmallVec;
use zoa_stats::{EventSink, Time, amount};

use super::ConditionSet;
use crate::catalog::Known;
use crate::instance::Instance;
use crate::{ConditionEvent, ConditionEventKind, ConditionHolder};

impl ConditionSet {
    /// Ends an application or a batch of removals, and reports the net change of what is in force.
    pub(super) fn conclude(
        &mut self,
        holder: &mut impl ConditionHolder,
        events: &mut impl EventSink<ConditionEvent>,
    ) {
        self.decide_force(holder);
        let now = self.now();
        for instance in self.instances.iter_mut().filter(|it| it.in_force != it.reported_in_force) {
            instance.reported_in_force = instance.in_force;
            let kind = match instance.in_force {
                true => ConditionEventKind::Resumed,
                false => ConditionEventKind::Suppressed,
            };
            events.raise(instance.event(kind, now));
        }
        self.reschedule();
    }

    pub(super) fn decide_force(&mut self, holder: &mut impl ConditionHolder) {
        let may_yield = |it: &Instance| {
            it.definition().group.is_some() || !it.definition().suppressed_by.is_empty()
        };
        if !self.instances.iter().any(may_yield) {
            return;
        }
        let (verdicts, now) = (self.verdicts(), self.now());
        for (instance, in_force) in self.instances.iter_mut().zip(verdicts) {
            if instance.in_force == in_force {
                continue;
            }
            instance.in_force = in_force;
            instance.contribute(holder);
            if in_force {
                // A beat at this very instant counts only if the instance's turn is still to come.
                let has_turn = self.ticking.is_some_and(|next| next <= instance.id);
                instance.skip_to(now + Time::from_units(u64::from(!has_turn)));
            }
        }
    }

    /// For each instance, whether it should be in force.
    fn verdicts(&self) -> SmallVec<[bool; 32]> {
        let mut present = SmallVec::<[&Known; 16]>::new();
        for instance in &self.instances {
            if !present.iter().any(|known| known.id == instance.known.id) {
                present.push(&instance.known);
            }
        }
        let is_free = |it: &Instance| {
            let suppressors = &it.definition().suppressed_by;
            !present.iter().any(|other| other.id != it.known.id && other.matches_any(suppressors))
        };
        let mut verdicts: SmallVec<[_; 32]> = self.instances.iter().map(is_free).collect();

        let mut leaders = SmallVec::<[usize; 8]>::new();
        for (index, instance) in self.instances.iter().enumerate() {
            let group = &instance.definition().group;
            if group.is_none() || !verdicts[index] {
                continue;
            }
            match leaders.iter_mut().find(|it| self.instances[**it].definition().group == *group) {
                None => leaders.push(index),
                Some(leader) if outranks(&self.instances[*leader], instance) => {
                    verdicts[index] = false
                }
                Some(leader) => verdicts[std::mem::replace(leader, index)] = false,
            }
        }
        verdicts
    }
}

/// Whether an instance holds its group against a newer one.
fn outranks(older: &Instance, newer: &Instance) -> bool {
    let by_priority = older.definition().priority.cmp(&newer.definition().priority);
    by_priority.is_gt() || (by_priority.is_eq() && amount::above(older.magnitude, newer.magnitude))
}
