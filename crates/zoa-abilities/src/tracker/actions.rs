//! What a game asks of a tracker's entities.

use std::borrow::Borrow;
use std::hash::Hash;

use zoa_conditions::{Application, ConditionEvent, ConditionRefusal, ConditionSet};
use zoa_stats::{
    AsId, EventSink, ModifierHandle, Source, StatError, StatModifier, StatSheet, Time,
};

use super::entity::User;
use super::{AbilityTracker, TrackerEvent};
use crate::{
    AbilityDefinition, AbilityHost, AbilityId, AbilityInputBinding, AbilityInstance,
    AbilityRefusal, AbilityResourceProvider, CancelCause, InputCall, InputRouter, Target, kind,
};

type Outcome = Result<(), AbilityRefusal>;

impl<E: Clone + Eq + Hash> AbilityTracker<E> {
    /// Lets a source hold an ability for an entity. Granting again resets nothing, and returns the
    /// instance that it already had.
    pub fn grant(
        &mut self,
        entity: E,
        definition: &AbilityDefinition,
        source: impl Into<Source>,
        events: &mut impl EventSink<TrackerEvent<E>>,
    ) -> &AbilityInstance {
        self.give_ability(&entity, definition, source.into(), None, events)
    }

    /// Grants an ability at a rank. It has the highest that any of its sources gives.
    pub fn grant_rank(
        &mut self,
        entity: E,
        definition: &AbilityDefinition,
        source: impl Into<Source>,
        rank: u32,
        events: &mut impl EventSink<TrackerEvent<E>>,
    ) -> &AbilityInstance {
        self.give_ability(&entity, definition, source.into(), Some(rank), events)
    }

    fn give_ability(
        &mut self,
        entity: &E,
        definition: &AbilityDefinition,
        source: Source,
        rank: Option<u32>,
        events: &mut impl EventSink<TrackerEvent<E>>,
    ) -> &AbilityInstance {
        let slot = self
            .give(entity, events, |abilities, host| abilities.give(definition, source, rank, host));
        self.entities[entity].abilities.instance_at(slot)
    }

    /// As [`AbilitySet::revoke`](crate::AbilitySet::revoke).
    ///
    /// # Errors
    /// If that source does not hold the ability.
    pub fn revoke(
        &mut self,
        entity: impl Borrow<E>,
        ability: impl AsId<kind::Ability>,
        source: impl Into<Source>,
        events: &mut impl EventSink<TrackerEvent<E>>,
    ) -> Outcome {
        self.ask(entity.borrow(), &mut (), events, |abilities, host| {
            abilities.revoke(ability, source, host)
        })
    }

    /// The dry run of [`activate`](Self::activate): what greys a button out.
    ///
    /// # Errors
    /// The first reason that applies, in the order of [`AbilityRefusal`].
    pub fn check_activate(
        &self,
        entity: impl Borrow<E>,
        ability: impl AsId<kind::Ability>,
        resources: &impl AbilityResourceProvider<E>,
    ) -> Outcome {
        self.gate(entity.borrow(), ability, Target::None, resources)
    }

    /// Uses an ability, or turns a toggle off.
    ///
    /// # Errors
    /// As [`check_activate`](Self::check_activate).
    pub fn activate(
        &mut self,
        entity: impl Borrow<E>,
        ability: impl AsId<kind::Ability>,
        resources: &mut impl AbilityResourceProvider<E>,
        events: &mut impl EventSink<TrackerEvent<E>>,
    ) -> Outcome {
        self.ask(entity.borrow(), resources, events, |abilities, host| {
            abilities.activate(ability, Target::None, host)
        })
    }

    /// The dry run of [`activate_on`](Self::activate_on).
    ///
    /// # Errors
    /// The first reason that applies, in the order of [`AbilityRefusal`].
    pub fn check_activate_on(
        &self,
        entity: impl Borrow<E>,
        ability: impl AsId<kind::Ability>,
        target: impl Borrow<E>,
        resources: &impl AbilityResourceProvider<E>,
    ) -> Outcome {
        let none = ConditionSet::new(&self.catalog);
        self.gate(
            entity.borrow(),
            ability,
            Target::Other(self.conditions(target).unwrap_or(&none)),
            resources,
        )
    }

