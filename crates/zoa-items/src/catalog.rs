//! A game's item definitions, checked and ready to use.

use std::fmt;
use std::sync::{Arc, OnceLock};

use zoa_stats::{AsId, Id, IdKind, IdMap};

use crate::numbers::{Formulas, Num};
use crate::picker::Candidates;
use crate::rolls::Ranges;
use crate::{
    AffixDefinition, AffixGroupId, AffixId, AffixName, ItemCatalogBuilder, ItemDefinition, ItemId,
    ItemName, ItemRefusal, ItemSet, NumberId, PatchedRolls, Rarity, RarityId, SetId, Slot, SlotId,
    kind,
};

/// A game's slots, items, affixes, rarities and sets. It never changes, and a clone is cheap.
///
/// It rolls [`Item`](crate::Item)s, changes them, describes them and knows their odds.
#[derive(Clone, Default)]
pub struct ItemCatalog(pub(crate) Arc<Tables>);

#[derive(Default)]
pub(crate) struct Tables {
    pub(crate) slots: IdMap<kind::Slot, Slot>,
    pub(crate) items: IdMap<kind::Item, CompiledItem>,
    pub(crate) affixes: IdMap<kind::Affix, CompiledAffix>,
    pub(crate) rarities: IdMap<kind::Rarity, Rarity>,
    pub(crate) sets: IdMap<kind::Set, CompiledSet>,
    pub(crate) groups: IdMap<kind::AffixGroup, ()>,
    pub(crate) kinds: IdMap<kind::AffixKind, ()>,
    pub(crate) patched_rolls: PatchedRolls,
}

pub(crate) struct CompiledItem {
    pub(crate) definition: ItemDefinition,
    pub(crate) ranges: Ranges,
    pub(crate) names: IdMap<kind::ItemOrTag, ()>,
    pub(crate) blocked_slots: Vec<SlotId>,
    pub(crate) blocked_names: Vec<ItemName>,
    pub(crate) test: Option<Num>,
    /// Each comes after those that it may read.
    pub(crate) values: Vec<(NumberId, Num)>,
    pub(crate) formulas: Formulas,
    /// The affixes that have weight on it. Found at its first roll, since most items never have one.
    pub(crate) candidates: OnceLock<Candidates>,
}

pub(crate) struct CompiledAffix {
    pub(crate) definition: AffixDefinition,
    pub(crate) ranges: Ranges,
    pub(crate) names: IdMap<kind::AffixOrTag, ()>,
    /// These two are positions in the catalog's tables.
    pub(crate) group: usize,
    pub(crate) kind: Option<usize>,
    pub(crate) formulas: Formulas,
}

pub(crate) struct CompiledSet {
    pub(crate) definition: ItemSet,
    /// For each bonus.
    pub(crate) formulas: Vec<Formulas>,
    /// How many bonuses the sets before it have.
    pub(crate) first_bonus: usize,
}

impl ItemCatalog {
    /// Starts describing items in code.
    pub fn builder() -> ItemCatalogBuilder {
        ItemCatalogBuilder::default()
    }

    /// The slots, by id.
    pub fn slots(&self) -> &IdMap<kind::Slot, Slot> {
        &self.0.slots
    }

    /// The rarities, by id.
    pub fn rarities(&self) -> &IdMap<kind::Rarity, Rarity> {
        &self.0.rarities
    }

    /// An item's definition.
    pub fn item(&self, id: impl AsId<kind::Item>) -> Option<&ItemDefinition> {
        self.0.items.get(id).map(|item| &item.definition)
    }

    /// Every item's definition, by id.
    pub fn items(&self) -> impl ExactSizeIterator<Item = (&ItemId, &ItemDefinition)> {
        self.0.items.iter().map(|(id, item)| (id, &item.definition))
    }

    /// An affix's definition.
    pub fn affix(&self, id: impl AsId<kind::Affix>) -> Option<&AffixDefinition> {
        self.0.affixes.get(id).map(|affix| &affix.definition)
    }

    /// Every affix's definition, by id.
    pub fn affixes(&self) -> impl ExactSizeIterator<Item = (&AffixId, &AffixDefinition)> {
        self.0.affixes.iter().map(|(id, affix)| (id, &affix.definition))
    }

    /// A set.
    pub fn set(&self, id: impl AsId<kind::Set>) -> Option<&ItemSet> {
        self.0.sets.get(id).map(|set| &set.definition)
    }

    /// Every set, by id.
    pub fn sets(&self) -> impl ExactSizeIterator<Item = (&SetId, &ItemSet)> {
        self.0.sets.iter().map(|(id, set)| (id, &set.definition))
    }

    /// An affix's group, which is its own id unless it names one.
    pub fn group_of(&self, affix: impl AsId<kind::Affix>) -> Option<&AffixGroupId> {
        Some(self.0.groups.at(self.0.affixes.get(affix)?.group).0)
    }

    /// Every name that some affix answers to, with repeats.
    pub fn affix_names(&self) -> impl Iterator<Item = &AffixName> {
        self.0.affixes.values().flat_map(|affix| affix.names.keys())
    }

    /// The affixes that have this id, group or tag.
    pub fn affixes_called(
        &self,
        name: &AffixName,
    ) -> impl Iterator<Item = (&AffixId, &AffixDefinition)> {
        let called = self.0.affixes.iter().filter(move |(_, affix)| affix.names.contains(name));
        called.map(|(id, affix)| (id, &affix.definition))
    }

    /// The highest `level` of any affix.
    pub fn highest_level(&self) -> u32 {
        self.affixes().map(|(_, affix)| affix.level).max().unwrap_or(0)
    }

    /// What a patch does to the rolls of items that exist.
    pub fn patched_rolls(&self) -> PatchedRolls {
        self.0.patched_rolls
    }

    /// Whether it defines nothing.
    pub fn is_empty(&self) -> bool {
        let Tables { slots, items, affixes, rarities, sets, .. } = &*self.0;
        slots.len() + items.len() + affixes.len() + rarities.len() + sets.len() == 0
    }

    pub(crate) fn find_item(
        &self,
        id: impl AsId<kind::Item>,
    ) -> Result<(&ItemId, &CompiledItem), ItemRefusal> {
        find(&self.0.items, id)
    }

    pub(crate) fn find_affix(
        &self,
        id: impl AsId<kind::Affix>,
    ) -> Result<(&AffixId, &CompiledAffix), ItemRefusal> {
        find(&self.0.affixes, id)
    }

    pub(crate) fn find_rarity(
        &self,
        id: impl AsId<kind::Rarity>,
    ) -> Result<(&RarityId, &Rarity), ItemRefusal> {
        find(&self.0.rarities, id)
    }
}

fn find<K: IdKind, V>(table: &IdMap<K, V>, id: impl AsId<K>) -> Result<(&Id<K>, &V), ItemRefusal> {
    table.get_key_value(&id).ok_or_else(|| ItemRefusal::unknown(id))
}

/// Compares the definitions.
impl PartialEq for ItemCatalog {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.items().eq(other.items())
                && self.affixes().eq(other.affixes())
                && self.sets().eq(other.sets())
                && (self.slots(), self.rarities()) == (other.slots(), other.rarities())
                && self.patched_rolls() == other.patched_rolls())
    }
}

impl fmt::Debug for ItemCatalog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ItemCatalog")
            .field("items", &self.items().len())
            .field("affixes", &self.affixes().len())
            .finish_non_exhaustive()
    }
}
