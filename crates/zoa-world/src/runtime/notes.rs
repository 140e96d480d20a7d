//! What the crates below have done to an actor, in order. Taking each note in moves carriers on and
//! off, and shows the event to the triggers that were in force just then.

use zoa_abilities::AbilityId;
use zoa_conditions::{ConditionId, ConditionSet, InstanceId};
use zoa_progression::{NodeId, ProgressionEvent, TrackId};
use zoa_stats::ResourceId;

use super::carried::{Holding, Kind};
use super::hearing::{Happening, hear, hear_own};
use super::lending::take_back;
use super::scope::Facts;
use super::upkeep::Upkeep;
use crate::mechanics::On;
use crate::plans::{LevelPlan, NameSet};

#[derive(Debug, Clone)]
pub(crate) enum Note {
    /// A new actor has what the rules give everyone.
    Spawned,
    /// `used`, `fired` or `cancelled`, with its power.
    Ability(AbilityId, On, f64),
    /// With no rank, it was revoked.
    Granted {
        ability: AbilityId,
        place: usize,
        rank: Option<u32>,
    },
    Spent {
        ability: Option<AbilityId>,
        resource: ResourceId,
        amount: f64,
    },
    /// Damage, a cost or restoring has changed the watched pool at this position.
    Written(usize),
    Emptied(ResourceId),
    Condition(ConditionId, InstanceId, ConditionChange),
    Progress(ProgressionEvent),
    /// An item, an affix or a set bonus has come into force.
    PutOn(Holding),
    TakenOff(Holding),
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum ConditionChange {
    /// With the stacks that the application brought.
    Applied {
        stacks: u32,
        is_new: bool,
    },
    Ticked,
    Suppressed,
    Resumed,
    Removed {
        has_expired: bool,
    },
    Other,
}

impl Upkeep<'_, '_> {
    pub(super) fn take_note(&mut self, note: Note, conditions: &ConditionSet) {
        let plans = self.plans;
        match note {
            Note::Spawned => self.carry_what_all_have(conditions),
            Note::Ability(ability, on, power) => {
                let facts = Facts::new(self.names_of(&ability), power);
                self.hear(Happening::new(on, facts, self.target_of(Some(&ability))), conditions);
            }
            Note::Granted { ability, place, rank } => {
                self.follow_grant(&ability, place, rank, conditions)
            }
            Note::Spent { ability, resource, amount } => {
                let mut names = ability.as_ref().map(|it| self.names_of(it)).unwrap_or_default();
                names.add(&self.names_of_resource(&resource));
                let target = self.target_of(ability.as_ref());
                self.hear(Happening::new(On::Spent, Facts::new(names, amount), target), conditions);
            }
            Note::Written(position) => {
                let standing = &mut self.state.standing;
                if let Some(pool) = self.stats.resource(&plans.watched[position])
                    && let Some(watch) = standing.pools.watches.get_mut(position)
                {
                    watch.see(pool);
                    let read = standing.carried.pools_read(plans);
                    standing.is_stale |= read & crate::compiler::pool_bit(position) != 0;
                }
            }
            Note::Emptied(resource) => {
                let facts = Facts::new(self.names_of_resource(&resource), 0.0);
                self.hear(Happening::new(On::Emptied, facts, self.id), conditions);
            }
            Note::Condition(condition, instance, change) => {
                self.follow_condition(&condition, instance, change, conditions);
            }
            Note::Progress(ProgressionEvent::Bought(node, rank)) => {
                self.follow_node(&node, rank, conditions);
            }
            Note::Progress(ProgressionEvent::Refunded(node, rank)) => {
                self.follow_node(&node, rank.saturating_sub(1), conditions);
            }
            Note::Progress(
                ProgressionEvent::LevelGained(track, _) | ProgressionEvent::LevelLost(track, _),
            ) => {
                self.follow_levels(Some(&track), conditions);
            }
            Note::Progress(_) => {}
            Note::PutOn(holding) => {
                self.state.standing.is_stale = true;
                if let Some(gear) = &mut self.state.standing.gear {
                    gear.is_unlent = true;
                }
                self.start(holding, conditions);
            }
            Note::TakenOff(holding) => {
                self.state.standing.is_stale = true;
                self.end(holding, conditions);
            }
        }
    }

    fn carry_what_all_have(&mut self, conditions: &ConditionSet) {
        self.state.standing.carried.add_stat_formulas(self.plans);
        for &carrier in self.plans.always.values() {
            self.start(Holding::new(Kind::Always, carrier as u64, carrier), conditions);
        }
        self.follow_levels(None, conditions);
    }

    fn follow_grant(
        &mut self,
        ability: &AbilityId,
        place: usize,
        rank: Option<u32>,
        conditions: &ConditionSet,
    ) {
        self.state.standing.is_stale = true;
        let Some(carrier) = self.plans.abilities.get(ability).and_then(|plan| plan.carrier) else {
            return;
        };
        let holding = Holding::new(Kind::Ability, place as u64, carrier);
        match rank {
            Some(rank) => self.start(Holding { rank, ..holding }, conditions),
            None => self.end(holding, conditions),
        }
    }

