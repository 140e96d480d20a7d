//! A game as it runs.

use axum::http::StatusCode;
use maud::{Markup, html};
use zoa_world::stats::StatId;
use zoa_world::{Actor, ActorId};

use super::inspector::{Stats, lines, moment};
use crate::figures::grouped;
use crate::game::{Game, Question, Sight};
use crate::plays::Log;
use crate::ui::{self, Frame, Link, card, empty};
use crate::visit::{Reply, Visit};

/// How the name of a slider's parameter starts.
const BASE: &str = "base.";

pub(crate) fn page(visit: &Visit) -> Reply {
    let frame = Frame::new(visit, "Running game").script("inspector");
    let Some(game) = &visit.site.game else {
        let how = html! { "A game starts one of its own with " code { "Workbench::attach" } ", or in Bevy with " code { "WorkbenchPlugin" } "." };
        return frame
            .around(empty("This workbench is attached to no game", how))
            .with_status(StatusCode::NOT_FOUND);
    };
    if visit.path != "/game" {
        return Reply::GoTo(Link::to("/game"));
    }
    let chosen = visit.text("actor").parse().ok().map(ActorId);
    let is_lost =
        chosen.is_some_and(|actor| visit.action() == "set" && !set_bases(visit, game, actor));
    let (sight, is_paused) =
        game.look(Question { actor: chosen, filter: visit.text("who").trim().to_lowercase() });
    let actor = sight.as_ref().and_then(|sight| sight.actor.as_ref());

    // Once it has shown an actor, it stays with that one.
    let address = chosen
        .or(actor.map(Actor::id))
        .iter()
        .fold(Link::to("/game"), |link, it| link.with("actor", it.0));
    let address = visit.keeping(address, &["who", "q", "page"]);
    let about = html! {
        @if let Some(sight) = &sight { span #clock { "At " (format!("{:.1}", sight.now.as_secs())) " s. " } }
        "A slider sets a base in the game itself, and changes no file."
    };
    frame.about(about).address(address).pending(true).around(html! {
        div #status {
            @if is_paused {
                (ui::notice("warning", "The game is giving the workbench no turns: it may be paused. What you set waits for its next."))
            }
            @if is_lost { (ui::notice("error", "That base was not set: too much is waiting for the game already.")) }
        }
        @if let Some(sight) = &sight {
            div #game {
                (card("Actors", actors(visit, sight)))
                @match actor {
                    Some(actor) => (follow(visit, sight, actor)),
                    None if chosen.is_some() => section.card { p.empty { "That actor has gone. Choose another." } },
                    None => section.card { p.empty { "There is nobody to follow." } },
                }
            }
        }
    })
}

/// Says whether the game will get them all.
fn set_bases(visit: &Visit, game: &Game, actor: ActorId) -> bool {
    let mut bases = visit
        .typed
        .iter()
        .filter_map(|(name, _)| Some((name.strip_prefix(BASE)?, visit.number(name)?)));
    bases.all(|(stat, base)| game.set_base(actor, stat.into(), base))
}

fn actors(visit: &Visit, sight: &Sight) -> Markup {
    let shown = sight.actor.as_ref().map(Actor::id);
    html! {
        form.filter action="/game" data-live role="search" {
            input #who type="search" name="who" value=(visit.text("who")) placeholder="Filter by name" aria-label="Filter by name";
        }
        ul.actors #actors {
            @for it in &sight.listed {
                li id={ "actor-" (it.id.0) } {
                    a data-follow href=(Link::to("/game").with("actor", it.id.0).with("who", visit.text("who")))
                        aria-current=[(Some(it.id) == shown).then_some("true")] {
                        span { (sight.names.actor(it.id)) " " small { (it.team) } }
                        @if let Some((health, most)) = it.health { (ui::meter(health / most)) }
                    }
                }
            }
        }
        p.hint {
            (grouped(sight.living as u64)) " living"
            @if sight.living > sight.listed.len() { ", of which these are the first " (sight.listed.len()) }
            "."
        }
    }
}

fn follow(visit: &Visit, sight: &Sight, actor: &Actor) -> Markup {
    let mut log = Log::new(sight.names.clone());
    for event in &sight.events {
        log.event(event);
    }
    let parameter = |stat: &StatId| format!("{BASE}{stat}");
    let stats = Stats {
        visit,
        actor,
        as_played: actor,
        names: &sight.names,
        parameter: &parameter,
        put_back: &|_| None,
    };
    html! {
        div id={ "following-" (actor.id().0) } {
            h2 #followed { (sight.names.actor(actor.id())) @if !actor.is_living() { " " span.badge.error { "dead" } } }
            div.split.wider {
                (card("Stats", html! {
                    (ui::filter(visit, "Only ids with", &["actor", "who"]))
                    form #bases method="post" action="/game" data-sets {
                        input type="hidden" name="actor" value=(actor.id().0);
                        (stats.table())
                    }
                }))
                div {
                    (card("Events, the newest first", html! {
                        (lines(visit, &log, actor))
                        @if log.lines.is_empty() { p.hint { "None since this page began to follow it." } }
                    }))
                    div #moment { (moment(visit, actor, &sight.names)) }
                }
            }
        }
    }
}
