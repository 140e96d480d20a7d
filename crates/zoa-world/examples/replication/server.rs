//! The server: 20 ticks a second.

use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::{Duration, Instant};

use zoa_world::{Actor, ClientPacket, Feed, Spawn, Time, World};

use crate::socket::Socket;
use crate::{MAGE, Outcome, rules};

const TICK: Time = Time::frame(20);

/// The ogre stuns the mage whenever `stuns` says so. It ends when that is closed.
pub(crate) fn run(mut socket: Socket, stuns: &Receiver<()>) -> Outcome {
    let mut world = World::new(&rules()?, 7);
    let mut events = Vec::new();
    world.spawn(&Spawn::new().with_ability("bolt"), &mut events)?;
    world.spawn(&Spawn::new(), &mut events)?;
    let mut feed = Feed::new(1).with_packet_size(1200)?;
    feed.own(MAGE);

    let start = Instant::now();
    loop {
        socket.sleep_until(start + Duration::from(world.now() + TICK));
        while let Some(bytes) = socket.receive() {
            // What cannot be read is as good as lost.
            if let Ok(packet) = ClientPacket::from_bytes(bytes) {
                feed.receive(&packet);
            }
        }
        match stuns.try_recv() {
            Ok(()) => world.act(MAGE, &mut events).apply("stunned")?,
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => return Ok(()),
        }
        world.serve(TICK, [&mut feed], &mut events);

        let delta = feed.delta_with_events(&world, world.actors().map(Actor::id), &events);
        events.clear();
        if !delta.is_empty() {
            socket.send(delta.to_bytes());
        }
    }
}
