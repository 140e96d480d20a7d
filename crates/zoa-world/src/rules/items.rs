//! Fits `zoa-items` to the other definitions: the units that wear items, and the tables that drop them.

use std::collections::{BTreeMap, HashMap};

use zoa_items::{
    AffixDefinition, AffixId, Equipment, Item, ItemCatalog, ItemContext, ItemDefinition, ItemId,
    ItemRefusal, ItemSet, Placement, Rarity, RarityId, SetId, Slot, SlotId, Swap,
};
use zoa_loot::LootEntryKind;
use zoa_stats::fault::Review;
use zoa_stats::{AsId, IdKind, IdMap, Repair};
use zoa_units::kind::Unit;
use zoa_units::{UnitCatalog, UnitId};

use super::{Rules, RulesBuilder};

impl RulesBuilder {
    /// Adds a slot.
    pub fn slot(self, id: impl Into<SlotId>, slot: Slot) -> Self {
        Self { items: self.items.slot(id, slot), ..self }
    }

    /// Adds an item. It takes a [`trigger`](Self::trigger) or an [`adjustment`](Self::adjustment) as
    /// any carrier does.
    pub fn item(self, id: impl Into<ItemId>, item: ItemDefinition) -> Self {
        Self { items: self.items.item(id, item), ..self }
    }

    /// Adds an affix, which is a carrier too.
    pub fn affix(self, id: impl Into<AffixId>, affix: AffixDefinition) -> Self {
        Self { items: self.items.affix(id, affix), ..self }
    }

    /// Adds a rarity.
    pub fn rarity(self, id: impl Into<RarityId>, rarity: Rarity) -> Self {
        Self { items: self.items.rarity(id, rarity), ..self }
    }

    /// Adds a set of items.
    pub fn set(self, id: impl Into<SetId>, set: ItemSet) -> Self {
        Self { items: self.items.set(id, set), ..self }
    }

    /// Lets the actors of a unit, and those of the units that are like it, spawn wearing one more item.
    pub fn wears(mut self, unit: impl Into<UnitId>, item: impl Into<ItemId>) -> Self {
        self.unit_items.push((unit.into(), item.into()));
        self
    }
}

impl Rules {
    /// The slots, items, affixes, rarities and sets. It rolls items, changes them and describes them.
    pub fn items(&self) -> &ItemCatalog {
        self.tables.no_equipment.catalog()
    }

    /// What a unit wears as it spawns, after the items of the units that it is like.
    pub fn unit_items(&self, unit: impl AsId<Unit>) -> Vec<ItemId> {
        worn_by(unit, &self.tables.unit_items, self.units())
    }

    /// Brings an item that the game keeps itself in line with these rules, and says what has changed.
    /// Call it for each item in a bag, after a load or a reload. What is worn needs no such call.
    ///
    /// It follows former ids, and then does as [`ItemCatalog::repair`].
    pub fn repair_item(&self, item: &mut Item) -> Vec<Repair> {
        *item = item.renamed(self.renames());
        self.items().repair(item)
    }
}

pub(super) fn by_unit(pairs: &[(UnitId, ItemId)]) -> IdMap<Unit, Vec<ItemId>> {
    let mut lists = BTreeMap::<_, Vec<_>>::new();
    for (unit, item) in pairs {
        lists.entry(unit).or_default().push(item.clone());
    }
    lists.into_iter().collect()
}

fn worn_by(
    unit: impl AsId<Unit>,
    own: &IdMap<Unit, Vec<ItemId>>,
    units: &UnitCatalog,
) -> Vec<ItemId> {
    let lists: Vec<_> = units.line_of(unit).filter_map(|unit| own.get(unit.id())).collect();
    lists.into_iter().rev().flatten().cloned().collect()
}

/// How an actor that is spawning puts an item on: a plain copy, whose `if` is not tested.
pub(crate) fn fit_at_spawning(equipment: &Equipment, id: &ItemId) -> Result<Swap, ItemRefusal> {
    let item = equipment.catalog().make(id, &ItemContext::default())?;
    let swap = equipment.fit(&item, &Placement::Anywhere)?;
    equipment.check_limit(&swap)?;
    Ok(swap)
}

/// Dresses a figure of no actor as one would spawn, and gives what becomes of each item: the ids
/// that it displaces, or its refusal.
pub(crate) fn try_on(
    catalog: &ItemCatalog,
    items: &[ItemId],
) -> Vec<Result<Vec<ItemId>, ItemRefusal>> {
    let mut equipment = Equipment::new(catalog);
    let put_on = |id| {
        let swap = fit_at_spawning(&equipment, id)?;
        let displaced = swap.displaced.iter().filter_map(|place| equipment.take(place));
        let displaced = displaced.map(|item| item.id().clone()).collect();
        equipment.put(&swap);
        Ok(displaced)
    };
    items.iter().map(put_on).collect()
}

