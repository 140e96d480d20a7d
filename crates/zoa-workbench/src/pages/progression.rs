use maud::{Markup, html};
use zoa_content::Section;
use zoa_content::editor::Definition;

use super::editing::Editing;
use super::lists::none_yet;
use crate::charts;
use crate::figures::{counted, grouped};
use crate::ui::{self, Frame, Link, Listing, card, written};
use crate::visit::{Reply, Visit};

pub(super) fn page(visit: &Visit) -> Reply {
    let frame = Frame::new(visit, "Progression")
        .about("Experience tracks, and the trees that their points buy.")
        .actions(html! { (ui::new_button(Section::Trees)) (ui::new_button(Section::Tracks)) });
    let trees: Vec<_> = visit.definitions(Section::Trees).collect();
    let trees = match trees.len() {
        0 => none_yet(Section::Trees),
        _ => card("Trees", ui::at_most(&trees, 20, |some| tree_table(visit, some))),
    };
    let Some(rules) = visit.rules().map(|rules| rules.progression()) else {
        return frame.around(
            html! { (trees) section.card { (ui::needs_rules(visit, "Curves and graphs")) } },
        );
    };
    let tracks = Listing::new(visit, rules.track_ids());
    let curves = html! {
        div.tiles.large {
            @for track in tracks.shown() {
                (card(ui::id_link(Section::Tracks, track.as_str()), curve(rules.totals(*track).unwrap_or_default())))
            }
        }
    };
    frame.around(html! {
        (trees)
        @if tracks.shown().is_empty() { (none_yet(Section::Tracks)) } @else { (tracks.around(curves)) }
    })
}

fn nodes<'a>(visit: &'a Visit, tree: &'a str) -> impl Iterator<Item = &'a Definition> {
    visit.definitions(Section::Nodes).filter(move |node| node.tree() == Some(tree))
}

pub(super) fn new_node(tree: &str) -> Link {
    Link::to("/new/nodes").with("tree", tree)
}

fn tree_table(visit: &Visit, trees: &[&Definition]) -> Markup {
    let row = |tree: &&Definition| {
        html! {
            tr {
                th scope="row" { a.id href=(Link::to("/tree").with("id", &tree.id)) { (tree.id) } }
                td.number { (counted(nodes(visit, &tree.id).count(), "node", "nodes")) }
                td.wide { (written(tree.keys.get("currency"))) }
                td.pair {
                    a.button href=(Link::to("/tree").with("id", &tree.id)) { "Try a build" } " "
                    a.button href=(new_node(&tree.id)) { "Add a node" } " "
                    a.button href=(visit.link("edit", tree)) { "Edit" }
                }
            }
        }
    };
    ui::table(&["Tree", ">Size", "Paid in", ""], trees.iter().map(row))
}

/// A new node has to go into one.
pub(super) fn choose_tree(visit: &Visit) -> Reply {
    let link = |tree: &Definition| new_node(&tree.id).with("id", visit.text("id"));
    let trees: Vec<_> = visit.definitions(Section::Trees).collect();
    let frame = Frame::new(visit, "New node").under(Section::Nodes);
    match trees[..] {
        [] => frame.about("A node lies in a tree.").around(none_yet(Section::Trees)),
        [only] => Reply::GoTo(link(only)),
        _ => frame.around(card(
            "In which tree?",
            html! {
                ul.plain { @for tree in trees { li { a.id href=(link(tree)) { (tree.id) } } } }
            },
        )),
    }
}

/// For the page of a tree.
pub(super) fn nodes_of(editing: &Editing<'_>) -> Markup {
    let visit = editing.visit;
    let Some(tree) = editing.definition else {
        return card("Its nodes", html! { p.hint { "Save the tree, and then add them." } });
    };
    let nodes: Vec<_> = nodes(visit, &tree.id).collect();
    let list = |some: &[&Definition]| {
        html! {
            ul.references {
                @for node in some { li { (ui::definition_link(visit, node)) " " small { (written(node.keys.get("name"))) } } }
            }
        }
    };
    card(
        "Its nodes",
        html! {
            (ui::at_most(&nodes, 20, list))
            div.actions { a.button #add-node href=(new_node(&tree.id)) { "Add a node" } }
        },
    )
}

fn curve(totals: &[u64]) -> Markup {
    html! {
        p.hint {
            (counted(totals.len(), "level", "levels")) ", and "
            (grouped(totals.last().copied().unwrap_or(0))) " experience in all."
        }
        (charts::curve(totals))
    }
}

pub(super) fn preview(editing: &Editing<'_>) -> Markup {
    let totals = editing.rules().and_then(|rules| rules.progression().totals(editing.form.id()));
    let body = html! {
        div #curve data-swap {
            @match totals {
                Some(totals) => { (curve(totals)) (levels(totals)) },
                None => p.empty { "The curve is drawn once the track is valid." },
            }
        }
    };
    card("Its levels", body)
}

fn levels(totals: &[u64]) -> Markup {
    let row = |(position, total): (usize, &u64)| {
        html! {
            tr {
                th.number scope="row" { (position + 1) }
                td.number { (grouped(*total)) }
                td.number { @if let Some(next) = totals.get(position + 1) { (grouped(next - total)) } }
            }
        }
    };
    html! {
        div.tall #levels tabindex="0" {
            (ui::table(&[">Level", ">Total", ">To the next"], totals.iter().enumerate().map(row)))
        }
    }
}
