#[cfg(feature = "schemars")]
use zoa_stats::keys::key;

/// Where items are worn, such as `head`, or `ring` with two places.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct Slot {
    /// What players see it called.
    pub name: String,
    /// A note for designers.
    pub about: String,
    /// How many places it has.
    #[cfg_attr(feature = "schemars", schemars(transform = key().between(1.0, Slot::MAX_COUNT.into())))]
    pub count: u32,
}

impl Slot {
    /// The most places that a slot may have.
    pub const MAX_COUNT: u32 = 1000;

    /// A slot with so many places.
    pub fn new(count: u32) -> Self {
        Self { name: String::new(), about: String::new(), count }
    }
}

impl Default for Slot {
    fn default() -> Self {
        Self::new(1)
    }
}
