//! Calls on what an actor wears.

use zoa_items::{Displaced, Item, Place, Placement};

use super::Acting;
#[cfg(doc)]
use crate::Actor;
use crate::Refusal;

impl Acting<'_> {
    /// Puts an item in the first free place that it fits, or else in the first that it fits. It gives
    /// back what was there, what the item blocks, and what blocks the item.
    ///
    /// Once this succeeds, take the item out of the game's bag. A refusal leaves it where it is.
    ///
    /// # Errors
    /// As [`Actor::check_equip`].
    pub fn equip(&mut self, item: &Item) -> Result<Displaced, Refusal> {
        self.equip_in(item, Placement::Anywhere)
    }

    /// The same, in a slot such as `"ring"` or a place such as `("ring", 2)`.
    ///
    /// # Errors
    /// As [`Actor::check_equip`].
    pub fn equip_in(
        &mut self,
        item: &Item,
        placement: impl Into<Placement>,
    ) -> Result<Displaced, Refusal> {
        let placement = placement.into();
        self.action(|actor, turn| {
            let swap = actor.check_swap(item, &placement)?;
            Ok(actor.swap(&swap, turn))
        })
    }

    /// Takes off what is worn in a place, and gives it back: `("ring", 2)`, or a slot alone for its first.
    ///
    /// # Errors
    /// As [`Actor::check_unequip`].
    pub fn unequip(&mut self, place: impl Into<Place>) -> Result<Item, Refusal> {
        let place = place.into();
        self.action(|actor, turn| actor.unequip(&place, turn))
    }
}
