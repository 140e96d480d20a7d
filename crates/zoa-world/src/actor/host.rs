//! What an actor's abilities see of it, and where their effects go.

use zoa_abilities::kind::Ability;
use zoa_abilities::numbers::AbilityNumber;
use zoa_abilities::{
    AbilityEvent, AbilityHost, AbilityId, AbilityInstance, AbilityRefusal, AbilitySet, AbilityUser,
    AbilityView, Target,
};
use zoa_conditions::{ConditionEvent, ConditionSet, InstanceId};
use zoa_progression::Progression;
use zoa_stats::{ActorId, AsId, EventSink, IdMap, ResourceId, SourceId, StatSheet};
use zoa_units::UnitId;

use super::{Actor, ActorLookup, ActorRng};
use crate::mechanics::On;
use crate::runtime::{Frame, Note, Sight, State, Upkeep};
use crate::turn::Turn;
use crate::{Delivery, EventKind, Hit, HitDefinition, Rules};

/// The parts of an actor that its abilities act on, borrowed apart from those abilities.
pub(crate) struct Host<'a, 'turn> {
    id: ActorId,
    pub(crate) rules: &'a Rules,
    stats: &'a mut StatSheet,
    conditions: &'a mut ConditionSet,
    progression: &'a Progression,
    unit: &'a Option<UnitId>,
    rng: &'a mut ActorRng,
    targets: &'a mut IdMap<Ability, ActorId>,
    state: &'a mut Option<Box<State>>,
    turn: &'a mut Turn<'turn>,
    /// The target of the activation that is being asked for.
    target: Option<ActorId>,
    /// The condition whose grant is being made.
    pub(crate) granted_by: Option<&'a SourceId>,
}

impl Actor {
    #[inline]
    pub(crate) fn abilities_and_host<'a, 'turn>(
        &'a mut self,
        turn: &'a mut Turn<'turn>,
    ) -> (&'a mut AbilitySet, Host<'a, 'turn>) {
        let host = Host {
            id: self.id,
            rules: &self.rules,
            stats: &mut self.stats,
            conditions: &mut self.conditions,
            progression: &self.progression,
            unit: &self.unit,
            rng: &mut self.rng,
            targets: &mut self.targets,
            state: &mut self.state,
            turn,
            target: None,
            granted_by: None,
        };
        (&mut self.abilities, host)
    }

    /// `seen` is what the gate sees of the target.
    #[inline]
    pub(crate) fn use_ability(
        &mut self,
        ability: impl AsId<Ability>,
        target: Option<ActorId>,
        seen: Target<'_>,
        turn: &mut Turn<'_>,
    ) -> Result<(), AbilityRefusal> {
        let (abilities, mut host) = self.abilities_and_host(turn);
        host.target = target;
        abilities.activate(ability, seen, &mut host)?;
        self.make_firing(turn);
        Ok(())
    }
}

/// An actor and its target, for a dry run of the gate.
pub(super) struct AtGate<'a> {
    pub(super) actor: &'a Actor,
    pub(super) target: Option<ActorId>,
    pub(super) others: &'a dyn ActorLookup,
}

