use std::path::PathBuf;

use serde_json::json;
use zoa_content::{Diagnostic, ScenarioFile};
use zoa_world::Rules;

use crate::failure::{Failure, Outcome};
use crate::output::{BAD, GOOD, counted, say, say_json, show_diagnostics};
use crate::selection::existing;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A TOML file, or a folder of them
    pack: PathBuf,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let loaded = ScenarioFile::load(existing(&args.pack)?);
    let found: Vec<&Diagnostic> = match &loaded {
        Ok(file) => {
            let faulty = file
                .scenarios
                .iter()
                .filter_map(|it| it.as_ref().err())
                .flat_map(|it| it.faults.iter());
            file.pack.warnings().iter().chain(&file.warnings).chain(faulty).collect()
        }
        Err(faults) => faults.iter().collect(),
    };
    let (errors, warnings): (Vec<&Diagnostic>, Vec<_>) = found.iter().partition(|it| it.is_error());
    let passes = errors.is_empty() && (warnings.is_empty() || !args.strict);

    if args.json {
        let row = |it: &&Diagnostic| json!({ "file": it.file(), "line": it.line(), "message": it.message() });
        let [errors, warnings] =
            [&errors, &warnings].map(|list| list.iter().map(row).collect::<Vec<_>>());
        say_json(&json!({ "errors": errors, "warnings": warnings }))?;
    } else {
        show_diagnostics(found);
        let style = if passes { GOOD } else { BAD };
        let tally = format!(
            "{}, {}",
            counted(errors.len(), "error", "errors"),
            counted(warnings.len(), "warning", "warnings")
        );
        let contents = loaded
            .as_ref()
            .map(|file| format!(" in {}", contents(file.pack.rules())))
            .unwrap_or_default();
        say(format!("{style}{tally}{style:#}{contents}"))?;
    }
    if passes { Ok(()) } else { Err(Failure::Reported) }
}

fn contents(rules: &Rules) -> String {
    let counts = [
        (rules.stats().stats().count(), "stat", "stats"),
        (rules.stats().resources().count(), "resource", "resources"),
        (rules.conditions().iter().len(), "condition", "conditions"),
        (rules.abilities().len(), "ability", "abilities"),
        (rules.loot().tables().len(), "loot table", "loot tables"),
    ];
    let present = counts.into_iter().filter(|(count, ..)| *count > 0);
    present.map(|(count, one, many)| counted(count, one, many)).collect::<Vec<_>>().join(", ")
}
