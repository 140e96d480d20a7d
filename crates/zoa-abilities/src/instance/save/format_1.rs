//! One ability as games have stored it. No field may change: see `zoa_stats::saving`.

use zoa_conditions::{ConditionId, InstanceId};
use zoa_stats::Time;
#[cfg(feature = "serde")]
use zoa_stats::fault::Review;
use zoa_stats::saving::Format;

use crate::AbilityPhase;

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct AbilityInstanceSave {
    pub(super) format: Format<2>,
    pub(super) rank: u32,
    pub(super) phase: AbilityPhase,
    #[cfg_attr(feature = "serde", serde(with = "Option"))]
    pub(super) timer: Option<SavedTimer>,
    pub(super) length: Time,
    pub(super) charges: u32,
    pub(super) unpaid: bool,
    #[cfg_attr(feature = "serde", serde(with = "Option"))]
    pub(super) recharge: Option<SavedTimer>,
    #[cfg_attr(feature = "serde", serde(with = "Option"))]
    pub(super) next_tick: Option<Time>,
    #[cfg_attr(feature = "serde", serde(with = "Option"))]
    pub(super) since_firing: Option<Time>,
    pub(super) power: f64,
    pub(super) held: Vec<SavedHold>,
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub(super) sections: Option<Vec<Section>>,
}

/// What later formats add to an ability. A new one goes last.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case", deny_unknown_fields))]
pub(super) enum Section {
    /// As it was adjusted.
    MaxCharges(u32),
    /// Where its next tick lies, from its timer's anchor.
    Beat { mark: Time, rests: Time },
}

impl Section {
    /// The format that added it.
    pub(super) fn format(&self) -> u32 {
        match self {
            Self::MaxCharges(_) | Self::Beat { .. } => 2,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct SavedHold {
    pub(super) condition: ConditionId,
    pub(super) magnitude: f64,
    /// `None` if it could not land.
    #[cfg_attr(feature = "serde", serde(with = "Option"))]
    pub(super) instance: Option<InstanceId>,
}

#[cfg(feature = "serde")]
impl AbilityInstanceSave {
    pub(super) fn review(&self, review: &Review<'_>) {
        let is_rank = (1..=crate::MAX_RANKS).contains(&self.rank);
        review.key("rank").require(is_rank, "from 1 to the limit of 10,000", self.rank.into());
        review.key("charges").count(self.charges, 0);
        zoa_stats::saving::review_sections(self.format, self.sections.as_deref(), review);
        review.each("sections", self.sections.as_deref().unwrap_or_default(), |at, section| {
            if let Section::MaxCharges(most) = section {
                at.key("max_charges").count(*most, self.charges.max(1));
            }
        });
        review.key("power").require((0.0..=1.0).contains(&self.power), "from 0 to 1", self.power);
        for (key, timer) in [("timer", self.timer), ("recharge", self.recharge)] {
            if let Some(timer) = timer {
                review.key(key).key("rate").not_negative(timer.rate);
            }
        }
        if self.timer.is_none() != (self.phase == AbilityPhase::Idle) {
            review.key("timer").error("must be null in the phase idle, and only there");
        }
        if self.unpaid && self.phase != AbilityPhase::Casting {
            review.key("unpaid").error("must be false outside the phase casting");
        }
        review.each("held", &self.held, |at, it| at.key("magnitude").finite(it.magnitude));
    }
}

/// The anchor itself, because the work left now would be rounded.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct SavedTimer {
    #[cfg_attr(feature = "serde", serde(with = "Option"))]
    pub(super) work: Option<Time>,
    pub(super) elapsed: Time,
    pub(super) rate: f64,
}
