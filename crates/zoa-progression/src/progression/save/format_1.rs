//! Progression as games have stored it. No field may change: see `zoa_stats::saving`.

use zoa_stats::IdMap;
#[cfg(feature = "serde")]
use zoa_stats::fault::Review;
use zoa_stats::saving::Format;

use crate::{NodeId, kind};

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct ProgressionSave {
    pub(super) format: Format<1>,
    pub(super) tracks: IdMap<kind::Track, SavedTrack>,
    pub(super) points: IdMap<kind::Currency, SavedPoints>,
    /// A node once for each rank, in the order bought.
    pub(super) purchases: Vec<NodeId>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct SavedTrack {
    pub(super) xp: u64,
    pub(super) fraction: f64,
    /// Only to tell what a patch has changed.
    pub(super) level: u32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct SavedPoints {
    pub(super) given: i64,
    /// Only to tell what a patch has changed.
    pub(super) unspent: u64,
}

#[cfg(feature = "serde")]
impl ProgressionSave {
    pub(super) fn review(&self, review: &Review<'_>) {
        let tracks = review.key("tracks");
        for (id, &SavedTrack { fraction, level, .. }) in &self.tracks {
            let is_level = (1..=zoa_stats::MAX_RANKS).contains(&level);
            tracks.key(id).key("level").require(
                is_level,
                "from 1 to the limit of 10,000",
                level.into(),
            );
            tracks.key(id).key("fraction").require(
                (0.0..1.0).contains(&fraction),
                "from 0 to below 1",
                fraction,
            );
        }
        review.each("purchases", &self.purchases, |at, node| at.id(node));
    }
}
