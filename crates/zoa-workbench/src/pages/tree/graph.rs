//! A tree, or the part of it around one node, as boxes and lines.

use std::collections::HashMap;

use indexmap::IndexMap;
use maud::{Markup, html};
use zoa_world::progression::{Node, NodeId};

use super::build::Build;
use crate::charts::{clipped, layout};
use crate::visit::Visit;

pub(super) const MAX_NODES: usize = 48;
const BOX: (usize, usize) = (148, 42);
const CELL: (usize, usize) = (184, 58);

/// From what comes first to what comes after, with its class.
fn edges<'a>(
    id: &'a NodeId,
    node: &'a Node,
) -> impl Iterator<Item = (&'a NodeId, &'a NodeId, &'static str)> {
    let needs = [(&node.requires, "needs"), (&node.requires_any, "needs any")].into_iter();
    let needs = needs
        .flat_map(move |(nodes, class)| nodes.0.iter().map(move |(other, _)| (other, id, class)));
    let others = [(&node.links, "link"), (&node.excludes, "excludes")].into_iter();
    needs.chain(
        others.flat_map(move |(nodes, class)| nodes.iter().map(move |other| (id, other, class))),
    )
}

pub(super) fn draw(visit: &Visit, build: &Build<'_>) -> Markup {
    let (progression, rules) = (build.actor.progression(), build.actor.progression().rules());
    let nodes: IndexMap<_, _> =
        build.nodes.iter().filter_map(|id| Some((*id, rules.node(id)?))).collect();
    let all = nodes.iter().flat_map(|(id, node)| edges(id, node));
    let all: Vec<_> = all
        .filter_map(|(from, to, class)| {
            Some((nodes.get_index_of(from)?, nodes.get_index_of(to)?, class))
        })
        .collect();
    let mut neighbours = vec![Vec::new(); nodes.len()];
    for (from, to, _) in all.iter().filter(|edge| edge.2 != "excludes") {
        neighbours[*from].push(*to);
        neighbours[*to].push(*from);
    }
    let is_linked = |index: usize| {
        all.iter().any(|edge| edge.2 == "link" && (edge.0 == index || edge.1 == index))
    };
    let is_first = |index: &usize| {
        nodes[*index].start
            || (nodes[*index].requires.0.is_empty()
                && nodes[*index].requires_any.0.is_empty()
                && !is_linked(*index))
    };
    let starts = (0..nodes.len()).filter(is_first);
    let steps = match nodes.len() > MAX_NODES {
        true => {
            let focus = nodes
                .get_index_of(&NodeId::new(visit.text("focus")))
                .or_else(|| starts.max_by_key(|index| neighbours[*index].len()));
            layout::nearest(&neighbours, [focus.unwrap_or(0)], MAX_NODES)
        }
        false => {
            let mut reached = layout::nearest(&neighbours, starts, MAX_NODES);
            (0..nodes.len()).for_each(|index| _ = reached.entry(index).or_insert(0));
            reached
        }
    };
    // A link has no direction of its own, so it leads away from the start.
    let shown = all.iter().filter_map(|&(from, to, class)| {
        let (a, b) = (steps.get(&from)?, steps.get(&to)?);
        Some((
            if class == "link" && a > b { (to, from) } else { (from, to) },
            class,
            class.starts_with("needs") || (class == "link" && a != b),
        ))
    });
    let shown: Vec<_> = shown.collect();
    let ordering = shown.iter().filter(|edge| edge.2).map(|edge| edge.0).collect::<Vec<_>>();
    let cells = layout::cells(&steps.keys().copied().collect::<Vec<_>>(), &ordering);
    let at: HashMap<_, _> = cells
        .iter()
        .map(|(index, (column, row))| (*index, (16 + column * CELL.0, 18 + row * CELL.1)))
        .collect();
    let size = cells.values().fold((0, 0), |(width, height), (column, row)| {
        (width.max(40 + column * CELL.0 + BOX.0), height.max(34 + row * CELL.1 + BOX.1))
    });
    let (link, is_owned) = (build.link(), |index: usize| progression.rank(build.nodes[index]) > 0);
    html! {
        div.graph #graph tabindex="0" aria-label="The graph" {
            svg #nodes data-swap width=(size.0) height=(size.1) {
                @for ((from, to), class, _) in &shown {
                    path.owned[is_owned(*from) && is_owned(*to)].edge.(class) d=(line(at[from], at[to])) {}
                }
                @for (index, (id, node)) in steps.keys().filter_map(|index| Some((index, nodes.get_index(*index)?))) {
                    @let (rank, verdict, name) = (progression.rank(id), progression.check_buy(id), if node.name.is_empty() { id.as_str() } else { &node.name });
                    @let about = format!("{name}: rank {rank} of {}. {}", node.ranks, verdict.as_ref().map_or_else(|why| format!("Cannot be bought: {why}"), |()| "Buy a rank".into()));
                    g.node.owned[rank > 0].open[verdict.is_ok()].chosen[**id == build.chosen] transform={ "translate(" (at[index].0) " " (at[index].1) ")" } {
                        a id={ "buy-" (id) } data-follow href=(link.clone().with("buy", id)) aria-label=(about) {
                            title { (about) }
                            rect width=(BOX.0) height=(BOX.1) rx="7" {}
                            text x="10" y="17" { (clipped(name, 20)) }
                            text.minor x="10" y="33" { (rank) "/" (node.ranks) @if rank < node.ranks { " · costs " (node.cost.at(rank + 1)) } @if node.start { " · start" } }
                        }
                        @if rank > 0 {
                            a.small id={ "refund-" (id) } data-follow href=(link.clone().with("refund", id)) aria-label={ "Refund a rank of " (name) } { circle cx=(BOX.0 - 2) cy="2" r="9" {} text x=(BOX.0 - 2) y="6" { "−" } }
                        }
                        @if neighbours[*index].iter().any(|other| !steps.contains_key(other)) {
                            a.small href=(build.link_around(id.as_str())) aria-label={ "Show around " (name) } { title { "Show around it" } circle cx=(BOX.0 + 2) cy=(BOX.1 - 8) r="9" {} text x=(BOX.0 + 2) y=(BOX.1 - 4) { "›" } }
                        }
                    }
                }
            }
        }
        p.legend {
            span { span.swatch.owned {} "bought" } span { span.swatch.open {} "can be bought" } span { "a dashed line: any one will do" } span.error { "a red line: not both" }
            @if nodes.len() > steps.len() { span { (steps.len()) " of " (nodes.len()) " nodes; › shows more" } }
        }
    }
}

fn line(a: (usize, usize), b: (usize, usize)) -> String {
    let ((x, y), (to_x, to_y)) = (a.min(b), a.max(b));
    let (right, y, to_y, bend) = (x + BOX.0, y + BOX.1 / 2, to_y + BOX.1 / 2, CELL.0 - BOX.0);
    let curve = |(x, y), to_y| format!("C{0} {y} {0} {to_y} {1} {to_y}", x + bend / 2, x + bend);
    match (to_x - x) / CELL.0 {
        0 => format!("M{right} {y}C{0} {y} {0} {to_y} {right} {to_y}", right + 24),
        1 => format!("M{right} {y}{}", curve((right, y), to_y)),
        // Between two rows, so that it does not seem to touch the nodes on its way.
        _ => {
            let lane = to_y - CELL.1 / 2;
            format!(
                "M{right} {y}{}H{}{}",
                curve((right, y), lane),
                to_x - bend,
                curve((to_x - bend, lane), to_y)
            )
        }
    }
}
