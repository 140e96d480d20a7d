//! `--weights ACTOR STAT=STEP...`

use std::ops::ControlFlow;

use zoa_sim::{Estimate, WeighingError};
use zoa_world::stats::StatId;

use super::chosen::{Chosen, Setup};
use super::pace::Watcher;
use crate::failure::{Failure, Outcome};

pub(super) struct Weighing {
    actor: String,
    steps: Vec<(StatId, f64)>,
}

/// What one point of each stat adds to an actor's damage per second.
pub(super) struct Weights {
    pub(super) actor: String,
    pub(super) stats: Vec<Weight>,
}

pub(super) struct Weight {
    pub(super) stat: StatId,
    pub(super) step: f64,
    pub(super) per_point: Estimate,
}

impl Weighing {
    pub(super) fn parse(words: &[String]) -> Outcome<Option<Self>> {
        let Some((actor, pairs)) = words.split_first() else { return Ok(None) };
        let step = |pair: &String| {
            let unclear = |help| Failure::WrongCall(format!("`{pair}` is no step: {help}"));
            let no_pair = || unclear("write STAT=STEP, and give the file before --weights");
            let (stat, step) = pair.split_once('=').ok_or_else(no_pair)?;
            let step = match step.trim().strip_suffix('%') {
                Some(percent) => percent.trim().parse().map(|percent: f64| percent / 100.0),
                None => step.trim().parse(),
            };
            Ok((stat.into(), step.map_err(|_| unclear("write a number, such as 0.1 or 10%"))?))
        };
        let steps: Vec<(StatId, f64)> = pairs.iter().map(step).collect::<Outcome<_>>()?;
        let mut seen = std::collections::HashSet::new();
        if let Some((stat, _)) = steps.iter().find(|(stat, _)| !seen.insert(stat)) {
            return Err(Failure::WrongCall(format!("`{stat}` is weighed twice: give it one step")));
        }
        Ok(Some(Self { actor: actor.clone(), steps }))
    }

    pub(super) fn actor(&self) -> &str {
        &self.actor
    }

    /// Tries the first run, to learn of a wrong stat or step before all the runs are played.
    pub(super) fn check(&self, chosen: &Chosen) -> Outcome {
        match chosen.written.fight().weigh(self.actor(), &self.steps, |_| ControlFlow::Break(())) {
            Ok(_) | Err(WeighingError::Run(_)) => Ok(()),
            Err(WeighingError::UnknownStat(stat)) => {
                let stats = chosen.rules.stats().stats().map(|(id, _)| id.as_str());
                Err(Failure::unknown("stat", stat.as_str(), stats))
            }
            Err(why) => Err(Failure::WrongCall(why.to_string())),
        }
    }

    pub(super) fn weigh(&self, setup: &Setup, watcher: &mut Watcher) -> Outcome<Weights> {
        let estimates = match setup.fight.weigh(self.actor(), &self.steps, watcher.next()) {
            Ok(estimates) => estimates,
            Err(WeighingError::Run(error)) => return Err(setup.locate(&error)),
            Err(why) => return Err(Failure::WrongCall(why.to_string())),
        };
        let weight = |((stat, step), per_point): (&(StatId, f64), _)| Weight {
            stat: stat.clone(),
            step: *step,
            per_point,
        };
        Ok(Weights {
            actor: self.actor.clone(),
            stats: self.steps.iter().zip(estimates).map(weight).collect(),
        })
    }
}
