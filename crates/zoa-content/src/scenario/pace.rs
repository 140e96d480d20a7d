use std::fmt;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use zoa_world::Time;

/// How a play lets time pass between its steps. It must make no difference.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pace {
    /// Straight from one step to the next.
    Jump,
    /// In this many frames a second.
    Frames(u32),
    /// In frames of every length up to a twentieth of a second.
    Uneven,
    /// Straight from one step to the next, with a save and a load after each.
    Saving,
}

impl Pace {
    /// The ways in which [`Scenario::test`](crate::Scenario::test) plays.
    pub const TESTED: &[Self] =
        &[Self::Jump, Self::Frames(30), Self::Frames(144), Self::Uneven, Self::Saving];
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Jump => f.write_str("from step to step"),
            Self::Frames(rate) => write!(f, "at {rate} frames a second"),
            Self::Uneven => f.write_str("in uneven frames"),
            Self::Saving => f.write_str("with a save and a load after each step"),
        }
    }
}

/// A long scenario gets longer frames, so that it has about this many at most.
const MAX_FRAMES: u64 = 100_000;

#[derive(Debug, Clone)]
pub(super) struct Frames {
    pub(super) pace: Pace,
    mean: Time,
    ends: Time,
    rng: Pcg32,
}

impl Frames {
    pub(super) fn new(pace: Pace, total: Time) -> Self {
        let mean = match pace {
            Pace::Jump | Pace::Saving => Time::FOREVER,
            Pace::Frames(rate) => Time::frame(rate),
            Pace::Uneven => Time::frame(40),
        };
        let mean = mean.max(Time::from_units(total.as_units() / MAX_FRAMES + 1));
        Self { pace, mean, ends: Time::ZERO, rng: Pcg32::seed_from_u64(0) }
    }

    /// When the frame that `now` lies in ends.
    pub(super) fn end_after(&mut self, now: Time) -> Time {
        while self.ends <= now {
            self.ends += match self.pace {
                Pace::Uneven => {
                    Time::from_units(1 + self.rng.next_u64() % (self.mean * 2).as_units())
                }
                _ => self.mean,
            };
        }
        self.ends
    }
}
