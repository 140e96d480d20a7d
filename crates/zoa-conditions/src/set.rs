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
use crate::instance::Instance;
use crate::{ConditionCatalog, ConditionInstance, InstanceId, kind};

/// The conditions on one entity.
///
/// Each call that changes it takes the entity's stats, as a
/// [`ConditionHolder`](crate::ConditionHolder), and a buffer for the events.
#[derive(Debug, Default)]
pub struct ConditionSet {
    catalog: ConditionCatalog,
    /// Oldest first.
    instances: Vec<Instance>,
    counts: RareMap<kind::Diminishing, Count>,
    made: u64,
    /// While an instant is being settled: the oldest instance whose turn to tick is still to come.
    ticking: Option<InstanceId>,
    clock: Clock,
    departed: Option<Box<Departed>>,
}

zoa_stats::clone_reusing_buffers!(ConditionSet {
    catalog,
    instances,
    counts,
    made,
    ticking,
    clock,
    departed
});

impl ConditionSet {
    /// A set with nothing on it, for the conditions of this catalog.
    pub fn new(catalog: &ConditionCatalog) -> Self {
        Self { catalog: catalog.clone(), ..Self::default() }
    }

    /// The conditions that it can hold.
    pub fn catalog(&self) -> &ConditionCatalog {
        &self.catalog
    }

    /// Whether a condition with this id, tag or parent of a tag is in force.
    pub fn has(&self, name: impl AsId<kind::Name>) -> bool {
        let name = name.as_id();
        self.instances.iter().any(|instance| instance.in_force && instance.known.matches(name))
    }

    /// The stacks of every instance that matches a name, suppressed or not.
    pub fn stacks(&self, name: impl AsId<kind::Name>) -> u32 {
        let name = name.as_id();
        let matching = self.instances.iter().filter(|instance| instance.known.matches(name));
        matching.fold(0, |sum, instance| sum.saturating_add(instance.stacks))
    }

    /// Every instance, oldest first, suppressed or not.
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

    /// Reads what an event is likely to need, so that a crowd's cache misses can overlap.
    #[doc(hidden)]
    #[inline]
    pub fn warm(&self) -> usize {
        self.instances.iter().take(8).fold(self.counts.iter().count(), |sum, it| {
            sum ^ it.sources.len() ^ it.beat.as_units() as usize ^ usize::from(it.held)
        })
    }

    #[doc(hidden)]
    #[inline]
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    fn reschedule(&mut self) {
        let resets =
            self.counts.iter().fold(Time::FOREVER, |due, (_, count)| due.min(count.resets));
        self.clock.due =
            self.instances.iter().fold(resets, |due, instance| due.min(instance.due()));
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
