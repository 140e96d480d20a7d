//! Finds requirements that go in a circle, and nodes that can never be bought.

use std::collections::BTreeSet;

use zoa_stats::fault::{Review, chain_depths};

use super::torn::torn;
use crate::build::{Build, Means};
use crate::openings::Openings;
use crate::tables::Tables;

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

    // That is an error already, and buying each of those ranks could take minutes.
    if tables.nodes.values().any(|it| it.node.ranks > super::MAX_RANKS) {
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

/// Every other requirement only gets easier as more is bought, so the order does not matter.
fn buy_everything<'a>(build: Build<'a>, never: &BTreeSet<usize>) -> Build<'a> {
    let mut waiting: Vec<_> = (0..build.tables.nodes.len()).collect();
    let mut openings = Openings::new(build);
    while let Some(node) = waiting.pop() {
        while !never.contains(&node) && openings.is_open(node) {
            openings.buy(node, &mut waiting);
        }
    }
    openings.into_build()
}
