//! Fights over many seeds: one report, or how a figure moves with one key or with two.

mod report;
mod study;
mod varied;

use maud::{Markup, html};
use study::Question;
pub(crate) use study::Study;
use zoa_content::editor::Value;
use zoa_content::{FightDefinition, Section};

use crate::figures::grouped;
use crate::jobs::{Job, MOMENT};
use crate::plays::Plays;
use crate::ui::{self, Frame, Link, Select, card, empty};
use crate::visit::{Reply, Visit};

const MAX_SUGGESTED: usize = 3000;

pub(super) fn page(visit: &Visit) -> Reply {
    let studies = &visit.site.studies;
    // So that a study which is still running can be found again, and stopped.
    if let Some(last) = studies.last_question().filter(|_| visit.typed.iter().next().is_none()) {
        return Reply::GoTo(Link::to(&last));
    }
    let frame = Frame::new(visit, "Balance")
        .about("Play a fight over many seeds. Nothing here changes a file.");
    let plays = visit.plays();
    let fights = fights(visit, &plays);
    let broken = html! {
        @for faults in plays.files.iter().filter_map(|file| file.load().as_ref().err()) {
            (card("A file of scenarios does not load", ui::diagnostics(visit, faults)))
        }
    };
    let chosen = fights.iter().find(|it| it.key == visit.text("fight")).or(fights.first());
    let Some(chosen) = chosen else {
        let how = html! {
            "Write a " code { "[[fight]]" } " in a " code { "*.scenario.toml" } " file in the pack's folder, "
            "with a plan for each of its actors."
        };
        return frame.around(html! { (broken) section.card { (empty("No fights yet", how)) } });
    };
    let question = Question::of(visit, chosen);
    match (&question, visit.action()) {
        (Ok(question), "run") => {
            studies.stop_all();
            studies.put(&question.key(), question.start(&plays)).wait(MOMENT);
            return Reply::GoTo(visit.keeping(question.link(), &["figure"]));
        }
        (Ok(question), "stop") => {
            if let Some(job) = studies.get(&question.key()) {
                job.stop();
                job.wait(MOMENT);
            }
            return Reply::GoTo(visit.keeping(question.link(), &["figure"]));
        }
        _ => {}
    }
    let job = question.as_ref().ok().and_then(|question| studies.get(&question.key()));
    let is_running = job.as_ref().is_some_and(|job| !job.wait(std::time::Duration::ZERO));
    frame.pending(is_running).around(html! {
        (form(visit, &plays, &fights, chosen))
        div #results {
            @match (&question, &job) {
                (Err(why), _) => (why),
                (Ok(question), Some(job)) => (results(visit, &plays, question, job, is_running)),
                (Ok(_), None) => section.card { p.empty { "Run it to see who wins, how fast, and by what." } },
            }
        }
        (broken)
    })
}

/// One fight of one file.
struct Listed<'a> {
    /// Its place in its file, and then that file.
    key: String,
    file: usize,
    index: usize,
    name: &'a str,
    definition: Result<&'a FightDefinition, &'a zoa_content::Diagnostics>,
}

fn fights<'a>(visit: &Visit, plays: &'a Plays) -> Vec<Listed<'a>> {
    let mut all = Vec::new();
    for (position, file) in plays.files.iter().enumerate() {
        for (index, fight) in file.load().iter().flat_map(|loaded| &loaded.fights).enumerate() {
            all.push(Listed {
                key: format!("{index} {}", visit.short(&file.path)),
                file: position,
                index,
                name: fight
                    .as_ref()
                    .map_or_else(|faulty| faulty.name.as_str(), FightDefinition::name),
                definition: fight.as_ref().map_err(|faulty| &faulty.faults),
            });
        }
    }
    all
}

