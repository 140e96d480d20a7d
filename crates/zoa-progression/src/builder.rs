mod reach;
mod torn;

use std::collections::HashMap;
use std::sync::Arc;

use zoa_stats::fault::Review;
use zoa_stats::{Faults, IdMap, MAX_RANKS, Source, StatModifier};

use crate::tables::{Dependent, KnownNode, KnownTrack, Need, Tables};
use crate::{Node, NodeId, ProgressionRules, Requirements, Track, TrackId, Tree, TreeId};

/// The description of [`ProgressionRules`].
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct ProgressionRulesBuilder {
    /// The tracks.
    pub tracks: Vec<(TrackId, Track)>,
    /// The trees.
    pub trees: Vec<(TreeId, Tree)>,
}

impl ProgressionRules {
    /// Starts describing them.
    pub fn builder() -> ProgressionRulesBuilder {
        ProgressionRulesBuilder::default()
    }
}

impl ProgressionRulesBuilder {
    /// Adds a track.
    pub fn track(mut self, id: impl Into<TrackId>, track: Track) -> Self {
        self.tracks.push((id.into(), track));
        self
    }

    /// Adds a tree.
    pub fn tree(mut self, id: impl Into<TreeId>, tree: Tree) -> Self {
        self.trees.push((id.into(), tree));
        self
    }

    /// Checks them and builds them.
    ///
    /// # Errors
    /// Every fault in them.
    pub fn build(self) -> Result<ProgressionRules, Faults> {
        let mut rules = ProgressionRules::default();
        Faults::collect(|review| rules = self.review(review))?;
        Ok(rules)
    }

    /// Every fault, with the warnings: among them, each node that no build can reach.
    pub fn validate(&self) -> Vec<zoa_stats::Fault> {
        Faults::collect(|review| _ = self.review(review)).unwrap_or_else(Vec::from)
    }

    /// Records their faults, and builds what it can so that other definitions can be held against it.
    #[doc(hidden)]
    pub fn review(&self, review: &Review<'_>) -> ProgressionRules {
        let (at_tracks, at_trees) = (review.key("tracks"), review.key("trees"));
        at_tracks.distinct(self.tracks.iter().map(|(id, _)| id));
        at_trees.distinct(self.trees.iter().map(|(id, _)| id));
        let tracks = self
            .tracks
            .iter()
            .map(|(id, track)| (id, known_track(id, track, &at_tracks.key(id))))
            .collect();

        let of_tracks = self
            .tracks
            .iter()
            .flat_map(|(_, it)| it.rewards.iter().map(|reward| &reward.points).chain([&it.points]));
        let currencies = self
            .trees
            .iter()
            .map(|(_, tree)| &tree.currency)
            .chain(of_tracks.flat_map(IdMap::keys));
        let currencies: IdMap<_, _> = currencies.map(|id| (id, ())).collect();
        let trees = self
            .trees
            .iter()
            .map(|(id, tree)| (id, currencies.position(&tree.currency).unwrap_or(0)))
            .collect();
        let mut tables = Tables { tracks, trees, currencies, nodes: IdMap::new() };
        tables.nodes = self.known_nodes(&tables, &at_trees);

        for (id, tree) in &self.trees {
            at_trees.key(id).key("currency").id(&tree.currency);
            for (node_id, node) in &tree.nodes {
                review_node(node_id, node, &tables, &at_trees.key(id).key("nodes").key(node_id));
            }
        }
        reach::review(&tables, &at_trees);
        ProgressionRules(Arc::new(tables))
    }

