//! An owned actor, run ahead of the server with the commands that are still unanswered.

use std::collections::VecDeque;

use zoa_stats::Time;

use super::Replica;
use super::client_packet::Given;
use super::schedule::Scheduled;
use crate::{Actor, Event};

/// With no word from the server, a prediction stops this long after word was due.
const MAX_UNCONFIRMED: Time = Time::from_secs(5);

#[derive(Debug, Clone)]
pub(super) struct Prediction {
    pub(super) actor: Actor,
    /// The commands that it has yet to reach, or whose gates it waits for.
    unplayed: VecDeque<Scheduled>,
    /// The first moment at which the server's actor will differ from the one that this began with.
    word_is_due: Time,
}

impl Prediction {
    /// From the server's actor, which was still so at `at`.
    pub(super) fn new(confirmed: &Actor, at: Time) -> Self {
        let mut actor = confirmed.clone();
        actor.rules = actor.rules.predicting();
        actor.show(at);
        Self { word_is_due: actor.due(), actor, unplayed: VecDeque::new() }
    }

    pub(super) fn add(&mut self, given: &Given) {
        self.word_is_due = self.word_is_due.min(given.at.max(self.actor.now()));
        self.unplayed.push_back(Scheduled::new(given.clone()));
    }

    /// Says whether anything has happened to the actor.
    pub(super) fn run_until(
        &mut self,
        end: Time,
        others: &Replica,
        hold: Time,
        events: &mut Vec<Event>,
    ) -> bool {
        let end = end.min(self.word_is_due + MAX_UNCONFIRMED).max(self.actor.now());
        let mut has_changed = self.actor.due() <= end;
        while let Some(mut next) = self.unplayed.pop_front_if(|next| next.given.at <= end) {
            self.actor.advance_among(next.given.at - self.actor.now(), others, events);
            if next.wait_for_gate(&self.actor, others, hold) {
                self.unplayed.push_front(next);
            } else {
                // If the server refuses it too, its answer will say why.
                _ = self.actor.act_among(others, events).perform(&next.given.command);
                has_changed = true;
            }
        }
        self.actor.advance_among(end - self.actor.now(), others, events);
        // What lands on others is the server's to tell.
        events.retain(|event| event.hit().is_none());
        has_changed
    }
}
