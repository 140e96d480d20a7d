//! The purchases that lead to a node.
//!
//! The cheapest way through links, choices, gates and exclusions together is a hard problem. This
//! finds the cheapest through requirements or links alone, and otherwise a good one.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use zoa_stats::AsId;

use crate::build::{Build, Lack, Means, Purchase};
use crate::rules::find;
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

        let (mut waiting, mut best) = (vec![banned], None::<Path>);
        for _ in 0..MAX_TRIES {
            let Some(banned) = waiting.pop() else { break };
            let Some(wanted) = cheapest(&start, &banned, goal) else { continue };
            match buy(start.clone(), &wanted, &banned) {
                Ok(path) => best = best.into_iter().chain([path]).min_by_key(|path| path.cost),
                Err(culprits) => waiting.extend(
                    culprits.into_iter().filter(|it| *it != goal).map(|it| &banned | &[it].into()),
                ),
            }
        }
        best.ok_or_else(|| match rival(&start, &off_limits, goal) {
            Some(by) => Lack::Excluded(by).explain(&start, goal),
            None => ProgressionRefusal::NoPath,
        })
    }
}

/// A held node that excludes the goal, or a step of the cheapest way to it.
fn rival(build: &Build<'_>, banned: &BTreeSet<usize>, goal: usize) -> Option<usize> {
    let way = cheapest(build, banned, goal)?;
    let excluded = way.iter().rev().flat_map(|(node, _)| &build.tables.node(*node).excludes);
    excluded.copied().find(|other| build.rank(*other) > 0)
}

/// The ranks to reach, each after those that it leans on, with gates and exclusions left aside.
///
/// It is Dijkstra's search, where a node opens once all its requirements and one of each choice have.
fn cheapest(build: &Build<'_>, banned: &BTreeSet<usize>, goal: usize) -> Option<Vec<Purchase>> {
    let tables = build.tables;
    // For each open node: its cost, its turn, and what it leans on.
    let mut open = BTreeMap::<usize, (u64, usize, Vec<Purchase>)>::new();
    let offer = |open: &BTreeMap<usize, (u64, usize, Vec<Purchase>)>, node: usize| {
        let known = tables.node(node);
        if build.rank(node) > 0 {
            return Some(Reverse((0, node, Vec::new())));
        }
        let price = |(other, rank): Purchase| {
            let further = tables.node(other).node.cost_of(build.rank(other).max(1), rank);
            Some((open.get(&other)?.0.saturating_add(further), (other, rank)))
        };
        let mut parts = known.requires.iter().map(|it| price(*it)).collect::<Option<Vec<_>>>()?;
        if !known.requires_any.is_empty() {
            parts.push(known.requires_any.iter().filter_map(|it| price(*it)).min()?);
        }
        if known.needs_neighbour() {
            parts.push(known.links.iter().filter_map(|it| price((*it, 1))).min()?);
        }
        let cost =
            parts.iter().map(|(cost, _)| *cost).fold(known.node.cost.at(1), u64::saturating_add);
        (!banned.contains(&node))
            .then(|| Reverse((cost, node, parts.into_iter().map(|(_, it)| it).collect())))
    };
    let mut offers: BinaryHeap<_> =
        (0..tables.nodes.len()).filter_map(|node| offer(&open, node)).collect();
    while !open.contains_key(&goal) {
        let Reverse((cost, node, leans_on)) = offers.pop()?;
        if !open.contains_key(&node) {
            open.insert(node, (cost, open.len(), leans_on));
            let closed = tables.node(node).opens.iter().filter(|next| !open.contains_key(next));
            offers.extend(closed.filter_map(|next| offer(&open, *next)));
        }
    }

    let (mut wanted, mut waiting) = (BTreeMap::<usize, u32>::new(), vec![(goal, 1)]);
    while let Some((node, rank)) = waiting.pop() {
        let so_far = wanted.entry(node).or_insert_with(|| {
            waiting.extend(&open[&node].2);
            0
        });
        *so_far = rank.max(*so_far);
    }
    let mut wanted: Vec<_> = wanted.into_iter().collect();
    wanted.sort_by_key(|(node, _)| open[node].1);
    Some(wanted)
}

/// Buys them, and whatever is cheapest to get past a gate. If that fails, it says which nodes to blame.
fn buy(
    mut build: Build<'_>,
    wanted: &[Purchase],
    banned: &BTreeSet<usize>,
) -> Result<Path, Vec<usize>> {
    let (tables, mut path, mut fillers) =
        (build.tables, Path { purchases: Vec::new(), cost: 0 }, Vec::new());
    let shut_out: BTreeSet<_> =
        wanted.iter().flat_map(|(node, _)| &tables.node(*node).excludes).collect();
    for (position, &(node, rank)) in wanted.iter().enumerate() {
        while build.rank(node) < rank {
            let next = match build.check(node) {
                Ok(()) => node,
                Err(Lack::Excluded(by)) => return Err(vec![node, by]),
                Err(_) => {
                    let is_open = |other: &usize| build.check(*other).is_ok();
                    let mut later = wanted[position..]
                        .iter()
                        .filter(|(it, rank)| build.rank(*it) < *rank)
                        .map(|(it, _)| *it);
                    let spare = (0..tables.nodes.len())
                        .filter(|it| !banned.contains(it) && !shut_out.contains(it));
                    // One of another tree adds nothing to the gate, but may open one that does.
                    let merit = |it: &usize| {
                        let other = tables.node(*it);
                        (
                            other.tree != tables.node(node).tree,
                            !other.excludes.is_empty(),
                            build.next_cost(*it) == 0,
                            build.next_cost(*it),
                        )
                    };
                    let filler =
                        later.find(is_open).or_else(|| spare.filter(is_open).min_by_key(merit));
                    fillers.extend(filler.filter(|it| !tables.node(*it).excludes.is_empty()));
                    filler.ok_or_else(|| [&[node][..], &fillers].concat())?
                }
            };
            path.cost = path.cost.saturating_add(build.next_cost(next));
            build.buy(next);
            path.purchases.push(tables.named((next, build.rank(next))));
        }
    }
    Ok(path)
}