    /// Uses an ability on a target. One that the tracker does not know has no conditions.
    ///
    /// # Errors
    /// As [`check_activate_on`](Self::check_activate_on).
    pub fn activate_on(
        &mut self,
        entity: impl Borrow<E>,
        ability: impl AsId<kind::Ability>,
        target: impl Borrow<E>,
        resources: &mut impl AbilityResourceProvider<E>,
        events: &mut impl EventSink<TrackerEvent<E>>,
    ) -> Outcome {
        // A copy, because the user and the target live in one table.
        let conditions =
            self.conditions(target).cloned().unwrap_or_else(|| ConditionSet::new(&self.catalog));
        let target = Target::Other(&conditions);
        self.ask(entity.borrow(), resources, events, |abilities, host| {
            abilities.activate(ability, target, host)
        })
    }

    /// Fires a charged ability now.
    ///
    /// # Errors
    /// If it is not granted, or as [`AbilityInstance::check_release`].
    pub fn release(
        &mut self,
        entity: impl Borrow<E>,
        ability: impl AsId<kind::Ability>,
        resources: &mut impl AbilityResourceProvider<E>,
        events: &mut impl EventSink<TrackerEvent<E>>,
    ) -> Outcome {
        self.ask(entity.borrow(), resources, events, |abilities, host| {
            abilities.release(ability, host)
        })
    }

    /// Cancels an ability.
    ///
    /// # Errors
    /// If it is not granted, or as [`AbilityInstance::check_cancel`].
    pub fn cancel(
        &mut self,
        entity: impl Borrow<E>,
        ability: impl AsId<kind::Ability>,
        cause: CancelCause,
        events: &mut impl EventSink<TrackerEvent<E>>,
    ) -> Outcome {
        self.ask(entity.borrow(), &mut (), events, |abilities, host| {
            abilities.cancel(ability, cause, host)
        })
    }

    /// As [`AbilitySet::interrupt`](crate::AbilitySet::interrupt): call it when an entity is damaged, moves or switches weapons.
    pub fn interrupt(
        &mut self,
        entity: impl Borrow<E>,
        cause: CancelCause,
        events: &mut impl EventSink<TrackerEvent<E>>,
    ) -> usize {
        self.ask(entity.borrow(), &mut (), events, |abilities, host| {
            Ok(abilities.interrupt(cause, host))
        })
        .unwrap_or(0)
    }

    /// As [`AbilityInstance::reduce_cooldown`].
    ///
    /// # Errors
    /// If it is not granted.
    pub fn reduce_cooldown(
        &mut self,
        entity: impl Borrow<E>,
        ability: impl AsId<kind::Ability>,
        by: impl Into<Time>,
        events: &mut impl EventSink<TrackerEvent<E>>,
    ) -> Outcome {
        self.ask(entity.borrow(), &mut (), events, |abilities, host| {
            abilities.reduce_cooldown(ability, by, host)
        })
    }

    /// As [`AbilityInstance::reset_cooldown`].
    ///
    /// # Errors
    /// If it is not granted.
    pub fn reset_cooldown(
        &mut self,
        entity: impl Borrow<E>,
        ability: impl AsId<kind::Ability>,
        events: &mut impl EventSink<TrackerEvent<E>>,
    ) -> Outcome {
        self.ask(entity.borrow(), &mut (), events, |abilities, host| {
            abilities.reset_cooldown(ability, host)
        })
    }

    /// Takes away the abilities, conditions and modifiers that a source gave an entity.
    pub fn remove_source(
        &mut self,
        entity: impl Borrow<E>,
        source: impl Into<Source>,
        events: &mut impl EventSink<TrackerEvent<E>>,
    ) {
        let source = source.into();
        _ = self.ask(entity.borrow(), &mut (), events, |abilities, host| {
            {
                let (conditions, stats, mut events) = host.conditions_mut();
                stats.remove_source(&source);
                conditions.remove_source(&source, stats, &mut events);
            }
            Ok(abilities.remove_source(&source, host))
        });
    }

