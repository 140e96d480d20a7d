//! The save of one actor.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zoa_abilities::AbilitySave;
use zoa_abilities::kind::Ability;
use zoa_conditions::ConditionSave;
use zoa_loot::LootMemory;
use zoa_progression::ProgressionSave;
use zoa_stats::saving::Format;
use zoa_stats::{ActorId, IdMap, StatSave, Time};
use zoa_units::UnitId;

use super::encoding::{Kind, encoded};

/// One actor's whole state, by id: for a character who moves between levels, or an ECS's own save.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ActorSave {
    pub(crate) format: Format,
    pub(crate) now: Time,
    pub(crate) actor: SavedActor,
}

encoded!(ActorSave, Kind { name: "the save of an actor", magic: b"ZOAA", key: "actor" });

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
    /// The id that the actor had.
    pub fn id(&self) -> ActorId {
        self.actor.public.id
    }

    /// Gives the actor, and each that it remembers as a source or a target, another id: for an ECS
    /// whose entities are new after a load. No two may get the same.
    #[must_use]
    pub fn map_actors(mut self, mut new_id: impl FnMut(ActorId) -> ActorId) -> Self {
        let mut public = self.actor.public;
        public.id = new_id(public.id);
        public.stats = public.stats.map_actors(&mut new_id);
        public.conditions = public.conditions.map_actors(&mut new_id);
        public.abilities = public.abilities.map_actors(&mut new_id);
        self.actor.public = public;
        self.actor.targets.iter_mut().for_each(|(_, target)| *target = new_id(*target));
        self
    }

    /// The same state on a clock that reads `now`. Each timer keeps the time that it has left.
    #[must_use]
    pub fn at(self, now: Time) -> Self {
        Self { now, ..self }
    }
}
