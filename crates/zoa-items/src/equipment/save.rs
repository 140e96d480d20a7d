//! Saving what is worn, and wearing it again under a catalog that may have changed.

use zoa_stats::saving::Format;
use zoa_stats::{Checksum, Renames, Repair, Repaired, StatSheet};

use super::{Equipment, Swap};
use crate::item::FORMAT;
use crate::rolls::Rolls;
use crate::{Item, ItemCatalog, Place};

/// What an [`Equipment`] has on, as plain data. Reading one checks it.
#[derive(Debug, Clone, PartialEq)]
pub struct EquipmentSave(Stored);

/// Games store this by position, so its fields never change.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
struct Stored {
    format: Format<FORMAT>,
    worn: Vec<(Place, Item)>,
}

#[cfg(feature = "serde")]
zoa_stats::checked_serde!(EquipmentSave);

#[cfg(feature = "serde")]
impl Stored {
    fn review(&self, at: &zoa_stats::fault::Review<'_>) {
        at.each("worn", &self.worn, |at, (place, _)| {
            at.key("slot").id(&place.slot);
            at.key("number").count(place.number, 1);
        });
    }
}

impl EquipmentSave {
    /// The same save, with the ids that a patch has changed.
    #[must_use]
    pub fn renamed(mut self, renames: &Renames) -> Self {
        for (place, item) in &mut self.0.worn {
            renames.rename(&mut place.slot);
            *item = item.renamed(renames);
        }
        self
    }

    /// The same items, with no affix and no roll: for an onlooker.
    #[doc(hidden)]
    #[must_use]
    pub fn without_rolls(mut self) -> Self {
        for (_, item) in &mut self.0.worn {
            *item = Item::new(
                item.id().clone(),
                item.level(),
                item.rarity().cloned(),
                Rolls::default(),
                Vec::new(),
            );
        }
        self
    }
}

/// What loading an [`Equipment`] has changed. Under the same catalog, it is empty.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
#[must_use = "it may hold items that are no longer worn"]
pub struct EquipmentReport {
    /// Each change.
    pub repairs: Vec<Repair>,
    /// The items that no longer fit where they were. They are the game's to keep now.
    pub returned: Vec<(Place, Item)>,
}

impl Equipment {
    /// Saves it.
    pub fn save(&self) -> EquipmentSave {
        let worn = self.iter().map(|(place, item)| (place.clone(), item.clone())).collect();
        EquipmentSave(Stored { format: Format::holding([FORMAT]), worn })
    }

    /// Adds what [`save`](Self::save) would hold.
    #[doc(hidden)]
    pub fn add_to(&self, sum: &mut Checksum) {
        sum.add_each(self.iter(), |sum, (place, item)| {
            sum.add(place);
            item.add_to(sum);
        });
    }

    /// Wears a save just as it is, to be looked at. A repair would make up the rolls that it lacks.
    #[doc(hidden)]
    pub fn load_unrepaired(catalog: &ItemCatalog, save: &EquipmentSave) -> Self {
        Self { catalog: catalog.clone(), worn: save.0.worn.iter().cloned().collect() }
    }

    /// Wears a save again, and gives a sheet its modifiers. Each item is
    /// [repaired](ItemCatalog::repair), and no `if` is tested.
    ///
    /// Call it before the sheet loads its own save, so that each pool comes back under its whole cap.
    pub fn load(
        catalog: &ItemCatalog,
        save: &EquipmentSave,
        stats: &mut StatSheet,
    ) -> (Self, EquipmentReport) {
        let (equipment, report) = Self::load_without_sheet(catalog, save);
        equipment.lend_all(stats);
        (equipment, report)
    }

    #[doc(hidden)]
    pub fn load_without_sheet(
        catalog: &ItemCatalog,
        save: &EquipmentSave,
    ) -> (Self, EquipmentReport) {
        let mut equipment = Self::new(catalog);
        let mut report = EquipmentReport::default();
        for (place, mut item) in save.0.worn.iter().cloned() {
            report.repairs.extend(catalog.repair(&mut item));
            let swap = Swap { item, place, displaced: Vec::new() };
            match equipment.obstacle(&swap) {
                None => equipment.put(&swap),
                Some(why) => {
                    report.repairs.push(Repair::new(swap.item.id(), Repaired::TakenOff(why)));
                    report.returned.push((swap.place, swap.item));
                }
            }
        }
        (equipment, report)
    }

    /// Why an item cannot go back where it was, beside those that have.
    fn obstacle(&self, swap: &Swap) -> Option<String> {
        let Swap { item, place, .. } = swap;
        let Some(slot) = self.catalog.slots().get(&place.slot) else {
            return Some(format!("there is no slot `{}`", place.slot));
        };
        if place.number > slot.count {
            return Some(format!("the slot `{}` has no place {}", place.slot, place.number));
        }
        if self.catalog.item(item.id()).is_some_and(|it| !it.slot.contains(&place.slot)) {
            return Some(format!("it does not go in the slot `{}`", place.slot));
        }
        if let Some(other) = self.worn.get(place) {
            return Some(format!("`{}` has its place", other.id()));
        }
        if let Some((_, other)) = self.iter().find(|other| self.clash((place, item), *other)) {
            return Some(format!("it cannot be worn with `{}`", other.id()));
        }
        self.check_limit(swap).err().map(|refusal| refusal.to_string())
    }
}
