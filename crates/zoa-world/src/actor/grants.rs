//! Keeps an actor's abilities in line with what grants them: its levels, nodes, items and conditions.

use zoa_abilities::AbilityId;
use zoa_progression::{Progression, ProgressionEvent, ProgressionRefusal};
use zoa_stats::{Source, StatSheet};

use super::Actor;
use crate::EventKind;
use crate::runtime::Note;
use crate::turn::Turn;

/// An ability, what grants it, and at which rank.
type Grant<'a> = (&'a AbilityId, Source, u32);

/// They sort with losses before gains, and then by id.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    Revoke(AbilityId, Source),
    Grant(AbilityId, Source, u32),
}

impl Actor {
    /// Makes a call on its progression, tells of what that raised, and follows it with its grants.
    pub(crate) fn progress<T>(
        &mut self,
        turn: &mut Turn<'_>,
        call: impl FnOnce(
            &mut Progression,
            &mut StatSheet,
            &mut Vec<ProgressionEvent>,
        ) -> Result<T, ProgressionRefusal>,
    ) -> Result<T, ProgressionRefusal> {
        let mut raised = Vec::new();
        let result = call(&mut self.progression, &mut self.stats, &mut raised)?;
        if !raised.is_empty() {
            self.tell_of_progress(raised, turn);
            self.follow_earned_grants(turn);
        }
        Ok(result)
    }

    pub(super) fn tell_of_progress(&self, raised: Vec<ProgressionEvent>, turn: &mut Turn<'_>) {
        for event in raised {
            turn.note(|| Note::Progress(event.clone()));
            turn.write(self.now(), || EventKind::Progression(event));
        }
    }

    /// Follows its levels and nodes, which no grant can change.
    pub(crate) fn follow_earned_grants(&mut self, turn: &mut Turn<'_>) {
        let abilities = self.rules.abilities();
        let earned = self.progression.abilities().filter_map(|(ability, source, rank)| {
            Some((&abilities.get(ability.as_str())?.id, source, rank))
        });
        let earned: Vec<Grant<'_>> = earned.collect();
        let changes: Vec<_> = self.changes(Source::is_earned, earned.into_iter()).collect();
        for change in changes {
            self.make_change(change, turn);
        }
    }

    /// Follows what it wears. An ability that changes hands gains its new source before it loses the
    /// old one, and so is never revoked on the way.
    pub(super) fn follow_worn_grants(&mut self, turn: &mut Turn<'_>) {
        let abilities = self.rules.abilities();
        let worn = self.equipment().abilities().filter_map(|(ability, source)| {
            Some((&abilities.get(ability.as_str())?.id, source, 1))
        });
        let worn: Vec<Grant<'_>> = worn.collect();
        let changes = self.changes(Source::is_worn, worn.into_iter());
        let (handovers, others): (Vec<_>, Vec<_>) = changes.partition(
            |change| matches!(change, Change::Grant(id, ..) if self.ability(id).is_some()),
        );
        for change in handovers.into_iter().chain(others) {
            self.make_change(change, turn);
        }
    }

    /// Follows its conditions, one grant at a time: a passive that comes or goes takes conditions
    /// with it, and so changes what is left to do.
    pub(super) fn follow_condition_grants(&mut self, turn: &mut Turn<'_>) {
        let is_condition = |source: &Source| matches!(source, Source::Condition(_));
        loop {
            let wiring = &self.rules.tables.condition_wiring;
            let in_force = self.conditions.iter().filter(|instance| instance.is_in_force());
            let wired = in_force.filter_map(|instance| wiring.get_key_value(instance.condition()));
            let lent = wired.flat_map(|(condition, wiring)| {
                wiring
                    .grants
                    .iter()
                    .map(|ability| (ability, Source::Condition(condition.cast()), 1))
            });
            let Some(change) = self.changes(is_condition, lent).min() else { return };
            self.make_change(change, turn);
        }
    }

    /// After a patch: revokes what a condition has granted that now grants nothing, or is gone.
    pub(super) fn revoke_orphaned_grants(&mut self, turn: &mut Turn<'_>) {
        let wiring = &self.rules.tables.condition_wiring;
        let is_orphaned = |source: &Source| matches!(source, Source::Condition(id) if !wiring.contains(id.as_str()));
        let mut changes: Vec<_> = self.changes(is_orphaned, std::iter::empty()).collect();
        changes.sort();
        for change in changes {
            self.make_change(change, turn);
        }
    }

    /// What it takes for the sources that `is_giver` picks to grant just what is `wanted`. The
    /// losses come first.
    fn changes<'a>(
        &'a self,
        is_giver: impl Fn(&Source) -> bool,
        wanted: impl Iterator<Item = Grant<'a>> + Clone,
    ) -> impl Iterator<Item = Change> {
        let still_wanted = wanted.clone();
        let losses = self
            .abilities
            .grants()
            .filter(move |(ability, source, _)| {
                is_giver(source)
                    && !still_wanted.clone().any(|(id, from, _)| id == *ability && from == **source)
            })
            .map(|(ability, source, _)| Change::Revoke(ability.clone(), source.clone()));
        let gains = wanted
            .filter(|(ability, source, rank)| {
                !self.abilities.grants().any(|held| held == (*ability, source, *rank))
            })
            .map(|(ability, source, rank)| Change::Grant(ability.clone(), source, rank));
        losses.chain(gains)
    }

    fn make_change(&mut self, change: Change, turn: &mut Turn<'_>) {
        let (abilities, mut host) = self.abilities_and_host(turn);
        match &change {
            // It is held, so this is never refused.
            Change::Revoke(ability, source) => _ = abilities.revoke(ability, source, &mut host),
            Change::Grant(ability, source, rank) => {
                if let Source::Condition(condition) = source {
                    host.granted_by = Some(condition);
                }
                // The rules have checked that all which they grant is defined.
                if let Some(definition) = host.rules.abilities().get(ability) {
                    abilities.grant_rank(definition, source, *rank, &mut host);
                }
            }
        }
    }
}
