//! What is asked of a fight, and the playing of it.

use std::path::PathBuf;
use std::sync::{Arc, Weak};

use maud::Markup;
use zoa_content::sim::{Fight, Report};
use zoa_content::{Diagnostics, FightDefinition, Grid, Override, ScenarioFile, Variation};

use super::Listed;
use crate::jobs::{Job, Worker};
use crate::plays::Plays;
use crate::ui::{self, Link};
use crate::visit::Visit;
use crate::words::fights::title;

pub(super) const PARAMETERS: [&str; 7] =
    ["fight", "runs", "seed", "key1", "values1", "key2", "values2"];

pub(super) struct Question<'a> {
    visit: &'a Visit,
    listed: &'a Listed<'a>,
    pub(super) written: &'a FightDefinition,
    /// With the runs and the seed that are asked for.
    pub(super) fight: Fight,
    pub(super) grid: Grid,
}

/// As far as it has got.
pub(crate) struct Study {
    /// The files that it is of.
    plays: Weak<Plays>,
    pub(super) planned: u64,
    pub(super) played: u64,
    /// For the first cells of the grid.
    pub(super) reports: Vec<Report>,
    /// With the title of its cell.
    pub(super) failure: Option<(String, Diagnostics)>,
}

impl Study {
    pub(super) fn is_of(&self, plays: &Arc<Plays>) -> bool {
        self.plays.ptr_eq(&Arc::downgrade(plays))
    }
}

impl<'a> Question<'a> {
    /// Or else what is wrong with it.
    pub(super) fn of(visit: &'a Visit, listed: &'a Listed<'a>) -> Result<Self, Markup> {
        let written = listed
            .definition
            .map_err(|it| ui::card("It cannot be played", ui::diagnostics(visit, it)))?;
        let refused =
            |why: String| ui::notice("error", ui::prose(&format!("{}.", ui::sentence(&why))));
        let fight = with_runs_and_seed(visit, written.fight()).map_err(refused)?;
        let grid = grid(visit, &fight).map_err(refused)?;
        Ok(Self { visit, listed, written, fight, grid })
    }

    pub(super) fn link(&self) -> Link {
        let given = PARAMETERS[1..].iter().filter(|name| !self.visit.text(name).trim().is_empty());
        let link = Link::to("/balance").with("fight", &self.listed.key);
        given.fold(link, |link, name| link.with(name, self.visit.text(name).trim()))
    }

    /// It is also the address of its page.
    pub(super) fn key(&self) -> String {
        self.link().to_string()
    }

    /// The parameters with which the inspector plays one cell's runs.
    pub(super) fn inspecting(&self, cell: usize) -> Vec<(&'static str, String)> {
        let file = self.listed.key.split_once(' ').map_or("", |(_, file)| file);
        let mut all =
            vec![("file", file.into()), ("scenario", format!("fight{}", self.listed.index))];
        all.push(("seed", self.fight.seed().to_string()));
        let overrides = self.grid.cells().nth(cell).unwrap_or_default();
        all.extend(overrides.iter().map(|it| ("set", format!("{}={}", it.key(), it.value()))));
        all
    }

    pub(super) fn start(&self, plays: &Arc<Plays>) -> Arc<Job<Study>> {
        let planned = self.grid.size() as u64 * u64::from(self.fight.runs());
        let start = Study {
            plays: Arc::downgrade(plays),
            planned,
            played: 0,
            reports: Vec::new(),
            failure: None,
        };
        let plan = Plan {
            path: plays.files[self.listed.file].path.clone(),
            index: self.listed.index,
            written: self.written.clone(),
            fight: self.fight.clone(),
        };
        let grid = self.grid.clone();
        Job::until_done(start, move |worker| {
            // So that a slip in the last value does not wait for all the others to be played.
            let checked = grid.each_value_once().take_while(|_| worker.check().is_continue());
            let slip =
                checked.into_iter().find_map(|cell| Some((plan.definition(&cell).err()?, cell)));
            let cells = grid.cells().take_while(|_| worker.check().is_continue());
            let failure = slip.or_else(|| {
                cells.into_iter().find_map(|cell| Some((plan.play(&cell, worker).err()?, cell)))
            });
            if let Some((faults, cell)) = failure {
                worker.report(|study| {
                    study.failure = Some((title(plan.written.name(), &cell), faults))
                });
            }
        })
    }
}

fn with_runs_and_seed(visit: &Visit, fight: &Fight) -> Result<Fight, String> {
    let whole = |name: &str| match visit.text(name).trim() {
        "" => Ok(None),
        text => text
            .parse::<u64>()
            .map(Some)
            .map_err(|_| format!("{name}: `{text}` is not a whole number from 0")),
    };
    let fight = fight.with_seed(whole("seed")?.unwrap_or(fight.seed()));
    let runs = whole("runs")?.map_or(fight.runs(), |runs| runs.try_into().unwrap_or(u32::MAX));
    fight.with_runs(runs).map_err(|why| why.to_string())
}

fn grid(visit: &Visit, fight: &Fight) -> Result<Grid, String> {
    let mut axes = Vec::new();
    for (key, values) in [("key1", "values1"), ("key2", "values2")] {
        match (visit.text(key).trim(), visit.text(values).trim()) {
            ("", "") => {}
            ("", values) => return Err(format!("say which key is to have the values `{values}`")),
            (key, values) => axes.push(Variation::new(key, values)?),
        }
    }
    let grid = Grid::new(axes)?;
    if let Some(actor) =
        grid.actors().into_iter().find(|actor| !fight.actors().any(|name| name == actor))
    {
        let names: Vec<_> = fight.actors().map(|name| format!("`{name}`")).collect();
        return Err(format!(
            "this fight has no actor `{actor}`, but {}. A key of the pack starts with its table, as in `abilities.{actor}`",
            names.join(", ")
        ));
    }
    Ok(grid)
}

/// What its thread needs.
struct Plan {
    path: PathBuf,
    index: usize,
    written: FightDefinition,
    fight: Fight,
}

impl Plan {
    fn definition(&self, overrides: &[Override]) -> Result<FightDefinition, Diagnostics> {
        if overrides.is_empty() {
            return Ok(self.written.clone());
        }
        ScenarioFile::load_fight(&self.path, self.index, overrides)
    }

    fn play(&self, overrides: &[Override], worker: &Worker<Study>) -> Result<(), Diagnostics> {
        let definition = self.definition(overrides)?;
        let fight = definition.fight().with_seed(self.fight.seed());
        let fight = fight.with_runs(self.fight.runs()).unwrap_or(fight);
        let watch = |done: u32| {
            let before = |study: &Study| {
                study.reports.iter().map(|report| u64::from(report.runs)).sum::<u64>()
            };
            worker.report(|study| study.played = before(study) + u64::from(done));
            worker.check()
        };
        let report = fight.simulate_watched(watch).map_err(|error| definition.locate(&error))?;
        worker.report(|study| study.reports.push(report));
        Ok(())
    }
}
