//! Taking conditions off.

use zoa_stats::{AsId, EventSink, Source, Time};

use super::ConditionSet;
use crate::catalog::Known;
use crate::instance::Instance;
use crate::{
    ConditionEvent, ConditionEventKind, ConditionHolder, ConditionInstance, Removal, kind,
};

impl ConditionSet {
    /// Takes off at most `limit` instances that answer to a name, working back from the newest and
    /// including suppressed ones. Says how many there were.
    pub fn dispel(
        &mut self,
        name: impl AsId<kind::Name>,
        limit: Option<usize>,
        holder: &mut impl ConditionHolder,
        events: &mut impl EventSink<ConditionEvent>,
    ) -> usize {
        let name = name.as_id();
        self.dispel_where(|it| it.matches(name), limit, holder, events)
    }

    /// The same, for the instances that `goes` picks.
    #[doc(hidden)]
    pub fn dispel_where(
        &mut self,
        goes: impl Fn(ConditionInstance<'_>) -> bool,
        limit: Option<usize>,
        holder: &mut impl ConditionHolder,
        events: &mut impl EventSink<ConditionEvent>,
    ) -> usize {
        let now = self.now();
        let mut removed = 0;
        for index in self.instances.positions().rev() {
            if Some(removed) == limit {
                break;
            }
            if self
                .instances
                .get(index)
                .is_some_and(|instance| goes(ConditionInstance { instance, now }))
            {
                self.retire(index, Removal::Dispelled, holder, events);
                removed += 1;
            }
        }
        self.conclude(holder, events);
        removed
    }

    /// Takes stacks off the instances that match a name, newest first, as a finisher spends combo
    /// points. Says how many it took.
    pub fn remove_stacks(
        &mut self,
        name: impl AsId<kind::Name>,
        stacks: u32,
        holder: &mut impl ConditionHolder,
        events: &mut impl EventSink<ConditionEvent>,
    ) -> u32 {
        let name = name.as_id();
        self.remove_stacks_where(|it| it.matches(name), stacks, holder, events)
    }

    /// The same, for the instances that `loses` picks.
    #[doc(hidden)]
    pub fn remove_stacks_where(
        &mut self,
        loses: impl Fn(ConditionInstance<'_>) -> bool,
        stacks: u32,
        holder: &mut impl ConditionHolder,
        events: &mut impl EventSink<ConditionEvent>,
    ) -> u32 {
        let now = self.now();
        let mut wanted = stacks;
        for index in self.instances.positions().rev() {
            if wanted == 0 {
                break;
            }
            if !self
                .instances
                .get(index)
                .is_some_and(|instance| loses(ConditionInstance { instance, now }))
            {
                continue;
            }
            let instance = &mut self.instances[index];
            let taken = wanted.min(instance.stacks);
            wanted -= taken;
            if instance.stacks > taken {
                instance.stacks -= taken;
                instance.contribute(holder);
                events.raise(
                    instance.event(ConditionEventKind::StackLost { stacks: instance.stacks }, now),
                );
            } else {
                self.retire(index, Removal::Dispelled, holder, events);
            }
        }
        self.conclude(holder, events);
        stacks - wanted
    }

    /// Shortens long lists of sources by those that are gone for good, such as despawned actors.
    ///
    /// An instance keeps its oldest source and its newest 15 in any case. So none ends by this, and
    /// ticks are credited as before.
    pub fn forget_sources(&mut self, is_gone: impl Fn(&Source) -> bool) {
        self.instances.forget_sources(is_gone);
    }

    /// Takes a source off each instance, and removes those that have no other. Says how many went.
    pub fn remove_source(
        &mut self,
        source: impl Into<Source>,
        holder: &mut impl ConditionHolder,
        events: &mut impl EventSink<ConditionEvent>,
    ) -> usize {
        let source = source.into();
        for index in self.instances.positions() {
            let sources = &self.instances[index].sources;
            if sources.len() > 1 && sources.contains(&source) {
                self.instances[index].sources.retain(|other| *other != source);
            }
        }
        self.remove_batch(Removal::SourceRemoved, |it| it.sources[0] == source, holder, events)
    }

    /// Removes what a source [holds](Self::hold), and leaves what it applied. Says how many went.
    pub fn let_go(
        &mut self,
        source: impl Into<Source>,
        holder: &mut impl ConditionHolder,
        events: &mut impl EventSink<ConditionEvent>,
    ) -> usize {
        let source = source.into();
        self.remove_batch(
            Removal::SourceRemoved,
            |it| it.held && it.sources.contains(&source),
            holder,
            events,
        )
    }

    pub(super) fn remove_batch(
        &mut self,
        reason: Removal,
        goes: impl Fn(&Instance) -> bool,
        holder: &mut impl ConditionHolder,
        events: &mut impl EventSink<ConditionEvent>,
    ) -> usize {
        let removed = self.remove_where(reason, goes, holder, events);
        if removed > 0 {
            self.conclude(holder, events);
        }
        removed
    }

    /// Removes instances, oldest first, and leaves it to the caller to conclude.
    pub(super) fn remove_where(
        &mut self,
        reason: Removal,
        goes: impl Fn(&Instance) -> bool,
        holder: &mut impl ConditionHolder,
        events: &mut impl EventSink<ConditionEvent>,
    ) -> usize {
        let mut removed = 0;
        for index in self.instances.positions() {
            if self.instances.get(index).is_some_and(&goes) {
                self.retire(index, reason, holder, events);
                removed += 1;
            }
        }
        removed
    }

    /// Removes the instance at a position, and leaves it to the caller to conclude.
    pub(super) fn retire(
        &mut self,
        index: usize,
        reason: Removal,
        holder: &mut impl ConditionHolder,
        events: &mut impl EventSink<ConditionEvent>,
    ) {
        let now = self.now();
        let instance = &mut self.instances[index];
        instance.in_force = false;
        instance.contribute(holder);
        events.raise(instance.event(ConditionEventKind::Removed(reason), now));
        if let Some(departed) = &mut self.departed {
            departed.add(instance);
        }
        let was_counted = !instance.held && instance.definition().diminishing.is_some();
        self.instances.remove(index);
        if was_counted {
            self.start_reset(index);
        }
    }

    /// The count of a category starts to run out as its last instance goes, which left this gap.
    fn start_reset(&mut self, gap: usize) {
        let now = self.now();
        let category = &self.instances[gap].definition().diminishing;
        let is_of_category = |known: &Known| known.definition.diminishing == *category;
        if let Some(id) = category
            && self.instances.of_conditions(is_of_category).all(|(_, instance)| instance.held)
            && let Some(count) = self.counts.get_mut(id)
            && let Some(rule) = self.catalog.diminishing().get(id)
        {
            count.resets = now + Time::saturating_from_secs(rule.reset);
        }
        self.find_next_reset();
    }
}
