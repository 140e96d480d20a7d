//! From arguments to the content and the scenario that they name.

use std::path::Path;

use zoa_content::{
    Diagnostic, FaultyFight, FaultyScenario, FightDefinition, Pack, Scenario, ScenarioFile,
    is_scenario_file,
};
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

pub(crate) fn name_of_fight(fight: &Result<FightDefinition, FaultyFight>) -> &str {
    fight.as_ref().map_or_else(|faulty| faulty.name.as_str(), FightDefinition::name)
}

/// The scenario that is [`named`] so; with no name, the first.
pub(crate) fn scenario<'a>(
    file: &'a ScenarioFile,
    name: Option<&str>,
) -> Outcome<Option<&'a Scenario>> {
    let names: Vec<_> = file.scenarios.iter().map(name_of).collect();
    let found = file.scenarios.get(name.map_or(Ok(0), |name| named("scenario", &names, name))?);
    found.map(|it| it.as_ref().map_err(|faulty| faulty.faults.clone().into())).transpose()
}

/// The position of this name, or of the only one that contains it. `kind` is what they are names of.
pub(crate) fn named(kind: &str, names: &[&str], name: &str) -> Outcome<usize> {
    let wanted = name.trim().to_lowercase();
    let containing: Vec<_> =
        (0..names.len()).filter(|it| names[*it].to_lowercase().contains(&wanted)).collect();
    match (containing.iter().find(|it| names[**it].to_lowercase() == wanted), &containing[..]) {
        (Some(found), _) | (None, [found]) => Ok(*found),
        (None, []) => Err(Failure::unknown(kind, name, names.iter().copied())),
        (None, [a, b, ..]) => Err(Failure::WrongCall(format!(
            "{} {kind}s have `{name}` in their names, such as `{}` and `{}`: give more of one",
            containing.len(),
            names[*a],
            names[*b]
        ))),
    }
}
