//! What follows from an action, until the actor comes to rest.

use smallvec::SmallVec;
use zoa_abilities::AbilityId;
use zoa_conditions::{Application, ConditionEventKind, ConditionId};
use zoa_stats::{ResourceId, Source};

use super::{Actor, Turn};
use crate::{Cause, Damage, Event, EventKind};

/// A tick lands as two actions.
#[derive(Clone, Copy)]
enum Part {
    Damage,
    Restore,
}

impl Actor {
    /// Runs an action that says whether it had anything to do, and follows it up if so.
    #[inline]
    pub(super) fn step(
        &mut self,
        turn: &mut Turn<'_>,
        action: impl FnOnce(&mut Self, &mut Turn<'_>) -> bool,
    ) -> bool {
        let first = turn.events.len();
        let acted = action(self, turn);
        if acted {
            self.follow_up(first, turn);
        }
        acted
    }

    /// Follows up the action whose events start at `first`, taking the first rule that applies each time.
    ///
    /// The events are also its list of work: an emptied pool and a tick each wait there for their turn.
    #[inline]
    pub(crate) fn follow_up(&mut self, first: usize, turn: &mut Turn<'_>) {
        // Most actions raise only what has no sequel, and then only stats can have moved.
        let has_grants = self.rules().tables.has_grants;
        let has_sequel = |event: &Event| match event.kind {
            EventKind::Emptied(_) | EventKind::Condition(.., ConditionEventKind::Ticked(_)) => true,
            EventKind::Condition(..) => has_grants,
            _ => false,
        };
        if self.body.stats.clock().is_due()
            || self.abilities.needs_following()
            || turn.events[first..].iter().any(has_sequel)
        {
            self.come_to_rest(first, turn);
        }
        turn.passives.clear();
    }

    fn come_to_rest(&mut self, first: usize, turn: &mut Turn<'_>) {
        let (mut next_emptied, mut next_tick) = (first, first);
        let mut emptied = SmallVec::<[ResourceId; 2]>::new();
        let mut landings = SmallVec::<[(usize, Part); 4]>::new();
        loop {
            if self.follow_one_grant(turn) {
                continue;
            }
            let (_, stats, mut log) = self.body.parts(turn);
            stats.settle_pools(&mut log);
            let (abilities, mut host) = self.split(turn);
            abilities.follow_speeds(&mut host);

            if let Some(application) = self.next_on_empty(turn, &mut next_emptied, &mut emptied) {
                self.apply_each(&[application], turn);
                continue;
            }
            let (abilities, mut host) = self.split(turn);
            if abilities.cancel_blocked(&mut host) {
                continue;
            }

            // A stack, so that what one tick's damage sets off is over before that tick restores.
            for index in (next_tick..turn.events.len()).rev() {
                if let EventKind::Condition(.., ConditionEventKind::Ticked(_)) =
                    turn.events[index].kind
                {
                    landings.extend([(index, Part::Restore), (index, Part::Damage)]);
                }
            }
            next_tick = turn.events.len();
            let Some((index, part)) = landings.pop() else { break };
            self.land_tick(index, part, turn);
        }
    }

    /// Each resource applies its condition at most once in an action, so that content comes to rest.
    fn next_on_empty(
        &self,
        turn: &Turn<'_>,
        next: &mut usize,
        done: &mut SmallVec<[ResourceId; 2]>,
    ) -> Option<Application> {
        while let Some(event) = turn.events.get(*next) {
            *next += 1;
            if let EventKind::Emptied(resource) = &event.kind
                && let Some(wiring) = self.rules().tables.resource_wiring.get(resource)
                && let Some(condition) =
                    wiring.on_empty.as_ref().filter(|_| !done.contains(resource))
            {
                done.push(resource.clone());
                return Some(
                    Application::new(condition).with_source(Source::Resource(resource.cast())),
                );
            }
        }
        None
    }

    fn land_tick(&mut self, index: usize, part: Part, turn: &mut Turn<'_>) {
        let EventKind::Condition(condition, _, ConditionEventKind::Ticked(tick)) =
            &turn.events[index].kind
        else {
            return;
        };
        match part {
            Part::Damage if tick.damage() != 0.0 => {
                let wiring = self.rules().tables.condition_wiring.get(condition);
                let damage = Damage {
                    damage_type: wiring.and_then(|wiring| wiring.tick_type.clone()),
                    attacker: tick.source.actor(),
                    cause: Cause::Condition(condition.clone()),
                    ..Damage::new(tick.damage())
                };
                self.take_damage(damage, turn);
            }
            Part::Restore if tick.restore().next().is_some() => {
                let (tick, cause) = (tick.clone(), Cause::Condition(condition.clone()));
                tick.restore().for_each(|(resource, amount)| {
                    _ = self.restore(resource, amount, &cause, turn)
                });
            }
            Part::Damage | Part::Restore => {}
        }
    }

    /// Brings one grant in line with the conditions in force: losses before gains, each by id.
    #[inline]
    pub(super) fn follow_one_grant(&mut self, turn: &mut Turn<'_>) -> bool {
        self.rules().tables.has_grants && self.change_one_grant(turn)
    }

    fn change_one_grant(&mut self, turn: &mut Turn<'_>) -> bool {
        let Some((is_gain, ability, condition)) = self.next_grant() else { return false };
        let (rules, source) = (self.rules().clone(), Source::Condition(condition.cast()));
        let (abilities, mut host) = self.split(turn);
        host.granted_by = Some(&condition);
        match rules.abilities().get(&ability).filter(|_| is_gain) {
            Some(definition) => _ = abilities.grant_rank(definition, source, 1, &mut host),
            None => _ = abilities.revoke(ability, source, &mut host),
        }
        true
    }

    fn next_grant(&self) -> Option<(bool, AbilityId, ConditionId)> {
        let wiring = &self.rules().tables.condition_wiring;
        let in_force = self.conditions().iter().filter(|instance| instance.is_in_force());
        let wanted = in_force.filter_map(|instance| wiring.get_key_value(instance.condition()));
        let wanted = wanted
            .flat_map(|(condition, wiring)| wiring.grants.iter().map(move |it| (it, condition)));
        let held = || {
            self.abilities.grants().filter_map(|(ability, source, _)| match source {
                Source::Condition(id) => Some((ability, wiring.get_key_value(id.as_str())?.0)),
                _ => None,
            })
        };
        let losses = held()
            .filter(|grant| !wanted.clone().any(|it| it == *grant))
            .map(|grant| (false, grant));
        let gains = wanted
            .clone()
            .filter(|grant| !held().any(|it| it == *grant))
            .map(|grant| (true, grant));
        let (is_gain, (ability, condition)) = losses.chain(gains).min()?;
        Some((is_gain, ability.clone(), condition.clone()))
    }
}
