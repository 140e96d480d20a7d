#![doc = include_str!("../README.md")]

mod builder;
mod catalog;
mod context;
mod crafting;
mod definitions;
mod describing;
mod equipment;
mod item;
pub mod kind;
mod numbers;
mod odds;
mod picker;
mod place;
mod pool;
mod refusal;
mod repair;
mod rolling;
mod rolls;
mod wearer;

pub use builder::ItemCatalogBuilder;
pub use catalog::ItemCatalog;
pub use context::ItemContext;
pub use definitions::{
    AffixCount, AffixDefinition, ItemDefinition, ItemModifier, ItemSet, Rarity, RollRange,
    SetBonus, Slot,
};
pub use describing::RollQuality;
pub use equipment::{Comparison, Displaced, Equipment, EquipmentReport, EquipmentSave, StatChange};
#[doc(hidden)]
pub use equipment::{Giver, GiverKind, Swap};
pub use item::{Affix, Item, RollName};
pub use kind::{
    AbilityName, AffixGroupId, AffixId, AffixKindId, AffixName, ItemId, ItemName, NumberId,
    RarityId, SetId, SlotId,
};
pub use odds::{AffixOdds, Chance, Wanted};
pub use place::{Place, Placement};
pub use rand_core;
pub use refusal::ItemRefusal;
pub use repair::PatchedRolls;
pub use rolling::MAX_ITEMS_AT_ONCE;
pub use wearer::Wearer;
pub use zoa_formulas::{Modifier, Number};
pub use {zoa_loot as loot, zoa_stats as stats};
