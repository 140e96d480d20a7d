//! Letting time pass: ticks first, then what runs out.

use zoa_stats::{EventSink, Time};

use super::ConditionSet;
use crate::{ConditionEvent, ConditionEventKind, ConditionHolder, InstanceId, Removal};

impl ConditionSet {
    /// Lets time pass. Each tick and expiry comes at its exact time, however long the step.
    ///
    /// It does not advance the holder. To keep a sheet's pools exact, stop at each
    /// [`next_due`](Self::next_due) of either.
    pub fn advance(
        &mut self,
        span: impl Into<Time>,
        holder: &mut impl ConditionHolder,
        events: &mut impl EventSink<ConditionEvent>,
    ) {
        let end = self.clock.after(span);
        while self.clock.wait_until(end) {
            self.begin_instant();
            while self.settle_next_tick(events) {}
            self.settle_expiries(holder, events);
        }
    }

    /// The first step of [`advance`](Self::advance) at an instant: gives each instance a turn to
    /// tick.
    ///
    /// The steps are for code that runs the set on one clock with other rules, and reacts to each
    /// tick before the next.
    #[inline]
    pub fn begin_instant(&mut self) {
        self.ticking = Some(InstanceId::default());
    }

    /// The second step: raises the oldest tick that is due, and says whether there was one.
    pub fn settle_next_tick(&mut self, events: &mut impl EventSink<ConditionEvent>) -> bool {
        let (Some(next), now) = (self.ticking.take(), self.now()) else { return false };
        let first = self.instances.partition_point(|instance| instance.id < next);
        for instance in self.instances[first..].iter_mut().filter(|it| it.in_force) {
            let part = if instance.beat <= now {
                instance.beat += instance.period;
                instance.beat_length = instance.period;
                1.0
            } else if instance.ends <= now {
                instance.last_part(now)
            } else {
                0.0
            };
            if part > 0.0 {
                events.raise(instance.tick(part, now));
                self.ticking = Some(InstanceId(instance.id.0 + 1));
                return true;
            }
        }
        false
    }

    /// The last step: ends the instances, stacks and diminishing counts that run out now.
    pub fn settle_expiries(
        &mut self,
        holder: &mut impl ConditionHolder,
        events: &mut impl EventSink<ConditionEvent>,
    ) {
        let (now, mut index) = (self.now(), 0);
        while let Some(instance) = self.instances.get(index) {
            if instance.ends > now || self.run_out(index, holder, events) {
                index += 1;
            }
        }
        for (_, count) in self.counts.iter_mut().filter(|(_, count)| count.resets <= now) {
            (count.landed, count.resets) = (0, Time::FOREVER);
        }
        self.conclude(holder, events);
    }

    /// Ends an instance's time, and says whether it stays, with one stack less.
    pub(super) fn run_out(
        &mut self,
        index: usize,
        holder: &mut impl ConditionHolder,
        events: &mut impl EventSink<ConditionEvent>,
    ) -> bool {
        let now = self.now();
        let instance = &mut self.instances[index];
        instance.ends = now;
        if !instance.outlasts_expiry() {
            let instance = self.instances.remove(index);
            self.retire(instance, Removal::Expired, holder, events);
            return false;
        }
        instance.stacks -= 1;
        instance.set_timer(instance.duration, now);
        instance.contribute(holder);
        events
            .raise(instance.event(ConditionEventKind::StackLost { stacks: instance.stacks }, now));
        true
    }
}
