//! Saving a tracker, and loading it against definitions that may have changed.

mod format_1;

use std::hash::Hash;

use format_1::SavedEntity;
use zoa_conditions::ConditionSet;
use zoa_stats::saving::Format;
use zoa_stats::{Clock, EventSink, Renames, Repair};

use super::entity::Entity;
use super::event::Tagged;
use super::{AbilityTracker, TrackerEvent};
use crate::{AbilityDefinition, AbilityId, AbilitySet};

/// An [`AbilityTracker`]'s clock and entities, without its definitions. Reading one checks it.
#[derive(Debug, Clone, PartialEq)]
pub struct TrackerSave<E>(format_1::TrackerSave<E>);

impl<E> TrackerSave<E> {
    /// Gives all that its entities have the ids that it has after a patch.
    #[must_use]
    pub fn renamed(mut self, renames: &Renames) -> Self {
        let rename_entity = |saved: SavedEntity<E>| {
            let renames = saved.abilities.usable(renames);
            SavedEntity {
                stats: saved.stats.renamed(&renames),
                conditions: saved.conditions.renamed(&renames),
                abilities: saved.abilities.renamed(&renames),
                ..saved
            }
        };
        self.0.entities = self.0.entities.into_iter().map(rename_entity).collect();
        self
    }
}

#[cfg(feature = "serde")]
zoa_stats::checked_serde!(TrackerSave<E: Eq, Hash>);

impl<E: Clone + Eq + Hash> AbilityTracker<E> {
    /// Saves it.
    pub fn save(&self) -> TrackerSave<E> {
        let entities = self.entities.iter().map(|(id, entity)| {
            entity.catch_up(self.now());
            SavedEntity {
                entity: id.clone(),
                serial: entity.serial,
                ahead: entity.ahead,
                stats: entity.body.stats.save(),
                conditions: entity.body.conditions.save(),
                abilities: entity.abilities.save(),
            }
        });
        let entities: Vec<_> = entities.collect();
        let format = Format::holding(entities.iter().flat_map(|saved| {
            [saved.stats.format(), saved.conditions.format(), saved.abilities.format()]
        }));
        TrackerSave(format_1::TrackerSave {
            format,
            now: self.now(),
            made: self.made,
            entities,
            sections: format.sections(Vec::new()),
        })
    }

    /// Takes on a save's clock and entities in place of its own, and reports what no longer fitted.
    ///
    /// Each entity gets the tracker's present conditions and stats, so declare there, and not on single
    /// sheets, whatever is to outlive a save.
    pub fn load<'a>(
        &mut self,
        definitions: impl Fn(&AbilityId) -> Option<&'a AbilityDefinition>,
        save: &TrackerSave<E>,
        events: &mut impl EventSink<TrackerEvent<E>>,
    ) -> Vec<(E, Repair)> {
        self.made = save.0.made;
        self.clock = Clock::starting_at(save.0.now);
        self.entities.clear();
        self.queue.clear();
        let mut report = Vec::new();
        for saved in &save.0.entities {
            let (id, now) = (&saved.entity, self.now() + saved.ahead);
            let mut entity = Entity::new(saved.serial, &self.schema, &self.catalog, now);
            entity.ahead = saved.ahead;
            let (conditions, mut repairs) = ConditionSet::load(
                &self.catalog,
                &saved.conditions,
                now,
                &mut entity.body.stats,
                &mut Tagged(id, events),
            );
            entity.body.conditions = conditions;
            entity.act(id, &mut (), events, |abilities, host| {
                let of_abilities;
                (*abilities, of_abilities) = AbilitySet::load(&definitions, &saved.abilities, host);
                repairs.extend(of_abilities);
                repairs.extend(host.body.stats.load(&saved.stats));
            });
            report.extend(repairs.into_iter().map(|repair| (id.clone(), repair)));
            let index = self.entities.insert_full(id.clone(), entity).0;
            self.visit(index, |_| {});
        }
        report
    }
}
