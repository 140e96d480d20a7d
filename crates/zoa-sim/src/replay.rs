use std::collections::VecDeque;

use zoa_world::abilities::AbilityId;
use zoa_world::{Actor, ActorId, Event, EventKind, Time, World};

use crate::plan::Decider;
use crate::run::{Member, Observer, Run};
use crate::{Choice, Fight, Outcome, RunError};

/// One thing that happens in a [`Replay`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Entry {
    /// With turns, a round begins.
    Round {
        /// When.
        at: Time,
        /// Which, from 1.
        number: u32,
    },
    /// An actor follows a row of its plan. The events that this causes come next.
    Use {
        /// When.
        at: Time,
        /// Who.
        actor: ActorId,
        /// Which row, from 0.
        row: usize,
        /// That row's ability.
        ability: AbilityId,
        /// On whom.
        target: ActorId,
    },
    /// The world raised an event.
    Event(Event),
}

/// One run of a fight: an iterator over all that happens in it, in order.
#[derive(Debug)]
pub struct Replay<'a> {
    run: Run<'a>,
    entries: VecDeque<Entry>,
    error: Option<RunError>,
}

struct Recorder<'a, Watch> {
    entries: &'a mut VecDeque<Entry>,
    watch: Watch,
}

impl Fight {
    /// Plays the run with this number again, exactly as a report counts it. They go from 1.
    pub fn replay(&self, number: u32) -> Replay<'_> {
        Replay { run: Run::new(self, number), entries: VecDeque::new(), error: None }
    }
}

impl Replay<'_> {
    /// The world, as far as the run has got. That is up to an instant, or a round, ahead of the entries.
    pub fn world(&self) -> &World {
        &self.run.world
    }

    /// The actors with their names, in the order of spawning. Copies are numbered, as `goblin 2` is.
    pub fn actors(&self) -> impl Iterator<Item = (String, &Actor)> {
        self.run.actors().map(|(member, actor)| {
            let entrant = self.run.entrant(member);
            let first = self.run.members.partition_point(|other| other.entrant < member.entrant);
            match entrant.count {
                1 => (entrant.name.to_string(), actor),
                _ => (format!("{} {}", entrant.name, member.position - first + 1), actor),
            }
        })
    }

    /// Plays the next instant or, with turns, the next round, and gives its entries. `watch` is shown
    /// the world as each instant ends. `None` once the run is over.
    pub fn step(&mut self, watch: impl FnMut(&World)) -> Option<Vec<Entry>> {
        if self.run.is_over && self.entries.is_empty() {
            return None;
        }
        if !self.run.is_over {
            self.play_on(watch);
        }
        Some(self.entries.drain(..).collect())
    }

    fn play_on(&mut self, watch: impl FnMut(&World)) {
        self.error = self.run.step(&mut Recorder { entries: &mut self.entries, watch }).err();
    }

    /// Plays whatever is left, and says what the run came to.
    ///
    /// # Errors
    /// What cut it short. The entries lead up to that.
    pub fn finish(self) -> Result<Outcome, RunError> {
        match self.error {
            Some(error) => Err(error),
            None => self.run.play_out(),
        }
    }
}

impl Iterator for Replay<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        while self.entries.is_empty() && !self.run.is_over {
            self.play_on(|_| {});
        }
        self.entries.pop_front()
    }
}

impl<Watch: FnMut(&World)> Observer for Recorder<'_, Watch> {
    fn instant_ends(&mut self, run: &Run<'_>) {
        (self.watch)(&run.world);
    }

    fn event(&mut self, event: &Event) {
        if !matches!(event.kind, EventKind::Credited { .. }) {
            self.entries.push_back(Entry::Event(event.clone()));
        }
    }

    fn round_begins(&mut self, number: u32, at: Time) {
        self.entries.push_back(Entry::Round { at, number });
    }

    fn decides(&mut self, member: Member, decider: &Decider<'_>, choice: Option<Choice<'_>>) {
        let Some(Choice { ability, target, row }) = choice else { return };
        let (at, ability) = (decider.actor.now(), ability.clone());
        self.entries.push_back(Entry::Use { at, actor: member.id, row, ability, target });
    }
}
