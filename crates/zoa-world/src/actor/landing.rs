//! What hits, damage and restoring do to an actor.

use zoa_abilities::CancelCause;
use zoa_conditions::Application;
use zoa_stats::AsId;
use zoa_stats::amount::{self, mul, not_negative};
use zoa_stats::kind::Resource;

use super::{Actor, Turn};
use crate::{Cause, DAMAGE_TAKEN, Damage, DamageReport, Event, EventKind, HEALTH, Hit};

impl Actor {
    /// Lands a hit as its three actions.
    pub(crate) fn land(&mut self, hit: &Hit, turn: &mut Turn<'_>) {
        for part in 0..Hit::PARTS {
            self.step(turn, |actor, turn| actor.land_part(hit, part, turn));
        }
    }

    /// Lands the damage, the restoring or the conditions of a hit. Says whether it had any.
    pub(crate) fn land_part(&mut self, hit: &Hit, part: usize, turn: &mut Turn<'_>) -> bool {
        match (part, &hit.damage) {
            (0, Some(damage)) => _ = self.take_damage(damage.clone(), turn),
            (1, _) if !hit.restore.is_empty() => {
                let cause = Cause::Ability(hit.ability.clone());
                hit.restore
                    .iter()
                    .for_each(|(id, amount)| _ = self.restore(id, *amount, &cause, turn));
            }
            (2, _) if !hit.conditions.is_empty() => self.apply_each(&hit.conditions, turn),
            _ => return false,
        }
        true
    }

    /// Applies conditions, and passes over those that cannot land.
    pub(super) fn apply_each(&mut self, applications: &[Application], turn: &mut Turn<'_>) {
        let (conditions, stats, mut log) = self.body.parts(turn);
        for application in applications {
            _ = conditions.apply(application.clone(), stats, &mut log);
        }
        if applications.iter().any(|it| it.source.actor().is_some()) {
            self.forget_despawned_sources(turn);
        }
    }

    /// After an actor has applied a condition, since only that makes the lists longer.
    pub(crate) fn forget_despawned_sources(&mut self, turn: &Turn<'_>) {
        let own = self.id();
        let is_despawned = |id| id != own && turn.others.is_despawned(id);
        self.body.conditions.forget_sources(|source| source.actor().is_some_and(is_despawned));
    }

    /// Changes a pool by an amount that is known to be sound, and returns the change.
    pub(crate) fn restore(
        &mut self,
        resource: impl AsId<Resource>,
        amount: f64,
        cause: &Cause,
        turn: &mut Turn<'_>,
    ) -> f64 {
        let first = turn.events.len();
        let amount = self.change_pool(&resource, amount, turn);
        if amount != 0.0 {
            let resource =
                self.stats().schema().resource_id(&resource).cloned().unwrap_or_default();
            self.announce(
                first,
                EventKind::Restored { resource, amount, cause: cause.clone() },
                turn,
            );
        }
        amount
    }

    pub(crate) fn take_damage(
        &mut self,
        mut raw: Damage,
        turn: &mut Turn<'_>,
    ) -> Option<DamageReport> {
        self.consult_rule(&mut raw, turn);
        let damage_type =
            raw.damage_type.as_ref().and_then(|id| self.rules().damage_types().get(id));
        let mitigated = damage_type.map_or(raw.amount, |it| it.mitigate(raw.amount, self.stats()));
        let total = mul(mitigated, not_negative(self.stats().scale(Some(&DAMAGE_TAKEN))));
        if !amount::above(total, 0.0) {
            return None;
        }

        // The pools go before the shields are removed, so that no cap changes in mid-blow.
        let first = turn.events.len();
        let past_shields = self.conditions().unabsorbed(total);
        let rest = self.absorb_with_pools(past_shields, turn);
        let health = self.resource(HEALTH).map_or(0.0, |health| health.value);
        let dealt = if amount::at_least(health, rest) { rest } else { health };
        let before_health = turn.events.len();
        self.change_pool(HEALTH, -rest, turn);
        let emptied =
            turn.events[before_health..].iter().any(|it| it.kind == EventKind::Emptied(HEALTH));
        let from_pools = turn.events.len() - first;
        let (conditions, stats, mut log) = self.body.parts(turn);
        conditions.absorb(total, stats, &mut log);
        turn.events[first..].rotate_left(from_pools);

        let report =
            DamageReport { raw, absorbed: total - rest, dealt, excess: rest - dealt, emptied };
        self.announce(first, EventKind::Damaged(report.clone()), turn);
        if rest > 0.0 {
            let (conditions, stats, mut log) = self.body.parts(turn);
            conditions.break_on_damage(stats, &mut log);
            let (abilities, mut host) = self.split(turn);
            abilities.interrupt(CancelCause::Damage, &mut host);
        }
        Some(report)
    }

    fn consult_rule(&mut self, damage: &mut Damage, turn: &Turn<'_>) {
        damage.amount = not_negative(damage.amount);
        if let Some(rule) = &self.rules().damage_rule {
            let attacker = damage
                .attacker
                .and_then(|id| if id == self.id() { Some(&*self) } else { turn.others.get(id) });
            let mut rng = self.body.rng.clone();
            rule.adjust(damage, attacker, self, &mut rng);
            self.body.rng = rng;
            damage.amount = not_negative(damage.amount);
        }
    }

    fn absorb_with_pools(&mut self, mut rest: f64, turn: &mut Turn<'_>) -> f64 {
        let super::Body { id, rules, stats, .. } = &mut self.body;
        for (resource, _) in
            rules.tables.resource_wiring.iter().filter(|(_, wiring)| wiring.absorbs)
        {
            if rest > 0.0 {
                let held = stats.resource(resource).map_or(0.0, |pool| pool.value);
                // The rules define the resource, and the amount is finite.
                _ = stats.restore(resource, -rest, &mut crate::event::Log(*id, turn.events));
                _ = stats.delay_regen(resource);
                rest = if amount::at_least(held, rest) { 0.0 } else { rest - held };
            }
        }
        rest
    }

    fn change_pool(
        &mut self,
        resource: impl AsId<Resource>,
        amount: f64,
        turn: &mut Turn<'_>,
    ) -> f64 {
        let (_, stats, mut log) = self.body.parts(turn);
        stats.restore(resource, amount, &mut log).unwrap_or(0.0)
    }

    /// Raises an event ahead of those that it caused, which start at `first`.
    fn announce(&self, first: usize, kind: EventKind, turn: &mut Turn<'_>) {
        turn.events.insert(first, Event { at: self.now(), actor: self.id(), kind });
    }
}
