//! A tracker as games have stored it. No field may change: see `zoa_stats::saving`.

use zoa_conditions::ConditionSave;
#[cfg(feature = "serde")]
use zoa_stats::fault::Review;
use zoa_stats::saving::{Format, NEWEST_FORMAT, NoSection};
use zoa_stats::{StatSave, Time};

use crate::AbilitySave;

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct TrackerSave<E> {
    pub(super) format: Format<NEWEST_FORMAT>,
    pub(super) now: Time,
    pub(super) made: u64,
    pub(super) entities: Vec<SavedEntity<E>>,
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub(super) sections: Option<Vec<NoSection>>,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct SavedEntity<E> {
    pub(super) entity: E,
    pub(super) serial: u64,
    pub(super) ahead: Time,
    pub(super) stats: StatSave,
    pub(super) conditions: ConditionSave,
    pub(super) abilities: AbilitySave,
}

#[cfg(feature = "serde")]
impl<E: Eq + std::hash::Hash> TrackerSave<E> {
    pub(super) fn review(&self, review: &Review<'_>) {
        use zoa_stats::saving::{review_count, review_sections, review_serial};

        review_sections(self.format, self.sections.as_deref(), review);
        review_count(self.made, &review.key("made"));
        review.key("entities").no_repeats(self.entities.iter().map(|saved| &saved.entity));
        review.key("entities").no_repeats(self.entities.iter().map(|saved| saved.serial));
        review.each("entities", &self.entities, |at, saved| {
            review_serial(saved.serial, &mut 0, self.made, &at.key("serial"));
        });
    }
}
