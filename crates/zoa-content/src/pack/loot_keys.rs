//! The keys of loot that stand in a table whose own type has no field for them.

use serde::Deserialize;
use zoa_world::stats::shorthand;

#[cfg(feature = "editor")]
use crate::keys::kind::AwardOrTableId;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub(crate) struct Unique {
    /// Whether an item that one visit has won, at any depth, is not there for its later picks.
    #[cfg_attr(feature = "editor", schemars(extend("x-group" = "The table", "default" = false)))]
    pub(super) unique: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub(crate) struct PityResets {
    /// Items, currencies or tables that this table gives, whose win also starts this count again.
    #[serde(deserialize_with = "shorthand::one_or_list")]
    #[cfg_attr(feature = "editor", schemars(with = "shorthand::OneOrList<AwardOrTableId>"))]
    pub(super) reset_by: Vec<String>,
    /// Whether the count starts again with each visit to the table.
    #[cfg_attr(feature = "editor", schemars(extend("default" = false)))]
    pub(super) per_visit: bool,
}
