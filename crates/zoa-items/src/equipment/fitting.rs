//! Where an item goes, and what has to come off for it.

use zoa_formulas::is_true;

use super::Equipment;
use crate::catalog::CompiledItem;
use crate::numbers::{Num, Scope};
use crate::{Item, ItemRefusal, Place, Placement, SlotId, Wearer};

/// Putting an item on, as far as slots decide it.
#[derive(Debug, Clone)]
pub struct Swap {
    /// As a repair leaves it, so that a save of it changes nothing.
    pub item: Item,
    /// Where it goes.
    pub place: Place,
    /// The places that it empties, in order.
    pub displaced: Vec<Place>,
}

/// These are the steps of wearing, for a crate that lends the modifiers itself.
#[doc(hidden)]
impl Equipment {
    /// # Errors
    /// If the item is not defined, or does not go there.
    pub fn fit(&self, item: &Item, asked: &Placement) -> Result<Swap, ItemRefusal> {
        let (id, compiled) = self.catalog.find_item(item.id())?;
        let no_slot = || ItemRefusal::NoSlot { item: id.clone(), asked: asked.clone() };
        let places = self.places_for(compiled, asked);
        let free = places.clone().find(|place| self.is_free(place));
        let place = free.or_else(|| places.clone().next()).ok_or_else(no_slot)?;

        let in_the_way = self.worn.iter().filter(|(other_place, other)| {
            **other_place == place || self.clash((&place, item), (other_place, other))
        });
        let displaced = in_the_way.map(|(place, _)| place.clone()).collect();
        let mut item = item.clone();
        self.catalog.repair(&mut item);
        Ok(Swap { item, place, displaced })
    }

    pub fn has_test(&self, swap: &Swap) -> bool {
        self.compiled(&swap.item).is_some_and(|compiled| compiled.test.is_some())
    }

    /// # Errors
    /// If the item's `if` does not hold for this wearer, who must have taken off what it displaces.
    pub fn check_test(&self, swap: &Swap, wearer: &impl Wearer) -> Result<(), ItemRefusal> {
        let item = &swap.item;
        let Some(test) = self.compiled(item).and_then(|it| it.test.as_ref()) else { return Ok(()) };
        let values = self.catalog.values(item, wearer);
        let mut scope = Scope { rolls: &item.data().rolls, values: &values, wearer };
        if is_true(test.value(&mut scope)) {
            return Ok(());
        }
        let (test, with_values) = match test {
            Num::Formula(formula) => {
                (formula.text().into(), formula.with_values(&mut scope).into())
            }
            Num::Fixed(_) => ("false".into(), "false".into()),
        };
        Err(ItemRefusal::Unmet { item: item.id().clone(), test, with_values })
    }

    /// # Errors
    /// If more copies would be worn than the item allows.
    pub fn check_limit(&self, swap: &Swap) -> Result<(), ItemRefusal> {
        let id = swap.item.id();
        let Some(most) = self.catalog.item(id).and_then(|item| item.limit) else { return Ok(()) };
        let staying = self.worn.iter().filter(|(place, _)| !swap.displaced.contains(place));
        if staying.filter(|(_, other)| other.id() == id).count() < most as usize {
            Ok(())
        } else {
            Err(ItemRefusal::Limit { item: id.clone(), most })
        }
    }

    /// # Errors
    /// If there is no such slot, or nothing is worn there.
    pub fn check_worn(&self, place: &Place) -> Result<&Item, ItemRefusal> {
        if !self.catalog.slots().contains(&place.slot) {
            return Err(ItemRefusal::unknown::<crate::kind::Slot>(&place.slot));
        }
        self.worn.get(place).ok_or_else(|| ItemRefusal::Empty(place.clone()))
    }

    pub fn take(&mut self, place: &Place) -> Option<Item> {
        self.worn.remove(place)
    }

    /// Call it once the places that the swap displaces have been emptied.
    pub fn put(&mut self, swap: &Swap) {
        self.worn.insert(swap.place.clone(), swap.item.clone());
    }
}

impl Equipment {
    /// The places that an item fits and that are asked for, in the order to try them.
    fn places_for<'a>(
        &'a self,
        item: &'a CompiledItem,
        asked: &'a Placement,
    ) -> impl Iterator<Item = Place> + Clone {
        let slots = item.definition.slot.iter();
        let slots = slots.filter_map(|slot| self.catalog.slots().get_key_value(slot));
        let places =
            slots.flat_map(|(id, slot)| (1..=slot.count).map(move |it| Place::from((id, it))));
        places.filter(move |place| match asked {
            Placement::Anywhere => true,
            Placement::Slot(slot) => place.slot == *slot,
            Placement::Place(only) => place == only,
        })
    }

    fn is_free(&self, place: &Place) -> bool {
        !self.worn.contains_key(place)
            && !self.worn.values().any(|worn| self.blocks_slot(worn, &place.slot))
    }

    /// Whether either of two items, each in its place, blocks the other.
    pub(super) fn clash(&self, first: (&Place, &Item), second: (&Place, &Item)) -> bool {
        let blocks = |blocker: &Item, (place, other): (&Place, &Item)| {
            self.blocks_slot(blocker, &place.slot) || self.blocks_by_name(blocker, other)
        };
        blocks(first.1, second) || blocks(second.1, first)
    }

    fn blocks_slot(&self, blocker: &Item, slot: &SlotId) -> bool {
        self.compiled(blocker).is_some_and(|blocker| blocker.blocked_slots.contains(slot))
    }

    fn blocks_by_name(&self, blocker: &Item, other: &Item) -> bool {
        self.compiled(blocker).zip(self.compiled(other)).is_some_and(|(blocker, other)| {
            blocker.blocked_names.iter().any(|name| other.names.contains(name))
        })
    }

    fn compiled(&self, item: &Item) -> Option<&CompiledItem> {
        self.catalog.0.items.get(item.id())
    }
}
