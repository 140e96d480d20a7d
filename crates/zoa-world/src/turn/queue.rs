//! The work that waits for an action, or an instant, to end.

use std::collections::VecDeque;

use smallvec::SmallVec;
use zoa_abilities::AbilityId;
use zoa_conditions::{ConditionId, Tick};
use zoa_stats::{ResourceId, SourceId};

use super::Work;
use crate::{Hit, Rules};

/// Each kind of work waits in a line of its own, since each has its own place in what follows an
/// action. All are empty between the game's calls, so none of this is state.
#[derive(Debug, Clone, Default)]
pub(crate) struct Queue {
    /// Whether the present action has left anything in the fields down to `hits`.
    has_follow_up: bool,
    grants_are_stale: bool,
    on_empty: VecDeque<Work>,
    /// A stack, so that what one tick's damage sets off is over before that tick restores. Those
    /// above `older_ticks` are still in the order that they were raised.
    ticks: SmallVec<[Work; 2]>,
    older_ticks: usize,
    /// What may happen only once in an action, so that content which undoes itself comes to rest:
    /// a resource's `on_empty`, and a passive's holding for one condition that grants it.
    emptied: Vec<ResourceId>,
    passives: Vec<(AbilityId, SourceId)>,
    /// Direct hits, oldest first. They outlast the turn, and land when every actor has had one.
    hits: VecDeque<Hit>,
}

impl Queue {
    #[inline]
    pub(crate) fn has_follow_up(&self) -> bool {
        self.has_follow_up
    }

    /// Call it when the actor has come to rest.
    pub(crate) fn end_action(&mut self) {
        self.has_follow_up = false;
        self.emptied.clear();
        self.passives.clear();
    }

    /// Notes that other conditions may be in force than before.
    #[inline]
    pub(super) fn push_grants(&mut self) {
        self.has_follow_up = true;
        self.grants_are_stale = true;
    }

    /// Whether grants must follow the conditions. Once it has said so, they count as having done it.
    pub(crate) fn pop_grants(&mut self) -> bool {
        std::mem::take(&mut self.grants_are_stale)
    }

    pub(super) fn push_on_empty(&mut self, resource: &ResourceId, rules: &Rules) {
        if !self.emptied.contains(resource)
            && let Some(work) = Work::on_empty(resource, rules)
        {
            self.has_follow_up = true;
            self.emptied.push(resource.clone());
            self.on_empty.push_back(work);
        }
    }

    pub(crate) fn pop_on_empty(&mut self) -> Option<Work> {
        self.on_empty.pop_front()
    }

    pub(super) fn push_tick(&mut self, condition: &ConditionId, tick: &Tick, rules: &Rules) {
        if tick.damage() != 0.0 {
            self.has_follow_up = true;
            self.ticks.push(Work::tick_damage(condition, tick, rules));
        }
        if tick.restore().next().is_some() {
            self.has_follow_up = true;
            self.ticks.push(Work::tick_restore(condition, tick));
        }
    }

    /// The first of what the last work has set off, or else the next of what was waiting before.
    pub(crate) fn pop_tick(&mut self) -> Option<Work> {
        self.ticks[self.older_ticks..].reverse();
        let work = self.ticks.pop();
        self.older_ticks = self.ticks.len();
        work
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

    pub(crate) fn push_hit(&mut self, hit: Hit) {
        self.hits.push_back(hit);
    }

    #[inline]
    pub(crate) fn pop_hit(&mut self) -> Option<Hit> {
        self.hits.pop_front()
    }

    #[inline]
    pub(crate) fn has_hits(&self) -> bool {
        !self.hits.is_empty()
    }

    /// Gives back the memory of a crowd that has gone.
    pub(crate) fn shrink_to(&mut self, hits: usize) {
        self.hits.shrink_to(hits);
    }
}
