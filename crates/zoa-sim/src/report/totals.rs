//! Gathers outcomes into a report.

use std::collections::BTreeMap;

use zoa_world::Time;
use zoa_world::stats::IdMap;

use super::{ActorReport, DamageFigures, Note, Report, histogram, inspection};
use crate::estimate::Moments;
use crate::fight::Entrant;
use crate::{Estimate, Fight, Figure, Measure, Outcome, Spread};

pub(super) struct Totals<'f> {
    fight: &'f Fight,
    runs: u32,
    moments: BTreeMap<Figure, Moments>,
    /// Of each run, since percentiles are exact.
    lengths: Vec<f64>,
    /// The same for each entrant.
    dps: Vec<Vec<f64>>,
    /// Each with its run's number.
    shortest: (Time, u32),
    longest: (Time, u32),
    timed_out: u32,
    is_row_used: Vec<Vec<bool>>,
}

impl<'f> Totals<'f> {
    pub(super) fn new(fight: &'f Fight) -> Self {
        let entrants = &fight.sides.entrants;
        // These are reported even if they never happen.
        let mut always: Vec<_> = fight.teams().iter().cloned().map(Figure::Wins).collect();
        always.push(Figure::Draws);
        for Entrant { name, plan, .. } in entrants {
            let uses = plan.rows().iter().map(|row| Measure::Uses(row.ability.clone()));
            always.extend(uses.map(|uses| Figure::Actor(name.clone(), uses)));
        }
        Self {
            fight,
            runs: 0,
            moments: always.into_iter().map(|figure| (figure, Moments::default())).collect(),
            lengths: Vec::new(),
            dps: vec![Vec::new(); entrants.len()],
            shortest: (Time::FOREVER, 1),
            longest: (Time::ZERO, 1),
            timed_out: 0,
            is_row_used: entrants.iter().map(|it| vec![false; it.plan.rows().len()]).collect(),
        }
    }

    /// Takes in the next run, and returns its steps.
    pub(super) fn add(&mut self, outcome: Outcome) -> u64 {
        self.runs += 1;
        self.timed_out += u32::from(outcome.is_timed_out);
        self.lengths.push(outcome.length.as_secs());
        if outcome.length < self.shortest.0 {
            self.shortest = (outcome.length, self.runs);
        }
        if outcome.length > self.longest.0 {
            self.longest = (outcome.length, self.runs);
        }
        for (name, dps) in self.fight.actors().zip(&mut self.dps) {
            dps.push(outcome.get(&Figure::Actor(name.clone(), Measure::Dps)));
        }
        let rows = self.is_row_used.iter_mut().flatten();
        for (ever, now) in rows.zip(outcome.is_row_used.iter().flatten()) {
            *ever |= now;
        }
        for (figure, value) in outcome.figures {
            self.moments.entry(figure).or_default().add(value);
        }
        outcome.steps
    }

    pub(super) fn into_report(mut self) -> Report {
        let (fight, runs) = (self.fight, self.runs);
        let estimate = |(figure, moments): (Figure, Moments)| {
            let estimate = match figure {
                Figure::Wins(_) | Figure::Draws => moments.estimate(runs).as_share_of(runs),
                _ => moments.estimate(runs),
            };
            (figure, estimate)
        };
        let figures: BTreeMap<_, _> = self.moments.into_iter().map(estimate).collect();
        let get = |figure| figures.get(&figure).copied().unwrap_or_default();

        let mut notes = inspection::notes(fight, runs, &self.is_row_used);
        if self.timed_out > 0 {
            notes.push(Note::TimedOut { runs: self.timed_out, of: runs });
        }
        let entrants = fight.sides.entrants.iter().zip(&mut self.dps);
        let actors = entrants.map(|(entrant, dps)| actor_report(fight, entrant, &figures, dps));
        Report {
            runs,
            wins: fight
                .teams()
                .iter()
                .map(|it| (it.clone(), get(Figure::Wins(it.clone()))))
                .collect(),
            draws: get(Figure::Draws),
            length: Spread::of(get(Figure::Length), &mut self.lengths),
            histogram: histogram::of(&self.lengths, fight.has_turns()),
            shortest: self.shortest.1,
            longest: self.longest.1,
            actors: actors.collect(),
            notes,
            figures,
        }
    }
}

fn actor_report(
    fight: &Fight,
    entrant: &Entrant,
    figures: &BTreeMap<Figure, Estimate>,
    dps: &mut [f64],
) -> ActorReport {
    let figure = |measure| Figure::Actor(entrant.name.clone(), measure);
    let get = |measure| figures.get(&figure(measure)).copied().unwrap_or_default();
    let mut report = ActorReport {
        name: entrant.name.clone(),
        team: fight.teams()[entrant.team].clone(),
        count: entrant.count,
        has_plan: !entrant.plan.is_empty(),
        dps: Spread::of(get(Measure::Dps), dps),
        dealt: get(Measure::Dealt),
        taken: get(Measure::Taken),
        healed: get(Measure::Healed),
        survives: get(Measure::Survives),
        damage: IdMap::new(),
        uses: IdMap::new(),
        triggers: IdMap::new(),
        uptime: IdMap::new(),
    };
    // An actor's figures lie together, and its dps comes first.
    for (figure, estimate) in figures.range(figure(Measure::Dps)..) {
        match figure {
            Figure::Actor(name, _) if *name != entrant.name => break,
            Figure::Actor(_, Measure::Damage(cause)) => {
                let blows = get(Measure::Blows(cause.clone()));
                let crits = get(Measure::Crits(cause.clone()));
                report.damage.insert(cause, DamageFigures { total: *estimate, blows, crits });
            }
            Figure::Actor(_, Measure::Uses(ability)) => _ = report.uses.insert(ability, *estimate),
            Figure::Actor(_, Measure::Triggers(id)) => _ = report.triggers.insert(id, *estimate),
            Figure::Actor(_, Measure::Uptime(id)) => _ = report.uptime.insert(id, *estimate),
            _ => {}
        }
    }
    report
}
