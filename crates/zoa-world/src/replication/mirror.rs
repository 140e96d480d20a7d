//! The receiving end of a lane: it turns entries back into actors and events.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;

use zoa_stats::{ActorId, Time};

use super::answers::Answers;
use super::entry::Entry;
use super::inbox::Inbox;
use super::patterns::Patterns;
use super::snapshot;
use super::wire::{Patch, Unreadable, Value};
use crate::{Actor, Event, Rules};

#[derive(Debug, Clone, Default)]
pub(super) struct Mirror {
    actors: BTreeMap<ActorId, Mirrored>,
    inbox: Inbox,
    /// In the lane of owned actors: the entries that wait for the end of their batch.
    batch: Vec<Entry>,
    patterns: Patterns,
    answers: Value,
    next_event: u64,
    /// The last [`Entry::After`].
    after: u64,
}

#[derive(Debug, Clone)]
struct Mirrored {
    actor: Actor,
    /// What it was made of, which its next patch builds on.
    value: Value,
    at: Time,
}

/// What an entry has brought.
#[derive(Debug)]
pub(super) enum Arrival {
    /// An actor has come, changed or gone.
    Actor(ActorId),
    Event {
        event: Event,
        /// Among the events of its lane, from 0.
        number: u64,
        /// How many of the other lane's came before it, if it is of an owned actor.
        after: u64,
    },
    Missed(u64),
    Answers(Time, Answers),
}

impl Mirror {
    pub(super) fn get(&self, id: ActorId) -> Option<&Actor> {
        self.actors.get(&id).map(|mirrored| &mirrored.actor)
    }

    pub(super) fn first_id_from(&self, start: Bound<ActorId>) -> Option<ActorId> {
        self.actors.range((start, Bound::Unbounded)).next().map(|(id, _)| *id)
    }

    /// Makes again each actor whose rules differ from these only in text, since no feed will resend it.
    pub(super) fn translate(&mut self, rules: &Rules) {
        for (id, Mirrored { actor, value, at }) in &mut self.actors {
            if actor.rules().fingerprint() == rules.fingerprint()
                && let Ok(mut translated) = snapshot::read(value, *id, *at, rules)
            {
                translated.continue_revisions(actor);
                *actor = translated;
            }
        }
    }

    /// Takes on each entry that is next in its lane.
    pub(super) fn receive(
        &mut self,
        entries: &[(u64, Entry)],
        rules: &Rules,
        arrivals: &mut Vec<Arrival>,
    ) -> Result<(), Unreadable> {
        self.inbox.receive(entries);
        while let Some(entry) = self.inbox.take()? {
            self.take_on(entry, rules, arrivals)?;
        }
        Ok(())
    }

    /// The same, but only whole batches.
    pub(super) fn receive_batches(
        &mut self,
        entries: &[(u64, Entry)],
        rules: &Rules,
        arrivals: &mut Vec<Arrival>,
    ) -> Result<(), Unreadable> {
        self.inbox.receive(entries);
        while let Some(entry) = self.inbox.take()? {
            let is_last = matches!(entry, Entry::Answers { .. });
            if let Entry::Restart { .. } = entry {
                self.batch.clear();
                self.after = 0;
            }
            self.batch.push(entry);
            if is_last {
                for entry in std::mem::take(&mut self.batch) {
                    self.take_on(entry, rules, arrivals)?;
                }
            }
        }
        Ok(())
    }

    fn take_on(
        &mut self,
        entry: Entry,
        rules: &Rules,
        arrivals: &mut Vec<Arrival>,
    ) -> Result<(), Unreadable> {
        match entry {
            Entry::Event { actor, at, pattern, patch } => {
                let kind = self.patterns.read(pattern, patch, rules.dictionary())?;
                let event = Event { at, actor, kind };
                arrivals.push(Arrival::Event { event, number: self.next_event, after: self.after });
                self.next_event = self.next_event.saturating_add(1);
            }
            Entry::After { events } => self.after = events,
            Entry::Actor { actor, at, patch } => {
                self.update(actor, at, patch, rules)?;
                arrivals.push(Arrival::Actor(actor));
            }
            Entry::Gone(actor) => {
                self.actors.remove(&actor);
                arrivals.push(Arrival::Actor(actor));
            }
            Entry::Keep(kept) => {
                let kept = BTreeSet::from_iter(kept);
                let gone = self.actors.extract_if(.., |actor, _| !kept.contains(actor));
                arrivals.extend(gone.map(|(actor, _)| Arrival::Actor(actor)));
            }
            Entry::Answers { at, patch } => {
                patch.apply(&mut self.answers)?;
                arrivals.push(Arrival::Answers(at, rules.dictionary().read(&self.answers)?));
            }
            Entry::Skip { next_event } | Entry::Restart { next_event } => {
                if next_event > self.next_event {
                    arrivals.push(Arrival::Missed(next_event - self.next_event));
                }
                self.next_event = next_event;
            }
            Entry::Piece { .. } => return Err(Unreadable),
        }
        Ok(())
    }

    fn update(
        &mut self,
        id: ActorId,
        at: Time,
        patch: Patch,
        rules: &Rules,
    ) -> Result<(), Unreadable> {
        let last_value = self.actors.get_mut(&id).map(|last| std::mem::take(&mut last.value));
        let mut value = last_value.unwrap_or_default();
        patch.apply(&mut value)?;
        let mut actor = snapshot::read(&value, id, at, rules)?;
        if let Some(earlier) = self.get(id) {
            actor.continue_revisions(earlier);
        }
        self.actors.insert(id, Mirrored { actor, value, at });
        Ok(())
    }
}
