//! Finds requirements that go in a circle, and nodes that can never be bought.

use std::collections::BTreeSet;

use zoa_stats::fault::{Review, chain_depths};

use super::Tables;
use crate::build::{Build, Means};

pub(super) fn review(tables: &Tables, at_trees: &Review<'_>) {
    let at_node = |index: usize, record: &dyn Fn(&Review<'_>)| {
        let (id, known) = tables.nodes.at(index);
        record(&at_trees.key(tables.trees.at(known.tree).0).key("nodes").key(id));
    };
    let links: Vec<Vec<_>> = tables
        .nodes
        .values()
        .map(|it| it.requires.iter().map(|(node, _)| *node).collect())
        .collect();
    let mut has_cycle = false;
    chain_depths(
        &links,
        usize::MAX,
        |index| tables.nodes.at(index).0.as_str(),
        |index, message| {
            has_cycle = true;
            at_node(index, &|at| at.key("requires").error(message.as_str()));
        },
    );
    // A mistyped link would make all that lies behind it look out of reach.
    if has_cycle || at_trees.has_undefined::<crate::kind::Node>() {
        return;
    }

    let torn = torn(tables);
    let levels = tables.tracks.values().map(|known| known.totals.len() as u32).collect();
    let means = Means { levels: Some(levels), points: None, heeds_excludes: false };
    let build = buy_everything(Build::new(tables, &means), &torn);
    for index in
        (0..tables.nodes.len()).filter(|&index| build.rank(index) < tables.node(index).node.ranks)
    {
        let why = match build.check(index) {
            Err(lack) if !torn.contains(&index) => lack.explain(&build, index).to_string(),
            _ => "requires nodes that exclude each other, or itself".into(),
        };
        let what = if build.rank(index) == 0 {
            "it".into()
        } else {
            format!("its rank {}", build.rank(index) + 1)
        };
        at_node(index, &|at| {
            at.warn("unreachable-node", format!("no build can reach {what}, since it {why}"))
        });
    }
}

/// The nodes that cannot be held without both sides of an exclusion.
fn torn(tables: &Tables) -> BTreeSet<usize> {
    let leaning_on = |root: usize| {
        let (mut found, mut waiting) = (BTreeSet::from([root]), vec![root]);
        while let Some(node) = waiting.pop() {
            let requires_it =
                |other: &&usize| tables.node(**other).requires.iter().any(|(it, _)| *it == node);
            waiting.extend(
                tables
                    .node(node)
                    .opens
                    .iter()
                    .filter(requires_it)
                    .filter(|other| found.insert(**other)),
            );
        }
        found
    };
    let pairs = tables
        .nodes
        .values()
        .enumerate()
        .flat_map(|(a, it)| it.excludes.iter().map(move |b| (a, *b)));
    pairs.filter(|(a, b)| a < b).flat_map(|(a, b)| &leaning_on(a) & &leaning_on(b)).collect()
}

/// Every other requirement only gets easier as more is bought, so the order does not matter.
fn buy_everything<'a>(mut build: Build<'a>, never: &BTreeSet<usize>) -> Build<'a> {
    let tables = build.tables;
    let mut waiting: Vec<_> = (0..tables.nodes.len()).collect();
    let mut gated: Vec<_> =
        waiting.iter().copied().filter(|&index| tables.node(index).node.spent > 0).collect();
    while !waiting.is_empty() {
        while let Some(index) = waiting.pop() {
            let before = build.rank(index);
            while !never.contains(&index) && build.check(index).is_ok() {
                build.buy(index);
            }
            if build.rank(index) > before {
                waiting.extend(&tables.node(index).opens);
            }
        }
        waiting.extend(gated.extract_if(.., |index| build.check(*index).is_ok()));
    }
    build
}
