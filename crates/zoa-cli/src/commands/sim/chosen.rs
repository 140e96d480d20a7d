//! From the arguments to the fights that they name.

use std::cell::RefCell;
use std::collections::HashSet;
use std::path::PathBuf;

use zoa_content::{Diagnostic, FightDefinition, Override, ScenarioFile, scenario_files};
use zoa_sim::{Fight, RunError};
use zoa_workbench::words::fights::title;
use zoa_world::Rules;

use super::Args;
use crate::failure::{Failure, Outcome};
use crate::output::{BAD, complain, plain, show_diagnostics};
use crate::selection::{self, existing, name_of_fight, warnings};

pub(super) struct Chosen {
    path: PathBuf,
    /// Among its file's fights.
    position: usize,
    pub(super) written: FightDefinition,
    pub(super) rules: Rules,
    /// The warnings that have been shown, since each varied value loads the file again.
    warned: RefCell<HashSet<String>>,
}

/// A fight with all that the arguments change in it.
pub(super) struct Setup {
    pub(super) definition: FightDefinition,
    pub(super) fight: Fight,
}

/// Those that have all of `actors`, and whether any was faulty. Its faults have then been shown.
pub(super) fn fights(args: &Args, actors: &[&str]) -> Outcome<(Vec<Chosen>, bool)> {
    let (mut all, mut warned) = (Vec::new(), HashSet::new());
    for path in scenario_files(existing(&args.file)?)? {
        let file = ScenarioFile::load(&path)?;
        show_diagnostics(warnings(&file).filter(|warning| warned.insert(warning.to_string())));
        let own: HashSet<_> = warnings(&file).map(Diagnostic::message).collect();
        for (position, fight) in file.fights.into_iter().enumerate() {
            let name = name_of_fight(&fight).to_owned();
            let chosen = fight.map(|written| Chosen {
                path: path.clone(),
                position,
                written,
                rules: file.pack.rules().clone(),
                warned: RefCell::new(own.clone()),
            });
            all.push((name, chosen));
        }
    }
    if all.is_empty() {
        let file = args.file.display();
        let message = format!("`{file}` holds no `[[fight]]`: add one to a `*.scenario.toml` file");
        return Err(Failure::WrongCall(message));
    }
    if let Some(name) = &args.name {
        let names: Vec<_> = all.iter().map(|(name, _)| name.as_str()).collect();
        all = vec![all.swap_remove(selection::named("fight", &names, name)?)];
    }

    let (mut fights, mut has_failed) = (Vec::new(), false);
    for (_, fight) in all {
        match fight {
            Ok(fight) => fights.push(fight),
            Err(faulty) => {
                show_diagnostics(faulty.faults.iter());
                has_failed = true;
            }
        }
    }
    for actor in actors {
        let has_it = |fight: &Chosen| fight.written.fight().actors().any(|name| name == actor);
        if !fights.is_empty() && !fights.iter().any(has_it) {
            let names = fights.iter().flat_map(|fight| fight.written.fight().actors());
            let names: indexmap::IndexSet<_> = names.map(|name| name.as_str()).collect();
            let rules = &fights[0].rules;
            return Err(
                match (rules.abilities().contains(*actor), rules.conditions().get(*actor)) {
                    (true, _) => not_an_actor(actor, "abilities"),
                    (_, Some(_)) => not_an_actor(actor, "conditions"),
                    _ => Failure::unknown("actor", actor, names),
                },
            );
        }
        for passed_over in fights.extract_if(.., |fight| !has_it(fight)) {
            let name = passed_over.written.name();
            complain(plain(&format!("`{name}` is left out: it has no actor `{actor}`")));
        }
    }
    Ok((fights, has_failed))
}

fn not_an_actor(id: &str, section: &str) -> Failure {
    Failure::WrongCall(format!(
        "there is no actor `{id}`: a key of the pack starts with `{section}.{id}`"
    ))
}

impl Chosen {
    pub(super) fn set_up(&self, args: &Args, overrides: &[Override]) -> Outcome<Setup> {
        let definition = match overrides {
            [] => self.written.clone(),
            _ => self.varied(overrides).inspect_err(|_| self.say_it_failed(overrides))?,
        };
        let mut fight = definition.fight().clone();
        if let Some(seed) = args.seed {
            fight = fight.with_seed(seed);
        }
        if let Some(runs) = args.runs {
            fight = fight.with_runs(runs).map_err(|why| Failure::WrongCall(format!("--{why}")))?;
        }
        Ok(Setup { definition, fight })
    }

    /// Heads the faults that follow, which point at the file and not at the varied values.
    pub(super) fn say_it_failed(&self, overrides: &[Override]) {
        let title = title(self.written.name(), overrides);
        complain(format_args!("{BAD}FAILED{BAD:#} {}", plain(&title)));
    }

    fn varied(&self, overrides: &[Override]) -> Outcome<FightDefinition> {
        let file = ScenarioFile::load_with(&self.path, overrides)?;
        let mut warned = self.warned.borrow_mut();
        show_diagnostics(warnings(&file).filter(|warning| warned.insert(warning.message())));
        match file.fights.into_iter().nth(self.position) {
            Some(fight) => fight.map_err(|faulty| faulty.faults.into()),
            None => Err(Failure::File(format!("`{}` has changed meanwhile", self.path.display()))),
        }
    }
}

impl Setup {
    pub(super) fn locate(&self, error: &RunError) -> Failure {
        Failure::Content(self.definition.locate(error).into())
    }
}
