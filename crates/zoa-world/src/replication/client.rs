mod receiving;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use zoa_stats::saving::Format;
use zoa_stats::{ActorId, Time};

use super::client_packet::{Contents, Given};
use super::forbidden::check_form;
use super::lead::Lead;
use super::ledger::Ledger;
use super::prediction::Prediction;
use super::receipts::Receipts;
use super::{ClientPacket, Forbidden, Notice, Replica};
use crate::{Actor, ActorLookup, Command, Refusal, Rules};

/// A player's end of a [`Feed`](crate::Feed): a [`Replica`] that also hears events, takes commands, and
/// shows at once what those will do.
///
/// The actors that it owns run ahead of the others, by about a round trip. Damage, what is rolled and what
/// lands on others is never predicted, and comes from the server.
///
/// ```
/// use zoa_world::abilities::{AbilityDefinition, AbilityPhase};
/// use zoa_world::{Client, Command, Feed, Rules, Spawn, Time, World};
///
/// let rules = Rules::builder().ability(AbilityDefinition::builder("dash").with_cooldown(3.0)).build()?;
/// let (mut world, mut events) = (World::new(&rules, 7), Vec::new());
/// let hero = world.spawn(&Spawn::new().with_ability("dash"), &mut events)?;
/// let mut feed = Feed::new(1).with_packet_size(1200)?;
/// feed.own(hero);
///
/// let (mut client, mut notices) = (Client::new(&rules), Vec::new());
/// client.apply(&feed.delta_with_events(&world, [], &events), &mut notices)?;
/// client.command(hero, Command::Activate { ability: "dash".into(), target: None }, &mut notices)?;
/// let phase = |hero: &zoa_world::Actor| hero.ability("dash").map(|dash| dash.phase());
/// assert_eq!(phase(client.actor(hero)?), Some(AbilityPhase::Cooldown));
///
/// if let Some(packet) = client.packet() {
///     feed.receive(&packet);
/// }
/// world.serve(Time::frame(20), [&mut feed], &mut events);
/// assert_eq!(phase(world.actor(hero)?), Some(AbilityPhase::Cooldown));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Client {
    replica: Replica,
    /// Those that the game has been told of.
    present: BTreeSet<ActorId>,
    owned: BTreeMap<ActorId, Owned>,
    lead: Lead,
    /// The server's, as it last said.
    hold: Time,
    /// The time of the server's last word on the owned actors.
    confirmed_at: Time,

    unanswered: VecDeque<Given>,
    /// How many came before those.
    answered: u64,
    receipts: Receipts,
    owes_a_receipt: bool,
    /// On its own clock.
    last_packet: Time,
}

/// A client that owns anything sends a packet so often, by which the server measures its delay.
const HEARTBEAT: Time = Time::from_millis(250);

#[derive(Debug, Clone)]
struct Owned {
    prediction: Prediction,
    ledger: Ledger,
}

impl Client {
    /// A client with no actors yet.
    pub fn new(rules: &Rules) -> Self {
        Self {
            replica: Replica::new(rules),
            present: BTreeSet::new(),
            owned: BTreeMap::new(),
            lead: Lead::default(),
            hold: Time::ZERO,
            confirmed_at: Time::ZERO,
            unanswered: VecDeque::new(),
            answered: 0,
            receipts: Receipts::default(),
            owes_a_receipt: false,
            last_packet: Time::ZERO,
        }
    }

    /// All that the server has confirmed, with nothing predicted.
    pub fn replica(&self) -> &Replica {
        &self.replica
    }

    /// An actor as the player should see it: predicted if it is owned, and else as the replica has it.
    ///
    /// # Errors
    /// If it has been despawned, or is out of sight.
    pub fn actor(&self, id: ActorId) -> Result<&Actor, Refusal> {
        match self.owned.get(&id) {
            Some(owned) => Ok(&owned.prediction.actor),
            None => self.replica.actor(id),
        }
    }

    /// Every actor that is in sight, by id.
    pub fn actors(&self) -> impl Iterator<Item = &Actor> {
        self.present.iter().filter_map(|id| self.actor(*id).ok())
    }

