use bevy_ecs::prelude::*;
use zoa_world::items::Item;
use zoa_world::{EventKind, Time};

use super::bevy::bevy_ecs;

/// Something that happened to an entity's actor. Messages come in the order that things happened.
#[derive(Message, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ActorEvent {
    /// When, exactly, on the clock of [`Actors::world`](super::Actors::world).
    pub at: Time,
    /// To whom.
    pub entity: Entity,
    /// Who dealt the damage or gave the condition, or whom the hit is for, if that actor is still there.
    pub other: Option<Entity>,
    /// What.
    pub kind: EventKind,
}

/// An item no longer fits where an entity wore it, after a patch or in an old save. Put it in a bag.
#[derive(Message, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ItemReturned {
    /// Who wore it.
    pub entity: Entity,
    /// The item, of which this is now the only copy.
    pub item: Item,
}
