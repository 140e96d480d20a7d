//! The checked tracks and trees, in the form that the rest of the crate works on.

use zoa_stats::{AsId, IdKind, IdMap, StatModifier};

use crate::{Node, NodeRank, ProgressionRefusal, Track, kind};

/// Everything refers to the rest by position.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Tables {
    pub(crate) tracks: IdMap<kind::Track, KnownTrack>,
    /// Each with its currency.
    pub(crate) trees: IdMap<kind::Tree, usize>,
    pub(crate) nodes: IdMap<kind::Node, KnownNode>,
    pub(crate) currencies: IdMap<kind::Currency, ()>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct KnownTrack {
    pub(crate) track: Track,
    /// Never empty.
    pub(crate) totals: Vec<u64>,
    /// With their sources: those of each level, and then those of each reward.
    pub(crate) modifiers: Vec<Vec<StatModifier>>,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct KnownNode {
    pub(crate) node: Node,
    pub(crate) tree: usize,
    pub(crate) currency: usize,
    pub(crate) requires: Vec<(usize, u32)>,
    pub(crate) requires_any: Vec<(usize, u32)>,
    /// These two hold both directions.
    pub(crate) excludes: Vec<usize>,
    pub(crate) links: Vec<usize>,
    /// The nodes that holding it can open, by the rank that they need.
    pub(crate) dependents: Vec<Dependent>,
    /// With the node as their source.
    pub(crate) modifiers: Vec<StatModifier>,
}

/// A node that needs a rank of another, as seen from that other.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Dependent {
    pub(crate) node: usize,
    pub(crate) rank: u32,
    pub(crate) need: Need,
}

/// Which list of a node names another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Need {
    Requires,
    RequiresAny,
    Link,
}

impl KnownNode {
    /// Those that need exactly this rank.
    pub(crate) fn dependents_at(&self, rank: u32) -> &[Dependent] {
        let first = self.dependents.partition_point(|it| it.rank < rank);
        let end = self.dependents.partition_point(|it| it.rank <= rank);
        &self.dependents[first..end]
    }

    pub(crate) fn needs_neighbour(&self) -> bool {
        !self.node.start && !self.links.is_empty()
    }
}

impl Tables {
    pub(crate) fn node(&self, index: usize) -> &KnownNode {
        self.nodes.at(index).1
    }

    pub(crate) fn named(&self, (node, rank): (usize, u32)) -> NodeRank {
        NodeRank { node: self.nodes.at(node).0.clone(), rank }
    }
}

pub(crate) fn find<K: IdKind, V>(
    table: &IdMap<K, V>,
    id: impl AsId<K>,
) -> Result<usize, ProgressionRefusal> {
    table.position(&id).ok_or_else(|| ProgressionRefusal::unknown(id))
}