    /// The actors that it may give commands for, by id.
    pub fn owned(&self) -> impl Iterator<Item = ActorId> {
        self.owned.keys().copied()
    }

    /// The time of its owned actors: when the server will carry out a command that is given now.
    pub fn now(&self) -> Time {
        self.lead.predicted
    }

    /// How many of its commands the server has yet to answer.
    pub fn unanswered(&self) -> usize {
        self.unanswered.len()
    }

    /// Lets a frame pass. Its owned actors run on through whatever falls due. Leave it out while the
    /// game is paused.
    pub fn advance(&mut self, span: impl Into<Time>, notices: &mut Vec<Notice>) {
        let span = span.into();
        self.replica.advance(span);
        self.lead.advance(span, self.replica.now());
        self.run_on(notices);
    }

    /// The dry run of [`command`](Self::command).
    ///
    /// # Errors
    /// If a client may not give it, or the actor as predicted would refuse it.
    pub fn check_command(&self, actor: ActorId, command: &Command) -> Result<(), Refusal> {
        let owned = self.owned.get(&actor).ok_or(Forbidden::NotOwned(actor))?;
        check_form(command)?;
        if let Some(target) = command.target().filter(|target| !self.present.contains(target)) {
            return Err(Forbidden::NotInSight(target).into());
        }
        if self.unanswered.len() >= ClientPacket::MAX_UNANSWERED {
            return Err(Forbidden::TooManyUnanswered.into());
        }
        owned.prediction.actor.check(command, &self.replica)
    }

    /// Carries out a player's command on an owned actor, and keeps it for the server. Send a
    /// [`packet`](Self::packet) in the same frame.
    ///
    /// # Errors
    /// As [`check_command`](Self::check_command), and then nothing is sent. If only the server refuses
    /// it, that comes later, as a [notice](Notice::Refused).
    pub fn command(
        &mut self,
        actor: ActorId,
        command: Command,
        notices: &mut Vec<Notice>,
    ) -> Result<(), Refusal> {
        self.check_command(actor, &command)?;
        let given = Given { actor, at: self.now(), command };
        if let Some(owned) = self.owned.get_mut(&actor) {
            owned.prediction.add(&given);
        }
        self.unanswered.push_back(given);
        self.run_on(notices);
        Ok(())
    }

    /// What to send to the server, unless there is nothing to say. Call it at the end of each frame.
    pub fn packet(&mut self) -> Option<ClientPacket> {
        let is_beat = !self.owned.is_empty() && self.lead.own - self.last_packet >= HEARTBEAT;
        if !is_beat && !self.owes_a_receipt && self.unanswered.is_empty() {
            return None;
        }
        self.owes_a_receipt = false;
        self.last_packet = self.lead.own;
        let mut bytes = 0;
        let commands = self.unanswered.iter().take_while(|given| {
            bytes += postcard::experimental::serialized_size(given).unwrap_or(0);
            bytes <= ClientPacket::ROOM_FOR_COMMANDS
        });
        Some(ClientPacket(Contents {
            format: Format::holding([super::delta::FORMAT.into()]),
            session: self.replica.applied.session,
            receipts: self.receipts,
            clock: self.lead.own,
            first: self.answered,
            commands: commands.cloned().collect(),
        }))
    }

    /// Brings each prediction up to the clock.
    fn run_on(&mut self, notices: &mut Vec<Notice>) {
        let mut events = Vec::new();
        for (id, Owned { prediction, ledger }) in &mut self.owned {
            if prediction.run_until(self.lead.predicted, &self.replica, self.hold, &mut events) {
                notices.push(Notice::Changed(*id));
            }
            for event in events.drain(..) {
                ledger.raise(event, notices);
            }
        }
    }
}

/// For dry runs, such as [`Actor::check`].
impl ActorLookup for Client {
    fn get(&self, id: ActorId) -> Option<&Actor> {
        self.actor(id).ok()
    }

    fn for_each(&self, visit: &mut dyn FnMut(&Actor)) {
        self.actors().for_each(visit);
    }
}
