//! The purchases that lead to a node.
//!
//! The cheapest way through links, choices, gates and exclusions together is a hard problem. This
//! finds the cheapest through requirements or links alone, and otherwise a good one.

mod cheapest;
mod fillers;

use std::collections::BTreeSet;

use cheapest::cheapest;
use fillers::Fillers;
use zoa_stats::AsId;

use crate::build::{Build, Lack, Means, Purchase};
use crate::openings::Openings;
use crate::tables::find;
use crate::{NodeRank, ProgressionRefusal, ProgressionRules, kind};

/// How many sets of nodes to do without are tried, where exclusions or gates spoil the cheapest way.
const MAX_TRIES: usize = 256;

/// Purchases that lead to a node, in a legal order, whatever the points and levels.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Path {
    /// The ranks to buy. It is empty if the node is held.
    pub purchases: Vec<NodeRank>,
    /// What they cost in all.
    pub cost: u64,
}

impl ProgressionRules {
    /// The path to a node from these nodes and no other start, or with none from any start.
    ///
    /// A node that is listed twice is held at rank 2.
    ///
    /// # Errors
    /// If a node is unknown, one that is held excludes the way, or no path is found.
    pub fn path_from(
        &self,
        owned: impl IntoIterator<Item = impl AsId<kind::Node>>,
        node: impl AsId<kind::Node>,
    ) -> Result<Path, ProgressionRefusal> {
        let owned = owned.into_iter().map(|id| Ok((find(&self.0.nodes, id)?, 1)));
        let owned = owned.collect::<Result<Vec<_>, _>>()?;
        let is_start = |index: &usize| !owned.is_empty() && self.0.node(*index).node.start;
        self.path(&owned, (0..self.0.nodes.len()).filter(is_start).collect(), node)
    }

    pub(crate) fn path(
        &self,
        held: &[Purchase],
        mut banned: BTreeSet<usize>,
        node: impl AsId<kind::Node>,
    ) -> Result<Path, ProgressionRefusal> {
        let (goal, means) = (
            find(&self.0.nodes, node)?,
            Means { levels: None, points: None, heeds_excludes: true },
        );
        let start = Build::holding(&self.0, &means, held);
        banned.remove(&goal);
        let off_limits = banned.clone();
        banned.extend(
            held.iter()
                .map(|(node, _)| *node)
                .chain([goal])
                .flat_map(|node| &self.0.node(node).excludes),
        );

        best_path(&start, &banned, goal).ok_or_else(|| match rival(&start, &off_limits, goal) {
            Some(by) => Lack::Excluded(by).explain(&start, goal),
            None => ProgressionRefusal::NoPath,
        })
    }
}

/// Tries the cheapest way, and where that fails, the ways that do without a node that is to blame.
fn best_path(start: &Build<'_>, banned: &BTreeSet<usize>, goal: usize) -> Option<Path> {
    let openings = Openings::new(start.clone());
    let always_banned = flags(start, banned);
    // For each try to come, the nodes that it also does without.
    let mut waiting = vec![Vec::<usize>::new()];
    let mut best = None::<Path>;
    for tries_left in (0..MAX_TRIES).rev() {
        let Some(avoided) = waiting.pop() else { break };
        let mut is_banned = always_banned.clone();
        for &node in &avoided {
            is_banned[node] = true;
        }
        let Some(wanted) = cheapest(start, &is_banned, goal) else { continue };
        match buy(openings.clone(), &wanted, &is_banned) {
            Ok(path) => best = best.into_iter().chain([path]).min_by_key(|path| path.cost),
            Err(mut culprits) => {
                culprits.retain(|node| *node != goal);
                // The last is tried first, so the others would never get their turn.
                for &node in &culprits[culprits.len().saturating_sub(tries_left)..] {
                    waiting.push([&avoided[..], &[node]].concat());
                }
            }
        }
    }
    best
}

/// For each node, whether it is one of these.
fn flags(build: &Build<'_>, nodes: &BTreeSet<usize>) -> Vec<bool> {
    (0..build.tables.nodes.len()).map(|node| nodes.contains(&node)).collect()
}

/// A held node that excludes the goal, or a step of the cheapest way to it.
fn rival(build: &Build<'_>, banned: &BTreeSet<usize>, goal: usize) -> Option<usize> {
    let way = cheapest(build, &flags(build, banned), goal)?;
    let excluded = way.iter().rev().flat_map(|(node, _)| &build.tables.node(*node).excludes);
    excluded.copied().find(|other| build.rank(*other) > 0)
}

/// Buys them, and whatever is cheapest to get past a gate. If that fails, it says which nodes to blame.
fn buy(
    mut openings: Openings<'_>,
    wanted: &[Purchase],
    is_banned: &[bool],
) -> Result<Path, Vec<usize>> {
    let tables = openings.build().tables;
    let mut fillers = Fillers::new(tables, wanted, is_banned);
    // The nodes that have opened or gained a rank since a filler was last chosen.
    let mut changed: Vec<_> = (0..tables.nodes.len()).collect();
    let mut fillers_with_rivals = Vec::new();
    let mut purchases = Vec::new();
    let mut cost = 0_u64;
    for &(node, rank) in wanted {
        while openings.build().rank(node) < rank {
            if let Some(rival) = openings.held_rival(node) {
                return Err(vec![node, rival]);
            }
            let mut next = node;
            if !openings.is_open(node) {
                for other in changed.drain(..) {
                    fillers.consider(other, &openings);
                }
                let Some(filler) = fillers.best(tables.node(node).tree, &openings) else {
                    return Err([vec![node], fillers_with_rivals].concat());
                };
                if !tables.node(filler).excludes.is_empty() {
                    fillers_with_rivals.push(filler);
                }
                next = filler;
            }
            cost = cost.saturating_add(openings.build().next_cost(next));
            openings.buy(next, &mut changed);
            changed.push(next);
            purchases.push((next, openings.build().rank(next)));
        }
    }
    Ok(Path { purchases: purchases.into_iter().map(|it| tables.named(it)).collect(), cost })
}
