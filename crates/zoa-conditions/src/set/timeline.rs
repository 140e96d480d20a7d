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
        self.next_to_tick = InstanceId::default();
    }

    /// The second step: raises the oldest tick that is due, and says whether there was one.
    #[inline]
    pub fn settle_next_tick(&mut self, events: &mut impl EventSink<ConditionEvent>) -> bool {
        let now = self.now();
        while self.next_to_tick != InstanceId::NONE
            && let Some(index) = self.instances.next_due(self.next_to_tick, now)
        {
            let instance = &mut self.instances[index];
            self.next_to_tick = instance.id.next();
            let part = if !instance.in_force {
                0.0
            } else if instance.beat <= now {
                instance.beat += instance.period;
                instance.beat_length = instance.period;
                1.0
            } else {
                instance.last_part(now)
            };
            if part > 0.0 {
                events.raise(instance.tick(part, now));
                return true;
            }
        }
        self.next_to_tick = InstanceId::NONE;
        false
    }

    /// The last step: ends the instances, stacks and diminishing counts that run out now.
    #[inline]
    pub fn settle_expiries(
        &mut self,
        holder: &mut impl ConditionHolder,
        events: &mut impl EventSink<ConditionEvent>,
    ) {
        self.reschedule();
        if self.clock.is_due() {
            self.expire(holder, events);
        }
    }

    #[inline(never)]
    fn expire(
        &mut self,
        holder: &mut impl ConditionHolder,
        events: &mut impl EventSink<ConditionEvent>,
    ) {
        let (now, mut next) = (self.now(), InstanceId::default());
        while let Some(index) = self.instances.next_due(next, now) {
            next = self.instances[index].id.next();
            if self.instances[index].ends <= now {
                self.run_out(index, holder, events);
            }
        }
        if self.next_reset <= now {
            for (_, count) in self.counts.iter_mut().filter(|(_, count)| count.resets <= now) {
                (count.landed, count.resets) = (0, Time::FOREVER);
            }
            self.find_next_reset();
        }
        self.conclude(holder, events);
    }

    /// Ends an instance's time. It goes, or stays with one stack less.
    pub(super) fn run_out(
        &mut self,
        index: usize,
        holder: &mut impl ConditionHolder,
        events: &mut impl EventSink<ConditionEvent>,
    ) {
        let now = self.now();
        let instance = &mut self.instances[index];
        instance.ends = now;
        if !instance.outlasts_expiry() {
            return self.retire(index, Removal::Expired, holder, events);
        }
        instance.stacks -= 1;
        instance.set_timer(instance.duration, now);
        instance.contribute(holder);
        events
            .raise(instance.event(ConditionEventKind::StackLost { stacks: instance.stacks }, now));
    }
}
