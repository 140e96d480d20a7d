use std::collections::BTreeMap;

use zoa_world::stats::amount::{add, min};
use zoa_world::{TeamId, Time};

use super::tally::Sums;
use super::{Living, Run};
use crate::fight::Entrant;
use crate::{Figure, Measure};

/// What one run came to. A [`Report`](crate::Report) holds the means of these.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The one team that was left living, unless it was a draw.
    pub winner: Option<TeamId>,
    /// How long it took. With turns, each round that was begun counts as a second.
    pub length: Time,
    /// Whether the time limit ended it, with several teams still living.
    pub is_timed_out: bool,
    /// Its figures. One that is left out is 0.
    pub figures: BTreeMap<Figure, f64>,
    /// For each entrant, and each row of its plan.
    pub(crate) is_row_used: Vec<Vec<bool>>,
    pub(crate) steps: u64,
}

impl Outcome {
    /// One of its figures.
    pub fn get(&self, figure: &Figure) -> f64 {
        self.figures.get(figure).copied().unwrap_or(0.0)
    }
}

impl Run<'_> {
    pub(crate) fn outcome(mut self) -> Outcome {
        let length = match self.fight.has_turns() {
            true => Time::from_secs(self.rounds.into()),
            false => self.world.now(),
        };
        for member in &self.members {
            self.tally.end_spell(*member, length);
        }
        let living = self.living();
        let winner = match living {
            Living::OneTeam(team) => Some(self.fight.teams()[team].clone()),
            Living::Nobody | Living::SeveralTeams => None,
        };
        let entrants = &self.fight.sides.entrants;
        let mut survivors = vec![0_u32; entrants.len()];
        for (member, actor) in self.actors() {
            survivors[member.entrant] += u32::from(actor.is_living());
        }

        let mut figures = vec![
            (winner.clone().map_or(Figure::Draws, Figure::Wins), 1.0),
            (Figure::Length, length.as_secs()),
        ];
        for ((entrant, sums), survivors) in entrants.iter().zip(&self.tally.sums).zip(survivors) {
            add_figures(&mut figures, entrant, sums, survivors, length);
        }
        Outcome {
            winner,
            length,
            is_timed_out: living == Living::SeveralTeams,
            figures: figures.into_iter().collect(),
            is_row_used: self.tally.sums.into_iter().map(|sums| sums.is_row_used).collect(),
            steps: self.steps,
        }
    }
}

fn add_figures(
    figures: &mut Vec<(Figure, f64)>,
    entrant: &Entrant,
    sums: &Sums,
    survivors: u32,
    length: Time,
) {
    let mut add_mean = |measure, of_all_copies: f64| {
        let mean = of_all_copies / f64::from(entrant.count);
        figures.push((Figure::Actor(entrant.name.clone(), measure), mean));
    };
    let per_second = |total: f64| match length {
        Time::ZERO => 0.0,
        _ => min(total / length.as_secs(), f64::MAX),
    };
    let dealt = sums.damage.values().fold(0.0, |dealt, blows| add(dealt, blows.total));
    add_mean(Measure::Dps, per_second(dealt));
    add_mean(Measure::Dealt, dealt);
    add_mean(Measure::Taken, sums.taken);
    add_mean(Measure::Healed, sums.healed);
    add_mean(Measure::Survives, survivors.into());
    for (cause, blows) in &sums.damage {
        add_mean(Measure::Damage(cause.clone()), blows.total);
        add_mean(Measure::Blows(cause.clone()), blows.count.into());
        add_mean(Measure::Crits(cause.clone()), blows.crits.into());
    }
    for (ability, uses) in &sums.uses {
        add_mean(Measure::Uses(ability.clone()), (*uses).into());
    }
    for (carrier, runs) in &sums.triggers {
        add_mean(Measure::Triggers(carrier.clone()), (*runs).into());
    }
    for (condition, time) in &sums.in_force {
        add_mean(Measure::Uptime(condition.clone()), per_second(time.as_secs()));
    }
}
