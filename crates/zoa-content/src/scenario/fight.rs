//! A fight as a file has it.

use zoa_sim::{Fight, Figure, Report, RunError, RunFault};
use zoa_world::DamageRule;
use zoa_world::stats::amount::Plain;

use super::expect::TOLERANCE;
use crate::diagnostic::Place;
use crate::pack::PlacedPlan;
use crate::{Diagnostic, Diagnostics};

/// A `[[fight]]`: the fight itself, its name, and what it expects of its report.
///
/// ```
/// use zoa_content::ScenarioFile;
///
/// let text = r#"
///     resources.health.max = 100
///     abilities.jab = { cooldown = 1, damage = "1d6" }
///
///     [[fight]]
///     time = 9.5
///     actors.boxer = { abilities = ["jab"], plan = [{ use = "jab" }] }
///     actors.bag = {}
///     expect.actors.boxer.dealt = [34, 36]
/// "#;
/// for definition in ScenarioFile::from_strings(("gym.scenario.toml", text), [])?.fights {
///     let definition = definition?;
///     let report = definition.fight().simulate()?;
///     assert_eq!(report.actors[0].uses.get("jab").map(|uses| uses.mean), Some(10.0));
///     definition.check(&report)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct FightDefinition {
    pub(super) name: String,
    pub(super) fight: Fight,
    pub(super) expectations: Vec<FightExpectation>,
    /// For each of its actors.
    pub(super) plans: Vec<PlacedPlan>,
    pub(super) place: Place,
}

/// One figure of a fight's `expect`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct FightExpectation {
    /// Which.
    pub figure: Figure,
    /// The least that its mean may be.
    pub low: f64,
    /// The most.
    pub high: f64,
    pub(super) place: Place,
}

/// A fight that cannot be played.
#[derive(Debug, Clone, thiserror::Error)]
#[error("the fight `{name}` cannot be played:\n{faults}")]
#[non_exhaustive]
pub struct FaultyFight {
    /// Its name.
    pub name: String,
    /// Every fault in it.
    pub faults: Diagnostics,
}

impl FightDefinition {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The fight, to simulate, replay or compare.
    pub fn fight(&self) -> &Fight {
        &self.fight
    }

    /// Its `expect`. With none, it is no test.
    pub fn expectations(&self) -> &[FightExpectation] {
        &self.expectations
    }

    /// The same fight under the game's own damage rule, so that a game tests what it ships.
    #[must_use]
    pub fn with_damage_rule(&self, rule: impl DamageRule) -> Self {
        Self { fight: self.fight.with_damage_rule(rule), ..self.clone() }
    }

    /// Plays it, and holds the report against its `expect`. The seeds are fixed, so it never flickers.
    ///
    /// # Errors
    /// Each mean that lies outside its range, or what stopped a run.
    pub fn test(&self) -> Result<(), Diagnostics> {
        self.check(&self.fight.simulate().map_err(|error| self.locate(&error))?)
    }

    /// Holds a report that has been made already against its `expect`.
    ///
    /// # Errors
    /// Each mean that lies outside its range.
    pub fn check(&self, report: &Report) -> Result<(), Diagnostics> {
        let missed = self.expectations.iter().filter(|expectation| !expectation.holds(report));
        Diagnostics::verdict(missed.map(|it| it.failure(report)).collect()).map(drop)
    }

    /// Shows a run's error in the file, with what to do about it. A plan that loops is shown at its row.
    pub fn locate(&self, error: &RunError) -> Diagnostic {
        let (row, help) = match &error.fault {
            RunFault::Loop { actor, row, .. } => {
                let plan = self.fight.actors().zip(&self.plans).find(|(name, _)| *name == actor);
                let help = "give the ability a cooldown, a cast time or a cost, or the row an `if` \
                            that using it makes false";
                (plan.and_then(|(_, plan)| plan.rows.get(*row)), help)
            }
            RunFault::Runaway { .. } => {
                (None, "give the trigger a `cooldown`, or an `if` that ends it")
            }
            RunFault::Endless { .. } => {
                (None, "give it a shorter `time` or fewer actors, or let one team win")
            }
            _ => (None, "replay that run to see what led up to it"),
        };
        Diagnostic::at(row.unwrap_or(&self.place).clone(), error.to_string()).with_help(help)
    }
}

impl FightExpectation {
    /// Whether the mean in a report lies in its range, or within 1e-6 of that.
    pub fn holds(&self, report: &Report) -> bool {
        (self.low - TOLERANCE..=self.high + TOLERANCE).contains(&report.get(&self.figure).mean)
    }

    fn failure(&self, report: &Report) -> Diagnostic {
        let found = report.get(&self.figure);
        let (mean, margin) = (Plain(found.mean), Plain(found.margin()));
        let (low, high) = (Plain(self.low), Plain(self.high));
        let wanted =
            if self.low == self.high { low.to_string() } else { format!("{low} to {high}") };
        let what = match found.margin() > 0.0 {
            true => format!("expected {wanted}, found {mean:.4} ± {margin:.4}"),
            false => format!("expected {wanted}, found {mean:.6}"),
        };
        let failure = Diagnostic::about(self.place.clone(), &self.figure.to_string(), what);
        match found.low <= self.high && found.high >= self.low {
            true => failure.with_help("this may be chance: widen the range, or raise `runs`"),
            false => failure,
        }
    }
}
