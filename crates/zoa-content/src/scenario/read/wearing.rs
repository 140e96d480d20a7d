//! The steps `equip` and `unequip`, as a file writes them.

use serde::Deserialize;
use zoa_world::items::{
    AffixId, Item, ItemCatalog, ItemContext, ItemId, NumberId, Place, Placement, RollName, SlotId,
    kind,
};
use zoa_world::stats::IdMap;
use zoa_world::stats::fault::{PathStep, Review};
#[cfg(feature = "editor")]
use zoa_world::stats::keys::key;

use crate::node::{Field, Node, Value};
use crate::scenario::Action;
use crate::suggest::choose_from;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "editor", derive(schemars::JsonSchema))]
pub(super) struct WearingKeys {
    /// Puts on a new copy of an item.
    equip: Option<ItemId>,
    /// Takes off what is worn in a slot.
    unequip: Option<SlotId>,
    /// With `equip`: the slot that it goes in.
    slot: Option<SlotId>,
    /// With `equip` or `unequip`: which place of the slot, from 1.
    #[cfg_attr(feature = "editor", schemars(transform = key().count()))]
    place: Option<u32>,
    /// With `equip`: affixes beside those that the item always has.
    affixes: Vec<AffixId>,
    /// With `equip`: `"AFFIX.NAME"` sets one roll, and a bare name each that is so named. The others are
    /// at their middle.
    rolls: IdMap<kind::Number, f64>,
}

/// Without its quotes, TOML reads `plated.armor = 19` as a table.
pub(super) fn join_dotted_rolls(step: &mut Node) {
    let Some(Node { value: Value::Table(rolls), .. }) =
        step.child_mut(&PathStep::Key("rolls".into()))
    else {
        return;
    };
    for field in std::mem::take(rolls) {
        match field.node.value {
            Value::Table(inner) if !inner.is_empty() => {
                let joined =
                    |roll: Field| Field { key: format!("{}.{}", field.key, roll.key), ..roll };
                rolls.extend(inner.into_iter().map(joined));
            }
            _ => rolls.push(field),
        }
    }
}

impl WearingKeys {
    /// Records their faults, and gives the action if they hold one.
    pub(super) fn review(self, catalog: &ItemCatalog, at: &Review<'_>) -> Option<Action> {
        for (key, slot) in [("slot", &self.slot), ("unequip", &self.unequip)] {
            let Some(slot) = slot.as_ref().filter(|slot| !catalog.slots().contains(*slot)) else {
                continue;
            };
            match catalog.item(slot.as_str()).and_then(|item| item.slot.first()) {
                Some(own) => {
                    at.key(key).error(format!("`{slot}` is an item: name its slot, `{own}`"))
                }
                None => at.key(key).known(slot, false),
            }
        }
        at.key("place").count(self.place.unwrap_or(1), 1);
        if let Some(slot) = &self.unequip {
            return Some(Action::Unequip(Place::from((slot, self.place.unwrap_or(1)))));
        }
        let id = self.equip.as_ref()?;
        let made = catalog.make(id, &ItemContext::default());
        at.key("equip").known(id, made.is_ok());
        let mut item = made.ok()?;
        if self.add_affixes(&mut item, catalog, at) {
            self.set_rolls(&mut item, catalog, &at.key("rolls"));
        }
        let placement = self.placement(&catalog.item(id)?.slot, at);
        Some(Action::Equip(item, placement))
    }

    /// Says whether the item has them all now.
    fn add_affixes(&self, item: &mut Item, catalog: &ItemCatalog, at: &Review<'_>) -> bool {
        let fixed: Vec<_> = item.affixes().iter().map(|affix| affix.id().clone()).collect();
        at.each("affixes", &self.affixes, |at, affix| {
            if catalog.affix(affix).is_none() {
                at.known(affix, false);
            } else if !fixed.contains(affix)
                && let Err(refusal) = catalog.add_affix(item, affix)
            {
                at.error(refusal.to_string());
            }
        });
        self.affixes.iter().all(|affix| item.affix(affix).is_some())
    }

    fn set_rolls(&self, item: &mut Item, catalog: &ItemCatalog, at: &Review<'_>) {
        let rolls: Vec<RollName> = catalog.qualities(item).into_iter().map(|it| it.roll).collect();
        let full_names: Vec<_> = rolls.iter().map(ToString::to_string).collect();
        for (roll, full_name) in rolls.iter().zip(&full_names) {
            // Its full name counts over a bare one.
            let given =
                self.rolls.get_key_value(full_name).or(self.rolls.get_key_value(&roll.name));
            if let Some((key, value)) = given
                && let Err(refusal) = catalog.set_roll(item, roll.clone(), *value)
            {
                let which =
                    if key == full_name { String::new() } else { format!("for `{roll}`, ") };
                at.key(key).error(format!("{which}{refusal}"));
            }
        }
        let names: Vec<_> = full_names.iter().map(String::as_str).collect();
        let is_used = |key: &NumberId| {
            names.iter().any(|it| key == it) || rolls.iter().any(|it| it.name == key)
        };
        for key in self.rolls.keys().filter(|key| !is_used(key)) {
            let remedy = if names.is_empty() {
                "it has none".into()
            } else {
                choose_from(key.as_str(), &names)
            };
            at.key(key).error(format!("the item has no roll `{key}`: {remedy}"));
        }
    }

    fn placement(&self, slots: &[SlotId], at: &Review<'_>) -> Placement {
        match (self.slot.as_ref(), self.place, slots) {
            (Some(slot), Some(place), _) | (None, Some(place), [slot]) => (slot, place).into(),
            (Some(slot), None, _) => slot.clone().into(),
            (None, Some(_), [_, _, ..]) => {
                at.key("place")
                    .resting_on(&["slot"])
                    .error("the item goes in several slots: add `slot`");
                Placement::Anywhere
            }
            (None, _, _) => Placement::Anywhere,
        }
    }
}
