//! An actor at one moment.

use maud::{Markup, html};
use zoa_content::Play;
use zoa_world::abilities::AbilityPhase;
use zoa_world::stats::{Reason, Source, StatId};
use zoa_world::{Actor, StatDump, Time};

use crate::charts::round_step;
use crate::plays::Recording;
use crate::ui::{self, Listing, card, number};
use crate::visit::Visit;

const SHOWN: usize = 30;

/// An actor is known by its name in the scenario.
fn named(play: &Play<'_>, source: &Source) -> Source {
    play.actors()
        .find(|(_, actor)| source.actor() == Some(actor.id()))
        .map_or(source.clone(), |(name, _)| name.into())
}

/// `actor` is the one that was `played`, with the bases of the sliders.
pub(super) fn stats(visit: &Visit, play: &Play<'_>, played: &Actor, actor: &Actor) -> Markup {
    let listing = Listing::new(
        visit,
        played.stats().stats().map(|(id, _)| id).filter(|id| visit.matches(&[id.as_str()])),
    );
    let row = |id: &&StatId| {
        let (name, StatDump { value, base, min, max, .. }) =
            (format!("base.{id}"), StatDump::of(actor, id));
        let (is_set, own) = (visit.number(&name).is_some(), StatDump::of(played, id).base);
        let reach = if own == 0.0 { 50.0 } else { own.abs() * 2.0 };
        let lines = actor.explain(id).map(|it| it.lines).unwrap_or_default();
        html! {
            tr id={ "stat-" (id) } {
                th scope="row" { label.id for={ "slider-" (id) } title=[actor.stats().schema().stat(id).map(|it| &it.about)] { (id) } }
                td.slider { div id={ "slide-" (id) } data-swap {
                    input id={ "slider-" (id) } type="range" name=[is_set.then_some(&name)] data-name=(name) min=(if own < 0.0 { -reach } else { 0.0 }) max=(reach) step=(round_step(reach / 200.0)) value=(base);
                } }
                td.number id={ "base-" (id) } data-swap {
                    @if is_set { a href=(visit.here_without(&name)) title={ "Put it back to " (number(own)) } aria-label={ "Put the base of " (id) " back" } { "↺" } " " }
                    (number(base))
                }
                td.number.hint { @match (min.is_finite(), max.is_finite()) { (true, true) => { (number(min)) " to " (number(max)) }, (true, _) => { "≥ " (number(min)) }, (_, true) => { "≤ " (number(max)) }, _ => {} } }
                td.number id={ "value-" (id) } data-swap { b { (number(value)) } }
                td.wide id={ "why-" (id) } data-swap {
                    @for mut line in lines.iter().filter(|line| line.reason != Reason::Base).take(SHOWN).cloned() {
                        @let () = if let Reason::Modifier { source, .. } = &mut line.reason { *source = named(play, source) };
                        @let (change, origin) = line.describe();
                        div { b { (change) } @if !origin.is_empty() { span.hint { " · " (origin) } } }
                    }
                    @if lines.len() > SHOWN + 1 { small { "and " (lines.len() - SHOWN - 1) " more" } }
                }
            }
        }
    };
    // Cell by cell, so that a slider stays under the pointer.
    html! {
        (ui::table(&["Stat", "", ">Base", ">Bounds", ">Value", "Modifiers"], listing.shown().iter().map(row)))
        (listing.around(html! {}))
    }
}

fn left(time: Time) -> String {
    time.finite().map_or("endless".into(), |time| format!("{} s", number(time.as_secs())))
}

fn some(title: &str, heading: &[&str], rows: impl Iterator<Item = Markup>) -> Markup {
    let rows: Vec<_> = rows.take(SHOWN).collect();
    card(
        title,
        if rows.is_empty() {
            html! { p.hint { "None at this moment." } }
        } else {
            ui::table(heading, rows)
        },
    )
}

pub(super) fn moment(
    visit: &Visit,
    play: &Play<'_>,
    actor: &Actor,
    recording: &Recording,
) -> Markup {
    let resources = actor.stats().resources().map(|(id, pool)| html! {
        tr { th.branch scope="row" { (id) } td.number { b { (number(pool.value)) } " / " (number(pool.max)) } td.number { (number(pool.regen)) } }
    });
    let conditions = actor.conditions().iter().map(|it| html! {
        tr {
            th.branch scope="row" { (it.condition()) @if it.stacks() > 1 { " ×" (it.stacks()) } @if !it.is_in_force() { " " small { "suppressed" } } }
            td.pair { (it.sources().iter().map(|source| named(play, source).to_string()).collect::<Vec<_>>().join(", ")) }
            td.number { (left(it.time_left())) }
        }
    });
    let mut abilities: Vec<_> =
        actor.abilities().iter().filter(|it| visit.matches(&[it.id().as_str()])).collect();
    abilities.sort_by_key(|it| it.phase() == AbilityPhase::Idle);
    let abilities = abilities.into_iter().map(|it| {
        html! {
            tr {
                th.branch scope="row" { (it.id()) }
                td.pair { span class={ "swatch " (it.phase()) } {} (it.phase()) }
                td.number { @if it.phase() != AbilityPhase::Idle { (left(it.time_left())) } }
                td.number { (it.charges()) "/" (it.max_charges()) }
            }
        }
    });
    let past = &recording.events[..recording.events.partition_point(|(at, ..)| *at <= actor.now())];
    let events = past.iter().rev().filter(|(_, kind, _)| *kind != "phase_changed").take(8).map(|(at, kind, id)| html! {
        tr { td.number { (number(at.as_secs())) } td.pair { (kind.replace('_', " ")) } td.branch { (id) } }
    });
    html! {
        (some("Resources", &["Resource", ">Now", ">A second"], resources))
        (some("Conditions", &["Condition", "Source", ">Left"], conditions))
        (some("Abilities", &["Ability", "Phase", ">Left", ">Charges"], abilities))
        (some("Latest events", &[">At", "Event", "Of"], events))
    }
}
