use std::ops::Bound;

use zoa_stats::{ActorId, Time};

use super::mirror::{Arrival, Mirror};
use super::{Ack, Delta};
use crate::{Actor, ActorLookup, Refusal, Rules};

/// A client's view of a server's world. It resolves the same values, bit for bit, and has no calls
/// that change them.
///
/// It never ends a modifier, a condition or a phase by itself. An actor's clock stops where something
/// is due, until a delta says what happened there. For events, commands and prediction, use a
/// [`Client`](crate::Client).
#[derive(Debug, Clone)]
pub struct Replica {
    rules: Rules,
    pub(super) owned: Mirror,
    seen: Mirror,
    pub(super) applied: Ack,
    now: Time,
    is_lost: bool,
}

/// What one delta has brought, lane by lane.
#[derive(Debug, Default)]
pub(super) struct Arrivals {
    pub(super) owned: Vec<Arrival>,
    pub(super) seen: Vec<Arrival>,
}

/// Why a [`Replica`] did not apply a delta.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DeltaRefusal {
    /// The server has other rules, so the same state would give other values.
    #[error("the server has other rules ({server:016x}) than this replica ({replica:016x})")]
    OtherRules {
        /// The server's [`fingerprint`](Rules::fingerprint).
        server: u64,
        /// The replica's.
        replica: u64,
    },
    /// The delta builds on one that another replica acknowledged. A new replica needs a new feed.
    #[error("the delta builds on number {needs}, and this replica has only reached {has}")]
    OtherReplica {
        /// The delta that it builds on.
        needs: u64,
        /// The newest that the replica has applied.
        has: u64,
    },
    /// This delta or an earlier one held what no feed sends. Each actor is still whole, but only a new
    /// connection can go on.
    #[error("the server has sent something that cannot be read")]
    Unreadable,
}

impl Replica {
    /// A replica with no actors yet.
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            owned: Mirror::default(),
            seen: Mirror::default(),
            applied: Ack::default(),
            now: Time::ZERO,
            is_lost: false,
        }
    }

    /// The rules that it resolves by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Resolves by other rules from now on, as the server does after its own reload. Its actors stay as
    /// they are until the feed has sent them again. If only text differs, they show the new text at once.
    pub fn reload(&mut self, rules: &Rules) {
        self.rules = rules.replacing(&self.rules);
        self.owned.translate(&self.rules);
        self.seen.translate(&self.rules);
    }

    /// The dry run of [`apply`](Self::apply).
    ///
    /// # Errors
    /// If the delta was made under other rules, or for another replica.
    pub fn check_apply(&self, delta: &Delta) -> Result<(), DeltaRefusal> {
        let Delta(delta) = delta;
        let server = delta.rules;
        let replica = self.rules.fingerprint();
        let has = if delta.session == self.applied.session { self.applied.number } else { 0 };
        if server != replica {
            Err(DeltaRefusal::OtherRules { server, replica })
        } else if delta.session >= self.applied.session && delta.base > has {
            Err(DeltaRefusal::OtherReplica { needs: delta.base, has })
        } else if self.is_lost && delta.session == self.applied.session {
            Err(DeltaRefusal::Unreadable)
        } else {
            Ok(())
        }
    }

    /// Takes on a delta, with its time, and returns what to send back. Nothing is taken on twice or
    /// out of order, and the first delta of a newer session starts it afresh.
    ///
    /// # Errors
    /// As [`check_apply`](Self::check_apply), and then nothing has changed. Or if what it holds turns
    /// out to be [unreadable](DeltaRefusal::Unreadable).
    pub fn apply(&mut self, delta: &Delta) -> Result<Ack, DeltaRefusal> {
        self.take_on(delta, &mut Arrivals::default())?;
        Ok(self.applied)
    }

    pub(super) fn take_on(
        &mut self,
        delta: &Delta,
        arrivals: &mut Arrivals,
    ) -> Result<(), DeltaRefusal> {
        self.check_apply(delta)?;
        let Delta(delta) = delta;
        if delta.session < self.applied.session {
            return Ok(());
        }
        if delta.session > self.applied.session {
            *self = Self::new(&self.rules);
        }
        let ack = Ack { session: delta.session, number: delta.number };
        if ack > self.applied {
            self.applied = ack;
            self.now = delta.now;
        }
        let owned = self.owned.receive_batches(&delta.owned, &self.rules, &mut arrivals.owned);
        let seen = self.seen.receive(&delta.seen, &self.rules, &mut arrivals.seen);
        self.is_lost = owned.and(seen).is_err();
        if self.is_lost { Err(DeltaRefusal::Unreadable) } else { Ok(()) }
    }

    /// The time on its clock: that of the newest delta, and what has been advanced since.
    pub fn now(&self) -> Time {
        self.now
    }

    /// Moves its clock on between deltas, so that bars and pools move smoothly.
    pub fn advance(&mut self, span: impl Into<Time>) {
        self.now += span.into();
    }

    /// An actor, as it is now.
    ///
    /// # Errors
    /// If it has been despawned, or is out of sight.
    pub fn actor(&self, id: ActorId) -> Result<&Actor, Refusal> {
        let actor = self.owned.get(id).or_else(|| self.seen.get(id));
        let actor = actor.ok_or(Refusal::NoSuchActor(id))?;
        actor.show(self.now);
        Ok(actor)
    }

    /// Every actor that is in sight, by id.
    pub fn actors(&self) -> impl Iterator<Item = &Actor> {
        // One that has just changed hands may be in both lanes.
        let first_from = move |start| {
            [&self.owned, &self.seen].into_iter().filter_map(|lane| lane.first_id_from(start)).min()
        };
        let first = first_from(Bound::Unbounded);
        let ids = std::iter::successors(first, move |id| first_from(Bound::Excluded(*id)));
        ids.filter_map(|id| self.actor(id).ok())
    }
}

impl ActorLookup for Replica {
    fn get(&self, id: ActorId) -> Option<&Actor> {
        self.actor(id).ok()
    }

    fn for_each(&self, visit: &mut dyn FnMut(&Actor)) {
        self.actors().for_each(visit);
    }
}
