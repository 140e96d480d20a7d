//! From arguments to the content and the scenario that they name.

use std::path::Path;

use zoa_content::{Diagnostic, FaultyScenario, Pack, Scenario, ScenarioFile, is_scenario_file};
use zoa_world::WorldSave;

use crate::failure::{Failure, Outcome};
use crate::output::show_diagnostics;

pub(crate) fn existing(path: &Path) -> Outcome<&Path> {
    match path.exists() {
        true => Ok(path),
        false => {
            Err(Failure::WrongCall(format!("there is no file or folder `{}`", path.display())))
        }
    }
}

/// Loads a pack, a sheet or the content of a file of scenarios, and shows its warnings.
pub(crate) fn pack(path: &Path) -> Outcome<Pack> {
    let pack = match is_scenario_file(existing(path)?) {
        true => ScenarioFile::load(path)?.pack,
        false => Pack::load(path)?,
    };
    show_diagnostics(pack.warnings());
    Ok(pack)
}

/// Loads a pack or a file of scenarios, and shows its warnings. They start from the save, if any.
pub(crate) fn load(path: &Path, save: Option<WorldSave>) -> Outcome<ScenarioFile> {
    let file = match save {
        Some(save) => ScenarioFile::load_after(existing(path)?, save)?,
        None => ScenarioFile::load(existing(path)?)?,
    };
    show_diagnostics(warnings(&file));
    Ok(file)
}

pub(crate) fn warnings(file: &ScenarioFile) -> impl Iterator<Item = &Diagnostic> {
    file.pack.warnings().iter().chain(&file.warnings)
}

pub(crate) fn name_of(scenario: &Result<Scenario, FaultyScenario>) -> &str {
    scenario.as_ref().map_or_else(|faulty| faulty.name.as_str(), Scenario::name)
}

/// The scenario with this name, or the only one whose name contains it; with no name, the first.
pub(crate) fn scenario<'a>(
    file: &'a ScenarioFile,
    name: Option<&str>,
) -> Outcome<Option<&'a Scenario>> {
    let found = name.map_or(Ok(file.scenarios.first()), |name| named(file, name).map(Some))?;
    found.map(|it| it.as_ref().map_err(|faulty| faulty.faults.clone().into())).transpose()
}

fn named<'a>(file: &'a ScenarioFile, name: &str) -> Outcome<&'a Result<Scenario, FaultyScenario>> {
    let wanted = name.trim().to_lowercase();
    let containing: Vec<_> =
        file.scenarios.iter().filter(|it| name_of(it).to_lowercase().contains(&wanted)).collect();
    match (containing.iter().find(|it| name_of(it).to_lowercase() == wanted), &containing[..]) {
        (Some(found), _) | (None, [found]) => Ok(found),
        (None, []) => Err(Failure::unknown("scenario", name, file.scenarios.iter().map(name_of))),
        (None, [a, b, ..]) => Err(Failure::WrongCall(format!(
            "{} scenarios have `{name}` in their names, such as `{}` and `{}`: give more of one",
            containing.len(),
            name_of(a),
            name_of(b)
        ))),
    }
}
