#![doc = include_str!("../README.md")]

mod acting;
mod actor;
mod combat;
mod compiler;
mod event;
pub mod kind;
pub mod mechanics;
mod plans;
mod replication;
mod rules;
mod runtime;
mod saves;
mod turn;
mod world;

pub use acting::{Acting, Aim, Command, Press, Refusal, Reply};
pub use actor::{
    AbilityDump, Actor, ActorLookup, ActorRng, ConditionDump, Dump, ModifierDump, Spawn, StatDump,
    TrackDump,
};
pub use combat::{
    Amount, Armor, Cause, Damage, DamageAmount, DamageReport, DamageRule, DamageType, Delivery,
    Dice, Hit, HitDefinition, InvalidDice,
};
#[doc(hidden)]
pub use compiler::{FormulaCompiler, FormulaPlace, vocabulary};
pub use event::{Event, EventKind};
pub use kind::{AlwaysId, DamageTypeId, LootFlag, LootTableId, Name, SignalId, TeamId};
pub use replication::{
    Ack, Client, ClientPacket, Delta, DeltaRefusal, Detail, Feed, Forbidden, Notice,
    PacketTooSmall, Replica,
};
pub use rules::{
    CRIT_CHANCE, CRIT_DAMAGE, ConditionWiring, DAMAGE_TAKEN, FormerIds, HEALTH, ResourceWiring,
    Rules, RulesBuilder, UnitWiring,
};
pub use runtime::{AbilityNumbers, Order, OrderKind, Term, Why};
#[doc(hidden)]
pub use runtime::{ActorFormula, Asking};
pub use saves::{ActorSave, LoadReport, ReadError, WorldSave};
pub use world::World;
pub use zoa_formulas as formulas;
pub use zoa_items as items;
pub use zoa_progression as progression;
pub use zoa_stats::{ActorId, Time};
pub use zoa_units as units;
pub use {
    zoa_abilities as abilities, zoa_conditions as conditions, zoa_loot as loot, zoa_stats as stats,
};
