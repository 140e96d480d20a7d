//! `--show`: one run of a fight, as a combat log.

use std::cell::RefCell;
use std::str::FromStr;

use serde::{Serialize, Serializer};
use serde_json::{Map, Value};
use zoa_content::Grid;
use zoa_sim::Entry;
use zoa_workbench::words::fights::{title, verdict};
use zoa_workbench::words::log::Names;

use super::Args;
use super::chosen::{Chosen, Setup};
use crate::failure::{Failure, Outcome};
use crate::json;
use crate::log::Log;
use crate::output::{Progress, say, say_json};

#[derive(Debug, Clone, Copy)]
pub(super) enum Which {
    Number(u32),
    Shortest,
    Longest,
}

impl FromStr for Which {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().to_lowercase().as_str() {
            "shortest" => Ok(Self::Shortest),
            "longest" => Ok(Self::Longest),
            number => {
                let number = number.parse().ok().filter(|number| *number > 0);
                number
                    .map(Self::Number)
                    .ok_or("write a run's number from 1, `shortest` or `longest`")
            }
        }
    }
}

pub(super) fn print(args: &Args, which: Which, fights: &[Chosen], grid: &Grid) -> Outcome {
    if grid.size() > 1 {
        return Err(Failure::WrongCall("--show prints one run: give each --vary one value".into()));
    }
    let overrides = grid.cells().next().unwrap_or_default();
    let mut runs = Vec::new();
    for fight in fights {
        let setup = fight.set_up(args, &overrides)?;
        runs.push((number_of(which, &setup)?, setup));
    }
    if args.json {
        let shown = runs.iter().map(|(number, setup)| Shown::of(setup, *number));
        return say_json(&shown.collect::<Outcome<Vec<_>>>()?);
    }
    for (position, (number, setup)) in runs.iter().enumerate() {
        if position > 0 {
            say("")?;
        }
        let title = format!("{}: run {number}", title(setup.definition.name(), &overrides));
        say_run(&title, setup, *number)?;
    }
    Ok(())
}

fn number_of(which: Which, setup: &Setup) -> Outcome<u32> {
    let runs = setup.fight.runs();
    let report = || {
        setup.fight.simulate_watched(Progress::of_runs(runs)).map_err(|error| setup.locate(&error))
    };
    match which {
        Which::Number(number) if number > runs => Err(Failure::WrongCall(format!(
            "`{}` has only {runs} runs: add --runs {number} to see that one",
            setup.definition.name()
        ))),
        Which::Number(number) => Ok(number),
        Which::Shortest => Ok(report()?.shortest),
        Which::Longest => Ok(report()?.longest),
    }
}

fn say_run(title: &str, setup: &Setup, number: u32) -> Outcome {
    let mut replay = setup.fight.replay(number);
    let names = Names::of_replay(&replay);
    let mut log = Log::begin(title, names.clone(), false)?;
    for entry in replay.by_ref() {
        match entry {
            Entry::Round { number, .. } => log.heading(&format!("Round {number}"))?,
            Entry::Use { actor, ability, target, .. } if target != actor => {
                log.narrator.aim(actor, &ability, names.actor(target));
            }
            Entry::Event(event) => log.event(event)?,
            _ => {}
        }
    }
    let actors: Vec<_> = replay.actors().map(|(_, actor)| actor.clone()).collect();
    let outcome = replay.finish();
    let heading =
        outcome.as_ref().map_or("Cut short".into(), |it| verdict(it, setup.fight.has_turns()));
    log.end(&heading, actors.iter())?;
    outcome.map(drop).map_err(|error| setup.locate(&error))
}

#[derive(Serialize)]
struct Shown<'a> {
    name: &'a str,
    run: u32,
    winner: Option<String>,
    length: f64,
    /// Under the keys of `expect`, with their dots.
    figures: Map<String, Value>,
    events: Events<'a>,
}

/// Plays as it is written out, so that millions of events need not be kept.
struct Events<'a>(RefCell<zoa_sim::Replay<'a>>);

impl<'a> Shown<'a> {
    fn of(setup: &'a Setup, run: u32) -> Outcome<Self> {
        let outcome = setup.fight.replay(run).finish().map_err(|error| setup.locate(&error))?;
        Ok(Self {
            name: setup.definition.name(),
            run,
            winner: outcome.winner.map(String::from),
            length: outcome.length.as_secs(),
            figures: outcome
                .figures
                .iter()
                .map(|(it, value)| (it.to_string(), (*value).into()))
                .collect(),
            events: Events(RefCell::new(setup.fight.replay(run))),
        })
    }
}

impl Serialize for Events<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut replay = self.0.borrow_mut();
        let names = Names::of_replay(&replay);
        serializer.collect_seq(replay.by_ref().filter_map(|entry| match entry {
            Entry::Event(event) => json::event(&event, &names),
            _ => None,
        }))
    }
}
