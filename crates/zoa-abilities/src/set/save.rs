//! Saving a set, and loading it against definitions that may have changed.

use zoa_stats::saving::Format;
use zoa_stats::{ActorId, Clock, IdMap, Repair, Repaired, Source, Time};

use super::{AbilitySet, Slot};
use crate::{
    AbilityDefinition, AbilityHost, AbilityId, AbilityInstance, AbilityInstanceSave, kind,
};

/// An [`AbilitySet`] by id. Its times are spans, so it loads on any clock. Reading one checks it.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(remote = "Self", deny_unknown_fields))]
pub struct AbilitySave {
    format: Format,
    /// In the order first granted.
    abilities: Vec<SavedSlot>,
    shared_cooldowns: IdMap<kind::SharedCooldown, Time>,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
struct SavedSlot {
    ability: AbilityId,
    /// Each with its rank. An ability with none is revoked, and only its timers run on.
    sources: Vec<(Source, u32)>,
    state: AbilityInstanceSave,
}

impl AbilitySave {
    /// Gives each actor that is a source another id. No two may get the same.
    #[must_use]
    pub fn map_actors(mut self, mut new_id: impl FnMut(ActorId) -> ActorId) -> Self {
        let sources = self.abilities.iter_mut().flat_map(|saved| &mut saved.sources);
        sources.for_each(|(source, _)| source.map_actor(&mut new_id));
        self
    }
}

#[cfg(feature = "serde")]
zoa_stats::checked_serde!(AbilitySave);

#[cfg(feature = "serde")]
impl AbilitySave {
    fn review(&self, review: &zoa_stats::fault::Review<'_>) {
        review.key("abilities").distinct(self.abilities.iter().map(|saved| &saved.ability));
        review.each("abilities", &self.abilities, |at, saved| {
            at.key("sources").no_repeats(saved.sources.iter().map(|(source, _)| source));
            if saved.sources.is_empty() && saved.state.phase.is_busy() {
                at.key("sources").error("is empty, so the ability cannot be in use");
            }
        });
    }
}

impl AbilitySet {
    /// Saves it.
    pub fn save(&self) -> AbilitySave {
        let slots = self.all().map(|Slot { instance, sources }| SavedSlot {
            ability: instance.id().clone(),
            sources: sources.to_vec(),
            state: instance.save(),
        });
        AbilitySave {
            format: Format,
            abilities: slots.collect(),
            shared_cooldowns: self.running_shared_cooldowns().collect(),
        }
    }

    /// Loads a save for a host whose conditions are loaded, on their clock, and reports what no longer
    /// fitted. Once the host's stats are whole too, call [`follow_speeds`](Self::follow_speeds).
    pub fn load<'a>(
        definitions: impl Fn(&AbilityId) -> Option<&'a AbilityDefinition>,
        save: &AbilitySave,
        host: &mut impl AbilityHost,
    ) -> (Self, Vec<Repair>) {
        let now = host.conditions().now();
        let (mut slots, mut repairs) = (Vec::with_capacity(save.abilities.len()), Vec::new());
        for SavedSlot { ability, sources, state } in &save.abilities {
            let Some(definition) = definitions(ability) else {
                let (conditions, stats, mut events) = host.conditions_mut();
                conditions.let_go(Source::Ability(ability.cast()), stats, &mut events);
                repairs.push(Repair::new(ability, Repaired::Dropped));
                continue;
            };
            let rank = sources.iter().map(|(_, rank)| *rank).max().unwrap_or(state.rank);
            let mut instance =
                AbilityInstance::fitted(definition, state, rank, now, host, &mut repairs);
            instance.silent = sources.is_empty();
            if !instance.fit_held(state, host) {
                repairs.push(Repair::new(ability, Repaired::HeldAnew));
            }
            slots.push(Slot { instance, sources: sources[..].into() });
        }
        let mut shared_cooldowns = Vec::new();
        for (id, left) in &save.shared_cooldowns {
            let lengths =
                slots.iter().filter_map(|slot| slot.instance.definition().shared_cooldowns.get(id));
            let kept = lengths
                .map(|seconds| Time::saturating_from_secs(*seconds))
                .max()
                .unwrap_or_default()
                .min(*left);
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
