//! Why a row of a plan was never used.

use zoa_world::abilities::{AbilityId, AbilityRefusal};

use crate::plan::{CheckedRow, Obstacle};
use crate::{Choice, WhyUnused};

/// All that was seen to hold one row back.
#[derive(Default)]
pub(super) struct Obstacles {
    /// The last row that was used when this one could have been, before that chance first passed.
    rival: Option<(usize, AbilityId)>,
    has_lost_chance: bool,
    /// One of each reason, with how often it came.
    refusals: Vec<(AbilityRefusal, u64)>,
    was_switched_on: bool,
    was_unwanted: bool,
    had_nobody: bool,
}

impl Obstacles {
    /// `choice` is what its actor did instead.
    pub(super) fn count(&mut self, obstacle: Option<Obstacle>, choice: Option<Choice<'_>>) {
        self.has_lost_chance |= self.rival.is_some() && obstacle.is_some();
        match obstacle {
            Some(Obstacle::Gate(refusal)) => self.count_refusal(refusal),
            Some(Obstacle::SwitchedOn) => self.was_switched_on = true,
            Some(Obstacle::Test) => self.was_unwanted = true,
            Some(Obstacle::Nobody) => self.had_nobody = true,
            None if !self.has_lost_chance && choice.is_some() => {
                self.rival = choice.map(|choice| (choice.row, choice.ability.clone()));
            }
            None => {}
        }
    }

    fn count_refusal(&mut self, refusal: AbilityRefusal) {
        let same = self.refusals.iter_mut().find(|(kept, _)| kept.reason() == refusal.reason());
        let Some((kept, count)) = same else { return self.refusals.push((refusal, 1)) };
        *count += 1;
        // The nearest miss says the most.
        if let AbilityRefusal::Cost { need, have, .. } = &refusal
            && let AbilityRefusal::Cost { need: needed, have: had, .. } = kept
            && need - have < *needed - *had
        {
            *kept = refusal;
        }
    }

    /// The obstacle that it got furthest with is the one to mend.
    pub(super) fn verdict(self, row: &CheckedRow) -> WhyUnused {
        let usual = self.refusals.into_iter().max_by_key(|(it, count)| (!is_a_wait(it), *count));
        let refusal = usual.map(|(refusal, _)| refusal);
        if let Some((row, ability)) = self.rival {
            WhyUnused::ComesSecond { row, ability, refusal }
        } else if let Some(refusal) = refusal {
            WhyUnused::Refused(refusal)
        } else if let Some(test) = row.test.as_ref().filter(|_| self.was_unwanted) {
            WhyUnused::Unwanted(test.text())
        } else if self.was_switched_on {
            WhyUnused::SwitchedOn
        } else if self.had_nobody {
            WhyUnused::Nobody
        } else {
            WhyUnused::NoTurn
        }
    }
}

/// A busy actor gets these most of the time, whatever else is wrong.
fn is_a_wait(refusal: &AbilityRefusal) -> bool {
    matches!(
        refusal,
        AbilityRefusal::Busy { .. }
            | AbilityRefusal::Cooldown { .. }
            | AbilityRefusal::SharedCooldown { .. }
            | AbilityRefusal::Locked { .. }
    )
}