impl AbilityUser for AtGate<'_> {
    #[inline]
    fn stats(&self) -> &StatSheet {
        &self.actor.stats
    }

    #[inline]
    fn conditions(&self) -> &ConditionSet {
        &self.actor.conditions
    }

    #[inline]
    fn resource(&self, resource: &ResourceId) -> f64 {
        held(&self.actor.stats, resource)
    }

    fn number(
        &self,
        number: AbilityNumber<'_>,
        ability: &AbilityInstance,
        among: AbilityView<'_>,
        written: f64,
    ) -> f64 {
        self.actor.number(number, ability, among, written)
    }

    fn check_use(
        &self,
        ability: &AbilityInstance,
        _: AbilityView<'_>,
    ) -> Result<(), AbilityRefusal> {
        let Some(plans) = self.actor.rules.plans() else { return Ok(()) };
        self.actor.sight(self.others, plans).check_use(ability, self.target)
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

    fn number(
        &self,
        number: AbilityNumber<'_>,
        ability: &AbilityInstance,
        _: AbilityView<'_>,
        written: f64,
    ) -> f64 {
        let Some(plans) = self.rules.plans() else { return written };
        self.sight(&(), plans).ability_number(number, ability, written)
    }

    fn check_use(
        &self,
        ability: &AbilityInstance,
        among: AbilityView<'_>,
    ) -> Result<(), AbilityRefusal> {
        AtGate { actor: self, target: None, others: &() }.check_use(ability, among)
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

    /// An ability's own numbers read its user alone, so that a HUD shows what the gate will ask.
    fn number(
        &self,
        number: AbilityNumber<'_>,
        ability: &AbilityInstance,
        among: AbilityView<'_>,
        written: f64,
    ) -> f64 {
        self.sight(among, &())
            .map_or(written, |sight| sight.ability_number(number, ability, written))
    }

    fn check_use(
        &self,
        ability: &AbilityInstance,
        among: AbilityView<'_>,
    ) -> Result<(), AbilityRefusal> {
        self.sight(among, self.turn.others)
            .map_or(Ok(()), |sight| sight.check_use(ability, self.target))
    }
}

/// What a pool holds, or 0 if there is none.
#[inline(always)]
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
        if self.rules.keeps_target_of(ability.id()) {
            match (self.target, self.targets.get_mut(ability.id())) {
                (Some(target), Some(kept)) => *kept = target,
                (Some(target), None) => _ = self.targets.insert(ability.id(), target),
                (None, Some(_)) => _ = self.targets.remove(ability.id()),
                (None, None) => {}
            }
        }
    }

    #[inline]
    fn take_effect(&mut self, ability: &AbilityInstance) {
        if self.turn.plans.is_some() {
            // Its rows may change any part of the actor, so they wait until the abilities are free.
            if ability
                .definition()
                .left_to_user
                .contains(zoa_abilities::numbers::LeftToUser::FIRING)
            {
                self.turn.pending().firing = Some(ability.id().clone());
            }
        } else if let Some(definition) = self.rules.hits().get(ability.id()) {
            self.make_hit(definition, ability);
        }
    }

    fn may_hold(&mut self, passive: &AbilityId) -> bool {
        // Only a condition's grant can come round again within one action.
        self.granted_by.is_none_or(|condition| self.turn.queue.is_first_grant(passive, condition))
    }

    fn apply_row(&mut self, row: usize, ability: &AbilityInstance, among: AbilityView<'_>) {
        // A refused condition does not stop the ability.
        if let Some((mut upkeep, conditions)) = self.upkeep(among) {
            if let Some(application) = upkeep.own_row(false, row, ability, conditions) {
                _ = upkeep.apply(&application, conditions);
            }
            return;
        }
        let definition = ability.definition();
        let row = &definition.applied_conditions[row];
        let application = row.application(ability.rank(), self.stats, definition.source());
        _ = self.conditions.apply(application, self.stats, self.turn);
    }

    fn hold_row(
        &mut self,
        row: usize,
        ability: &AbilityInstance,
        among: AbilityView<'_>,
    ) -> Option<InstanceId> {
        if let Some((mut upkeep, conditions)) = self.upkeep(among) {
            let application = upkeep.own_row(true, row, ability, conditions)?;
            return upkeep.hold(&application, conditions);
        }
        let definition = ability.definition();
        let row = &definition.held_conditions[row];
        let application = row.application(ability.rank(), self.stats, definition.source());
        self.conditions.hold(application, self.stats, self.turn).ok()
    }

    fn held_magnitude(
        &mut self,
        row: usize,
        ability: &AbilityInstance,
        among: AbilityView<'_>,
    ) -> Option<f64> {
        let written =
            ability.definition().held_conditions[row].magnitude.as_ref()?.at(ability.rank());
        let Some((mut upkeep, conditions)) = self.upkeep(among) else { return Some(written) };
        let application = upkeep.own_row(true, row, ability, conditions)?;
        upkeep.held_magnitude(&application, conditions)
    }

    #[inline]
    fn begin_payment(&mut self, ability: &AbilityInstance, resource: &ResourceId, amount: f64) {
        if let Some(plans) = self.turn.plans.filter(|_| amount > 0.0) {
            if plans.hears(On::Spent) {
                let ability = Some(ability.id().clone());
                self.turn.note(|| Note::Spent { ability, resource: resource.clone(), amount });
            }
            self.turn.note_write(resource);
        }
    }

    fn follow_grant(&mut self, ability: &AbilityId, place: usize, rank: Option<u32>) {
        self.turn.note(|| Note::Granted { ability: ability.clone(), place, rank });
    }

    #[inline]
    fn catch_up(&mut self, among: AbilityView<'_>) {
        if let Some((mut upkeep, conditions)) = self.upkeep(among) {
            upkeep.catch_up(conditions);
        }
    }
}

impl<'turn> Host<'_, 'turn> {
    /// `None` under rules that have no mechanics.
    #[inline]
    pub(crate) fn upkeep<'s>(
        &'s mut self,
        abilities: AbilityView<'s>,
    ) -> Option<(Upkeep<'s, 'turn>, &'s mut ConditionSet)> {
        let upkeep = Upkeep {
            plans: self.turn.plans?,
            id: self.id,
            rules: self.rules,
            stats: self.stats,
            abilities,
            progression: self.progression,
            unit: self.unit.as_ref(),
            targets: self.targets,
            state: self.state.get_or_insert_default(),
            turn: self.turn,
        };
        Some((upkeep, self.conditions))
    }

    fn sight<'s>(
        &'s self,
        abilities: AbilityView<'s>,
        others: &'s dyn ActorLookup,
    ) -> Option<Sight<'s>> {
        let frame = Frame {
            id: self.id,
            rules: self.rules,
            conditions: self.conditions,
            abilities,
            progression: self.progression,
            unit: self.unit.as_ref(),
            standing: Frame::standing_of(self.state),
        };
        Some(frame.sight(self.stats, others, self.turn.plans?))
    }

    fn make_hit(&mut self, definition: &HitDefinition, ability: &AbilityInstance) {
        let target = self.targets.get(ability.id()).copied();
        let delivery = self.rules.delivery(definition.delivery);
        let mut hit = self.turn.queue.hits.spare(Hit::blank);
        hit.reuse(self.id, ability.id().clone(), target, delivery);
        if self.rules.is_predicting() {
            hit.foresee(definition, ability.rank(), self.stats);
        } else {
            hit.roll(definition, ability.rank(), ability.power(), self.stats, self.rng);
        }
        match hit.delivery {
            Delivery::Direct => {
                hit.target = target.or(Some(self.id));
                self.turn.queue.hits.push(hit);
            }
            Delivery::Manual => self.turn.write(self.stats.now(), || EventKind::Hit(hit)),
        }
    }
}
