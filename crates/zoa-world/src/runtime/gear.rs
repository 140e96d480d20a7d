//! What an actor wears, as carriers, and the numbers that their formulas read.

use zoa_items::{AffixId, Equipment, Giver, GiverKind, Item, NumberId, Place, Wearer};
use zoa_stats::{IdMap, Source};

use super::carried::{Holding, Kind};
use super::notes::Note;
use super::scope::{Instance, Scope, This};
use crate::Actor;
use crate::mechanics::CarrierId;
use crate::plans::{Party, Plans};

#[derive(Debug)]
pub(crate) struct Gear {
    pub(crate) equipment: Equipment,
    /// A holding knows its part by position, so one that goes leaves a gap.
    parts: Vec<Option<Part>>,
    /// Whether a part has come into force whose modifiers are not on the sheet yet.
    pub(crate) is_unlent: bool,
    has_departed: bool,
}

zoa_stats::clone_reusing_buffers!(Gear { equipment, parts, is_unlent, has_departed });

/// An item, an affix or a set bonus.
#[derive(Debug)]
struct Part {
    holding: Holding,
    /// One that has come off stays until the action is over, since its triggers may still run.
    is_worn: bool,
    source: Source,
    /// Unless it is a bonus.
    of_item: Option<(Item, Option<AffixId>)>,
    /// Those of its item, unless they are live.
    values: IdMap<zoa_items::kind::Number, f64>,
}

zoa_stats::clone_reusing_buffers!(Part { holding, is_worn, source, of_item, values });

impl Gear {
    fn worn(&mut self) -> impl Iterator<Item = &mut Part> {
        self.parts.iter_mut().flatten().filter(|part| part.is_worn)
    }

    /// Marks the parts whose serials are picked as gone, and gives their notes in the order that they act.
    fn take_off(&mut self, is_going: impl Fn(u64) -> bool) -> Vec<Note> {
        let mut holdings = Vec::new();
        for part in self.worn().filter(|part| is_going(part.holding.serial)) {
            part.is_worn = false;
            holdings.push(part.holding);
        }
        self.has_departed |= !holdings.is_empty();
        holdings.sort_by_key(|holding| holding.serial);
        holdings.into_iter().map(Note::TakenOff).collect()
    }

    fn add(&mut self, mut part: Part) -> Note {
        let position = self.parts.iter().position(Option::is_none).unwrap_or_else(|| {
            self.parts.push(None);
            self.parts.len() - 1
        });
        part.holding.part = position as u32;
        Note::PutOn(self.parts[position].insert(part).holding)
    }
}

impl Part {
    fn new(giver: Giver<'_>, equipment: &Equipment, plans: &Plans) -> Option<Self> {
        let (id, of_item) = match giver.kind {
            GiverKind::Item(item) => (CarrierId::Item(item.id().clone()), Some((item, None))),
            GiverKind::Affix(item, id) => (CarrierId::Affix(id.clone()), Some((item, Some(id)))),
            GiverKind::Bonus(set, bonus) => (CarrierId::Bonus(set.clone(), bonus as u32), None),
        };
        let settled = of_item.filter(|_| !plans.items.are_values_live);
        Some(Self {
            holding: Holding::new(Kind::Worn, giver.serial, *plans.items.carriers.get(&id)?),
            is_worn: true,
            source: giver.source,
            of_item: of_item.map(|(item, affix)| (item.clone(), affix.cloned())),
            values: settled
                .map(|(item, _)| equipment.catalog().values(item, &()))
                .unwrap_or_default(),
        })
    }
}

impl Actor {
    /// What it wears.
    pub fn equipment(&self) -> &Equipment {
        let gear = self.state.as_ref().and_then(|state| state.standing.gear.as_ref());
        gear.map_or(&self.rules.tables.no_equipment, |gear| &gear.equipment)
    }

    pub(crate) fn equipment_mut(&mut self) -> &mut Equipment {
        &mut self.gear_mut().equipment
    }

    fn gear_mut(&mut self) -> &mut Gear {
        let gear = &mut self.state.get_or_insert_default().standing.gear;
        gear.get_or_insert_with(|| {
            let equipment = self.rules.tables.no_equipment.clone();
            Box::new(Gear { equipment, parts: Vec::new(), is_unlent: false, has_departed: false })
        })
    }

