//! An app that shows a server's actors.

use bevy_ecs::prelude::*;
use zoa_world::{ClientPacket, Command, Delta, DeltaRefusal, Notice, Refusal};

use super::actors::Stage;
use super::bevy::bevy_ecs;
use super::{ActorEvent, Actors, ZoaActor};

/// Write one for each packet that arrives from the server.
#[derive(Message, Debug, Clone, PartialEq)]
pub struct DeltaReceived(pub Delta);

/// A packet for the game to send to the server.
#[derive(Message, Debug, Clone, PartialEq)]
pub struct PacketReady(pub ClientPacket);

/// What a client has to tell beside its [`ActorEvent`]s.
#[derive(Message, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum ClientEvent {
    /// The server has refused a command, and all that was predicted of it is undone.
    #[non_exhaustive]
    Refused {
        /// Whose.
        entity: Entity,
        /// Which.
        command: Command,
        /// Why.
        why: Refusal,
    },
    /// An event that was predicted has not happened after all.
    Undone(ActorEvent),
    /// So many events were dropped, because the client had fallen too far behind or the rules changed.
    Missed(u64),
    /// A delta could not be applied, mostly because the server has other rules.
    DeltaRefused(DeltaRefusal),
}

/// The entities whose actors have gone. They stay for one frame, so that their last events find them.
#[derive(Resource, Default)]
pub(super) struct Leaving(Vec<Entity>);

pub(super) fn receive(
    mut actors: ResMut<Actors>,
    mut leaving: ResMut<Leaving>,
    mut deltas: MessageReader<DeltaReceived>,
    mut messages: MessageWriter<ClientEvent>,
    mut commands: Commands,
) {
    for entity in leaving.0.drain(..) {
        commands.entity(entity).try_despawn();
    }
    for DeltaReceived(delta) in deltas.read() {
        // One that comes before the rules is as good as lost.
        if let Actors { stage: Stage::Client(client), news, .. } = &mut *actors
            && let Err(why) = client.apply(delta, &mut news.notices)
        {
            messages.write(ClientEvent::DeltaRefused(why));
        }
    }
}

pub(super) fn follow_notices(
    mut actors: ResMut<Actors>,
    mut leaving: ResMut<Leaving>,
    mut messages: MessageWriter<ClientEvent>,
    mut commands: Commands,
) {
    for notice in std::mem::take(&mut actors.bypass_change_detection().news.notices) {
        match notice {
            Notice::Appeared(id) if actors.entity(id).is_none() => {
                let entity = commands.spawn_empty().id();
                actors.link(entity, id);
                commands.queue(move |ecs: &mut World| give_component(entity, ecs));
            }
            Notice::Changed(id) => actors.news.mark(id),
            Notice::Gone(id) => {
                let Some(entity) = actors.entity(id) else { continue };
                actors.unlink(entity);
                commands.entity(entity).try_remove::<ZoaActor>();
                leaving.0.push(entity);
            }
            Notice::Event(event) => actors.news.events.push(event),
            Notice::Undone(event) => {
                messages.write_batch(actors.addressed(event).map(ClientEvent::Undone));
            }
            Notice::Missed(count) => {
                messages.write(ClientEvent::Missed(count));
            }
            Notice::Refused { actor, command, why, .. } => {
                let entity = actors.entity(actor);
                messages.write_batch(entity.map(|entity| ClientEvent::Refused {
                    entity,
                    command,
                    why,
                }));
            }
            _ => {}
        }
    }
}

/// Unless its actor has gone again in the same frame.
fn give_component(entity: Entity, ecs: &mut World) {
    let component = ecs.resource::<Actors>().get(entity).map(|actor| ZoaActor::like(actor.unit()));
    if let (Ok(component), Ok(mut entity)) = (component, ecs.get_entity_mut(entity)) {
        entity.insert(component);
    }
}

pub(super) fn send(mut actors: ResMut<Actors>, mut packets: MessageWriter<PacketReady>) {
    if let Stage::Client(client) = &mut actors.bypass_change_detection().stage {
        packets.write_batch(client.packet().map(PacketReady));
    }
}
