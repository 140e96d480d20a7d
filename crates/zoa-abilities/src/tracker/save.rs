//! Saving a tracker, and loading it against definitions that may have changed.

use std::hash::Hash;

use zoa_conditions::{ConditionSave, ConditionSet};
use zoa_stats::saving::Format;
use zoa_stats::{Clock, EventSink, Repair, StatSave, Time};

use super::entity::Entity;
use super::event::Tagged;
use super::{AbilityTracker, TrackerEvent};
use crate::{AbilityDefinition, AbilityId, AbilitySave, AbilitySet};

/// An [`AbilityTracker`]'s clock and entities, without its definitions. Reading one checks it.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(remote = "Self", deny_unknown_fields))]
pub struct TrackerSave<E> {
    format: Format,
    now: Time,
    made: u64,
    entities: Vec<SavedEntity<E>>,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
struct SavedEntity<E> {
    entity: E,
    serial: u64,
    ahead: Time,
    stats: StatSave,
    conditions: ConditionSave,
    abilities: AbilitySave,
}

#[cfg(feature = "serde")]
zoa_stats::checked_serde!(TrackerSave<E: Eq, Hash>);

#[cfg(feature = "serde")]
impl<E: Eq + Hash> TrackerSave<E> {
    fn review(&self, review: &zoa_stats::fault::Review<'_>) {
        use zoa_stats::saving::{review_count, review_serial};

        review_count(self.made, &review.key("made"));
        review.key("entities").no_repeats(self.entities.iter().map(|saved| &saved.entity));
        review.key("entities").no_repeats(self.entities.iter().map(|saved| saved.serial));
        review.each("entities", &self.entities, |at, saved| {
            review_serial(saved.serial, &mut 0, self.made, &at.key("serial"));
        });
    }
}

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
        TrackerSave {
            format: Format,
            now: self.now(),
            made: self.made,
            entities: entities.collect(),
        }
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
        (self.made, self.clock) = (save.made, Clock::starting_at(save.now));
        self.entities.clear();
        self.queue.clear();
        let mut report = Vec::new();
        for saved in &save.entities {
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
