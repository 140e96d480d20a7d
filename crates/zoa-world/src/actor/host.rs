//! What an actor's abilities see of it, and where their effects go.

use zoa_abilities::kind::Ability;
use zoa_abilities::{
    AbilityEvent, AbilityHost, AbilityId, AbilityInstance, AbilitySet, AbilityUser,
};
use zoa_conditions::{ConditionEvent, ConditionSet};
use zoa_stats::{ActorId, EventSink, IdMap, ResourceId, SourceId, StatSheet};

use super::{Actor, ActorRng};
use crate::turn::Turn;
use crate::{Delivery, EventKind, Hit, HitDefinition, Rules};

/// The parts of an actor that its abilities act on, borrowed apart from those abilities.
pub(crate) struct Host<'a, 'turn> {
    id: ActorId,
    pub(crate) rules: &'a Rules,
    stats: &'a mut StatSheet,
    conditions: &'a mut ConditionSet,
    rng: &'a mut ActorRng,
    targets: &'a mut IdMap<Ability, ActorId>,
    turn: &'a mut Turn<'turn>,
    /// The target of the activation that is being asked for.
    pub(crate) target: Option<ActorId>,
    /// The condition whose grant is being made.
    pub(crate) granted_by: Option<&'a SourceId>,
}

impl Actor {
    #[inline]
    pub(crate) fn abilities_and_host<'a, 'turn>(
        &'a mut self,
        turn: &'a mut Turn<'turn>,
    ) -> (&'a mut AbilitySet, Host<'a, 'turn>) {
        let Self { id, rules, stats, conditions, rng, targets, abilities, .. } = self;
        let host = Host {
            id: *id,
            rules,
            stats,
            conditions,
            rng,
            targets,
            turn,
            target: None,
            granted_by: None,
        };
        (abilities, host)
    }
}

impl AbilityUser for Actor {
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
        held(&self.stats, resource)
    }
}

impl AbilityUser for Host<'_, '_> {
    #[inline]
    fn stats(&self) -> &StatSheet {
        self.stats
    }

    #[inline]
    fn conditions(&self) -> &ConditionSet {
        self.conditions
    }

    #[inline]
    fn resource(&self, resource: &ResourceId) -> f64 {
        held(self.stats, resource)
    }
}

/// What a pool holds, or 0 if there is none.
#[inline]
pub(super) fn held(stats: &StatSheet, resource: &ResourceId) -> f64 {
    stats.resource(resource).map_or(0.0, |pool| pool.value)
}

impl EventSink<AbilityEvent> for Host<'_, '_> {
    #[inline(always)]
    fn raise(&mut self, event: AbilityEvent) {
        Turn::raise(self.turn, event);
    }
}

impl AbilityHost for Host<'_, '_> {
    #[inline]
    fn consume_resource(&mut self, resource: &ResourceId, amount: f64) {
        // The rules define the resource, and the gate has agreed to the amount.
        _ = self.stats.restore(resource, -amount, self.turn);
    }

    fn conditions_mut(
        &mut self,
    ) -> (&mut ConditionSet, &mut StatSheet, impl EventSink<ConditionEvent>) {
        (self.conditions, self.stats, &mut *self.turn)
    }

    #[inline]
    fn begin_use(&mut self, ability: &AbilityInstance) {
        if self.rules.hits().contains(ability.id()) {
            match self.target {
                Some(target) => self.targets.insert(ability.id(), target),
                None => self.targets.remove(ability.id()),
            };
        }
    }

    #[inline]
    fn take_effect(&mut self, ability: &AbilityInstance) {
        if let Some(definition) = self.rules.hits().get(ability.id()) {
            self.make_hit(definition, ability);
        }
    }

    fn may_hold(&mut self, passive: &AbilityId) -> bool {
        // Only a condition's grant can come round again within one action.
        self.granted_by.is_none_or(|condition| self.turn.queue.is_first_grant(passive, condition))
    }
}

impl Host<'_, '_> {
    fn make_hit(&mut self, definition: &HitDefinition, ability: &AbilityInstance) {
        let target = self.targets.get(ability.id()).copied();
        let hit = Hit::roll(definition, ability, self.id, target, self.stats, self.rng);
        match hit.delivery {
            Delivery::Direct => self.turn.queue.push_hit(hit),
            Delivery::Manual => self.turn.write(self.stats.now(), || EventKind::Hit(Box::new(hit))),
        }
    }
}
