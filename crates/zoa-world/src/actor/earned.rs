//! What an actor earns and what it drops.

use std::sync::Arc;

use zoa_abilities::AbilityId;
use zoa_loot::{LootContext, LootMemory, LootResult};
use zoa_stats::Source;

use super::{Actor, Body, Turn};

impl Actor {
    /// Rolls what its unit drops, from its own generator. With no unit or no table, that is nothing.
    pub fn roll_loot(
        &mut self,
        context: &LootContext,
        memory: Option<&mut LootMemory<Arc<str>>>,
    ) -> LootResult<Arc<str>> {
        let Body { rules, unit, rng, .. } = &mut self.body;
        let table =
            unit.as_ref().and_then(|unit| rules.loot_table(rules.unit_wiring(unit).loot?).ok());
        table.map(|table| table.roll(context, memory, rng)).unwrap_or_default()
    }

    /// Its own pity, bags and limits, as a looter.
    pub fn loot_memory(&self) -> &LootMemory<Arc<str>> {
        &self.body.loot_memory
    }

    /// The same, to roll with.
    pub fn loot_memory_mut(&mut self) -> &mut LootMemory<Arc<str>> {
        &mut self.body.loot_memory
    }

    /// Brings the abilities that levels and nodes give in line with them, losses first.
    pub(crate) fn follow_earned_grants(&mut self, turn: &mut Turn<'_>) {
        let earned = self
            .progression()
            .abilities()
            .map(|(ability, source, rank)| (ability.cast(), source, rank));
        let earned: Vec<(AbilityId, Source, u32)> = earned.collect();
        let is_lost = |ability: &AbilityId, source: &Source| {
            source.is_earned()
                && !earned.iter().any(|(other, from, _)| other == ability && from == source)
        };
        let lost = self.abilities.grants().filter(|(ability, source, _)| is_lost(ability, source));
        let lost: Vec<_> =
            lost.map(|(ability, source, _)| (ability.clone(), source.clone())).collect();

        let rules = self.rules().clone();
        let (abilities, mut host) = self.split(turn);
        lost.into_iter()
            .for_each(|(ability, source)| _ = abilities.revoke(ability, source, &mut host));
        for (ability, source, rank) in earned {
            rules
                .abilities()
                .get(ability)
                .into_iter()
                .for_each(|it| _ = abilities.grant_rank(it, &source, rank, &mut host));
        }
    }
}
