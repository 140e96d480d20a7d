//! A scenario as data.

use std::sync::Arc;

use zoa_world::stats::SourceId;
use zoa_world::{DamageRule, Rules, Time, WorldSave};

use super::cast::{self, Origin};
use super::step::Step;
use crate::diagnostic::Place;
use crate::files::SourceFile;

pub(super) const MAX_EVENTS: u64 = 10_000_000;

/// A designer's test: timed steps to play against content, and what should be true after them.
#[derive(Debug, Clone)]
pub struct Scenario {
    pub(super) name: String,
    pub(super) rules: Rules,
    pub(super) seed: u64,
    /// Those that spawn do so in this order.
    pub(super) actors: Vec<(SourceId, Origin)>,
    /// What it starts from, in place of an empty world.
    pub(super) save: Option<Arc<WorldSave>>,
    pub(super) steps: Vec<Step>,
    pub(super) place: Place,
}

impl Scenario {
    /// One with no steps, that starts from a save: play it [`until`](crate::Play::until) any time, to see
    /// what becomes of that world.
    pub fn idle(rules: &Rules, save: WorldSave) -> Self {
        let name = String::from("the save");
        let place = Place { file: SourceFile::empty(name.clone()), span: 0..0 };
        Self {
            name,
            rules: rules.clone(),
            seed: 0,
            actors: cast::saved(&save, &[]),
            save: Some(Arc::new(save)),
            steps: Vec::new(),
            place,
        }
    }

    /// When its last step ends.
    pub fn duration(&self) -> Time {
        self.steps.last().map_or(Time::ZERO, Step::ends)
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The same scenario with other rolls. One that starts from a save has that save's.
    #[must_use]
    pub fn with_seed(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }

    /// The same scenario under rules that are [`explaining`](Rules::explaining).
    #[must_use]
    pub fn explaining(&self) -> Self {
        Self { rules: self.rules.explaining(), ..self.clone() }
    }

    /// The same scenario under the game's own damage rule, so that a game tests what it ships.
    #[must_use]
    pub fn with_damage_rule(&self, rule: impl DamageRule) -> Self {
        Self { rules: self.rules.with_damage_rule(rule), ..self.clone() }
    }
}
