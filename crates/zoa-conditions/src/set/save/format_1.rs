//! A set of conditions as games have stored it. No field may change: see `zoa_stats::saving`.

#[cfg(feature = "serde")]
use zoa_stats::fault::Review;
use zoa_stats::saving::Format;
use zoa_stats::{IdMap, Source, Time};

use crate::{ConditionId, InstanceId, kind};

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct ConditionSave {
    pub(super) format: Format<2>,
    /// Oldest first.
    pub(super) instances: Vec<SavedInstance>,
    pub(super) made: u64,
    pub(super) diminishing: IdMap<kind::Diminishing, SavedCount>,
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub(super) sections: Option<Vec<Section>>,
}

/// What later formats add to a set. A new one goes last.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub(super) enum Section {
    /// Oldest instance first.
    Periods(Vec<SavedPeriod>),
}

impl Section {
    /// The format that added it.
    pub(super) fn format(&self) -> u32 {
        match self {
            Self::Periods(_) => 2,
        }
    }
}

/// The time between the ticks of an instance that does not beat as its definition says.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct SavedPeriod {
    pub(super) instance: InstanceId,
    pub(super) period: Time,
    /// Of the beat that is coming, which may have begun under another period.
    pub(super) beat_length: Time,
    /// The definition's, or `None` for a formula: it tells whether a patch has changed that.
    #[cfg_attr(feature = "serde", serde(with = "Option"))]
    pub(super) defined: Option<Time>,
}

/// A span that is `None` has no end.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct SavedInstance {
    pub(super) condition: ConditionId,
    pub(super) instance: InstanceId,
    pub(super) sources: Vec<Source>,
    pub(super) stacks: u32,
    pub(super) magnitude: f64,
    #[cfg_attr(feature = "serde", serde(with = "Option"))]
    pub(super) shield: Option<f64>,
    /// The definition's, to tell whether a patch has lowered it.
    pub(super) absorb: Option<f64>,
    #[cfg_attr(feature = "serde", serde(with = "Option"))]
    pub(super) left: Option<Time>,
    #[cfg_attr(feature = "serde", serde(with = "Option"))]
    pub(super) length: Option<Time>,
    #[cfg_attr(feature = "serde", serde(with = "Option"))]
    pub(super) duration: Option<Time>,
    pub(super) origin: Origin,
    #[cfg_attr(feature = "serde", serde(with = "Option"))]
    pub(super) next_tick: Option<Time>,
    pub(super) in_force: bool,
}

/// What decided how long an instance lasts.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub(super) enum Origin {
    /// The definition, which then gave this duration.
    Defined(Option<Time>),
    /// The application.
    Given,
    Held,
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct SavedCount {
    pub(super) landed: u32,
    #[cfg_attr(feature = "serde", serde(with = "Option"))]
    pub(super) resets_in: Option<Time>,
}

#[cfg(feature = "serde")]
impl ConditionSave {
    pub(super) fn review(&self, review: &Review<'_>) {
        use zoa_stats::saving::{review_count, review_sections, review_serial};

        review_sections(self.format, self.sections.as_deref(), review);
        review.each("sections", self.sections.as_deref().unwrap_or_default(), |at, section| {
            let Section::Periods(periods) = section;
            let mut last = 0;
            at.each("periods", periods, |at, saved| {
                review_serial(saved.instance.0, &mut last, self.made, &at.key("instance"));
                if !(Time::MILLISECOND..=Time::LIMIT).contains(&saved.period) {
                    at.key("period").error("must be from a millisecond to 100 years");
                }
            });
        });

        review_count(self.made, &review.key("made"));
        let mut last = 0;
        review.each("instances", &self.instances, |at, saved| {
            review_serial(saved.instance.0, &mut last, self.made, &at.key("instance"));
            at.key("condition").id(&saved.condition);
            at.key("stacks").count(saved.stacks, 1);
            at.key("absorb").not_negative(saved.absorb.unwrap_or(0.0));
            at.key("sources").no_repeats(&saved.sources);
            at.key("magnitude").finite(saved.magnitude);
            at.key("shield").not_negative(saved.shield.unwrap_or(0.0));
            if saved.sources.is_empty() {
                at.key("sources").error("must name at least one");
            }
            if saved.duration.is_some_and(|duration| duration < Time::MILLISECOND) {
                at.key("duration").error("must be at least a millisecond");
            }
            if saved.origin == Origin::Held && (saved.stacks > 1 || saved.left.is_some()) {
                at.key("origin").error("a held instance has one stack and no end");
            }
        });
    }
}
