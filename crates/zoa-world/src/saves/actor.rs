//! The save of one actor.

use zoa_stats::{ActorId, Renames, Time};

use super::encoding::{Kind, encoded};
use super::format_1::{self, PublicState, SavedActor};
use super::sections::ActorSection;

/// One actor's whole state, by id: for a character who moves between levels, or an ECS's own save.
#[derive(Debug, Clone, PartialEq)]
pub struct ActorSave(pub(crate) format_1::ActorSave);

encoded!(ActorSave, Kind { name: "the save of an actor", magic: b"ZOAA", key: "actor" });

zoa_stats::checked_serde!(ActorSave);

impl ActorSave {
    /// The id that the actor had.
    pub fn id(&self) -> ActorId {
        self.0.actor.public.id
    }

    /// Gives the actor, and each that it remembers as a source or a target, another id: for an ECS
    /// whose entities are new after a load. No two may get the same.
    #[must_use]
    pub fn map_actors(mut self, mut new_id: impl FnMut(ActorId) -> ActorId) -> Self {
        let mut public = self.0.actor.public;
        public.id = new_id(public.id);
        public.stats = public.stats.map_actors(&mut new_id);
        public.conditions = public.conditions.map_actors(&mut new_id);
        public.abilities = public.abilities.map_actors(&mut new_id);
        self.0.actor.public = public;
        for (_, target) in self.0.actor.targets.iter_mut() {
            *target = new_id(*target);
        }
        for section in self.0.sections.iter_mut().flatten() {
            section.map_actors(&mut new_id);
        }
        self
    }

    pub(crate) fn sections(&self) -> &[ActorSection] {
        self.0.sections.as_deref().unwrap_or_default()
    }

    /// The same state on a clock that reads `now`. Each timer keeps the time that it has left.
    #[must_use]
    pub fn at(mut self, now: Time) -> Self {
        self.0.now = now;
        self
    }
}

impl PublicState {
    /// The format of each of its parts.
    pub(crate) fn formats(&self) -> [u32; 4] {
        let Self { stats, conditions, abilities, progression, .. } = self;
        [stats.format(), conditions.format(), abilities.format(), progression.format()]
    }
}

impl SavedActor {
    /// With the ids that all but its loot memory has after a patch.
    pub(crate) fn renamed(mut self, renames: &Renames) -> Self {
        let PublicState { id, mut unit, stats, conditions, abilities, progression } = self.public;
        let renames = abilities.usable(renames);
        if let Some(unit) = &mut unit {
            renames.rename(unit);
        }
        renames.rename_keys(&mut self.targets);
        self.public = PublicState {
            id,
            unit,
            stats: stats.renamed(&renames),
            conditions: conditions.renamed(&renames),
            abilities: abilities.renamed(&renames),
            progression: progression.renamed(&renames),
        };
        self
    }
}
