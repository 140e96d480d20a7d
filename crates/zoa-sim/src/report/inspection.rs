//! Plays the first runs again and looks closely, to find a report's notes. Looking so closely at
//! every run would slow them all.

mod pools;
mod rows;

use pools::PoolWatch;
use rows::Obstacles;
use zoa_world::HEALTH;
use zoa_world::abilities::AbilityRefusal;

use super::Note;
use crate::plan::{Decider, Obstacle};
use crate::run::{Member, Observer, Run};
use crate::{Choice, Fight};

const MAX_RUNS: u32 = 20;
/// No further run is begun after so many steps.
const ENOUGH_STEPS: u64 = 20_000;

/// `is_row_used` is for each entrant and each row of its plan, over all `runs`.
pub(super) fn notes(fight: &Fight, runs: u32, is_row_used: &[Vec<bool>]) -> Vec<Note> {
    let findings = is_row_used.iter().map(|rows| Findings {
        unused_rows: rows.iter().map(|is_used| (!is_used).then(Obstacles::default)).collect(),
        revives: false,
    });
    let mut inspector =
        Inspector { fight, findings: findings.collect(), pools: PoolWatch::new(fight) };

    let mut steps = 0;
    for number in 1..=runs.min(MAX_RUNS) {
        let mut run = Run::new(fight, number);
        inspector.pools.begin(&run);
        while !run.is_over {
            // It has been played to its end before.
            _ = run.step(&mut inspector);
        }
        steps += run.steps;
        if steps >= ENOUGH_STEPS {
            break;
        }
    }
    inspector.into_notes()
}

struct Inspector<'f> {
    fight: &'f Fight,
    /// For each entrant.
    findings: Vec<Findings>,
    pools: PoolWatch,
}

struct Findings {
    /// `None` for a row that was used.
    unused_rows: Vec<Option<Obstacles>>,
    revives: bool,
}

impl Observer for Inspector<'_> {
    fn decides(&mut self, member: Member, decider: &Decider<'_>, choice: Option<Choice<'_>>) {
        self.pools.forget_shortfalls(member);
        if !decider.actor.is_living() {
            return;
        }
        let rows = self.fight.sides.entrants[member.entrant].plan.rows();
        for (position, row) in rows.iter().enumerate() {
            let obstacle = decider.obstacle(position, row);
            if let Some(Obstacle::Gate(AbilityRefusal::Cost { resource, need, .. })) = &obstacle {
                self.pools.note_shortfall(member, decider.actor, resource, *need);
            }
            if let Some(obstacles) = &mut self.findings[member.entrant].unused_rows[position] {
                obstacles.count(obstacle, choice);
            }
        }
    }

    fn instant_ends(&mut self, run: &Run<'_>) {
        self.pools.look(run);
        for (member, actor) in run.actors() {
            let regenerates = actor.resource(HEALTH).is_some_and(|health| health.regen > 0.0);
            if regenerates && !actor.is_living() && !run.is_decided() {
                self.findings[member.entrant].revives = true;
            }
        }
    }
}

impl Inspector<'_> {
    fn into_notes(self) -> Vec<Note> {
        let mut notes = Vec::new();
        let entrants = self.fight.sides.entrants.iter().zip(self.findings).enumerate();
        for (position, (entrant, findings)) in entrants {
            let rows = entrant.plan.rows().iter().zip(findings.unused_rows).enumerate();
            for (number, (row, obstacles)) in rows {
                notes.extend(obstacles.map(|obstacles| Note::UnusedRow {
                    actor: entrant.name.clone(),
                    row: number,
                    ability: row.ability.clone(),
                    why: obstacles.verdict(row),
                }));
            }
            notes.extend(self.pools.notes(position, &entrant.name));
            if findings.revives {
                notes.push(Note::Revived { actor: entrant.name.clone() });
            }
        }
        notes
    }
}
