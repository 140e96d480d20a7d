//! Rolling a rare item. A piece of work is one item.

use std::fmt::Write;
use std::hint::black_box;

use anyhow::{Context, Result};
use rand_pcg::Pcg64Mcg;
use zoa_world::items::{Affix, Item, ItemCatalog, ItemContext, ItemId, RarityId};
use zoa_world::loot::rand_core::SeedableRng;

use crate::work::{Work, repeated};

/// What is rolled of a catalog.
pub struct Request {
    /// Each in turn: those that have a slot, and no rarity or affix of their own.
    pub items: Vec<ItemId>,
    /// The one with the most affixes.
    pub rarity: RarityId,
    /// Three quarters of the highest that any affix asks for, so that some are out of reach.
    pub level: u32,
}

impl Request {
    /// `None` if it has nothing to roll.
    pub fn of(catalog: &ItemCatalog) -> Option<Self> {
        let rolled = catalog.items().filter(|(_, item)| {
            !item.slot.is_empty() && item.rarity.is_none() && item.affixes.is_empty()
        });
        let items: Vec<_> = rolled.map(|(id, _)| id.clone()).collect();
        let (rarity, _) = catalog.rarities().iter().max_by_key(|(_, it)| it.affixes.most())?;
        let level = catalog.highest_level() * 3 / 4;
        (!items.is_empty()).then(|| Self { items, rarity: rarity.clone(), level })
    }
}

/// Eight items and 560 affixes, in 80 groups of seven tiers. Each item can roll three groups in eight.
pub fn pack() -> Result<String> {
    let mut text = String::from(
        "slots.body.count = 1\n[rarities.rare]\nweight = 1\naffixes = { 4 = 8, 5 = 3, 6 = 1 }\n\
         limits = { prefix = 3, suffix = 3 }\n",
    );
    for item in 0..8 {
        writeln!(text, "[items.base_{item}]\nslot = 'body'\nrolls.armor = [10, 20]")?;
    }
    for group in 0..80 {
        let kind = ["prefix", "suffix"][group / 8 % 2];
        for tier in 0..7 {
            let weight = |item| format!("base_{} = {}", (group + item) % 8, 1000 - 100 * tier);
            let weights = [0, 1, 2].map(weight).join(", ");
            writeln!(text, "[affixes.line_{group}_tier_{tier}]\nkind = '{kind}'")?;
            writeln!(text, "group = 'line_{group}'\nlevel = {}", 1 + tier * 13)?;
            writeln!(
                text,
                "weights = {{ {weights} }}\nrolls.amount = [{tier}1, {tier}9]",
                tier = tier + 1
            )?;
        }
    }
    Ok(text)
}

/// Gives the next item at each call.
fn roller(catalog: &ItemCatalog) -> Result<impl FnMut(usize) -> Result<Item> + use<>> {
    let Request { items, rarity, level } = Request::of(catalog).context("nothing to roll")?;
    let (catalog, context) = (catalog.clone(), ItemContext::at_level(level).with_rarity(rarity));
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    Ok(move |turn: usize| Ok(catalog.roll(&items[turn % items.len()], &context, &mut rng)?))
}

/// The number of affixes, plus the sum of all the rolls.
fn result(item: &Item, affixes: &[Affix]) -> f64 {
    let mut sum = item.rolls().map(|(_, value)| value).sum::<f64>();
    for affix in affixes {
        sum += 1.0 + affix.rolls().map(|(_, value)| value).sum::<f64>();
    }
    sum
}

pub fn roll(catalog: &ItemCatalog) -> Result<Work> {
    let mut roll = roller(catalog)?;
    repeated(move |turn| roll(turn).map(|item| result(&item, item.affixes())))
}

/// One part of that: storing an item's affixes with their ids and rolls, and reading them. It
/// copies a few rolled items in turn, so its mean is not the peer's.
pub fn only_storing(catalog: &ItemCatalog) -> Result<Work> {
    let known = (0..32).map(roller(catalog)?).collect::<Result<Vec<_>>>()?;
    repeated(move |turn| {
        let item = &known[turn % known.len()];
        let affixes = black_box(item.affixes().to_vec());
        Ok(result(item, &affixes))
    })
}
