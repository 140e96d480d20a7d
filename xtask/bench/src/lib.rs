//! ZOA's side of each row, and the work that both sides share.

#[path = "../../compat/src/arena.rs"]
pub mod arena;
pub mod content;
pub mod crowds;
pub mod formulas;
pub mod hits;
pub mod loot;
pub mod stats;
pub mod work;

/// The pack that the arena plays.
pub const ARENA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/arena.toml");
