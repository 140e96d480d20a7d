//! How deltas keep to their size, and what goes into one first.

use zoa_world::stats::StatModifier;
use zoa_world::{
    Actor, ActorId, Client, Delta, DeltaRefusal, Feed, Notice, PacketTooSmall, ReadError, Replica,
    Spawn, Time, World,
};

use crate::duel::{Duel, FOE, HERO, RULES};
use crate::link::{Sent, Weather};

fn crowd(actors: usize) -> Sent<World> {
    let mut world = World::new(&RULES, 1);
    for _ in 0..actors {
        world.spawn(&Spawn::unit("hero"), &mut Vec::new())?;
    }
    Ok(world)
}

fn everyone(world: &World) -> impl Iterator<Item = ActorId> {
    world.actors().map(Actor::id)
}

#[test]
fn the_first_sight_of_a_thousand_actors_keeps_to_the_size_with_the_clients_own_first() -> Sent {
    let mut world = crowd(1000)?;
    let mut feed = Feed::new(u64::MAX).with_packet_size(1200)?;
    feed.own(ActorId(999));
    let (mut client, mut notices) = (Client::new(&RULES), Vec::new());
    while client.actors().count() < 1000 {
        // One that changes all the time must not keep the rest waiting.
        world.act(HERO, &mut Vec::new()).damage(0.01)?;
        let packet = feed.delta(&world, everyone(&world)).to_bytes();
        assert!(packet.len() <= 1200);
        client.apply(&Delta::from_bytes(packet)?, &mut notices)?;
        feed.receive(&client.packet().ok_or("no packet")?);
    }
    notices.retain(|notice| matches!(notice, Notice::Appeared(_)));
    let in_order = [999].into_iter().chain(0..999).map(|id| Notice::Appeared(ActorId(id)));
    assert!(notices.into_iter().eq(in_order));
    Ok(())
}

#[test]
fn what_has_waited_longest_goes_first() -> Sent {
    let mut world = crowd(60)?;
    let mut feed = Feed::new(1).with_packet_size(200)?;
    let mut replica = Replica::new(&RULES);
    let mut send = |world: &World| -> Sent<Vec<ActorId>> {
        let delta = feed.delta(world, everyone(world));
        feed.acknowledge(replica.apply(&delta)?);
        Ok(delta.changed().collect())
    };
    for _ in 0..200 {
        send(&world)?;
    }
    let mut arrived = Vec::new();
    for group in [30..60, 0..30] {
        for id in group {
            world.act(ActorId(id), &mut Vec::new()).damage(1.0 / 3.0)?;
        }
        arrived.extend(send(&world)?);
    }
    assert!(arrived.len() < 30);
    for _ in 0..10 {
        arrived.extend(send(&world)?);
    }
    let (first, second) = arrived.split_at(20);
    assert!(first.iter().all(|id| id.0 >= 30) && second.len() == 40, "{arrived:?}");
    Ok(())
}

#[test]
fn a_huge_actor_comes_in_pieces_and_is_whole_at_every_moment() -> Sent {
    for huge in [HERO, FOE] {
        let weather =
            Weather { percent_lost: 20, jitter: Time::from_millis(80), ..Weather::steady(100) };
        let mut duel = Duel::with(Feed::new(1).with_packet_size(300)?, weather, 1, 3)?;
        for number in 0..1000 {
            let modifier = StatModifier::flat("armor", 1.0).with_source(format!("shrine {number}"));
            duel.act(huge).add_modifier(modifier)?;
        }
        let mut seen = Vec::new();
        for _ in 0..1200 {
            duel.wait(1)?;
            seen.extend(duel.link.client.actor(huge)?.stat("armor"));
        }
        seen.dedup();
        assert_eq!(seen, [0.0, 1000.0]);
        assert!(duel.link.down.largest <= 300 && duel.link.down.bytes > 20_000);

        // A small change to it is small.
        let sent = duel.link.down.bytes;
        duel.link.set_weather(Weather::default());
        duel.act(huge).remove_source("shrine 500")?;
        duel.wait(30)?;
        assert_eq!(duel.link.client.actor(huge)?.stat("armor"), Some(999.0));
        assert!(duel.link.down.bytes - sent < 200, "{}", duel.link.down.bytes - sent);
    }
    Ok(())
}

#[test]
fn running_timers_are_not_sent_again_with_a_change_to_something_else() -> Sent {
    let bytes_of_a_blow = |is_busy: bool| -> Sent<usize> {
        let (mut world, mut events) = (crowd(1)?, Vec::new());
        world.advance(Time::from_secs(1), &mut events);
        if is_busy {
            for ability in ["rest", "dash", "ward", "draw"] {
                world.act(HERO, &mut events).activate(ability)?;
            }
        }
        let (mut feed, mut replica) = (Feed::new(1), Replica::new(&RULES));
        world.advance(Time::from_millis(50), &mut events);
        let ack = replica.apply(&feed.delta(&world, [HERO]))?;
        feed.acknowledge(ack);
        world.advance(Time::from_millis(50), &mut events);
        world.act(HERO, &mut events).damage(1.0)?;
        Ok(feed.delta(&world, [HERO]).to_bytes().len())
    };
    assert_eq!(bytes_of_a_blow(true)?, bytes_of_a_blow(false)?);
    assert!(bytes_of_a_blow(true)? < 40);
    Ok(())
}

