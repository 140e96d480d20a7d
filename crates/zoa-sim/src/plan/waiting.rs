//! When plans that found nothing to do might find something, if no event comes first.
//!
//! In a fight, everyone decides at each multiple of `think`. Most of those moments cannot change
//! anyone's mind, and passing over them changes no result.

use zoa_world::Time;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Waiting {
    /// The first moment at which a gate opens with no event to say so.
    pub(super) gate_opens: Time,
    /// From here on, something that holds a row back may change by itself.
    thinks_from: Time,
}

impl Default for Waiting {
    fn default() -> Self {
        Self { gate_opens: Time::FOREVER, thinks_from: Time::FOREVER }
    }
}

impl Waiting {
    pub(super) fn wake_at(&mut self, moment: Time) {
        self.gate_opens = self.gate_opens.min(moment);
    }

    pub(crate) fn think_from(&mut self, moment: Time) {
        self.thinks_from = self.thinks_from.min(moment);
    }

    /// When to decide again. It is after `now`, and may be never.
    pub(crate) fn next(&self, now: Time, think: Time) -> Time {
        let Some(from) = self.thinks_from.finite() else { return self.gate_opens };
        let from = from.max(now + Time::from_units(1));
        self.gate_opens.min(think * from.as_units().div_ceil(think.as_units()))
    }
}
