//! A whole tree as one drawing. A script pans and zooms it without asking for anything.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt::Write;
use std::sync::Arc;

use indexmap::IndexSet;
use maud::{Markup, html};
use zoa_world::progression::{Node, NodeId};
use zoa_world::stats::amount::{max, min};

use super::build::Build;
use crate::charts::clipped;
use crate::charts::layout::{Graph, Point};
use crate::site::lock;
use crate::visit::Visit;

/// With more, the Tab key would take too long through them. Each is then reached from its neighbours.
const MAX_TAB_STOPS: usize = 60;
const MARGIN: f64 = 90.0;

/// From what comes first to what comes after, with its class.
fn edges_of<'a>(
    id: &'a NodeId,
    node: &'a Node,
) -> impl Iterator<Item = (&'a NodeId, &'a NodeId, &'static str)> {
    let needs = [(&node.requires, "needs"), (&node.requires_any, "any")].into_iter();
    let needs = needs
        .flat_map(move |(nodes, class)| nodes.0.iter().map(move |(other, _)| (other, id, class)));
    let others = [(&node.links, "link"), (&node.excludes, "excludes")].into_iter();
    needs.chain(
        others.flat_map(move |(nodes, class)| nodes.iter().map(move |other| (id, other, class))),
    )
}

/// By their places among the tree's nodes. Those to another tree are left out.
fn edges(build: &Build<'_>) -> Vec<(usize, usize, &'static str)> {
    let rules = build.actor.progression().rules();
    let places: HashMap<_, _> =
        build.nodes.iter().zip(0..).map(|(id, place)| (*id, place)).collect();
    let all = build.nodes.iter().filter_map(|id| Some(edges_of(id, rules.node(*id)?))).flatten();
    let all = all.filter_map(|(from, to, class)| {
        let (from, to) = (*places.get(from)?, *places.get(to)?);
        // These go both ways, and either end or both may name the other.
        let is_turned = ["link", "excludes"].contains(&class) && from > to;
        Some(if is_turned { (to, from, class) } else { (from, to, class) })
    });
    IndexSet::<_>::from_iter(all).into_iter().collect()
}

pub(super) fn neighbours_of<'a>(build: &Build<'a>, id: &NodeId) -> Vec<&'a NodeId> {
    let joined = edges(build).into_iter().filter(|(.., class)| *class != "excludes");
    let both_ways = joined.flat_map(|(from, to, _)| [(from, to), (to, from)]);
    let others: IndexSet<_> =
        both_ways.filter(|(own, _)| build.nodes[*own] == id).map(|(_, other)| other).collect();
    others.into_iter().map(|other| build.nodes[other]).collect()
}

fn places(visit: &Visit, build: &Build<'_>, edges: &[(usize, usize, &str)]) -> Arc<[Point]> {
    let lay_out = || {
        let rules = build.actor.progression().rules();
        let of_class = |classes: &[&str]| {
            edges
                .iter()
                .filter(|edge| classes.contains(&edge.2))
                .map(|edge| (edge.0, edge.1))
                .collect()
        };
        let is_start =
            |place: &usize| rules.node(build.nodes[*place]).is_some_and(|node| node.start);
        let graph = Graph {
            positions: build
                .nodes
                .iter()
                .map(|id| visit.editor.pack()?.position((*id).clone()))
                .collect(),
            needs: of_class(&["needs", "any"]),
            links: of_class(&["link"]),
            starts: (0..build.nodes.len()).filter(is_start).collect(),
        };
        graph.lay_out().into_iter().map(|point| point.map(f64::round)).collect()
    };
    Arc::clone(lock(&visit.plays().layouts).entry(build.tree.to_string()).or_insert_with(lay_out))
}

