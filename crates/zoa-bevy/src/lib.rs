#![doc = include_str!("../README.md")]

mod bevy_0_19;
#[cfg(feature = "bevy_0_20")]
pub mod bevy_0_20;

pub use bevy_0_19::*;
pub use {zoa_content as content, zoa_world as world};
