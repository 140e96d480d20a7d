//! What a client does with a delta.

use std::collections::BTreeMap;

use zoa_stats::{ActorId, Time};

use super::{Client, Owned};
use crate::replication::answers::Answers;
use crate::replication::client_packet::Given;
use crate::replication::ledger::{Ledger, Revision};
use crate::replication::mirror::Arrival;
use crate::replication::prediction::Prediction;
use crate::replication::replica::Arrivals;
use crate::{Ack, Delta, DeltaRefusal, Event, Notice};

/// A predicted event that has been put off by less than this is still the same event.
const MAX_SHIFT: Time = Time::from_secs(2);

/// The owned actors that must be predicted anew, each with the events that the server has told of.
type Confirmed = BTreeMap<ActorId, Vec<Event>>;

impl Client {
    /// Takes on a delta, and predicts anew from it with the commands that are still unanswered.
    ///
    /// # Errors
    /// As [`Replica::apply`](crate::Replica::apply).
    pub fn apply(&mut self, delta: &Delta, notices: &mut Vec<Notice>) -> Result<(), DeltaRefusal> {
        self.replica.check_apply(delta)?;
        if delta.0.session > self.replica.applied.session {
            notices.extend(self.present.iter().copied().map(Notice::Gone));
            *self = Self::new(self.replica.rules());
        }
        let newest_before = self.replica.applied;
        let mut arrivals = Arrivals::default();
        self.replica.take_on(delta, &mut arrivals)?;
        self.note_delta(Ack { session: delta.0.session, number: delta.0.number }, newest_before);

        // The game has every actor before it hears of any event that names it.
        for arrival in arrivals.owned.iter().chain(&arrivals.seen) {
            if let Arrival::Actor(id) = arrival
                && self.replica.actor(*id).is_ok()
                && self.present.insert(*id)
            {
                notices.push(Notice::Appeared(*id));
            }
        }
        let mut changed = self.follow_owned(arrivals.owned, notices);
        for arrival in arrivals.seen {
            match arrival {
                Arrival::Actor(id) => changed.push(id),
                Arrival::Event(event) => notices.push(Notice::Event(event)),
                Arrival::Missed(count) => notices.push(Notice::Missed(count)),
                Arrival::Answers(..) => {}
            }
        }
        self.tell_of_changes(changed, notices);
        self.run_on(notices);
        Ok(())
    }

    fn note_delta(&mut self, delta: Ack, newest_before: Ack) {
        let newest = self.replica.applied;
        if delta.session != newest.session {
            return;
        }
        let shifted = |bits: u32, by: u64| if by < 32 { bits << by } else { 0 };
        let bit_of = |number: u64| match newest.number - number {
            0 => 0,
            behind => shifted(1, behind - 1),
        };
        self.earlier_deltas = shifted(self.earlier_deltas, newest.number - newest_before.number)
            | bit_of(newest_before.number)
            | bit_of(delta.number);
        self.owes_an_ack = true;
    }

    fn tell_of_changes(&mut self, mut changed: Vec<ActorId>, notices: &mut Vec<Notice>) {
        changed.sort_unstable();
        changed.dedup();
        for id in changed {
            if self.replica.actor(id).is_ok() {
                notices.push(Notice::Changed(id));
            } else if self.present.remove(&id) {
                notices.push(Notice::Gone(id));
            }
        }
    }

    /// Gives the actors that it has looked at anew.
    fn follow_owned(&mut self, arrivals: Vec<Arrival>, notices: &mut Vec<Notice>) -> Vec<ActorId> {
        let mut confirmed = Confirmed::new();
        let mut is_complete = true;
        for arrival in arrivals {
            match arrival {
                Arrival::Actor(id) => _ = confirmed.entry(id).or_default(),
                Arrival::Event(event) => confirmed.entry(event.actor).or_default().push(event),
                Arrival::Missed(count) => {
                    is_complete = false;
                    notices.push(Notice::Missed(count));
                }
                Arrival::Answers(at, answers) => {
                    is_complete &= answers.has_events;
                    self.confirmed_at = at;
                    self.take_answers(answers, &mut confirmed, notices);
                }
            }
        }
        if self.lead.catch_up(self.replica.now()) {
            for id in self.owned.keys() {
                confirmed.entry(*id).or_default();
            }
        }
        let ids = confirmed.keys().copied().collect();
        for (id, events) in confirmed {
            self.predict_anew(id, events, is_complete, notices);
        }
        ids
    }

    fn take_answers(
        &mut self,
        answers: Answers,
        confirmed: &mut Confirmed,
        notices: &mut Vec<Notice>,
    ) {
        self.hold = answers.hold;
        self.lead.offset = answers.offset;
        let mut refusals: BTreeMap<_, _> = answers.refusals.into_iter().collect();
        while self.answered < answers.answered
            && let Some(Given { actor, command, .. }) = self.unanswered.pop_front()
        {
            confirmed.entry(actor).or_default();
            if let Some(why) = refusals.remove(&self.answered) {
                notices.push(Notice::Refused { actor, command, why: why.into() });
            }
            self.answered += 1;
        }
    }

    fn predict_anew(
        &mut self,
        id: ActorId,
        confirmed: Vec<Event>,
        is_complete: bool,
        notices: &mut Vec<Notice>,
    ) {
        let (earlier, mut ledger) = match self.owned.remove(&id) {
            Some(Owned { prediction, ledger }) => (Some(prediction.actor), ledger),
            None => (None, Ledger::default()),
        };
        let Some(actor) = self.replica.owned.get(id) else {
            let last = Revision { confirmed, is_complete, replayed: &[], foresee: Vec::new };
            return ledger.revise(last, notices);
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
        let foresee = || {
            let mut events = Vec::new();
            let end = self.now() + MAX_SHIFT;
            prediction.clone().run_until(end, &self.replica, self.hold, &mut events);
            events
        };
        ledger.revise(Revision { confirmed, is_complete, replayed: &replayed, foresee }, notices);
        self.owned.insert(id, Owned { prediction, ledger });
    }
}
