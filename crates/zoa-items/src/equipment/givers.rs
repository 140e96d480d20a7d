//! What is in force on a wearer: each item, its affixes, and the bonuses of sets.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use zoa_stats::{AffixSource, AsId, Source};

use super::Equipment;
use crate::numbers::Part;
use crate::{AbilityName, AffixId, Item, Place, SetBonus, SetId, kind};

/// An item, an affix or a set bonus that is in force.
#[derive(Debug, Clone)]
pub struct Giver<'a> {
    /// They act in the order of this number. It depends on the place alone, and not on what else is
    /// worn, or on what was put on first.
    pub serial: u64,
    /// That of its modifiers and grants.
    pub source: Source,
    /// What it is.
    pub kind: GiverKind<'a>,
}

/// What a [`Giver`] is.
#[derive(Debug, Clone, Copy)]
pub enum GiverKind<'a> {
    /// An item's own definition.
    Item(&'a Item),
    /// One of its affixes.
    Affix(&'a Item, &'a AffixId),
    /// The bonus at a position of a set's list.
    Bonus(&'a SetId, usize),
}

/// A serial holds the position of a slot, the number of a place and the position of an affix.
const SLOT_SHIFT: u32 = 40;
const PLACE_SHIFT: u32 = 28;
const FIRST_BONUS: u64 = 1 << 63;

impl Equipment {
    /// How many different items of a set are worn.
    pub fn pieces(&self, set: impl AsId<kind::Set>) -> usize {
        let mut all = self.pieces_by_set().into_iter();
        all.find(|(other, _)| **other == set).map_or(0, |(_, pieces)| pieces.len())
    }

    /// Each set bonus that is in force, by set id and then as written.
    pub fn bonuses(&self) -> impl Iterator<Item = (&SetId, &SetBonus)> {
        self.bonus_givers().into_iter().filter_map(|giver| {
            let GiverKind::Bonus(id, position) = giver.kind else { return None };
            Some((id, &self.catalog.set(id)?.bonuses[position]))
        })
    }

    /// Each ability that something worn grants, with what grants it.
    pub fn abilities(&self) -> impl Iterator<Item = (&AbilityName, Source)> {
        self.givers().into_iter().flat_map(|giver| {
            let grants = match giver.kind {
                GiverKind::Affix(_, affix) => self.catalog.affix(affix).map(|it| &it.grants),
                GiverKind::Item(item) => self.catalog.item(item.id()).map(|it| &it.grants),
                GiverKind::Bonus(set, bonus) => {
                    self.catalog.set(set).map(|it| &it.bonuses[bonus].grants)
                }
            };
            grants.into_iter().flatten().map(move |ability| (ability, giver.source.clone()))
        })
    }

    /// All that is in force, in the order that it acts.
    #[doc(hidden)]
    pub fn givers(&self) -> Vec<Giver<'_>> {
        let mut givers: Vec<_> = self.worn.keys().flat_map(|place| self.givers_in(place)).collect();
        givers.extend(self.bonus_givers());
        givers
    }

    /// The item in one place, and its affixes.
    #[doc(hidden)]
    pub fn givers_in(&self, place: &Place) -> Vec<Giver<'_>> {
        let Some(item) = self.worn.get(place) else { return Vec::new() };
        self.catalog.parts(item).map(|part| self.giver_of(place, item, &part)).collect()
    }

    pub(super) fn giver_of<'a>(&self, place: &Place, item: &'a Item, part: &Part<'a>) -> Giver<'a> {
        let slot = self.catalog.slots().position(&place.slot).unwrap_or_default() as u64;
        let within = part.affix.map_or(0, |(position, _)| position as u64 + 1);
        let affix = part.affix.map(|(_, id)| id);
        let source = match affix {
            Some(affix) => {
                Source::Affix(Arc::new(AffixSource { item: item.id().cast(), affix: affix.cast() }))
            }
            None => Source::Item(item.id().cast()),
        };
        Giver {
            serial: (slot << SLOT_SHIFT) + (u64::from(place.number) << PLACE_SHIFT) + within,
            source,
            kind: affix.map_or(GiverKind::Item(item), |affix| GiverKind::Affix(item, affix)),
        }
    }

    #[doc(hidden)]
    pub fn bonus_givers(&self) -> Vec<Giver<'_>> {
        let mut givers = Vec::new();
        for (id, pieces) in self.pieces_by_set() {
            let Some((id, set)) = self.catalog.0.sets.get_key_value(id) else { continue };
            for (position, bonus) in set.definition.bonuses.iter().enumerate() {
                if pieces.len() >= bonus.pieces as usize {
                    givers.push(Giver {
                        serial: FIRST_BONUS + (set.first_bonus + position) as u64,
                        source: Source::Set(id.cast(), bonus.pieces),
                        kind: GiverKind::Bonus(id, position),
                    });
                }
            }
        }
        givers
    }

    fn pieces_by_set(&self) -> BTreeMap<&SetId, BTreeSet<&crate::ItemId>> {
        let mut sets = BTreeMap::<_, BTreeSet<_>>::new();
        for item in self.worn.values() {
            if let Some(set) = self.catalog.item(item.id()).and_then(|it| it.set.as_ref()) {
                sets.entry(set).or_default().insert(item.id());
            }
        }
        sets
    }
}
