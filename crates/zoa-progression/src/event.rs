use crate::{NodeId, TrackId};

/// Something that happened to an entity's progression. It has no time: nothing here runs on a clock.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum ProgressionEvent {
    /// A track reached this level.
    LevelGained(TrackId, u32),
    /// A track lost this level.
    LevelLost(TrackId, u32),
    /// This rank of a node was bought.
    Bought(NodeId, u32),
    /// This rank of a node was given back, by a refund, a respec or a repair.
    Refunded(NodeId, u32),
}

impl ProgressionEvent {
    /// Its name, as scenarios write it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::LevelGained(..) => "level_gained",
            Self::LevelLost(..) => "level_lost",
            Self::Bought(..) => "bought",
            Self::Refunded(..) => "refunded",
        }
    }

    /// The id of the track or the node.
    pub fn id(&self) -> &str {
        match self {
            Self::LevelGained(track, _) | Self::LevelLost(track, _) => track.as_str(),
            Self::Bought(node, _) | Self::Refunded(node, _) => node.as_str(),
        }
    }
}
