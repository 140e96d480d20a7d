//! The keys of items that stand in a table whose own type has no field for them.

use serde::Deserialize;
use zoa_world::items::{AffixId, ItemId};
use zoa_world::mechanics::{Adjustment, Carrier, Trigger};
#[cfg(feature = "editor")]
use zoa_world::stats::keys::key;

/// What `zoa-items` leaves to the world, of an item, an affix or a set bonus.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub(crate) struct Reactions {
    /// What it does when something happens to its wearer.
    #[cfg_attr(feature = "editor", schemars(transform = key().shown_in("Triggers and adjustments")))]
    triggers: Vec<Trigger>,
    /// What it does to the numbers of abilities, conditions, blows and restoring.
    #[cfg_attr(feature = "editor", schemars(transform = key().shown_in("Triggers and adjustments")))]
    adjusts: Vec<Adjustment>,
}

impl From<Reactions> for Carrier {
    fn from(reactions: Reactions) -> Self {
        let mut carrier = Self::default();
        carrier.triggers = reactions.triggers;
        carrier.adjusts = reactions.adjusts;
        carrier
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub(crate) struct Outfit {
    /// Items that it spawns wearing, each with only its fixed affixes and its rolls at their middle.
    #[cfg_attr(feature = "editor", schemars(transform = key().relation("grants").folded_in("What it spawns with")))]
    pub(super) items: Vec<ItemId>,
}

/// The loader follows this before it reads the other keys.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub(crate) struct LikeItem {
    /// The item that it starts from. A key that is written here replaces that one's whole.
    #[cfg_attr(feature = "editor", schemars(transform = key().relation("is_like").folded_in("Identity")))]
    like: Option<ItemId>,
}

/// The loader follows this before it reads the other keys.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub(crate) struct LikeAffix {
    /// The affix that it starts from. A key that is written here replaces that one's whole.
    #[cfg_attr(feature = "editor", schemars(transform = key().relation("is_like").folded_in("Identity")))]
    like: Option<AffixId>,
}
