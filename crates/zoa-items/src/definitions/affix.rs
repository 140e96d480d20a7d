use zoa_stats::IdMap;
#[cfg(feature = "schemars")]
use zoa_stats::keys::key;

use super::{ItemModifier, RollRange, carrier_setters, number_setters};
use crate::{AbilityName, AffixGroupId, AffixKindId, AffixName, ItemName, kind};

/// Something that an item can roll, with numbers of its own.
///
/// ```
/// use zoa_items::{AffixDefinition, Modifier};
///
/// let of_the_bear = AffixDefinition::suffix("of the Bear")
///     .with_weight_on("jewellery", 1000.0)
///     .with_roll("strength", 13..=17)
///     .with_modifier(Modifier::new("strength").with_flat("this.strength"));
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct AffixDefinition {
    /// What it adds to its item's name, if it is the first `prefix` or the first `suffix`.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("Identity")))]
    pub name: String,
    /// A note for designers.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("Identity")))]
    pub about: String,
    /// Further names that it answers to. `resistance.fire` also answers to `resistance`.
    #[cfg_attr(feature = "schemars", schemars(transform = key().own_names().shown_in("Identity")))]
    pub tags: Vec<AffixName>,
    /// Text for players, with formulas in `{ }`.
    #[cfg_attr(feature = "schemars", schemars(transform = key().template().shown_in("Identity")))]
    pub tooltip: Option<String>,
    /// Any word, such as `prefix`. A rarity may limit how many of a kind an item has.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("Rolling")))]
    pub kind: Option<AffixKindId>,
    /// An item has at most one affix of a group. Left out, it is this affix's own id.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("Rolling")))]
    pub group: Option<AffixGroupId>,
    /// The lowest item level that can roll it.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("Rolling")))]
    pub level: u32,
    /// The highest item level that can roll it.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("Rolling")))]
    pub max_level: Option<u32>,
    /// Its weight on any item, unless it has `weights`.
    #[cfg_attr(feature = "schemars", schemars(transform = key().at_least(0.0).default(1).shown_in("Rolling")))]
    pub weight: Option<f64>,
    /// In place of `weight`: its weight by an item's id or tag. The first that the item answers to
    /// counts, and with none it is 0.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "super::spelling::weights"))]
    #[cfg_attr(feature = "schemars", schemars(with = "Option<super::spelling::Weights>", transform = key().in_order().shown_in("Rolling")))]
    pub weights: Option<Vec<(ItemName, f64)>>,
    /// Numbers that each copy rolls for itself, read as `this.NAME`.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("Rolling")))]
    pub rolls: IdMap<kind::Number, RollRange>,
    /// What it does to the wearer's stats, and to its item's values.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("What it gives")))]
    pub modifiers: Vec<ItemModifier>,
    /// Abilities that the wearer has.
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("grants").folded_in("What it gives")))]
    pub grants: Vec<AbilityName>,
}

pub(crate) const PREFIX: AffixKindId = AffixKindId::from_static("prefix");
pub(crate) const SUFFIX: AffixKindId = AffixKindId::from_static("suffix");

impl AffixDefinition {
    /// An affix of no kind, with weight 1 on any item.
    pub fn new() -> Self {
        Self::default()
    }

    /// One of the kind `prefix`, whose name stands before its item's.
    pub fn prefix(name: impl Into<String>) -> Self {
        Self { name: name.into(), kind: Some(PREFIX), ..Self::default() }
    }

    /// One of the kind `suffix`, whose name stands after its item's.
    pub fn suffix(name: impl Into<String>) -> Self {
        Self { name: name.into(), kind: Some(SUFFIX), ..Self::default() }
    }

    /// Gives it a kind, which a rarity may limit.
    pub fn of_kind(self, kind: impl Into<AffixKindId>) -> Self {
        Self { kind: Some(kind.into()), ..self }
    }

    /// Puts it in a group, of which an item has at most one, as with the tiers of one bonus.
    pub fn in_group(self, group: impl Into<AffixGroupId>) -> Self {
        Self { group: Some(group.into()), ..self }
    }

    /// Lets only items of this level and above roll it.
    pub fn with_level(self, level: u32) -> Self {
        Self { level, ..self }
    }

    /// Lets only items of this level and below roll it.
    pub fn with_max_level(self, level: u32) -> Self {
        Self { max_level: Some(level), ..self }
    }

    /// Gives it one weight on every item. At 0, an item has it only by definition or by hand.
    pub fn with_weight(self, weight: f64) -> Self {
        Self { weight: Some(weight), ..self }
    }

    /// Gives it a weight on the items that answer to a name, and to none that was given earlier. It
    /// then has none on other items.
    pub fn with_weight_on(mut self, name: impl Into<ItemName>, weight: f64) -> Self {
        self.weights.get_or_insert_default().push((name.into(), weight));
        self
    }

    number_setters!();
    carrier_setters!();
}
