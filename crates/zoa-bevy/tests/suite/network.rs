//! A server and a client, each an app.

use std::collections::VecDeque;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;
use bevy_time::Virtual;
use zoa_bevy::content::Pack;
use zoa_bevy::world::abilities::AbilityPhase;
use zoa_bevy::world::{ClientPacket, Delta, DeltaRefusal, Feed, Time};

use super::bevy::{bevy_app, bevy_ecs, bevy_time};
use super::common::*;
use super::plugin::{
    ActorEvent, Actors, BindStat, ClientEvent, DeltaReady, DeltaReceived, NoActor, PacketReady,
    PacketReceived, RemotePlayer, ZoaActor, ZoaPlugin,
};

/// A packet takes two frames each way.
struct Game {
    server: App,
    client: App,
    player: Entity,
    wolf: Entity,
    elk: Entity,
    down: VecDeque<Vec<Delta>>,
    up: VecDeque<Vec<ClientPacket>>,
}

impl Game {
    fn new(server: ZoaPlugin) -> Result<Self> {
        let mut server = start(App::new(), server);
        let mut client = start(App::new(), plugin()?.as_client());
        listen::<DeltaReady>(&mut server);
        listen::<PacketReady>(&mut client);
        listen::<ClientEvent>(&mut client);
        let [wolf, elk] = [(); 2].map(|()| server.world_mut().spawn(ZoaActor::new(biter())).id());
        let player = RemotePlayer::new(Feed::new(1).with_packet_size(1200)?).owning(wolf);
        let player = server.world_mut().spawn(player).id();
        let (down, up) = (vec![Vec::new()].into(), vec![Vec::new()].into());
        let mut game = Self { server, client, player, wolf, elk, down, up };
        game.wait(10);
        Ok(game)
    }

    fn wait(&mut self, frames: usize) {
        for _ in 0..frames {
            for packet in self.up.pop_front().into_iter().flatten() {
                self.server
                    .world_mut()
                    .write_message(PacketReceived { player: self.player, packet });
            }
            for delta in self.down.pop_front().into_iter().flatten() {
                self.client.world_mut().write_message(DeltaReceived(delta));
            }
            self.server.update();
            self.client.update();
            let deltas = heard::<DeltaReady>(&mut self.server).into_iter();
            self.down.push_back(deltas.map(|ready| ready.delta).collect());
            let packets = heard::<PacketReady>(&mut self.client).into_iter();
            self.up.push_back(packets.map(|ready| ready.0).collect());
        }
    }

    /// The client's entity for one of the server's.
    fn shown(&mut self, entity: Entity) -> Result<Entity> {
        let id = actors(&mut self.server).id(entity)?;
        Ok(actors(&mut self.client).entity(id).ok_or("it is not in sight")?)
    }
}

#[test]
fn a_client_predicts_by_entity_and_hears_each_event_once() -> Result {
    let mut game = Game::new(plugin()?)?;
    let (wolf, elk) = (game.shown(game.wolf)?, game.shown(game.elk)?);
    let mut shown = actors(&mut game.client);
    assert_eq!(shown.act(wolf).err(), Some(NoActor(wolf)));
    assert!(shown.aim(elk, wolf)?.activate("bite").is_err());
    shown.aim(wolf, elk)?.activate("bite")?;
    assert_eq!(shown.get(wolf)?.ability("bite").map(|it| it.phase()), Some(AbilityPhase::Casting));
    game.wait(80);

    let of = |events: &[ActorEvent], entity| {
        let own = events.iter().filter(|it| it.entity == entity);
        own.map(|it| (it.at, it.kind.clone())).collect::<Vec<_>>()
    };
    let (happened, told) =
        (heard::<ActorEvent>(&mut game.server), heard::<ActorEvent>(&mut game.client));
    assert_eq!(
        [of(&told, wolf), of(&told, elk)],
        [of(&happened, game.wolf), of(&happened, game.elk)]
    );
    assert!(
        told.iter()
            .any(|it| it.kind.name() == "damaged" && (it.entity, it.other) == (elk, Some(wolf)))
    );
    assert_eq!(heard::<ClientEvent>(&mut game.client), []);
    Ok(())
}