fn form(visit: &Visit, plays: &Plays, fights: &[Listed<'_>], chosen: &Listed<'_>) -> Markup {
    let fight = chosen.definition.ok().map(FightDefinition::fight);
    let picker =
        Select::new("fight", "Fight", &chosen.key).resetting("runs seed key* values* cell figure");
    let text_field = |name: &str, title: &str, example: &str, list: Option<&str>| {
        html! {
            div.field {
                label for=(name) { (title) }
                input id=(name) name=(name) value=(visit.text(name)) placeholder=(example) list=[list] spellcheck="false";
            }
        }
    };
    let actor = fight.and_then(|fight| fight.actors().next()).map_or("hero", |name| name.as_str());
    html! {
        section.card {
            form #fights action="/balance" data-live { (picker.of(fights.iter().map(|it| (&it.key, it.name)))) }
            form #question method="post" action="/balance" autocomplete="off" data-onward data-client {
                input type="hidden" name="fight" value=(chosen.key);
                input type="hidden" name="figure" value=(visit.text("figure"));
                div.line.ends id={ "fields of " (chosen.key) } {
                    (text_field("key1", "Vary a key", &format!("{actor}.max_health"), Some("keys")))
                    (text_field("values1", "over the values", "50..150/5, or 1, 2, 5", None))
                    (text_field("key2", "And a second key", "for a heat map", Some("keys")))
                    (text_field("values2", "over the values", "", None))
                    (ui::number_field(visit, "runs", "Runs", fight.map_or(0, |fight| fight.runs())))
                    (ui::number_field(visit, "seed", "Seed", fight.map_or(0, |fight| fight.seed())))
                    button.primary #run name="do" value="run" { "Run" }
                }
                datalist #keys { @for key in keys(visit, plays, chosen).into_iter().take(MAX_SUGGESTED) { option value=(key) {} } }
            }
        }
    }
}

/// Some of the keys that can be varied. Any other can be typed.
fn keys(visit: &Visit, plays: &Plays, chosen: &Listed<'_>) -> Vec<String> {
    let quoted = |id: &str| if id.contains('.') { format!("\"{id}\"") } else { id.into() };
    let stats =
        plays.files[chosen.file].load().iter().flat_map(|file| file.pack.rules().stats().stats());
    let stats: Vec<_> =
        stats.map(|(id, _)| quoted(id.as_str())).chain(["count".into(), "unit".into()]).collect();
    let mut keys = vec!["time".to_owned()];
    for actor in chosen.definition.into_iter().flat_map(|it| it.fight().actors()) {
        keys.extend(stats.iter().map(|key| format!("{}.{key}", quoted(actor.as_str()))));
    }
    for it in visit
        .editor
        .definitions()
        .filter(|it| [Section::Abilities, Section::Conditions].contains(&it.section))
    {
        for (key, value) in &it.keys {
            let below = value.get("amount").map_or("", |_| ".amount");
            if matches!(value, Value::Integer(_) | Value::Float(_)) || !below.is_empty() {
                keys.push(format!("{}.{}.{key}{below}", it.section, quoted(&it.id)));
            }
        }
    }
    keys
}

fn results(
    visit: &Visit,
    plays: &std::sync::Arc<Plays>,
    question: &Question<'_>,
    job: &Job<Study>,
    is_running: bool,
) -> Markup {
    let study = job.found();
    let so_far = format!("{} of {} runs", grouped(study.played), grouped(study.planned));
    html! {
        div #status {
            @if is_running {
                form.card.progress method="post" action="/balance" {
                    (ui::hidden(visit, &study::PARAMETERS)) (ui::hidden(visit, &["figure"]))
                    progress max=(study.planned) value=(study.played) aria-label="Runs played" {}
                    span role="status" { (so_far) }
                    button #stop name="do" value="stop" { "Stop" }
                }
            } @else if job.is_stopped() && study.played < study.planned {
                (ui::notice("warning", html! { "Stopped after " (so_far) ". These figures are of those." }))
            }
            @if !study.is_of(plays) {
                (ui::notice("warning", "The files have changed since this was played. Run it again to see what that did."))
            }
            @if let Some((title, faults)) = &study.failure {
                (card(format!("It failed: {title}"), ui::diagnostics(visit, faults)))
            }
        }
        @if question.grid.size() > 1 { (varied::figures(visit, question, &study.reports)) }
        @let cell = if question.grid.size() > 1 { visit.text("cell").parse().ok() } else { Some(0) };
        @if let Some((cell, report)) = cell.and_then(|cell| Some((cell, study.reports.get(cell)?))) {
            div #report { (report::report(question, cell, report)) }
        }
    }
}
