//! Chooses what to buy while the next node of a path is behind a gate.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::build::{Build, Purchase};
use crate::openings::Openings;
use crate::tables::Tables;

/// Queues of open nodes. What has since been bought or shut out is dropped when it gets to the front.
pub(super) struct Fillers<'a> {
    wanted: &'a [Purchase],
    /// By node: its position in `wanted`.
    positions: Vec<Option<usize>>,
    /// By node: whether the path can afford to hold it.
    is_allowed: Vec<bool>,
    open_positions: BinaryHeap<Reverse<usize>>,
    spares_by_tree: Vec<BinaryHeap<Reverse<Spare>>>,
    all_spares: BinaryHeap<Reverse<Spare>>,
}

/// The next rank of a node that the path does not need. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Spare {
    has_rivals: bool,
    /// What is free adds nothing to a gate.
    is_free: bool,
    cost: u64,
    node: usize,
    held_rank: u32,
}

impl Spare {
    fn new(build: &Build<'_>, node: usize) -> Self {
        let cost = build.next_cost(node);
        let has_rivals = !build.tables.node(node).excludes.is_empty();
        Self { has_rivals, is_free: cost == 0, cost, node, held_rank: build.rank(node) }
    }
}

impl<'a> Fillers<'a> {
    pub(super) fn new(tables: &Tables, wanted: &'a [Purchase], is_banned: &[bool]) -> Self {
        let mut positions = vec![None; tables.nodes.len()];
        let mut is_allowed: Vec<_> = is_banned.iter().map(|is_banned| !is_banned).collect();
        for (position, &(node, _)) in wanted.iter().enumerate() {
            positions[node] = Some(position);
            for &rival in &tables.node(node).excludes {
                is_allowed[rival] = false;
            }
        }
        Self {
            wanted,
            positions,
            is_allowed,
            open_positions: BinaryHeap::new(),
            spares_by_tree: vec![BinaryHeap::new(); tables.trees.len()],
            all_spares: BinaryHeap::new(),
        }
    }

    /// Queues a node if it is open. Call it again when the node opens or gains a rank.
    pub(super) fn consider(&mut self, node: usize, openings: &Openings<'_>) {
        if !openings.is_open(node) {
            return;
        }
        if let Some(position) = self.positions[node] {
            self.open_positions.push(Reverse(position));
        }
        if self.is_allowed[node] {
            let build = openings.build();
            let spare = Reverse(Spare::new(build, node));
            self.spares_by_tree[build.tables.node(node).tree].push(spare);
            self.all_spares.push(spare);
        }
    }

    /// The first rank that the path needs anyway, or else the best spare for a gate in this tree.
    pub(super) fn best(&mut self, tree: usize, openings: &Openings<'_>) -> Option<usize> {
        while let Some(&Reverse(position)) = self.open_positions.peek() {
            let (node, rank) = self.wanted[position];
            if openings.build().rank(node) < rank && openings.is_open(node) {
                return Some(node);
            }
            self.open_positions.pop();
        }
        // One of another tree adds nothing to the gate, but may open one that does.
        best_spare(&mut self.spares_by_tree[tree], openings)
            .or_else(|| best_spare(&mut self.all_spares, openings))
    }
}

fn best_spare(spares: &mut BinaryHeap<Reverse<Spare>>, openings: &Openings<'_>) -> Option<usize> {
    while let Some(&Reverse(spare)) = spares.peek() {
        if openings.build().rank(spare.node) == spare.held_rank && openings.is_open(spare.node) {
            return Some(spare.node);
        }
        spares.pop();
    }
    None
}
