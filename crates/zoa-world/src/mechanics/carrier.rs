use std::fmt;

use serde::{Deserialize, Serialize};
use zoa_abilities::AbilityId;
use zoa_conditions::ConditionId;
use zoa_items::{AffixId, ItemId, SetId};
use zoa_progression::NodeId;
#[cfg(feature = "schemars")]
use zoa_stats::keys::key;
use zoa_stats::{Renames, Repair, Repaired, Source};

use super::{Adjustment, Modifier, Trigger};
use crate::{AlwaysId, Name};

/// What acts on an actor while something is in force, such as an ability, a condition or an item.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Carrier {
    /// Further names that it answers to. `spell.fire` also answers to `spell`.
    #[cfg_attr(feature = "schemars", schemars(transform = key().own_names().shown_in("Identity")))]
    pub tags: Vec<Name>,
    /// Text for players, with formulas in `{ }`.
    #[cfg_attr(feature = "schemars", schemars(transform = key().template().folded_in("Identity")))]
    pub tooltip: Option<String>,
    /// What it does to stats while it is in force.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("What it gives")))]
    pub modifiers: Vec<Modifier>,
    /// What it does when something happens to its owner.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("Triggers and adjustments")))]
    pub triggers: Vec<Trigger>,
    /// What it does to the numbers of abilities, conditions, blows and restoring.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("Triggers and adjustments")))]
    pub adjusts: Vec<Adjustment>,
}

/// Names a [`Carrier`]. An id of any of these kinds is one.
// Binary formats number the variants, so a new one goes last.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CarrierId {
    /// A rule that is in force on every actor.
    Always(AlwaysId),
    /// An ability, while it is granted.
    Ability(AbilityId),
    /// A node, while it is owned.
    Node(NodeId),
    /// A condition: each instance, while it is in force.
    Condition(ConditionId),
    /// An item: each copy, while it is worn.
    Item(ItemId),
    /// An affix: each copy, while its item is worn.
    Affix(AffixId),
    /// The bonus at this position of a set's list, from 0, while enough pieces are worn.
    Bonus(SetId, u32),
}

impl CarrierId {
    /// Its id, without its kind.
    pub fn as_str(&self) -> &str {
        match self {
            Self::Always(id) => id.as_str(),
            Self::Ability(id) => id.as_str(),
            Self::Node(id) => id.as_str(),
            Self::Condition(id) => id.as_str(),
            Self::Item(id) => id.as_str(),
            Self::Affix(id) => id.as_str(),
            Self::Bonus(set, _) => set.as_str(),
        }
    }

    /// The same, as a [`Name`].
    pub fn name(&self) -> Name {
        match self {
            Self::Always(id) => id.cast(),
            Self::Ability(id) => id.cast(),
            Self::Node(id) => id.cast(),
            Self::Condition(id) => id.cast(),
            Self::Item(id) => id.cast(),
            Self::Affix(id) => id.cast(),
            Self::Bonus(set, _) => set.cast(),
        }
    }

    /// The source of its modifiers. What is worn has none by its id alone: an affix's names its item too.
    pub(crate) fn source(&self) -> Option<Source> {
        match self {
            Self::Always(id) => Some(Source::Always(id.cast())),
            Self::Ability(id) => Some(Source::Ability(id.cast())),
            Self::Node(id) => Some(Source::Node(id.cast())),
            Self::Condition(id) => Some(Source::Condition(id.cast())),
            Self::Item(_) | Self::Affix(_) | Self::Bonus(..) => None,
        }
    }

    pub(crate) fn rename(&mut self, renames: &Renames) {
        match self {
            Self::Always(id) => renames.rename(id),
            Self::Ability(id) => renames.rename(id),
            Self::Node(id) => renames.rename(id),
            Self::Condition(id) => renames.rename(id),
            Self::Item(id) => renames.rename(id),
            Self::Affix(id) => renames.rename(id),
            Self::Bonus(set, _) => renames.rename(set),
        }
    }

    pub(crate) fn repair(&self, outcome: Repaired) -> Repair {
        match self {
            Self::Always(id) => Repair::new(id, outcome),
            Self::Ability(id) => Repair::new(id, outcome),
            Self::Node(id) => Repair::new(id, outcome),
            Self::Condition(id) => Repair::new(id, outcome),
            Self::Item(id) => Repair::new(id, outcome),
            Self::Affix(id) => Repair::new(id, outcome),
            Self::Bonus(set, _) => Repair::new(set, outcome),
        }
    }
}

impl From<AlwaysId> for CarrierId {
    fn from(id: AlwaysId) -> Self {
        Self::Always(id)
    }
}

impl From<AbilityId> for CarrierId {
    fn from(id: AbilityId) -> Self {
        Self::Ability(id)
    }
}

impl From<NodeId> for CarrierId {
    fn from(id: NodeId) -> Self {
        Self::Node(id)
    }
}

impl From<ConditionId> for CarrierId {
    fn from(id: ConditionId) -> Self {
        Self::Condition(id)
    }
}

impl From<ItemId> for CarrierId {
    fn from(id: ItemId) -> Self {
        Self::Item(id)
    }
}

impl From<AffixId> for CarrierId {
    fn from(id: AffixId) -> Self {
        Self::Affix(id)
    }
}

impl<K> From<&zoa_stats::Id<K>> for CarrierId
where
    zoa_stats::Id<K>: Into<Self>,
{
    fn from(id: &zoa_stats::Id<K>) -> Self {
        id.clone().into()
    }
}

impl fmt::Display for CarrierId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
