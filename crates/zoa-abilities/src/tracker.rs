mod actions;
mod entity;
mod event;
mod save;

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::hash::Hash;

use entity::{Entity, Host};
pub use event::{TrackerEvent, TrackerEventKind};
use indexmap::IndexMap;
pub use save::TrackerSave;
use zoa_conditions::{ConditionCatalog, ConditionSet};
use zoa_stats::{AsId, Clock, EventSink, StatSchema, StatSheet, Time};

use crate::{AbilityInstance, AbilityRefusal, AbilityResourceProvider, AbilitySet, kind};

/// The abilities of many entities, behind the gate and on one clock. `E` is your own entity id.
///
/// Each entity also has the conditions and stats that its abilities use, so a haste that ends in the
/// middle of a frame is exact. Costs are paid from the [`AbilityResourceProvider`] that a call is
/// given, unless the entity's own stats declare that resource.
///
/// An entity exists from the first call that gives it something. The dry runs of its other calls are
/// on its parts: [`ability`](Self::ability), [`abilities`](Self::abilities) and
/// [`conditions`](Self::conditions). A condition that its catalog lacks never blocks and never lands:
/// [`check_conditions`](crate::AbilityDefinitionBuilder::check_conditions) finds such a typo.
#[derive(Debug, Clone)]
pub struct AbilityTracker<E> {
    catalog: ConditionCatalog,
    schema: StatSchema,
    entities: IndexMap<E, Entity>,
    /// By due time and then by age.
    queue: BTreeMap<(Time, u64), E>,
    made: u64,
    clock: Clock,
}

impl<E> Default for AbilityTracker<E> {
    fn default() -> Self {
        Self {
            catalog: ConditionCatalog::default(),
            schema: StatSchema::default(),
            entities: IndexMap::new(),
            queue: BTreeMap::new(),
            made: 0,
            clock: Clock::default(),
        }
    }
}

impl<E: Clone + Eq + Hash> AbilityTracker<E> {
    /// A tracker with no entities, conditions or stats.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the conditions that entities made from now on can have.
    #[must_use]
    pub fn with_catalog(self, catalog: &ConditionCatalog) -> Self {
        Self { catalog: catalog.clone(), ..self }
    }

    /// Sets the stats and resources that entities made from now on start with.
    #[must_use]
    pub fn with_schema(self, schema: &StatSchema) -> Self {
        Self { schema: schema.clone(), ..self }
    }

    /// An entity's ability, if it is granted.
    pub fn ability(
        &self,
        entity: impl Borrow<E>,
        ability: impl AsId<kind::Ability>,
    ) -> Option<&AbilityInstance> {
        self.abilities(entity)?.get(ability)
    }

    /// An entity's abilities.
    pub fn abilities(&self, entity: impl Borrow<E>) -> Option<&AbilitySet> {
        self.entity(entity.borrow()).map(|entity| &entity.abilities)
    }

    /// An entity's conditions.
    pub fn conditions(&self, entity: impl Borrow<E>) -> Option<&ConditionSet> {
        self.entity(entity.borrow()).map(|entity| &entity.body.conditions)
    }

    /// An entity's stats.
    pub fn stats(&self, entity: impl Borrow<E>) -> Option<&StatSheet> {
        self.entity(entity.borrow()).map(|entity| &entity.body.stats)
    }

    /// Every entity.
    pub fn entities(&self) -> impl Iterator<Item = &E> {
        self.entities.keys()
    }

    /// Forgets an entity, and says whether it was there. It raises nothing.
    pub fn remove(&mut self, entity: impl Borrow<E>) -> bool {
        let Some(entity) = self.entities.swap_remove(entity.borrow()) else { return false };
        self.queue.remove(&entity.place_in_queue());
        self.reschedule();
        true
    }

    /// The time on its clock.
    pub fn now(&self) -> Time {
        self.clock.now()
    }

    /// When something next happens to any entity.
    pub fn next_due(&self) -> Option<Time> {
        self.clock.due.finite()
    }

    /// Lets time pass for every entity. Those that are only waiting cost nothing.
    pub fn advance(
        &mut self,
        span: impl Into<Time>,
        resources: &mut impl AbilityResourceProvider<E>,
        events: &mut impl EventSink<TrackerEvent<E>>,
    ) {
        let end = self.clock.after(span);
        while self.clock.wait_until(end) {
            let Some((_, entity)) = self.queue.pop_first() else { break };
            self.advance_entity(entity, Time::ZERO, resources, events);
        }
    }

    /// Lets time pass for one entity alone, as its turn starts. Its clock, and the times of its
    /// events, are ahead of the tracker's by that much from then on.
    pub fn advance_entity(
        &mut self,
        entity: impl Borrow<E>,
        span: impl Into<Time>,
        resources: &mut impl AbilityResourceProvider<E>,
        events: &mut impl EventSink<TrackerEvent<E>>,
    ) {
        let id = entity.borrow();
        if let Some(index) = self.entities.get_index_of(id) {
            self.visit(index, |entity| entity.run_ahead(span.into(), id, resources, events));
        }
    }

    /// An entity, with its clocks caught up.
    fn entity(&self, entity: &E) -> Option<&Entity> {
        self.entities.get(entity).inspect(|entity| entity.catch_up(self.now()))
    }

    /// Changes an entity, and keeps its place in the queue right.
    fn visit<T>(&mut self, index: usize, change: impl FnOnce(&mut Entity) -> T) -> T {
        let entity = &mut self.entities[index];
        entity.catch_up(self.clock.now());
        self.queue.remove(&entity.place_in_queue());
        let result = change(entity);
        if let Some((id, entity)) =
            self.entities.get_index(index).filter(|(_, it)| it.due() != Time::FOREVER)
        {
            self.queue.insert(entity.place_in_queue(), id.clone());
        }
        self.reschedule();
        result
    }

    /// Runs a call that an unknown entity refuses, since it has no abilities.
    fn ask<R: AbilityResourceProvider<E>, S: EventSink<TrackerEvent<E>>, T>(
        &mut self,
        id: &E,
        resources: &mut R,
        events: &mut S,
        action: impl FnOnce(&mut AbilitySet, &mut Host<'_, E, R, S>) -> Result<T, AbilityRefusal>,
    ) -> Result<T, AbilityRefusal> {
        let index = self.entities.get_index_of(id).ok_or(AbilityRefusal::NotGranted)?;
        self.visit(index, |entity| entity.act(id, resources, events, action))
    }

    /// Runs a call that makes its entity if there is none.
    fn give<S: EventSink<TrackerEvent<E>>, T>(
        &mut self,
        id: &E,
        events: &mut S,
        action: impl FnOnce(&mut AbilitySet, &mut Host<'_, E, (), S>) -> T,
    ) -> T {
        let index = self.entities.get_index_of(id).unwrap_or_else(|| {
            self.made += 1;
            let entity = Entity::new(self.made, &self.schema, &self.catalog, self.now());
            self.entities.insert_full(id.clone(), entity).0
        });
        self.visit(index, |entity| entity.act(id, &mut (), events, action))
    }

    fn reschedule(&mut self) {
        self.clock.due = self.queue.first_key_value().map_or(Time::FOREVER, |((due, _), _)| *due);
    }
}

impl<E: Clone + Eq + Hash> PartialEq for AbilityTracker<E> {
    fn eq(&self, other: &Self) -> bool {
        let same = |id| self.entity(id) == other.entity(id);
        self.clock == other.clock
            && self.entities.len() == other.entities.len()
            && self.entities().all(same)
    }
}
