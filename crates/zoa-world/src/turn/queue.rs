//! The work that waits for an action, or an instant, to end.

use zoa_abilities::AbilityId;
use zoa_conditions::{Application, ConditionId, InstanceId, Tick};
use zoa_stats::{ActorId, Emptied, ResourceId, Source, SourceId};

use super::WaitingLine;
use super::ticks::WaitingTicks;
use crate::runtime::{Parcel, Pending};
use crate::{Hit, Rules};

/// Each kind of work waits in a line of its own, since each has its own place in what follows an
/// action. Nothing waits between the game's calls, so none of this is state.
#[derive(Debug, Default)]
pub(crate) struct Queue {
    /// Whether the present action has left anything in the fields from `emptied` to `passives`.
    has_follow_up: bool,
    grants_are_stale: bool,
    /// Each resource once, so that content which undoes itself comes to rest. Those before
    /// `next_emptied` have had their `on_empty`.
    emptied: Vec<ResourceId>,
    next_emptied: usize,
    pub(crate) ticks: WaitingTicks,
    /// The passives that have put their conditions on, each with the condition that granted it.
    passives: Vec<(AbilityId, SourceId)>,
    /// Direct hits, oldest first. They outlast the turn, and land when every actor has had one.
    pub(crate) hits: WaitingLine<Hit>,
    /// The pools that a change is emptying. Its own event comes first, and needs its result.
    pub(crate) untold: Vec<Emptied>,
    /// Only under rules that have mechanics. Their hits wait there instead.
    pub(super) pending: Option<Box<Pending>>,
}

/// A world is cloned between calls, when its queue is empty.
impl Clone for Queue {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}

impl Queue {
    #[inline]
    pub(crate) fn has_follow_up(&self, rules: &Rules) -> bool {
        self.has_follow_up || (self.grants_are_stale && rules.tables.has_grants)
    }

    /// Call it when the actor has come to rest.
    #[inline]
    pub(crate) fn end_action(&mut self) {
        self.has_follow_up = false;
        self.emptied.clear();
        self.next_emptied = 0;
        self.passives.clear();
    }

    /// Notes that other conditions may be in force than before.
    #[inline]
    pub(super) fn push_grants(&mut self) {
        self.grants_are_stale = true;
    }

    /// Whether grants must follow the conditions. Once it has said so, they count as having done it.
    #[inline]
    pub(crate) fn pop_grants(&mut self, rules: &Rules) -> bool {
        std::mem::take(&mut self.grants_are_stale) && rules.tables.has_grants
    }

    pub(super) fn push_emptied(&mut self, resource: &ResourceId) {
        if !self.emptied.contains(resource) {
            self.has_follow_up = true;
            self.emptied.push(resource.clone());
        }
    }

    /// The condition of the next emptied resource that has an `on_empty`.
    #[inline]
    pub(crate) fn pop_on_empty(&mut self, rules: &Rules) -> Option<Application> {
        while let Some(resource) = self.emptied.get(self.next_emptied) {
            self.next_emptied += 1;
            let wiring = rules.tables.resource_wiring.get(resource);
            if let Some(condition) = wiring.and_then(|it| it.on_empty.as_ref()) {
                let source = Source::Resource(resource.cast());
                return Some(Application::new(condition).with_source(source));
            }
        }
        None
    }

    #[inline]
    pub(super) fn push_tick(
        &mut self,
        holder: ActorId,
        condition: &ConditionId,
        instance: InstanceId,
        tick: &Tick,
    ) {
        self.has_follow_up = true;
        self.ticks.push(holder, condition, instance, tick);
    }

    /// Whether this is the first time in the action that this condition grants this passive.
    pub(crate) fn is_first_grant(&mut self, passive: &AbilityId, condition: &SourceId) -> bool {
        let grant = (passive.clone(), condition.clone());
        if self.passives.contains(&grant) {
            return false;
        }
        self.has_follow_up = true;
        self.passives.push(grant);
        true
    }

    /// Lets what follows count as another action, while the work so far goes on waiting.
    pub(crate) fn forget_passives(&mut self) {
        self.passives.clear();
    }

    #[inline]
    pub(crate) fn has_notes(&self) -> bool {
        self.pending.as_ref().is_some_and(|pending| !pending.notes.is_empty())
    }

    #[inline]
    pub(crate) fn has_hits(&self) -> bool {
        !self.hits.is_empty() || self.pending.as_ref().is_some_and(|it| !it.parcels.is_empty())
    }

    #[inline]
    pub(crate) fn pop_parcel(&mut self) -> Option<Box<Parcel>> {
        self.pending.as_mut()?.parcels.pop()
    }

    #[inline]
    pub(crate) fn recycle_parcel(&mut self, parcel: Box<Parcel>) {
        if let Some(pending) = &mut self.pending {
            pending.parcels.recycle(parcel);
        }
    }

    /// Call it when no hit waits.
    #[inline]
    pub(crate) fn forget_causes(&mut self) {
        if let Some(pending) = &mut self.pending {
            pending.causes.forget();
        }
    }
}
