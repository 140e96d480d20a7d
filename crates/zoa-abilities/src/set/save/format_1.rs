//! A set of abilities as games have stored it. No field may change: see `zoa_stats::saving`.

#[cfg(feature = "serde")]
use zoa_stats::fault::Review;
use zoa_stats::saving::{Format, NoSection};
use zoa_stats::{IdMap, Source, Time};

use crate::{AbilityId, AbilityInstanceSave, kind};

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct AbilitySave {
    pub(super) format: Format<2>,
    /// In the order first granted.
    pub(super) abilities: Vec<SavedSlot>,
    pub(super) shared_cooldowns: IdMap<kind::SharedCooldown, Time>,
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub(super) sections: Option<Vec<NoSection>>,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct SavedSlot {
    pub(super) ability: AbilityId,
    /// Each with its rank. An ability with none is revoked, and only its timers run on.
    pub(super) sources: Vec<(Source, u32)>,
    pub(super) state: AbilityInstanceSave,
}

#[cfg(feature = "serde")]
impl AbilitySave {
    pub(super) fn review(&self, review: &Review<'_>) {
        zoa_stats::saving::review_sections(self.format, self.sections.as_deref(), review);
        review.key("abilities").distinct(self.abilities.iter().map(|saved| &saved.ability));
        review.each("abilities", &self.abilities, |at, saved| {
            at.key("sources").no_repeats(saved.sources.iter().map(|(source, _)| source));
            if saved.sources.is_empty() && saved.state.phase().is_busy() {
                at.key("sources").error("is empty, so the ability cannot be in use");
            }
        });
    }
}
