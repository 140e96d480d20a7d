//! Which types make up a loot table.

use schemars::{JsonSchema, Schema};
use zoa_world::items::kind::Item;
use zoa_world::loot::LootTable;
use zoa_world::stats::IdKind;

use super::add_keys;
use crate::pack::{FormerAward, PityResets, Unique};

#[derive(JsonSchema)]
#[schemars(with = "LootTable<String>")]
#[schemars(transform = add_keys::<Unique>(""))]
#[schemars(transform = add_keys::<FormerAward>("/properties/entries/items"))]
#[schemars(transform = add_keys::<PityResets>("/properties/entries/items/properties/pity"))]
#[schemars(transform = name_items)]
pub(super) struct LootTableKeys;

/// `zoa-loot` takes any id there, and knows of no kinds.
fn name_items(table: &mut Schema) {
    if let Some(item) = table.pointer_mut("/properties/entries/items/properties/item") {
        item["x-names"] = Item::NAME.into();
    }
}
