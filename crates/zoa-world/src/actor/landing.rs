//! What hits, damage and restoring do to an actor.

use smallvec::SmallVec;
use zoa_abilities::CancelCause;
use zoa_conditions::Application;
use zoa_stats::amount::{self, mul, not_negative};
use zoa_stats::kind::Resource;
use zoa_stats::{AsId, Emptied, EventSink};

use super::Actor;
use super::host::held;
use crate::turn::{Turn, Work};
use crate::{Cause, DAMAGE_TAKEN, Damage, DamageReport, EventKind, HEALTH, Hit};

/// The pools that a change has emptied. They are told of after the change, whose own event needs
/// its result.
#[derive(Default)]
struct EmptiedPools(SmallVec<[Emptied; 2]>);

impl EventSink<Emptied> for EmptiedPools {
    fn raise(&mut self, event: Emptied) {
        self.0.push(event);
    }
}

impl EmptiedPools {
    fn tell(self, turn: &mut Turn<'_>) {
        for event in self.0 {
            turn.raise(event);
        }
    }
}

impl Actor {
    /// Lands a hit, with each of its parts as an action.
    pub(crate) fn land(&mut self, hit: Hit, turn: &mut Turn<'_>) {
        for work in Work::of_hit(hit).into_iter().flatten() {
            self.do_work(work, turn);
            self.follow_up(turn);
        }
    }

    pub(crate) fn do_work(&mut self, work: Work, turn: &mut Turn<'_>) {
        match work {
            Work::Damage(damage) => {
                self.take_damage(damage, turn);
            }
            Work::Restore(amounts, cause) => {
                for (resource, amount) in &amounts {
                    self.restore(resource, *amount, &cause, turn);
                }
            }
            Work::Apply(applications) => self.apply_each(applications, turn),
        }
    }

    pub(super) fn apply_each(
        &mut self,
        applications: impl IntoIterator<Item = Application>,
        turn: &mut Turn<'_>,
    ) {
        let mut is_from_actor = false;
        for application in applications {
            is_from_actor |= application.source.actor().is_some();
            // One that cannot land does not stop the others.
            _ = self.conditions.apply(application, &mut self.stats, turn);
        }
        if is_from_actor {
            self.forget_despawned_sources(turn);
        }
    }

    /// After an actor has applied a condition, since only that makes the lists longer.
    pub(crate) fn forget_despawned_sources(&mut self, turn: &Turn<'_>) {
        let own = self.id;
        let is_despawned = |id| id != own && turn.others.is_despawned(id);
        self.conditions.forget_sources(|source| source.actor().is_some_and(is_despawned));
    }

    /// Changes a pool by an amount that is known to be sound, and returns the change.
    pub(crate) fn restore(
        &mut self,
        resource: impl AsId<Resource>,
        amount: f64,
        cause: &Cause,
        turn: &mut Turn<'_>,
    ) -> f64 {
        let mut emptied = EmptiedPools::default();
        let amount = self.stats.restore(&resource, amount, &mut emptied).unwrap_or(0.0);
        if amount != 0.0 {
            let resource = self.stats.schema().resource_id(&resource).cloned().unwrap_or_default();
            turn.write(self.now(), || EventKind::Restored {
                resource,
                amount,
                cause: cause.clone(),
            });
        }
        emptied.tell(turn);
        amount
    }

    /// The way of a blow, as `docs/damage.md` gives it. `None` if nothing is left after armour.
    pub(crate) fn take_damage(
        &mut self,
        mut raw: Damage,
        turn: &mut Turn<'_>,
    ) -> Option<DamageReport> {
        self.consult_rule(&mut raw, turn);
        let damage_type = raw.damage_type.as_ref().and_then(|id| self.rules.damage_types().get(id));
        let mitigated = damage_type.map_or(raw.amount, |it| it.mitigate(raw.amount, &self.stats));
        let total = mul(mitigated, not_negative(self.stats.scale(Some(&DAMAGE_TAKEN))));
        if !amount::above(total, 0.0) {
            return None;
        }

        // The pools go before the shields are removed, so that no cap changes in mid-blow.
        let mut pools = EmptiedPools::default();
        let past_shields = self.conditions.unabsorbed(total);
        let rest = self.absorb_with_pools(past_shields, &mut pools);
        let health = held(&self.stats, &HEALTH);
        let dealt = if amount::at_least(health, rest) { rest } else { health };
        let before_health = pools.0.len();
        // Damage is refused in rules that lack `health`, and the amount is finite.
        _ = self.stats.restore(HEALTH, -rest, &mut pools);
        let emptied = pools.0[before_health..].iter().any(|pool| pool.resource == HEALTH);

        let report =
            DamageReport { raw, absorbed: total - rest, dealt, excess: rest - dealt, emptied };
        turn.write(self.now(), || EventKind::Damaged(report.clone()));
        self.conditions.absorb(total, &mut self.stats, turn);
        pools.tell(turn);
        if rest > 0.0 {
            self.conditions.break_on_damage(&mut self.stats, turn);
            let (abilities, mut host) = self.abilities_and_host(turn);
            abilities.interrupt(CancelCause::Damage, &mut host);
        }
        Some(report)
    }

    fn consult_rule(&mut self, damage: &mut Damage, turn: &Turn<'_>) {
        damage.amount = not_negative(damage.amount);
        let Some(rule) = self.rules.damage_rule() else { return };
        let attacker = match damage.attacker {
            Some(id) if id == self.id => Some(&*self),
            Some(id) => turn.others.get(id),
            None => None,
        };
        let mut rng = self.rng.clone();
        rule.adjust(damage, attacker, self, &mut rng);
        self.rng = rng;
        damage.amount = not_negative(damage.amount);
    }

    /// Returns what gets past them.
    fn absorb_with_pools(&mut self, mut rest: f64, emptied: &mut EmptiedPools) -> f64 {
        for (resource, wiring) in &self.rules.tables.resource_wiring {
            if wiring.absorbs && rest > 0.0 {
                let held = held(&self.stats, resource);
                // The rules define the resource, and the amount is finite.
                _ = self.stats.restore(resource, -rest, emptied);
                _ = self.stats.delay_regen(resource);
                rest = if amount::at_least(held, rest) { 0.0 } else { rest - held };
            }
        }
        rest
    }
}
