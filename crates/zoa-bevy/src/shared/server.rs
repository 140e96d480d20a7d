//! An app that serves its actors to players elsewhere.

use std::ops::DerefMut;

use bevy_ecs::prelude::*;
use zoa_world::{Actor, ActorId, ClientPacket, Command, Delta, Feed, Time};

use super::Actors;
use super::actors::Stage;
use super::bevy::bevy_ecs;

/// Put it on an entity that stands for one connection. The plugin then carries out that player's
/// commands, and writes a [`DeltaReady`] in each tick that has anything to tell.
#[derive(Component, Debug, Clone)]
#[non_exhaustive]
pub struct RemotePlayer {
    feed: Feed,
    /// The entities that it may give commands for. They replace whatever its feed owned.
    pub owns: Vec<Entity>,
    /// The others that it sees. `None`, the default, is all of them.
    pub sees: Option<Vec<Entity>>,
}

/// Write one for each packet that arrives from a [`RemotePlayer`].
#[derive(Message, Debug, Clone, PartialEq)]
pub struct PacketReceived {
    /// The entity of its connection.
    pub player: Entity,
    /// What it has sent.
    pub packet: ClientPacket,
}

/// A packet for the game to send to a [`RemotePlayer`].
#[derive(Message, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct DeltaReady {
    /// The entity of its connection.
    pub player: Entity,
    /// What to send.
    pub delta: Delta,
}

impl RemotePlayer {
    /// One who sees everything and owns nothing.
    pub fn new(feed: Feed) -> Self {
        Self { feed, owns: Vec::new(), sees: None }
    }

    /// Adds to [`owns`](Self::owns).
    #[must_use]
    pub fn owning(mut self, entity: Entity) -> Self {
        self.owns.push(entity);
        self
    }

    /// The feed, with the actors that those entities have now.
    fn feed(&mut self, actors: &Actors) -> &mut Feed {
        for id in self.feed.owned().collect::<Vec<_>>() {
            self.feed.disown(id);
        }
        for id in ids_of(&self.owns, actors) {
            self.feed.own(id);
        }
        &mut self.feed
    }
}

fn ids_of(entities: &[Entity], actors: &Actors) -> Vec<ActorId> {
    entities.iter().filter_map(|entity| actors.id(*entity).ok()).collect()
}

impl Actors {
    /// [`advance`](Self::advance) on a server: it also carries out these players' commands. Pass a
    /// `Query<&mut RemotePlayer>`.
    ///
    /// It is for a plugin that is [advanced by hand](super::ZoaPlugin::advanced_by_hand), since any other
    /// calls it already. For a fixed step pass [`Time::frame`], and not Bevy's rounded `delta`.
    pub fn serve(
        &mut self,
        span: impl Into<Time>,
        players: impl IntoIterator<Item = impl DerefMut<Target = RemotePlayer>>,
    ) {
        self.serve_if(span, players, |_, _, _| Ok(()));
    }

    /// The same, with the game's own test of each command, such as of range. That is given who acts, on
    /// whom, and the command. A player is told its reason.
    pub fn serve_if(
        &mut self,
        span: impl Into<Time>,
        players: impl IntoIterator<Item = impl DerefMut<Target = RemotePlayer>>,
        mut allows: impl FnMut(Entity, Option<Entity>, &Command) -> Result<(), String>,
    ) {
        let span = span.into();
        let mut players: Vec<_> = players.into_iter().collect();
        let feeds: Vec<_> = players.iter_mut().map(|player| player.feed(self)).collect();
        let Self { stage: Stage::World(world), entities, news, .. } = self else { return };
        // An order that is given, and a modifier that runs out, raise no event.
        news.touched.extend(feeds.iter().flat_map(|feed| feed.owned()));
        news.touched.extend(world.due_by(world.now() + span));
        world.serve_if(span, feeds, &mut news.events, |_, actor, command| {
            let user = entities.get(&actor).ok_or("its entity has gone")?;
            let target = command.target().and_then(|target| entities.get(&target));
            allows(*user, target.copied(), command)
        });
    }
}

pub(super) fn receive(
    mut packets: MessageReader<PacketReceived>,
    mut players: Query<&mut RemotePlayer>,
) {
    for PacketReceived { player, packet } in packets.read() {
        if let Ok(mut player) = players.get_mut(*player) {
            player.feed.receive(packet);
        }
    }
}

pub(super) fn serve_paused(mut actors: ResMut<Actors>, players: Query<&mut RemotePlayer>) {
    actors.bypass_change_detection().serve(Time::ZERO, players);
}

pub(super) fn send(
    mut actors: ResMut<Actors>,
    players: Query<(Entity, &mut RemotePlayer)>,
    mut deltas: MessageWriter<DeltaReady>,
) {
    let actors = actors.bypass_change_detection();
    actors.address_events();
    let mut events = actors.news.unsent.take().unwrap_or_default();
    let Some(world) = actors.world().filter(|_| !players.is_empty()) else { return };
    for (entity, mut player) in players {
        let in_sight = match &player.sees {
            Some(entities) => ids_of(entities, actors),
            None => world.actors().map(Actor::id).collect(),
        };
        let delta = player.feed(actors).delta_with_events(world, in_sight, &events);
        if !delta.is_empty() {
            deltas.write(DeltaReady { player: entity, delta });
        }
    }
    events.clear();
    actors.news.unsent = Some(events);
}
