//! A client's clock, which runs ahead of the server's by the time that a command takes to get there.

use zoa_stats::Time;

/// The furthest that it runs ahead of what it last heard from the server.
pub(super) const MAX_LEAD: Time = Time::from_secs(2);

/// Past this, a clock that is too far ahead is set back at once.
pub(super) const MAX_SURPLUS: Time = Time::from_millis(500);

/// A clock that is too far ahead loses this part of each frame, so that it seldom has to go back.
const SLOWING: u64 = 8;

#[derive(Debug, Clone, Default)]
pub(super) struct Lead {
    /// All the time that the game has let pass.
    pub(super) own: Time,
    /// When a command that is given now will be carried out, on the server's clock.
    pub(super) predicted: Time,
    /// From `own` to what `predicted` should be, as the server has measured it.
    pub(super) offset: Option<u64>,
}

impl Lead {
    /// `heard` is the replica's time, after the same span.
    pub(super) fn advance(&mut self, span: Time, heard: Time) {
        self.own += span;
        self.predicted += span;
        let excess = self.predicted - self.target(heard);
        self.predicted -= excess.min(Time::from_units(span.as_units() / SLOWING));
        self.catch_up(heard);
    }

    /// Says whether it had to go back, as it does when the server has paused or loaded an earlier save.
    pub(super) fn catch_up(&mut self, heard: Time) -> bool {
        let target = self.target(heard);
        let is_lost = self.predicted > target + MAX_SURPLUS;
        self.predicted = if is_lost { target } else { self.predicted.max(target) };
        is_lost
    }

    fn target(&self, heard: Time) -> Time {
        let Some(offset) = self.offset else { return heard };
        let target = Time::from_units(self.own.as_units().wrapping_add(offset));
        target.clamp(heard, heard + MAX_LEAD)
    }
}
