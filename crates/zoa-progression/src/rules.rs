use std::sync::Arc;

use zoa_stats::AsId;

use crate::tables::Tables;
use crate::{CurrencyId, Node, NodeId, Track, TrackId, TreeId, kind};

/// A game's tracks and trees, checked against each other. Cloning it is cheap.
#[derive(Debug, Clone, Default)]
pub struct ProgressionRules(pub(crate) Arc<Tables>);

impl ProgressionRules {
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
