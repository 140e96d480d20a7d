//! What the inspector plays.

use std::sync::Arc;

use maud::{Markup, html};
use zoa_content::{Diagnostics, Override, Pace, Scenario, ScenarioFile};
use zoa_world::{Rules, Time, World, WorldSave};

use super::seconds;
use crate::jobs::Job;
use crate::plays::{PlayFile, Plays, Recorded, Recording, Subject};
use crate::ui::{self, Select};
use crate::visit::Visit;

/// For what has no length of its own.
const USUAL_SPAN: Time = Time::from_secs(10);
/// What belongs to one scenario.
const OF_A_SCENARIO: &str = "run seed set until at line page actor base*";

pub(super) struct Source<'a> {
    /// The files of scenarios, and then the saves.
    files: Vec<String>,
    file: usize,
    /// The value and the text of each choice within the file: its scenarios, or the rules for a save.
    choices: Vec<(String, String)>,
    choice: String,
    what: Result<What<'a>, Markup>,
}

enum What<'a> {
    Scenario(Box<Scenario>),
    /// With its place in its file.
    Fight(&'a PlayFile, usize, &'a zoa_content::FightDefinition),
}

impl<'a> Source<'a> {
    /// `None` if there is nothing to play at all.
    pub(super) fn of(visit: &'a Visit, plays: &'a Plays) -> Option<Self> {
        let paths = plays
            .files
            .iter()
            .map(|file| &file.path)
            .chain(plays.saves().iter().map(|(path, _)| path));
        let files: Vec<_> = paths.map(|path| visit.short(path)).collect();
        let named = files.iter().position(|name| name == visit.text("file"));
        let has_scenarios =
            |file: &Arc<PlayFile>| file.load().as_ref().is_ok_and(|it| !it.scenarios.is_empty());
        let file = named.or_else(|| plays.files.iter().position(has_scenarios)).unwrap_or(0);
        let mut source =
            Self { files, file, choices: Vec::new(), choice: String::new(), what: Err(html! {}) };
        source.what = match plays.files.get(file) {
            Some(file) => source.choose_in_file(visit, file),
            None => {
                source.choose_rules(visit, plays, &plays.saves().get(file - plays.files.len())?.1)
            }
        };
        Some(source)
    }

    fn choose(&mut self, wanted: &str) -> Option<usize> {
        let position = self.choices.iter().position(|(value, _)| value == wanted).unwrap_or(0);
        self.choice.clone_from(&self.choices.get(position)?.0);
        Some(position)
    }

    fn choose_in_file(&mut self, visit: &Visit, file: &'a PlayFile) -> Result<What<'a>, Markup> {
        let faults = |faults: &Diagnostics| ui::diagnostics(visit, faults);
        let loaded = file.load().as_ref().map_err(faults)?;
        for (index, scenario) in loaded.scenarios.iter().enumerate() {
            let name = scenario.as_ref().map_or_else(|faulty| faulty.name.as_str(), Scenario::name);
            self.choices.push((index.to_string(), name.into()));
        }
        for (index, fight) in loaded.fights.iter().enumerate() {
            let name =
                fight.as_ref().map_or_else(|faulty| faulty.name.as_str(), |fight| fight.name());
            self.choices.push((format!("fight{index}"), format!("Fight: {name}")));
        }
        let position = self
            .choose(visit.text("scenario"))
            .ok_or(html! { p { "It has no scenario and no fight." } })?;
        match position.checked_sub(loaded.scenarios.len()) {
            None => {
                let scenario =
                    loaded.scenarios[position].as_ref().map_err(|faulty| faults(&faulty.faults))?;
                Ok(What::Scenario(Box::new(scenario.clone())))
            }
            Some(index) => {
                let fight =
                    loaded.fights[index].as_ref().map_err(|faulty| faults(&faulty.faults))?;
                Ok(What::Fight(file, index, fight))
            }
        }
    }

    /// A file of scenarios may add definitions of its own, so a save is read under the rules that fit it best.
    fn choose_rules(
        &mut self,
        visit: &Visit,
        plays: &Plays,
        save: &Result<WorldSave, String>,
    ) -> Result<What<'a>, Markup> {
        let save = save.as_ref().map_err(
            |why| html! { p.failure { "This is no save that can be read: " (why) "." } },
        )?;
        let mut all: Vec<(String, &Rules, bool)> = Vec::new();
        all.extend(visit.rules().map(|rules| ("the pack".into(), rules, false)));
        for file in &plays.files {
            if let Ok(loaded) = file.load() {
                all.push((
                    visit.short(&file.path),
                    loaded.pack.rules(),
                    could_have_made(loaded, save),
                ));
            }
        }
        all.sort_by_cached_key(|(_, rules, has_its_actors)| {
            (World::load(rules, save, &mut Vec::new()).1.len(), !has_its_actors)
        });
        self.choices = all.iter().map(|(name, ..)| (name.clone(), name.clone())).collect();
        let position = self
            .choose(visit.text("rules"))
            .ok_or_else(|| ui::needs_rules(visit, "A save's actors"))?;
        Ok(What::Scenario(Box::new(Scenario::idle(all[position].1, save.clone()))))
    }

