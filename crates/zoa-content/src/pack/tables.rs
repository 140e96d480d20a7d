//! The tables whose keys come from several types. The loader and the schema both follow these.

use zoa_world::abilities::AbilityDefinitionBuilder;
use zoa_world::conditions::ConditionDefinition;
use zoa_world::stats::Resource;
use zoa_world::units::UnitDefinition;
use zoa_world::{ConditionWiring, HitDefinition, ResourceWiring, UnitWiring};

pub(crate) type ResourceKeys = Both<Resource, ResourceWiring>;
pub(crate) type ConditionKeys = Both<ConditionDefinition, ConditionWiring>;
pub(crate) type AbilityKeys = Both<AbilityDefinitionBuilder, HitDefinition>;
pub(crate) type UnitKeys = Both<UnitDefinition, UnitWiring>;

/// One table with the keys of two types. For a third, make one of them a `Both` too.
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "editor", schemars(deny_unknown_fields, rename = "{A} and {B}"))]
pub(crate) struct Both<A, B> {
    #[cfg_attr(feature = "editor", schemars(flatten))]
    pub(super) first: A,
    #[cfg_attr(feature = "editor", schemars(flatten))]
    pub(super) second: B,
}
