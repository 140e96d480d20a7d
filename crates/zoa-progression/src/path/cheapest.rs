//! The cheapest way to a node, with gates and exclusions left aside.
//!
//! It is Dijkstra's search, where a node opens once all its requirements and one of each choice have.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::build::{Build, Purchase};
use crate::tables::Need;

/// One way to open a node. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Offer {
    cost: u64,
    node: usize,
    /// What it takes from `requires_any`.
    choice: Option<Purchase>,
    /// What it takes from `links`.
    neighbour: Option<Purchase>,
}

/// What the nodes that are open so far do for one that is not.
#[derive(Clone, Copy, Default)]
struct Progress {
    is_open: bool,
    requirements_met: usize,
    requirements_cost: u64,
    /// The cheapest of each, with its cost.
    choice: Option<(u64, Purchase)>,
    neighbour: Option<(u64, Purchase)>,
}

struct Search<'a> {
    build: &'a Build<'a>,
    is_banned: &'a [bool],
    /// By node.
    progress: Vec<Progress>,
    offers: BinaryHeap<Reverse<Offer>>,
}

/// The ranks to reach, each after those that it leans on.
pub(super) fn cheapest(
    build: &Build<'_>,
    is_banned: &[bool],
    goal: usize,
) -> Option<Vec<Purchase>> {
    let nodes = build.tables.nodes.len();
    let progress = vec![Progress::default(); nodes];
    let mut search = Search { build, is_banned, progress, offers: BinaryHeap::new() };
    search.offers = (0..nodes).filter_map(|node| search.offer(node)).map(Reverse).collect();
    let mut taken = Vec::new();
    while !search.progress[goal].is_open {
        let Reverse(offer) = search.offers.pop()?;
        if !search.progress[offer.node].is_open {
            search.open(offer);
            taken.push(offer);
        }
    }
    Some(trace_back(build, &taken, goal))
}

impl Search<'_> {
    /// The best way to open a node through those that are open, if there is one.
    fn offer(&self, node: usize) -> Option<Offer> {
        let mut offer = Offer { cost: 0, node, choice: None, neighbour: None };
        if self.build.rank(node) > 0 {
            return Some(offer);
        }
        let (known, progress) = (self.build.tables.node(node), &self.progress[node]);
        if self.is_banned[node] || progress.requirements_met < known.requires.len() {
            return None;
        }
        offer.cost = known.node.cost.at(1).saturating_add(progress.requirements_cost);
        if !known.requires_any.is_empty() {
            let (cost, choice) = progress.choice?;
            offer.cost = offer.cost.saturating_add(cost);
            offer.choice = Some(choice);
        }
        if known.needs_neighbour() {
            let (cost, neighbour) = progress.neighbour?;
            offer.cost = offer.cost.saturating_add(cost);
            offer.neighbour = Some(neighbour);
        }
        Some(offer)
    }

    /// Takes an offer, and makes new ones for the nodes that wait for its node.
    fn open(&mut self, Offer { node, mut cost, .. }: Offer) {
        self.progress[node].is_open = true;
        let known = self.build.tables.node(node);
        // The dependents come by rank, so each rank's cost is added once.
        let mut paid_rank = self.build.rank(node).max(1);
        for dependent in &known.dependents {
            while paid_rank < dependent.rank {
                paid_rank += 1;
                cost = cost.saturating_add(known.node.cost.at(paid_rank));
            }
            self.progress[dependent.node].meet(dependent.need, cost, (node, dependent.rank));
        }
        for dependent in &known.dependents {
            if !self.progress[dependent.node].is_open {
                self.offers.extend(self.offer(dependent.node).map(Reverse));
            }
        }
    }
}

impl Progress {
    fn meet(&mut self, need: Need, cost: u64, by: Purchase) {
        let cheaper = |so_far: Option<_>| so_far.into_iter().chain([(cost, by)]).min();
        match need {
            Need::Requires => {
                self.requirements_met += 1;
                self.requirements_cost = self.requirements_cost.saturating_add(cost);
            }
            Need::RequiresAny => self.choice = cheaper(self.choice),
            Need::Link => self.neighbour = cheaper(self.neighbour),
        }
    }
}

/// Of the offers that were taken, in order, the ranks that the goal leans on.
fn trace_back(build: &Build<'_>, taken: &[Offer], goal: usize) -> Vec<Purchase> {
    let mut needed_ranks = vec![0; build.tables.nodes.len()];
    needed_ranks[goal] = 1;
    let mut wanted = Vec::new();
    for offer in taken.iter().rev() {
        if needed_ranks[offer.node] == 0 {
            continue;
        }
        wanted.push((offer.node, needed_ranks[offer.node]));
        if build.rank(offer.node) == 0 {
            let requires = &build.tables.node(offer.node).requires;
            for &(other, rank) in requires.iter().chain(&offer.choice).chain(&offer.neighbour) {
                needed_ranks[other] = needed_ranks[other].max(rank);
            }
        }
    }
    wanted.reverse();
    wanted
}
