//! The combat log. A blow opens to its working, and a trigger to why it ran or did not.

use maud::{Markup, html};
use zoa_content::Section;
use zoa_world::mechanics::{CarrierId, On};
use zoa_world::{Actor, Term};

use crate::figures::grouped;
use crate::plays::{Detail, Line, Log};
use crate::ui::{self, Link, card, number, sentences};
use crate::visit::Visit;

const WINDOW: usize = 200;

/// The lines around the moment that the actor is at, or around the parameter `line`.
pub(super) fn around_cursor(visit: &Visit, log: &Log, actor: &Actor) -> Markup {
    let is_own = |line: &Line| {
        line.actor.is_none_or(|it| it == actor.id()) || line.other == Some(actor.id())
    };
    let only_own = !visit.text("own").is_empty();
    let is_wanted =
        |(_, line): &(_, &Line)| (!only_own || is_own(line)) && visit.matches(&[&line.text]);
    let all: Vec<_> = log.lines.iter().enumerate().filter(is_wanted).collect();
    let passed = all.partition_point(|(_, line)| line.at <= actor.now());
    let middle = visit.text("line").parse().unwrap_or(passed);
    let first = middle.saturating_sub(WINDOW / 2).min(all.len().saturating_sub(WINDOW));
    let shown = &all[first..all.len().min(first + WINDOW)];

    let turn = |middle: usize| visit.here_without(&["line"]).with("line", middle);
    let here = visit.here_without(&["at", "line"]);
    let latest = passed.checked_sub(1).map(|last| all[last].0);
    let body = html! {
        label.hint {
            input #own type="checkbox" name="own" value="1" checked[only_own] data-resets="line";
            " Only what concerns " (log.narrator.names.actor(actor.id()))
        }
        ol.log #log tabindex="0" {
            @for (position, line) in shown {
                @let scrub = html! { a data-follow href=(here.clone().with("at", line.at.as_secs())) { (number(line.at.as_secs())) } };
                li id={ "line-" (position) } .ahead[line.at > actor.now()] aria-current=[(Some(*position) == latest).then_some("true")] {
                    (self::line(visit, log, line, actor, scrub))
                }
            }
        }
        @if all.is_empty() { p.hint { "Nothing happens." } }
        @if all.len() > shown.len() {
            nav.pager aria-label="Pages of the log" {
                span { (first + 1) "–" (first + shown.len()) " of " (grouped(all.len() as u64)) }
                @if first > 0 { a.button data-follow href=(turn(first.saturating_sub(WINDOW / 2))) { "Earlier" } }
                @if first + WINDOW < all.len() { a.button data-follow href=(turn(first + WINDOW * 3 / 2)) { "Later" } }
            }
        }
    };
    card("Combat log", body)
}

/// All of them, the newest first.
pub(in crate::pages) fn lines(visit: &Visit, log: &Log, actor: &Actor) -> Markup {
    // Its time and its place within that instant stay the same as older lines go.
    let instants = log.lines.chunk_by(|a, b| a.at == b.at).rev();
    html! {
        ol.log #log tabindex="0" {
            @for (position, line) in instants.flat_map(|instant| instant.iter().enumerate().rev()) {
                li id={ "line-" (line.at.as_units()) "-" (position) } {
                    (self::line(visit, log, line, actor, html! { (number(line.at.as_secs())) }))
                }
            }
        }
    }
}

fn line(visit: &Visit, log: &Log, line: &Line, shown: &Actor, time: Markup) -> Markup {
    let tone = format!("{:?}", line.tone).to_lowercase();
    let words = html! {
        @if let Some(actor) = line.actor { span.who.own[actor == shown.id()] { (log.narrator.names.actor(actor)) } " " }
        span class={ "tone-" (tone) } { (ui::prose(&line.text)) }
    };
    html! {
        span.time { (time) }
        @match &line.detail {
            None => div { (words) },
            Some(Detail::Working(terms)) => details.blow { summary { (words) } (working(terms)) },
            Some(Detail::Trigger { carrier, on, stopped_by }) => details.trigger {
                summary { (words) }
                (why(visit, shown, carrier, *on, stopped_by.as_deref()))
            },
        }
    }
}

fn working(terms: &[Term]) -> Markup {
    html! {
        table { @for term in terms {
            tr { td.pair { (term.change) } td.number { b { (number(term.value)) } } td.wide { (ui::prose(&term.origin)) } }
        } }
    }
}

fn why(
    visit: &Visit,
    actor: &Actor,
    carrier: &CarrierId,
    on: On,
    stopped_by: Option<&str>,
) -> Markup {
    let written = actor.rules().mechanics().carriers.get(carrier);
    let triggers =
        written.into_iter().flat_map(|it| &it.triggers).filter(|trigger| trigger.on == on);
    let section = match carrier {
        CarrierId::Ability(_) => Section::Abilities,
        CarrierId::Condition(_) => Section::Conditions,
        CarrierId::Node(_) => Section::Nodes,
        CarrierId::Item(_) => Section::Items,
        CarrierId::Affix(_) => Section::Affixes,
        CarrierId::Bonus(..) => Section::Sets,
        _ => Section::Always,
    };
    html! {
        p {
            "It heard " code { (on) } ", "
            @match stopped_by {
                Some(reason) => { "but " (ui::prose(reason)) "." },
                None => "and passed each of its tests, so it ran.",
            }
        }
        @for trigger in triggers { p.hint { (ui::prose(&sentences::trigger(trigger))) } }
        @if visit.editor.definition(section, carrier.as_str()).is_some() {
            p { a href=(Link::edit(section, carrier.as_str())) { "Edit " (carrier) } }
        }
    }
}
