//! Hits and damage: their definitions, and the values that pass between actors.

mod amount;
mod damage;
mod damage_type;
mod dice;
mod hit;
mod hit_definition;

pub use amount::{Amount, DamageAmount};
pub use damage::{Cause, Damage, DamageReport, DamageRule};
pub use damage_type::{Armor, DamageType};
pub use dice::{Dice, InvalidDice};
pub use hit::Hit;
pub use hit_definition::{Delivery, HitDefinition};
