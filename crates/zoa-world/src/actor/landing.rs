//! What hits, damage and restoring do to an actor.

use smallvec::SmallVec;
use zoa_abilities::CancelCause;
use zoa_conditions::{Application, ConditionRefusal};
use zoa_stats::amount::{self, mul, not_negative};
use zoa_stats::kind::Resource;
use zoa_stats::{ActorId, AsId, Emptied, EventSink, ResourceId};

use super::Actor;
use super::host::held;
use crate::runtime::{Blow, Pace, Passed, Working};
use crate::turn::{Turn, Work};
use crate::{Cause, DAMAGE_TAKEN, Damage, DamageReport, EventKind, HEALTH, Hit, Why};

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
    #[inline]
    fn tell(&self, turn: &mut Turn<'_>) {
        for event in &self.0 {
            turn.raise(event.clone());
        }
    }
}

impl Actor {
    /// Lands a hit. Each of its parts is an action, unless the game is making several calls together.
    #[inline]
    pub(crate) fn land(&mut self, hit: Hit, pace: Pace, turn: &mut Turn<'_>) {
        let end_part = |actor: &mut Self, turn: &mut Turn<'_>| {
            if pace == Pace::EachPart {
                actor.follow_up(turn);
            }
        };
        if let Some(damage) = hit.damage {
            self.take_damage(damage, turn);
            end_part(self, turn);
        }
        if !hit.restore.is_empty() {
            self.restore_each(Some(hit.attacker), &hit.restore, &Cause::Ability(hit.ability), turn);
            end_part(self, turn);
        }
        if !hit.conditions.is_empty() {
            self.apply_each(hit.conditions, turn);
            end_part(self, turn);
        }
    }

    pub(crate) fn do_work(&mut self, work: Work, turn: &mut Turn<'_>) {
        match work {
            Work::Damage(damage) => {
                self.take_damage(damage, turn);
            }
            Work::Restore { giver, amounts, cause } => {
                self.restore_each(giver, &amounts, &cause, turn)
            }
            Work::Apply(applications) => self.apply_each(applications, turn),
            Work::Tick { condition, instance, tick, restores } => match turn.plans {
                Some(plans) if restores => {
                    self.restore_tick(&condition, instance, &tick, plans, turn)
                }
                Some(plans) => self.deal_tick(&condition, instance, &tick, plans, turn),
                None => {}
            },
        }
    }

    #[inline]
    pub(crate) fn apply(
        &mut self,
        application: Application,
        turn: &mut Turn<'_>,
    ) -> Result<(), ConditionRefusal> {
        let (abilities, mut host) = self.abilities_and_host(turn);
        match host.upkeep(abilities.view()) {
            Some((mut upkeep, conditions)) => upkeep.apply(&application, conditions),
            None => self.conditions.apply(application, &mut self.stats, turn),
        }
    }

    pub(crate) fn apply_each(
        &mut self,
        applications: impl IntoIterator<Item = Application>,
        turn: &mut Turn<'_>,
    ) {
        let mut is_from_actor = false;
        for application in applications {
            is_from_actor |= application.source.actor().is_some();
            // One that cannot land does not stop the others.
            _ = self.apply(application, turn);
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

    fn restore_each(
        &mut self,
        giver: Option<ActorId>,
        amounts: &[(ResourceId, f64)],
        cause: &Cause,
        turn: &mut Turn<'_>,
    ) {
        for (resource, amount) in amounts {
            self.restore(giver, resource, *amount, cause, turn);
        }
    }

    /// Changes a pool by an amount that is known to be sound, and returns the change.
    pub(crate) fn restore(
        &mut self,
        giver: Option<ActorId>,
        resource: impl AsId<Resource>,
        amount: f64,
        cause: &Cause,
        turn: &mut Turn<'_>,
    ) -> f64 {
        let mut emptied = EmptiedPools::default();
        let amount = self.stats.restore(&resource, amount, &mut emptied).unwrap_or(0.0);
        if amount != 0.0 {
            turn.note_write(&resource);
            let resource = self.stats.schema().resource_id(&resource).cloned().unwrap_or_default();
            let credit = giver.filter(|_| self.rules.is_simulating()).map(|giver| {
                let healed = if resource == HEALTH { not_negative(amount) } else { 0.0 };
                EventKind::Credited { giver, healed }
            });
            turn.write(self.now(), || EventKind::Restored {
                resource,
                amount,
                cause: cause.clone(),
            });
            if let Some(credit) = credit {
                turn.write(self.now(), || credit);
            }
        }
        emptied.tell(turn);
        amount
    }

    /// A blow that no row of effects has made.
    #[inline]
    pub(crate) fn take_damage(&mut self, raw: Damage, turn: &mut Turn<'_>) -> Option<DamageReport> {
        let working = Working::new(self.rules.is_explaining());
        let Some(plans) = turn.plans else { return self.take_blow(raw, None, working, turn) };
        let mut blow = Blow::of_cause(&raw, plans);
        self.take_blow(raw, Some(&mut blow), working, turn)
    }

    /// The way of a blow, as `docs/damage.md` gives it. `None` if nothing is left after armour.
    ///
    /// `blow` is given under rules that have mechanics.
    pub(crate) fn take_blow(
        &mut self,
        mut raw: Damage,
        mut blow: Option<&mut Blow<'_>>,
        mut working: Working,
        turn: &mut Turn<'_>,
    ) -> Option<DamageReport> {
        if self.rules.is_predicting() {
            return None;
        }
        let total = self.mitigate(&mut raw, blow.as_deref_mut(), &mut working, turn);
        if !amount::above(total, 0.0) {
            self.tell_working(working, turn);
            return None;
        }

        // The pools go before the shields are removed, so that no cap changes in mid-blow.
        let mut pools = EmptiedPools::default();
        let mut passed = Passed::default();
        if let Some(blow) = &blow {
            passed = self.passed_by(blow, &mut working, turn);
        }
        let past_shields = self.conditions.unabsorbed_without(&passed.shields, total);
        working.less(total, past_shields, "shields");
        let rest = self.absorb_with_pools(past_shields, &passed, &mut pools, turn);
        working.less(past_shields, rest, "absorbing pools");

        let health = held(&self.stats, &HEALTH);
        let dealt = if amount::at_least(health, rest) { rest } else { health };
        let mut report = DamageReport {
            raw,
            absorbed: total - rest,
            dealt,
            excess: rest - dealt,
            emptied: false,
        };
        let is_lethal = amount::above(health, 0.0) && !amount::above(health - rest, 0.0);
        let is_cheated =
            is_lethal && blow.as_mut().is_some_and(|it| self.cheats_death(&report, it, turn));
        if is_cheated {
            // A huge pool cannot tell 1 from 0.
            let kept = amount::max(amount::min(health, 1.0), health * f64::EPSILON);
            report.dealt = health - kept;
            report.excess = rest - report.dealt;
        }
        working.less(rest, report.dealt, if is_cheated { "death is prevented" } else { "excess" });

        let before_health = pools.0.len();
        // Damage is refused in rules that lack `health`, and the amount is finite.
        _ = self.stats.restore(HEALTH, if is_cheated { -report.dealt } else { -rest }, &mut pools);
        report.emptied = pools.0[before_health..].iter().any(|pool| pool.resource == HEALTH);
        turn.write(self.now(), || EventKind::Damaged(report.clone()));
        self.tell_working(working, turn);
        if let Some(blow) = blow {
            self.tell_of_blow(&report, blow, is_cheated, turn);
            if rest > 0.0 {
                turn.note_write(&HEALTH);
            }
        }
        self.conditions.absorb_without(&passed.shields, total, &mut self.stats, turn);
        pools.tell(turn);
        if rest > 0.0 {
            self.conditions.break_on_damage(&mut self.stats, turn);
            let (abilities, mut host) = self.abilities_and_host(turn);
            abilities.interrupt(CancelCause::Damage, &mut host);
        }
        Some(report)
    }

    /// What is left of a blow for shields and health. It leaves `raw` as armour found it.
    #[inline]
    fn mitigate(
        &mut self,
        raw: &mut Damage,
        mut blow: Option<&mut Blow<'_>>,
        working: &mut Working,
        turn: &Turn<'_>,
    ) -> f64 {
        working.start(raw.amount, || self.written_amount(&raw.cause));
        if let Some(blow) = &blow {
            raw.amount = self.adjust_damage_dealt(not_negative(raw.amount), blow, working, turn);
        }
        let unruled = not_negative(raw.amount);
        working.scaled(raw.amount, unruled, || "damage is never below 0".into());
        self.consult_rule(raw, turn);
        working.scaled(unruled, raw.amount, || "the game's rule".into());

        let damage_type = raw.damage_type.as_ref().and_then(|id| self.rules.damage_types().get(id));
        let mitigated = damage_type.map_or(raw.amount, |it| it.mitigate(raw.amount, &self.stats));
        working.scaled(raw.amount, mitigated, || {
            damage_type.map(|it| it.describe(&self.stats)).unwrap_or_default()
        });
        let total = mul(mitigated, not_negative(self.stats.scale(Some(&DAMAGE_TAKEN))));
        working.scaled(mitigated, total, || "the stat damage_taken".into());
        match &mut blow {
            Some(blow) => {
                blow.follow(raw);
                self.adjust_damage_taken(total, blow, working, turn)
            }
            None => total,
        }
    }

    /// What a blow that came ready rolled was rolled from.
    fn written_amount(&self, cause: &Cause) -> Option<String> {
        let Cause::Ability(ability) = cause else { return None };
        self.rules.hits().get(ability)?.damage.as_ref()?.amount.describe()
    }

    #[inline]
    fn tell_working(&self, working: Working, turn: &mut Turn<'_>) {
        if let Some(terms) = working.finish() {
            turn.write(self.now(), || EventKind::Why(Box::new(Why::Blow(terms))));
        }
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
    fn absorb_with_pools(
        &mut self,
        mut rest: f64,
        passed: &Passed,
        emptied: &mut EmptiedPools,
        turn: &mut Turn<'_>,
    ) -> f64 {
        for (resource, wiring) in &self.rules.tables.resource_wiring {
            if wiring.absorbs && rest > 0.0 && !passed.pools.contains(resource) {
                turn.note_write(resource);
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
