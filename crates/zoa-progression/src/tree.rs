#[cfg(feature = "schemars")]
use zoa_stats::keys::key;
use zoa_stats::{IdMap, Ranked, StatModifier};

use crate::{AbilityName, CurrencyId, NodeId, Requirements, TrackId, kind};

/// Nodes that are bought with one currency.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct Tree {
    /// The points that its nodes cost.
    pub currency: CurrencyId,
    /// What can be bought. No two trees share an id.
    #[cfg_attr(feature = "serde", serde(default, with = "crate::keyed"))]
    #[cfg_attr(feature = "schemars", schemars(with = "IdMap<kind::Node, Node>", transform = key().without_field()))]
    pub nodes: Vec<(NodeId, Node)>,
}

impl Tree {
    /// A tree with no nodes yet.
    pub fn new(currency: impl Into<CurrencyId>) -> Self {
        Self { currency: currency.into(), nodes: Vec::new() }
    }

    /// Adds a node.
    pub fn node(mut self, id: impl Into<NodeId>, node: Node) -> Self {
        self.nodes.push((id.into(), node));
        self
    }
}

/// Something to buy, one rank at a time.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct Node {
    /// What players see it called.
    pub name: String,
    /// A line for tooltips.
    pub about: String,
    /// How many times it can be bought.
    #[cfg_attr(feature = "schemars", schemars(transform = key().rank()))]
    pub ranks: u32,
    /// What each rank costs.
    pub cost: Ranked<u64>,
    /// It needs all of these nodes.
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("needs")))]
    pub requires: Requirements,
    /// It needs at least one of these nodes.
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("needs")))]
    pub requires_any: Requirements,
    /// The level that each rank needs, by track.
    pub levels: IdMap<kind::Track, Ranked<u32>>,
    /// It needs this many points spent on other nodes of its tree.
    pub spent: u64,
    /// Nodes that cannot be held with it. This works both ways.
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("is_stopped_by")))]
    pub excludes: Vec<NodeId>,
    /// Its neighbours, which works both ways. With any, it needs one of them, unless it is a start.
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("is_linked_to")))]
    pub links: Vec<NodeId>,
    /// Whether it needs no neighbour.
    pub start: bool,
    /// What each rank gives.
    pub modifiers: Vec<StatModifier>,
    /// Abilities, at the node's rank.
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("grants")))]
    pub grants: Vec<AbilityName>,
}

impl Default for Node {
    fn default() -> Self {
        Self {
            name: String::new(),
            about: String::new(),
            ranks: 1,
            cost: 1.into(),
            requires: Requirements::default(),
            requires_any: Requirements::default(),
            levels: IdMap::new(),
            spent: 0,
            excludes: Vec::new(),
            links: Vec::new(),
            start: false,
            modifiers: Vec::new(),
            grants: Vec::new(),
        }
    }
}

impl Node {
    /// One rank, for one point, that needs nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets [`name`](Self::name).
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Sets [`about`](Self::about).
    pub fn with_about(self, about: impl Into<String>) -> Self {
        Self { about: about.into(), ..self }
    }

    /// Sets [`ranks`](Self::ranks).
    pub fn with_ranks(self, ranks: u32) -> Self {
        Self { ranks, ..self }
    }

    /// Sets [`cost`](Self::cost).
    pub fn with_cost(self, cost: impl Into<Ranked<u64>>) -> Self {
        Self { cost: cost.into(), ..self }
    }

    /// Adds to [`requires`](Self::requires).
    pub fn requiring(mut self, node: impl Into<NodeId>, rank: u32) -> Self {
        self.requires.0.push((node.into(), rank));
        self
    }

    /// Adds to [`requires_any`](Self::requires_any).
    pub fn requiring_any(mut self, node: impl Into<NodeId>, rank: u32) -> Self {
        self.requires_any.0.push((node.into(), rank));
        self
    }

    /// Adds to [`levels`](Self::levels).
    pub fn requiring_level(
        mut self,
        track: impl Into<TrackId>,
        level: impl Into<Ranked<u32>>,
    ) -> Self {
        self.levels.insert(track, level.into());
        self
    }

    /// Sets [`spent`](Self::spent).
    pub fn requiring_spent(self, spent: u64) -> Self {
        Self { spent, ..self }
    }

    /// Adds to [`excludes`](Self::excludes).
    pub fn excluding(mut self, node: impl Into<NodeId>) -> Self {
        self.excludes.push(node.into());
        self
    }

    /// Adds to [`links`](Self::links).
    pub fn linked_to(mut self, node: impl Into<NodeId>) -> Self {
        self.links.push(node.into());
        self
    }

    /// Turns [`start`](Self::start) on.
    pub fn starting(self) -> Self {
        Self { start: true, ..self }
    }

    /// Adds to [`modifiers`](Self::modifiers).
    pub fn with_modifier(mut self, each_rank: StatModifier) -> Self {
        self.modifiers.push(each_rank);
        self
    }

    /// Adds to [`grants`](Self::grants).
    pub fn granting(mut self, ability: impl Into<AbilityName>) -> Self {
        self.grants.push(ability.into());
        self
    }
}
