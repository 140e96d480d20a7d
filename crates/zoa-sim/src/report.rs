mod histogram;
mod inspection;
mod note;
mod totals;

use std::collections::BTreeMap;
use std::ops::ControlFlow;

pub use histogram::Bin;
pub use note::{Note, WhyUnused};
use totals::Totals;
use zoa_world::TeamId;
use zoa_world::abilities::kind::Ability;
use zoa_world::conditions::kind::Condition;
use zoa_world::kind::{AnyName, Team};
use zoa_world::stats::{AsId, IdMap};

use crate::batches::play_runs;
use crate::run::Run;
use crate::{Estimate, Fight, FighterId, Figure, RunError, Spread, kind};

/// What a fight came to over its runs. The same fight always gives the same report, to the bit.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// How many runs it is of.
    pub runs: u32,
    /// Each team's share of the wins, in the order of the fight's teams.
    pub wins: Vec<(TeamId, Estimate)>,
    /// The share of runs with no winner.
    pub draws: Estimate,
    /// In seconds, or with turns in rounds.
    pub length: Spread,
    /// The runs by their lengths, in up to twelve even bins.
    pub histogram: Vec<Bin>,
    /// The number of the first of the shortest runs, to [`replay`](Fight::replay).
    pub shortest: u32,
    /// The number of the first of the longest.
    pub longest: u32,
    /// In the order of spawning.
    pub actors: Vec<ActorReport>,
    /// What a designer would want to be told.
    pub notes: Vec<Note>,
    figures: BTreeMap<Figure, Estimate>,
}

/// One actor's means. [`Measure`](crate::Measure) says exactly what each counts.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ActorReport {
    /// Its name.
    pub name: FighterId,
    /// Its team.
    pub team: TeamId,
    /// How many copies its figures are the mean of.
    pub count: u32,
    /// Whether it had a plan to follow.
    pub has_plan: bool,
    /// Its damage per second, or per round.
    pub dps: Spread,
    /// Its damage to others in a run.
    pub dealt: Estimate,
    /// The damage to it in a run.
    pub taken: Estimate,
    /// The health that it gave in a run.
    pub healed: Estimate,
    /// How often it was living at the end.
    pub survives: Estimate,
    /// What it dealt, by ability or carrier.
    pub damage: IdMap<AnyName, DamageFigures>,
    /// Its uses in a run, of each ability that it used or planned to.
    pub uses: IdMap<Ability, Estimate>,
    /// How often each carrier's triggers ran for it.
    pub triggers: IdMap<AnyName, Estimate>,
    /// The share of the time for which each condition was in force on it.
    pub uptime: IdMap<Condition, Estimate>,
}

/// What one ability or carrier dealt in a run.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct DamageFigures {
    /// All its damage.
    pub total: Estimate,
    /// The blows that it came in.
    pub blows: Estimate,
    /// Those of them that were crits.
    pub crits: Estimate,
}

impl Report {
    /// A team's share of the wins, if it was in the fight.
    pub fn wins_of(&self, team: impl AsId<Team>) -> Option<Estimate> {
        self.wins.iter().find(|(other, _)| *other == team.as_id()).map(|(_, wins)| *wins)
    }

    /// An actor's figures, if it was in the fight.
    pub fn actor(&self, name: impl AsId<kind::Fighter>) -> Option<&ActorReport> {
        self.actors.iter().find(|actor| actor.name == name.as_id())
    }

    /// Any one figure. What happened in no run is 0.
    pub fn get(&self, figure: &Figure) -> Estimate {
        self.figures.get(figure).copied().unwrap_or_default()
    }

    /// All its figures, in their order.
    pub fn figures(&self) -> impl Iterator<Item = (&Figure, Estimate)> {
        self.figures.iter().map(|(figure, estimate)| (figure, *estimate))
    }
}

impl Fight {
    /// Plays every run, and reports on them.
    ///
    /// # Errors
    /// The first run in which a plan loops, triggers run away, or nothing brings an end.
    pub fn simulate(&self) -> Result<Report, RunError> {
        self.simulate_watched(|_| ControlFlow::Continue(()))
    }

    /// The same, for a progress bar and a way to stop. `watch` is told now and then how many runs are
    /// done. If it breaks, the report is that of a fight with just so many.
    ///
    /// # Errors
    /// As [`simulate`](Self::simulate).
    pub fn simulate_watched(
        &self,
        watch: impl FnMut(u32) -> ControlFlow<()>,
    ) -> Result<Report, RunError> {
        let mut totals = Totals::new(self);
        let play = |number| Run::new(self, number).play_out();
        play_runs(self.runs, play, |outcome| totals.add(outcome), watch)?;
        Ok(totals.into_report())
    }
}
