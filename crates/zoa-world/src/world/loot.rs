//! What the actors of a world drop.

use std::sync::Arc;

use zoa_items::{Item, ItemContext};
use zoa_loot::{LootContext, LootMemory, LootResult};
use zoa_stats::ActorId;

use super::World;
use crate::{Actor, Refusal};

impl World {
    /// Rolls what an actor's unit drops, with the looter's memory of pity, bags and limits.
    ///
    /// # Errors
    /// If either has been despawned.
    pub fn roll_loot(
        &mut self,
        from: ActorId,
        looter: ActorId,
        context: &LootContext,
    ) -> Result<LootResult<Arc<str>>, Refusal> {
        self.actor(from)?;
        let mut memory = std::mem::take(self.actor_mut(looter)?.loot_memory_mut());
        let won = self.actor_mut(from)?.roll_loot(context, Some(&mut memory));
        *self.actor_mut(looter)?.loot_memory_mut() = memory;
        Ok(won)
    }

    /// Turns the awards of a roll into items, from the generator of the actor that dropped them. Two
    /// rings are rolled one by one. Currencies, and ids that the rules do not define as items, stay
    /// the game's to read in `won`.
    ///
    /// # Errors
    /// If the actor has been despawned, or as [`Actor::roll_items`].
    pub fn roll_items(
        &mut self,
        from: ActorId,
        won: &LootResult<Arc<str>>,
        context: &ItemContext,
    ) -> Result<Vec<Item>, Refusal> {
        self.actor_mut(from)?.roll_items(won, context)
    }

    /// An actor's loot memory, to roll any other table with it.
    ///
    /// # Errors
    /// If it has been despawned.
    pub fn loot_memory_mut(
        &mut self,
        actor: ActorId,
    ) -> Result<&mut LootMemory<Arc<str>>, Refusal> {
        self.actor_mut(actor).map(Actor::loot_memory_mut)
    }

    /// For changes that make nothing due, and that no client is told of.
    fn actor_mut(&mut self, id: ActorId) -> Result<&mut Actor, Refusal> {
        self.slots.get_mut(id).map(|slot| &mut slot.actor).ok_or(Refusal::NoSuchActor(id))
    }
}
