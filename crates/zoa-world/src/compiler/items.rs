//! Compiles items, affixes and set bonuses as carriers.
//!
//! `zoa-items` works out their tooltips, values and `if` by itself. Those are compiled here as well, to
//! check what they read of the wearer.

use std::collections::BTreeMap;

use zoa_items::{
    AbilityName, AffixId, ItemCatalogBuilder, ItemId, ItemModifier, NumberId, RollRange, SetId,
};
use zoa_stats::fault::Review;
use zoa_stats::{Id, IdMap};

use super::circles::Dependent;
use super::{Compiler, Range, places};
use crate::mechanics::{Carrier, CarrierId, Modifier, Number};
use crate::plans::{CarrierPlan, Lent, NameSet, Num, Reading};

/// Gives each its carrier. What code has put in one joins the definition, where that has a place for it.
pub(super) fn lower(items: &mut ItemCatalogBuilder, carriers: &mut BTreeMap<CarrierId, Carrier>) {
    for (id, item) in &mut items.items {
        let carrier = carriers.entry(id.clone().into()).or_default();
        join(carrier, &mut item.tags, &mut item.tooltip, &mut item.modifiers);
    }
    for (id, affix) in &mut items.affixes {
        let carrier = carriers.entry(id.clone().into()).or_default();
        join(carrier, &mut affix.tags, &mut affix.tooltip, &mut affix.modifiers);
    }
    for (id, set) in &mut items.sets {
        for (bonus, position) in set.bonuses.iter_mut().zip(0..) {
            let carrier = carriers.entry(CarrierId::Bonus(id.clone(), position)).or_default();
            join(carrier, &mut bonus.tags, &mut bonus.tooltip, &mut bonus.modifiers);
        }
    }
}

fn join<K>(
    carrier: &mut Carrier,
    tags: &mut Vec<Id<K>>,
    tooltip: &mut Option<String>,
    modifiers: &mut Vec<impl From<Modifier>>,
) {
    tags.extend(carrier.tags.iter().map(Id::cast));
    // Names are given out by the carriers' tags.
    carrier.tags = tags.iter().map(Id::cast).collect();
    *tooltip = carrier.tooltip.take().or(tooltip.take());
    modifiers.extend(carrier.modifiers.drain(..).map(Into::into));
}

/// The keys that the three kinds of definition have in common.
#[derive(Default)]
struct Keys<'a> {
    tooltip: Option<&'a str>,
    modifiers: &'a [ItemModifier],
    grants: &'a [AbilityName],
}

impl<'a> Compiler<'a> {
    pub(super) fn note_item_values(&mut self) {
        let values = self.catalogs.items.items().flat_map(|(_, item)| item.values.keys());
        self.item_values = values.map(|name| (name, ())).collect();
    }

    pub(super) fn item(&mut self, id: &ItemId, carrier: &Carrier, at: &Review<'_>) {
        let Some(item) = self.catalogs.items.item(id) else {
            at.undefined(id);
            return self.worn_carrier(id.clone().into(), carrier, &Keys::default(), at);
        };
        let keys = Keys {
            tooltip: item.tooltip.as_deref(),
            modifiers: &item.modifiers,
            grants: &item.grants,
        };
        self.worn_carrier(id.clone().into(), carrier, &keys, at);
        self.context.place = places::ITEM_TEST;
        self.optional("if", &item.test, Range::Any, at);
        for (name, value) in &item.values {
            self.going_into(name, |it| it.number(value, Range::Any, &at.key("values").key(name)));
        }
        self.review_named_rolls("its formulas", at);
    }

    pub(super) fn affix(&mut self, id: &AffixId, carrier: &Carrier, at: &Review<'_>) {
        let affix = self.catalogs.items.affix(id);
        if affix.is_none() {
            at.undefined(id);
        }
        let keys = affix.map(|affix| Keys {
            tooltip: affix.tooltip.as_deref(),
            modifiers: &affix.modifiers,
            grants: &affix.grants,
        });
        self.worn_carrier(id.clone().into(), carrier, &keys.unwrap_or_default(), at);
        self.review_named_rolls("its formulas", at);
    }

    pub(super) fn bonus(&mut self, set: &SetId, position: u32, carrier: &Carrier, at: &Review<'_>) {
        let id = CarrierId::Bonus(set.clone(), position);
        let at = at.key("bonuses");
        let at = at.index(position as usize);
        let Some(bonus) =
            self.catalogs.items.set(set).and_then(|it| it.bonuses.get(position as usize))
        else {
            at.error("there is no such bonus of a set: add it");
            return self.worn_carrier(id, carrier, &Keys::default(), &at);
        };
        let modifiers: Vec<_> = bonus.modifiers.iter().cloned().map(Into::into).collect();
        let keys = Keys {
            tooltip: bonus.tooltip.as_deref(),
            modifiers: &modifiers,
            grants: &bonus.grants,
        };
        self.worn_carrier(id, carrier, &keys, &at);
    }

