use std::fmt;

use zoa_stats::{AsId, IdKind};

use crate::{CurrencyId, NodeId, TrackId};

/// One rank of one node.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct NodeRank {
    /// The node.
    pub node: NodeId,
    /// The rank, from 1.
    pub rank: u32,
}

impl fmt::Display for NodeRank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rank {
            1 => self.node.fmt(f),
            rank => write!(f, "{} rank {rank}", self.node),
        }
    }
}

/// Why a call was refused. Nothing has changed. A purchase is tested in the order listed here.
// Binary formats number the variants, so a new one goes last.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum ProgressionRefusal {
    /// The rules define no such thing.
    #[error("there is no {kind} `{id}`")]
    Unknown {
        /// What it should name, such as `"node"`.
        // In full, since `serde` would borrow a plain `&str` from its input.
        #[cfg_attr(feature = "serde", serde(deserialize_with = "read_kind"))]
        kind: &'static std::primitive::str,
        /// What was given.
        id: String,
    },
    /// An amount of experience is NaN or infinite.
    #[error("needs a finite number, not {0}")]
    NotFinite(f64),
    /// Every rank is bought.
    #[error("is at its last rank, {ranks}")]
    Maxed {
        /// How many there are.
        ranks: u32,
    },
    /// A node is held that cannot be held with it.
    #[error("is excluded by {by}")]
    Excluded {
        /// That node.
        by: NodeId,
    },
    /// A track's level is too low.
    #[error("needs {track} level {need}, has {have}")]
    Level {
        /// The track.
        track: TrackId,
        /// The level that it needs.
        need: u32,
        /// The level that there is.
        have: u32,
    },
    /// It lacks a node that it requires, or all of those that it requires one of.
    #[error("needs {}", listed(any_of, " or "))]
    Requires {
        /// Any one of these would do.
        any_of: Vec<NodeRank>,
    },
    /// Too little is spent on the other nodes of its tree.
    #[error("needs {need} points spent in its tree, has {have}")]
    Spent {
        /// What it needs.
        need: u64,
        /// What is spent.
        have: u64,
    },
    /// None of its neighbours is held.
    #[error("is linked to nothing that is held")]
    Unlinked,
    /// Too few points are unspent.
    #[error("needs {need} {currency}, has {have}")]
    Points {
        /// Of what.
        currency: CurrencyId,
        /// What it takes.
        need: u64,
        /// What is unspent.
        have: u64,
    },
    /// There is no rank to refund.
    #[error("is not owned")]
    NotOwned,
    /// No order of purchases would reach what was left.
    #[error("is needed by {}", listed(by, ", "))]
    Needed {
        /// The ranks that would be left illegal, newest first.
        by: Vec<NodeRank>,
    },
    /// No purchases were found that lead to the node.
    #[error("cannot be reached from here")]
    NoPath,
}

#[cfg(feature = "serde")]
fn read_kind<'de, D: serde::Deserializer<'de>>(input: D) -> Result<&'static str, D::Error> {
    use crate::kind::{Currency, Node, Track, Tree};

    const KINDS: &[&str] = &[Track::NAME, Currency::NAME, Tree::NAME, Node::NAME];
    let given: String = serde::Deserialize::deserialize(input)?;
    let known = KINDS.iter().copied().find(|kind| *kind == given);
    known.ok_or_else(|| serde::de::Error::unknown_variant(&given, KINDS))
}

fn listed(ranks: &[NodeRank], between: &str) -> String {
    ranks.iter().map(NodeRank::to_string).collect::<Vec<_>>().join(between)
}

impl ProgressionRefusal {
    /// Its reason in one word, as scenarios write it.
    pub fn reason(&self) -> &'static str {
        match self {
            Self::Unknown { .. } => "unknown",
            Self::NotFinite(_) => "invalid",
            Self::Maxed { .. } => "maxed",
            Self::Excluded { .. } => "excluded",
            Self::Level { .. } => "level",
            Self::Requires { .. } => "requires",
            Self::Spent { .. } => "spent",
            Self::Unlinked => "unlinked",
            Self::Points { .. } => "points",
            Self::NotOwned => "not_owned",
            Self::Needed { .. } => "needed",
            Self::NoPath => "no_path",
        }
    }

    pub(crate) fn unknown<K: IdKind>(id: impl AsId<K>) -> Self {
        Self::Unknown { kind: K::NAME, id: id.as_id().as_str().into() }
    }
}