#[test]
fn a_clients_entities_come_change_and_go_with_what_it_sees() -> Result {
    let mut game = Game::new(plugin()?)?;
    game.client.bind_stat("move_speed", |it: &mut Movement| &mut it.speed);
    let elk = game.shown(game.elk)?;
    game.client.world_mut().entity_mut(elk).insert(Movement { speed: 0.0, jump: 0 });
    actors(&mut game.server).act(game.elk)?.apply("rot")?;
    game.wait(4);
    assert_eq!(game.client.world().get::<Movement>(elk).map(|it| it.speed), Some(2.5));

    let sight = |game: &mut Game, sees| {
        game.server.world_mut().get_mut::<RemotePlayer>(game.player).map(|mut it| it.sees = sees)
    };
    sight(&mut game, Some(Vec::new()));
    game.wait(5);
    assert!(game.client.world().get_entity(elk).is_err());
    assert_eq!(actors(&mut game.client).iter().count(), 1);

    sight(&mut game, None);
    game.wait(5);
    let elk = game.shown(game.elk)?;
    assert!(actors(&mut game.client).get(elk)?.has("rot"));
    Ok(())
}

#[test]
fn an_entity_that_a_client_despawns_comes_back_while_its_actor_is_in_sight() -> Result {
    let mut game = Game::new(plugin()?)?;
    let old = game.shown(game.elk)?;
    game.client.world_mut().despawn(old);
    game.wait(1);
    let new = game.shown(game.elk)?;
    assert!(new != old && game.client.world().get::<ZoaActor>(new).is_some());
    Ok(())
}

#[test]
fn a_paused_server_still_carries_out_commands_and_tells_of_changes() -> Result {
    let mut game = Game::new(plugin()?)?;
    let (wolf, elk) = (game.shown(game.wolf)?, game.shown(game.elk)?);
    for app in [&mut game.server, &mut game.client] {
        app.world_mut().resource_mut::<bevy_time::Time<Virtual>>().pause();
    }
    let paused_at = now(&mut game.server);
    actors(&mut game.client).aim(wolf, elk)?.activate("bite")?;
    actors(&mut game.server).act(game.elk)?.apply("rot")?;
    game.wait(8);

    let phase = actors(&mut game.server).get(game.wolf)?.ability("bite").map(|it| it.phase());
    assert_eq!((phase, now(&mut game.server)), (Some(AbilityPhase::Casting), paused_at));
    assert!(actors(&mut game.client).get(elk)?.has("rot"));
    Ok(())
}

#[test]
fn a_client_is_told_of_other_rules_and_of_the_events_that_a_reload_has_dropped() -> Result {
    let mut game = Game::new(plugin()?)?;
    let patched = Pack::from_strings([("a.toml", CONTENT.replace("base = 5", "base = 7"))])?;
    actors(&mut game.client).reload(patched.rules());
    actors(&mut game.server).act(game.elk)?.signal("howl", 1.0)?;
    game.wait(2);
    let told = heard::<ClientEvent>(&mut game.client);
    assert!(matches!(told[..], [ClientEvent::DeltaRefused(DeltaRefusal::OtherRules { .. })]));

    actors(&mut game.server).reload(patched.rules());
    game.wait(4);
    assert_eq!(heard::<ClientEvent>(&mut game.client).last(), Some(&ClientEvent::Missed(1)));
    let elk = game.shown(game.elk)?;
    assert_eq!(actors(&mut game.client).get(elk)?.stat("move_speed"), Some(7.0));
    Ok(())
}

#[test]
fn a_server_that_is_advanced_by_hand_can_refuse_a_command_by_its_entities() -> Result {
    let mut game = Game::new(plugin()?.advanced_by_hand())?;
    let (wolf, elk) = (game.shown(game.wolf)?, game.shown(game.elk)?);
    actors(&mut game.client).aim(wolf, elk)?.activate("bite")?;
    game.wait(4);

    let pair = (game.wolf, Some(game.elk));
    let serve = move |mut actors: ResMut<Actors>, players: Query<&mut RemotePlayer>| {
        actors.serve_if(Time::ZERO, players, |user, target, _| {
            if (user, target) == pair { Err("it is too far away".into()) } else { Ok(()) }
        });
    };
    game.server.world_mut().run_system_once(serve).map_err(|why| why.to_string())?;
    game.wait(4);

    let events = heard::<ClientEvent>(&mut game.client);
    let Some(ClientEvent::Refused { entity, why, .. }) = events.first() else {
        return Err(format!("{events:?}").into());
    };
    assert_eq!((*entity, why.to_string().as_str()), (wolf, "it is too far away"));
    assert!(matches!(&events[1], ClientEvent::Undone(it) if it.kind.name() == "activated"));
    Ok(())
}