pub(super) fn draw(visit: &Visit, build: &Build<'_>, found: &[&NodeId]) -> Markup {
    let edges = edges(build);
    let at = places(visit, build, &edges);
    let ends = |axis: usize| {
        let all = || at.iter().map(|point| point[axis]);
        (all().fold(f64::MAX, min) - MARGIN, all().fold(f64::MIN, max) + MARGIN)
    };
    let ((left, right), (top, bottom)) = (ends(0), ends(1));
    let whole = format!("{left} {top} {} {}", right - left, bottom - top);
    let found: HashSet<_> = found.iter().copied().collect();
    html! {
        div.graph #graph data-whole=(whole) {
            svg #view data-client viewBox=(whole) tabindex="0" role="group"
                aria-label="The tree. Arrow keys pan it, and plus and minus zoom." {
                g #edges { @for (class, path) in lines(build, &edges, &at) { path class={ "edge " (class) } d=(path) {} } }
                g #way data-client data-own {}
                g #nodes { @for (id, point) in build.nodes.iter().zip(at.iter()) { (node(build, id, *point, found.contains(id))) } }
            }
            div.hovered #hovered data-client data-own hidden {}
        }
        p.legend {
            span { span.swatch.owned {} "bought" }
            span { span.swatch.open {} "can be bought" }
            span { span.swatch.found {} "found" }
            span { "a thick ring: a start" }
            span { "a dashed line: any one will do" }
            span.error { "a red line: not both" }
            span { (crate::figures::counted(at.len(), "node", "nodes")) }
        }
    }
}

/// One path for each class of them, which draws far faster than one for each.
fn lines(
    build: &Build<'_>,
    edges: &[(usize, usize, &'static str)],
    at: &[Point],
) -> BTreeMap<String, String> {
    let is_owned = |place: usize| build.actor.progression().rank(build.nodes[place]) > 0;
    let mut paths = BTreeMap::<String, String>::new();
    for &(from, to, class) in edges {
        let class =
            if is_owned(from) && is_owned(to) { format!("owned {class}") } else { class.into() };
        let ([x, y], [to_x, to_y]) = (at[from], at[to]);
        // One along a row or a column bows, so that it does not seem to touch the nodes on its way.
        let is_long =
            (x == to_x && (y - to_y).abs() > 100.0) || (y == to_y && (x - to_x).abs() > 250.0);
        let bow = if is_long || class == "excludes" { 0.12 } else { 0.0 };
        let middle = [(x + to_x) / 2.0 + bow * (to_y - y), (y + to_y) / 2.0 - bow * (to_x - x)]
            .map(f64::round);
        let path = paths.entry(class).or_default();
        // Writing to a string cannot fail.
        _ = match bow == 0.0 {
            true => write!(path, "M{x} {y}L{to_x} {to_y}"),
            false => write!(path, "M{x} {y}Q{} {} {to_x} {to_y}", middle[0], middle[1]),
        };
    }
    paths
}

fn node(build: &Build<'_>, id: &NodeId, [x, y]: Point, is_found: bool) -> Markup {
    let progression = build.actor.progression();
    let Some(node) = progression.rules().node(id) else { return html! {} };
    let (rank, name) = (progression.rank(id), build.name(id));
    let is_chosen = *id == build.chosen;
    let stop = if is_chosen || build.nodes.len() <= MAX_TAB_STOPS { "0" } else { "-1" };
    html! {
        g.node.owned[rank > 0].open[progression.check_buy(id).is_ok()].start[node.start].found[is_found].chosen[is_chosen]
            id={ "node-" (id) } data-id=(id) transform={ "translate(" (x) " " (y) ")" } {
            circle id={ "buy-" (id) } r="16" role="button" tabindex=(stop) aria-label={ (name) ", rank " (rank) " of " (node.ranks) } {}
            text y="31" { (clipped(name, 17)) }
            @if node.ranks > 1 { text.rank y="4" { (rank) "/" (node.ranks) } }
            @if rank > 0 {
                g.refund {
                    circle id={ "refund-" (id) } cx="17" cy="-15" r="8" role="button" tabindex=(stop) aria-label={ "Refund a rank of " (name) } {}
                    text x="17" y="-11" { "−" }
                }
            }
        }
    }
}
