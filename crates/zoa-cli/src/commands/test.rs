use std::collections::HashSet;
use std::path::PathBuf;

use serde_json::json;
use zoa_content::{Diagnostic, Diagnostics, FightDefinition, ScenarioFile, scenario_files};

use crate::failure::{Failure, Outcome};
use crate::output::{BAD, GOOD, Progress, complain, plain, say, say_json, show_diagnostics};
use crate::selection::{existing, name_of, warnings};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Files of scenarios, or folders to search for `*.scenario.toml`
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

struct Failed {
    file: String,
    name: String,
    why: Diagnostics,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let (mut paths, mut seen) = (Vec::new(), HashSet::new());
    for path in &args.paths {
        paths.extend(scenario_files(existing(path)?)?);
    }
    paths.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));

    let (mut passed, mut failures, mut warned) = (0, Vec::new(), HashSet::new());
    for path in paths {
        let (file, failed_before) = (path.display().to_string(), failures.len());
        let loaded = ScenarioFile::load(&path);
        // Many files of scenarios share one pack, and its warnings.
        let found = loaded.iter().flat_map(warnings);
        show_diagnostics(
            found.filter(|it| warned.insert((it.file().to_owned(), it.line(), it.message()))),
        );
        let passed_here = test_file(&file, loaded, &mut failures);
        passed += passed_here;
        if !args.json {
            for failed in &failures[failed_before..] {
                complain(format!("{BAD}FAILED{BAD:#} {}", plain(&failed.name)));
                show_diagnostics(failed.why.iter());
            }
            say(format!(
                "{}  {}",
                tally(passed_here, failures.len() - failed_before),
                plain(&file)
            ))?;
        }
    }

    if args.json {
        let row =
            |it: &Failed| json!({ "file": it.file, "name": it.name, "message": message(&it.why) });
        say_json(
            &json!({ "passed": passed, "failed": failures.len(), "failures": failures.iter().map(row).collect::<Vec<_>>() }),
        )?;
    } else {
        say(tally(passed, failures.len()))?;
    }
    if passed == 0 && failures.is_empty() {
        complain(format!(
            "{BAD}error{BAD:#}: found no scenario: write `[[scenario]]`, or a `[[fight]]` with `expect`, in a `*.scenario.toml` file"
        ));
    }
    if passed > 0 && failures.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}

/// Returns how many passed. A file that does not load counts as one failure.
fn test_file(
    file: &str,
    loaded: Result<ScenarioFile, Diagnostics>,
    failures: &mut Vec<Failed>,
) -> usize {
    let mut fail =
        |name: &str, why| failures.push(Failed { file: file.into(), name: name.into(), why });
    let (scenarios, fights) = loaded.map(|it| (it.scenarios, it.fights)).unwrap_or_else(|why| {
        fail(file, why);
        Default::default()
    });
    let mut passed = 0;
    let mut count = |name: &str, verdict| match verdict {
        Ok(()) => passed += 1,
        Err(why) => fail(name, why),
    };
    let progress = Progress::new(scenarios.len() as u64);
    for (scenario, done) in scenarios.iter().zip(1..) {
        let sound = scenario.as_ref().map_err(|faulty| faulty.faults.clone());
        count(name_of(scenario), sound.and_then(|it| it.test()));
        progress.reach(done);
    }
    drop(progress);
    for fight in fights {
        match fight {
            Ok(fight) if fight.expectations().is_empty() => {}
            Ok(fight) => count(fight.name(), test_fight(&fight)),
            Err(faulty) => count(&faulty.name, Err(faulty.faults)),
        }
    }
    passed
}

fn test_fight(definition: &FightDefinition) -> Result<(), Diagnostics> {
    let fight = definition.fight();
    let report = fight.simulate_watched(Progress::of_runs(fight.runs()));
    definition.check(&report.map_err(|error| definition.locate(&error))?)
}

fn tally(passed: usize, failed: usize) -> String {
    let style = if failed == 0 { GOOD } else { BAD };
    format!("{style}{passed} passed, {failed} failed{style:#}")
}

fn message(why: &Diagnostics) -> String {
    let line = |it: &Diagnostic| match it.line() {
        Some(line) => format!("{}:{line}: {}", it.file(), it.message()),
        None => format!("{}: {}", it.file(), it.message()),
    };
    why.iter().filter(|it| it.is_error()).map(line).collect::<Vec<_>>().join("\n")
}
