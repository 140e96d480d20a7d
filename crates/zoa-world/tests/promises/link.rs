//! A feed and its client, with a network between them that is as bad as a test wants.
#![allow(dead_code, reason = "each test uses a part")]

use std::error::Error;

use rand_pcg::Pcg32;
use zoa_world::loot::rand_core::{Rng, SeedableRng};
use zoa_world::{ActorId, Client, ClientPacket, Delta, Event, Feed, Notice, Rules, Time, World};

pub(crate) type Sent<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

/// Of each direction.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Weather {
    pub(crate) delay: Time,
    /// A packet takes up to this much longer, and so may be overtaken.
    pub(crate) jitter: Time,
    pub(crate) percent_lost: u32,
    pub(crate) percent_repeated: u32,
}

impl Weather {
    pub(crate) fn steady(round_trip_millis: u64) -> Self {
        Self { delay: Time::from_millis(round_trip_millis / 2), ..Self::default() }
    }
}

#[derive(Debug)]
pub(crate) struct Wire {
    pub(crate) weather: Weather,
    rng: Pcg32,
    /// Each with when it arrives.
    flying: Vec<(Time, Vec<u8>)>,
    pub(crate) bytes: usize,
    pub(crate) largest: usize,
}

impl Wire {
    pub(crate) fn new(weather: Weather, seed: u64) -> Self {
        Self { weather, rng: Pcg32::seed_from_u64(seed), flying: Vec::new(), bytes: 0, largest: 0 }
    }

    pub(crate) fn send(&mut self, now: Time, packet: Vec<u8>) {
        self.bytes += packet.len();
        self.largest = self.largest.max(packet.len());
        let Weather { delay, jitter, percent_lost, percent_repeated } = self.weather;
        let copies = if self.rng.next_u32() % 100 < percent_repeated { 2 } else { 1 };
        for _ in 0..copies {
            let extra = Time::from_units(self.rng.next_u64() % (jitter.as_units() + 1));
            if self.rng.next_u32() % 100 >= percent_lost {
                self.flying.push((now + delay + extra, packet.clone()));
            }
        }
    }

    /// One that arrives just as a frame starts has missed that frame.
    pub(crate) fn receive(&mut self, now: Time) -> Vec<Vec<u8>> {
        self.flying.sort_by_key(|(arrives, _)| *arrives);
        let arrived = self.flying.partition_point(|(arrives, _)| *arrives < now);
        self.flying.drain(..arrived).map(|(_, packet)| packet).collect()
    }
}

#[derive(Debug)]
pub(crate) struct Link {
    pub(crate) feed: Feed,
    pub(crate) client: Client,
    pub(crate) notices: Vec<Notice>,
    pub(crate) down: Wire,
    pub(crate) up: Wire,
    /// The time on the wall.
    pub(crate) now: Time,
}

impl Link {
    pub(crate) fn new(rules: &Rules, feed: Feed, weather: Weather, seed: u64) -> Self {
        Self {
            feed,
            client: Client::new(rules),
            notices: Vec::new(),
            down: Wire::new(weather, seed),
            up: Wire::new(weather, !seed),
            now: Time::ZERO,
        }
    }

    pub(crate) fn set_weather(&mut self, weather: Weather) {
        self.down.weather = weather;
        self.up.weather = weather;
    }

    /// The start of a client's frame.
    pub(crate) fn client_receives(&mut self, frame: Time) -> Sent {
        self.now += frame;
        self.client.advance(frame, &mut self.notices);
        for packet in self.down.receive(self.now) {
            self.client.apply(&Delta::from_bytes(packet)?, &mut self.notices)?;
        }
        Ok(())
    }

    /// Its end.
    pub(crate) fn client_sends(&mut self) {
        if let Some(packet) = self.client.packet() {
            self.up.send(self.now, packet.to_bytes());
        }
    }

    /// The start of a server's tick.
    pub(crate) fn server_receives(&mut self) -> Sent {
        for packet in self.up.receive(self.now) {
            self.feed.receive(&ClientPacket::from_bytes(packet)?);
        }
        Ok(())
    }

    /// Its end. Says whether there was anything to send.
    pub(crate) fn server_sends(
        &mut self,
        world: &World,
        in_sight: impl IntoIterator<Item = ActorId>,
        events: &[Event],
    ) -> bool {
        let delta = self.feed.delta_with_events(world, in_sight, events);
        if !delta.is_empty() {
            self.down.send(self.now, delta.to_bytes());
        }
        !delta.is_empty()
    }

    /// The events that the client has told of so far.
    pub(crate) fn heard(&self) -> impl Iterator<Item = &Event> {
        self.notices.iter().filter_map(|notice| match notice {
            Notice::Event(event) => Some(event),
            _ => None,
        })
    }
}
