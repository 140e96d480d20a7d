use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use bevy_ecs::entity::{EntityHashMap, EntityIndexMap};
use bevy_ecs::prelude::*;
use zoa_world::items::{Item, ItemContext};
use zoa_world::loot::{LootContext, LootResult};
use zoa_world::{Acting, Actor, ActorId, Event, LoadReport, Refusal, Rules, Time, World};

use crate::component::Origin;
use crate::{ActorEvent, ItemReturned, ZoaActor};

/// The actor of every entity that has a [`ZoaActor`], in one [`World`].
#[derive(Resource, Debug)]
pub struct Actors {
    seed: u64,
    /// `None` until there are rules.
    world: Option<World>,
    ids: EntityHashMap<ActorId>,
    /// With the revision that its component was last marked for.
    entities: HashMap<ActorId, (Entity, Option<u64>)>,
    /// For rules, or for rules that have what they name. In the order that they came.
    waiting: EntityIndexMap<Origin>,
    /// Kept whole, since rounding each frame would drift.
    passed: Duration,
    events: Vec<Event>,
    messages: Vec<ActorEvent>,
    returned: Vec<ItemReturned>,
    /// Those that may have changed, beside those that the events name.
    touched: Vec<ActorId>,
    /// For the workbench, while one of its pages follows an actor: the events since its last turn.
    #[cfg(feature = "workbench")]
    uninspected: Option<Vec<Event>>,
}

/// An entity has no [`ZoaActor`], or that is still waiting for its rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error(
    "the entity {0} has no actor: it lacks a `ZoaActor`, or the rules for that have not loaded"
)]
pub struct NoActor(pub Entity);

/// A run condition, for a game whose pack is an asset.
pub fn rules_are_loaded(actors: Res<Actors>) -> bool {
    actors.world.is_some()
}

impl Actors {
    /// An entity's actor, to read.
    ///
    /// # Errors
    /// If it has none.
    pub fn get(&self, entity: Entity) -> Result<&Actor, NoActor> {
        let id = self.id(entity)?;
        self.world().and_then(|world| world.actor(id).ok()).ok_or(NoActor(entity))
    }

