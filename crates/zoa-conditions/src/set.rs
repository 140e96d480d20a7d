mod apply;
mod checksum;
mod damage;
mod departed;
mod extend;
mod force;
mod remove;
mod save;
mod timeline;

use departed::Departed;
pub use save::ConditionSave;

use zoa_stats::{AsId, Clock, RareMap, ScaledModifier, StatModifierSource, Time};

use crate::diminishing::Count;
use crate::list::InstanceList;
use crate::{ConditionCatalog, ConditionInstance, InstanceId, kind};

/// The conditions on one entity.
///
/// Each call that changes it takes the entity's stats, as a
/// [`ConditionHolder`](crate::ConditionHolder), and a buffer for the events.
#[derive(Debug)]
pub struct ConditionSet {
    catalog: ConditionCatalog,
    instances: InstanceList,
    counts: RareMap<kind::Diminishing, Count>,
    /// When the first of those starts over.
    next_reset: Time,
    made: u64,
    /// The oldest instance whose turn to tick at this instant is still to come, or else `NONE`.
    next_to_tick: InstanceId,
    clock: Clock,
    departed: Option<Box<Departed>>,
}

zoa_stats::clone_reusing_buffers!(ConditionSet {
    catalog,
    instances,
    counts,
    next_reset,
    made,
    next_to_tick,
    clock,
    departed
});

impl ConditionSet {
    /// A set with nothing on it, for the conditions of this catalog.
    pub fn new(catalog: &ConditionCatalog) -> Self {
        Self {
            catalog: catalog.clone(),
            instances: InstanceList::default(),
            counts: RareMap::default(),
            next_reset: Time::FOREVER,
            made: 0,
            next_to_tick: InstanceId::NONE,
            clock: Clock::default(),
            departed: None,
        }
    }

    /// The conditions that it can hold.
    pub fn catalog(&self) -> &ConditionCatalog {
        &self.catalog
    }

    /// Whether a condition with this id, tag or parent of a tag is in force.
    pub fn has(&self, name: impl AsId<kind::Name>) -> bool {
        let name = name.as_id();
        self.instances.of_conditions(|known| known.matches(name)).any(|(_, it)| it.in_force)
    }

    /// The stacks of every instance that matches a name, suppressed or not.
    pub fn stacks(&self, name: impl AsId<kind::Name>) -> u32 {
        let name = name.as_id();
        let matching = self.instances.of_conditions(|known| known.matches(name));
        matching.fold(0, |sum, (_, instance)| sum.saturating_add(instance.stacks))
    }

    /// Every instance, oldest first, suppressed or not.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = ConditionInstance<'_>> + Clone {
        let now = self.now();
        self.instances.iter().map(move |instance| ConditionInstance { instance, now })
    }

    /// Whether it has no instance at all.
    pub fn is_empty(&self) -> bool {
        self.instances.is_empty()
    }

    /// The time on its clock.
    #[inline]
    pub fn now(&self) -> Time {
        self.clock.now()
    }

    /// When something next ticks or runs out.
    #[inline]
    pub fn next_due(&self) -> Option<Time> {
        self.clock.due.finite()
    }

    #[doc(hidden)]
    #[inline]
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    #[inline]
    fn reschedule(&mut self) {
        self.clock.due = self.instances.first_due().min(self.next_reset);
    }

    /// Call it after changing when a count resets.
    fn find_next_reset(&mut self) {
        self.next_reset =
            self.counts.iter().fold(Time::FOREVER, |due, (_, count)| due.min(count.resets));
    }
}

impl Default for ConditionSet {
    fn default() -> Self {
        Self::new(&ConditionCatalog::default())
    }
}

/// Sets are equal when they hold the same now, and will go on alike.
impl PartialEq for ConditionSet {
    fn eq(&self, other: &Self) -> bool {
        (&self.catalog, &self.clock, self.save()) == (&other.catalog, &other.clock, other.save())
    }
}

impl StatModifierSource for ConditionSet {
    fn stat_modifiers<'a>(&'a self, list: &mut Vec<ScaledModifier<'a>>) {
        list.extend(
            self.iter().filter(|it| it.is_in_force()).flat_map(ConditionInstance::modifiers),
        );
    }
}
