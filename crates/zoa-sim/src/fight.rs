mod builder;

use std::sync::Arc;

pub use builder::{FightBuilder, Fighter, MAX_ACTORS, MAX_RUNS};
use zoa_world::stats::{AsId, Faults};
use zoa_world::{ActorFormula, DamageRule, Rules, Spawn, TeamId, Time};

use crate::{FighterId, Plan, kind};

/// Actors with plans, to be played over many seeds. It is checked once, and a clone is cheap.
#[derive(Debug, Clone)]
pub struct Fight {
    /// They are [`simulating`](Rules::simulating).
    pub(crate) rules: Rules,
    pub(crate) sides: Arc<Sides>,
    pub(crate) seed: u64,
    pub(crate) runs: u32,
    pub(crate) time: Time,
    pub(crate) pace: Pace,
    pub(crate) max_steps: u64,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Sides {
    pub(crate) entrants: Vec<Entrant>,
    /// In the order of their first actors.
    pub(crate) teams: Vec<TeamId>,
}

/// One named actor, which may spawn as several copies.
#[derive(Debug, Clone)]
pub(crate) struct Entrant {
    pub(crate) name: FighterId,
    pub(crate) spawn: Spawn,
    pub(crate) count: u32,
    pub(crate) plan: Plan,
    /// Among the teams.
    pub(crate) team: usize,
}

#[derive(Debug, Clone)]
pub(crate) enum Pace {
    RealTime { think: Time },
    Turns { initiative: Option<Arc<ActorFormula>> },
}

impl Fight {
    /// Starts describing one.
    pub fn builder() -> FightBuilder {
        FightBuilder::default()
    }

    /// The same fight with other rolls.
    #[must_use]
    pub fn with_seed(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }

    /// The same fight, played more or less often. The runs that both have are the same.
    ///
    /// # Errors
    /// If that is none, or past [`MAX_RUNS`].
    pub fn with_runs(&self, runs: u32) -> Result<Self, Faults> {
        let actors = self.sides.entrants.len();
        Faults::collect(|review| builder::review_runs(runs, actors, &review.key("runs")))?;
        Ok(Self { runs, ..self.clone() })
    }

    /// The same fight under the game's own damage rule, so that a game measures what it ships.
    #[must_use]
    pub fn with_damage_rule(&self, rule: impl DamageRule) -> Self {
        Self { rules: self.rules.with_damage_rule(rule), ..self.clone() }
    }

    /// The same fight under rules that are [`explaining`](Rules::explaining), to replay a run with
    /// the working of each blow. The rolls are the same.
    #[must_use]
    pub fn explaining(&self) -> Self {
        Self { rules: self.rules.explaining(), ..self.clone() }
    }

    /// How often it is played.
    pub fn runs(&self) -> u32 {
        self.runs
    }

    /// What seeds its runs.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Whether it goes by turns, so that its lengths are in rounds.
    pub fn has_turns(&self) -> bool {
        matches!(self.pace, Pace::Turns { .. })
    }

    /// The names of its actors, in the order of spawning.
    pub fn actors(&self) -> impl ExactSizeIterator<Item = &FighterId> {
        self.sides.entrants.iter().map(|entrant| &entrant.name)
    }

    /// Its teams, in the order of their first actors.
    pub fn teams(&self) -> &[TeamId] {
        &self.sides.teams
    }

    pub(crate) fn position_of(&self, actor: impl AsId<kind::Fighter>) -> Option<usize> {
        self.actors().position(|name| *name == actor.as_id())
    }
}
