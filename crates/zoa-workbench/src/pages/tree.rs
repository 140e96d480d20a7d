//! Trying builds on a tree. The build lives in the address, so it can be bookmarked, and Back undoes.

mod build;
mod graph;
mod node;

use axum::http::StatusCode;
use build::Build;
use indexmap::IndexMap;
use maud::{Markup, html};
use zoa_content::Section;
use zoa_world::progression::NodeId;

use super::inspector::stat_changes;
use super::progression::new_node;
use crate::figures::counted;
use crate::ui::{self, Frame, Link, Listing, card};
use crate::visit::{Reply, Visit};

pub(super) fn page(visit: &Visit) -> Reply {
    let tree = visit.text("id");
    let actions = html! {
        a.button href=(Link::to("/tree").with("id", tree)) { "Start again" }
        a.button href=(Link::edit(Section::Trees, tree)) { "Edit the tree" }
        a.button.primary #add-node href=(new_node(tree)) { "Add a node" }
    };
    let frame = Frame::new(visit, tree).under(Section::Trees).script("tree").actions(actions);
    let Some(rules) = visit.rules() else { return frame.around(ui::needs_rules(visit, "Builds")) };
    let Some(build) = Build::of(visit, rules) else { return super::not_found(visit) };
    if build.nodes.is_empty() {
        let how = html! { a href=(new_node(tree)) { "Add the first" } "." };
        return frame.around(html! { section.card { (ui::empty("It has no nodes yet", how)) } });
    }
    let is_found = |id: &&NodeId| {
        !visit.text("q").trim().is_empty() && visit.matches(&[&node::searched(&build, id)])
    };
    let found: Vec<_> = build.nodes.iter().copied().filter(is_found).collect();
    let about = "Point at a node to read it. Click to buy a rank, or with Shift the whole way there. Nothing here changes a file.";
    frame.about(about).address(build.link()).around(html! {
        div.split.broad {
            div {
                section.card.flush.map { (toolbar(visit, &build)) (graph::draw(visit, &build, &found)) }
                div #found { @if !visit.text("q").trim().is_empty() { (card("Found", finder(visit, &build, found))) } }
            }
            div {
                div #node { (card("The node", node::chosen(&build))) }
                div #result { (card("The build", results(&build))) }
                (card("Means", means(&build)))
            }
        }
    })
}

/// What pointing at a node shows, with the way there.
pub(super) fn hover(visit: &Visit) -> Reply {
    match visit.rules().and_then(|rules| Build::of(visit, rules)) {
        Some(build) => Reply::Page(StatusCode::OK, node::hovered(&build).into_string()),
        None => Reply::Page(StatusCode::NOT_FOUND, String::new()),
    }
}

fn toolbar(visit: &Visit, build: &Build<'_>) -> Markup {
    html! {
        div.toolbar {
            form #finder action="/tree" data-live role="search" {
                (build.hidden(|name| name != "q"))
                input #q type="search" name="q" value=(visit.text("q")) data-resets="page"
                    placeholder="Find by name or stat" aria-label="Find by name or stat";
            }
            button #zoom-out aria-label="Zoom out" title="Zoom out" { "−" }
            button #zoom-in aria-label="Zoom in" title="Zoom in" { "+" }
            button #fit { "Show all" }
        }
    }
}

fn means(build: &Build<'_>) -> Markup {
    html! {
        form #means action="/tree" data-live {
            (build.hidden(|name| !name.starts_with("level.") && name != "points"))
            div.line {
                @for (track, level, most) in &build.levels {
                    div.field.short {
                        label for={ "level-" (track) } { "Level of " (track) }
                        input id={ "level-" (track) } type="number" name={ "level." (track) } min="1" max=(most) value=(level);
                    }
                }
                div.field.short {
                    label for="points" { "Extra " (build.currency) }
                    input #points type="number" name="points" min="0" value=(build.given);
                }
            }
        }
    }
}

fn results(build: &Build<'_>) -> Markup {
    let progression = build.actor.progression();
    let mut owned = IndexMap::<NodeId, (u32, u64)>::new();
    for purchase in progression.purchases() {
        let cost =
            progression.rules().node(&purchase.node).map_or(0, |node| node.cost.at(purchase.rank));
        let (ranks, spent) = owned.entry(purchase.node).or_default();
        *ranks += 1;
        *spent = spent.saturating_add(cost);
    }
    let spent = owned.values().fold(0, |all: u64, (_, spent)| all.saturating_add(*spent));
    let rows = owned.iter().map(|(id, (ranks, spent))| {
        html! { tr { th.branch scope="row" { (node::link(build, id)) } td.number { (ranks) } td.number { (spent) } } }
    });
    let starts = build
        .nodes
        .iter()
        .filter(|id| progression.rules().node(**id).is_some_and(|node| node.start));
    let starts: Vec<_> = starts.collect();
    html! {
        p {
            b #unspent { (progression.points(build.currency)) } " " (build.currency) " unspent, after "
            (progression.purchases().count()) " bought."
        }
        (stat_changes(&build.bare, &build.actor, ["Without", "With"]))
        @if !owned.is_empty() {
            h3 #cost { (counted(owned.len(), "node", "nodes")) ", for " (spent) " " (build.currency) }
            div.tall #owned { (ui::table(&["Node", ">Ranks", ">Cost"], rows)) }
        }
        @if !starts.is_empty() {
            h3 { "Starts" }
            div #starts { (ui::at_most(&starts, 12, |some| html! { @for id in some { (node::link(build, id)) " " } })) }
        }
    }
}

fn finder(visit: &Visit, build: &Build<'_>, found: Vec<&NodeId>) -> Markup {
    Listing::new(visit, found).table(&["Node", "Gives", ">Rank"], |id| {
        html! {
            tr {
                th scope="row" { (node::link(build, id)) }
                td.wide { (ui::prose(&node::gifts(build, id).join("; "))) }
                td.number { (build.actor.progression().rank(*id)) }
            }
        }
    })
}
