//! The table `settings`.

use serde::{Deserialize, Deserializer};
use zoa_world::FormerIds;
use zoa_world::abilities::kind::SharedCooldown;
use zoa_world::items::PatchedRolls;
use zoa_world::progression::kind::Currency;
#[cfg(feature = "editor")]
use zoa_world::stats::keys::key;
use zoa_world::stats::kind::Group;
use zoa_world::stats::{IdKind, IdMap};
use zoa_world::units::kind::Unit;

use crate::folder;
use crate::warning::Allowance;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub(crate) struct Settings {
    /// How deep loot tables may nest.
    #[cfg_attr(feature = "editor", schemars(transform = key().between(0.0, 64.0).default(8)))]
    pub(super) loot_max_depth: Option<usize>,
    /// What a patch of a roll's range does to the items that players have.
    #[cfg_attr(feature = "editor", schemars(transform = key().default(PatchedRolls::Rescale)))]
    pub(super) item_rolls: Option<PatchedRolls>,
    /// Patterns of files to leave out, from the pack's top folder.
    // Only checked here: it has done its work before any file is loaded.
    #[serde(default)]
    #[cfg_attr(feature = "editor", schemars(with = "Vec<String>"))]
    pub(super) ignore: Vec<SoundPattern>,
    /// Warnings to silence.
    #[serde(default)]
    pub(super) allow: Vec<Allowance>,
    /// The former ids of what has no table of its own, so that old saves still find it.
    #[serde(default)]
    pub(super) was: FormerNames,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub(super) struct FormerNames {
    /// For each currency of points, what it was called.
    currencies: IdMap<Currency, Vec<String>>,
    /// For each shared cooldown, what it was called.
    shared_cooldowns: IdMap<SharedCooldown, Vec<String>>,
    /// For each group of modifiers, what it was called.
    groups: IdMap<Group, Vec<String>>,
    /// For each unit that is a row of a sheet, what it was called.
    units: IdMap<Unit, Vec<String>>,
}

impl FormerNames {
    pub(super) fn add_to(self, former_ids: &mut FormerIds) {
        add_each(self.currencies, former_ids);
        add_each(self.shared_cooldowns, former_ids);
        add_each(self.groups, former_ids);
        add_each(self.units, former_ids);
    }
}

fn add_each<K: IdKind>(lists: IdMap<K, Vec<String>>, former_ids: &mut FormerIds) {
    for (id, list) in lists {
        for old in list {
            former_ids.add(id.clone(), old);
        }
    }
}

pub(super) struct SoundPattern;

impl<'de> Deserialize<'de> for SoundPattern {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        match folder::pattern(&text) {
            Ok(_) => Ok(Self),
            Err(error) => {
                Err(serde::de::Error::custom(format!("`{text}` is no pattern: {}", error.msg)))
            }
        }
    }
}
