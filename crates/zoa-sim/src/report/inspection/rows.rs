//! Why a row of a plan was never used, or was used without pause.

use zoa_world::abilities::{AbilityId, AbilityRefusal};
use zoa_world::{Actor, ActorId, Time};

use crate::plan::{CheckedRow, Obstacle};
use crate::{Choice, WhyUnused};

/// All that was seen to hold one row back.
#[derive(Default)]
pub(super) struct Obstacles {
    /// The row that was just used when this one could have been.
    preferred: Option<(usize, AbilityId)>,
    /// The rows whose use has cost this one its chance.
    rivals: Vec<Rival>,
    /// One of each reason, with how often it came.
    refusals: Vec<(AbilityRefusal, u64)>,
    was_switched_on: bool,
    was_unwanted: bool,
    had_nobody: bool,
}

struct Rival {
    row: usize,
    ability: AbilityId,
    /// What the gate said after its first use.
    refusal: Option<AbilityRefusal>,
    times: u64,
}

impl Obstacles {
    /// `choice` is what its actor did instead.
    pub(super) fn count(&mut self, obstacle: Option<Obstacle>, choice: Option<Choice<'_>>) {
        if let Some(obstacle) = &obstacle {
            self.count_rival(obstacle);
        }
        match obstacle {
            Some(Obstacle::Gate(refusal)) => self.count_refusal(refusal),
            Some(Obstacle::SwitchedOn) => self.was_switched_on = true,
            Some(Obstacle::Test) => self.was_unwanted = true,
            Some(Obstacle::Nobody) => self.had_nobody = true,
            None => self.preferred = choice.map(|choice| (choice.row, choice.ability.clone())),
        }
    }

    fn count_rival(&mut self, obstacle: &Obstacle) {
        let Some((row, ability)) = self.preferred.take() else { return };
        match self.rivals.iter_mut().find(|rival| rival.row == row) {
            Some(rival) => rival.times += 1,
            None => {
                let refusal =
                    if let Obstacle::Gate(it) = obstacle { Some(it.clone()) } else { None };
                self.rivals.push(Rival { row, ability, refusal, times: 1 });
            }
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
        if let Some(Rival { row, ability, refusal, .. }) =
            self.rivals.into_iter().max_by_key(|it| it.times)
        {
            WhyUnused::ComesSecond { row, ability, refusal }
        } else if let Some((row, ability)) = self.preferred {
            WhyUnused::ComesSecond { row, ability, refusal: None }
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

/// Watches a row that is used, for one that nothing ever holds back.
#[derive(Default)]
pub(super) struct Repeats {
    /// Who used it last, and when.
    last: Option<(ActorId, Time)>,
    came_twice_at_once: bool,
    was_held_back: bool,
}

impl Repeats {
    /// The same moment of another run is not the same instant.
    pub(super) fn begin_run(&mut self) {
        self.last = None;
    }

    pub(super) fn count(&mut self, actor: &Actor, obstacle: Option<&Obstacle>, is_chosen: bool) {
        self.was_held_back |= obstacle.is_some_and(|it| !matches!(it, Obstacle::Nobody));
        if is_chosen {
            let this = Some((actor.id(), actor.now()));
            self.came_twice_at_once |= std::mem::replace(&mut self.last, this) == this;
        }
    }

    pub(super) fn are_unchecked(&self) -> bool {
        self.came_twice_at_once && !self.was_held_back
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
