//! Saving a set, and loading it against definitions that may have changed.

mod format_1;

use std::borrow::Cow;

use format_1::SavedSlot;
use zoa_stats::saving::Format;
use zoa_stats::{ActorId, Clock, Renames, Repair, Repaired, Source, Time};

use super::{AbilitySet, AbilityView, Slot};
use crate::host::Hosted;
use crate::numbers::LeftToUser;
use crate::{AbilityDefinition, AbilityHost, AbilityId, AbilityInstance};

/// An [`AbilitySet`] by id. Its times are spans, so it loads on any clock. Reading one checks it.
#[derive(Debug, Clone, PartialEq)]
pub struct AbilitySave(format_1::AbilitySave);

impl AbilitySave {
    /// Gives each actor that is a source another id. No two may get the same.
    #[must_use]
    pub fn map_actors(mut self, mut new_id: impl FnMut(ActorId) -> ActorId) -> Self {
        for (source, _) in self.0.abilities.iter_mut().flat_map(|saved| &mut saved.sources) {
            source.map_actor(&mut new_id);
        }
        self
    }

    /// Gives its abilities, shared cooldowns, sources and held conditions the ids that they have
    /// after a patch. Of two abilities that would become one, the second keeps its old id.
    #[must_use]
    pub fn renamed(mut self, renames: &Renames) -> Self {
        let renames = self.usable(renames);
        renames.rename_keys(&mut self.0.shared_cooldowns);
        let rename_slot = |SavedSlot { mut ability, sources: old_sources, state }| {
            renames.rename(&mut ability);
            let mut sources = Vec::<(Source, u32)>::new();
            for (mut source, rank) in old_sources {
                renames.rename_source(&mut source);
                match sources.iter_mut().find(|(other, _)| *other == source) {
                    Some((_, highest)) => *highest = rank.max(*highest),
                    None => sources.push((source, rank)),
                }
            }
            SavedSlot { ability, sources, state: state.renamed(&renames) }
        };
        self.0.abilities = self.0.abilities.into_iter().map(rename_slot).collect();
        self
    }

    /// The renames that leave its abilities apart. The conditions that they hold must follow just these.
    #[doc(hidden)]
    pub fn usable<'a>(&self, renames: &'a Renames) -> Cow<'a, Renames> {
        renames.keeping_apart(self.0.abilities.iter().map(|saved| &saved.ability))
    }

    /// The number of its format, for a save that holds it.
    #[doc(hidden)]
    pub fn format(&self) -> u32 {
        self.0.format.number()
    }
}

#[cfg(feature = "serde")]
zoa_stats::checked_serde!(AbilitySave);

impl AbilitySet {
    /// Saves it.
    pub fn save(&self) -> AbilitySave {
        let slots = self.all().map(|Slot { instance, sources }| SavedSlot {
            ability: instance.id().clone(),
            sources: sources.to_vec(),
            state: instance.save(),
        });
        let slots: Vec<_> = slots.collect();
        let format = Format::holding(slots.iter().map(|slot| slot.state.format()));
        AbilitySave(format_1::AbilitySave {
            format,
            abilities: slots,
            shared_cooldowns: self.running_shared_cooldowns().collect(),
            sections: format.sections(Vec::new()),
        })
    }

    /// Loads a save for a host whose conditions are loaded, on their clock, and reports what no longer
    /// fitted. Once the host's stats are whole too, call [`follow_speeds`](Self::follow_speeds).
    pub fn load<'a>(
        definitions: impl Fn(&AbilityId) -> Option<&'a AbilityDefinition>,
        save: &AbilitySave,
        host: &mut impl AbilityHost,
    ) -> (Self, Vec<Repair>) {
        let now = host.conditions().now();
        let mut slots = Vec::with_capacity(save.0.abilities.len());
        let mut repairs = Vec::new();
        for SavedSlot { ability, sources, state } in &save.0.abilities {
            let Some(definition) = definitions(ability) else {
                let (conditions, stats, mut events) = host.conditions_mut();
                conditions.let_go(Source::Ability(ability.cast()), stats, &mut events);
                repairs.push(Repair::new(ability, Repaired::Dropped));
                continue;
            };
            let rank = sources.iter().map(|(_, rank)| *rank).max().unwrap_or(state.rank());
            let context = &mut Hosted { host, others: AbilityView::around(&slots, &[], now) };
            let mut instance =
                AbilityInstance::fitted(definition, state, rank, now, context, &mut repairs);
            instance.silent = sources.is_empty();
            if !instance.fit_held(state, context) {
                repairs.push(Repair::new(ability, Repaired::HeldAnew));
            }
            slots.push(Slot { instance, sources: sources[..].into() });
        }
        let mut shared_cooldowns = Vec::new();
        for (id, left) in &save.0.shared_cooldowns {
            let lengths = slots.iter().filter_map(|slot| {
                let definition = slot.instance.definition();
                let written = Time::saturating_from_secs(*definition.shared_cooldowns.get(id)?);
                let may_be_any = definition.leaves(LeftToUser::SHARED_COOLDOWNS);
                Some(if may_be_any { Time::LIMIT } else { written })
            });
            let kept = lengths.max().unwrap_or_default().min(*left);
            repairs.extend(Repair::changed(id, "seconds left", left.as_secs(), kept.as_secs()));
            shared_cooldowns.push((id, now + kept));
        }
        let shared_cooldowns = shared_cooldowns.into_iter().collect();
        let mut set =
            Self { slots, shared_cooldowns, clock: Clock::starting_at(now), ..Self::new() };
        set.mark_slots();
        (set, repairs)
    }
}
