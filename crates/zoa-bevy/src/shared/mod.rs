//! The plugin, which is compiled once for each version of Bevy.
//!
//! So each file takes Bevy's crates from `super::bevy`, even if only a derive needs them, and names its
//! siblings through `super`, never through `crate`.

mod actors;
mod aiming;
mod assets;
mod binding;
mod client;
mod component;
mod listing;
mod message;
mod plugin;
mod publishing;
mod server;
mod spawning;
mod stepping;
#[cfg(feature = "reflect")]
mod view;
#[cfg(feature = "workbench")]
mod workbench;
mod world_save;

pub use actors::{Actors, NoActor, rules_are_loaded};
pub use aiming::Aiming;
pub use assets::{LoadedPack, PackEvent, PackFile};
pub use binding::BindStat;
pub use client::{ClientEvent, DeltaReceived, PacketReady};
pub use component::ZoaActor;
pub use message::{ActorEvent, ItemReturned};
pub use plugin::{ZoaPlugin, ZoaSystems};
pub use server::{DeltaReady, PacketReceived, RemotePlayer};
#[cfg(feature = "reflect")]
pub use view::{AbilityView, ActorView, ActorViewPlugin, ConditionView, PoolView};
#[cfg(feature = "workbench")]
pub use workbench::{WorkbenchPlugin, WorkbenchUrl};
pub use world_save::LoadWorld;

use super::bevy;
