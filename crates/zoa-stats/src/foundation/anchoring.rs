use crate::Time;

/// Turns the running spans of a save into moments, and back.
///
/// A save counts its timers from the present, so all of them differ a frame later. As moments they
/// stay as they are, and a delta can leave them out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Anchoring {
    /// For a save that was made at this time.
    ToMoments(Time),
    /// Undoes that exactly.
    ToSpans(Time),
}

impl Anchoring {
    /// For a span that counts down. One that is over, or has no end, is steady as it is.
    pub fn left(self, span: &mut Time) {
        *span = match self {
            _ if *span == Time::ZERO => Time::ZERO,
            Self::ToMoments(now) => now + *span,
            Self::ToSpans(now) => *span - now,
        };
    }

    /// The same, for a span that may be absent.
    pub fn left_if_any(self, span: &mut Option<Time>) {
        if let Some(span) = span {
            self.left(span);
        }
    }

    /// For a span that counts up.
    pub fn elapsed(self, span: &mut Time) {
        let (Self::ToMoments(now) | Self::ToSpans(now)) = self;
        // A pool at rest has flowed for no time, whenever it is saved. So 0 must stay 0, and `now`,
        // which would become 0, must stay too.
        if *span != Time::ZERO && *span != now {
            *span = Time::from_units(now.as_units().wrapping_sub(span.as_units()));
        }
    }
}
