//! Which types make up a loot table.

use schemars::JsonSchema;
use zoa_world::loot::LootTable;

use super::add_keys;
use crate::pack::FormerAward;

#[derive(JsonSchema)]
#[schemars(with = "LootTable<String>", transform = add_keys::<FormerAward>("/properties/entries/items"))]
pub(super) struct LootTableKeys;