    /// Puts a condition on an entity.
    ///
    /// # Errors
    /// As [`ConditionSet::check_apply`].
    pub fn apply(
        &mut self,
        entity: E,
        application: impl Into<Application>,
        events: &mut impl EventSink<TrackerEvent<E>>,
    ) -> Result<(), ConditionRefusal> {
        self.try_edit(entity, events, |conditions, stats, events| {
            conditions.apply(application, stats, events)
        })
    }

    /// Adds a modifier to an entity's stats.
    ///
    /// # Errors
    /// As [`StatModifier::check`].
    pub fn add_modifier(
        &mut self,
        entity: E,
        modifier: StatModifier,
        events: &mut impl EventSink<TrackerEvent<E>>,
    ) -> Result<ModifierHandle, StatError> {
        self.try_edit(entity, events, |_, stats, _| stats.add_modifier(modifier))
    }

    /// Makes any other change to an entity's conditions or stats, and lets its abilities follow.
    /// Advancing them is the tracker's job.
    pub fn edit<T>(
        &mut self,
        entity: E,
        events: &mut impl EventSink<TrackerEvent<E>>,
        edit: impl FnOnce(&mut ConditionSet, &mut StatSheet, &mut Vec<ConditionEvent>) -> T,
    ) -> T {
        self.give(&entity, events, |_, host| {
            let (conditions, stats, mut events) = host.conditions_mut();
            let mut raised = Vec::new();
            let result = edit(conditions, stats, &mut raised);
            raised.into_iter().for_each(|event| events.raise(event));
            result
        })
    }

    /// Turns this frame's input into calls, and returns those that were refused. See [`InputRouter`].
    pub fn route<'a, B: AbilityInputBinding + ?Sized + 'a>(
        &mut self,
        entity: impl Borrow<E>,
        bindings: impl IntoIterator<Item = &'a B>,
        resources: &mut impl AbilityResourceProvider<E>,
        events: &mut impl EventSink<TrackerEvent<E>>,
    ) -> Vec<(AbilityId, AbilityRefusal)> {
        Router { tracker: self, entity: entity.borrow(), resources, events }.route(bindings)
    }

    /// A refusal must not leave behind the entity that it was the first to name.
    fn try_edit<T, Why>(
        &mut self,
        entity: E,
        events: &mut impl EventSink<TrackerEvent<E>>,
        edit: impl FnOnce(&mut ConditionSet, &mut StatSheet, &mut Vec<ConditionEvent>) -> Result<T, Why>,
    ) -> Result<T, Why> {
        let is_new = !self.entities.contains_key(&entity);
        let result = self.edit(entity.clone(), events, edit);
        if result.is_err() && is_new {
            self.remove(&entity);
        }
        result
    }

    fn gate(
        &self,
        id: &E,
        ability: impl AsId<kind::Ability>,
        target: Target<'_>,
        resources: &impl AbilityResourceProvider<E>,
    ) -> Outcome {
        let entity = self.entity(id).ok_or(AbilityRefusal::NotGranted)?;
        entity.abilities.check_activate(
            ability,
            target,
            &User { id, body: &entity.body, resources },
        )
    }
}

struct Router<'a, E, R, S> {
    tracker: &'a mut AbilityTracker<E>,
    entity: &'a E,
    resources: &'a mut R,
    events: &'a mut S,
}

impl<E: Clone + Eq + Hash, R: AbilityResourceProvider<E>, S: EventSink<TrackerEvent<E>>> InputRouter
    for Router<'_, E, R, S>
{
    type Refusal = AbilityRefusal;

    fn routed_ability(&self, ability: &AbilityId) -> Option<&AbilityInstance> {
        self.tracker.ability(self.entity, ability)
    }

    fn call(&mut self, ability: &AbilityId, call: InputCall) -> Outcome {
        match call {
            InputCall::Activate => {
                self.tracker.activate(self.entity, ability, self.resources, self.events)
            }
            InputCall::Release => {
                self.tracker.release(self.entity, ability, self.resources, self.events)
            }
        }
    }
}
