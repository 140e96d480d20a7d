//! Which types make up each table of a file.
#![expect(dead_code, reason = "only the shapes of these types are used")]

mod loot;

use std::borrow::Cow;
use std::collections::BTreeMap;

use loot::LootTableKeys;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator};

use zoa_world::conditions::Diminishing;
use zoa_world::items::{ItemSet, Rarity, Slot};
use zoa_world::mechanics::Carrier;
use zoa_world::progression::{Track, Tree};

use zoa_world::units::Attribute;

use super::widening;
use crate::pack::tables::{
    AbilityKeys, AffixKeys, AlwaysKeys, Both, ConditionKeys, DamageTypeKeys, ItemKeys,
    ResourceKeys, StatKeys, UnitKeys, Widened,
};
use crate::pack::{Extra, Former, LevelModifiers, Placed, Reactions, Settings};
use crate::scenario::{FightKeys, FightTables, ScenarioKeys};
use crate::sheet::SheetKeys;

/// The top level of a file.
#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
pub(super) struct FileKeys {
    /// Numbers that modifiers change.
    stats: Definitions<StatKeys>,
    /// Pools, such as health and mana.
    resources: Definitions<ResourceKeys>,
    /// Buffs, debuffs and states.
    conditions: Definitions<ConditionKeys>,
    /// Categories of diminishing returns.
    diminishing: Definitions<Diminishing>,
    /// What actors can do.
    abilities: Definitions<AbilityKeys>,
    /// What resists each type of damage.
    damage_types: Definitions<DamageTypeKeys>,
    /// Loot tables.
    loot: Definitions<LootTableKeys>,
    /// Experience and levels.
    tracks: Definitions<TrackKeys>,
    /// Skill and research trees.
    trees: Definitions<TreeKeys>,
    /// The schema of unit data.
    attributes: Option<BTreeMap<String, Both<Attribute, Extra>>>,
    /// What actors spawn from.
    units: Definitions<UnitKeys>,
    /// Modifiers, triggers and adjustments that are in force on every actor.
    always: Definitions<AlwaysKeys>,
    /// Where items are worn.
    slots: Definitions<Slot>,
    /// What can drop, and be worn.
    items: Definitions<ItemKeys>,
    /// What items can roll.
    affixes: Definitions<AffixKeys>,
    /// How many affixes an item has.
    rarities: Definitions<Rarity>,
    /// Bonuses for wearing several items of one set.
    sets: Definitions<SetKeys>,
    /// Settings of the whole pack.
    settings: Option<Settings>,
    /// Spreadsheets of units.
    sheets: Option<Vec<SheetKeys>>,
    /// In a scenario file: the packs to play against, from its folder.
    content: Option<Vec<String>>,
    /// In a scenario file: the scenarios.
    scenario: Option<Vec<ScenarioKeys>>,
    /// In a scenario file: the fights, which are played over many seeds.
    fight: Option<Vec<Both<FightKeys, FightTables>>>,
}

type Definitions<T> = Option<BTreeMap<String, Both<T, SharedKeys>>>;

type SharedKeys = Both<Former, Extra>;

#[derive(JsonSchema)]
#[schemars(with = "Tree", transform = add_keys::<Both<Both<Placed, Carrier>, SharedKeys>>("/properties/nodes/additionalProperties"))]
struct TreeKeys;

#[derive(JsonSchema)]
#[schemars(with = "Widened<Track, LevelModifiers>", transform = add_keys::<LevelModifiers>("/properties/rewards/items"))]
struct TrackKeys;

#[derive(JsonSchema)]
#[schemars(with = "ItemSet", transform = add_keys::<Both<Reactions, Extra>>("/properties/bonuses/items"))]
struct SetKeys;

impl<Plain: JsonSchema, Wide: JsonSchema> JsonSchema for Widened<Plain, Wide> {
    fn schema_name() -> Cow<'static, str> {
        format!("{} with {}", Plain::schema_name(), Wide::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut table = Plain::json_schema(generator);
        if let Some(table) = table.pointer_mut("") {
            widening::add_keys(table, Wide::json_schema(generator).as_value());
        }
        table
    }
}

/// Gives the table at a JSON pointer the keys of a further type, which its own crate does not know.
fn add_keys<T: JsonSchema>(pointer: &'static str) -> impl FnMut(&mut Schema) {
    move |schema| {
        if let Some(table) = schema.pointer_mut(pointer) {
            widening::add_keys(table, T::json_schema(&mut generator()).as_value());
        }
    }
}

/// Draft 7 is what editors know best. Without references, a table can differ by where it stands.
pub(super) fn generator() -> SchemaGenerator {
    let mut settings = SchemaSettings::draft07();
    settings.inline_subschemas = true;
    settings.into_generator()
}
