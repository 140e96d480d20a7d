use std::path::Path;
use std::sync::Arc;

use zoa_world::{Spawn, WorldSave};

use super::cast::spawned;
use super::{Changes, FaultyFight, FightDefinition, Scenario, Source};
use crate::diagnostic::Place;
use crate::files::{SourceFile, is_scenario_file};
use crate::pack::Loader;
use crate::{Diagnostic, Diagnostics, Override, Pack};

/// A file of scenarios and fights, with the content that it names and the definitions that it holds.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ScenarioFile {
    /// Its content.
    pub pack: Pack,
    /// Its scenarios, in order. One that is faulty does not keep the others from playing.
    pub scenarios: Vec<Result<Scenario, FaultyScenario>>,
    /// Its fights, in the same way.
    pub fights: Vec<Result<FightDefinition, FaultyFight>>,
    /// What is allowed in its scenarios and fights, but is probably not meant.
    pub warnings: Vec<Diagnostic>,
    pub(super) start: Place,
}

/// A scenario that cannot be played.
#[derive(Debug, Clone, thiserror::Error)]
#[error("the scenario `{name}` cannot be played:\n{faults}")]
#[non_exhaustive]
pub struct FaultyScenario {
    /// Its name.
    pub name: String,
    /// Every fault in it.
    pub faults: Diagnostics,
}

impl ScenarioFile {
    /// Loads a file of scenarios, and the packs that its `content` names beside it. A folder loads
    /// as a pack with no scenarios.
    ///
    /// # Errors
    /// Every fault in its content, or in the file outside its scenarios.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        Self::load_from(path.as_ref(), Changes::default())
    }

    /// The same, for scenarios that start from a save instead of their `actors` and their `seed`. Their
    /// times count from the moment of the save, and their steps call its actors by its names.
    ///
    /// # Errors
    /// Every fault in its content, or in the file outside its scenarios.
    pub fn load_after(path: impl AsRef<Path>, save: WorldSave) -> Result<Self, Diagnostics> {
        Self::load_from(path.as_ref(), Changes { save: Some(&Arc::new(save)), overrides: &[] })
    }

    /// The same as [`load`](Self::load), with other values for some keys. An actor's key changes each
    /// fight that has that actor. The fights then expect nothing, since they are no longer those written.
    ///
    /// # Errors
    /// As `load`, and each key of the pack that names nothing.
    pub fn load_with(path: impl AsRef<Path>, overrides: &[Override]) -> Result<Self, Diagnostics> {
        Self::load_from(path.as_ref(), Changes { save: None, overrides })
    }

    /// One of its fights, by its place among them, as [`load_with`](Self::load_with) gives it.
    ///
    /// # Errors
    /// As that, and the fight's own faults, or that the file has no such fight.
    pub fn load_fight(
        path: impl AsRef<Path>,
        position: usize,
        overrides: &[Override],
    ) -> Result<FightDefinition, Diagnostics> {
        let file = Self::load_with(&path, overrides)?;
        let Some(fight) = file.fights.into_iter().nth(position) else {
            let name = path.as_ref().display().to_string();
            return Err(
                Diagnostic::of_file(name, format!("it has no fight {}", position + 1)).into()
            );
        };
        fight.map_err(|faulty| faulty.faults)
    }

    fn load_from(path: &Path, changes: Changes<'_>) -> Result<Self, Diagnostics> {
        let mut loader = Loader::with_overrides(changes.overrides);
        Source::open(path, &mut loader)?.finish(loader, changes)
    }

    /// Loads scenarios from a text, against content given as pairs of a name and a text. That takes
    /// the place of the file's own `content`, and any `*.scenario.toml` among it is passed over.
    ///
    /// # Errors
    /// Every fault in the content, or in the text outside its scenarios.
    pub fn from_strings<'a>(
        (name, text): (&str, &str),
        content: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, Diagnostics> {
        let mut loader = Loader::default();
        for (name, text) in
            content.into_iter().filter(|(name, _)| !is_scenario_file(Path::new(name)))
        {
            loader.add_file(SourceFile::new(name, text));
        }
        let source = Source::parse(&SourceFile::new(name, text)?, &mut loader, |_, _| true);
        source.finish(loader, Changes::default())
    }

    /// A scenario with one actor, `hero`, and no steps: the content as it starts.
    pub fn blank_scenario(&self) -> Scenario {
        let (rules, actors) =
            (self.pack.rules().clone(), vec![spawned("hero".into(), Spawn::new())]);
        Scenario {
            name: "no scenario".into(),
            rules,
            seed: 0,
            actors,
            save: None,
            steps: Vec::new(),
            place: self.start.clone(),
        }
    }
}
