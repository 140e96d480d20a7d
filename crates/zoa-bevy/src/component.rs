use std::sync::Arc;

use bevy_ecs::lifecycle::Discard;
use bevy_ecs::prelude::*;
use zoa_world::{ActorSave, Spawn};

use crate::Actors;

/// Gives its entity an actor, which is read and changed through [`Actors`].
///
/// It is marked as changed whenever that actor changes, and never for time that only passes.
/// Inserting it again starts a new actor. One that the rules refuse is logged, and is tried again
/// when they are reloaded.
#[derive(Component, Debug, Clone)]
pub struct ZoaActor(pub(crate) Origin);

#[derive(Debug, Clone)]
pub(crate) enum Origin {
    Spawn(Arc<Spawn>),
    Save(Arc<ActorSave>),
}

impl ZoaActor {
    /// A new actor.
    pub fn new(spawn: Spawn) -> Self {
        Self(Origin::Spawn(spawn.into()))
    }

    /// One that was saved with [`Actor::save`](zoa_world::Actor::save). What had to be repaired is logged.
    pub fn from_save(save: ActorSave) -> Self {
        Self(Origin::Save(save.into()))
    }
}

impl Default for ZoaActor {
    fn default() -> Self {
        Self::new(Spawn::new())
    }
}

pub(crate) fn spawn(
    inserted: On<Insert, ZoaActor>,
    components: Query<&ZoaActor>,
    mut actors: ResMut<Actors>,
) {
    if let Ok(ZoaActor(origin)) = components.get(inserted.entity) {
        actors.spawn(inserted.entity, origin.clone());
    }
}

pub(crate) fn despawn(discarded: On<Discard, ZoaActor>, mut actors: ResMut<Actors>) {
    actors.despawn(discarded.entity);
}
