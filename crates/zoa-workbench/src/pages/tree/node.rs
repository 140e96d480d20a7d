//! One node, in words.

use maud::{Markup, html};
use zoa_content::Section;
use zoa_world::mechanics::CarrierId;
use zoa_world::progression::{Cascade, Node, NodeId};

use super::build::Build;
use crate::figures::counted;
use crate::ui::{self, Link, sentences};

/// It chooses the node, and buys nothing.
pub(super) fn link(build: &Build<'_>, id: &NodeId) -> Markup {
    html! { a.node-link href=(build.link_to(id)) data-node=(id) { (build.name(id)) } }
}

/// What each rank gives.
pub(super) fn gifts(build: &Build<'_>, id: &NodeId) -> Vec<String> {
    let mut gifts = Vec::new();
    if let Some(node) = build.actor.progression().rules().node(id) {
        gifts.extend(node.modifiers.iter().map(|it| format!("{} {}", it.stat, it.change)));
        gifts.extend(node.grants.iter().map(|ability| format!("Grants `{ability}`")));
    }
    let id = CarrierId::Node(id.clone());
    if let Some(carrier) = build.actor.rules().mechanics().carriers.get(&id) {
        gifts.extend(build.actor.tooltip(id));
        gifts.extend(carrier.modifiers.iter().map(sentences::modifier));
        gifts.extend(carrier.adjusts.iter().map(sentences::adjustment));
        gifts.extend(carrier.triggers.iter().map(sentences::trigger));
    }
    gifts
}

/// All that a search looks through.
pub(super) fn searched(build: &Build<'_>, id: &NodeId) -> String {
    let node = build.actor.progression().rules().node(id);
    let (about, is_start) = node.map_or(("", false), |node| (&node.about, node.start));
    format!(
        "{id} {} {about} {} {}",
        build.name(id),
        gifts(build, id).join(" "),
        if is_start { "start" } else { "" }
    )
}

fn reading(build: &Build<'_>, id: &NodeId, node: &Node) -> Markup {
    let rank = build.actor.progression().rank(id);
    html! {
        h3 { (build.name(id)) @if !node.name.is_empty() { " " small { (id) } } }
        p {
            "Rank " (rank) " of " (node.ranks)
            @if rank < node.ranks { ". The next costs " (node.cost.at(rank + 1)) " " (build.currency) } "."
        }
        @if !node.about.is_empty() { p.hint { (node.about) } }
        ul.gifts { @for gift in gifts(build, id) { li { (ui::prose(&gift)) } } }
    }
}

pub(super) fn hovered(build: &Build<'_>) -> Markup {
    let (progression, id) = (build.actor.progression(), NodeId::new(&build.chosen));
    let Some(node) = progression.rules().node(&id) else { return html! {} };
    let way = build.way_to(&id);
    let ids: Vec<_> =
        way.iter().flat_map(|way| &way.purchases).map(|step| step.node.as_str()).collect();
    html! {
        div data-way=(serde_json::json!(ids).to_string()) {
            (reading(build, &id, node))
            @match (&way, progression.check_buy(&id)) {
                (Some(way), _) => p.way {
                    "The way here is " (counted(way.purchases.len(), "rank", "ranks")) ", for " (way.cost) " " (build.currency) "."
                },
                (None, Err(why)) if progression.rank(&id) < node.ranks => p.hint { "It " (build.in_words(why)) "." },
                _ => {},
            }
        }
    }
}

pub(super) fn chosen(build: &Build<'_>) -> Markup {
    let (progression, id) = (build.actor.progression(), NodeId::new(&build.chosen));
    let outcomes = html! { @for (level, message) in &build.outcomes { (ui::notice(level, ui::prose(message))) } };
    let Some(node) = progression.rules().node(&id) else {
        return html! { (outcomes) p.hint { "Choose a node in the graph, or find one." } };
    };
    let action = |verb: &str, text: &str| {
        html! { a.button id={ "do-" (verb) } data-follow href=(build.link().with(verb, &id)) { (text) } }
    };
    let next = super::graph::neighbours_of(build, &id);
    html! {
        (outcomes)
        (reading(build, &id, node))
        div.actions {
            @if let Some(way) = build.way_to(&id) { (action("path", &format!("Buy the way here, for {}", way.cost))) }
            @else if progression.rank(&id) < node.ranks { (action("buy", "Buy a rank")) }
            @match progression.check_refund(&id, Cascade::No) {
                _ if progression.rank(&id) == 0 => {},
                Ok(_) => (action("refund", "Refund a rank")),
                Err(_) => (action("cascade", "Refund it, and all that needs it")),
            }
            a.button href=(Link::edit(Section::Nodes, id.as_str())) { "Edit" }
        }
        @if !next.is_empty() {
            div.hint.next { "Next to it: " (ui::at_most(&next, 8, |some| html! { @for id in some { (link(build, id)) " " } })) }
        }
    }
}
