//! One actor of a scenario, a save or a run of a fight, at any moment.

mod cards;
mod log;
mod source;
mod stats;

pub(super) use cards::{moment, stat_changes};
pub(super) use log::lines;
use maud::{Markup, html};
use source::Source;
pub(super) use stats::Stats;
use zoa_world::Time;
use zoa_world::stats::StatId;

use crate::charts;
use crate::jobs::MOMENT;
use crate::plays::Recording;
use crate::ui::{self, Frame, Select, card, empty};
use crate::visit::{Reply, Visit};

pub(super) fn page(visit: &Visit) -> Reply {
    let about = "Scrub through a scenario, a save or a run of a fight. Sliders change no file.";
    let frame = Frame::new(visit, "Inspector").about(about).script("inspector");
    let plays = visit.plays();
    let Some(source) = Source::of(visit, &plays) else {
        let how = html! {
            "Write a " code { "*.scenario.toml" } " in the pack's folder, or put a save there, as "
            code { "zoa run FILE --save FOLDER/save.json" } " does."
        };
        return frame.around(html! { section.card { (empty("Nothing to play yet", how)) } });
    };
    let job = source.record(visit, &plays);
    let recorded =
        job.as_ref().ok().filter(|job| job.wait(MOMENT)).and_then(|job| job.found().clone());
    let is_pending = job.is_ok() && recorded.is_none();
    let recording = recorded.as_ref().and_then(|recorded| recorded.as_ref().ok());
    let actors = recording.into_iter().flat_map(|it| &it.actors).map(|(name, _)| name.as_str());
    let actors: Vec<_> = actors.collect();
    let actor = actors
        .iter()
        .copied()
        .find(|name| *name == visit.text("actor"))
        .or(actors.first().copied());

    frame.pending(is_pending).around(html! {
        form #picker .line.ends action="/inspector" data-live {
            (source.pickers(visit, &plays))
            @let chosen = actor.unwrap_or(visit.text("actor"));
            @let options = if actors.is_empty() { vec![chosen] } else { actors.clone() };
            (Select::new("actor", "Actor", chosen).resetting("page base.*").of(options.iter().map(|name| (name, name))))
            div.field {
                label for="q" { "Only ids with" }
                input #q type="search" name="q" value=(visit.text("q")) data-resets="page line";
            }
            button.offscreen tabindex="-1" { "Show" }
        }
        div #inspected {
            @match (&job, &recorded, actor) {
                (Err(why), ..) => (card("It cannot be played", why)),
                (_, Some(Err(faults)), _) => (card("It cannot be played", ui::diagnostics(visit, faults))),
                (_, Some(Ok(recording)), Some(actor)) => (inspect(visit, recording, actor)),
                (_, None, _) => section.card { p.empty role="status" { "It is being played…" } },
                _ => section.card { p.empty { "It has no actor." } },
            }
        }
    })
}

fn seconds(visit: &Visit, name: &str) -> Option<Time> {
    Time::try_from_secs(visit.number(name)?).ok()
}

fn inspect(visit: &Visit, recording: &Recording, name: &str) -> Markup {
    let at = seconds(visit, "at").unwrap_or(Time::ZERO).min(recording.end);
    let Some(played) = recording.actor_at(at) else { return html! {} };
    // Each base that a slider has set is a parameter, for that actor alone.
    let parameter = |stat: &StatId| format!("base:{name}:{stat}");
    let set_base =
        |stat: &StatId| visit.number(&parameter(stat)).or(visit.number(&format!("base.{stat}")));
    let mut actor = played.clone();
    for (stat, _) in played.stats().stats() {
        if let Some(base) = set_base(stat) {
            // It cannot be refused: the stat exists, and the number is finite.
            _ = actor.act(&mut Vec::new()).set_base(stat, base);
        }
    }
    let put_back = |stat: &StatId| {
        set_base(stat).map(|_| visit.here_without(&[&parameter(stat), &format!("base.{stat}")]))
    };
    let names = &recording.log.narrator.names;
    let stats = Stats {
        visit,
        actor: &actor,
        as_played: &played,
        names,
        parameter: &parameter,
        put_back: &put_back,
    };
    html! {
        @if !recording.repairs.is_empty() {
            (ui::notice("warning", html! { "The save was repaired to fit the rules." pre { (recording.repairs) } }))
        }
        @if recording.is_cut_short {
            (ui::notice("warning", html! { "So much happens that it is shown only as far as a point at " (recording.end) "." }))
        }
        form #scrubber action="/inspector" data-live {
            (ui::hidden(visit, &["file", "scenario", "rules", "run", "seed", "set", "actor", "until", "q"]))
            (scrubber(recording.end, at))
            div.split.wider {
                div {
                    section.card { (charts::timeline(recording, at, |id| visit.matches(&[id]))) }
                    (card("Stats", html! {
                        p.hint { "A base that you set changes this moment's figures. The timeline and the log stay as they were played." }
                        (stats.table())
                    }))
                }
                div {
                    (log::around_cursor(visit, &recording.log, &actor))
                    div #moment { (moment(visit, &actor, names)) }
                }
            }
        }
    }
}

fn scrubber(end: Time, at: Time) -> Markup {
    let step = charts::round_step((end.as_secs() / 600.0).clamp(0.001, f64::MAX));
    // A whole number of steps, or the slider would stop short of the end.
    let last = (end.as_secs() / step - 1e-6).ceil().abs() * step;
    html! {
        div.scrub {
            label for="now" { "Time" }
            input #now pattern=(ui::NUMBER) title=(ui::NUMBER_HINT) data-name="at" value=(ui::number(at.as_secs()))
                data-resets="line";
            span.hint { "of " (end) }
            input #at type="range" name="at" min="0" max=(ui::number(last)) step=(step) data-resets="line"
                value=(if at == end { last } else { at.as_secs() }) aria-label="Time";
        }
    }
}
