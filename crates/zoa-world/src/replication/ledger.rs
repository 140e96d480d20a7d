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

/// A new prediction, from a state that the server has confirmed.
pub(super) struct Revision<'a, F> {
    /// What the server has told of, up to that state.
    pub(super) confirmed: Vec<Event>,
    /// Whether that is all that happened.
    pub(super) is_complete: bool,
    /// What the prediction has raised since.
    pub(super) replayed: &'a [Event],
    /// Gives what it would raise in the near future. That is work, and is seldom needed.
    pub(super) foresee: F,
}

impl Ledger {
    /// For a prediction that runs on.
    pub(super) fn raise(&mut self, event: Event, notices: &mut Vec<Notice>) {
        if !take_like(&mut self.postponed, &event) {
            notices.push(Notice::Event(event.clone()));
        }
        self.raised.push(event);
    }

    pub(super) fn revise(
        &mut self,
        revision: Revision<'_, impl FnOnce() -> Vec<Event>>,
        notices: &mut Vec<Notice>,
    ) {
        let Revision { confirmed, is_complete, replayed, foresee } = revision;
        let mut told = std::mem::replace(&mut self.raised, replayed.to_vec());
        told.append(&mut self.postponed);

        // What is predicted just as before is still to come, so nothing from the server can be it.
        let mut shifted = Vec::new();
        for event in replayed {
            let is_same = |other: &Event| other.at == event.at && is_like(other, event);
            match told.iter().position(is_same) {
                Some(position) => _ = told.remove(position),
                None => shifted.push(event.clone()),
            }
        }
        let mut untold = confirmed;
        untold.append(&mut shifted);
        untold.retain(|event| !take_like(&mut told, event));

        if !told.is_empty() {
            self.postponed = foresee();
            self.postponed.retain(|event| take_like(&mut told, event));
        }
        if is_complete {
            notices.extend(told.into_iter().map(Notice::Undone));
        }
        notices.extend(untold.into_iter().map(Notice::Event));
    }
}

fn is_like(a: &Event, b: &Event) -> bool {
    Gist::of(&a.kind) == Gist::of(&b.kind)
}

/// Takes out the first that is like this one, and says whether there was any.
fn take_like(events: &mut Vec<Event>, event: &Event) -> bool {
    let position = events.iter().position(|other| is_like(other, event));
    position.map(|position| events.remove(position)).is_some()
}
