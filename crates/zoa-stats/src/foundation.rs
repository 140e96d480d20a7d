//! What every rule crate builds on, none of which is about stats: ids, time, amounts, events,
//! faults and saves.

pub mod amount;
pub(crate) mod anchoring;
pub(crate) mod checksum;
pub(crate) mod clock;
mod cloning;
pub(crate) mod event;
pub mod fault;
pub(crate) mod id;
pub(crate) mod id_map;
#[cfg(feature = "schemars")]
#[doc(hidden)]
pub mod keys;
pub mod kind;
pub(crate) mod ranked;
pub(crate) mod rare_map;
pub(crate) mod renames;
pub(crate) mod repair;
#[doc(hidden)]
pub mod saving;
pub(crate) mod schedule;
#[cfg(feature = "serde")]
#[doc(hidden)]
pub mod shorthand;
pub(crate) mod source;
#[doc(hidden)]
pub mod tags;
pub(crate) mod time;
