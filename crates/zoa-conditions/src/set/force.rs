//! Which instances are in force: suppression and groups.

use smallvec::SmallVec;
use zoa_stats::{EventSink, Time, amount};

use super::ConditionSet;
use crate::catalog::Known;
use crate::instance::Instance;
use crate::{ConditionEvent, ConditionEventKind, ConditionHolder};

impl ConditionSet {
    /// Ends an application or a batch of removals, and reports the net change of what is in force.
    #[inline]
    pub(super) fn conclude(
        &mut self,
        holder: &mut impl ConditionHolder,
        events: &mut impl EventSink<ConditionEvent>,
    ) {
        self.instances.tidy();
        self.decide_force(holder);
        if std::mem::take(&mut self.instances.has_unreported) {
            self.report_force(events);
        }
        self.reschedule();
    }

    fn report_force(&mut self, events: &mut impl EventSink<ConditionEvent>) {
        let now = self.now();
        for index in self.instances.positions() {
            if self.instances.get(index).is_none_or(|it| it.in_force == it.reported_in_force) {
                continue;
            }
            let instance = &mut self.instances[index];
            instance.reported_in_force = instance.in_force;
            let kind = match instance.in_force {
                true => ConditionEventKind::Resumed,
                false => ConditionEventKind::Suppressed,
            };
            events.raise(instance.event(kind, now));
        }
    }

    #[inline]
    pub(super) fn decide_force(&mut self, holder: &mut impl ConditionHolder) {
        if self.instances.may_change_force() {
            self.follow_verdicts(holder);
        }
    }

    fn follow_verdicts(&mut self, holder: &mut impl ConditionHolder) {
        let now = self.now();
        for (index, in_force) in self.verdicts().into_iter().enumerate() {
            if self.instances.get(index).is_none_or(|it| it.in_force == in_force) {
                continue;
            }
            self.instances.has_unreported = true;
            let instance = &mut self.instances[index];
            instance.in_force = in_force;
            instance.contribute(holder);
            if in_force {
                // A beat at this very instant counts only if the instance's turn is still to come.
                let has_turn = self.next_to_tick <= instance.id;
                instance.skip_to(now + Time::from_units(u64::from(!has_turn)));
            }
        }
    }

    /// For each position in the list, whether an instance there should be in force.
    fn verdicts(&self) -> SmallVec<[bool; 32]> {
        let mut present = SmallVec::<[&Known; 16]>::new();
        for instance in self.instances.iter() {
            if !present.iter().any(|known| known.is(&instance.known)) {
                present.push(&instance.known);
            }
        }
        let is_free = |it: &Instance| {
            let suppressors = &it.definition().suppressed_by;
            !present.iter().any(|other| !other.is(&it.known) && other.matches_any(suppressors))
        };
        let positions = self.instances.positions();
        let mut verdicts: SmallVec<[_; 32]> =
            positions.map(|index| self.instances.get(index).is_some_and(is_free)).collect();

        let mut leaders = SmallVec::<[usize; 8]>::new();
        for index in self.instances.positions() {
            let instance = &self.instances[index];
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