impl Rules {
    /// Records what is wrong with the `items` of an actor, which go on after those of its unit.
    #[doc(hidden)]
    pub fn review_worn(&self, unit: Option<&UnitId>, items: &[ItemId], at: &Review<'_>) {
        let mut all = unit.map(|unit| self.unit_items(unit)).unwrap_or_default();
        all.extend_from_slice(items);
        review_worn(&all, items, self.items(), at);
    }
}

pub(super) fn review_units(
    own: &IdMap<Unit, Vec<ItemId>>,
    units: &UnitCatalog,
    catalog: &ItemCatalog,
    review: &Review<'_>,
) {
    let at = review.key("units");
    for (unit, items) in own {
        match units.get(unit) {
            Some(_) => review_worn(&worn_by(unit, own, units), items, catalog, &at.key(unit)),
            None => at.key(unit).undefined(unit),
        }
    }
}

/// `own` are the last of `all`. To displace one of the others is how a unit differs from its like.
fn review_worn(all: &[ItemId], own: &[ItemId], catalog: &ItemCatalog, at: &Review<'_>) {
    let outcomes = try_on(catalog, all).into_iter().skip(all.len().saturating_sub(own.len()));
    for (position, (id, outcome)) in own.iter().zip(outcomes).enumerate() {
        let at = at.key("items");
        let at = at.index(position);
        at.known(id, catalog.item(id).is_some());
        match outcome {
            Ok(displaced) => {
                if let Some(earlier) = displaced.iter().find(|it| own[..position].contains(it)) {
                    let message =
                        format!("takes off `{earlier}`, which is listed before it: keep one");
                    at.warn("unused-key", message);
                }
            }
            Err(ItemRefusal::NoSlot { .. })
                if catalog.item(id).is_some_and(|it| it.slot.is_empty()) =>
            {
                at.resting_on(&["slot"]).error(format!("`{id}` cannot be worn: give it a `slot`"));
            }
            Err(refusal @ ItemRefusal::Limit { .. }) => at.error(format!("{refusal}: remove one")),
            // It names something that is not defined, which is reported where that is written.
            Err(_) => {}
        }
    }
}

/// An award may be any id of the game's own, so only one that is nearly an item's is suspect.
pub(super) fn review_awards(rules: &RulesBuilder, catalog: &ItemCatalog, review: &Review<'_>) {
    if catalog.items().len() == 0 {
        return;
    }
    let mut by_spelling = HashMap::<String, Vec<&ItemId>>::new();
    for (id, _) in catalog.items() {
        for spelling in with_one_less(id.as_str()) {
            by_spelling.entry(spelling).or_default().push(id);
        }
    }
    let former =
        rules.former_ids.claims().filter(|(kind, ..)| *kind == zoa_items::kind::Item::NAME);
    let former: IdMap<zoa_items::kind::Item, _> = former.map(|(_, old, new)| (old, new)).collect();

    for (table_id, table) in &rules.loot.tables {
        review.key("loot").key(table_id).each("entries", &table.entries, |at, entry| {
            let LootEntryKind::Item(award) = &entry.kind else { return };
            if catalog.item(&**award).is_some() {
                return;
            }
            let is_one_slip = |id: &&&ItemId| {
                strsim::osa_distance(&id.as_str().to_lowercase(), &award.to_lowercase()) == 1
            };
            let near = with_one_less(award).into_iter().filter_map(|it| by_spelling.get(&it));
            let near = near.flatten().find(is_one_slip).map(|id| id.as_str());
            if let Some(meant) = former.get(&**award).copied().or(near) {
                let message = format!(
                    "`{award}` is no item, and so is never rolled: did you mean `{meant}`?"
                );
                at.key("item").warn("near-item", message);
            }
        });
    }
}

/// No id that anyone types is longer, and one costs the square of its length.
const MAX_SPELLING: usize = 100;

/// A word, and each that lacks one of its letters. Two words that are one slip apart share one of these.
fn with_one_less(word: &str) -> Vec<String> {
    let word = word.to_lowercase();
    let letters = word.char_indices().filter(|_| word.len() <= MAX_SPELLING);
    let shorter =
        letters.map(|(at, letter)| [&word[..at], &word[at + letter.len_utf8()..]].concat());
    shorter.chain([word.clone()]).collect()
}
