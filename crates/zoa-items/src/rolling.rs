//! Making new items. The order of draws is part of the API, and `docs/items.md` states it.

use rand_core::Rng;
use zoa_loot::{LootResult, between, pick_by_scan};
use zoa_stats::{AsId, IdMap};

use crate::catalog::CompiledItem;
use crate::item::{Data, Roll, Rolls};
use crate::{Affix, Item, ItemCatalog, ItemContext, ItemRefusal, Rarity, RollRange, kind};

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
        let mut item = self.make(&id, context)?;
        let (_, compiled) = self.find_item(&id)?;
        // Drawn even where there is no choice, so that asking for a rarity shifts no later draw.
        let bits = rng.next_u64();
        if let Some(weights) = self.rarity_weights(&item, compiled, context) {
            let picked = pick_by_scan(&weights, bits);
            item.data_mut().rarity = picked.map(|it| self.rarities().at(it).0.clone());
        }
        let rarity = item.rarity().and_then(|id| self.rarities().get(id));
        self.add_rolled_affixes(&mut item, compiled, rarity, rng);
        self.roll_numbers(&mut item, rng);
        Ok(item)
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
        let (id, CompiledItem { definition, .. }) = self.find_item(id)?;
        let asked = context.rarity.as_ref().map(|asked| self.find_rarity(asked)).transpose()?;
        let rarity = match &definition.rarity {
            Some(fixed) => Some(self.find_rarity(fixed)?),
            None if definition.slot.is_empty() => None,
            None => asked,
        };
        let mut item = Item::new(id.clone(), context.level, rarity.map(|(id, _)| id.clone()));
        let data = item.data_mut();
        data.rolls = middles(&definition.rolls);
        for affix in &definition.affixes {
            data.affixes.push(self.plain_affix(affix)?);
        }
        Ok(item)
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

    /// The weight of each rarity, unless the rarity of an item that has just been made is settled.
    pub(crate) fn rarity_weights(
        &self,
        made: &Item,
        compiled: &CompiledItem,
        context: &ItemContext,
    ) -> Option<Vec<f64>> {
        let is_rolled = made.rarity().is_none() && !compiled.definition.slot.is_empty();
        is_rolled.then(|| self.rarities().values().map(|it| it.weight_at(context.luck)).collect())
    }

    /// Draws a number of affixes, and adds picks until the item has that many. Their numbers are left
    /// for the caller to roll.
    pub(crate) fn add_rolled_affixes(
        &self,
        item: &mut Item,
        compiled: &CompiledItem,
        rarity: Option<&Rarity>,
        rng: &mut (impl Rng + ?Sized),
    ) {
        let bits = rng.next_u64();
        let count = rarity.map_or(0, |rarity| pick_count(rarity, bits)) as usize;
        if count <= item.affixes().len() {
            return;
        }
        let Data { level, affixes, .. } = item.data_mut();
        affixes.reserve_exact(count - affixes.len());
        let mut picker = self.picker(compiled, *level, rarity, affixes);
        while affixes.len() < count && !picker.is_empty() {
            let bits = rng.next_u64();
            let by_pool = || self.pool(compiled, *level, rarity, affixes).pick(bits);
            let Some(picked) = picker.pick(bits).or_else(by_pool) else { break };
            let (id, affix) = self.0.affixes.at(picked);
            picker.take(affix.group, affix.kind);
            affixes.push(Affix::new(id.clone(), Rolls::new()));
        }
    }

    pub(crate) fn roll_numbers(&self, item: &mut Item, rng: &mut (impl Rng + ?Sized)) {
        let data = item.data_mut();
        if let Some(definition) = self.item(&data.id) {
            roll_each(&definition.rolls, &mut data.rolls, rng);
        }
        for affix in &mut data.affixes {
            self.roll_numbers_of(affix, rng);
        }
    }

    pub(crate) fn roll_numbers_of(&self, affix: &mut Affix, rng: &mut (impl Rng + ?Sized)) {
        if let Some(definition) = self.affix(&affix.id) {
            roll_each(&definition.rolls, &mut affix.rolls, rng);
        }
    }

    /// With each roll at its middle.
    pub(crate) fn plain_affix(&self, id: impl AsId<kind::Affix>) -> Result<Affix, ItemRefusal> {
        let position = self.0.affixes.position(&id).ok_or_else(|| ItemRefusal::unknown(id))?;
        Ok(self.affix_at(position))
    }

    pub(crate) fn affix_at(&self, position: usize) -> Affix {
        let (id, compiled) = self.0.affixes.at(position);
        Affix::new(id.clone(), middles(&compiled.definition.rolls))
    }
}

fn pick_count(rarity: &Rarity, bits: u64) -> u32 {
    let counts = rarity.affixes.weights();
    let weights: Vec<_> = counts.iter().map(|(_, weight)| *weight).collect();
    pick_by_scan(&weights, bits).map_or(0, |picked| counts[picked].0)
}

fn middles(ranges: &IdMap<kind::Number, RollRange>) -> Rolls {
    ranges.map(Roll::middle)
}

fn roll_each(
    ranges: &IdMap<kind::Number, RollRange>,
    rolls: &mut Rolls,
    rng: &mut (impl Rng + ?Sized),
) {
    let mut roll =
        |range: &RollRange| Roll::chosen(range, |last| between((0, last), rng.next_u64()));
    if rolls.is_empty() {
        *rolls = ranges.map(roll);
        return;
    }
    for (name, range) in ranges {
        rolls.insert(name, roll(range));
    }
}