    pub(super) fn pickers(&self, visit: &Visit, plays: &Plays) -> Markup {
        let is_save = self.file >= plays.files.len();
        let (name, title) =
            if is_save { ("rules", "Under the rules of") } else { ("scenario", "Scenario") };
        let of_a_file = format!("scenario rules {OF_A_SCENARIO}");
        let files = self.files.iter().map(|name| (name, name));
        html! {
            (Select::new("file", "File", &self.files[self.file]).resetting(&of_a_file).of(files))
            (Select::new(name, title, &self.choice).resetting(OF_A_SCENARIO).of(self.choices.iter().cloned()))
            @match &self.what {
                Ok(What::Fight(..)) => {
                    (ui::number_field(visit, "run", "Run", 1))
                    @for set in visit.typed.get_all("set") { code.pair { (set) } }
                },
                Ok(What::Scenario(scenario)) => (ui::number_field(visit, "until", "Play until", own_span(scenario))),
                Err(_) => {},
            }
        }
    }

    /// Starts playing it, unless that has been done.
    pub(super) fn record(
        &self,
        visit: &Visit,
        plays: &Plays,
    ) -> Result<Arc<Job<Option<Recorded>>>, Markup> {
        let what = self.what.as_ref().map_err(Markup::clone)?;
        let asked = ["actor", "until", "run", "seed", "set"]
            .map(|name| visit.typed.get_all(name).collect::<Vec<_>>());
        let question = format!("{:?}", (self.file, &self.choice, asked));
        let subject = subject(visit, what)?;
        let actor = visit.text("actor").to_owned();
        Ok(plays.recordings.get_or(&question, || {
            Job::while_wanted(None, move |worker| {
                let recorded =
                    subject().map(|it| Recording::of(&it, &actor, || worker.check()).map(Arc::new));
                worker.report(|found| *found = recorded.transpose());
            })
        }))
    }
}

fn own_span(scenario: &Scenario) -> Time {
    if scenario.duration() > Time::ZERO { scenario.duration() } else { USUAL_SPAN }
}

/// Whether one of its scenarios has just the actors that the save has.
fn could_have_made(file: &ScenarioFile, save: &WorldSave) -> bool {
    file.scenarios.iter().flatten().any(|scenario| {
        let play = scenario.play(Pace::Jump);
        play.actors().count() == save.names().len()
            && play.actors().all(|(name, _)| save.names().contains(name))
    })
}

/// A fight with other values is loaded again, which is left to the job.
type Loading = Box<dyn FnOnce() -> Result<Subject, Diagnostics> + Send>;

fn subject(visit: &Visit, what: &What<'_>) -> Result<Loading, Markup> {
    let (file, index, written) = match what {
        What::Fight(file, index, written) => (file.path.clone(), *index, (*written).clone()),
        What::Scenario(scenario) => {
            let until = seconds(visit, "until")
                .filter(|it| *it >= Time::MILLISECOND)
                .unwrap_or(own_span(scenario));
            let scenario = Scenario::clone(scenario);
            return Ok(Box::new(move || Ok(Subject::Scenario(scenario, until))));
        }
    };
    let overrides = visit.typed.get_all("set").map(|set| {
        let (key, value) = set.split_once('=').unwrap_or((set, ""));
        Override::new(key, value)
            .map_err(|why| html! { p.failure { (ui::prose(&why.to_string())) } })
    });
    let overrides = overrides.collect::<Result<Vec<_>, _>>()?;
    let run = (visit.number("run").unwrap_or(1.0) as u32).max(1);
    let seed = visit.text("seed").parse().unwrap_or(written.fight().seed());
    Ok(Box::new(move || {
        let definition = if overrides.is_empty() {
            written
        } else {
            ScenarioFile::load_fight(file, index, &overrides)?
        };
        Ok(Subject::Run(definition.fight().with_seed(seed), run))
    }))
}