    pub(super) fn follow_node(&mut self, node: &NodeId, rank: u32, conditions: &ConditionSet) {
        self.state.standing.is_stale = true;
        let Some(&(carrier, serial)) = self.plans.nodes.get(node) else { return };
        let holding = Holding { rank, copies: rank, ..Holding::new(Kind::Earned, serial, carrier) };
        if rank > 0 { self.start(holding, conditions) } else { self.end(holding, conditions) }
    }

    fn follow_levels(&mut self, only: Option<&TrackId>, conditions: &ConditionSet) {
        self.state.standing.is_stale = true;
        for LevelPlan { track, reward_level, carrier, serial } in &self.plans.levels {
            if only.is_some_and(|only| only != track) {
                continue;
            }
            let level = self.progression.standing(track).map_or(1, |standing| standing.level);
            let copies = reward_level.map_or(level - 1, |needed| u32::from(level >= needed));
            let holding = Holding { copies, ..Holding::new(Kind::Earned, *serial, *carrier) };
            if copies > 0 { self.start(holding, conditions) } else { self.end(holding, conditions) }
        }
    }

    fn follow_condition(
        &mut self,
        condition: &ConditionId,
        instance: InstanceId,
        change: ConditionChange,
        conditions: &ConditionSet,
    ) {
        let plans = self.plans;
        let Some(plan) = plans.conditions.get(condition) else { return };
        let holding = plan.carrier.map(|carrier| Holding::of_instance(instance, carrier));
        self.state.standing.is_stale |= !matches!(change, ConditionChange::Ticked);
        let (of_any, of_own, stacks, has_expired) = match change {
            ConditionChange::Applied { stacks, is_new } => {
                (Some(On::Applied), is_new.then_some(On::Start), stacks, false)
            }
            ConditionChange::Removed { has_expired } => {
                let stacks = conditions.recall(instance).map_or(0, |gone| gone.stacks());
                (Some(On::Removed), Some(On::End), stacks, has_expired)
            }
            ConditionChange::Ticked => (None, Some(On::Tick), 0, false),
            _ => (None, None, 0, false),
        };

        for on in [of_any, of_own] {
            let Some(on) = on.filter(|on| plans.hears(*on)) else { continue };
            let (sight, _, turn) = self.split(conditions);
            let source =
                conditions.recall(instance).map_or(sight.id(), |it| sight.me.frame.source_of(it));
            let mut facts = Facts::new(plan.names.clone(), stacks.into());
            facts.numbers.has_expired = has_expired;
            let happening =
                Happening { about: Some(instance), ..Happening::new(on, facts, source) };
            match &holding {
                Some(holding) if on.is_of_own_carrier() => {
                    hear_own(happening, holding, &sight, turn)
                }
                None if on.is_of_own_carrier() => {}
                _ => hear(happening, &sight, turn),
            }
        }

        let Some(holding) = holding else { return };
        match change {
            ConditionChange::Applied { is_new: true, .. } | ConditionChange::Resumed => {
                self.state.standing.carried.add(holding, plans);
            }
            ConditionChange::Removed { .. } | ConditionChange::Suppressed => {
                self.take_off(holding);
            }
            _ => {}
        }
    }

    /// Puts a carrier in force. It hears its `start`, unless it only changes its rank.
    fn start(&mut self, holding: Holding, conditions: &ConditionSet) {
        if self.state.standing.carried.add(holding, self.plans) {
            self.hear_own(On::Start, &holding, conditions);
        }
    }

    fn end(&mut self, holding: Holding, conditions: &ConditionSet) {
        if let Some(held) = self.take_off(holding) {
            self.hear_own(On::End, &held, conditions);
        }
    }

    fn take_off(&mut self, holding: Holding) -> Option<Holding> {
        let held = self.state.standing.carried.remove(holding, self.plans)?;
        take_back(&held, self.stats, self.plans);
        Some(held)
    }

    fn hear_own(&mut self, on: On, holding: &Holding, conditions: &ConditionSet) {
        let facts = Facts::new(self.plans.carriers[holding.carrier].names.clone(), 0.0);
        let (sight, _, turn) = self.split(conditions);
        hear_own(Happening::new(on, facts, sight.id()), holding, &sight, turn);
    }

    fn hear(&mut self, happening: Happening, conditions: &ConditionSet) {
        let (sight, _, turn) = self.split(conditions);
        hear(happening, &sight, turn);
    }

    fn names_of(&self, ability: &AbilityId) -> NameSet {
        self.plans.abilities.get(ability).map(|plan| plan.names.clone()).unwrap_or_default()
    }

    fn names_of_resource(&self, resource: &ResourceId) -> NameSet {
        self.plans.resources.get(resource).map(|plan| plan.names.clone()).unwrap_or_default()
    }

    /// With no other party, it is the owner.
    fn target_of(&self, ability: Option<&AbilityId>) -> zoa_stats::ActorId {
        ability.and_then(|ability| self.targets.get(ability)).copied().unwrap_or(self.id)
    }
}
