//! Which types make up a loot table.

use schemars::JsonSchema;
use zoa_world::loot::LootTable;

use super::add_keys;
use crate::pack::{FormerAward, PityResets, Unique};

#[derive(JsonSchema)]
#[schemars(with = "LootTable<String>")]
#[schemars(transform = add_keys::<Unique>(""))]
#[schemars(transform = add_keys::<FormerAward>("/properties/entries/items"))]
#[schemars(transform = add_keys::<PityResets>("/properties/entries/items/properties/pity"))]
pub(super) struct LootTableKeys;
