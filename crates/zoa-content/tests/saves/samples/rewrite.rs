//! Reads a sample of each released type that can be stored, and writes it again.
//!
//! `cargo xtask compat` builds this file against the release too, so it may use only what that has.

use std::error::Error;
use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use zoa_world::stats::kind::Stat;
use zoa_world::stats::{ActorId, IdMap, Ranked, Source, StatId, Time};
use zoa_world::{self as world, abilities, conditions, loot, progression, stats, units};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Some values, and then a number of the game's own, which must still be found where it was put.
type Embedded<T> = (Vec<T>, u8);

/// A sample is three lines: the name of a type, JSON, and `postcard` in hexadecimal. To add one,
/// leave its last line empty, and store what the release makes of it.
pub(crate) fn rewrite(samples: &str) -> Outcome<String> {
    let lines: Vec<_> = samples.lines().collect();
    let mut written = String::new();
    for sample in lines.chunks(3) {
        let &[name, json, hex] = sample else { return Err("a sample is cut off".into()) };
        let rewrite = rewriter_of(name).ok_or_else(|| format!("there is no type `{name}`"))?;
        let forms = rewrite(json, hex).map_err(|why| format!("{name}: {why}"))?;
        written += &format!("{name}\n{forms}\n");
    }
    Ok(written)
}

fn both_forms<T>(json: &str, hex: &str) -> Outcome<String>
where
    T: Serialize + DeserializeOwned + PartialEq + Debug,
{
    let values: Embedded<T> = serde_json::from_str(json)?;
    if !hex.is_empty() {
        let bytes = (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16));
        let from_bytes: Embedded<T> = postcard::from_bytes(&bytes.collect::<Result<Vec<_>, _>>()?)?;
        if from_bytes != values {
            return Err(format!("JSON gives {values:?}, and postcard {from_bytes:?}").into());
        }
    }
    let hex: String =
        postcard::to_allocvec(&values)?.iter().map(|it| format!("{it:02x}")).collect();
    Ok(format!("{}\n{hex}", serde_json::to_string(&values)?))
}

type Rewriter = fn(&str, &str) -> Outcome<String>;

fn rewriter_of(name: &str) -> Option<Rewriter> {
    Some(match name {
        "Time" => both_forms::<Time>,
        "ActorId" => both_forms::<ActorId>,
        "StatId" => both_forms::<StatId>,
        "IdMap" => both_forms::<IdMap<Stat, f64>>,
        "Ranked" => both_forms::<Ranked<f64>>,
        "Source" => both_forms::<Source>,
        "Stat" => both_forms::<stats::Stat>,
        "Rounding" => both_forms::<stats::Rounding>,
        "Resource" => both_forms::<stats::Resource>,
        "OnMaxChange" => both_forms::<stats::OnMaxChange>,
        "StatModifier" => both_forms::<stats::StatModifier>,
        "ModifierHandle" => both_forms::<stats::ModifierHandle>,
        "StatBlock" => both_forms::<stats::StatBlock>,
        "StatSave" => both_forms::<stats::StatSave>,
        "Application" => both_forms::<conditions::Application>,
        "ConditionDefinition" => both_forms::<conditions::ConditionDefinition>,
        "Diminishing" => both_forms::<conditions::Diminishing>,
        "InstanceId" => both_forms::<conditions::InstanceId>,
        "Instances" => both_forms::<conditions::Instances>,
        "Reapply" => both_forms::<conditions::Reapply>,
        "KeepMagnitude" => both_forms::<conditions::KeepMagnitude>,
        "Expire" => both_forms::<conditions::Expire>,
        "ConditionSave" => both_forms::<conditions::ConditionSave>,
        "AbilityCancelPolicy" => both_forms::<abilities::AbilityCancelPolicy>,
        "CancelCause" => both_forms::<abilities::CancelCause>,
        "ConditionRow" => both_forms::<abilities::ConditionRow>,
        "AbilityCost" => both_forms::<abilities::AbilityCost>,
        "AbilityDefinitionBuilder" => both_forms::<abilities::AbilityDefinitionBuilder>,
        "AbilityPhase" => both_forms::<abilities::AbilityPhase>,
        "AbilityCategory" => both_forms::<abilities::AbilityCategory>,
        "Recharge" => both_forms::<abilities::Recharge>,
        "CooldownFrom" => both_forms::<abilities::CooldownFrom>,
        "Commit" => both_forms::<abilities::Commit>,
        "AbilityInstanceSave" => both_forms::<abilities::AbilityInstanceSave>,
        "AbilitySave" => both_forms::<abilities::AbilitySave>,
        "TrackerSave" => both_forms::<abilities::TrackerSave<String>>,
        "Count" => both_forms::<loot::Count>,
        "LootEntryKind" => both_forms::<loot::LootEntryKind<String>>,
        "LootEntry" => both_forms::<loot::LootEntry<String>>,
        "Pity" => both_forms::<loot::Pity>,
        "LootTableMode" => both_forms::<loot::LootTableMode>,
        "LootTable" => both_forms::<loot::LootTable<String>>,
        "LootMemory" => both_forms::<loot::LootMemory<String>>,
        "Curve" => both_forms::<progression::Curve>,
        "Requirements" => both_forms::<progression::Requirements>,
        "AtCap" => both_forms::<progression::AtCap>,
        "Reward" => both_forms::<progression::Reward>,
        "Track" => both_forms::<progression::Track>,
        "Node" => both_forms::<progression::Node>,
        "Tree" => both_forms::<progression::Tree>,
        "ProgressionSave" => both_forms::<progression::ProgressionSave>,
        "DataType" => both_forms::<units::DataType>,
        "Value" => both_forms::<units::Value>,
        "Attribute" => both_forms::<units::Attribute>,
        "UnitDefinition" => both_forms::<units::UnitDefinition>,
        "Dice" => both_forms::<world::Dice>,
        "Amount" => both_forms::<world::Amount>,
        "DamageAmount" => both_forms::<world::DamageAmount>,
        "Delivery" => both_forms::<world::Delivery>,
        "HitDefinition" => both_forms::<world::HitDefinition>,
        "Cause" => both_forms::<world::Cause>,
        "Damage" => both_forms::<world::Damage>,
        "Hit" => both_forms::<world::Hit>,
        "Armor" => both_forms::<world::Armor>,
        "DamageType" => both_forms::<world::DamageType>,
        "ResourceWiring" => both_forms::<world::ResourceWiring>,
        "ConditionWiring" => both_forms::<world::ConditionWiring>,
        "UnitWiring" => both_forms::<world::UnitWiring>,
        "Ack" => both_forms::<world::Ack>,
        "ActorSave" => both_forms::<world::ActorSave>,
        "WorldSave" => both_forms::<world::WorldSave>,
        _ => return None,
    })
}