    /// Starts a call that changes an entity's actor: `actors.act(hero)?.activate("dash")`.
    ///
    /// # Errors
    /// If it has none.
    pub fn act(&mut self, entity: Entity) -> Result<Acting<'_>, NoActor> {
        let id = self.id(entity)?;
        self.touched.push(id);
        Ok(self.world.as_mut().ok_or(NoActor(entity))?.act(id, &mut self.events))
    }

    /// What the rules call an entity, for use as a target or a source.
    ///
    /// # Errors
    /// If it has no actor.
    pub fn id(&self, entity: Entity) -> Result<ActorId, NoActor> {
        self.ids.get(&entity).copied().ok_or(NoActor(entity))
    }

    /// The entity of an actor that is still there.
    pub fn entity(&self, id: ActorId) -> Option<Entity> {
        self.entities.get(&id).map(|(entity, _)| *entity)
    }

    /// As [`World::roll_loot`].
    ///
    /// # Errors
    /// If either has no actor.
    pub fn roll_loot(
        &mut self,
        from: Entity,
        looter: Entity,
        context: &LootContext,
    ) -> Result<LootResult<Arc<str>>, NoActor> {
        let ids = [self.id(from)?, self.id(looter)?];
        self.world
            .as_mut()
            .and_then(|world| world.roll_loot(ids[0], ids[1], context).ok())
            .ok_or(NoActor(from))
    }

    /// As [`World::roll_items`].
    ///
    /// # Errors
    /// If the entity has no actor, or else the world's refusal.
    pub fn roll_items(
        &mut self,
        from: Entity,
        won: &LootResult<Arc<str>>,
        context: &ItemContext,
    ) -> Result<Result<Vec<Item>, Refusal>, NoActor> {
        let id = self.id(from)?;
        Ok(self.world.as_mut().ok_or(NoActor(from))?.roll_items(id, won, context))
    }

    /// The world, for its rules, its clock, a checksum or a [`Feed`](zoa_world::Feed). `None` until
    /// there are rules.
    pub fn world(&self) -> Option<&World> {
        self.world.as_ref()
    }

    /// Puts other rules in force, as a pack that is an asset does when it is edited. The items
    /// that no longer fit come as [`ItemReturned`] messages, and not in the report.
    pub fn reload(&mut self, rules: &Rules) -> LoadReport {
        let mut report = match &mut self.world {
            Some(world) => world.reload(rules, &mut self.events),
            None => {
                self.world = Some(World::new(rules, self.seed));
                LoadReport::default()
            }
        };
        for (id, item) in report.take_returned_items() {
            self.returned.extend(self.entity(id).map(|entity| ItemReturned { entity, item }));
        }
        for id in self.ids.values() {
            self.entities.entry(*id).and_modify(|(_, revision)| *revision = None);
            self.touched.push(*id);
        }
        std::mem::take(&mut self.waiting)
            .into_iter()
            .for_each(|(entity, origin)| self.spawn(entity, origin));
        report
    }

    pub(crate) fn new(seed: u64) -> Self {
        Self {
            seed,
            world: None,
            ids: EntityHashMap::new(),
            entities: HashMap::new(),
            waiting: EntityIndexMap::new(),
            passed: Duration::ZERO,
            events: Vec::new(),
            messages: Vec::new(),
            returned: Vec::new(),
            touched: Vec::new(),
            #[cfg(feature = "workbench")]
            uninspected: None,
        }
    }

    pub(crate) fn spawn(&mut self, entity: Entity, origin: Origin) {
        let spawned = self.world.as_mut().and_then(|world| match &origin {
            Origin::Spawn(spawn) => {
                let spawned = world.spawn(spawn, &mut self.events);
                spawned
                    .inspect_err(|why| {
                        tracing::error!("the actor of {entity} cannot be spawned: {why}")
                    })
                    .ok()
            }
            Origin::Save(save) => {
                let (id, mut report) = world.load_actor(save, &mut self.events);
                let items = report.take_returned_items().into_iter();
                self.returned.extend(items.map(|(_, item)| ItemReturned { entity, item }));
                report.iter().for_each(|(_, repair)| {
                    tracing::warn!("loading the actor of {entity}: {repair}")
                });
                Some(id)
            }
        });
        match spawned {
            Some(id) => {
                self.ids.insert(entity, id);
                self.entities.insert(id, (entity, None));
                self.touched.push(id);
            }
            None => _ = self.waiting.insert(entity, origin),
        }
    }

    pub(crate) fn despawn(&mut self, entity: Entity) {
        self.waiting.shift_remove(&entity);
        // While its last events can still be given its name.
        self.address_events();
        if let Some((id, world)) = self.ids.remove(&entity).zip(self.world.as_mut()) {
            self.entities.remove(&id);
            _ = world.despawn(id);
        }
    }

    /// Gives the workbench its turn. What that changes is published with the next frame.
    #[cfg(feature = "workbench")]
    pub(crate) fn inspect(
        &mut self,
        inspector: &mut zoa_workbench::Inspector,
        name_of: impl Fn(Entity) -> Option<String>,
    ) {
        self.address_events();
        let Some(world) = &mut self.world else { return };
        let mut events = self.uninspected.take().unwrap_or_default();
        let heard = events.len();
        let name_of = |id| name_of(self.entities.get(&id)?.0);
        self.touched.extend(inspector.turn_with_names(world, &mut events, name_of));
        self.events.extend(events.drain(heard..));
        self.address_events();
        events.clear();
        self.uninspected = inspector.is_following().then_some(events);
    }

    fn address_events(&mut self) {
        #[cfg(feature = "workbench")]
        if let Some(uninspected) = &mut self.uninspected {
            uninspected.extend_from_slice(&self.events);
        }
        let entity = |id| self.entities.get(&id).map(|(entity, _)| *entity);
        for Event { at, actor, kind, .. } in self.events.drain(..) {
            self.touched.push(actor);
            let other = kind.other_actor().and_then(entity);
            self.messages.extend(entity(actor).map(|entity| ActorEvent {
                at,
                entity,
                other,
                kind,
            }));
        }
    }
}

pub(crate) fn advance(time: Res<bevy_time::Time>, mut actors: ResMut<Actors>) {
    let Actors { world: Some(world), passed, events, touched, .. } =
        actors.bypass_change_detection()
    else {
        return;
    };
    *passed += time.delta();
    let end = Time::from(*passed);
    // A modifier that runs out raises no event.
    touched.extend(world.due_by(end));
    world.advance(end - world.now(), events);
}

pub(crate) fn publish(
    mut actors: ResMut<Actors>,
    mut components: Query<&mut ZoaActor>,
    mut messages: MessageWriter<ActorEvent>,
    mut returned: MessageWriter<ItemReturned>,
) {
    if actors.touched.is_empty() && actors.events.is_empty() && actors.messages.is_empty() {
        return;
    }
    returned.write_batch(actors.returned.drain(..));
    actors.address_events();
    let Actors { world, entities, touched, messages: waiting, .. } = &mut *actors;
    messages.write_batch(waiting.drain(..));
    for id in touched.drain(..) {
        let revision = world.as_ref().and_then(|world| world.revision(id).ok());
        if let Some((entity, marked)) = entities.get_mut(&id)
            && std::mem::replace(marked, revision) != revision
            && let Ok(mut component) = components.get_mut(*entity)
        {
            component.set_changed();
        }
    }
}
