#![doc = include_str!("../README.md")]

mod actors;
mod assets;
mod binding;
mod component;
mod message;
mod plugin;
#[cfg(feature = "workbench")]
mod workbench;

pub use actors::{Actors, NoActor, rules_are_loaded};
pub use assets::{LoadedPack, PackEvent, PackFile};
pub use binding::BindStat;
pub use component::ZoaActor;
pub use message::{ActorEvent, ItemReturned};
pub use plugin::{ZoaPlugin, ZoaSystems};
#[cfg(feature = "workbench")]
pub use workbench::{WorkbenchPlugin, WorkbenchUrl};
pub use {zoa_content as content, zoa_world as world};
