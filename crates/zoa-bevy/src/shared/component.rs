use std::sync::Arc;

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use zoa_world::units::UnitId;
use zoa_world::{ActorSave, Spawn};

use super::Actors;
use super::bevy::bevy_ecs;

/// Gives its entity an actor, which is read and changed through [`Actors`].
///
/// It is marked as changed whenever that actor changes, and never for time that only passes. One that the
/// rules refuse is logged, and is tried again when they are reloaded.
///
/// It holds how the actor began, and not its state. So inserting it again starts a new actor, and so does
/// cloning the entity: the clone has none of the original's wounds, buffs or cooldowns. To copy those, use
/// [`from_save`](Self::from_save).
///
/// The actor of a disabled entity lives on. Remove this as an entity goes into a pool, and insert it as that
/// comes out.
#[derive(Component, Debug, Clone)]
#[component(on_insert = spawn, on_discard = despawn)]
pub struct ZoaActor(Origin);

#[derive(Debug, Clone)]
pub(super) enum Origin {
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

    pub(super) fn origin(&self) -> Origin {
        self.0.clone()
    }

    /// For an actor that is there already. A clone of its entity gets a new one of the same unit.
    pub(super) fn like(unit: Option<&UnitId>) -> Self {
        Self::new(unit.map_or_else(Spawn::new, Spawn::unit))
    }
}

impl Default for ZoaActor {
    fn default() -> Self {
        Self::new(Spawn::new())
    }
}

/// A hook, since an observer's query would pass over a disabled entity.
fn spawn(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    let origin = world.get::<ZoaActor>(entity).map(ZoaActor::origin);
    if let Some((origin, mut actors)) = origin.zip(world.get_resource_mut::<Actors>()) {
        actors.spawn(entity, origin);
    }
}

fn despawn(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    if let Some(mut actors) = world.get_resource_mut::<Actors>() {
        actors.despawn(entity);
    }
}
