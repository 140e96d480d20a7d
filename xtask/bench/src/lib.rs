//! ZOA's side of each row, and the work that both sides share.

pub mod abilities;
#[path = "../../../crates/zoa-content/tests/arena/fighters.rs"]
pub mod arena;
pub mod content;
pub mod crowds;
pub mod fights;
pub mod formulas;
pub mod hits;
pub mod items;
pub mod loot;
pub mod piles;
pub mod stats;
pub mod work;

/// The pack that the arena plays.
pub const ARENA: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates/zoa-content/tests/arena/pack.toml");
