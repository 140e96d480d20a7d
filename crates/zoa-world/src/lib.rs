#![doc = include_str!("../README.md")]

mod acting;
mod actor;
mod amount;
mod damage;
mod damage_type;
mod dice;
mod dump;
mod encoding;
mod event;
mod hit;
mod hit_definition;
pub mod kind;
mod refusal;
mod replication;
mod report;
mod rng;
mod rules;
mod spawn;
mod wiring;
mod world;

pub use acting::{Acting, Aim};
pub use actor::{Actor, ActorLookup, ActorSave};
pub use amount::{Amount, DamageAmount};
pub use damage::{Cause, Damage, DamageReport, DamageRule};
pub use damage_type::{Armor, DamageType};
pub use dice::{Dice, InvalidDice};
pub use dump::{AbilityDump, ConditionDump, Dump, ModifierDump, StatDump, TrackDump};
pub use encoding::ReadError;
pub use event::{Event, EventKind};
pub use hit::Hit;
pub use hit_definition::{Delivery, HitDefinition};
pub use kind::{DamageTypeId, LootFlag, LootTableId};
pub use refusal::Refusal;
pub use replication::{Ack, Delta, DeltaRefusal, Feed, Replica};
pub use report::LoadReport;
pub use rng::ActorRng;
pub use rules::{CRIT_CHANCE, CRIT_DAMAGE, DAMAGE_TAKEN, HEALTH, Rules, RulesBuilder};
pub use spawn::Spawn;
pub use wiring::{ConditionWiring, ResourceWiring, UnitWiring};
pub use world::{World, WorldSave};
pub use zoa_progression as progression;
pub use zoa_stats::{ActorId, Time};
pub use zoa_units as units;
pub use {
    zoa_abilities as abilities, zoa_conditions as conditions, zoa_loot as loot, zoa_stats as stats,
};
