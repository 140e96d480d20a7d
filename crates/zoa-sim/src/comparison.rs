//! Fights played side by side on the same seeds, so that most of the luck cancels out.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use zoa_world::stats::amount::{add, equal};
use zoa_world::stats::{AsId, StatId};
use zoa_world::{Actor, ActorId};

use crate::batches::play_runs;
use crate::estimate::Moments;
use crate::run::Run;
use crate::{Estimate, Fight, FighterId, Figure, Measure, Outcome, RunError, kind};

/// A change counts from this many of its 95% margins, which is about 3.5 standard errors. With one
/// margin, a few of any fight's dozens of figures would seem to move by luck alone.
const MARGINS: f64 = 1.8;

/// How each figure differs between two fights.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// How many runs of each it is of.
    pub runs: u32,
    /// Each figure that either fight has, in their order.
    pub shifts: Vec<Shift>,
}

/// One figure in two fights.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Shift {
    /// Which.
    pub figure: Figure,
    /// In the first.
    pub before: Estimate,
    /// In the second.
    pub after: Estimate,
    /// The second less the first, run by run. Its error is often far below theirs.
    pub change: Estimate,
}

impl Shift {
    /// Whether it is more than chance: about 3.5 standard errors of the change.
    pub fn is_beyond_chance(&self) -> bool {
        !equal(self.before.mean, self.after.mean)
            && self.change.mean.abs() > MARGINS * self.change.margin()
    }
}

/// Why stats could not be weighed.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum WeighingError {
    /// The fight has no such actor.
    #[error("there is no actor `{0}`")]
    UnknownActor(FighterId),
    /// The rules have no such stat.
    #[error("there is no stat `{0}`")]
    UnknownStat(StatId),
    /// A step is not finite, or leaves the base as it is.
    #[error("the step of `{0}` must be a finite number that changes its base")]
    BadStep(StatId),
    /// A run failed.
    #[error(transparent)]
    Run(#[from] RunError),
}

#[derive(Default)]
struct Paired {
    before: Moments,
    after: Moments,
    change: Moments,
}

impl Fight {
    /// Plays both fights with this one's seed and runs, such as before and after a patch. `watch` is as in
    /// [`simulate_watched`](Self::simulate_watched).
    ///
    /// # Errors
    /// The first run that fails in either.
    pub fn compare(
        &self,
        after: &Self,
        watch: impl FnMut(u32) -> ControlFlow<()>,
    ) -> Result<Comparison, RunError> {
        let mut comparisons = self.compare_each(&[after.with_seed(self.seed)], watch)?;
        Ok(comparisons.remove(0))
    }

    /// What one point of each stat adds to an actor's damage per second, in the order given. Each is
    /// measured by raising the stat's base by its step, so choose steps that are large enough to show.
    ///
    /// # Errors
    /// If an id is unknown or a step is of no use, or the first run that fails.
    pub fn weigh(
        &self,
        actor: impl AsId<kind::Fighter>,
        steps: &[(StatId, f64)],
        watch: impl FnMut(u32) -> ControlFlow<()>,
    ) -> Result<Vec<Estimate>, WeighingError> {
        let unknown = || WeighingError::UnknownActor(actor.to_id());
        let entrant = self.position_of(&actor).ok_or_else(unknown)?;
        let raised = steps.iter().map(|(stat, step)| self.raised(entrant, stat, *step));
        let comparisons = self.compare_each(&raised.collect::<Result<Vec<_>, _>>()?, watch)?;

        let dps = Figure::Actor(actor.to_id(), Measure::Dps);
        let weight = |(comparison, (_, step)): (&Comparison, &(StatId, f64))| {
            let shift = comparison.shifts.iter().find(|shift| shift.figure == dps);
            shift.map(|shift| shift.change.divided_by(*step)).unwrap_or_default()
        };
        Ok(comparisons.iter().zip(steps).map(weight).collect())
    }

    fn raised(&self, entrant: usize, stat: &StatId, step: f64) -> Result<Self, WeighingError> {
        let mut fight = self.clone();
        let spawn = &mut Arc::make_mut(&mut fight.sides).entrants[entrant].spawn;
        let actor = Actor::spawn(&self.rules, ActorId(0), spawn, &mut Vec::new()).ok();
        let base = actor.and_then(|actor| actor.stats().base(stat));
        let base = base.ok_or_else(|| WeighingError::UnknownStat(stat.clone()))?;
        if !(base + step).is_finite() || base + step == base {
            return Err(WeighingError::BadStep(stat.clone()));
        }
        spawn.bases.insert(stat, base + step);
        Ok(fight)
    }

    fn compare_each(
        &self,
        others: &[Self],
        watch: impl FnMut(u32) -> ControlFlow<()>,
    ) -> Result<Vec<Comparison>, RunError> {
        let play = |number| {
            let before = Run::new(self, number).play_out()?;
            let afters = others.iter().map(|other| Run::new(other, number).play_out());
            Ok((before, afters.collect::<Result<Vec<_>, _>>()?))
        };
        let mut totals: Vec<_> = others.iter().map(|_| BTreeMap::new()).collect();
        let take = |(before, afters): (Outcome, Vec<Outcome>)| {
            for (totals, after) in totals.iter_mut().zip(&afters) {
                add_pair(totals, &before, after);
            }
            before.steps + afters.iter().map(|after| after.steps).sum::<u64>()
        };
        let runs = play_runs(self.runs, play, take, watch)?;

        let shift = |(figure, paired): (Figure, Paired)| Shift {
            figure,
            before: paired.before.estimate(runs),
            after: paired.after.estimate(runs),
            change: paired.change.estimate(runs),
        };
        let comparisons = totals.into_iter().map(|it| it.into_iter().map(shift).collect());
        Ok(comparisons.map(|shifts| Comparison { runs, shifts }).collect())
    }
}

fn add_pair(totals: &mut BTreeMap<Figure, Paired>, before: &Outcome, after: &Outcome) {
    let only_after = after.figures.keys().filter(|figure| !before.figures.contains_key(figure));
    for figure in before.figures.keys().chain(only_after) {
        let (before, after) = (before.get(figure), after.get(figure));
        let paired = totals.entry(figure.clone()).or_default();
        paired.before.add(before);
        paired.after.add(after);
        paired.change.add(add(after, -before));
    }
}
