//! Actors and worlds as games have stored them. No field may change: see `zoa_stats::saving`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zoa_abilities::AbilitySave;
use zoa_abilities::kind::Ability;
use zoa_conditions::ConditionSave;
use zoa_loot::LootMemory;
use zoa_progression::ProgressionSave;
use zoa_stats::fault::Review;
use zoa_stats::saving::{Format, NEWEST_FORMAT, review_count, review_sections};
use zoa_stats::{ActorId, IdMap, StatSave, Time, kind};
use zoa_units::UnitId;

use super::sections::{ActorSection, Section};
use crate::world::place_of;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WorldSave {
    pub(crate) format: Format<NEWEST_FORMAT>,
    pub(crate) now: Time,
    pub(crate) seed: u64,
    pub(crate) names: IdMap<kind::Source, ActorId>,
    pub(crate) spawned: u64,
    /// How many different low halves its ids have had.
    pub(crate) places: u32,
    /// The ids that the next actors will get, last first.
    pub(crate) free: Vec<ActorId>,
    /// In the order of spawning, each with its place in that order.
    pub(crate) actors: Vec<(u64, SavedActor)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) sections: Option<Vec<Section>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ActorSave {
    pub(crate) format: Format<NEWEST_FORMAT>,
    pub(crate) now: Time,
    pub(crate) actor: SavedActor,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) sections: Option<Vec<ActorSection>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedActor {
    pub(crate) public: PublicState,
    pub(crate) rng: [u32; 4],
    pub(crate) loot_memory: LootMemory<Arc<str>>,
    pub(crate) targets: IdMap<Ability, ActorId>,
}

/// What a client may know of an actor.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PublicState {
    pub(crate) id: ActorId,
    #[serde(with = "Option")]
    pub(crate) unit: Option<UnitId>,
    pub(crate) stats: StatSave,
    pub(crate) conditions: ConditionSave,
    pub(crate) abilities: AbilitySave,
    pub(crate) progression: ProgressionSave,
}

impl ActorSave {
    pub(super) fn review(&self, review: &Review<'_>) {
        review_sections(self.format, self.sections.as_deref(), review);
        ActorSection::review_all(self.sections.as_deref().unwrap_or_default(), review);
    }
}

/// How many places may be neither taken nor free: those used up, and actors deleted by hand.
const MAX_UNLISTED: usize = 1000;

impl WorldSave {
    pub(super) fn review(&self, review: &Review<'_>) {
        review_sections(self.format, self.sections.as_deref(), review);
        Section::review_all(&self.sections, self.actors.iter().map(|(_, it)| it.public.id), review);
        let places = self.places as usize;
        let most = self.actors.len() + self.free.len() + MAX_UNLISTED;
        review.key("places").require(
            places <= most,
            &format!("at most {most}"),
            self.places.into(),
        );
        review_count(self.spawned, &review.key("spawned"));

        let mut taken = vec![false; places.min(most)];
        let mut take = |at: &Review<'_>, id: ActorId| match taken.get_mut(place_of(id)) {
            Some(taken) if !*taken => *taken = true,
            Some(_) => at.error(format!("the place of {id} is listed twice")),
            None => at.error(format!("{id} lies outside `places`")),
        };
        let mut next = 0;
        review.each("actors", &self.actors, |at, (serial, saved)| {
            take(at, saved.public.id);
            if !(next..self.spawned).contains(serial) {
                at.error(format!(
                    "its number must be at least {next} and below `spawned`, not {serial}"
                ));
            }
            next = serial.saturating_add(1);
        });
        review.each("free", &self.free, |at, id| take(at, *id));
    }
}
