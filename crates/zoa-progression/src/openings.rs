//! Keeps track of which nodes are open while many are bought.
//!
//! [`Build::check`] reads all that a node needs, each time. Here a purchase tells only the nodes
//! that wait for it, so a run of purchases reads each requirement once.

use std::cmp::Reverse;

use crate::build::Build;
use crate::tables::Need;

/// A build that only grows, for a buyer whose points are not tested.
#[derive(Clone)]
pub(crate) struct Openings<'a> {
    build: Build<'a>,
    /// By node.
    obstacles: Vec<Obstacles>,
    /// By tree, the gates that are shut: the spending that opens each, and its node. The next is last.
    gates: Vec<Vec<(i128, usize)>>,
}

/// What other nodes put in the way of one.
#[derive(Clone, Copy, Default, PartialEq)]
struct Obstacles {
    missing_requirements: usize,
    lacks_choice: bool,
    lacks_neighbour: bool,
    is_gated: bool,
    is_excluded: bool,
}

impl Obstacles {
    fn is_clear(self) -> bool {
        self == Self::default()
    }
}

impl<'a> Openings<'a> {
    pub(crate) fn new(build: Build<'a>) -> Self {
        let tables = build.tables;
        let mut obstacles = Vec::with_capacity(tables.nodes.len());
        let mut gates = vec![Vec::new(); tables.trees.len()];
        let has = |&(node, rank): &(usize, u32)| build.rank(node) >= rank;
        let has_any = |nodes: &[usize]| nodes.iter().any(|node| build.rank(*node) > 0);
        for (node, known) in tables.nodes.values().enumerate() {
            // A node's own ranks do not count toward its gate.
            let opens_at = i128::from(known.node.spent) + build.spent_on(node);
            let is_gated = build.spent_in(known.tree) < opens_at;
            if is_gated {
                gates[known.tree].push((opens_at, node));
            }
            obstacles.push(Obstacles {
                missing_requirements: known.requires.iter().filter(|it| !has(it)).count(),
                lacks_choice: !known.requires_any.is_empty() && !known.requires_any.iter().any(has),
                lacks_neighbour: known.needs_neighbour() && !has_any(&known.links),
                is_gated,
                is_excluded: build.means.heeds_excludes && has_any(&known.excludes),
            });
        }
        for of_tree in &mut gates {
            of_tree.sort_unstable_by_key(|gate| Reverse(*gate));
        }
        Self { build, obstacles, gates }
    }

    pub(crate) fn build(&self) -> &Build<'a> {
        &self.build
    }

    pub(crate) fn into_build(self) -> Build<'a> {
        self.build
    }

    /// Whether the next rank of a node can be bought.
    pub(crate) fn is_open(&self, node: usize) -> bool {
        self.obstacles[node].is_clear()
            && self.build.rank(node) < self.build.tables.node(node).node.ranks
            && self.build.check_levels(node).is_ok()
    }

    /// The first held node that excludes this one.
    pub(crate) fn held_rival(&self, node: usize) -> Option<usize> {
        if !self.obstacles[node].is_excluded {
            return None;
        }
        let rivals = &self.build.tables.node(node).excludes;
        rivals.iter().copied().find(|rival| self.build.rank(*rival) > 0)
    }

    /// Buys the next rank of an open node, and adds to `opened` each node whose last obstacle that was.
    pub(crate) fn buy(&mut self, node: usize, opened: &mut Vec<usize>) {
        self.build.buy(node);
        let known = self.build.tables.node(node);
        let rank = self.build.rank(node);
        if rank == 1 && self.build.means.heeds_excludes {
            for &rival in &known.excludes {
                self.obstacles[rival].is_excluded = true;
            }
        }
        for dependent in known.dependents_at(rank) {
            let obstacles = &mut self.obstacles[dependent.node];
            let was_clear = obstacles.is_clear();
            match dependent.need {
                Need::Requires => obstacles.missing_requirements -= 1,
                Need::RequiresAny => obstacles.lacks_choice = false,
                Need::Link => obstacles.lacks_neighbour = false,
            }
            if obstacles.is_clear() && !was_clear {
                opened.push(dependent.node);
            }
        }
        let spent = self.build.spent_in(known.tree);
        while let Some((_, gated)) = self.gates[known.tree].pop_if(|gate| gate.0 <= spent) {
            self.obstacles[gated].is_gated = false;
            if self.obstacles[gated].is_clear() {
                opened.push(gated);
            }
        }
    }
}
