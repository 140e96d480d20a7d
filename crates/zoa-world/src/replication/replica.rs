use std::collections::BTreeMap;

use zoa_stats::{ActorId, Time};

use super::{Ack, Delta};
use crate::saves::sections::Section;
use crate::{Actor, Refusal, Rules};

/// A client's view of a server's world. It resolves the same values, bit for bit, and has no calls
/// that change them.
///
/// It never ends a modifier, a condition or a phase by itself. An actor's clock stops where something
/// is due, until a delta says what happened there.
#[derive(Debug, Clone)]
pub struct Replica {
    rules: Rules,
    actors: BTreeMap<ActorId, Actor>,
    applied: Ack,
    now: Time,
}

/// Why a [`Replica`] did not apply a delta. Nothing has changed.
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
}

impl Replica {
    /// A replica with no actors yet.
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            actors: BTreeMap::new(),
            applied: Ack::default(),
            now: Time::ZERO,
        }
    }

    /// The rules that it resolves by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Resolves by other rules from now on, as the server does after its own reload. Its actors stay as
    /// they are until the feed has sent them again.
    pub fn reload(&mut self, rules: &Rules) {
        self.rules = rules.replacing(&self.rules);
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
        } else {
            Ok(())
        }
    }

    /// Takes on a delta, with its time, and returns what to send back. A delta that is repeated or
    /// late changes nothing, and the first of a newer session starts it afresh.
    ///
    /// # Errors
    /// As [`check_apply`](Self::check_apply).
    pub fn apply(&mut self, delta: &Delta) -> Result<Ack, DeltaRefusal> {
        self.check_apply(delta)?;
        let Delta(delta) = delta;
        let ack = Ack { session: delta.session, number: delta.number };
        if ack > self.applied {
            if ack.session != self.applied.session {
                self.actors.clear();
            }
            self.applied = ack;
            self.now = delta.now;
            for id in &delta.gone {
                self.actors.remove(id);
            }
            for state in &delta.changed {
                let sections = Section::of_actor(&delta.sections, state.id);
                let mut actor = Actor::from_replicated(state, sections, &self.rules, self.now);
                if let Some(earlier) = self.actors.get(&state.id) {
                    actor.continue_revisions(earlier);
                }
                self.actors.insert(state.id, actor);
            }
        }
        Ok(self.applied)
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
        self.actors.get(&id).inspect(|actor| actor.show(self.now)).ok_or(Refusal::NoSuchActor(id))
    }

    /// Every actor that is in sight, by id.
    pub fn actors(&self) -> impl Iterator<Item = &Actor> {
        self.actors.values().inspect(|actor| actor.show(self.now))
    }
}
