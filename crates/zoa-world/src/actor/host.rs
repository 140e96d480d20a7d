//! What an actor's abilities see of it, and where their effects go.

use zoa_abilities::{
    AbilityEvent, AbilityHost, AbilityId, AbilityInstance, AbilitySet, AbilityUser,
};
use zoa_conditions::{ConditionEvent, ConditionId, ConditionSet};
use zoa_stats::{ActorId, EventSink, ResourceId, StatSheet};

use super::{Actor, ActorLookup, Body};
use crate::event::Log;
use crate::{Delivery, Event, EventKind, Hit};

/// What lies around an actor while it does something.
pub(crate) struct Turn<'a> {
    pub(crate) events: &'a mut Vec<Event>,
    /// Direct hits, which land once the action or the instant is over.
    pub(crate) hits: &'a mut Vec<Hit>,
    pub(crate) others: &'a dyn ActorLookup,
    /// The passives that have put their conditions on in this action, each with what granted it.
    pub(crate) passives: Vec<(AbilityId, ConditionId)>,
}

impl<'a> Turn<'a> {
    #[inline]
    pub(crate) fn new(
        events: &'a mut Vec<Event>,
        hits: &'a mut Vec<Hit>,
        others: &'a dyn ActorLookup,
    ) -> Self {
        Self { events, hits, others, passives: Vec::new() }
    }
}

pub(crate) struct Host<'a, 'turn> {
    body: &'a mut Body,
    turn: &'a mut Turn<'turn>,
    /// The target of the activation that is being asked for.
    pub(crate) aim: Option<ActorId>,
    /// The condition whose grant is being followed.
    pub(crate) granted_by: Option<&'a ConditionId>,
}

impl Actor {
    #[inline]
    pub(crate) fn split<'a, 'turn>(
        &'a mut self,
        turn: &'a mut Turn<'turn>,
    ) -> (&'a mut AbilitySet, Host<'a, 'turn>) {
        (&mut self.abilities, Host { body: &mut self.body, turn, aim: None, granted_by: None })
    }
}

impl Body {
    /// What every call on its conditions or pools takes.
    #[inline]
    pub(crate) fn parts<'a>(
        &'a mut self,
        turn: &'a mut Turn<'_>,
    ) -> (&'a mut ConditionSet, &'a mut StatSheet, Log<'a>) {
        (&mut self.conditions, &mut self.stats, Log(self.id, turn.events))
    }
}

impl AbilityUser for Body {
    #[inline]
    fn stats(&self) -> &StatSheet {
        &self.stats
    }

    #[inline]
    fn conditions(&self) -> &ConditionSet {
        &self.conditions
    }

    #[inline]
    fn resource(&self, resource: &ResourceId) -> f64 {
        self.stats.resource(resource).map_or(0.0, |pool| pool.value)
    }
}

impl AbilityUser for Host<'_, '_> {
    #[inline]
    fn stats(&self) -> &StatSheet {
        self.body.stats()
    }

    #[inline]
    fn conditions(&self) -> &ConditionSet {
        self.body.conditions()
    }

    #[inline]
    fn resource(&self, resource: &ResourceId) -> f64 {
        self.body.resource(resource)
    }
}

impl EventSink<AbilityEvent> for Host<'_, '_> {
    #[inline(always)]
    fn raise(&mut self, event: AbilityEvent) {
        Log(self.body.id, self.turn.events).raise(event);
    }
}

impl AbilityHost for Host<'_, '_> {
    #[inline]
    fn consume_resource(&mut self, resource: &ResourceId, amount: f64) {
        let (_, stats, mut log) = self.body.parts(self.turn);
        // The rules define the resource, and the gate has agreed to the amount.
        _ = stats.restore(resource, -amount, &mut log);
    }

    fn conditions_mut(
        &mut self,
    ) -> (&mut ConditionSet, &mut StatSheet, impl EventSink<ConditionEvent>) {
        self.body.parts(self.turn)
    }

    #[inline]
    fn begin_use(&mut self, ability: &AbilityInstance) {
        if self.body.rules.hits().contains(ability.id()) {
            match self.aim {
                Some(target) => self.body.aims.insert(ability.id(), target),
                None => self.body.aims.remove(ability.id()),
            };
        }
    }

    #[inline]
    fn take_effect(&mut self, ability: &AbilityInstance) {
        if !self.body.rules.hits().is_empty() {
            self.make_hit(ability);
        }
    }

    fn may_hold(&mut self, passive: &AbilityId) -> bool {
        // Only a condition's grant can come round again within one action.
        let Some(condition) = self.granted_by else { return true };
        let grant = (passive.clone(), condition.clone());
        let is_first = !self.turn.passives.contains(&grant);
        if is_first {
            self.turn.passives.push(grant);
        }
        is_first
    }
}

impl Host<'_, '_> {
    fn make_hit(&mut self, ability: &AbilityInstance) {
        let Body { id, rules, stats, rng, aims, .. } = &mut *self.body;
        let Some(definition) = rules.hits().get(ability.id()) else { return };
        let aim = aims.get(ability.id()).copied();
        let hit = Hit::roll(definition, ability, (*id, aim), stats, rng);
        match hit.delivery {
            Delivery::Direct => self.turn.hits.push(hit),
            Delivery::Manual => {
                Log(*id, self.turn.events).push(stats.now(), || EventKind::Hit(Box::new(hit)))
            }
        }
    }
}
