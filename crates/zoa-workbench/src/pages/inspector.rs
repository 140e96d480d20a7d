//! One actor of a scenario or a save, at any moment.

mod cards;

use maud::{Markup, html};
use zoa_content::{Pace, Scenario};
use zoa_world::Time;

use crate::charts;
use crate::plays::Plays;
use crate::ui::{self, Frame, card, empty};
use crate::visit::{Reply, Visit};

pub(super) fn page(visit: &Visit) -> Reply {
    let frame = Frame::new(visit, "Inspector")
        .about("Scrub through a scenario or a save. Sliders change no file.")
        .script("inspector");
    let plays = visit.plays();
    let files: Vec<_> = plays
        .files
        .iter()
        .map(|file| &file.path)
        .chain(plays.saves().iter().map(|(path, _)| path))
        .map(|path| visit.short(path))
        .collect();
    if files.is_empty() {
        return frame.around(html! { section.card { (empty("Nothing to play yet", html! {
            "Write a " code { "*.scenario.toml" } " in the pack's folder, or put a save there, as " code { "zoa run FILE --save FOLDER/save.json" } " does."
        })) } });
    }
    let file = files.iter().position(|name| name == visit.text("file")).unwrap_or(0);
    let scenarios = scenarios(visit, &plays, file);
    let index =
        visit.text("scenario").parse().ok().filter(|index| *index < scenarios.len()).unwrap_or(0);
    let scenario = scenarios.get(index).map(|(_, scenario)| scenario);
    let names: Vec<String> = scenario
        .into_iter()
        .flatten()
        .flat_map(|it| {
            it.play(Pace::Jump).actors().map(|(name, _)| name.into()).collect::<Vec<_>>()
        })
        .collect();
    let actor = names.iter().find(|name| *name == visit.text("actor")).or(names.first());
    let own_length = scenario
        .and_then(|it| it.as_ref().ok())
        .map(Scenario::duration)
        .filter(|length| *length > Time::ZERO);
    let span = seconds(visit, "until")
        .filter(|span| *span >= Time::MILLISECOND)
        .or(own_length)
        .unwrap_or(Time::from_secs(10));
    frame.around(html! {
        form #picker .line action="/inspector" {
            (select("file", "File", files.iter().map(|name| (name.clone(), name)), &files[file]))
            (select("scenario", "Scenario", scenarios.iter().enumerate().map(|(index, (name, _))| (index.to_string(), name)), &index.to_string()))
            (select("actor", "Actor", names.iter().map(|name| (name.clone(), name)), actor.map_or("", String::as_str)))
            div.field.short { label for="until" { "Play until" } input #until type="number" name="until" min="0" step="any" value=(visit.text("until")) placeholder=(span); }
            div.field { label for="q" { "Only ids with" } input #q type="search" name="q" value=(visit.text("q")); }
            button { "Show" }
        }
        @match (scenario, actor) {
            (Some(Ok(scenario)), Some(actor)) => form #scrubber action="/inspector" data-live {
                @for (name, text) in [("file", files[file].as_str()), ("scenario", &index.to_string()), ("actor", actor)] { input type="hidden" name=(name) value=(text); }
                @for name in ["until", "q", "page"] { input type="hidden" name=(name) value=(visit.text(name)); }
                (inspect(visit, &plays, &format!("{file} {index}"), scenario, actor, span))
            },
            (Some(Err(why)), _) => (card("It cannot be played", why)),
            _ => section.card { p.empty { "It has no scenario, or no actor." } },
        }
    })
}

/// With their names. The files of scenarios are counted first, and then the saves.
fn scenarios(visit: &Visit, plays: &Plays, file: usize) -> Vec<(String, Result<Scenario, Markup>)> {
    let faults = |faults: &zoa_content::Diagnostics| html! { @for fault in faults.iter().take(20) { p.failure { (ui::diagnostic(visit, fault)) } } };
    let Some(file) = plays.files.get(file) else {
        let scenario = match (&plays.saves()[file - plays.files.len()].1, visit.rules()) {
            (Err(why), _) => {
                Err(html! { p.failure { "This is no save that can be read: " (why) "." } })
            }
            (_, None) => Err(ui::needs_rules("A save's actors")),
            (Ok(save), Some(rules)) => Ok(Scenario::idle(rules, save.clone())),
        };
        return vec![("From the save on".into(), scenario)];
    };
    match file.load() {
        Err(all) => vec![("It does not load".into(), Err(faults(all)))],
        Ok(file) => {
            let named = file.scenarios.iter().map(|it| match it {
                Ok(scenario) => (scenario.name().into(), Ok(scenario.clone())),
                Err(faulty) => (faulty.name.clone(), Err(faults(&faulty.faults))),
            });
            named.collect()
        }
    }
}

fn seconds(visit: &Visit, name: &str) -> Option<Time> {
    Time::try_from_secs(visit.number(name)?).ok()
}

fn select<'a>(
    name: &str,
    title: &str,
    options: impl Iterator<Item = (String, &'a String)>,
    chosen: &str,
) -> Markup {
    html! {
        div.field { label for=(name) { (title) } select id=(name) name=(name) { @for (value, text) in options { option value=(value) selected[value == chosen] { (text) } } } }
    }
}

fn inspect(
    visit: &Visit,
    plays: &Plays,
    source: &str,
    scenario: &Scenario,
    name: &str,
    span: Time,
) -> Markup {
    let recording = plays.recording(source, scenario, name, span);
    let at = seconds(visit, "at").unwrap_or(Time::ZERO).min(recording.end);
    let mut play = scenario.play(Pace::Jump).until(at);
    play.by_ref().for_each(drop);
    let Some((_, played)) = play.actors().find(|(other, _)| *other == name) else {
        return html! {};
    };

    let mut actor = played.clone();
    for (stat, _) in played.stats().stats() {
        // It cannot be refused: the stat exists, and the number is finite.
        _ = visit
            .number(&format!("base.{stat}"))
            .map(|base| actor.act(&mut Vec::new()).set_base(stat, base));
    }
    html! {
        @if !play.load_report().is_empty() { (ui::notice("warning", html! { "The save was repaired to fit the rules." pre { (play.load_report()) } })) }
        @if recording.end < span { (ui::notice("warning", html! { "So much happens that only the first " (recording.end) " are shown." })) }
        div.scrub {
            label for="at" { "Time " output #now for="at" data-swap { (ui::number(at.as_secs())) " s" } }
            input #at type="range" name="at" min="0" max=(recording.end.as_secs()) step=(charts::round_step(recording.end.as_secs() / 600.0)) value=(at.as_secs());
        }
        section.card.timeline { (charts::timeline(&recording, at, |id| visit.matches(&[id]))) }
        div.split {
            (card("Stats", cards::stats(visit, &play, played, &actor)))
            div #moment data-swap { (cards::moment(visit, &play, &actor, &recording)) }
        }
    }
}