    /// Ends the carriers of the item in a place. Call it before that item is taken out, since the
    /// next one there has the same serials.
    pub(crate) fn end_carriers_in(&mut self, place: &Place) -> Vec<Note> {
        let gear = self.gear_mut();
        let serials: Vec<_> = gear.equipment.givers_in(place).iter().map(|it| it.serial).collect();
        gear.take_off(|serial| serials.contains(&serial))
    }

    /// Ends the set bonuses that no longer hold, and starts each carrier that is not in force yet.
    pub(crate) fn follow_equipment(&mut self, plans: &Plans) -> Vec<Note> {
        let Some(gear) = self.state.as_mut().and_then(|state| state.standing.gear.as_mut()) else {
            return Vec::new();
        };
        let mut in_force: Vec<_> = gear.worn().map(|part| part.holding.serial).collect();
        in_force.sort_unstable();
        let givers = gear.equipment.givers();
        let wanted: Vec<_> = givers.iter().map(|giver| giver.serial).collect();
        let new = givers.into_iter().filter(|giver| in_force.binary_search(&giver.serial).is_err());
        let new: Vec<_> =
            new.filter_map(|giver| Part::new(giver, &gear.equipment, plans)).collect();

        let mut notes = gear.take_off(|serial| wanted.binary_search(&serial).is_err());
        notes.extend(new.into_iter().map(|part| gear.add(part)));
        notes
    }

    /// Call it when no trigger waits.
    #[inline]
    pub(super) fn forget_departed_gear(&mut self) {
        if let Some(gear) = self.state.as_mut().and_then(|state| state.standing.gear.as_mut())
            && std::mem::take(&mut gear.has_departed)
        {
            for part in &mut gear.parts {
                part.take_if(|part| !part.is_worn);
            }
        }
    }
}

impl<'a> Scope<'a> {
    fn part(&self, position: u32) -> Option<&'a Part> {
        let standing = self.sight.read(self.owner, |owner| owner.frame.standing)?;
        standing.gear.as_ref()?.parts.get(position as usize)?.as_ref()
    }

    fn own_part(&self) -> Option<&'a Part> {
        if let Instance::Worn(position) = self.this.instance { self.part(position) } else { None }
    }

    /// The source of a holding's modifiers and adjustments.
    #[inline]
    pub(super) fn giver(&self, holding: &Holding) -> &'a Source {
        static UNKNOWN: Source = Source::GAME;
        let of_plan = self.sight.plans.carriers[holding.carrier].source.as_ref();
        of_plan.or_else(|| Some(&self.part(holding.part)?.source)).unwrap_or(&UNKNOWN)
    }

    pub(super) fn roll(&self, name: &NumberId) -> f64 {
        let of_item = self.own_part().and_then(|part| part.of_item.as_ref());
        let roll = of_item.and_then(|(item, affix)| {
            item.roll(zoa_items::RollName { affix: affix.clone(), name: name.clone() })
        });
        roll.unwrap_or(0.0)
    }

    /// An affix reads 0 for a value that its item lacks.
    pub(super) fn item_value(&self, name: &NumberId) -> f64 {
        let Some(part) = self.own_part() else { return 0.0 };
        match &part.of_item {
            Some((item, _)) if self.sight.plans.items.are_values_live => {
                self.sight.me.frame.rules.items().values(item, self).get(name).copied()
            }
            _ => part.values.get(name).copied(),
        }
        .unwrap_or(0.0)
    }
}

impl Wearer for Scope<'_> {
    fn number(&self, name: &str) -> f64 {
        let fact = self.sight.plans.items.wearer_facts.get(name);
        fact.map_or(0.0, |fact| self.fact(Party::Owner, fact))
    }
}

/// So that an item's tooltip and values can read all that any other formula can.
impl Wearer for Actor {
    fn number(&self, name: &str) -> f64 {
        match self.rules.plans().filter(|plans| plans.items.wearer_facts.contains(name)) {
            Some(plans) => Scope::new(&self.sight(&(), plans), This::at_rank(1)).number(name),
            None => self.stats.number(name),
        }
    }
}
