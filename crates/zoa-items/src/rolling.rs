//! Making new items. The order of draws is part of the API, and `docs/items.md` states it.

use rand_core::Rng;
use smallvec::SmallVec;
use zoa_loot::{LootResult, pick_by_scan};
use zoa_stats::AsId;

use crate::catalog::CompiledItem;
use crate::rolls::Rolls;
use crate::{Affix, AffixId, Item, ItemCatalog, ItemContext, ItemRefusal, Rarity, RarityId, kind};

/// Where each of an item's affixes lies in the catalog.
pub(crate) type Positions = SmallVec<[usize; 8]>;

pub(crate) type OwnRarity<'a> = Option<(&'a RarityId, &'a Rarity)>;

/// The most items that [`ItemCatalog::roll_awards`] makes in one call.
pub const MAX_ITEMS_AT_ONCE: u64 = 100_000;

impl ItemCatalog {
    /// Rolls an item: its rarity, how many affixes it has, which they are, and then each number.
    ///
    /// # Errors
    /// If there is no such item, or no rarity such as the context asks for. Nothing is drawn then.
    pub fn roll(
        &self,
        id: impl AsId<kind::Item>,
        context: &ItemContext,
        rng: &mut (impl Rng + ?Sized),
    ) -> Result<Item, ItemRefusal> {
        let (id, compiled) = self.find_item(id)?;
        let mut rarity = self.settled_rarity(compiled, context)?;
        // Drawn even where there is no choice, so that asking for a rarity shifts no later draw.
        let bits = rng.next_u64();
        if rarity.is_none()
            && let Some(weights) = self.rarity_weights(compiled, context)
        {
            rarity = pick_by_scan(&weights, bits).map(|picked| self.rarities().at(picked));
        }
        let (rarity_id, rarity) = rarity.unzip();

        let mut positions = self.positions_of(&compiled.definition.affixes);
        self.pick_affixes(&mut positions, compiled, context.level, rarity, rng);
        let mut rolls = Rolls::default();
        compiled.ranges.roll(&mut rolls, rng);
        let mut affixes = Vec::with_capacity(positions.len());
        self.add_rolled(&positions, &mut affixes, rng);
        Ok(Item::new(id.clone(), context.level, rarity_id.cloned(), rolls, affixes))
    }

    /// Makes an item with no roll of the dice: it has only the affixes that it always has, and each
    /// number is at its middle. It has a rarity if its definition or the context gives one.
    ///
    /// # Errors
    /// As [`roll`](Self::roll), of which this is also the dry run.
    pub fn make(
        &self,
        id: impl AsId<kind::Item>,
        context: &ItemContext,
    ) -> Result<Item, ItemRefusal> {
        let (id, compiled) = self.find_item(id)?;
        let rarity = self.settled_rarity(compiled, context)?.map(|(id, _)| id.clone());
        let affixes = compiled.definition.affixes.iter().map(|affix| self.plain_affix(affix));
        let affixes = affixes.collect::<Result<_, _>>()?;
        Ok(Item::new(id.clone(), context.level, rarity, compiled.ranges.middles(), affixes))
    }

    /// Rolls each item that a roll of loot has won, one by one and in the order won. Currencies, and
    /// awards that this catalog does not define, are passed over.
    ///
    /// # Errors
    /// As [`check_roll_awards`](Self::check_roll_awards).
    pub fn roll_awards<I: AsRef<str>>(
        &self,
        won: &LootResult<I>,
        context: &ItemContext,
        rng: &mut (impl Rng + ?Sized),
    ) -> Result<Vec<Item>, ItemRefusal> {
        self.check_roll_awards(won, context)?;
        let mut items = Vec::new();
        for (id, quantity) in self.own_awards(won) {
            for _ in 0..quantity {
                items.push(self.roll(id, context, rng)?);
            }
        }
        Ok(items)
    }

