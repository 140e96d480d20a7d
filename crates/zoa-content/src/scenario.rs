mod action;
mod cast;
mod expect;
mod file;
mod pace;
mod play;
mod read;
mod step;

pub use action::Action;
use cast::Origin;
pub use expect::EVENT_KINDS;
pub(crate) use expect::Part;
pub use file::{FaultyScenario, ScenarioFile};
pub use pace::Pace;
pub use play::{Entry, Play};
use std::sync::Arc;
pub(crate) use step::REASONS;
use step::Step;

use zoa_world::stats::SourceId;
use zoa_world::{DamageRule, Rules, Time, WorldSave};

use crate::diagnostic::Place;
use crate::files::SourceFile;
use crate::{Diagnostic, Diagnostics};

/// A designer's test: timed steps to play against content, and what should be true after them.
#[derive(Debug, Clone)]
pub struct Scenario {
    name: String,
    rules: Rules,
    seed: u64,
    /// Those that spawn do so in this order.
    actors: Vec<(SourceId, Origin)>,
    /// What it starts from, in place of an empty world.
    save: Option<Arc<WorldSave>>,
    steps: Vec<Step>,
    place: Place,
}

impl Scenario {
    /// One with no steps, that starts from a save: play it [`until`](Play::until) any time, to see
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

    /// The same scenario under the game's own damage rule, so that a game tests what it ships.
    #[must_use]
    pub fn with_damage_rule(&self, rule: impl DamageRule) -> Self {
        Self { rules: self.rules.with_damage_rule(rule), ..self.clone() }
    }

    /// Starts playing it. The play is an iterator over all that happens.
    pub fn play(&self, pace: Pace) -> Play<'_> {
        Play::new(self, pace)
    }

    /// Plays it at each of [`Pace::TESTED`].
    ///
    /// # Errors
    /// Its first failures, or the first way in which two plays differ.
    pub fn test(&self) -> Result<(), Diagnostics> {
        let entries = self.play(Pace::Jump).skip_while(|entry| !matches!(entry, Entry::Failure(_)));
        let failures =
            entries.map_while(|entry| if let Entry::Failure(it) = entry { Some(it) } else { None });
        Diagnostics::verdict(failures.take(100).collect())?;

        // Side by side, so that millions of events need not be kept.
        let mut others: Vec<_> = Pace::TESTED.iter().map(|pace| self.play(*pace)).collect();
        let mut first = others.remove(0);
        loop {
            let expected = first.next();
            for other in &mut others {
                let found = other.next();
                if found != expected {
                    let say = |entry: &Option<Entry<'_>>| {
                        entry.as_ref().map_or("nothing more".into(), Entry::summary)
                    };
                    return Err(self.difference(
                        other.pace(),
                        &format!("{}, not {}", say(&found), say(&expected)),
                    ));
                }
            }
            if expected.is_none() {
                let differing = others.iter().find(|other| other.world() != first.world());
                return differing.map_or(Ok(()), |other| {
                    Err(self.difference(other.pace(), "another final state"))
                });
            }
        }
    }

    fn difference(&self, pace: Pace, what: &str) -> Diagnostics {
        let diagnostic =
            Diagnostic::at(self.place.clone(), format!("playing it {pace} gives {what}"));
        diagnostic.with_help("a damage rule must keep no state, and draw only from the generator that it is given").into()
    }
}
