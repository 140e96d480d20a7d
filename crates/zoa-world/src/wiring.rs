//! The keys of a resource or a condition that reach into other crates.

use serde::Deserialize;
use zoa_abilities::AbilityId;
use zoa_conditions::ConditionId;

use crate::DamageTypeId;

/// What a resource has to do with damage and conditions.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ResourceWiring {
    /// A condition that is applied when it reaches 0, such as `dead`.
    pub on_empty: Option<ConditionId>,
    /// Whether it takes damage before `health` does.
    pub absorbs: bool,
}

/// What a condition has to do with damage and abilities.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ConditionWiring {
    /// The type of its ticks' damage.
    pub tick_type: Option<DamageTypeId>,
    /// Abilities that its holder has at rank 1 while it is in force.
    pub grants: Vec<AbilityId>,
}