    fn worn_carrier(&mut self, id: CarrierId, carrier: &Carrier, keys: &Keys<'_>, at: &Review<'_>) {
        self.context.worn = Some(id.clone());
        at.each("grants", keys.grants, |at, ability| {
            at.known(ability, self.catalogs.abilities.contains(ability.as_str()));
        });
        if let Some(text) = keys.tooltip {
            self.tooltip(text, places::ITEM_TOOLTIP, &at.key("tooltip"));
            self.review_named_rolls("its tooltip", at);
        }
        let first_lending = self.plans.lendings.len();
        at.each("modifiers", keys.modifiers, |at, modifier| match modifier {
            ItemModifier::Stat(modifier) => self.add_modifier(modifier, first_lending, at),
            ItemModifier::Value(modifier) => {
                self.going_into(&modifier.stat.cast(), |it| it.pieces(modifier, at));
            }
        });
        let plan = CarrierPlan {
            source: id.source(),
            names: NameSet::default(),
            lendings: first_lending..self.plans.lendings.len(),
            triggers: self.triggers(&id, &carrier.triggers, at),
            adjustments: self.adjustments(&carrier.adjusts, at),
            tooltip: None,
        };
        self.plans.items.carriers.insert(id, self.plans.carriers.len());
        self.plans.carriers.push(plan);
    }

    /// Checks formulas that go into a value of an item, and notes what they read.
    fn going_into<T>(&mut self, value: &NumberId, compile: impl FnOnce(&mut Self) -> T) {
        self.context.place = places::ITEM_VALUE;
        match self.item_values.position(value) {
            Some(position) => self.following(Dependent::ItemValue(position), compile),
            // The catalog has reported that no item has it.
            None => compile(self),
        };
    }

    /// What `this.NAME` reads, if the formula at hand is of something worn that has such a number.
    pub(super) fn worn_number(&self, name: &str) -> Option<Reading> {
        let (rolls, own_values) = self.numbers_in_sight()?;
        if let Some((roll, _)) = rolls.get_key_value(name) {
            return Some(Reading::Roll(roll.clone()));
        }
        let (value, ()) = self.item_values.get_key_value(name)?;
        own_values.is_none_or(|own| own.contains(name)).then(|| Reading::ItemValue(value.clone()))
    }

    /// The names of all those numbers.
    pub(super) fn worn_numbers(&self) -> Vec<&str> {
        let rolls = self.numbers_in_sight().into_iter().flat_map(|(rolls, _)| rolls.keys());
        let values = self.item_values.keys().filter(|it| self.worn_number(it.as_str()).is_some());
        rolls.chain(values).map(Id::as_str).collect()
    }

    /// Its rolls, and its values unless it is an affix, which reads those of any item.
    pub(super) fn numbers_in_sight(
        &self,
    ) -> Option<(&'a Numbers<RollRange>, Option<&'a Numbers<Number>>)> {
        let items = self.catalogs.items;
        match self.context.worn.as_ref()? {
            CarrierId::Item(id) => items.item(id).map(|item| (&item.rolls, Some(&item.values))),
            CarrierId::Affix(id) => items.affix(id).map(|affix| (&affix.rolls, None)),
            _ => None,
        }
    }

    /// Keeps the meaning of a name for which the catalog will ask an actor.
    pub(super) fn note_wearer_fact(&mut self, name: &str, reading: &Reading) {
        let place = self.context.place;
        if place.is_of_catalog
            && let Reading::Of(_, fact) = reading
        {
            self.plans.items.wearer_facts.insert(name, fact.clone());
            self.plans.items.are_values_live |= place.stays_current;
        }
    }

    /// Most modifiers of items read only their own rolls, and so cost nothing once they are on.
    pub(super) fn mark_settled_lendings(&mut self) {
        let plans = &mut self.plans;
        let is_own = |reading: &Reading| match reading {
            Reading::Roll(_) => true,
            Reading::ItemValue(_) => !plans.items.are_values_live,
            _ => false,
        };
        let is_settled = |number: &Num| match number {
            Num::Formula(formula) => formula.names().all(|(var, _)| is_own(&var.reading)),
            _ => true,
        };
        for carrier in plans.items.carriers.values() {
            for lending in &mut plans.lendings[plans.carriers[*carrier].lendings.clone()] {
                let Lent::Modifiers(pieces) = &lending.lent else { continue };
                let mut numbers = pieces.iter().flat_map(|it| it.change.numbers().chain(&it.test));
                lending.is_settled = numbers.all(is_settled);
            }
        }
    }
}

type Numbers<V> = IdMap<zoa_items::kind::Number, V>;
