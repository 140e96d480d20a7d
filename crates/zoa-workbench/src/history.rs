//! The latest saves, to tell of and to undo.

use std::collections::VecDeque;

use zoa_content::editor::{EditError, Patch, PlacedFault, Typed};

use crate::ui::Link;

const MAX_SAVES: usize = 20;

pub(crate) struct Save {
    /// What it did, as in "the change to `dash`".
    pub(crate) what: String,
    pub(crate) patch: Patch,
    /// A page that is still there once it has been undone.
    pub(crate) back: Link,
}

/// The last thing that was written.
pub(crate) struct Done {
    pub(crate) number: u64,
    pub(crate) message: String,
    /// Those that it has brought.
    pub(crate) warnings: Vec<PlacedFault>,
    /// The path and the form that asked for it.
    request: (String, Typed),
    onward: Link,
}

#[derive(Default)]
pub(crate) struct History {
    /// With their numbers, oldest first.
    saves: VecDeque<(u64, Save)>,
    last: Option<Done>,
}

impl History {
    /// Gives the link onward, which now tells of it.
    pub(crate) fn add(
        &mut self,
        save: Save,
        message: String,
        warnings: Vec<PlacedFault>,
        request: (String, Typed),
        onward: Link,
    ) -> Link {
        if self.saves.len() == MAX_SAVES {
            self.saves.pop_front();
        }
        self.saves.push_back((self.next_number(), save));
        self.finish(message, warnings, request, onward)
    }

    /// `None` if that save is not the last.
    pub(crate) fn undo(
        &mut self,
        number: u64,
        request: (String, Typed),
    ) -> Option<Result<Link, EditError>> {
        let (_, save) = self.saves.back().filter(|(last, _)| *last == number)?;
        if let Err(why) = save.patch.undo() {
            return Some(Err(why));
        }
        let (_, Save { what, back, .. }) = self.saves.pop_back()?;
        Some(Ok(self.finish(format!("Undid {what}."), Vec::new(), request, back)))
    }

    pub(crate) fn last_save(&self) -> Option<(u64, &Save)> {
        self.saves.back().map(|(number, save)| (*number, save))
    }

    /// Only while it is the last, and its files are as it left them, is it true to tell of.
    pub(crate) fn done(&self, number: &str) -> Option<&Done> {
        self.last
            .as_ref()
            .filter(|done| done.number.to_string() == number && self.still_holds(done))
    }

    /// Where a request led, if it is the one that has just been carried out, as after a double click.
    pub(crate) fn outcome_of(&self, path: &str, typed: &Typed) -> Option<Link> {
        let done = self.last.as_ref()?;
        let is_same = done.request.0 == path && done.request.1 == *typed;
        (is_same && self.still_holds(done)).then(|| done.onward.clone())
    }

    fn still_holds(&self, done: &Done) -> bool {
        let own = self.last_save().filter(|(number, _)| *number == done.number);
        own.is_none_or(|(_, save)| save.patch.is_applied())
    }

    fn next_number(&self) -> u64 {
        self.last.as_ref().map_or(1, |done| done.number + 1)
    }

    fn finish(
        &mut self,
        message: String,
        warnings: Vec<PlacedFault>,
        request: (String, Typed),
        onward: Link,
    ) -> Link {
        let number = self.next_number();
        let onward = onward.with("saved", number);
        self.last = Some(Done { number, message, warnings, request, onward: onward.clone() });
        onward
    }
}
