//! From the files of a pack to its rules.

mod definition;
mod foreign;
mod item_keys;
mod load;
mod loaded;
mod loader;
mod loot_keys;
mod mechanics_keys;
mod names;
mod node_keys;
mod parts;
mod plans;
mod section;
mod settings;
mod shared_keys;
pub(crate) mod tables;

pub use loaded::Pack;
pub(crate) use loader::Loader;
pub(crate) use names::{CARRIER, Names};
pub(crate) use parts::read_part;
pub(crate) use plans::PlacedPlan;
pub use section::Section;
#[cfg(feature = "editor")]
pub(crate) use {
    definition::read_alone,
    item_keys::Reactions,
    loader::Tables,
    loot_keys::{PityResets, Unique},
    mechanics_keys::LevelModifiers,
    node_keys::Placed,
    settings::Settings,
    shared_keys::{Extra, Former, FormerAward},
};
