use std::fmt;

use zoa_world::stats::IdKind;
use zoa_world::{abilities, conditions, items, kind, progression, stats, units};

/// A top-level table of a pack, which holds definitions by id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Section {
    /// `[stats]`
    Stats,
    /// `[resources]`
    Resources,
    /// `[conditions]`
    Conditions,
    /// `[diminishing]`
    Diminishing,
    /// `[abilities]`
    Abilities,
    /// `[damage_types]`
    DamageTypes,
    /// `[loot]`
    Loot,
    /// `[tracks]`
    Tracks,
    /// `[trees]`
    Trees,
    /// The `nodes` of every tree.
    Nodes,
    /// `[attributes]`
    Attributes,
    /// `[units]`
    Units,
    /// `[always]`
    Always,
    /// `[slots]`
    Slots,
    /// `[items]`
    Items,
    /// `[affixes]`
    Affixes,
    /// `[rarities]`
    Rarities,
    /// `[sets]`
    Sets,
}

impl Section {
    /// Those at the top level of a file.
    pub const TOP_LEVEL: &[Self] = &[
        Self::Stats,
        Self::Resources,
        Self::Conditions,
        Self::Diminishing,
        Self::Abilities,
        Self::DamageTypes,
        Self::Loot,
        Self::Tracks,
        Self::Trees,
        Self::Attributes,
        Self::Units,
        Self::Always,
        Self::Slots,
        Self::Items,
        Self::Affixes,
        Self::Rarities,
        Self::Sets,
    ];

    /// Those, and then the nodes of trees.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::TOP_LEVEL.iter().copied().chain([Self::Nodes])
    }

    /// Its key in a file.
    pub fn key(self) -> &'static str {
        match self {
            Self::Stats => "stats",
            Self::Resources => "resources",
            Self::Conditions => "conditions",
            Self::Diminishing => "diminishing",
            Self::Abilities => "abilities",
            Self::DamageTypes => "damage_types",
            Self::Loot => "loot",
            Self::Tracks => "tracks",
            Self::Trees => "trees",
            Self::Nodes => "nodes",
            Self::Attributes => "attributes",
            Self::Units => "units",
            Self::Always => "always",
            Self::Slots => "slots",
            Self::Items => "items",
            Self::Affixes => "affixes",
            Self::Rarities => "rarities",
            Self::Sets => "sets",
        }
    }

    /// Every key that the top level of a pack's file may have.
    pub(super) fn file_keys() -> Vec<&'static str> {
        let sections = Self::TOP_LEVEL.iter().map(|section| section.key());
        sections.chain(["settings", "sheets"]).collect()
    }

    /// The section with this key at the top level of a file.
    pub fn from_key(key: &str) -> Option<Self> {
        Self::TOP_LEVEL.iter().copied().find(|section| section.key() == key)
    }

    /// The section that defines the ids of a kind, given as its [`IdKind::NAME`].
    pub(crate) fn defining(kind: &str) -> Option<Self> {
        Some(match kind {
            stats::kind::Stat::NAME => Self::Stats,
            stats::kind::Resource::NAME => Self::Resources,
            conditions::kind::Condition::NAME | conditions::kind::Name::NAME => Self::Conditions,
            conditions::kind::Diminishing::NAME => Self::Diminishing,
            abilities::kind::Ability::NAME | kind::AbilityOrTag::NAME => Self::Abilities,
            kind::Always::NAME => Self::Always,
            kind::DamageType::NAME => Self::DamageTypes,
            kind::LootTable::NAME => Self::Loot,
            progression::kind::Track::NAME => Self::Tracks,
            progression::kind::Tree::NAME => Self::Trees,
            progression::kind::Node::NAME => Self::Nodes,
            units::kind::Attribute::NAME => Self::Attributes,
            units::kind::Unit::NAME => Self::Units,
            items::kind::Slot::NAME => Self::Slots,
            items::kind::Item::NAME => Self::Items,
            items::kind::Affix::NAME => Self::Affixes,
            items::kind::Rarity::NAME => Self::Rarities,
            items::kind::Set::NAME => Self::Sets,
            _ => return None,
        })
    }
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.key())
    }
}
