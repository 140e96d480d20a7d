use crate::fault::Review;
#[cfg(feature = "schemars")]
use crate::keys::key;
use crate::{ResourceId, StatId, Time};

/// The definition of a pool, such as health or mana.
///
/// A resource `mana` lies between 0 and the stat `max_mana`, and regains the stat `mana_regen`
/// each second. Modifiers reach it through those two.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct Resource {
    /// The base of its cap, which is the stat `max_NAME`.
    pub max: f64,
    /// The base of what it regains each second, the stat `NAME_regen`. A negative rate drains it.
    #[cfg_attr(feature = "serde", serde(default))]
    pub regen: f64,
    /// What it starts at. Left out, it starts full.
    #[cfg_attr(feature = "serde", serde(default))]
    #[cfg_attr(feature = "schemars", schemars(transform = key().at_least(0.0)))]
    pub start: Option<f64>,
    /// The seconds that a positive rate waits after anything is spent or taken.
    #[cfg_attr(feature = "serde", serde(default))]
    #[cfg_attr(feature = "schemars", schemars(transform = key().seconds()))]
    pub regen_delay: f64,
    /// What a change of its cap does to its value.
    #[cfg_attr(feature = "serde", serde(default))]
    pub on_max_change: OnMaxChange,
}

/// What a change of a resource's cap does to its value.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum OnMaxChange {
    /// The value stays, cut to the new cap.
    #[default]
    Clamp,
    /// The fraction stays. Gear wants this one.
    Ratio,
    /// The value moves by the change, but a fall leaves at least 1. So swapping gear can be a way to heal.
    Shift,
}

/// A resource at one moment.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct ResourceState {
    /// What it holds.
    pub value: f64,
    /// Its cap.
    pub max: f64,
    /// What it regains each second, when it is not delayed.
    pub regen: f64,
}

impl ResourceState {
    /// How full it is, from 0 to 1, for a bar.
    pub fn fraction(&self) -> f64 {
        if self.max > 0.0 { self.value / self.max } else { 0.0 }
    }
}

impl Resource {
    /// A pool that starts full at `max`, and regains nothing.
    pub fn new(max: f64) -> Self {
        Self { max, ..Self::default() }
    }

    /// Sets what it regains each second.
    pub fn with_regen(mut self, per_second: f64) -> Self {
        self.regen = per_second;
        self
    }

    /// Sets what it starts at.
    pub fn with_start(mut self, start: f64) -> Self {
        self.start = Some(start);
        self
    }

    /// Sets how long it waits to regain after a loss.
    pub fn with_regen_delay(mut self, seconds: f64) -> Self {
        self.regen_delay = seconds;
        self
    }

    /// Sets what a change of its cap does.
    pub fn with_on_max_change(mut self, policy: OnMaxChange) -> Self {
        self.on_max_change = policy;
        self
    }

    /// The stat that is a resource's cap: `max_mana` for `mana`.
    pub fn max_stat(resource: &ResourceId) -> StatId {
        format!("max_{resource}").into()
    }

    /// The stat that is a resource's rate: `mana_regen` for `mana`.
    pub fn regen_stat(resource: &ResourceId) -> StatId {
        format!("{resource}_regen").into()
    }

    pub(crate) fn review(&self, review: &Review<'_>) {
        review.key("max").finite(self.max);
        if self.max < 0.0 {
            review.key("max").warn("negative-amount", "a cap below 0 counts as 0: write 0 or more");
        }
        review.key("regen").finite(self.regen);
        review.key("start").not_negative(self.start.unwrap_or(0.0));
        review.key("regen_delay").seconds(self.regen_delay, Time::ZERO);
    }
}

/// A resource fell to 0 from above.
#[derive(Debug, Clone, PartialEq)]
pub struct Emptied {
    /// Exactly when.
    pub at: Time,
    /// Which resource.
    pub resource: ResourceId,
}