    fn known_nodes(
        &self,
        tables: &Tables,
        at_trees: &Review<'_>,
    ) -> IdMap<crate::kind::Node, KnownNode> {
        let mut written = HashMap::new();
        for (tree_id, tree) in &self.trees {
            for (id, node) in &tree.nodes {
                if let Some((other, _)) = written.insert(id, (tree_id, node)) {
                    let message = format!(
                        "this node is also in the tree `{other}`: give each node an id of its own"
                    );
                    at_trees
                        .key(tree_id)
                        .key("nodes")
                        .key(id)
                        .resting_on(&[other.as_str()])
                        .error(message);
                }
            }
        }
        // The table sorts them, so the hash map's order goes no further.
        let written: IdMap<_, _> = written.into_iter().collect();
        let resolve = |list: &Requirements| {
            list.0.iter().filter_map(|(id, rank)| Some((written.position(id)?, *rank))).collect()
        };
        let known = |(id, (tree, node)): (&NodeId, &(&TreeId, &Node))| {
            let tree = tables.trees.position(tree).unwrap_or(0);
            KnownNode {
                tree,
                currency: *tables.trees.at(tree).1,
                requires: resolve(&node.requires),
                requires_any: resolve(&node.requires_any),
                modifiers: sourced(&node.modifiers, &Source::Node(id.cast())),
                node: (*node).clone(),
                ..KnownNode::default()
            }
        };
        let mut nodes: Vec<_> = written.iter().map(known).collect();
        for (index, (_, node)) in written.values().enumerate() {
            let others = |ids: &[NodeId]| {
                ids.iter()
                    .filter_map(|id| written.position(id))
                    .filter(|it| *it != index)
                    .collect::<Vec<_>>()
            };
            for (a, b) in others(&node.excludes)
                .into_iter()
                .flat_map(|other| [(index, other), (other, index)])
            {
                nodes[a].excludes.push(b);
            }
            for (a, b) in
                others(&node.links).into_iter().flat_map(|other| [(index, other), (other, index)])
            {
                nodes[a].links.push(b);
            }
        }
        list_dependents(&mut nodes);
        written.keys().zip(nodes).collect()
    }
}

fn list_dependents(nodes: &mut [KnownNode]) {
    let mut lists = vec![Vec::new(); nodes.len()];
    for (node, known) in nodes.iter().enumerate() {
        for &(other, rank) in &known.requires {
            lists[other].push(Dependent { node, rank, need: Need::Requires });
        }
        for &(other, rank) in &known.requires_any {
            lists[other].push(Dependent { node, rank, need: Need::RequiresAny });
        }
        if known.needs_neighbour() {
            for &other in &known.links {
                lists[other].push(Dependent { node, rank: 1, need: Need::Link });
            }
        }
    }
    for (known, mut list) in nodes.iter_mut().zip(lists) {
        list.sort_by_key(|it| it.rank);
        known.dependents = list;
    }
}

fn sourced(modifiers: &[StatModifier], source: &Source) -> Vec<StatModifier> {
    modifiers.iter().map(|modifier| modifier.clone().with_source(source)).collect()
}

fn known_track(id: &TrackId, track: &Track, review: &Review<'_>) -> KnownTrack {
    let of_rewards =
        track.rewards.iter().map(|it| sourced(&it.modifiers, &Source::Level(id.cast(), it.level)));
    KnownTrack {
        // A faulty track gets every level, so that no node is blamed for needing one.
        totals: track.review(review).unwrap_or_else(|| (0..MAX_RANKS.into()).collect()),
        modifiers: [sourced(&track.modifiers, &Source::Track(id.cast()))]
            .into_iter()
            .chain(of_rewards)
            .collect(),
        track: track.clone(),
    }
}

fn review_node(id: &NodeId, node: &Node, tables: &Tables, at: &Review<'_>) {
    at.id(id);
    at.key("ranks").require(
        (1..=MAX_RANKS).contains(&node.ranks),
        "from 1 to the limit of 10,000",
        node.ranks.into(),
    );
    let one_for_each = |at: &Review<'_>, listed: u32| {
        if listed != 1 && listed != node.ranks {
            at.resting_on(&["ranks"]).error(format!(
                "lists {listed} values, but `ranks` is {}: give one for each rank",
                node.ranks
            ));
        }
    };
    one_for_each(&at.key("cost"), node.cost.ranks());
    for (track, levels) in &node.levels {
        at.key("levels").key(track).known(track, tables.tracks.contains(track));
        one_for_each(&at.key("levels").key(track), levels.ranks());
    }
    for (key, list) in [("requires", &node.requires), ("requires_any", &node.requires_any)] {
        for (other, rank) in &list.0 {
            let ranks = tables.nodes.get(other).map(|known| known.node.ranks.max(1));
            at.key(key).key(other).known(other, ranks.is_some());
            let last = ranks.unwrap_or(MAX_RANKS);
            at.key(key).key(other).require(
                (1..=last).contains(rank),
                &format!("a rank from 1 to {last}"),
                f64::from(*rank),
            );
        }
    }
    for (key, list) in [("excludes", &node.excludes), ("links", &node.links)] {
        at.each(key, list, |at, other| match other == id {
            true => at.error("names the node itself: remove it"),
            false => at.known(other, tables.nodes.contains(other)),
        });
    }
    at.each("modifiers", &node.modifiers, |at, modifier| modifier.review_as_lent("node", at));
    at.each("grants", &node.grants, |at, ability| at.id(ability));
}
