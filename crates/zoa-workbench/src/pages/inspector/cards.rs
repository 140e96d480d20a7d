//! An actor at one moment.

use maud::{Markup, html};
use zoa_content::Section;
use zoa_world::abilities::AbilityPhase;
use zoa_world::{Actor, Time};

use crate::figures::grouped;
use crate::ui::{self, card, id, number};
use crate::visit::Visit;
use crate::words::log::Names;

const SHOWN: usize = 20;

pub(in crate::pages) fn moment(visit: &Visit, actor: &Actor, names: &Names) -> Markup {
    html! {
        (resources(actor))
        (conditions(visit, actor, names))
        (abilities(visit, actor))
        @if !actor.rules().items().is_empty() { (items(actor)) }
        (progress(actor))
    }
}

fn left(time: Time) -> String {
    time.finite().map_or("endless".into(), |time| format!("{} s", number(time.as_secs())))
}

fn listed<T>(title: &str, heading: &[&str], items: &[T], row: impl Fn(&T) -> Markup) -> Markup {
    let body = match items.len() {
        0 => html! { p.hint { "None at this moment." } },
        _ => ui::at_most(items, SHOWN, |some| ui::table(heading, some.iter().map(&row))),
    };
    html! { div id=(title.to_lowercase().replace(' ', "-")) { (card(title, body)) } }
}

fn resources(actor: &Actor) -> Markup {
    let pools: Vec<_> = actor.stats().resources().collect();
    listed("Resources", &["Resource", "", ">Now", ">A second"], &pools, |(own, pool)| {
        html! {
            tr {
                th.branch scope="row" { (id(own.as_str())) }
                td { (ui::meter(pool.value / pool.max)) }
                td.number { b { (number(pool.value)) } " / " (number(pool.max)) }
                td.number { (number(pool.regen)) }
            }
        }
    })
}

fn conditions(visit: &Visit, actor: &Actor, names: &Names) -> Markup {
    let instances =
        actor.conditions().iter().filter(|it| visit.matches(&[it.condition().as_str()]));
    listed("Conditions", &["Condition", "Source", ">Left"], &instances.collect::<Vec<_>>(), |it| {
        let sources: Vec<_> = it.sources().iter().map(|source| names.source(source)).collect();
        html! {
            tr {
                th scope="row" {
                    (id(it.condition().as_str()))
                    @if it.stacks() > 1 { " ×" (it.stacks()) }
                    @if !it.is_in_force() { " " small { "suppressed" } }
                }
                td { (sources.join(", ")) }
                td.number { (left(it.time_left())) }
            }
        }
    })
}

fn abilities(visit: &Visit, actor: &Actor) -> Markup {
    let mut abilities: Vec<_> =
        actor.abilities().iter().filter(|it| visit.matches(&[it.id().as_str()])).collect();
    // In a short list they keep their places, which is easier on the eye.
    if abilities.len() > SHOWN {
        abilities.sort_by_key(|it| it.phase() == AbilityPhase::Idle);
    }
    listed("Abilities", &["Ability", "Phase", ">Left", ">Charges"], &abilities, |it| {
        html! {
            tr {
                th.branch scope="row" { (id(it.id().as_str())) @if it.rank() > 1 { " " small { "rank " (it.rank()) } } }
                td.pair { span class={ "swatch " (it.phase()) } {} (it.phase()) }
                td.number { @if it.phase() != AbilityPhase::Idle { (left(it.time_left())) } }
                td.number { (it.charges()) "/" (it.max_charges()) }
            }
        }
    })
}

fn items(actor: &Actor) -> Markup {
    let catalog = actor.rules().items();
    let worn: Vec<_> = actor.equipment().iter().collect();
    listed("Worn items", &["Place", "Item"], &worn, |(place, item)| {
        html! {
            tr {
                th scope="row" { (place) }
                td.wide {
                    (catalog.name(item))
                    @for line in catalog.tooltip(item, actor).lines() { small.name { (line) } }
                }
            }
        }
    })
}

fn progress(actor: &Actor) -> Markup {
    let progression = actor.progression();
    let rules = progression.rules();
    let tracks: Vec<_> =
        rules.track_ids().filter_map(|id| Some((id, progression.standing(id)?))).collect();
    let levels =
        |some: &[(&zoa_world::progression::TrackId, zoa_world::progression::Standing)]| {
            let rows = some.iter().map(|(track, standing)| {
                html! {
                    tr {
                        th.branch scope="row" { (id(track.as_str())) }
                        td.number { b { (standing.level) } }
                        td { (ui::meter(standing.fraction())) }
                        td.number { (grouped(standing.xp)) }
                    }
                }
            });
            ui::table(&["Track", ">Level", "", ">Experience"], rows)
        };
    let owned =
        rules.node_ids().map(|node| (node, progression.rank(node))).filter(|(_, rank)| *rank > 0);
    let owned: Vec<_> =
        owned.map(|(node, rank)| format!("{} {rank}", actor.rules().display_name(node))).collect();
    html! {
        @if !tracks.is_empty() || rules.currency_ids().len() > 0 {
            div #progress { (card("Levels and points", html! {
                @if !tracks.is_empty() { (ui::at_most(&tracks, SHOWN, levels)) }
                @for currency in rules.currency_ids() { p { b { (progression.points(currency)) } " " (currency) " unspent" } }
                @if !owned.is_empty() { p.hint { "Nodes, with their ranks: " (owned.join(", ")) "." } }
            })) }
        }
    }
}

/// The stats and the abilities in which two actors differ.
pub(in crate::pages) fn stat_changes(before: &Actor, after: &Actor, titles: [&str; 2]) -> Markup {
    let changed = after
        .stats()
        .stats()
        .filter_map(|(id, now)| Some((id, before.stat(id).filter(|was| *was != now)?, now)));
    let rows: Vec<_> = changed
        .map(|(stat, was, now)| {
            html! { tr { th.branch scope="row" { (id(stat.as_str())) } td.number { (number(was)) } td.number { b { (number(now)) } } } }
        })
        .collect();
    let is_new = |it: &&zoa_world::abilities::AbilityInstance| {
        before.ability(it.id()).is_none_or(|was| was.rank() != it.rank())
    };
    let [without, with] = titles.map(|title| format!(">{title}"));
    html! {
        @if rows.is_empty() { p.hint { "No stat has changed yet." } } @else { (ui::table(&["Stat", &without, &with], rows)) }
        @for ability in after.abilities().iter().filter(is_new) {
            p { "Has " (ui::id_link(Section::Abilities, ability.id().as_str())) " at rank " (ability.rank()) "." }
        }
        @for ability in before.abilities().iter().filter(|it| after.ability(it.id()).is_none()) {
            p { "No longer has " (ui::id_link(Section::Abilities, ability.id().as_str())) "." }
        }
    }
}
