//! Stats, their modifiers and resources.

pub(crate) mod binding;
pub(crate) mod block;
pub(crate) mod bounds;
pub(crate) mod error;
pub(crate) mod explanation;
mod format_1;
pub(crate) mod formula;
mod groups;
pub(crate) mod modifier;
#[cfg(feature = "serde")]
mod modifier_keys;
mod pool;
pub(crate) mod resource;
pub(crate) mod schema;
pub(crate) mod sheet;
pub(crate) mod stat;
