//! Changing the timers of instances that are already there.

use zoa_stats::amount::min;
use zoa_stats::{AsId, EventSink, Time};

use super::ConditionSet;
use crate::instance::Instance;
use crate::{ConditionEvent, ConditionHolder, InstanceId, kind};

impl ConditionSet {
    /// Adds seconds, which may be negative, to each timed instance that matches a name, up to its
    /// `max_duration`. One that is left with less than a millisecond expires. NaN counts as 0.
    pub fn extend(
        &mut self,
        name: impl AsId<kind::Name>,
        seconds: f64,
        holder: &mut impl ConditionHolder,
        events: &mut impl EventSink<ConditionEvent>,
    ) {
        let name = name.as_id();
        let now = self.now();
        let by = Time::saturating_from_secs(min(Time::LIMIT.as_secs(), seconds.abs()));
        if by == Time::ZERO {
            return;
        }
        for index in self.instances.positions() {
            let is_timed = |it: &&Instance| it.ends != Time::FOREVER;
            if self.instances.get(index).filter(is_timed).is_some_and(|it| it.known.matches(name)) {
                let instance = &mut self.instances[index];
                let left = instance.ends - now;
                let left = if seconds < 0.0 { left - by } else { left + by };
                if left < Time::MILLISECOND {
                    // One that was ending now anyway has had its last tick.
                    let part = instance.last_part(now);
                    if instance.in_force && instance.ends > now && part > 0.0 {
                        events.raise(instance.tick(part, now));
                    }
                    self.run_out(index, holder, events);
                    continue;
                }
                let left = left.min(instance.known.max_duration);
                instance.ends = now + left;
                instance.length = instance.length.max(left);
                instance.contribute(holder);
            }
        }
        self.conclude(holder, events);
    }

    /// Gives an instance the time between its ticks, which a load could not know.
    #[doc(hidden)]
    pub fn set_period(&mut self, instance: InstanceId, period: Time) {
        let now = self.now();
        if let Some(index) = self.instances.position_of(instance) {
            self.instances[index].set_period(period.max(Time::MILLISECOND), now);
        }
        self.reschedule();
    }
}
