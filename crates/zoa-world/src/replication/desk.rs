//! The server's queue of one client's commands.

use std::collections::VecDeque;

use zoa_stats::Time;

use super::answers::{Answers, SentRefusal};
use super::client_packet::Contents;
use super::forbidden::check_form;
use super::lead::MAX_LEAD;
use super::offset::Offset;
use super::schedule::Scheduled;
use super::{ClientPacket, Forbidden};
use crate::Refusal;

#[derive(Debug, Clone)]
pub(super) struct Desk {
    pub(super) hold: Time,
    pub(super) per_second: u32,
    /// Oldest first. One that can never be carried out is not kept, but keeps its turn.
    pub(super) waiting: VecDeque<Result<Scheduled, Forbidden>>,
    answered: u64,
    refusals: Vec<(u64, SentRefusal)>,
    /// Each command takes its share of a second from this, and time gives it back.
    allowance: Time,
    pub(super) offset: Offset,
}

const SECOND: Time = Time::from_secs(1);

/// What a tick of a world that stands still counts as, towards the rate of commands.
const TICK_OF_A_PAUSE: Time = Time::frame(20);

impl Default for Desk {
    fn default() -> Self {
        Self {
            hold: Time::from_millis(100),
            per_second: 60,
            waiting: VecDeque::new(),
            answered: 0,
            refusals: Vec::new(),
            allowance: SECOND,
            offset: Offset::default(),
        }
    }
}

impl Desk {
    pub(super) fn has_answered(&self) -> bool {
        self.answered > 0
    }

    pub(super) fn answers(&self, has_events: bool) -> Answers {
        Answers {
            answered: self.answered,
            refusals: self.refusals.clone(),
            offset: self.offset.get(),
            hold: self.hold,
            has_events,
        }
    }

    /// Takes the commands that are new, as far as it has room. The client sends the rest again.
    pub(super) fn receive(&mut self, packet: &Contents) {
        self.offset.note_packet(packet.clock);
        self.refusals.retain(|(number, _)| *number >= packet.first);
        let taken = self.answered + self.waiting.len() as u64;
        let Some(repeated) = taken.checked_sub(packet.first) else { return };
        let repeated = usize::try_from(repeated).unwrap_or(usize::MAX);
        let room = ClientPacket::MAX_UNANSWERED - self.waiting.len() - self.refusals.len();
        for given in packet.commands.iter().skip(repeated).take(room) {
            let verdict = self.charge().and_then(|()| check_form(&given.command));
            self.waiting.push_back(verdict.map(|()| Scheduled::new(given.clone())));
        }
    }

    fn charge(&mut self) -> Result<(), Forbidden> {
        let share = Time::UNITS_PER_SECOND.checked_div(self.per_second.into());
        let share = share.map(Time::from_units).filter(|share| *share <= self.allowance);
        self.allowance -= share.ok_or(Forbidden::TooFast { per_second: self.per_second })?;
        Ok(())
    }

    pub(super) fn begin_tick(&mut self, start: Time, end: Time) {
        self.offset.note_tick(start, end);
        let passed = if start == end { TICK_OF_A_PAUSE } else { end - start };
        self.allowance = (self.allowance + passed).min(SECOND);
        let latest = if start == end { end } else { end + MAX_LEAD };
        for Scheduled { given, .. } in self.waiting.iter_mut().flatten() {
            given.at = given.at.min(latest);
        }
    }

    /// In a world that stands still, whatever waited would wait for good.
    pub(super) fn hold_in(&self, tick: Time) -> Time {
        if tick == Time::ZERO { Time::ZERO } else { self.hold }
    }

    /// When its first command is to be tried.
    pub(super) fn due(&self) -> Option<Time> {
        let first = self.waiting.front()?;
        Some(first.as_ref().map_or(Time::ZERO, |scheduled| scheduled.given.at))
    }

    /// Of the first command, which has been taken from those that are waiting.
    pub(super) fn answer(&mut self, verdict: Result<(), Refusal>) {
        if let Err(why) = verdict {
            self.refusals.push((self.answered, why.into()));
        }
        self.answered += 1;
    }
}
