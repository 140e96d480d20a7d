//! A server and two clients, over UDP on this machine. One client cannot see the hidden rogue, and
//! the server throws every third packet away to show that nothing depends on it.

use std::error::Error;
use std::net::UdpSocket;
use std::thread;
use std::time::Duration;

use zoa_world::abilities::AbilityDefinition;
use zoa_world::conditions::ConditionDefinition;
use zoa_world::stats::{Faults, Resource, StatModifier};
use zoa_world::{
    Ack, Actor, ActorId, Delta, Feed, HitDefinition, Replica, Rules, Spawn, Time, World,
};

type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

/// Each machine builds its own.
fn rules() -> Result<Rules, Faults> {
    let venom = ConditionDefinition::lasting(3.0).with_tick_every(0.5).with_tick_damage(2.5);
    Rules::builder()
        .stat("move_speed", 6.0)
        .resource("health", Resource::new(100.0).with_regen(0.7))
        .condition("hidden", ConditionDefinition::endless())
        .condition("venom", venom.with_modifier(StatModifier::percent("move_speed", -0.3)))
        .ability_with_hit(
            AbilityDefinition::builder("stab").with_cooldown(1.3),
            HitDefinition::new().with_damage(9.0).with_target_condition("venom"),
        )
        .build()
}

/// Applies deltas until the server sends an empty packet.
fn client(socket: &UdpSocket) -> Outcome<Replica> {
    let (mut replica, mut packet) = (Replica::new(&rules()?), [0; 1500]);
    socket.set_read_timeout(Some(Duration::from_secs(60)))?;
    while let length @ 1.. = socket.recv(&mut packet)? {
        let ack = replica.apply(&Delta::from_bytes(&packet[..length])?)?;
        socket.send(&ack.to_bytes())?;
    }
    Ok(replica)
}

/// What the server keeps for one client.
struct Connection {
    socket: UdpSocket,
    feed: Feed,
    sees_hidden: bool,
    packets: u32,
}

impl Connection {
    fn in_sight(&self, world: &World) -> Vec<ActorId> {
        world
            .actors()
            .filter(|actor| self.sees_hidden || !actor.has("hidden"))
            .map(Actor::id)
            .collect()
    }

    /// Says whether the client had anything left to learn.
    fn update(&mut self, world: &World) -> Outcome<bool> {
        let mut ack = [0; 16];
        while self.socket.recv(&mut ack).is_ok() {
            self.feed.acknowledge(Ack::from_bytes(ack));
        }
        let delta = self.feed.delta(world, self.in_sight(world));
        self.packets += u32::from(!delta.is_empty());
        if !delta.is_empty() && !self.packets.is_multiple_of(3) {
            self.socket.send(&delta.to_bytes())?;
        }
        Ok(!delta.is_empty())
    }
}

fn connect(sees_hidden: bool) -> Outcome<(Connection, thread::JoinHandle<Outcome<Replica>>)> {
    let (socket, remote) = (UdpSocket::bind("127.0.0.1:0")?, UdpSocket::bind("127.0.0.1:0")?);
    socket.connect(remote.local_addr()?)?;
    remote.connect(socket.local_addr()?)?;
    socket.set_nonblocking(true)?;
    Ok((
        Connection { socket, feed: Feed::new(1), sees_hidden, packets: 0 },
        thread::spawn(move || client(&remote)),
    ))
}

fn main() -> Outcome {
    let (mut world, mut events) = (World::new(&rules()?, 7), Vec::new());
    let rogue =
        world.spawn(&Spawn::new().with_ability("stab").with_condition("hidden"), &mut events)?;
    let guard = world.spawn(&Spawn::new(), &mut events)?;
    let mut clients = [connect(true)?, connect(false)?];

    for _ in 0..100 {
        // Refused while it is on cooldown.
        _ = world.act(rogue, &mut events).activate_on("stab", guard);
        world.advance(Time::frame(20), &mut events);
        events.clear();
        clients.iter_mut().try_for_each(|(connection, _)| connection.update(&world).map(drop))?;
        thread::sleep(Duration::from_millis(1));
    }

    for (number, (mut connection, client)) in (1..).zip(clients) {
        while connection.update(&world)? && !client.is_finished() {
            thread::sleep(Duration::from_millis(5));
        }
        connection.socket.send(&[])?;
        let mut replica = client.join().map_err(|_| "a client crashed")??;
        replica.advance(world.now() - replica.now());

        println!("Client {number}, after {} packets:", connection.packets);
        assert!(replica.actors().map(Actor::id).eq(connection.in_sight(&world)));
        for actor in replica.actors() {
            assert_eq!(actor.dump(), world.actor(actor.id())?.dump());
            let health = actor.resource("health").map_or(0.0, |health| health.value);
            println!(
                "  {}: health {health:.1}, speed {:.1}",
                actor.id(),
                actor.stat("move_speed").unwrap_or(0.0)
            );
        }
    }
    Ok(())
}
