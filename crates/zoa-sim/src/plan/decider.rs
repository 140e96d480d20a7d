//! Holds the rows of a plan against an actor and those around it.

use std::cell::Cell;

use zoa_world::abilities::AbilityRefusal;
use zoa_world::formulas::is_true;
use zoa_world::stats::amount::equal;
use zoa_world::{Actor, ActorFormula, ActorId, ActorLookup, Asking, Refusal, Time};

use super::{Bout, CheckedRow, Choice, Group, Plan, Waiting};
use crate::seeds::mix;

pub(crate) struct Decider<'a> {
    pub(crate) actor: &'a Actor,
    others: &'a dyn ActorLookup,
    bout: Bout,
    /// How many actors it has looked at, as a measure of its work.
    pub(crate) looks: Cell<usize>,
}

/// What holds a row back.
#[derive(Debug, Clone)]
pub(crate) enum Obstacle {
    /// Nobody in its group is living.
    Nobody,
    /// Its `if` holds for nobody.
    Test,
    /// It is a toggle, and is on.
    SwitchedOn,
    Gate(AbilityRefusal),
}

#[derive(Clone, Copy)]
struct Candidate {
    id: ActorId,
    score: f64,
    spawned: u64,
}

impl Candidate {
    fn beats(self, other: Self) -> bool {
        if equal(self.score, other.score) {
            self.spawned < other.spawned
        } else {
            self.score < other.score
        }
    }
}

/// So that a row's two formulas roll different dice.
#[derive(Clone, Copy)]
enum Purpose {
    Test,
    Lowest,
}

/// Whether a refusal leaves hope for another target.
#[derive(PartialEq)]
enum Search {
    GoesOn,
    IsOver,
}

impl<'a> Decider<'a> {
    pub(crate) fn new(actor: &'a Actor, others: &'a dyn ActorLookup, bout: Bout) -> Self {
        Self { actor, others, bout, looks: Cell::new(0) }
    }

