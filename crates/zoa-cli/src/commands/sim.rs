mod chosen;
mod csv;
mod json;
mod pace;
mod report;
mod show;
mod table;
mod weights;

use std::path::PathBuf;

use chosen::{Chosen, Setup};
use pace::Watcher;
use show::Which;
use weights::{Weighing, Weights};
use zoa_content::{Grid, Override, Variation};
use zoa_sim::Report;

use crate::failure::{Failure, Outcome};
use crate::output::{NOTE, complain, say};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A file of scenarios with a `[[fight]]`, or a folder to search
    #[arg(default_value = ".")]
    file: PathBuf,
    /// The fight's name, or a part of it [default: every fight]
    #[arg(long)]
    name: Option<String>,
    /// Play each fight so often, instead of its own `runs`
    #[arg(long, value_name = "N")]
    runs: Option<u32>,
    /// Seed the runs with this, instead of the fight's own seed
    #[arg(long)]
    seed: Option<u64>,
    /// Play on so many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Print one run as a combat log: its number from 1, `shortest` or `longest`
    #[arg(long, value_name = "RUN", conflicts_with_all = ["csv", "weights"])]
    show: Option<Which>,
    /// Play it for each value, on the same seeds. Give it twice for a grid
    ///
    /// KEY is ACTOR.STAT, ACTOR.unit, ACTOR.count, time, or a key of the pack
    /// such as abilities.flare.cooldown. VALUES is a list such as 1,2,5, or
    /// 1..2/5 for five even steps from 1 to 2.
    #[arg(long, value_name = "KEY=VALUES", verbatim_doc_comment)]
    vary: Vec<Variation>,
    /// Find what a point of each stat adds to an actor's damage per second
    #[arg(long, num_args = 2.., value_names = ["ACTOR", "STAT=STEP"])]
    weights: Vec<String>,
    /// Print a row for each fight and value, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// One fight, played with one value for each varied key.
struct Played {
    name: String,
    overrides: Vec<Override>,
    has_turns: bool,
    seed: u64,
    report: Report,
    weights: Option<Weights>,
}

pub(crate) fn run(args: &Args) -> Outcome {
    pace::use_threads(args.threads)?;
    let grid =
        Grid::new(args.vary.clone()).map_err(|why| Failure::WrongCall(format!("--vary: {why}")))?;
    let weighing = Weighing::parse(&args.weights)?;
    let mut actors = grid.actors();
    actors.extend(weighing.as_ref().map(Weighing::actor));
    let (fights, mut has_failed) = chosen::fights(args, &actors)?;
    for fight in &fights {
        // So that a slip in the last value does not wait for all the others to be played.
        grid.each_value_once().try_for_each(|cell| fight.set_up(args, &cell).map(drop))?;
        weighing.iter().try_for_each(|weighing| weighing.check(fight))?;
    }
    if let Some(which) = args.show {
        show::print(args, which, &fights, &grid)?;
        return if has_failed { Err(Failure::Reported) } else { Ok(()) };
    }

    let passes = grid.size() as u64 * if weighing.is_some() { 2 } else { 1 };
    let runs = fights.iter().map(|it| u64::from(args.runs.unwrap_or(it.written.fight().runs())));
    let mut watcher = Watcher::new(passes * runs.sum::<u64>());
    let mut all = Vec::new();
    for fight in &fights {
        let first = all.len();
        for cell in grid.cells().take_while(|_| !pace::is_interrupted()) {
            match play(&fight.set_up(args, &cell)?, &cell, weighing.as_ref(), &mut watcher) {
                Ok(played) => all.push(played),
                // The other fights are still worth playing.
                Err(failure) => {
                    watcher.suspend(|| {
                        fight.say_it_failed(&cell);
                        failure.report()
                    });
                    has_failed = true;
                    break;
                }
            }
        }
        if !args.json && !args.csv && all.len() > first {
            watcher.suspend(|| say_fight(args, fight, &all[first..], &grid, first == 0))?;
        }
    }
    drop(watcher);

    if args.json {
        json::print(&all)?;
    } else if args.csv {
        csv::print(&all)?;
    }
    if pace::is_interrupted() {
        let lacks_weights = weighing.is_some() && all.iter().any(|it| it.weights.is_none());
        let more = if lacks_weights { ", and the weights were not reached" } else { "" };
        complain(format_args!(
            "{NOTE}stopped{NOTE:#}: these figures are of the runs played so far{more}"
        ));
        return Err(Failure::Interrupted);
    }
    if has_failed { Err(Failure::Reported) } else { Ok(()) }
}

fn play(
    setup: &Setup,
    overrides: &[Override],
    weighing: Option<&Weighing>,
    watcher: &mut Watcher,
) -> Outcome<Played> {
    let Setup { definition, fight } = setup;
    let report = fight.simulate_watched(watcher.next()).map_err(|why| setup.locate(&why))?;
    let weighing = weighing.filter(|_| !pace::is_interrupted());
    Ok(Played {
        name: definition.name().into(),
        has_turns: fight.has_turns(),
        seed: fight.seed(),
        weights: weighing.map(|weighing| weighing.weigh(setup, watcher)).transpose()?,
        overrides: overrides.into(),
        report,
    })
}

fn say_fight(
    args: &Args,
    fight: &Chosen,
    cells: &[Played],
    grid: &Grid,
    is_first: bool,
) -> Outcome {
    if !is_first {
        say("")?;
    }
    match cells {
        [only] if args.vary.is_empty() => report::print(only, fight.written.expectations()),
        [only] if grid.size() == 1 => report::print(only, &[]),
        _ => table::print(cells, grid),
    }
}
