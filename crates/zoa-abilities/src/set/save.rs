//! Saving a set, and loading it against definitions that may have changed.

mod format_1;

use std::borrow::Cow;

use format_1::SavedSlot;
use zoa_stats::saving::Format;
use zoa_stats::{
    ActorId, Anchoring, Checksum, Clock, IdMap, Renames, Repair, Repaired, Source, Time,
};

use super::{AbilitySet, AbilityView, Slot};
use crate::host::Hosted;
use crate::numbers::LeftToUser;
use crate::{AbilityDefinition, AbilityHost, AbilityId, AbilityInstance, AbilityPhase, kind};

/// An [`AbilitySet`] by id. Its times are spans, so it loads on any clock. Reading one checks it.
#[derive(Debug, Clone, PartialEq)]
pub struct AbilitySave(format_1::AbilitySave);

impl AbilitySave {
    fn new(abilities: Vec<SavedSlot>, shared_cooldowns: IdMap<kind::SharedCooldown, Time>) -> Self {
        let format = Format::holding(abilities.iter().map(|slot| slot.state.format()));
        let sections = format.sections(Vec::new());
        Self(format_1::AbilitySave { format, abilities, shared_cooldowns, sections })
    }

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

    /// Turns its running spans into moments, or back.
    #[doc(hidden)]
    pub fn anchor(&mut self, anchoring: Anchoring) {
        for saved in &mut self.0.abilities {
            saved.state.anchor(anchoring);
        }
        for (_, left) in self.0.shared_cooldowns.iter_mut() {
            anchoring.left(left);
        }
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
        AbilitySave::new(slots.collect(), self.running_shared_cooldowns().collect())
    }

    /// Saves what an onlooker is to see: perhaps not what is idle, and perhaps as if nothing had to
    /// cool down or recharge.
    #[doc(hidden)]
    pub fn save_for_onlooker(&self, shows_idle: bool, shows_cooldowns: bool) -> AbilitySave {
        let mut slots = Vec::new();
        for instance in self.iter() {
            let shown = if shows_cooldowns { instance.clone() } else { instance.without_waits() };
            if shows_idle || shown.phase() != AbilityPhase::Idle {
                // A source could name a node or an affix that the onlooker must not know of.
                let sources = vec![(Source::GAME, shown.rank())];
                slots.push(SavedSlot { ability: shown.id().clone(), sources, state: shown.save() });
            }
        }
        let shared = self.running_shared_cooldowns().filter(|_| shows_cooldowns);
        AbilitySave::new(slots, shared.collect())
    }

    /// Adds what [`save`](Self::save) would hold.
    #[doc(hidden)]
    pub fn add_to(&self, sum: &mut Checksum) {
        sum.add_each(&self.slots, |sum, slot| {
            sum.add(&slot.sources[..]);
            slot.instance.add_to(self.now(), sum);
        });
        sum.add_each(self.running_shared_cooldowns(), Checksum::add);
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
