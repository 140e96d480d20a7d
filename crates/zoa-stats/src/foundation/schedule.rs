//! Which of many things are due next: the actors of a world, or the instances of an actor.

use crate::Time;

const WAYS: usize = 8;

/// Forever stands for what is never due, even by forever.
const LATEST: Time = Time::from_units(Time::FOREVER.as_units() - 1);

/// A tree of due times. Each thing has a leaf, by its index, and each node holds the earliest time
/// under each of its children.
///
/// Unlike a heap it has one fixed place for each thing, so nothing in it goes stale or is allocated.
#[derive(Debug)]
pub struct Schedule {
    /// The root first. The nodes below node `n` start at `n × WAYS + 1`.
    nodes: Vec<Node>,
    first_leaf: usize,
    first_due: Time,
}

crate::clone_reusing_buffers!(Schedule { nodes, first_leaf, first_due });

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
    /// The earliest of all.
    #[inline]
    pub fn first_due(&self) -> Time {
        self.first_due
    }

    /// Makes nothing due, and keeps its room.
    pub fn clear(&mut self) {
        self.nodes.fill(IDLE);
        self.first_due = Time::FOREVER;
    }

    /// Sets when one is due. Until then, it never is.
    #[inline]
    pub fn set(&mut self, index: usize, mut due: Time) {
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

    /// Shows `visit` the index of each thing that is due by `time`.
    #[inline]
    pub fn for_each_due(&self, time: Time, mut visit: impl FnMut(usize)) {
        self.visit_below(0, time.min(LATEST), &mut visit);
    }

    fn visit_below(&self, node: usize, time: Time, visit: &mut impl FnMut(usize)) {
        // As bits, since a branch for each lane would be mispredicted.
        let mut lanes = self.nodes[node]
            .0
            .iter()
            .rfold(0_u32, |lanes, due| lanes << 1 | u32::from(*due <= time));
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            match node.checked_sub(self.first_leaf) {
                Some(leaf) => visit(leaf * WAYS + lane),
                None => self.visit_below(node * WAYS + 1 + lane, time, visit),
            }
            lanes &= lanes - 1;
        }
    }

    /// The lowest index from `first` on that is due by `time`.
    pub fn next_due(&self, first: usize, time: Time) -> Option<usize> {
        let time = time.min(LATEST);
        let (mut node, mut lane) = (self.first_leaf + first / WAYS, first % WAYS);
        loop {
            let later = self.nodes.get(node)?.0[lane..].iter().position(|due| *due <= time);
            (node, lane) = match (later, node.checked_sub(self.first_leaf)) {
                (Some(skipped), Some(leaf)) => return Some(leaf * WAYS + lane + skipped),
                (Some(skipped), None) => (node * WAYS + 1 + lane + skipped, 0),
                // On to the children of its parent that come after it.
                (None, _) => (node.checked_sub(1)? / WAYS, (node - 1) % WAYS + 1),
            };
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
