mod builder;
mod reach;
mod torn;

use std::sync::Arc;

pub use builder::ProgressionRulesBuilder;
use zoa_stats::{AsId, IdKind, IdMap, StatModifier};

use crate::{CurrencyId, Node, NodeId, NodeRank, ProgressionRefusal, Track, TrackId, TreeId, kind};

/// A game's tracks and trees, checked against each other. Cloning it is cheap.
#[derive(Debug, Clone, Default)]
pub struct ProgressionRules(pub(crate) Arc<Tables>);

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

impl ProgressionRules {
    /// Starts describing them.
    pub fn builder() -> ProgressionRulesBuilder {
        ProgressionRulesBuilder::default()
    }

    /// A track's definition.
    pub fn track(&self, track: impl AsId<kind::Track>) -> Option<&Track> {
        self.0.tracks.get(track).map(|known| &known.track)
    }

    /// A track's total experience for each level, from level 1.
    pub fn totals(&self, track: impl AsId<kind::Track>) -> Option<&[u64]> {
        self.0.tracks.get(track).map(|known| &known.totals[..])
    }

    /// A node's definition.
    pub fn node(&self, node: impl AsId<kind::Node>) -> Option<&Node> {
        self.0.nodes.get(node).map(|known| &known.node)
    }

    /// The tree that a node is in.
    pub fn tree_of(&self, node: impl AsId<kind::Node>) -> Option<&TreeId> {
        self.0.nodes.get(node).map(|known| self.0.trees.at(known.tree).0)
    }

    /// What a tree's nodes cost.
    pub fn currency_of(&self, tree: impl AsId<kind::Tree>) -> Option<&CurrencyId> {
        self.0.trees.get(tree).map(|currency| self.0.currencies.at(*currency).0)
    }

    /// Whether a tree or a track names this currency.
    pub fn has_currency(&self, currency: impl AsId<kind::Currency>) -> bool {
        self.0.currencies.contains(currency)
    }

    /// Every track, by id.
    pub fn track_ids(&self) -> impl ExactSizeIterator<Item = &TrackId> {
        self.0.tracks.keys()
    }

    /// Every tree, by id.
    pub fn tree_ids(&self) -> impl ExactSizeIterator<Item = &TreeId> {
        self.0.trees.keys()
    }

    /// Every node of every tree, by id.
    pub fn node_ids(&self) -> impl ExactSizeIterator<Item = &NodeId> {
        self.0.nodes.keys()
    }

    /// Every currency that a tree or a track names, by id.
    pub fn currency_ids(&self) -> impl ExactSizeIterator<Item = &CurrencyId> {
        self.0.currencies.keys()
    }
}

impl PartialEq for ProgressionRules {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}
