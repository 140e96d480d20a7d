#[cfg(feature = "schemars")]
use zoa_stats::keys::key;

use zoa_formulas::Modifier;

use super::carrier_setters;
use crate::{AbilityName, ItemName};

/// What wearing several different items of one set gives. Each item names its own set.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct ItemSet {
    /// What players see it called.
    pub name: String,
    /// A note for designers.
    pub about: String,
    /// Each is in force from its number of pieces upwards.
    pub bonuses: Vec<SetBonus>,
}

impl ItemSet {
    /// A set with this name for players, and no bonus yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Adds a bonus.
    pub fn with_bonus(mut self, bonus: SetBonus) -> Self {
        self.bonuses.push(bonus);
        self
    }
}

/// One bonus of an [`ItemSet`].
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct SetBonus {
    /// It is in force while so many different items of its set are worn.
    #[cfg_attr(feature = "schemars", schemars(transform = key().count()))]
    pub pieces: u32,
    /// What players see it called.
    #[cfg_attr(feature = "serde", serde(default))]
    pub name: String,
    /// A note for designers.
    #[cfg_attr(feature = "serde", serde(default))]
    pub about: String,
    /// Further names that it answers to, beside its set's id.
    #[cfg_attr(feature = "serde", serde(default))]
    #[cfg_attr(feature = "schemars", schemars(transform = key().own_names()))]
    pub tags: Vec<ItemName>,
    /// Text for players, with formulas in `{ }`.
    #[cfg_attr(feature = "schemars", schemars(transform = key().template()))]
    pub tooltip: Option<String>,
    /// What it does to the wearer's stats.
    #[cfg_attr(feature = "serde", serde(default))]
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown()))]
    pub modifiers: Vec<Modifier>,
    /// Abilities that the wearer has.
    #[cfg_attr(feature = "serde", serde(default))]
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("grants")))]
    pub grants: Vec<AbilityName>,
}

impl SetBonus {
    /// A bonus for wearing so many different items of its set, which gives nothing yet.
    pub fn new(pieces: u32) -> Self {
        Self {
            pieces,
            name: String::new(),
            about: String::new(),
            tags: Vec::new(),
            tooltip: None,
            modifiers: Vec::new(),
            grants: Vec::new(),
        }
    }

    carrier_setters!();
}
