mod making;

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use zoa_stats::{ActorId, Time};

use super::desk::Desk;
use super::lane::Lane;
use super::receipts::Receipts;
use super::wire::Value;
use super::{Ack, ClientPacket, Detail};
#[cfg(doc)]
use crate::{Client, Notice, Replica, World};

/// The server's side of one client: it knows what that client has, and makes its deltas.
///
/// Deltas, and what the client sends back, may be lost, repeated or reordered. Each new [`Replica`] or
/// [`Client`] needs a new feed.
///
/// ```
/// use zoa_world::{Feed, Replica, Rules, Spawn, Time, World};
///
/// let (rules, mut events) = (Rules::builder().stat("speed", 6.0).build()?, Vec::new());
/// let (mut world, mut feed) = (World::new(&rules, 7), Feed::new(1).with_packet_size(1200)?);
/// let hero = world.spawn(&Spawn::new().with_base("speed", 8.0), &mut events)?;
///
/// let mut replica = Replica::new(&rules);
/// let ack = replica.apply(&feed.delta(&world, [hero]))?;
/// assert_eq!(replica.actor(hero)?.stat("speed"), Some(8.0));
///
/// feed.acknowledge(ack);
/// world.advance(Time::from_secs(60), &mut events);
/// assert!(feed.delta(&world, [hero]).is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Feed {
    session: u64,
    size: Option<usize>,
    held_back: Vec<Detail>,
    event_backlog: usize,
    has_events: bool,
    pub(super) owns: BTreeSet<ActorId>,

    made: u64,
    /// The numbers of the deltas since it last started afresh begin here.
    first_valid: u64,
    acknowledged: u64,
    /// For each of the last few acknowledgements, how many more deltas were made until it came.
    round_trips: VecDeque<u64>,
    /// The world that it last looked at, and the fingerprint of that world's rules.
    source: Option<(Arc<()>, u64)>,

    /// Owned actors have a lane of their own, so that they never wait for what others have lost.
    owned: Lane,
    seen: Lane,
    pub(super) desk: Desk,
    /// `Nothing` if the next answers must be sent whole.
    answers_sent: Value,
    was_full: bool,
}

const ROUND_TRIPS_KEPT: usize = 16;

/// A packet size that leaves no room beside the header of a delta.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a packet must have room for at least {least} bytes, not {0}", least = Feed::MIN_PACKET_SIZE)]
pub struct PacketTooSmall(pub usize);

/// Tells a world from its clones and its loads, in which one revision may stand for another state.
#[derive(Debug, Default)]
pub(crate) struct Lineage(Arc<()>);

impl Clone for Lineage {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {
        // If no feed knows this one, it is as good as new.
        if Arc::get_mut(&mut self.0).is_none() {
            *self = Self::default();
        }
    }
}

impl Feed {
    /// The least that [`with_packet_size`](Self::with_packet_size) takes.
    pub const MIN_PACKET_SIZE: usize = 200;

    /// The feed of a client that has just connected.
    ///
    /// `session` tells its packets from late ones of that client's earlier connections, so it must be
    /// higher than theirs. The time of connecting will do.
    pub fn new(session: u64) -> Self {
        Self {
            session,
            size: None,
            held_back: Vec::new(),
            event_backlog: 10_000,
            has_events: false,
            owns: BTreeSet::new(),
            made: 0,
            first_valid: 1,
            acknowledged: 0,
            round_trips: VecDeque::new(),
            source: None,
            owned: Lane::default(),
            seen: Lane::default(),
            desk: Desk::default(),
            answers_sent: Value::Nothing,
            was_full: false,
        }
    }

    /// Keeps each delta's [`to_bytes`](crate::Delta::to_bytes) within this many bytes. 1,200 passes
    /// any usual network in one piece.
    ///
    /// What does not fit waits for the next delta, and a change is sent again only if it was lost. With
    /// no size, each delta holds all that the client has yet to acknowledge.
    ///
    /// # Errors
    /// If that is less than [`MIN_PACKET_SIZE`](Self::MIN_PACKET_SIZE).
    pub fn with_packet_size(self, bytes: usize) -> Result<Self, PacketTooSmall> {
        if bytes < Self::MIN_PACKET_SIZE {
            return Err(PacketTooSmall(bytes));
        }
        Ok(Self { size: Some(bytes), ..self })
    }

    /// Keeps these from the client, of the actors that it does not own. By default it gets everything.
    #[must_use]
    pub fn holding_back(self, details: &[Detail]) -> Self {
        Self { held_back: details.into(), ..self }
    }

    /// How many events may wait for a client that has fallen behind. Past that the oldest are dropped,
    /// and it is told [how many](Notice::Missed). The default is 10,000.
    #[must_use]
    pub fn with_event_backlog(self, events: usize) -> Self {
        Self { event_backlog: events, ..self }
    }

    /// How long a use may wait for its gate to open, before it is refused. The default is 0.1 s.
    #[must_use]
    pub fn with_hold(mut self, hold: impl Into<Time>) -> Self {
        self.desk.hold = hold.into().min(Time::LIMIT);
        self
    }

    /// How many commands the client may give in a second. More are refused. The default is 60.
    #[must_use]
    pub fn with_command_rate(mut self, per_second: u32) -> Self {
        self.desk.per_second = per_second;
        self
    }

    /// Lets the client give commands for an actor. It is always in sight, has nothing held back, and is
    /// sent before all others.
    ///
    /// After a load or a rollback, an id may stand for another actor. The feed keeps its ids, so
    /// [`disown`](Self::disown) each and then say again who owns what.
    pub fn own(&mut self, actor: ActorId) {
        self.owns.insert(actor);
    }

    /// Takes that back. An actor that is despawned needs no such call.
    pub fn disown(&mut self, actor: ActorId) {
        self.owns.remove(&actor);
    }

    /// The actors that the client owns, by id.
    pub fn owned(&self) -> impl Iterator<Item = ActorId> {
        self.owns.iter().copied()
    }

    /// Takes note that a [`Replica`] has had a delta. An acknowledgement of a delta that was never made
    /// changes nothing.
    pub fn acknowledge(&mut self, ack: Ack) {
        if ack.session == self.session {
            self.take_receipts(Receipts::of_one(ack.number));
        }
    }

    /// Takes what a [`Client`] has sent: which deltas it has had, and its commands, which wait for
    /// [`World::serve`]. Any packet is safe to pass in.
    pub fn receive(&mut self, packet: &ClientPacket) {
        if packet.0.session == self.session {
            self.take_receipts(packet.0.receipts);
            self.desk.receive(&packet.0);
        }
    }

    fn take_receipts(&mut self, receipts: Receipts) {
        if !(self.first_valid..=self.made).contains(&receipts.newest) {
            return;
        }
        if receipts.newest > self.acknowledged {
            self.acknowledged = receipts.newest;
            self.round_trips.push_front(self.made - receipts.newest);
            self.round_trips.truncate(ROUND_TRIPS_KEPT);
        }
        self.owned.outbox.acknowledge(receipts);
        self.seen.outbox.acknowledge(receipts);
    }

    /// Whether the last delta had this actor in sight.
    pub(super) fn sees(&self, actor: ActorId) -> bool {
        self.owns.contains(&actor) || self.seen.has_seen(actor, self.made)
    }
}
