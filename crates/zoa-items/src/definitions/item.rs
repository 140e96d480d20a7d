use zoa_formulas::Number;
use zoa_stats::IdMap;
#[cfg(feature = "schemars")]
use zoa_stats::{keys::key, shorthand::OneOrList};

use super::{ItemModifier, RollRange, carrier_setters, number_setters};
use crate::{AbilityName, AffixId, ItemName, NumberId, RarityId, SetId, SlotId, kind};

/// What all copies of an item have in common.
///
/// ```
/// use zoa_items::{ItemDefinition, Modifier};
///
/// let ring = ItemDefinition::new("Iron Ring")
///     .in_slot("ring")
///     .with_roll("armor", 2..=6)
///     .with_modifier(Modifier::new("armor").with_flat("this.armor"));
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct ItemDefinition {
    /// What players see it called. Left out, that is its id.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("Identity")))]
    pub name: String,
    /// A note for designers.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("Identity")))]
    pub about: String,
    /// Further names that it answers to. `shield.small` also answers to `shield`.
    #[cfg_attr(feature = "schemars", schemars(transform = key().own_names().shown_in("Identity")))]
    pub tags: Vec<ItemName>,
    /// Text for players, with formulas in `{ }`.
    #[cfg_attr(feature = "schemars", schemars(transform = key().template().folded_in("Identity")))]
    pub tooltip: Option<String>,
    /// The slots that it may go in, tried in this order. With none, it cannot be worn.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "zoa_stats::shorthand::one_or_list"))]
    #[cfg_attr(feature = "schemars", schemars(with = "OneOrList<SlotId>", transform = key().shown_in("Wearing")))]
    pub slot: Vec<SlotId>,
    /// Slots that it keeps empty, or names of items that cannot be worn with it.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "zoa_stats::shorthand::one_or_list"))]
    #[cfg_attr(feature = "schemars", schemars(with = "OneOrList<zoa_stats::Id<kind::SlotOrItem>>", transform = key().folded_in("Wearing")))]
    pub blocks: Vec<ItemName>,
    /// A formula of the wearer that must hold as it is put on, without the items that it displaces.
    #[cfg_attr(feature = "serde", serde(rename = "if", deserialize_with = "zoa_formulas::test"))]
    #[cfg_attr(feature = "schemars", schemars(with = "Option<zoa_formulas::Test>", transform = key().folded_in("Wearing")))]
    pub test: Option<Number>,
    /// How many copies one actor may wear.
    #[cfg_attr(feature = "schemars", schemars(transform = key().count().folded_in("Wearing")))]
    pub limit: Option<u32>,
    /// The set that it belongs to.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("Wearing")))]
    pub set: Option<SetId>,
    /// The rarity that it always has. Left out, that is rolled.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("Rolling")))]
    pub rarity: Option<RarityId>,
    /// Affixes that it always has. They count towards its rarity's number, limits and groups.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("Rolling")))]
    pub affixes: Vec<AffixId>,
    /// Numbers that each copy rolls for itself, read as `this.NAME`.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("Rolling")))]
    pub rolls: IdMap<kind::Number, RollRange>,
    /// Its own numbers, read as `this.NAME`. Its modifiers, and those of its affixes, can change them.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("What it gives")))]
    pub values: IdMap<kind::Number, Number>,
    /// What it does to its wearer's stats, and to its own values.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("What it gives")))]
    pub modifiers: Vec<ItemModifier>,
    /// Abilities that its wearer has.
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("grants").folded_in("What it gives")))]
    pub grants: Vec<AbilityName>,
}

impl ItemDefinition {
    /// An item with this name for players, which cannot be worn yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Adds a slot that it may go in.
    pub fn in_slot(mut self, slot: impl Into<SlotId>) -> Self {
        self.slot.push(slot.into());
        self
    }

    /// Keeps a slot empty while it is worn. If no slot has this name, it keeps off the items that do.
    pub fn blocking(mut self, slot_or_name: impl Into<ItemName>) -> Self {
        self.blocks.push(slot_or_name.into());
        self
    }

    /// Lets it be put on only if a formula of the wearer holds.
    pub fn only_if(self, test: impl Into<Number>) -> Self {
        Self { test: Some(test.into()), ..self }
    }

    /// Lets one actor wear only so many copies.
    pub fn with_limit(self, copies: u32) -> Self {
        Self { limit: Some(copies), ..self }
    }

    /// Makes it a piece of a set.
    pub fn in_set(self, set: impl Into<SetId>) -> Self {
        Self { set: Some(set.into()), ..self }
    }

    /// Gives every copy this rarity.
    pub fn with_rarity(self, rarity: impl Into<RarityId>) -> Self {
        Self { rarity: Some(rarity.into()), ..self }
    }

    /// Gives every copy this affix.
    pub fn with_affix(mut self, affix: impl Into<AffixId>) -> Self {
        self.affixes.push(affix.into());
        self
    }

    /// Adds a number of its own, such as a weapon's damage, which its affixes can read and change.
    pub fn with_value(mut self, name: impl Into<NumberId>, value: impl Into<Number>) -> Self {
        self.values.insert(name, value.into());
        self
    }

    number_setters!();
    carrier_setters!();
}
