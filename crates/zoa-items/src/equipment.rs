//! What one wearer has on.

mod comparison;
mod fitting;
mod givers;
mod on_sheet;
mod save;

use std::collections::BTreeMap;

pub use comparison::{Comparison, StatChange};
pub use fitting::Swap;
pub use givers::{Giver, GiverKind};
pub use save::{EquipmentReport, EquipmentSave};
use zoa_stats::AsId;

use crate::{Item, ItemCatalog, Place, kind};

/// The items that one wearer has on, each in a place of a slot.
///
/// Pass the same [`StatSheet`](zoa_stats::StatSheet) to each call, and that has the modifiers of all
/// that is worn. They come off without a trace.
#[derive(Debug, PartialEq)]
pub struct Equipment {
    catalog: ItemCatalog,
    worn: BTreeMap<Place, Item>,
}

impl Clone for Equipment {
    fn clone(&self) -> Self {
        Self { catalog: self.catalog.clone(), worn: self.worn.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.catalog.clone_from(&source.catalog);
        // A tree's nodes cannot be reused, but what is worn seldom changes.
        if self.worn != source.worn {
            self.worn.clone_from(&source.worn);
        }
    }
}

impl Equipment {
    /// With nothing on.
    pub fn new(catalog: &ItemCatalog) -> Self {
        Self { catalog: catalog.clone(), worn: BTreeMap::new() }
    }

    /// The catalog of its slots and items.
    pub fn catalog(&self) -> &ItemCatalog {
        &self.catalog
    }

    /// What is worn in a place: `("ring", 2)`, or a slot alone for its first.
    pub fn get(&self, place: impl Into<Place>) -> Option<&Item> {
        self.worn.get(&place.into())
    }

    /// Each worn item, by slot id and then by place, which is the order that they act in.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Place, &Item)> {
        self.worn.iter()
    }

    /// Whether nothing is worn.
    pub fn is_empty(&self) -> bool {
        self.worn.is_empty()
    }

    /// How many copies of an item are worn.
    pub fn count(&self, item: impl AsId<kind::Item>) -> usize {
        self.worn.values().filter(|worn| *worn.id() == item).count()
    }
}

/// The items that putting one on has taken off, by slot id and then by place.
#[derive(Debug, Clone, Default, PartialEq)]
#[must_use = "these items are no longer worn: put them in the game's bag, or they are gone"]
pub struct Displaced(Vec<Item>);

impl std::ops::Deref for Displaced {
    type Target = [Item];

    fn deref(&self) -> &[Item] {
        &self.0
    }
}

impl IntoIterator for Displaced {
    type Item = Item;
    type IntoIter = std::vec::IntoIter<Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl FromIterator<Item> for Displaced {
    fn from_iter<I: IntoIterator<Item = Item>>(items: I) -> Self {
        Self(items.into_iter().collect())
    }
}