    /// The dry run of [`roll_awards`](Self::roll_awards).
    ///
    /// # Errors
    /// If there is no rarity such as the context asks for, or there would be more items than
    /// [`MAX_ITEMS_AT_ONCE`].
    pub fn check_roll_awards<I: AsRef<str>>(
        &self,
        won: &LootResult<I>,
        context: &ItemContext,
    ) -> Result<(), ItemRefusal> {
        if let Some(asked) = &context.rarity {
            self.find_rarity(asked)?;
        }
        let total = self.own_awards(won).map(|(_, quantity)| quantity).fold(0, u64::saturating_add);
        if total > MAX_ITEMS_AT_ONCE { Err(ItemRefusal::TooMany(total)) } else { Ok(()) }
    }

    fn own_awards<'a, I: AsRef<str>>(
        &'a self,
        won: &'a LootResult<I>,
    ) -> impl Iterator<Item = (&'a str, u64)> {
        let awards = won.items().iter().map(|award| (award.id.as_ref(), award.quantity));
        awards.filter(|(id, _)| self.item(id).is_some())
    }

    /// The rarity that an item has with no roll.
    fn settled_rarity(
        &self,
        CompiledItem { definition, .. }: &CompiledItem,
        context: &ItemContext,
    ) -> Result<OwnRarity<'_>, ItemRefusal> {
        let asked = context.rarity.as_ref().map(|asked| self.find_rarity(asked)).transpose()?;
        match &definition.rarity {
            Some(fixed) => self.find_rarity(fixed).map(Some),
            None if definition.slot.is_empty() => Ok(None),
            None => Ok(asked),
        }
    }

    /// The weight of each rarity, for an item whose own is not settled. One that is not worn has none.
    pub(crate) fn rarity_weights(
        &self,
        compiled: &CompiledItem,
        context: &ItemContext,
    ) -> Option<SmallVec<[f64; 8]>> {
        let is_worn = !compiled.definition.slot.is_empty();
        is_worn.then(|| self.rarities().values().map(|it| it.weight_at(context.luck)).collect())
    }

    /// It leaves out an affix that is not defined.
    pub(crate) fn positions_of<'a>(
        &self,
        affixes: impl IntoIterator<Item = &'a AffixId>,
    ) -> Positions {
        affixes.into_iter().filter_map(|affix| self.0.affixes.position(affix)).collect()
    }

    /// Draws a number of affixes, and adds picks until there are that many.
    pub(crate) fn pick_affixes(
        &self,
        affixes: &mut Positions,
        compiled: &CompiledItem,
        level: u32,
        rarity: Option<&Rarity>,
        rng: &mut (impl Rng + ?Sized),
    ) {
        let bits = rng.next_u64();
        let count = rarity.map_or(0, |rarity| pick_count(rarity, bits)) as usize;
        if count <= affixes.len() {
            return;
        }
        let mut picker = self.picker(compiled, level, rarity, affixes);
        while !picker.is_empty() {
            let bits = rng.next_u64();
            let by_pool = || self.pool(compiled, level, rarity, affixes).pick(bits);
            let Some(picked) = picker.pick(bits).or_else(by_pool) else { break };
            affixes.push(picked.affix);
            if affixes.len() == count {
                break;
            }
            picker.take(picked.group, picked.kind);
        }
    }

    /// Adds the affixes at these positions, and rolls their numbers.
    pub(crate) fn add_rolled(
        &self,
        positions: &[usize],
        affixes: &mut Vec<Affix>,
        rng: &mut (impl Rng + ?Sized),
    ) {
        for position in positions {
            let (id, compiled) = self.0.affixes.at(*position);
            // Rolled where it lies, since an affix is large to move.
            affixes.push(Affix::new(id.clone(), Rolls::default()));
            if let Some(affix) = affixes.last_mut() {
                compiled.ranges.roll(&mut affix.rolls, rng);
            }
        }
    }

    /// With each roll at its middle.
    pub(crate) fn plain_affix(&self, id: impl AsId<kind::Affix>) -> Result<Affix, ItemRefusal> {
        let (id, compiled) = self.find_affix(id)?;
        Ok(Affix::new(id.clone(), compiled.ranges.middles()))
    }
}

fn pick_count(rarity: &Rarity, bits: u64) -> u32 {
    let (counts, weights) = rarity.affixes.weights();
    pick_by_scan(&weights, bits).map_or(0, |picked| counts[picked])
}
