//! From arguments to the content and the scenario that they name.

use std::path::Path;

use zoa_content::{FaultyScenario, Scenario, ScenarioFile};

use crate::failure::{Failure, Outcome};

pub(crate) fn existing(path: &Path) -> Outcome<&Path> {
    match path.exists() {
        true => Ok(path),
        false => {
            Err(Failure::WrongCall(format!("there is no file or folder `{}`", path.display())))
        }
    }
}

/// Loads a pack or a file of scenarios: every command takes either.
pub(crate) fn load(path: &Path) -> Outcome<ScenarioFile> {
    Ok(ScenarioFile::load(existing(path)?)?)
}

pub(crate) fn name_of(scenario: &Result<Scenario, FaultyScenario>) -> &str {
    scenario.as_ref().map_or_else(|faulty| faulty.name.as_str(), Scenario::name)
}

/// The scenario with this name, or the only one whose name contains it; with no name, the first.
pub(crate) fn scenario<'a>(
    file: &'a ScenarioFile,
    name: Option<&str>,
) -> Outcome<Option<&'a Scenario>> {
    let found = match name {
        None => file.scenarios.first(),
        Some(name) => {
            let wanted = name.trim().to_lowercase();
            let mut containing =
                file.scenarios.iter().filter(|it| name_of(it).to_lowercase().contains(&wanted));
            let exact = containing.clone().find(|it| name_of(it).to_lowercase() == wanted);
            let found = exact.or_else(|| containing.next().filter(|_| containing.next().is_none()));
            Some(found.ok_or_else(|| {
                Failure::unknown("scenario", name, file.scenarios.iter().map(name_of))
            })?)
        }
    };
    found.map(|it| it.as_ref().map_err(|faulty| faulty.faults.clone().into())).transpose()
}
