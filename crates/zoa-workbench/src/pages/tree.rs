//! Trying builds on a tree. The build lives in the address, so it can be bookmarked, and Back undoes.

mod build;
mod graph;

use build::Build;
use maud::{Markup, html};
use zoa_content::Section;
use zoa_world::mechanics::CarrierId;
use zoa_world::progression::{Cascade, NodeId};

use crate::ui::{self, Frame, Link, Listing, card};
use crate::visit::{Reply, Visit};

pub(super) fn page(visit: &Visit) -> Reply {
    let frame = Frame::new(visit, visit.text("id")).under(Section::Trees).script("tree");
    let Some(rules) = visit.rules() else { return frame.around(ui::needs_rules("Builds")) };
    let Some(build) = Build::of(visit, rules) else { return super::not_found(visit) };
    if build.nodes.is_empty() {
        return frame.around(super::lists::none_yet(Section::Nodes));
    }
    let actions =
        html! { a.button href=(Link::to("/tree").with("id", build.tree)) { "Start again" } };
    frame.about("Choose a node to buy a rank, or its − to refund one. Nothing here changes a file.").actions(actions).around(html! {
        div.split.broad {
            div {
                section.card.flush { (graph::draw(visit, &build)) }
                @if build.nodes.len() > graph::MAX_NODES { (card("Find a node", finder(visit, &build))) }
            }
            div {
                div #node data-swap { (card("The node", chosen(visit, &build))) }
                (card("Means", means(&build)))
                div #result data-swap { (card("What results", results(&build))) }
            }
        }
    })
}

fn means(build: &Build<'_>) -> Markup {
    html! {
        form #means action="/tree" data-live {
            (build.hidden(|name| !name.starts_with("level.") && name != "points"))
            div.line {
                @for (track, level, most) in &build.levels {
                    div.field.short { label for={ "level-" (track) } { "Level of " (track) } input id={ "level-" (track) } type="number" name={ "level." (track) } min="1" max=(most) value=(level); }
                }
                div.field.short { label for="points" { "Extra " (build.currency) } input #points type="number" name="points" min="0" value=(build.given); }
            }
        }
    }
}

fn chosen(visit: &Visit, build: &Build<'_>) -> Markup {
    let (progression, id) = (build.actor.progression(), build.chosen.as_str());
    let outcome = html! { @for (level, message) in &build.outcomes { (ui::notice(level, ui::prose(message))) } };
    let Some(node) = progression.rules().node(id) else {
        return html! { (outcome) p.hint { "Choose a node in the graph." } };
    };
    let (rank, refund) = (progression.rank(id), progression.check_refund(id, Cascade::No));
    let path = progression.path_to(id).ok().filter(|path| path.purchases.len() > 1);
    html! {
            (outcome)
            h3 { @if node.name.is_empty() { (id) } @else { (node.name) " " small { (id) } } }
            p { "Rank " (rank) " of " (node.ranks) @if rank < node.ranks { ". The next costs " (node.cost.at(rank + 1)) " " (build.currency) } "." }
            @if !node.about.is_empty() { p.hint { (node.about) } }
            ul.plain {
                @for modifier in &node.modifiers { li { span { (modifier.stat) } b { (modifier.change) } } }
                (mechanics(build, id))
    @for ability in &node.grants { li { span { "Grants" } (ui::id_link(Section::Abilities, ability.as_str())) } }
            }
            div.actions {
                @if let Some(path) = path { a.button data-follow href=(build.link().with("path", id)) { "Buy the way here, for " (path.cost) } }
                @if rank > 0 && refund.is_err() { a.button data-follow href=(build.link().with("cascade", id)) { "Refund it, and all that needs it" } }
                @if build.nodes.len() > graph::MAX_NODES && visit.text("focus") != id { a.button href=(build.link_around(id)) { "Show around it" } }
                a.button href=(Link::edit(Section::Nodes, id)) { "Edit" }
            }
        }
}

/// What a node carries beside its plain modifiers. The node's own page has the details.
fn mechanics(build: &Build<'_>, id: &str) -> Markup {
    let id = CarrierId::Node(id.into());
    let Some(carrier) = build.actor.rules().mechanics().carriers.get(&id) else { return html! {} };
    html! {
        @if let Some(tooltip) = build.actor.tooltip(id.clone()) { li { span { (tooltip) } } }
        @for modifier in &carrier.modifiers { li { span { "Changes" } b { (modifier.stat) } } }
        @for adjustment in &carrier.adjusts { li { span { "Adjusts" } b { (adjustment.what) } } }
        @for trigger in &carrier.triggers { li { span { "Triggers on" } b { (trigger.on) } } }
    }
}

fn results(build: &Build<'_>) -> Markup {
    let changed = build.actor.stats().stats().filter_map(|(id, value)| {
        Some((id, build.bare.stat(id).filter(|was| *was != value)?, value))
    });
    let stats: Vec<_> = changed.map(|(id, was, value)| html! { tr { th.branch scope="row" { (id) } td.number { (ui::number(was)) } td.number { b { (ui::number(value)) } } } }).collect();
    let gained = build
        .actor
        .abilities()
        .iter()
        .filter(|it| build.bare.ability(it.id()).is_none_or(|was| was.rank() != it.rank()));
    html! {
        p { b #unspent { (build.actor.progression().points(build.currency)) } " " (build.currency) " unspent, after " (build.actor.progression().purchases().count()) " bought." }
        @if stats.is_empty() { p.hint { "No node has changed a stat yet." } } @else { (ui::table(&["Stat", ">Without", ">With"], stats)) }
        @for ability in gained { p { "Has " (ui::id_link(Section::Abilities, ability.id().as_str())) " at rank " (ability.rank()) "." } }
    }
}

fn finder(visit: &Visit, build: &Build<'_>) -> Markup {
    let progression = build.actor.progression();
    let about = |id: &&NodeId| {
        progression.rules().node(id).map(|node| {
            (
                id.to_string(),
                node.name.clone(),
                node.modifiers
                    .iter()
                    .map(|it| format!("{} {}", it.stat, it.change))
                    .collect::<Vec<_>>()
                    .join(", "),
            )
        })
    };
    let found = build
        .nodes
        .iter()
        .filter_map(about)
        .filter(|(id, name, gives)| visit.matches(&[id, name, gives]));
    html! {
        form.filter #finder action="/tree" data-live role="search" {
            (build.hidden(|name| name != "q"))
            input type="search" name="q" value=(visit.text("q")) placeholder="Filter by name or stat" aria-label="Filter by name or stat";
        }
        (Listing::new(visit, found).table(&["Node", "Name", "Gives", ">Rank"], |(id, name, gives)| html! {
            tr { th scope="row" { a.id href=(build.link_around(id)) { (id) } } td { (name) } td.wide.clipped { (gives) } td.number { (progression.rank(id)) } }
        }))
    }
}
