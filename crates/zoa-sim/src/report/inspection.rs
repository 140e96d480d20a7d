//! Plays the first runs again and looks closely, to find a report's notes. Looking so closely at
//! every run would slow them all.

mod corpses;
mod pools;
mod rows;

use std::collections::BTreeSet;

use corpses::CorpseWatch;
use pools::PoolWatch;
use rows::{Obstacles, Repeats};
use zoa_world::abilities::{AbilityEventKind, AbilityRefusal};
use zoa_world::mechanics::CarrierId;
use zoa_world::{Cause, Event, EventKind};

use super::Note;
use crate::plan::{Decider, Group, Obstacle};
use crate::run::{LOOKS_IN_A_STEP, Member, Observer, Run, find, is_rising};
use crate::{Choice, Fight};

const MAX_RUNS: u32 = 20;
/// No further run is begun after so many steps.
const ENOUGH_STEPS: u64 = 20_000;
/// Even the first run is left after so many, counting the closer looks.
const MAX_STEPS: u64 = 200_000;

/// `is_row_used` is for each entrant and each row of its plan, over all `runs`.
pub(super) fn notes(fight: &Fight, runs: u32, is_row_used: &[Vec<bool>]) -> Vec<Note> {
    let findings = is_row_used.iter().map(|rows| Findings {
        rows: rows.iter().map(|is_used| RowFindings::new(*is_used)).collect(),
        ..Findings::default()
    });
    let mut inspector = Inspector {
        fight,
        members: Vec::new(),
        findings: findings.collect(),
        pools: PoolWatch::new(fight),
        corpses: CorpseWatch::default(),
        looks: 0,
    };

    let mut steps = 0;
    for number in 1..=runs.min(MAX_RUNS) {
        let mut run = Run::new(fight, number);
        inspector.begin(&run);
        while !run.is_over && run.steps + ((inspector.looks / LOOKS_IN_A_STEP) as u64) < MAX_STEPS {
            // It has been played to its end before.
            _ = run.step(&mut inspector);
        }
        steps += run.steps;
        if steps >= ENOUGH_STEPS || !run.is_over {
            break;
        }
    }
    inspector.into_notes()
}

struct Inspector<'f> {
    fight: &'f Fight,
    members: Vec<Member>,
    /// For each entrant.
    findings: Vec<Findings>,
    pools: PoolWatch,
    corpses: CorpseWatch,
    looks: usize,
}

#[derive(Default)]
struct Findings {
    rows: Vec<RowFindings>,
    revives: bool,
    healed_when_dead_by: Option<Cause>,
    has_healed_enemy: bool,
    /// The abilities that have fired or dealt damage, and the carriers whose triggers have run.
    at_work: BTreeSet<CarrierId>,
}

enum RowFindings {
    Used(Repeats),
    Unused(Obstacles),
}

impl RowFindings {
    fn new(is_used: bool) -> Self {
        if is_used { Self::Used(Repeats::default()) } else { Self::Unused(Obstacles::default()) }
    }
}

impl Observer for Inspector<'_> {
    fn event(&mut self, event: &Event) {
        let Some(member) = find(&self.members, event.actor) else { return };
        self.corpses.hear(member, &event.kind);
        let team = |member: Member| self.fight.sides.entrants[member.entrant].team;
        match &event.kind {
            EventKind::Credited { giver, healed } if *healed > 0.0 => {
                if let Some(giver) = find(&self.members, *giver)
                    && team(giver) != team(member)
                {
                    self.findings[giver.entrant].has_healed_enemy = true;
                }
            }
            EventKind::Ability(ability, AbilityEventKind::Fired { .. }) => {
                self.findings[member.entrant].at_work.insert(ability.clone().into());
            }
            EventKind::Triggered { carrier, .. } => {
                self.findings[member.entrant].at_work.insert(carrier.clone());
            }
            // An ability that is `cast` does not fire.
            EventKind::Damaged(blow) => {
                if let Cause::Ability(ability) = &blow.raw.cause
                    && let Some(attacker) = blow.raw.attacker.and_then(|id| find(&self.members, id))
                {
                    self.findings[attacker.entrant].at_work.insert(ability.clone().into());
                }
            }
            _ => {}
        }
    }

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
            match &mut self.findings[member.entrant].rows[position] {
                RowFindings::Unused(obstacles) => obstacles.count(obstacle, choice),
                RowFindings::Used(repeats) => {
                    let is_chosen = choice.is_some_and(|choice| choice.row == position);
                    repeats.count(decider.actor, obstacle.as_ref(), is_chosen);
                }
            }
        }
        self.looks += decider.looks.get();
    }

    fn instant_ends(&mut self, run: &Run<'_>) {
        self.pools.look(run);
        for (member, actor) in run.actors() {
            if is_rising(actor) && !run.is_decided() {
                self.findings[member.entrant].revives = true;
            }
            if let Some(cause) = self.corpses.healer_of(member) {
                self.findings[member.entrant].healed_when_dead_by = Some(cause.clone());
            }
        }
    }
}

impl Inspector<'_> {
    fn begin(&mut self, run: &Run<'_>) {
        self.members.clone_from(&run.members);
        self.pools.begin(run);
        self.corpses = CorpseWatch::new(run.members.len());
        for row in self.findings.iter_mut().flat_map(|findings| &mut findings.rows) {
            if let RowFindings::Used(repeats) = row {
                repeats.begin_run();
            }
        }
    }

    fn into_notes(self) -> Vec<Note> {
        let mut notes = Vec::new();
        let entrants = self.fight.sides.entrants.iter().zip(self.findings).enumerate();
        for (position, (entrant, findings)) in entrants {
            let rows = entrant.plan.rows();
            for (row, (planned, found)) in rows.iter().zip(findings.rows).enumerate() {
                let (actor, ability) = (entrant.name.clone(), planned.ability.clone());
                match found {
                    RowFindings::Unused(obstacles) => {
                        notes.push(Note::UnusedRow {
                            actor,
                            row,
                            ability,
                            why: obstacles.verdict(planned),
                        });
                    }
                    RowFindings::Used(repeats) if repeats.are_unchecked() => {
                        notes.push(Note::UncheckedRow { actor, row, ability });
                    }
                    RowFindings::Used(_) => {}
                }
            }
            notes.extend(self.pools.notes(position, &entrant.name));
            if findings.has_healed_enemy && rows.iter().any(|row| row.to == Group::Enemies) {
                notes.push(Note::HealedEnemy { actor: entrant.name.clone() });
            }
            let mut manual = Vec::from_iter(findings.at_work);
            manual.retain(|carrier| self.fight.rules.has_manual_hit(carrier));
            // The bonuses of a set share its name.
            manual.dedup_by_key(|carrier| carrier.name());
            for carrier in manual {
                notes.push(Note::ManualHit { actor: entrant.name.clone(), carrier });
            }
            if let Some(cause) = findings.healed_when_dead_by {
                notes.push(Note::HealedCorpse { actor: entrant.name.clone(), cause });
            }
            if findings.revives {
                notes.push(Note::Revived { actor: entrant.name.clone() });
            }
        }
        notes
    }
}