    /// For each row that it passes over, it tells `waiting` when that is worth another look.
    pub(crate) fn choose<'p>(&self, plan: &'p Plan, waiting: &mut Waiting) -> Option<Choice<'p>> {
        if !self.actor.is_living() {
            return None;
        }
        plan.rows().iter().enumerate().find_map(|(position, row)| {
            let target = self.find_target(position, row, waiting)?;
            Some(Choice { ability: &row.ability, target, row: position })
        })
    }

    fn find_target(
        &self,
        position: usize,
        row: &CheckedRow,
        waiting: &mut Waiting,
    ) -> Option<ActorId> {
        let ability = self.actor.ability(&row.ability).filter(|it| !it.is_toggled())?;
        if let Err(refusal) = ability.check_activate() {
            self.wait_out(&refusal, row, self.actor.id(), waiting);
            return None;
        }

        // Mostly an actor decides in mid-cast, and then there is no need to look at anyone.
        if ability.definition().lock.is_some()
            && matches!(self.check_gate(row, self.actor.id()), Err(AbilityRefusal::Locked { .. }))
        {
            // They count as looked at all the same, so that a fight's steps do not depend on this.
            if row.to != Group::Itself {
                self.others.for_each(&mut |_| self.looks.update(|looks| looks + 1));
            }
            return None;
        }

        let mut best: Option<Candidate> = None;
        let mut search = Search::GoesOn;
        self.for_each_in(row.to, |id| {
            let spawned = self.others.spawn_order(id);
            let is_too_late = row.lowest.is_none() && best.is_some_and(|it| it.spawned < spawned);
            if search == Search::IsOver || is_too_late {
                return;
            }
            if let Err(refusal) = self.check_gate(row, id) {
                search = self.wait_out(&refusal, row, id, waiting);
                return;
            }
            if !self.passes_test(position, row, id) {
                if row.test.as_ref().is_some_and(ActorFormula::changes_unannounced) {
                    waiting.think_from(self.actor.now());
                }
                return;
            }
            let score = match &row.lowest {
                Some(lowest) => self.evaluate(lowest, position, Purpose::Lowest, id),
                None => 0.0,
            };
            let candidate = Candidate { id, score, spawned };
            if best.is_none_or(|best| candidate.beats(best)) {
                best = Some(candidate);
            }
        });
        best.map(|candidate| candidate.id)
    }

    /// What holds a row back, if anything does. It asks the `if` before the gate, since a row that is
    /// not wanted is not held back by a cooldown.
    pub(crate) fn obstacle(&self, position: usize, row: &CheckedRow) -> Option<Obstacle> {
        let Some(ability) = self.actor.ability(&row.ability) else {
            return Some(Obstacle::Gate(AbilityRefusal::NotGranted));
        };
        if ability.is_toggled() {
            return Some(Obstacle::SwitchedOn);
        }
        let mut members = Vec::new();
        self.for_each_in(row.to, |id| members.push(id));
        let mut obstacle = if members.is_empty() { Obstacle::Nobody } else { Obstacle::Test };
        for id in members {
            if self.passes_test(position, row, id) {
                obstacle = Obstacle::Gate(self.check_gate(row, id).err()?);
                // Such a refusal is the same for everyone.
                if ability.check_activate().is_err() {
                    break;
                }
            }
        }
        Some(obstacle)
    }

    fn for_each_in(&self, group: Group, mut visit: impl FnMut(ActorId)) {
        let own = self.actor.id();
        if group != Group::Enemies {
            visit(own);
        }
        if group == Group::Itself {
            return;
        }
        self.others.for_each(&mut |other| {
            self.looks.update(|looks| looks + 1);
            let is_member = other.is_ally_of(self.actor) == (group == Group::Allies);
            if other.id() != own && is_member && other.is_living() {
                visit(other.id());
            }
        });
    }

    fn check_gate(&self, row: &CheckedRow, target: ActorId) -> Result<(), AbilityRefusal> {
        self.actor.check_gate(&row.ability, Some(target), self.others).map_err(|why| match why {
            Refusal::Ability(_, refusal) => refusal,
            _ => AbilityRefusal::NotGranted,
        })
    }

    /// Phases end and conditions come off with an event, so only the other waits need a wake-up.
    fn wait_out(
        &self,
        refusal: &AbilityRefusal,
        row: &CheckedRow,
        target: ActorId,
        waiting: &mut Waiting,
    ) -> Search {
        let now = self.actor.now();
        let gate_opens = || {
            let opens = self.actor.gate_opens(&row.ability, Some(target), self.others);
            opens.filter(|opens| *opens > now).unwrap_or(Time::FOREVER)
        };
        match refusal {
            AbilityRefusal::SharedCooldown { time_left, .. } => {
                let ends = now + *time_left;
                if ends < waiting.gate_opens {
                    let opens = gate_opens();
                    waiting.wake_at(opens);
                    // What else holds it back may be a formula, which can give way before then.
                    waiting.think_from(if opens == ends { ends } else { now });
                }
                if ends < waiting.gate_opens { Search::GoesOn } else { Search::IsOver }
            }
            // A cost may be a formula that falls, and so may the test and the most charges.
            AbilityRefusal::Cost { .. } => {
                waiting.wake_at(gate_opens());
                waiting.think_from(now);
                Search::IsOver
            }
            AbilityRefusal::Unmet { .. } | AbilityRefusal::NoCharges { .. } => {
                waiting.think_from(now);
                Search::GoesOn
            }
            AbilityRefusal::TargetBlocked { .. } | AbilityRefusal::TargetMissing { .. } => {
                Search::GoesOn
            }
            _ => Search::IsOver,
        }
    }

    fn passes_test(&self, position: usize, row: &CheckedRow, target: ActorId) -> bool {
        let Some(test) = &row.test else { return true };
        is_true(self.evaluate(test, position, Purpose::Test, target))
    }

    /// Its dice fall the same way throughout an instant, so that asking again gives no second chance.
    fn evaluate(
        &self,
        formula: &ActorFormula,
        position: usize,
        purpose: Purpose,
        target: ActorId,
    ) -> f64 {
        let Bout { starts, ends, seed } = self.bout;
        let now = self.actor.now();
        let parts = [now.as_units(), position as u64, purpose as u64, target.0];
        formula.evaluate(Asking {
            owner: self.actor,
            target: Some(target),
            others: self.others,
            own: &[(now - starts).as_secs(), (ends - now).min(Time::LIMIT).as_secs()],
            seed: parts.into_iter().fold(seed, mix),
        })
    }
}
