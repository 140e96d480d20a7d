//! What a client does with a delta, or with new rules.

use std::collections::{BTreeMap, BTreeSet};

use zoa_stats::{ActorId, Time};

use super::{Client, Owned};
use crate::replication::answers::Answers;
use crate::replication::client_packet::Given;
use crate::replication::ledger::Ledger;
use crate::replication::mirror::Arrival;
use crate::replication::prediction::Prediction;
use crate::replication::replica::Arrivals;
use crate::{Delta, DeltaRefusal, Event, Notice, Rules};

/// A predicted event that has been put off by less than this is still the same event.
const MAX_SHIFT: Time = Time::from_secs(2);

/// What one delta comes to, in the order that the game is told.
#[derive(Default)]
struct News {
    /// The owned actors that must be predicted anew.
    stale: BTreeSet<ActorId>,
    /// Whether the server has left out events of owned actors, so that none can be called undone.
    has_gaps: bool,
    confirmed: Vec<Event>,
    predicted: Vec<Event>,
    changed: BTreeSet<ActorId>,
}

impl Client {
    /// Takes on a delta, and predicts anew from it with the commands that are still unanswered.
    ///
    /// The first delta of a newer session starts it afresh: unanswered commands are dropped, what was
    /// predicted is undone, and every actor goes and appears again.
    ///
    /// # Errors
    /// As [`Replica::apply`](crate::Replica::apply).
    pub fn apply(&mut self, delta: &Delta, notices: &mut Vec<Notice>) -> Result<(), DeltaRefusal> {
        self.replica.check_apply(delta)?;
        if delta.0.session < self.replica.applied.session {
            return Ok(());
        }
        if delta.0.session > self.replica.applied.session {
            for Owned { ledger, .. } in std::mem::take(&mut self.owned).into_values() {
                notices.extend(ledger.close(&mut Vec::new()).into_iter().map(Notice::Undone));
            }
            notices.extend(self.present.iter().copied().map(Notice::Gone));
            *self = Self::new(self.replica.rules());
        }
        let mut arrivals = Arrivals::default();
        self.replica.take_on(delta, &mut arrivals)?;
        self.receipts.add(delta.0.number);
        self.owes_a_receipt = true;

        let mut news = self.sort_out(arrivals, notices);
        if self.lead.catch_up(self.replica.now()) {
            news.stale.extend(self.owned());
        }
        self.follow_up(news, notices);
        Ok(())
    }

    /// As [`Replica::reload`](crate::Replica::reload). Every actor counts as changed.
    pub fn reload(&mut self, rules: &Rules, notices: &mut Vec<Notice>) {
        self.replica.reload(rules);
        let stale = self.owned().collect();
        self.follow_up(News { stale, changed: self.present.clone(), ..News::default() }, notices);
    }

    fn follow_up(&mut self, mut news: News, notices: &mut Vec<Notice>) {
        for id in std::mem::take(&mut news.stale) {
            let undone = self.predict_anew(id, &mut news);
            if !news.has_gaps {
                notices.extend(undone.into_iter().map(Notice::Undone));
            }
            news.changed.insert(id);
        }
        notices.extend(news.confirmed.into_iter().chain(news.predicted).map(Notice::Event));
        for id in news.changed {
            if self.replica.actor(id).is_ok() {
                notices.push(Notice::Changed(id));
            } else if self.present.remove(&id) {
                notices.push(Notice::Gone(id));
            }
        }
        self.run_on(notices);
    }

    /// It tells at once of what has appeared, been missed or been refused.
    fn sort_out(&mut self, arrivals: Arrivals, notices: &mut Vec<Notice>) -> News {
        let mut news = News::default();
        let mut events = Vec::new();
        let owned = arrivals.owned.into_iter().map(|arrival| (true, arrival));
        let seen = arrivals.seen.into_iter().map(|arrival| (false, arrival));
        for (is_owned, arrival) in owned.chain(seen) {
            match arrival {
                Arrival::Actor(id) => {
                    if self.replica.actor(id).is_ok() && self.present.insert(id) {
                        notices.push(Notice::Appeared(id));
                    }
                    news.changed.insert(id);
                    news.stale.extend(is_owned.then_some(id));
                }
                Arrival::Event { event, number, after } => {
                    news.stale.extend(is_owned.then_some(event.actor));
                    events.push((if is_owned { after } else { number }, event));
                }
                Arrival::Missed(count) => {
                    news.has_gaps |= is_owned;
                    notices.push(Notice::Missed(count));
                }
                Arrival::Answers(at, answers) => {
                    news.has_gaps |= !answers.has_events;
                    self.confirmed_at = at;
                    self.take_answers(answers, &mut news, notices);
                }
            }
        }
        // The sort is stable, so an owned actor's event goes before the seen one of that number.
        events.sort_by_key(|(place, _)| *place);
        news.confirmed = events.into_iter().map(|(_, event)| event).collect();
        news
    }

    fn take_answers(&mut self, answers: Answers, news: &mut News, notices: &mut Vec<Notice>) {
        self.hold = answers.hold;
        self.lead.offset = answers.offset;
        let mut refusals: BTreeMap<_, _> = answers.refusals.into_iter().collect();
        while self.answered < answers.answered
            && let Some(Given { actor, command, .. }) = self.unanswered.pop_front()
        {
            news.stale.insert(actor);
            if let Some(why) = refusals.remove(&self.answered) {
                notices.push(Notice::Refused { actor, command, why: why.into() });
            }
            self.answered += 1;
        }
    }

    /// Gives the events that were predicted in vain.
    fn predict_anew(&mut self, id: ActorId, news: &mut News) -> Vec<Event> {
        let (earlier, mut ledger) = match self.owned.remove(&id) {
            Some(Owned { prediction, ledger }) => (Some(prediction.actor), ledger),
            None => (None, Ledger::default()),
        };
        let Some(actor) = self.replica.owned.get(id) else {
            return ledger.close(&mut news.confirmed);
        };

        let mut prediction = Prediction::new(actor, self.confirmed_at);
        for given in self.unanswered.iter().filter(|given| given.actor == id) {
            prediction.add(given);
        }
        let mut replayed = Vec::new();
        prediction.run_until(self.now(), &self.replica, self.hold, &mut replayed);
        if let Some(earlier) = &earlier {
            prediction.actor.continue_revisions(earlier);
        }
        let undone = ledger.revise(&mut news.confirmed, &mut replayed, || {
            let mut events = Vec::new();
            let end = self.now() + MAX_SHIFT;
            prediction.clone().run_until(end, &self.replica, self.hold, &mut events);
            events
        });
        news.predicted.append(&mut replayed);
        self.owned.insert(id, Owned { prediction, ledger });
        undone
    }
}
