//! Wearing, for a game that keeps a sheet of stats by itself.

use zoa_stats::{Contribution, IdMap, Layer, StatSheet, Time};

use super::{Comparison, Displaced, Equipment, Giver, GiverKind, Swap};
use crate::numbers::{Formulas, Scope};
use crate::rolls::Rolls;
use crate::{Item, ItemRefusal, Place, Placement};

impl Equipment {
    /// Puts an item in the first free place that it fits, or else in the first that it fits. It gives
    /// back what was there, what the item blocks, and what blocks the item.
    ///
    /// Once this succeeds, take the item out of the game's bag. A refusal leaves it where it is.
    ///
    /// # Errors
    /// As [`check_equip`](Self::check_equip).
    pub fn equip(&mut self, item: &Item, stats: &mut StatSheet) -> Result<Displaced, ItemRefusal> {
        self.equip_in(item, Placement::Anywhere, stats)
    }

    /// The same, in a slot such as `"ring"` or a place such as `("ring", 2)`.
    ///
    /// # Errors
    /// As [`check_equip`](Self::check_equip).
    pub fn equip_in(
        &mut self,
        item: &Item,
        placement: impl Into<Placement>,
        stats: &mut StatSheet,
    ) -> Result<Displaced, ItemRefusal> {
        let swap = self.check_swap(item, &placement.into(), stats)?;
        Ok(self.swap(&swap, stats))
    }

    /// Takes off what is worn in a place, and gives it back.
    ///
    /// # Errors
    /// As [`check_unequip`](Self::check_unequip).
    pub fn unequip(
        &mut self,
        place: impl Into<Place>,
        stats: &mut StatSheet,
    ) -> Result<Item, ItemRefusal> {
        let place = place.into();
        let item = self.check_worn(&place)?.clone();
        _ = self.take_off(&[place], stats);
        Ok(item)
    }

    /// The dry run of [`equip`](Self::equip), with each stat before and after.
    ///
    /// # Errors
    /// In this order: if the item does not go there, its `if` does not hold without what it
    /// displaces, or as many copies would stay on as its `limit` allows.
    pub fn check_equip(&self, item: &Item, stats: &StatSheet) -> Result<Comparison, ItemRefusal> {
        self.check_equip_in(item, Placement::Anywhere, stats)
    }

    /// The dry run of [`equip_in`](Self::equip_in).
    ///
    /// # Errors
    /// As [`check_equip`](Self::check_equip).
    pub fn check_equip_in(
        &self,
        item: &Item,
        placement: impl Into<Placement>,
        stats: &StatSheet,
    ) -> Result<Comparison, ItemRefusal> {
        let swap = self.check_swap(item, &placement.into(), stats)?;
        let mut after = stats.clone();
        _ = self.clone().swap(&swap, &mut after);
        Ok(Comparison::new(swap.place, swap.displaced, stats, &after))
    }

    /// The dry run of [`unequip`](Self::unequip), with each stat before and after.
    ///
    /// # Errors
    /// If there is no such slot, or nothing is worn there.
    pub fn check_unequip(
        &self,
        place: impl Into<Place>,
        stats: &StatSheet,
    ) -> Result<Comparison, ItemRefusal> {
        let place = place.into();
        let mut after = stats.clone();
        _ = self.clone().unequip(&place, &mut after)?;
        Ok(Comparison::new(place.clone(), vec![place], stats, &after))
    }

    fn check_swap(
        &self,
        item: &Item,
        asked: &Placement,
        stats: &StatSheet,
    ) -> Result<Swap, ItemRefusal> {
        let swap = self.fit(item, asked)?;
        if self.has_test(&swap) {
            let mut without = stats.clone();
            _ = self.clone().take_off(&swap.displaced, &mut without);
            self.check_test(&swap, &without)?;
        }
        self.check_limit(&swap)?;
        Ok(swap)
    }

    /// Pools follow their caps only when the sheet next settles them, so no cap dips on the way.
    fn swap(&mut self, swap: &Swap, stats: &mut StatSheet) -> Displaced {
        let displaced = self.take_off(&swap.displaced, stats);
        self.put(swap);
        self.lend_item(&swap.place, ON, stats);
        self.lend_bonuses(ON, stats);
        displaced
    }

    fn take_off(&mut self, places: &[Place], stats: &mut StatSheet) -> Displaced {
        self.lend_bonuses(OFF, stats);
        let mut taken = Vec::new();
        for place in places {
            self.lend_item(place, OFF, stats);
            taken.extend(self.take(place));
        }
        self.lend_bonuses(ON, stats);
        Displaced(taken)
    }

    pub(super) fn lend_all(&self, stats: &mut StatSheet) {
        for place in self.worn.keys() {
            self.lend_item(place, ON, stats);
        }
        self.lend_bonuses(ON, stats);
    }

    fn lend_item(&self, place: &Place, copies: u32, stats: &mut StatSheet) {
        let Some(item) = self.worn.get(place) else { return };
        let values = self.catalog.values(item, &());
        for part in self.catalog.parts(item) {
            let scope = Scope { rolls: part.rolls, values: &values, wearer: &() };
            lend(&self.giver_of(place, item, &part), part.formulas, scope, copies, stats);
        }
    }

    fn lend_bonuses(&self, copies: u32, stats: &mut StatSheet) {
        for giver in self.bonus_givers() {
            if let GiverKind::Bonus(set, position) = giver.kind
                && let Some(set) = self.catalog.0.sets.get(set)
            {
                let scope = Scope { rolls: &Rolls::default(), values: &IdMap::new(), wearer: &() };
                lend(&giver, &set.formulas[position], scope, copies, stats);
            }
        }
    }
}

/// How many copies of its modifiers a giver lends.
const ON: u32 = 1;
const OFF: u32 = 0;

fn lend(
    giver: &Giver<'_>,
    formulas: &Formulas,
    mut scope: Scope<'_>,
    count: u32,
    stats: &mut StatSheet,
) {
    let modifiers = formulas.of_stats.iter().filter_map(|modifier| modifier.work_out(&mut scope));
    let modifiers: Vec<_> = modifiers.map(|modifier| modifier.with_source(&giver.source)).collect();
    stats.contribute(Contribution {
        layer: Layer::Items,
        serial: giver.serial,
        modifiers: &modifiers,
        scale: 1.0,
        count,
        ends: Time::FOREVER,
    });
}
