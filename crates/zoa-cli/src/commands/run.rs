use std::cell::RefCell;
use std::path::PathBuf;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::json;
use zoa_content::{Diagnostic, Entry, Pace, Play};
use zoa_workbench::words::log::Names;

use crate::failure::{Failure, Outcome};
use crate::log;
use crate::output::{NOTE, complain, plain, say_json, show_diagnostics};
use crate::{json, saves, selection};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A file of scenarios
    file: PathBuf,
    /// The scenario's name, or a part of it [default: the first]
    #[arg(long)]
    name: Option<String>,
    /// Play in this many frames a second, instead of jumping from step to step
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    fps: Option<u32>,
    /// Start from this save instead of the scenario's actors, and count time from there
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Save the world at the end: as JSON, or compactly if the name ends in .bin
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Seed the rolls with this, instead of the scenario's own seed
    #[arg(long, conflicts_with = "load")]
    seed: Option<u64>,
    /// Show how each blow's number came about, and why a trigger that heard something did not run
    #[arg(long)]
    why: bool,
    /// Also show the events that the lines around them imply
    #[arg(long)]
    all: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let save = args.load.as_deref().map(saves::read).transpose()?;
    if let Some(target) = &args.save {
        saves::check_target(target)?;
    }
    let file = selection::load(&args.file, save)?;
    let Some(scenario) = selection::scenario(&file, args.name.as_deref())? else {
        let remedy = match file.fights.is_empty() {
            true => "add one, or give a file that does",
            false => "to watch one of its fights, use `zoa sim` with `--show 1`",
        };
        let message = format!("`{}` holds no `[[scenario]]`: {remedy}", args.file.display());
        return Err(Failure::WrongCall(message));
    };
    let mut scenario = args.seed.map_or_else(|| scenario.clone(), |seed| scenario.with_seed(seed));
    if args.why {
        scenario = scenario.explaining();
    }
    let mut play = scenario.play(args.fps.map_or(Pace::Jump, Pace::Frames));
    let names = Names::of(&play);
    for (actor, repair) in play.load_report().iter() {
        complain(format_args!(
            "{NOTE}repaired{NOTE:#}: {}",
            plain(&format!("{}'s {repair}", names.actor(*actor)))
        ));
    }
    let mut failures = Vec::new();
    let printed = if args.json {
        say_json(&Report { play: RefCell::new(&mut play), failures: RefCell::new(&mut failures) })
    } else {
        log::print(scenario.name(), &mut play, args.all, &mut failures)
    };
    if printed.is_err() && args.save.is_some() {
        // The reader has left, as `head` does, but the save is of the whole play.
        for entry in &mut play {
            if let Entry::Failure(failure) = entry {
                failures.push(failure);
            }
        }
    }
    show_diagnostics(&failures);
    match &args.save {
        // Half a play must not take the place of a good save.
        Some(path) if play.has_passed_limit() => {
            complain(format_args!("`{}` was not written", plain(&path.display().to_string())))
        }
        Some(path) => saves::write(path, &play.save())?,
        None => {}
    }
    printed?;
    if failures.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}

/// Plays as it is written out, so that millions of events need not be kept.
struct Report<'p, 'a> {
    play: RefCell<&'p mut Play<'a>>,
    failures: RefCell<&'p mut Vec<Diagnostic>>,
}

struct Events<'r, 'p, 'a>(&'r Report<'p, 'a>);

impl Serialize for Report<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut report = serializer.serialize_map(None)?;
        report.serialize_entry("events", &Events(self))?;
        let dumps = self
            .play
            .borrow()
            .actors()
            .map(|(name, actor)| (name.to_owned(), json::dump(actor)))
            .collect();
        report.serialize_entry("actors", &serde_json::Value::Object(dumps))?;
        let (play, names) = (self.play.borrow(), Names::of(&self.play.borrow()));
        let repairs = play.load_report().iter().map(|(actor, repair)| {
            json!({
                "actor": names.actor(*actor),
                "kind": repair.kind,
                "id": repair.id,
                "message": repair.to_string(),
            })
        });
        report.serialize_entry("repairs", &repairs.collect::<Vec<_>>())?;
        report.end()
    }
}

impl Serialize for Events<'_, '_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut play = self.0.play.borrow_mut();
        let names = Names::of(&play);
        serializer.collect_seq(play.by_ref().filter_map(|entry| match entry {
            Entry::Event(event) => json::event(&event, &names),
            Entry::Failure(failure) => {
                self.0.failures.borrow_mut().push(failure);
                None
            }
            _ => None,
        }))
    }
}
