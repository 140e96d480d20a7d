use std::sync::Arc;

use zoa_world::mechanics::Number;
use zoa_world::stats::Faults;
use zoa_world::stats::fault::Review;
use zoa_world::{Actor, ActorId, FormulaCompiler, FormulaPlace, Refusal, Rules, Spawn, Time};

use super::{Entrant, Fight, Pace, Sides};
use crate::{FighterId, Plan};

/// The most actors in a fight, counting each copy.
pub const MAX_ACTORS: u32 = 1000;
/// The most runs of a fight. One with more than two names among its actors gets fewer.
pub const MAX_RUNS: u32 = 10_000_000;

const THINK: f64 = 0.1;

const INITIATIVE: FormulaPlace =
    FormulaPlace { what: "`initiative`", has_target: false, own_names: &[] };

/// The description of a [`Fight`], as plain data.
#[derive(Debug, Clone)]
#[non_exhaustive]
#[must_use]
pub struct FightBuilder {
    /// Who is in it, in the order of spawning.
    pub actors: Vec<(FighterId, Fighter)>,
    /// Each run has a seed of its own, from this and its number. It is 0 by default.
    pub seed: u64,
    /// The seconds, or the rounds, after which a run ends whoever is living. It is 600 by default.
    pub time: f64,
    /// How often it is played. It is 1,000 by default.
    pub runs: u32,
    /// In real time, everyone also decides at each multiple of these seconds. It is 0.1 by default.
    pub think: f64,
    /// Whether actors take turns, in rounds of one second. By default it is in real time.
    pub turns: bool,
    /// With turns, a formula that each actor works out once. The highest goes first.
    pub initiative: Option<Number>,
    /// A run that takes more events and decisions than this is an error. It is 20,000,000 by default.
    pub max_steps: u64,
}

/// One of a fight's actors.
#[derive(Debug, Clone)]
#[non_exhaustive]
#[must_use]
pub struct Fighter {
    /// What it is. With no team here, its name is its team, whatever its unit's is. Its seed goes by its name.
    pub spawn: Spawn,
    /// How many copies spawn. They are reported together, as their mean.
    pub count: u32,
    /// What it does. With an empty plan, it only stands there.
    pub plan: Plan,
}

impl Fighter {
    /// One actor, with no plan.
    pub fn new(spawn: Spawn) -> Self {
        Self { spawn, count: 1, plan: Plan::default() }
    }

    /// Gives it something to do.
    pub fn with_plan(self, plan: Plan) -> Self {
        Self { plan, ..self }
    }

    /// Spawns so many copies of it.
    pub fn with_count(self, count: u32) -> Self {
        Self { count, ..self }
    }
}

impl Default for FightBuilder {
    fn default() -> Self {
        Self {
            actors: Vec::new(),
            seed: 0,
            time: 600.0,
            runs: 1000,
            think: THINK,
            turns: false,
            initiative: None,
            max_steps: 20_000_000,
        }
    }
}

impl FightBuilder {
    /// Adds an actor, which spawns after those before it.
    pub fn actor(mut self, name: impl Into<FighterId>, fighter: Fighter) -> Self {
        self.actors.push((name.into(), fighter));
        self
    }

    /// Gives it other rolls.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Ends a run after so many seconds, or rounds, in place of 600.
    pub fn with_time(self, time: f64) -> Self {
        Self { time, ..self }
    }

    /// Plays it so often, in place of 1,000 times. Four times the runs halve each error.
    pub fn with_runs(self, runs: u32) -> Self {
        Self { runs, ..self }
    }

    /// Has everyone look again so often, in place of every 0.1 s, for an `if` that turns true by itself.
    pub fn with_think(self, think: f64) -> Self {
        Self { think, ..self }
    }

    /// Has the actors take turns, the highest `initiative` first. With a plain 0, chance decides.
    pub fn in_turns(self, initiative: impl Into<Number>) -> Self {
        Self { turns: true, initiative: Some(initiative.into()), ..self }
    }

