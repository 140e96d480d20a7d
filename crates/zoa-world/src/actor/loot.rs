//! What an actor drops, and what it remembers of its own luck.

use std::sync::Arc;

use zoa_items::{Item, ItemContext};
use zoa_loot::{LootContext, LootMemory, LootResult};

use super::Actor;
use crate::Refusal;

impl Actor {
    /// Rolls what its unit drops, from its own generator. With no unit or no table, that is nothing.
    pub fn roll_loot(
        &mut self,
        context: &LootContext,
        memory: Option<&mut LootMemory<Arc<str>>>,
    ) -> LootResult<Arc<str>> {
        let Self { rules, unit, rng, .. } = self;
        let table = unit.as_ref().and_then(|unit| rules.loot_table(rules.unit_loot(unit)?).ok());
        table.map(|table| table.roll(context, memory, rng)).unwrap_or_default()
    }

    /// Turns what it has dropped into items, from its own generator: one for each that was won of an
    /// id that the rules define as an item.
    ///
    /// # Errors
    /// As [`ItemCatalog::check_roll_awards`](zoa_items::ItemCatalog::check_roll_awards).
    pub fn roll_items(
        &mut self,
        won: &LootResult<Arc<str>>,
        context: &ItemContext,
    ) -> Result<Vec<Item>, Refusal> {
        Ok(self.rules.items().roll_awards(won, context, &mut self.rng)?)
    }

    /// Its own pity, bags and limits, as a looter.
    pub fn loot_memory(&self) -> &LootMemory<Arc<str>> {
        &self.loot_memory
    }

    /// The same, to roll with.
    pub fn loot_memory_mut(&mut self) -> &mut LootMemory<Arc<str>> {
        &mut self.loot_memory
    }
}
