//! Putting items on an actor, and taking them off.

use zoa_items::{
    Comparison, Displaced, Equipment, EquipmentReport, Item, ItemId, Place, Placement, Swap,
};

use super::Actor;
use crate::rules::fit_at_spawning;
use crate::runtime::Note;
use crate::saves::sections::ActorSection;
use crate::turn::{Queue, Turn};
use crate::{EventKind, Refusal};

impl Actor {
    /// The dry run of [`equip`](crate::Acting::equip), with each stat before and after. What the
    /// triggers of the swap would do to this actor at once is counted in.
    ///
    /// # Errors
    /// In this order: if the item does not go there, its `if` does not hold without what it
    /// displaces, or as many copies would stay on as its `limit` allows.
    pub fn check_equip(&self, item: &Item) -> Result<Comparison, Refusal> {
        self.check_equip_in(item, Placement::Anywhere)
    }

    /// The dry run of [`equip_in`](crate::Acting::equip_in).
    ///
    /// # Errors
    /// As [`check_equip`](Self::check_equip).
    pub fn check_equip_in(
        &self,
        item: &Item,
        placement: impl Into<Placement>,
    ) -> Result<Comparison, Refusal> {
        let swap = self.check_swap(item, &placement.into())?;
        let after = self.imagine(|actor, turn| {
            _ = actor.swap(&swap, turn);
            actor.follow_up(turn);
        });
        Ok(Comparison::new(swap.place, swap.displaced, &self.stats, &after.stats))
    }

    /// The dry run of [`unequip`](crate::Acting::unequip), with each stat before and after.
    ///
    /// # Errors
    /// If there is no such slot, or nothing is worn there.
    pub fn check_unequip(&self, place: impl Into<Place>) -> Result<Comparison, Refusal> {
        let place = place.into();
        _ = self.equipment().check_worn(&place)?;
        let after = self.imagine(|actor, turn| {
            _ = actor.unequip(&place, turn);
            actor.follow_up(turn);
        });
        Ok(Comparison::new(place.clone(), vec![place], &self.stats, &after.stats))
    }

    pub(crate) fn check_swap(&self, item: &Item, asked: &Placement) -> Result<Swap, Refusal> {
        let equipment = self.equipment();
        let swap = equipment.fit(&item.renamed(self.rules.renames()), asked)?;
        if equipment.has_test(&swap) && !swap.displaced.is_empty() {
            let without = self.imagine(|actor, turn| {
                turn.set_deaf(true);
                _ = actor.take_off(&swap.displaced, turn);
                actor.follow_gear(turn);
                // A passive that has gone may have held a condition that granted another.
                actor.follow_condition_grants(turn);
                actor.catch_up(turn);
            });
            equipment.check_test(&swap, &without)?;
        } else {
            equipment.check_test(&swap, self)?;
        }
        equipment.check_limit(&swap)?;
        Ok(swap)
    }

    /// A copy of it after a change, with nobody else in sight.
    fn imagine(&self, change: impl FnOnce(&mut Self, &mut Turn<'_>)) -> Self {
        let mut copy = self.clone();
        let mut queue = Queue::default();
        let mut events = Vec::new();
        change(
            &mut copy,
            &mut Turn::new(self.id(), &(), self.rules.plans(), &mut queue, &mut events),
        );
        copy
    }

    /// Nothing follows the equipment until all of it has changed, so that no cap dips, and a bonus or
    /// a grant that holds before and after neither ends nor starts.
    pub(crate) fn swap(&mut self, swap: &Swap, turn: &mut Turn<'_>) -> Displaced {
        let displaced = self.take_off(&swap.displaced, turn);
        self.equipment_mut().put(swap);
        let (item, place) = (swap.item.id().clone(), swap.place.clone());
        turn.write(self.now(), || EventKind::Equipped { item, place });
        self.follow_gear(turn);
        displaced
    }

    pub(crate) fn unequip(&mut self, place: &Place, turn: &mut Turn<'_>) -> Result<Item, Refusal> {
        let item = self.equipment().check_worn(place)?.clone();
        _ = self.take_off(std::slice::from_ref(place), turn);
        self.follow_gear(turn);
        Ok(item)
    }

    fn take_off(&mut self, places: &[Place], turn: &mut Turn<'_>) -> Displaced {
        let mut taken = Vec::new();
        for place in places {
            note_all(self.end_carriers_in(place), turn);
            if let Some(item) = self.equipment_mut().take(place) {
                self.tell_of_unequipping(&item, place, turn);
                taken.push(item);
            }
        }
        taken.into_iter().collect()
    }

    fn tell_of_unequipping(&self, item: &Item, place: &Place, turn: &mut Turn<'_>) {
        let (item, place) = (item.id().clone(), place.clone());
        turn.write(self.now(), || EventKind::Unequipped { item, place });
    }

    /// Brings its carriers and its abilities in line with what it wears.
    fn follow_gear(&mut self, turn: &mut Turn<'_>) {
        if let Some(plans) = turn.plans {
            note_all(self.follow_equipment(plans), turn);
            self.catch_up(turn);
        }
        self.follow_worn_grants(turn);
    }

    /// Spawning has checked that none is refused.
    pub(super) fn dress(&mut self, items: &[ItemId], turn: &mut Turn<'_>) {
        for id in items {
            if let Ok(swap) = fit_at_spawning(self.equipment(), id) {
                // What a later one displaces is a plain copy, which the rules can make again.
                _ = self.swap(&swap, turn);
            }
        }
    }

    /// The first step of a load, since abilities and stats rest on it.
    pub(super) fn load_equipment(
        &mut self,
        sections: &[ActorSection],
        turn: &mut Turn<'_>,
    ) -> EquipmentReport {
        let saved = sections.iter().find_map(|section| match section {
            ActorSection::Equipment(saved) => Some(saved),
            _ => None,
        });
        let Some(saved) = saved else { return EquipmentReport::default() };
        let (equipment, report) = Equipment::load_without_sheet(self.rules.items(), saved);
        *self.equipment_mut() = equipment;
        for (place, item) in &report.returned {
            self.tell_of_unequipping(item, place, turn);
        }
        report
    }
}

fn note_all(notes: Vec<Note>, turn: &mut Turn<'_>) {
    for note in notes {
        turn.note(|| note);
    }
}
