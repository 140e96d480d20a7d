//! The keys that definitions of every kind have.

use serde::Deserialize;
use serde::de::IgnoredAny;
#[cfg(feature = "editor")]
use zoa_world::stats::keys::key;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub(crate) struct Former {
    /// The ids that this definition itself had before, so that old saves still find it.
    #[cfg_attr(feature = "editor", schemars(transform = key().folded_in("Former ids")))]
    pub(super) was: Vec<String>,
    /// A definition that it cannot stand.
    // The whole of a new key, for the test which shows that this is enough.
    #[cfg(all(test, feature = "editor"))]
    #[serde(default = "nobody")]
    #[schemars(transform = key().relation("is_stopped_by").shown_in("Rivalry"))]
    pub(crate) rival: zoa_world::conditions::ConditionId,
}

#[cfg(all(test, feature = "editor"))]
fn nobody() -> zoa_world::conditions::ConditionId {
    "nobody".into()
}

/// What an entry of a loot table has beside the keys of `zoa-loot`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub(crate) struct FormerAward {
    /// What its item or currency was called before, so that players keep their pity, bags and limits.
    pub(super) was: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub(crate) struct Extra {
    /// The game's own data, such as icons and sounds.
    #[cfg_attr(feature = "editor", schemars(extend("type" = "object")))]
    #[cfg_attr(feature = "editor", schemars(with = "serde_json::Value", transform = key().without_field()))]
    extra: IgnoredAny,
}
