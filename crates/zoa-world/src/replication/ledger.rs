//! The predicted events of one actor that the game has been told of, so that it is told of none twice.

use super::Notice;
use super::gist::Gist;
use crate::Event;

#[derive(Debug, Clone, Default)]
pub(super) struct Ledger {
    /// Those that the present prediction has raised, and the server has yet to confirm.
    raised: Vec<Event>,
    /// Those that an earlier prediction raised, and that this one has yet to reach.
    postponed: Vec<Event>,
}

impl Ledger {
    /// For a prediction that runs on.
    pub(super) fn raise(&mut self, event: Event, notices: &mut Vec<Notice>) {
        match self.postponed.iter().position(|other| is_like(other, &event)) {
            Some(position) => _ = self.postponed.remove(position),
            None => notices.push(Notice::Event(event.clone())),
        }
        self.raised.push(event);
    }

    /// As [`revise`](Self::revise), for an actor that is no longer predicted.
    pub(super) fn close(mut self, confirmed: &mut Vec<Event>) -> Vec<Event> {
        self.revise(confirmed, &mut Vec::new(), Vec::new)
    }

    /// For a new prediction, from a state that the server has confirmed. `confirmed` are the server's
    /// events up to that state, and `replayed` the prediction's since.
    ///
    /// It takes out of both what the game has been told already, and gives what the game was told in
    /// vain. `foresee` gives the prediction's near future, which is work and is seldom needed.
    pub(super) fn revise(
        &mut self,
        confirmed: &mut Vec<Event>,
        replayed: &mut Vec<Event>,
        foresee: impl FnOnce() -> Vec<Event>,
    ) -> Vec<Event> {
        let mut unmatched = std::mem::replace(&mut self.raised, replayed.clone());
        unmatched.append(&mut self.postponed);

        // The closest matches go first, so that a rolled heal cannot pass for a predicted one beside it.
        for is_match in [is_same, is_shifted, is_like] {
            take_pairs(&mut unmatched, confirmed, is_match);
            take_pairs(&mut unmatched, replayed, is_match);
        }
        if !unmatched.is_empty() {
            self.postponed = take_pairs(&mut unmatched, &mut foresee(), is_like);
        }
        unmatched
    }
}

fn is_same(a: &Event, b: &Event) -> bool {
    a == b
}

fn is_shifted(a: &Event, b: &Event) -> bool {
    a.actor == b.actor && a.kind == b.kind
}

fn is_like(a: &Event, b: &Event) -> bool {
    a.actor == b.actor && Gist::of(&a.kind) == Gist::of(&b.kind)
}

/// Pairs each of the `new` with the first of the `old` that matches it, and takes both out. Gives the
/// old ones of those pairs.
fn take_pairs(
    old: &mut Vec<Event>,
    new: &mut Vec<Event>,
    is_match: fn(&Event, &Event) -> bool,
) -> Vec<Event> {
    let mut paired = Vec::new();
    if old.is_empty() {
        return paired;
    }
    for event in std::mem::take(new) {
        match old.iter().position(|other| is_match(other, &event)) {
            Some(position) => paired.push(old.remove(position)),
            None => new.push(event),
        }
    }
    paired
}
