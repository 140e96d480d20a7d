//! Loading a whole world onto entities.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use zoa_world::{ActorId, WorldSave};

use super::actors::Stage;
use super::bevy::bevy_ecs;
use super::{Actors, ZoaActor};

/// A command that replaces every actor with those of a world's save, with their sources and targets kept.
///
/// Save `actors.world()`, and beside each entity's own state its [`Actors::id`]. Then:
///
/// ```text
/// commands.queue(LoadWorld::new(save).onto(hero_id, hero).onto(wolf_id, wolf));
/// ```
///
/// Each of those entities gets a [`ZoaActor`], an actor that is not listed gets a new entity, and every
/// other entity loses its actor. What had to be repaired is logged. With no rules yet, it waits for them.
/// So does each `ZoaActor` until then, which has no actor to lose, and joins the loaded world.
#[derive(Debug, Clone)]
#[must_use = "queue it, as any command"]
pub struct LoadWorld {
    save: WorldSave,
    entities: BTreeMap<ActorId, Entity>,
}

impl LoadWorld {
    /// With a new entity for each actor.
    pub fn new(save: WorldSave) -> Self {
        Self { save, entities: BTreeMap::new() }
    }

    /// Puts an actor on an entity of the game's own.
    pub fn onto(mut self, actor: ActorId, entity: Entity) -> Self {
        self.entities.insert(actor, entity);
        self
    }

    fn load(self, ecs: &mut World) {
        let actors = ecs.resource::<Actors>();
        let Some(rules) = actors.world().map(|world| world.rules().clone()) else {
            tracing::error!("a client cannot load a world: it has only the actors of its server");
            return;
        };
        clear(ecs);

        let mut events = Vec::new();
        let (world, mut report) = zoa_world::World::load(&rules, &self.save, &mut events);
        let components: Vec<_> =
            world.actors().map(|it| (it.id(), ZoaActor::like(it.unit()))).collect();
        ecs.resource_mut::<Actors>().stage = Stage::World(Box::new(world));
        let entities: Vec<_> = components.iter().map(|(id, _)| self.link(*id, ecs)).collect();
        // Observers of the game's may look at any actor, so all are linked first.
        for (entity, (_, component)) in entities.into_iter().zip(components) {
            if let Ok(mut entity) = ecs.get_entity_mut(entity) {
                entity.insert(component);
            }
        }

        let mut actors = ecs.resource_mut::<Actors>();
        actors.news.events.extend(events);
        actors.return_items(&mut report);
        if !report.is_empty() {
            tracing::warn!("the world has loaded, with repairs:\n{report}");
        }
        actors.spawn_waiting();
    }

    fn link(&self, id: ActorId, ecs: &mut World) -> Entity {
        let is_free = |entity: &Entity| {
            ecs.get_entity(*entity).is_ok() && ecs.resource::<Actors>().id(*entity).is_err()
        };
        let given = self.entities.get(&id).copied();
        let free = given.filter(is_free);
        if let Some(entity) = given.filter(|_| free.is_none()) {
            tracing::error!("{id} gets a new entity, since {entity} has gone or is listed twice");
        }
        let entity = free.unwrap_or_else(|| ecs.spawn_empty().id());
        // It may have a component that is still waiting for rules.
        ecs.entity_mut(entity).remove::<ZoaActor>();
        ecs.resource_mut::<Actors>().link(entity, id);
        entity
    }
}

/// Takes every actor off its entity.
fn clear(ecs: &mut World) {
    let linked = |ecs: &World| -> Vec<Entity> {
        ecs.resource::<Actors>().iter().map(|(entity, _)| entity).collect()
    };
    for entity in linked(ecs) {
        if let Ok(mut entity) = ecs.get_entity_mut(entity) {
            entity.remove::<ZoaActor>();
        }
    }
    // The game's observers have spawned these meanwhile. They join the loaded world.
    for entity in linked(ecs) {
        let origin = ecs.get::<ZoaActor>(entity).map(ZoaActor::origin);
        let mut actors = ecs.resource_mut::<Actors>();
        actors.despawn(entity);
        actors.waiting.extend(origin.map(|origin| (entity, origin)));
    }
}

impl Command for LoadWorld {
    type Out = ();

    fn apply(self, ecs: &mut World) {
        match ecs.get_resource_mut::<Actors>() {
            Some(mut actors) if actors.rules().is_none() => actors.waiting_save = Some(self),
            Some(_) => self.load(ecs),
            None => tracing::error!("a world cannot be loaded without the `ZoaPlugin`"),
        }
    }
}

pub(super) fn load_if_waiting(mut actors: ResMut<Actors>, mut commands: Commands) {
    if actors.rules().is_some()
        && let Some(waiting) = actors.bypass_change_detection().waiting_save.take()
    {
        commands.queue(waiting);
    }
}
