use zoa_stats::Time;
use zoa_stats::fault::Review;
#[cfg(feature = "schemars")]
use zoa_stats::keys::key;

/// A category of diminishing returns: each application in a row is shorter, until they are refused.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Diminishing {
    /// What the first, second, third... application's duration is multiplied by.
    #[cfg_attr(feature = "schemars", schemars(length(min = 1), transform = key().at_least(0.0)))]
    pub steps: Vec<f64>,
    /// How many seconds the holder must be free of the category to be back at the first step.
    #[cfg_attr(feature = "schemars", schemars(transform = key().seconds()))]
    pub reset: f64,
}

impl Diminishing {
    /// A category with these steps, which starts over after `reset` seconds.
    pub fn new(steps: impl Into<Vec<f64>>, reset: f64) -> Self {
        Self { steps: steps.into(), reset }
    }

    pub(crate) fn review(&self, review: &Review<'_>) {
        if self.steps.is_empty() {
            review.key("steps").error("is empty, so nothing could land: list at least one step");
        }
        review.each("steps", &self.steps, |at, step| at.not_negative(*step));
        review.key("reset").seconds(self.reset, Time::ZERO);
    }
}

/// How far one holder is into a category.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Count {
    pub(crate) landed: u32,
    /// Never, while an instance of the category is present.
    pub(crate) resets: Time,
}
