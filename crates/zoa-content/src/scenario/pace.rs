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
    ///
    /// Where those saves would add up to more than 16 MB, it spreads about that much over the steps,
    /// and always saves after the first and the last.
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

/// About how many bytes the saves of one play add up to at most, in both written forms.
const MAX_SAVED_BYTES: u64 = 16_000_000;

/// Chooses the steps after which [`Pace::Saving`] saves. Each save holds the whole world, so one
/// after every step would cost the actors times the steps.
#[derive(Debug, Clone)]
pub(super) struct SaveBudget {
    steps: usize,
    next_due: usize,
}

impl SaveBudget {
    pub(super) fn new(steps: usize) -> Self {
        Self { steps, next_due: 0 }
    }

    pub(super) fn is_due(&self, step: usize) -> bool {
        step >= self.next_due || step + 1 == self.steps
    }

    /// Every step has an equal share of the bytes, and a save uses up as many shares as it needs.
    pub(super) fn spend(&mut self, step: usize, bytes: usize) {
        let shares = (bytes as u64).saturating_mul(self.steps as u64).div_ceil(MAX_SAVED_BYTES);
        self.next_due = step.saturating_add(usize::try_from(shares).unwrap_or(usize::MAX));
    }
}

#[cfg(test)]
mod tests {
    use super::SaveBudget;

    fn saved_steps(steps: usize, bytes_at: impl Fn(usize) -> usize) -> Vec<usize> {
        let mut budget = SaveBudget::new(steps);
        let mut saved = Vec::new();
        for step in 0..steps {
            if budget.is_due(step) {
                budget.spend(step, bytes_at(step));
                saved.push(step);
            }
        }
        saved
    }

    #[test]
    fn a_world_that_fits_the_budget_is_saved_after_every_step() {
        assert_eq!(saved_steps(1000, |_| 16_000), Vec::from_iter(0..1000));
    }

    #[test]
    fn a_large_world_is_saved_at_even_gaps_and_after_the_last_step() {
        assert_eq!(saved_steps(1000, |_| 4_000_000), [0, 250, 500, 750, 999]);
    }

    #[test]
    fn a_world_that_grows_is_saved_less_often() {
        let bytes_at = |step| if step < 2 { 100 } else { 8_000_000 };
        assert_eq!(saved_steps(1000, bytes_at), [0, 1, 2, 502, 999]);
    }
}