#[test]
fn a_client_that_never_acknowledges_stays_current_on_deltas_of_bounded_size() -> Sent {
    let (mut world, mut feed, mut replica) = (crowd(2)?, Feed::new(1), Replica::new(&RULES));
    for tick in 0..500 {
        world.act(HERO, &mut Vec::new()).damage(0.1)?;
        let delta = feed.delta(&world, [HERO, FOE]);
        assert!(delta.to_bytes().len() < 2000);
        if tick % 7 == 0 {
            replica.apply(&delta)?;
            assert_eq!(replica.actor(HERO)?.dump(), world.actor(HERO)?.dump());
        }
    }
    Ok(())
}

#[test]
fn a_size_that_leaves_no_room_is_refused() {
    let refusal = Feed::new(1).with_packet_size(64).err();
    assert_eq!(refusal, Some(PacketTooSmall(64)));
    assert_eq!(
        PacketTooSmall(64).to_string(),
        "a packet must have room for at least 200 bytes, not 64"
    );
}

#[test]
fn a_delta_reads_back_from_each_of_its_forms_and_damage_is_noticed() -> Sent {
    let mut duel = Duel::new(Weather::default())?;
    duel.act(FOE).activate_on("jab", HERO)?;
    let delta = Feed::new(7).delta_with_events(&duel.world, [HERO, FOE], &duel.events);
    let bytes = delta.to_bytes();
    assert_eq!(Delta::from_bytes(&bytes)?, delta);
    assert_eq!(Delta::from_bytes(delta.to_json())?, delta);
    let embedded = postcard::to_allocvec(&(&delta, 42_u8))?;
    assert!(embedded.len() <= bytes.len());
    assert_eq!(postcard::from_bytes::<(Delta, u8)>(&embedded)?, (delta, 42));

    for length in 0..bytes.len() {
        assert_eq!(Delta::from_bytes(&bytes[..length]), Err(ReadError::CutOff), "{length}");
        let mut damaged = bytes.clone();
        damaged[length] ^= 4;
        assert!(Delta::from_bytes(damaged).is_err());
    }
    assert_eq!(
        Delta::from_bytes(duel.world.save().to_bytes()),
        Err(ReadError::WrongKind("a delta"))
    );
    Ok(())
}

#[test]
fn a_delta_that_no_feed_would_send_is_refused_until_a_new_connection() -> Sent {
    let (world, mut feed, mut replica) = (crowd(2)?, Feed::new(1), Replica::new(&RULES));
    replica.apply(&feed.delta(&world, [HERO]))?;
    let honest = feed.delta(&world, [HERO, FOE]);
    let forged = Delta::from_bytes(honest.to_json().replace("100.0", "-100.0"))?;
    assert_eq!(replica.apply(&forged), Err(DeltaRefusal::Unreadable));
    assert_eq!(replica.check_apply(&honest), Err(DeltaRefusal::Unreadable));
    assert_eq!(replica.actors().count(), 1);

    replica.apply(&Feed::new(2).delta(&world, [HERO, FOE]))?;
    assert_eq!(replica.actors().count(), 2);
    Ok(())
}

#[test]
fn with_no_size_all_that_have_gone_are_named_until_acknowledged_but_not_without_end() -> Sent {
    let mut world = World::new(&zoa_world::Rules::builder().build()?, 1);
    for _ in 0..9000 {
        world.spawn(&Spawn::new(), &mut Vec::new())?;
    }
    for (actors, named) in [(300, 300), (9000, 4096)] {
        let (mut feed, mut replica) = (Feed::new(1), Replica::new(world.rules()));
        let ack = replica.apply(&feed.delta(&world, everyone(&world).take(actors)))?;
        feed.acknowledge(ack);
        let _lost = feed.delta(&world, []);
        let delta = feed.delta(&world, []);
        replica.apply(&delta)?;
        assert_eq!((delta.gone().len(), replica.actors().count()), (named, 0));
    }
    Ok(())
}

#[test]
fn a_feed_says_when_another_packet_in_the_same_tick_would_help() -> Sent {
    let world = crowd(50)?;
    let (mut feed, mut replica) = (Feed::new(1).with_packet_size(1200)?, Replica::new(&RULES));
    replica.apply(&feed.delta(&world, everyone(&world)))?;
    assert!(replica.actors().count() < 10);
    while feed.has_more() {
        replica.apply(&feed.delta(&world, everyone(&world)))?;
    }
    assert_eq!(replica.actors().count(), 50);
    Ok(())
}
