//! One item, as a game keeps it.

use std::fmt;
use std::sync::Arc;

use zoa_stats::saving::Format;
use zoa_stats::{AsId, Checksum, Renames};

use crate::rolls::{Roll, Rolls};
use crate::{AffixId, ItemId, NumberId, RarityId, kind};

/// The format that items came with.
pub(crate) const FORMAT: u32 = 2;

/// One copy of an item: its ids, its level and each roll. A clone is cheap.
///
/// It is plain data, to keep in a bag, save or send. An [`ItemCatalog`](crate::ItemCatalog) makes
/// it, changes it and says what it means. Reading one checks it.
#[derive(Debug, Clone, PartialEq)]
#[must_use = "an item that is dropped is gone from the game"]
pub struct Item(Arc<Data>);

/// Games store this by position, so its fields never change.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(crate) struct Data {
    format: Format<FORMAT>,
    pub(crate) id: ItemId,
    pub(crate) level: u32,
    #[cfg_attr(feature = "serde", serde(with = "Option"))]
    pub(crate) rarity: Option<RarityId>,
    pub(crate) rolls: Rolls,
    pub(crate) affixes: Vec<Affix>,
    /// Kept so that a patch is reported once, and not at each load.
    pub(crate) is_dormant: bool,
}

/// One affix of an [`Item`], with its rolls.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Affix {
    pub(crate) id: AffixId,
    pub(crate) rolls: Rolls,
    pub(crate) is_dormant: bool,
}

impl Item {
    #[inline]
    pub(crate) fn new(
        id: ItemId,
        level: u32,
        rarity: Option<RarityId>,
        rolls: Rolls,
        affixes: Vec<Affix>,
    ) -> Self {
        let format = Format::holding([FORMAT]);
        Self(Arc::new(Data { format, id, level, rarity, rolls, affixes, is_dormant: false }))
    }

    pub(crate) fn add_to(&self, sum: &mut Checksum) {
        let add_rolls = |sum: &mut Checksum, rolls: &Rolls| {
            sum.add_each(rolls.iter(), |sum, (name, Roll { value, place })| {
                sum.add(name);
                sum.add_amounts([*value, *place]);
            });
        };
        let Data { format: _, id, level, rarity, rolls, affixes, is_dormant } = &*self.0;
        sum.add((id, level, rarity, is_dormant));
        add_rolls(sum, rolls);
        sum.add_each(affixes, |sum, Affix { id, rolls, is_dormant }| {
            sum.add((id, is_dormant));
            add_rolls(sum, rolls);
        });
    }

    /// The id of its definition.
    pub fn id(&self) -> &ItemId {
        &self.0.id
    }

    /// The item level that it was made at.
    pub fn level(&self) -> u32 {
        self.0.level
    }

    /// Its rarity, if it has one.
    pub fn rarity(&self) -> Option<&RarityId> {
        self.0.rarity.as_ref()
    }

    /// Its own rolls, by name.
    #[inline]
    pub fn rolls(&self) -> impl Iterator<Item = (&NumberId, f64)> {
        values(&self.0.rolls)
    }

    /// One roll: `"armor"` of its own, or `("plated", "armor")` of an affix.
    pub fn roll(&self, roll: impl Into<RollName>) -> Option<f64> {
        let RollName { affix, name } = roll.into();
        let rolls = match affix {
            Some(affix) => &self.affix(affix)?.rolls,
            None => &self.0.rolls,
        };
        rolls.get(&name).map(|roll| roll.value)
    }

    /// Its affixes: those that it always has, and then the others in the order that they came.
    #[inline]
    pub fn affixes(&self) -> &[Affix] {
        &self.0.affixes
    }

    /// One of its affixes.
    pub fn affix(&self, id: impl AsId<kind::Affix>) -> Option<&Affix> {
        self.affixes().iter().find(|affix| affix.id == id)
    }

    /// The same item, with the ids that a patch has changed.
    pub fn renamed(&self, renames: &Renames) -> Self {
        let mut item = self.clone();
        if renames.is_empty() {
            return item;
        }
        let renames = renames.keeping_apart(self.affixes().iter().map(Affix::id));
        let data = item.data_mut();
        renames.rename(&mut data.id);
        if let Some(rarity) = &mut data.rarity {
            renames.rename(rarity);
        }
        for affix in &mut data.affixes {
            renames.rename(&mut affix.id);
        }
        item
    }

    pub(crate) fn data(&self) -> &Data {
        &self.0
    }

    pub(crate) fn data_mut(&mut self) -> &mut Data {
        Arc::make_mut(&mut self.0)
    }
}

impl Affix {
    #[inline]
    pub(crate) fn new(id: AffixId, rolls: Rolls) -> Self {
        Self { id, rolls, is_dormant: false }
    }

    /// The id of its definition.
    pub fn id(&self) -> &AffixId {
        &self.id
    }

    /// Its rolls, by name.
    #[inline]
    pub fn rolls(&self) -> impl Iterator<Item = (&NumberId, f64)> {
        values(&self.rolls)
    }
}

#[inline]
fn values(rolls: &Rolls) -> impl Iterator<Item = (&NumberId, f64)> {
    rolls.iter().map(|(name, roll)| (name, roll.value))
}

/// Names a roll of an item: `"armor"` for its own, or `("plated", "armor")` for an affix's.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RollName {
    /// The affix that has it, unless it is the item's own.
    pub affix: Option<AffixId>,
    /// Its name there.
    pub name: NumberId,
}

impl From<&str> for RollName {
    fn from(name: &str) -> Self {
        Self { affix: None, name: name.into() }
    }
}

impl<A: Into<AffixId>, N: Into<NumberId>> From<(A, N)> for RollName {
    fn from((affix, name): (A, N)) -> Self {
        Self { affix: Some(affix.into()), name: name.into() }
    }
}

impl fmt::Display for RollName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.affix {
            Some(affix) => write!(f, "{affix}.{}", self.name),
            None => self.name.fmt(f),
        }
    }
}

#[cfg(feature = "serde")]
mod reading {
    use zoa_stats::fault::Review;

    use super::{Affix, Data, Item, Rolls};

    zoa_stats::checked_serde!(Item);

    impl Data {
        fn review(&self, at: &Review<'_>) {
            at.key("id").id(&self.id);
            if let Some(rarity) = &self.rarity {
                at.key("rarity").id(rarity);
            }
            review_rolls(&self.rolls, at);
            at.key("affixes").no_repeats(self.affixes.iter().map(Affix::id));
            at.each("affixes", &self.affixes, |at, affix| {
                at.key("id").id(&affix.id);
                review_rolls(&affix.rolls, at);
            });
        }
    }

    fn review_rolls(rolls: &Rolls, at: &Review<'_>) {
        let at = at.key("rolls");
        for (name, roll) in rolls.iter() {
            let at = at.key(name);
            at.key("value").finite(roll.value);
            at.key("place").require((0.0..=1.0).contains(&roll.place), "from 0 to 1", roll.place);
        }
    }
}
