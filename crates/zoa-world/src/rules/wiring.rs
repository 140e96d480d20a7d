//! The keys of a resource, a condition or a unit that reach into other crates.

use serde::{Deserialize, Serialize};
use zoa_abilities::AbilityId;
use zoa_conditions::ConditionId;
#[cfg(feature = "schemars")]
use zoa_stats::keys::key;

use crate::{DamageTypeId, LootTableId};

/// What a resource has to do with damage and conditions.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ResourceWiring {
    /// A condition that is applied when it reaches 0, such as `dead`.
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("applies")))]
    pub on_empty: Option<ConditionId>,
    /// Whether it takes damage before `health` does.
    pub absorbs: bool,
}

/// What a condition has to do with damage and abilities.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ConditionWiring {
    /// The type of its ticks' damage.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("Ticks")))]
    pub tick_type: Option<DamageTypeId>,
    /// Abilities that it lends its holder, at their first rank, unless it is suppressed.
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("grants").folded_in("What it gives")))]
    pub grants: Vec<AbilityId>,
}

/// What a unit has beside its attributes. The lists add to those of the unit that it is like.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct UnitWiring {
    /// Abilities that it spawns with.
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("grants").shown_in("What it spawns with")))]
    pub abilities: Vec<AbilityId>,
    /// Conditions that it spawns with.
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("applies").shown_in("What it spawns with")))]
    pub conditions: Vec<ConditionId>,
    /// What it drops. Left out, that of the unit that it is like.
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("rolls").shown_in("What it spawns with")))]
    pub loot: Option<LootTableId>,
}

impl UnitWiring {
    /// Nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds to [`abilities`](Self::abilities).
    pub fn with_ability(mut self, ability: impl Into<AbilityId>) -> Self {
        self.abilities.push(ability.into());
        self
    }

    /// Adds to [`conditions`](Self::conditions).
    pub fn with_condition(mut self, condition: impl Into<ConditionId>) -> Self {
        self.conditions.push(condition.into());
        self
    }

    /// Sets [`loot`](Self::loot).
    pub fn with_loot(self, table: impl Into<LootTableId>) -> Self {
        Self { loot: Some(table.into()), ..self }
    }
}
