use std::path::Path;
use std::sync::Arc;

use zoa_world::{Spawn, WorldSave};

use super::Scenario;
use super::cast::spawned;
use super::read::ScenarioReader;
use crate::diagnostic::Place;
use crate::files::{SourceFile, is_scenario_file};
use crate::node::{Node, Value};
use crate::pack::Loader;
use crate::reader::Reader;
use crate::{Diagnostic, Diagnostics, Pack};

/// A file of scenarios, with the content that it names and the definitions that it holds.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ScenarioFile {
    /// Its content.
    pub pack: Pack,
    /// Its scenarios, in order. One that is faulty does not keep the others from playing.
    pub scenarios: Vec<Result<Scenario, FaultyScenario>>,
    /// What is allowed in its scenarios, but is probably not meant.
    pub warnings: Vec<Diagnostic>,
    start: Place,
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
        Self::load_from(path.as_ref(), None)
    }

    /// The same, for scenarios that start from a save instead of their `actors` and their `seed`. Their
    /// times count from the moment of the save, and their steps call its actors by its names.
    ///
    /// # Errors
    /// Every fault in its content, or in the file outside its scenarios.
    pub fn load_after(path: impl AsRef<Path>, save: WorldSave) -> Result<Self, Diagnostics> {
        Self::load_from(path.as_ref(), Some(&Arc::new(save)))
    }

    fn load_from(path: &Path, save: Option<&Arc<WorldSave>>) -> Result<Self, Diagnostics> {
        let mut loader = Loader::default();
        if path.is_dir() {
            loader.add_path(path);
            return Self::read(
                &SourceFile::empty(path.display().to_string()),
                loader,
                save,
                |_, _| true,
            );
        }
        Self::read(&SourceFile::read(path)?, loader, save, |loader, entry| {
            let content = path.parent().unwrap_or(Path::new("")).join(entry);
            let exists = content.exists() && !entry.is_empty();
            if exists {
                loader.add_path(&content);
            }
            exists
        })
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
        Self::read(&SourceFile::new(name, text)?, loader, None, |_, _| true)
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

    fn read(
        file: &Arc<SourceFile>,
        mut loader: Loader,
        save: Option<&Arc<WorldSave>>,
        add: impl Fn(&mut Loader, &str) -> bool,
    ) -> Result<Self, Diagnostics> {
        let (mut root, mut found) = (loader.parse(file), Vec::new());
        let reader = &mut Reader { file, found: &mut found };
        let mut list = |root: &mut Node, key, expected| {
            root.take(key).map(|it| reader.list(key, expected, it.node)).unwrap_or_default()
        };
        let content = list(&mut root, "content", "a list of paths, such as `[\"../pack\"]`");
        let scenarios = list(&mut root, "scenario", "written `[[scenario]]`, with two brackets");
        for entry in content {
            let fault = match &entry.value {
                Value::Text(path) if add(&mut loader, path) => continue,
                Value::Text(path) => format!(
                    "there is no file or folder `{path}`: give a path from this file's folder"
                ),
                _ => entry.mismatch("a path in quotes").to_string(),
            };
            loader.add_file(Err(Diagnostic::at(
                reader.place(&entry.span),
                format!("content: {fault}"),
            )));
        }
        found.into_iter().for_each(|fault| loader.add_file(Err(fault)));
        loader.add_tables(file, root, &["content", "scenario"]);
        let (pack, names) = loader.finish_with_names()?;

        let mut warnings = Vec::new();
        let read = |(node, number)| {
            let mut found = Vec::new();
            let reader = Reader { file, found: &mut found };
            let scenario = ScenarioReader { reader, rules: pack.rules(), names: &names, save }
                .scenario(node, number);
            found.retain(|diagnostic| !diagnostic.is_allowed(&pack.allowed));
            match Diagnostics::verdict(found) {
                Ok(more) => {
                    warnings.extend(more);
                    Ok(scenario)
                }
                Err(faults) => Err(FaultyScenario { name: scenario.name, faults }),
            }
        };
        let scenarios = scenarios.into_iter().zip(1..).map(read).collect();
        Ok(Self { pack, scenarios, warnings, start: Place { file: Arc::clone(file), span: 0..0 } })
    }
}
