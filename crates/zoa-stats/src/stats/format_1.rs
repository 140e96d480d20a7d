//! Stats as games have stored them. No field may change: see [`saving`](crate::saving).

#[cfg(feature = "serde")]
pub(super) mod modifier;

#[cfg(feature = "serde")]
use crate::fault::Review;
use crate::saving::Format;
use crate::{Bounds, IdMap, StatModifier, Time, kind};

#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct StatBlock {
    pub(super) format: Format<1>,
    pub(super) bases: IdMap<kind::Stat, f64>,
}

#[cfg(feature = "serde")]
impl StatBlock {
    pub(super) fn review(&self, review: &Review<'_>) {
        review.key("bases").amounts(&self.bases);
    }
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct StatSave {
    pub(super) format: Format<2>,
    pub(super) bases: IdMap<kind::Stat, f64>,
    /// Only to tell what a patch has changed.
    pub(super) presets: IdMap<kind::Stat, f64>,
    /// Oldest first.
    pub(super) modifiers: Vec<SavedModifier>,
    pub(super) modifiers_added: u64,
    pub(super) resources: IdMap<kind::Resource, SavedPool>,
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub(super) sections: Option<Vec<Section>>,
}

/// What later formats add to a sheet. A new one goes last.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub(super) enum Section {
    Bounds(IdMap<kind::Stat, Bounds>),
}

impl Section {
    /// The format that added it.
    pub(super) fn format(&self) -> u32 {
        match self {
            Self::Bounds(_) => 2,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct SavedModifier {
    pub(super) serial: u64,
    #[cfg_attr(feature = "serde", serde(with = "modifier"))]
    pub(super) modifier: StatModifier,
    #[cfg_attr(feature = "serde", serde(with = "Option"))]
    pub(super) left: Option<Time>,
}

#[cfg(feature = "serde")]
impl StatSave {
    pub(super) fn review(&self, review: &Review<'_>) {
        use crate::saving::{review_count, review_sections, review_serial};

        review.key("bases").amounts(&self.bases);
        review.key("presets").amounts(&self.presets);
        let added = self.modifiers_added;
        let mut last = 0;
        review_count(added, &review.key("modifiers_added"));
        review.each("modifiers", &self.modifiers, |at, saved| {
            review_serial(saved.serial, &mut last, added, &at.key("serial"));
            if let Err(error) = saved.modifier.check() {
                at.key("modifier").error(error.to_string());
            }
        });
        for (id, pool) in &self.resources {
            pool.review(&review.key("resources").key(id));
        }
        review_sections(self.format, self.sections.as_deref(), review);
        review.each("sections", self.sections.as_deref().unwrap_or_default(), |at, section| {
            let Section::Bounds(bounds) = section;
            for (stat, bounds) in bounds {
                at.key("bounds").key(stat).id(stat);
                if let Err(error) = bounds.check() {
                    at.key("bounds").key(stat).error(error.to_string());
                }
            }
        });
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct SavedPool {
    /// What it held before it `flowed` for that long.
    pub(super) value: f64,
    pub(super) flowed: Time,
    /// The cap and the rate that it last followed, which `on_max_change` starts from after a patch.
    #[cfg_attr(feature = "serde", serde(with = "Option"))]
    pub(super) max: Option<f64>,
    #[cfg_attr(feature = "serde", serde(with = "Option"))]
    pub(super) regen: Option<f64>,
    pub(super) regen_waits: Time,
    pub(super) drain_waits: Time,
    pub(super) drained: bool,
}

#[cfg(feature = "serde")]
impl SavedPool {
    pub(super) fn review(&self, review: &Review<'_>) {
        let max = self.max.unwrap_or(f64::MAX);
        review.key("max").not_negative(max);
        review.key("value").require(
            (0.0..=max).contains(&self.value),
            "from 0 to `max`",
            self.value,
        );
        if self.drained && crate::amount::is_positive(self.value) {
            review.key("drained").error("must be false while the pool holds something");
        }
        review.key("regen").finite(self.regen.unwrap_or(0.0));
    }
}
