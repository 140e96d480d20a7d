//! ZOA's side of each row, and the work that both sides share.

pub mod content;
pub mod crowds;
pub mod loot;
pub mod stats;
pub mod work;
