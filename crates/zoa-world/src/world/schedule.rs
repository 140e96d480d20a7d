//! Which actors are due next.

use zoa_stats::Time;

const WAYS: usize = 8;

/// A tree of due times. Its leaves are the actors', by index, and a node holds each child's earliest.
///
/// Unlike a heap it has one fixed place for each actor, so nothing in it goes stale or is allocated.
#[derive(Debug)]
pub(super) struct Schedule {
    /// The root first. The nodes below node `n` start at `n × WAYS + 1`.
    nodes: Vec<Node>,
    first_leaf: usize,
    first_due: Time,
}

zoa_stats::clone_reusing_buffers!(Schedule { nodes, first_leaf, first_due });

/// One cache line.
#[derive(Debug, Clone, Copy)]
#[repr(align(64))]
struct Node([Time; WAYS]);

const IDLE: Node = Node([Time::FOREVER; WAYS]);

impl Default for Schedule {
    fn default() -> Self {
        Self { nodes: vec![IDLE], first_leaf: 0, first_due: Time::FOREVER }
    }
}

impl Schedule {
    #[inline]
    pub(super) fn first_due(&self) -> Time {
        self.first_due
    }

    #[inline]
    pub(super) fn set(&mut self, index: usize, mut due: Time) {
        if self.first_leaf + index / WAYS >= self.nodes.len() {
            self.make_room(index);
        }
        let (mut node, mut lane) = (self.first_leaf + index / WAYS, index % WAYS);
        while std::mem::replace(&mut self.nodes[node].0[lane], due) != due {
            let [a, b, c, d, e, f, g, h] = self.nodes[node].0;
            due = a.min(b).min(c.min(d)).min(e.min(f).min(g.min(h)));
            if node == 0 {
                self.first_due = due;
                return;
            }
            (node, lane) = ((node - 1) / WAYS, (node - 1) % WAYS);
        }
    }

    /// Adds the index of each actor that is due by `time`, which must not be forever.
    #[inline]
    pub(super) fn list_due(&self, time: Time, indices: &mut Vec<usize>) {
        self.list_below(0, time, indices);
    }

    fn list_below(&self, node: usize, time: Time, indices: &mut Vec<usize>) {
        // As bits, since a branch for each lane would be mispredicted.
        let mut lanes = self.nodes[node]
            .0
            .iter()
            .rfold(0_u32, |lanes, due| lanes << 1 | u32::from(*due <= time));
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            match node.checked_sub(self.first_leaf) {
                Some(leaf) => indices.push(leaf * WAYS + lane),
                None => self.list_below(node * WAYS + 1 + lane, time, indices),
            }
            lanes &= lanes - 1;
        }
    }

    #[cold]
    fn make_room(&mut self, index: usize) {
        let (leaves, mut first_leaf) = (index / WAYS + 1, self.first_leaf);
        while leaves > first_leaf * (WAYS - 1) + 1 {
            first_leaf = first_leaf * WAYS + 1;
        }
        if first_leaf == self.first_leaf {
            return self.nodes.resize(first_leaf + leaves, IDLE);
        }
        let taller =
            Self { nodes: vec![IDLE; first_leaf + leaves], first_leaf, first_due: Time::FOREVER };
        let old = std::mem::replace(self, taller);
        for (index, due) in old.nodes[old.first_leaf..].iter().flat_map(|node| node.0).enumerate() {
            self.set(index, due);
        }
    }
}
