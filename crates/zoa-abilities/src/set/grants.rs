//! Who gives an entity its abilities, and at which rank.

use smallvec::SmallVec;
use zoa_stats::{AsId, Source};

use super::{AbilitySet, Mark, Slot};
use crate::{
    AbilityCategory, AbilityDefinition, AbilityHost, AbilityId, AbilityInstance, AbilityRefusal,
    CancelCause, kind,
};

impl AbilitySet {
    /// Lets a source hold an ability, at the rank that it gave before or else at 1.
    ///
    /// Granting again resets nothing, and keeps the definition while any source holds it. A revoked
    /// one takes the new one.
    pub fn grant(
        &mut self,
        definition: &AbilityDefinition,
        source: impl Into<Source>,
        host: &mut impl AbilityHost,
    ) -> &AbilityInstance {
        let index = self.give(definition, source.into(), None, host);
        self.instance_at(index)
    }

    /// Grants an ability at a rank. It has the highest that any of its sources gives.
    pub fn grant_rank(
        &mut self,
        definition: &AbilityDefinition,
        source: impl Into<Source>,
        rank: u32,
        host: &mut impl AbilityHost,
    ) -> &AbilityInstance {
        let index = self.give(definition, source.into(), Some(rank), host);
        self.instance_at(index)
    }

    /// It returns the index of the ability's slot, which never changes.
    pub(crate) fn give(
        &mut self,
        definition: &AbilityDefinition,
        source: Source,
        rank: Option<u32>,
        host: &mut impl AbilityHost,
    ) -> usize {
        let position = self.position(&definition.id);
        let is_first_grant = position.is_none();
        let index = position.unwrap_or_else(|| {
            let instance = AbilityInstance::at_rank(definition, rank.unwrap_or(1));
            // A set gains a few abilities over a whole game, and slots are large.
            self.slots.reserve_exact(1);
            self.marks.push(Mark::of(&instance));
            self.with_speed += u32::from(definition.has_speed());
            self.slots.push(Slot { instance, sources: SmallVec::new() });
            self.slots.len() - 1
        });
        let sources = &mut self.slots[index].sources;
        let is_new = sources.is_empty();
        match sources.iter_mut().find(|(other, _)| *other == source) {
            Some((_, held)) => *held = rank.unwrap_or(*held),
            None => sources.push((source, rank.unwrap_or(1))),
        }
        if is_new {
            self.policies |= definition.cancel;
            self.change(index, host, |it, context| it.redefine(definition, context));
            if self.marks[index].has_speed != definition.has_speed() {
                self.mark_slots();
            }
        }
        self.follow_sources(index, is_new, host);
        if is_first_grant {
            self.change(index, host, |it, context| it.start_full(context));
        }
        let passive = self.slots[index].instance.definition().is(AbilityCategory::Passive);
        if is_new && passive {
            if host.may_hold(&definition.id) {
                self.change(index, host, |it, context| it.hold_conditions(context));
            } else {
                self.change(index, host, |it, _| it.forgo_conditions());
            }
        }
        index
    }

    /// The dry run of [`revoke`](Self::revoke).
    ///
    /// # Errors
    /// If that source does not hold the ability.
    pub fn check_revoke(
        &self,
        ability: impl AsId<kind::Ability>,
        source: impl Into<Source>,
    ) -> Result<(), AbilityRefusal> {
        let (sources, source) = (&self.slots[self.find(ability)?].sources, source.into());
        if sources.iter().any(|(other, _)| *other == source) {
            Ok(())
        } else {
            Err(AbilityRefusal::NotGranted)
        }
    }

    /// Takes one source's hold away. With none left, the ability is stopped and hidden. Its timers
    /// keep going, so that swapping gear is no way round a cooldown.
    ///
    /// # Errors
    /// As [`check_revoke`](Self::check_revoke).
    pub fn revoke(
        &mut self,
        ability: impl AsId<kind::Ability>,
        source: impl Into<Source>,
        host: &mut impl AbilityHost,
    ) -> Result<(), AbilityRefusal> {
        let source = source.into();
        self.check_revoke(&ability, &source)?;
        self.forget(self.find(ability)?, &source, host);
        Ok(())
    }

    /// Revokes everything that a source holds, and says how many abilities that was.
    pub fn remove_source(
        &mut self,
        source: impl Into<Source>,
        host: &mut impl AbilityHost,
    ) -> usize {
        let source = source.into();
        (0..self.slots.len()).filter(|&index| self.forget(index, &source, host)).count()
    }

    /// Each ability with each source that holds it, and the rank that this gives.
    pub fn grants(&self) -> impl Iterator<Item = (&AbilityId, &Source, u32)> {
        self.slots.iter().flat_map(|slot| {
            slot.sources.iter().map(|(source, rank)| (slot.instance.id(), source, *rank))
        })
    }

    fn forget(&mut self, index: usize, source: &Source, host: &mut impl AbilityHost) -> bool {
        let sources = &mut self.slots[index].sources;
        let Some(at) = sources.iter().position(|(other, _)| other == source) else { return false };
        sources.remove(at);
        self.follow_sources(index, false, host);
        true
    }

    fn follow_sources(&mut self, index: usize, is_new: bool, host: &mut impl AbilityHost) {
        let rank = self.slots[index].sources.iter().map(|(_, rank)| *rank).max();
        self.change(index, host, |instance, context| {
            let Some(rank) = rank else {
                // Refused unless it is busy, and then there is nothing to stop.
                _ = instance.cancel_with(CancelCause::Forced, context);
                instance.let_go_of_conditions(context);
                instance.silent = true;
                context.host.follow_grant(instance.id(), index, None);
                return context.catch_up(instance);
            };
            instance.silent = false;
            let has_new_rank = instance.take_rank(rank);
            if is_new || has_new_rank {
                context.host.follow_grant(instance.id(), index, Some(instance.rank()));
                context.catch_up(instance);
            }
            if has_new_rank {
                instance.follow_rank(context);
            }
        });
    }
}
