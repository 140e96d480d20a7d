use std::path::{Path, PathBuf};

use serde_json::json;
use zoa_content::{Diagnostic, Diagnostics, Pack, ScenarioFile, is_scenario_file, scenario_files};
use zoa_workbench::figures::counted;
use zoa_world::Rules;

use crate::failure::{Failure, Outcome};
use crate::output::{BAD, GOOD, plain, say, say_json, show_diagnostics};
use crate::selection::{existing, warnings};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A TOML file, a folder of them, or a sheet
    pack: PathBuf,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let (rules, found) = match load(existing(&args.pack)?) {
        Ok((rules, found)) => (Some(rules), found),
        Err(faults) => (None, faults.to_vec()),
    };
    let (errors, warnings): (Vec<&Diagnostic>, Vec<_>) = found.iter().partition(|it| it.is_error());
    let passes = errors.is_empty() && (warnings.is_empty() || !args.strict);

    if args.json {
        let errors: Vec<_> = errors.iter().map(|it| as_json(it)).collect();
        let warnings: Vec<_> = warnings.iter().map(|it| as_json(it)).collect();
        say_json(&json!({ "errors": errors, "warnings": warnings }))?;
    } else {
        show_diagnostics(&found);
        let style = if passes { GOOD } else { BAD };
        let tally = format!(
            "{}, {}",
            counted(errors.len(), "error", "errors"),
            counted(warnings.len(), "warning", "warnings")
        );
        let contents =
            rules.as_ref().map(|rules| format!(" in {}", contents(rules))).unwrap_or_default();
        say(format!("{style}{tally}{style:#}{contents}"))?;
        if let Some(first) = warnings.first().filter(|_| args.strict) {
            say(format!(
                "To silence a warning that is meant, write `allow = [{{ code = {}, at = {} }}]` under `[settings]`.",
                json!(first.code()),
                plain(&json!(first.subject()).to_string()),
            ))?;
        }
        if args.pack.is_dir() && scenario_files(&args.pack).is_ok_and(|files| !files.is_empty()) {
            say("Its scenarios are not part of the pack: `zoa test` checks and plays them.")?;
        }
    }
    if passes { Ok(()) } else { Err(Failure::Reported) }
}

fn as_json(found: &Diagnostic) -> serde_json::Value {
    let mut row = json!({ "file": found.file(), "line": found.line(), "message": found.message() });
    if !found.is_error() {
        row["code"] = json!(found.code());
        row["at"] = json!(found.subject());
    }
    row
}

/// A pack is loaded just as a game would load it, and a file of scenarios with all its steps.
fn load(path: &Path) -> Result<(Rules, Vec<Diagnostic>), Diagnostics> {
    if !is_scenario_file(path) {
        return Pack::load(path).map(|pack| (pack.rules().clone(), pack.warnings().to_vec()));
    }
    let file = ScenarioFile::load(path)?;
    let of_scenarios = file.scenarios.iter().filter_map(|it| Some(&it.as_ref().err()?.faults));
    let of_fights = file.fights.iter().filter_map(|it| Some(&it.as_ref().err()?.faults));
    let faults = of_scenarios.chain(of_fights).flatten();
    Ok((file.pack.rules().clone(), warnings(&file).chain(faults).cloned().collect()))
}

fn contents(rules: &Rules) -> String {
    let counts = [
        (rules.stats().stats().count(), "stat", "stats"),
        (rules.stats().resources().count(), "resource", "resources"),
        (rules.conditions().iter().len(), "condition", "conditions"),
        (rules.abilities().len(), "ability", "abilities"),
        (rules.loot().tables().len(), "loot table", "loot tables"),
        (rules.items().items().len(), "item", "items"),
        (rules.items().affixes().len(), "affix", "affixes"),
        (rules.progression().track_ids().len(), "track", "tracks"),
        (rules.progression().node_ids().len(), "node", "nodes"),
        (rules.units().iter().len(), "unit", "units"),
    ];
    let present = counts.into_iter().filter(|(count, ..)| *count > 0);
    present.map(|(count, one, many)| counted(count, one, many)).collect::<Vec<_>>().join(", ")
}
