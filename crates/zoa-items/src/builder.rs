//! Describing a catalog, and building it.

mod formulas;
mod review;

use std::sync::{Arc, OnceLock};

use formulas::{Compiler, This};
use zoa_stats::fault::Review;
use zoa_stats::{Faults, Id, IdMap};

use crate::catalog::{CompiledAffix, CompiledItem, CompiledSet, Tables};
use crate::rolls::Ranges;
use crate::{
    AffixDefinition, AffixGroupId, AffixId, ItemCatalog, ItemDefinition, ItemId, ItemSet,
    PatchedRolls, Rarity, RarityId, SetId, Slot, SlotId,
};

/// The description of an [`ItemCatalog`], as plain data. Definitions may come in any order.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct ItemCatalogBuilder {
    /// The slots.
    pub slots: Vec<(SlotId, Slot)>,
    /// The items.
    pub items: Vec<(ItemId, ItemDefinition)>,
    /// The affixes.
    pub affixes: Vec<(AffixId, AffixDefinition)>,
    /// The rarities.
    pub rarities: Vec<(RarityId, Rarity)>,
    /// The sets.
    pub sets: Vec<(SetId, ItemSet)>,
    /// What a patch does to the rolls of items that exist.
    pub patched_rolls: PatchedRolls,
}

impl ItemCatalogBuilder {
    /// Adds a slot.
    pub fn slot(mut self, id: impl Into<SlotId>, slot: Slot) -> Self {
        self.slots.push((id.into(), slot));
        self
    }

    /// Adds an item.
    pub fn item(mut self, id: impl Into<ItemId>, item: ItemDefinition) -> Self {
        self.items.push((id.into(), item));
        self
    }

    /// Adds an affix.
    pub fn affix(mut self, id: impl Into<AffixId>, affix: AffixDefinition) -> Self {
        self.affixes.push((id.into(), affix));
        self
    }

    /// Adds a rarity.
    pub fn rarity(mut self, id: impl Into<RarityId>, rarity: Rarity) -> Self {
        self.rarities.push((id.into(), rarity));
        self
    }

    /// Adds a set.
    pub fn set(mut self, id: impl Into<SetId>, set: ItemSet) -> Self {
        self.sets.push((id.into(), set));
        self
    }

    /// Says what a patch does to the rolls of items that exist. By default they keep their places.
    pub fn with_patched_rolls(self, patched_rolls: PatchedRolls) -> Self {
        Self { patched_rolls, ..self }
    }

    /// Checks every definition, and builds the catalog.
    ///
    /// # Errors
    /// Every fault in them, with the warnings.
    pub fn build(self) -> Result<ItemCatalog, Faults> {
        let mut catalog = ItemCatalog::default();
        Faults::collect(|at| {
            review::definitions(&self, at);
            catalog = self.compile(Compiler::alone(&self), at);
        })?;
        Ok(catalog)
    }

    /// Builds it for a crate that knows the wearer, and so checks each formula and modifier itself.
    /// The catalog is sound only if neither finds an error.
    #[doc(hidden)]
    pub fn review(&self, at: &Review<'_>) -> ItemCatalog {
        review::definitions(self, at);
        let mut catalog = ItemCatalog::default();
        _ = Faults::collect(|unheard| catalog = self.compile(Compiler::for_host(self), unheard));
        catalog
    }

    fn compile(&self, mut compiler: Compiler, at: &Review<'_>) -> ItemCatalog {
        let affixes = self.affixes.iter();
        let mut tables = Tables {
            slots: self.slots.iter().cloned().collect(),
            rarities: self.rarities.iter().cloned().collect(),
            groups: affixes.clone().map(|(id, affix)| (group_of(id, affix), ())).collect(),
            kinds: affixes.filter_map(|(_, affix)| Some((affix.kind.as_ref()?, ()))).collect(),
            patched_rolls: self.patched_rolls,
            ..Tables::default()
        };
        let items = self.items.iter().map(|(id, item)| {
            (id, compile_item(id, item, &tables, &mut compiler, &at.key("items").key(id)))
        });
        tables.items = items.collect();
        let affixes = self.affixes.iter().map(|(id, affix)| {
            (id, compile_affix(id, affix, &tables, &mut compiler, &at.key("affixes").key(id)))
        });
        tables.affixes = affixes.collect();
        let sets = self.sets.iter();
        let sets =
            sets.map(|(id, set)| (id, compile_set(set, &mut compiler, &at.key("sets").key(id))));
        tables.sets = sets.collect();

        let mut bonuses = 0;
        for (_, set) in tables.sets.iter_mut() {
            set.first_bonus = bonuses;
            bonuses += set.formulas.len();
        }
        let depths = compiler.depths_of_values(at);
        for (_, item) in tables.items.iter_mut() {
            item.values.sort_by_key(|(name, _)| depths.get(name).copied());
        }
        ItemCatalog(Arc::new(tables))
    }
}

fn compile_item(
    id: &ItemId,
    item: &ItemDefinition,
    tables: &Tables,
    compiler: &mut Compiler,
    at: &Review<'_>,
) -> CompiledItem {
    let this = This::Item(item);
    let (slots, names): (Vec<_>, _) =
        item.blocks.iter().cloned().partition(|word| tables.slots.contains(word.as_str()));
    CompiledItem {
        definition: item.clone(),
        ranges: Ranges::new(&item.rolls),
        names: names_of(id.as_str(), &item.tags),
        blocked_slots: slots.iter().map(Id::cast).collect(),
        blocked_names: names,
        test: item.test.as_ref().map(|test| compiler.requirement(test, this, &at.key("if"))),
        values: compiler.values(item, at),
        formulas: compiler.formulas(&item.tooltip, &item.modifiers, this, at),
        candidates: OnceLock::new(),
    }
}

fn compile_affix(
    id: &AffixId,
    affix: &AffixDefinition,
    tables: &Tables,
    compiler: &mut Compiler,
    at: &Review<'_>,
) -> CompiledAffix {
    let group = group_of(id, affix);
    let mut names = names_of(id.as_str(), &affix.tags);
    names.insert(group.as_str(), ());
    CompiledAffix {
        definition: affix.clone(),
        ranges: Ranges::new(&affix.rolls),
        names,
        group: tables.groups.position(&group).unwrap_or_default(),
        kind: affix.kind.as_ref().and_then(|kind| tables.kinds.position(kind)),
        formulas: compiler.formulas(&affix.tooltip, &affix.modifiers, This::Affix(affix), at),
    }
}

fn compile_set(set: &ItemSet, compiler: &mut Compiler, at: &Review<'_>) -> CompiledSet {
    let mut formulas = Vec::new();
    at.each("bonuses", &set.bonuses, |at, bonus| {
        let modifiers: Vec<_> = bonus.modifiers.iter().cloned().map(Into::into).collect();
        formulas.push(compiler.formulas(&bonus.tooltip, &modifiers, This::Bonus, at));
    });
    CompiledSet { definition: set.clone(), formulas, first_bonus: 0 }
}

fn group_of(id: &AffixId, affix: &AffixDefinition) -> AffixGroupId {
    affix.group.clone().unwrap_or_else(|| id.cast())
}

/// An id, each tag, and what comes before each dot of a tag.
fn names_of<K>(id: &str, tags: &[Id<K>]) -> IdMap<K, ()> {
    let of_tags = tags.iter().map(Id::as_str).flat_map(zoa_stats::tags::with_parents);
    [id].into_iter().chain(of_tags).map(|name| (name, ())).collect()
}
