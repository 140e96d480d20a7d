//! A file of scenarios, parsed into its parts. Its scenarios and fights can be read against any pack.

use std::path::Path;
use std::sync::Arc;

use zoa_world::{FormulaCompiler, WorldSave};

use super::read::{FightSetting, ScenarioReader};
use super::{FaultyFight, FaultyScenario, ScenarioFile};
use crate::diagnostic::Place;
use crate::files::SourceFile;
use crate::node::{Node, Value};
use crate::pack::{Loader, Names};
use crate::reader::Reader;
use crate::{Diagnostic, Diagnostics, Override, Pack};

/// A file's scenarios and fights, as they are written.
#[derive(Clone)]
pub(crate) struct Source {
    file: Arc<SourceFile>,
    scenarios: Vec<Node>,
    fights: Vec<Node>,
}

/// What makes a loading differ from the file as it is written.
#[derive(Clone, Copy, Default)]
pub(crate) struct Changes<'a> {
    pub(crate) save: Option<&'a Arc<WorldSave>>,
    pub(crate) overrides: &'a [Override],
}

impl Source {
    /// Gives the loader the file's content, from the disk. A folder is content, with no scenarios.
    pub(crate) fn open(path: &Path, loader: &mut Loader) -> Result<Self, Diagnostic> {
        if path.is_dir() {
            loader.add_path(path);
            return Ok(Self::parse(
                &SourceFile::empty(path.display().to_string()),
                loader,
                |_, _| true,
            ));
        }
        Ok(Self::parse(&SourceFile::read(path)?, loader, |loader, entry| {
            let content = path.parent().unwrap_or(Path::new("")).join(entry);
            let exists = content.exists() && !entry.is_empty();
            if exists {
                loader.add_path(&content);
            }
            exists
        }))
    }

    /// Gives the loader the file's own definitions. `add` is to give it an entry of `content`, and says
    /// whether there is such a thing.
    pub(super) fn parse(
        file: &Arc<SourceFile>,
        loader: &mut Loader,
        add: impl Fn(&mut Loader, &str) -> bool,
    ) -> Self {
        let (mut root, mut found) = (loader.parse(file), Vec::new());
        let reader = &mut Reader { file, found: &mut found };
        let mut list = |root: &mut Node, key, expected| {
            root.take(key).map(|it| reader.list(key, expected, it.node)).unwrap_or_default()
        };
        let content = list(&mut root, "content", "a list of paths, such as `[\"../pack\"]`");
        let scenarios = list(&mut root, "scenario", "written `[[scenario]]`, with two brackets");
        let fights = list(&mut root, "fight", "written `[[fight]]`, with two brackets");
        for entry in content {
            let fault = match &entry.value {
                Value::Text(path) if add(loader, path) => continue,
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
        loader.add_tables(file, root, &["content", "scenario", "fight"]);
        Self { file: Arc::clone(file), scenarios, fights }
    }

    /// Reads it against all that the loader has gathered.
    pub(crate) fn finish(
        self,
        loader: Loader,
        changes: Changes<'_>,
    ) -> Result<ScenarioFile, Diagnostics> {
        let (pack, names) = loader.finish_with_names()?;
        Ok(self.read(pack, &names, changes))
    }

    pub(crate) fn read(self, pack: Pack, names: &Names, changes: Changes<'_>) -> ScenarioFile {
        let Self { file, scenarios: scenario_tables, fights: fight_tables } = self;
        let mut each = Each { file: &file, pack: &pack, names, changes, warnings: Vec::new() };

        let mut scenarios = Vec::new();
        for (table, number) in scenario_tables.into_iter().zip(1..) {
            scenarios.push(match each.read(|reader| reader.scenario(table, number)) {
                (scenario, None) => Ok(scenario),
                (scenario, Some(faults)) => Err(FaultyScenario { name: scenario.name, faults }),
            });
        }
        let mut fights = Vec::new();
        if !fight_tables.is_empty() {
            FormulaCompiler::with(pack.rules(), |compiler| {
                let setting = FightSetting { pack: &pack, compiler, overrides: changes.overrides };
                for (table, number) in fight_tables.into_iter().zip(1..) {
                    fights.push(match each.read(|reader| reader.fight(table, number, &setting)) {
                        (fight, None) => Ok(fight),
                        (fight, Some(faults)) => Err(FaultyFight { name: fight.name, faults }),
                    });
                }
            });
        }
        let warnings = each.warnings;
        ScenarioFile { pack, scenarios, fights, warnings, start: Place { file, span: 0..0 } }
    }
}

/// Reads each table by itself, so that a faulty one does not keep the others from playing.
struct Each<'a> {
    file: &'a Arc<SourceFile>,
    pack: &'a Pack,
    names: &'a Names,
    changes: Changes<'a>,
    warnings: Vec<Diagnostic>,
}

impl Each<'_> {
    /// Gives what was read, and its faults if any is an error.
    fn read<T>(
        &mut self,
        read: impl FnOnce(&mut ScenarioReader<'_>) -> T,
    ) -> (T, Option<Diagnostics>) {
        let mut found = Vec::new();
        let value = read(&mut ScenarioReader {
            reader: Reader { file: self.file, found: &mut found },
            rules: self.pack.rules(),
            names: self.names,
            save: self.changes.save,
        });
        found.retain(|diagnostic| !diagnostic.is_allowed(&self.pack.allowed));
        let verdict = Diagnostics::verdict(found).map(|warnings| self.warnings.extend(warnings));
        (value, verdict.err())
    }
}