    /// Checks it against the rules, and builds it. Their damage rule is kept.
    ///
    /// # Errors
    /// Every fault in it.
    pub fn build(&self, rules: &Rules) -> Result<Fight, Faults> {
        let mut fight = self.unchecked(rules);
        Faults::collect(|review| {
            fight = FormulaCompiler::with(rules, |compiler| self.review(compiler, review));
        })?;
        Ok(fight)
    }

    /// Records its faults. The fight is sound only if none is an error.
    #[doc(hidden)]
    pub fn review(&self, compiler: &FormulaCompiler<'_>, at: &Review<'_>) -> Fight {
        self.review_actors(compiler.rules(), &at.key("actors"));
        review_runs(self.runs, self.actors.len(), &at.key("runs"));
        at.key("time").seconds(self.time, Time::ZERO);
        at.key("think").seconds(self.think, Time::MILLISECOND);
        let initiative = self.initiative.as_ref();
        let initiative =
            initiative.and_then(|it| compiler.compile(it, INITIATIVE, &at.key("initiative")));

        let mut fight = self.unchecked(compiler.rules());
        if self.turns {
            let is_whole = self.time.fract() == 0.0 || !self.time.is_finite();
            at.key("time").require(is_whole, "a whole number of rounds", self.time);
            if self.think != THINK {
                at.key("think").warn("unused-key", "does nothing with `turns`: remove it");
            }
            fight.pace = Pace::Turns { initiative: initiative.map(Arc::new) };
        } else if self.initiative.is_some() {
            let what = "does nothing in real time: add `turns = true`";
            at.resting_on(&["turns"]).key("initiative").warn("unused-key", what);
        }
        fight
    }

    fn review_actors(&self, rules: &Rules, at: &Review<'_>) {
        if self.actors.is_empty() {
            at.error("a fight needs someone in it: add an actor");
        }
        at.distinct(self.actors.iter().map(|(name, _)| name));
        let total: u64 = self.actors.iter().map(|(_, fighter)| u64::from(fighter.count)).sum();
        if total > u64::from(MAX_ACTORS) {
            at.error(format!("there are {total} with their copies, past the limit of 1,000"));
        }
        for (name, fighter) in &self.actors {
            let at = at.key(name);
            at.key("count").require(fighter.count > 0, "at least 1", fighter.count.into());
            match Actor::spawn(rules, ActorId(0), &fighter.spawn, &mut Vec::new()) {
                Ok(_) => {}
                Err(refusal @ Refusal::Progression(..)) => {
                    at.key("nodes").error(refusal.to_string())
                }
                Err(refusal) => at.error(refusal.to_string()),
            }
        }
    }

    fn unchecked(&self, rules: &Rules) -> Fight {
        let mut sides = Sides::default();
        for (name, Fighter { spawn, count, plan }) in &self.actors {
            let team = spawn.team.clone().unwrap_or_else(|| name.cast());
            if !sides.teams.contains(&team) {
                sides.teams.push(team.clone());
            }
            sides.entrants.push(Entrant {
                name: name.clone(),
                team: sides.teams.iter().position(|other| *other == team).unwrap_or_default(),
                spawn: spawn.clone().with_team(team),
                count: *count,
                plan: plan.clone(),
            });
        }
        Fight {
            rules: rules.simulating(),
            sides: Arc::new(sides),
            seed: self.seed,
            runs: self.runs,
            time: Time::saturating_from_secs(self.time),
            pace: Pace::RealTime { think: Time::saturating_from_secs(self.think) },
            max_steps: self.max_steps,
        }
    }
}

/// Exact percentiles take each run's length, and its damage per second for each name: 8 bytes each.
pub(super) fn review_runs(runs: u32, names: usize, at: &Review<'_>) {
    let most = (2 * MAX_RUNS as usize / names.max(2)) as u32;
    if runs == 0 || runs > MAX_RUNS {
        at.error(format!("must be from 1 to the limit of 10,000,000, not {runs}"));
    } else if runs > most {
        at.error(format!("with {names} actors, must be within the limit of {most}, not {runs}"));
    }
}
