//! The work that waits for an action, or an instant, to end.

use std::collections::VecDeque;

use smallvec::SmallVec;
use zoa_abilities::AbilityId;
use zoa_conditions::{ConditionId, InstanceId, Tick};
use zoa_stats::{ActorId, ResourceId, SourceId};

use super::Work;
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
    /// A stack, so that what one tick's damage sets off is over before that tick restores.
    ticks: SmallVec<[WaitingTick; 1]>,
    /// How many of `ticks` were there at the last `pop_tick`. Those above have been raised since.
    older_ticks: usize,
    /// The passives that have put their conditions on, each with the condition that granted it.
    passives: Vec<(AbilityId, SourceId)>,
    /// Direct hits, oldest first. They outlast the turn, and land when every actor has had one.
    hits: VecDeque<Hit>,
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

#[derive(Debug, Clone)]
struct WaitingTick {
    condition: ConditionId,
    instance: InstanceId,
    tick: Tick,
    has_dealt_damage: bool,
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
    pub(crate) fn pop_grants(&mut self, rules: &Rules) -> bool {
        std::mem::take(&mut self.grants_are_stale) && rules.tables.has_grants
    }

    pub(super) fn push_emptied(&mut self, resource: &ResourceId) {
        if !self.emptied.contains(resource) {
            self.has_follow_up = true;
            self.emptied.push(resource.clone());
        }
    }

    pub(crate) fn pop_on_empty(&mut self, rules: &Rules) -> Option<Work> {
        while let Some(resource) = self.emptied.get(self.next_emptied) {
            self.next_emptied += 1;
            if let Some(work) = Work::on_empty(resource, rules) {
                return Some(work);
            }
        }
        None
    }

    pub(super) fn push_tick(&mut self, condition: &ConditionId, instance: InstanceId, tick: &Tick) {
        self.has_follow_up = true;
        let condition = condition.clone();
        self.ticks.push(WaitingTick {
            condition,
            instance,
            tick: tick.clone(),
            has_dealt_damage: false,
        });
    }

    #[inline]
    pub(crate) fn has_ticks(&self) -> bool {
        !self.ticks.is_empty()
    }

    /// A tick's damage, and at a later call what it restores. New ticks go before those that waited.
    pub(crate) fn pop_tick(
        &mut self,
        holder: ActorId,
        rules: &Rules,
        has_mechanics: bool,
    ) -> Option<Work> {
        // Of the new ticks, the one that was raised first must be on top.
        self.ticks[self.older_ticks..].reverse();
        let mut work = None;
        while work.is_none()
            && let Some(WaitingTick { condition, instance, tick, has_dealt_damage }) =
                self.ticks.last_mut()
        {
            let restores = std::mem::replace(has_dealt_damage, true);
            work = if has_mechanics {
                Some(Work::Tick {
                    condition: condition.clone(),
                    instance: *instance,
                    tick: tick.clone(),
                    restores,
                })
            } else if restores {
                Work::tick_restore(holder, condition, tick)
            } else {
                Work::tick_damage(condition, tick, tick.damage(), rules).map(Work::Damage)
            };
            if restores || (!has_mechanics && tick.restore().next().is_none()) {
                self.ticks.pop();
            }
        }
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

    #[inline]
    pub(crate) fn push_hit(&mut self, hit: Hit) {
        self.hits.push_back(hit);
    }

    #[inline]
    pub(crate) fn pop_hit(&mut self) -> Option<Hit> {
        self.hits.pop_front()
    }

    #[inline]
    pub(crate) fn has_hits(&self) -> bool {
        !self.hits.is_empty() || self.pending.as_ref().is_some_and(|it| !it.parcels.is_empty())
    }

    #[inline]
    pub(crate) fn pop_parcel(&mut self) -> Option<Parcel> {
        self.pending.as_mut()?.parcels.pop_front()
    }

    /// Call it when no hit waits.
    #[inline]
    pub(crate) fn forget_causes(&mut self) {
        if let Some(pending) = &mut self.pending {
            pending.causes.forget();
        }
    }

    /// Gives back the memory of a crowd that has gone.
    pub(crate) fn shrink_to(&mut self, hits: usize) {
        self.hits.shrink_to(hits);
        self.pending = None;
    }
}
