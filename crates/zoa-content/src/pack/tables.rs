//! The tables whose keys come from several types. The loader and the schema both follow these.

use zoa_world::abilities::AbilityDefinitionBuilder;
use zoa_world::conditions::ConditionDefinition;
use zoa_world::items::{AffixDefinition, ItemDefinition};
use zoa_world::mechanics::{AbilityMechanics, Carrier, ConditionMechanics};
use zoa_world::progression::Node;
use zoa_world::stats::{Resource, Stat};
use zoa_world::units::UnitDefinition;
use zoa_world::{ConditionWiring, DamageType, HitDefinition, ResourceWiring, UnitWiring};

use super::item_keys::{LikeAffix, LikeItem, Outfit, Reactions};
use super::mechanics_keys::{
    AbsorbIf, Conduct, DamageTags, Described, LikeAbility, LikeCondition, StatFormula,
};
use super::node_keys::Placed;

pub(crate) type StatKeys = Both<Stat, StatFormula>;
pub(crate) type ResourceKeys = Both<Both<Resource, ResourceWiring>, AbsorbIf>;
pub(crate) type ConditionKeys = Widened<
    Both<Both<ConditionDefinition, ConditionWiring>, LikeCondition>,
    Both<ConditionMechanics, Carrier>,
>;
pub(crate) type AbilityKeys = Widened<
    Both<Both<AbilityDefinitionBuilder, HitDefinition>, LikeAbility>,
    Both<AbilityMechanics, Carrier>,
>;
pub(crate) type DamageTypeKeys = Both<DamageType, DamageTags>;
pub(crate) type NodeKeys = Both<Widened<Node, Carrier>, Placed>;
pub(crate) type UnitKeys = Both<Both<UnitDefinition, UnitWiring>, Both<Conduct, Outfit>>;
pub(crate) type AlwaysKeys = Both<Described, Carrier>;
pub(crate) type ItemKeys = Both<Both<ItemDefinition, LikeItem>, Reactions>;
pub(crate) type AffixKeys = Both<Both<AffixDefinition, LikeAffix>, Reactions>;

/// One table with the keys of two types. For a third, make one of them a `Both` too.
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "editor", schemars(deny_unknown_fields, rename = "{A} and {B}"))]
pub(crate) struct Both<A, B> {
    #[cfg_attr(feature = "editor", schemars(flatten))]
    pub(super) first: A,
    #[cfg_attr(feature = "editor", schemars(flatten))]
    pub(super) second: B,
}

/// One table with the keys of two types, which have some in common. Such a key goes to `plain` if that
/// can read it, so that content with no formulas pays for none.
pub(crate) struct Widened<Plain, Wide> {
    pub(super) plain: Plain,
    pub(super) wide: Wide,
}
