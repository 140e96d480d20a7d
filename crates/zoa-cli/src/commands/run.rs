use std::cell::RefCell;
use std::path::PathBuf;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::json;
use zoa_content::{Diagnostic, EVENT_KINDS, Entry, Pace, Play};

use crate::failure::{Failure, Outcome};
use crate::log::{self, Names};
use crate::output::{say_json, show_diagnostics};
use crate::selection;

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
    /// Also show the events that the lines around them imply
    #[arg(long)]
    all: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let file = selection::load(&args.file)?;
    let Some(scenario) = selection::scenario(&file, args.name.as_deref())? else {
        let message = format!(
            "`{}` holds no `[[scenario]]`: add one, or give a file that does",
            args.file.display()
        );
        return Err(Failure::WrongCall(message));
    };
    let play = scenario.play(args.fps.map_or(Pace::Jump, Pace::Frames));
    let failures = if args.json {
        let report = Report { play: RefCell::new(play), failures: RefCell::default() };
        say_json(&report)?;
        report.failures.into_inner()
    } else {
        log::print(scenario.name(), play, args.all)?
    };
    show_diagnostics(&failures);
    if failures.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}

/// Plays as it is written out, so that millions of events need not be kept.
struct Report<'a> {
    play: RefCell<Play<'a>>,
    failures: RefCell<Vec<Diagnostic>>,
}

struct Events<'r, 'a>(&'r Report<'a>);

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut report = serializer.serialize_map(None)?;
        report.serialize_entry("events", &Events(self))?;
        let dumps = self
            .play
            .borrow()
            .actors()
            .map(|(name, actor)| (name.to_owned(), json!(actor.dump())))
            .collect();
        report.serialize_entry("actors", &serde_json::Value::Object(dumps))?;
        report.end()
    }
}

impl Serialize for Events<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut play = self.0.play.borrow_mut();
        let names = Names::of(&play);
        serializer.collect_seq(play.by_ref().filter_map(|entry| match entry {
            Entry::Event(event) if EVENT_KINDS.contains(&event.kind.name()) => Some(json!({
                "at": event.at.as_secs(),
                "actor": names.actor(event.actor),
                "kind": event.kind.name(),
                "id": event.kind.id(),
            })),
            Entry::Failure(failure) => {
                self.0.failures.borrow_mut().push(failure);
                None
            }
            _ => None,
        }))
    }
}
