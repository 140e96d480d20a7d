//! What hits, damage and restoring do to an actor.

use zoa_abilities::CancelCause;
use zoa_conditions::terms::Changing;
use zoa_conditions::{Application, ConditionRefusal};
use zoa_stats::amount::{self, mul, not_negative};
use zoa_stats::kind::Resource;
use zoa_stats::{ActorId, AsId, ResourceId};

use super::Actor;
use super::host::held;
use crate::runtime::{Blow, Pace, Working};
use crate::turn::Turn;
use crate::{Cause, DAMAGE_TAKEN, Damage, DamageReport, EventKind, HEALTH, Hit, Why};

/// Where a blow has gone: a [`DamageReport`] without the blow itself.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Split {
    pub(crate) absorbed: f64,
    pub(crate) dealt: f64,
    pub(crate) excess: f64,
    pub(crate) emptied: bool,
}

impl Split {
    #[inline(always)]
    pub(crate) fn report(self, raw: Damage) -> DamageReport {
        let Self { absorbed, dealt, excess, emptied } = self;
        DamageReport { raw, absorbed, dealt, excess, emptied }
    }
}

impl Actor {
    /// Lands a hit. Each of its parts is an action, unless the game is making several calls together.
    #[inline]
    pub(crate) fn land(&mut self, hit: &mut Hit, pace: Pace, turn: &mut Turn<'_>) {
        let end_part = |actor: &mut Self, turn: &mut Turn<'_>| {
            if pace == Pace::EachPart {
                actor.follow_up(turn);
            }
        };
        if let Some(damage) = &mut hit.damage {
            self.take_damage(damage, turn);
            end_part(self, turn);
        }
        if !hit.restore.is_empty() {
            let cause = Cause::Ability(hit.ability.clone());
            for (resource, amount) in &hit.restore {
                self.restore(Some(hit.attacker), resource, *amount, &cause, turn);
            }
            end_part(self, turn);
        }
        if !hit.conditions.is_empty() {
            self.apply_each(&hit.conditions, turn);
            end_part(self, turn);
        }
    }

    pub(crate) fn apply(
        &mut self,
        application: &Application,
        turn: &mut Turn<'_>,
    ) -> Result<(), ConditionRefusal> {
        if turn.plans.is_some() {
            let (abilities, mut host) = self.abilities_and_host(turn);
            if let Some((mut upkeep, conditions)) = host.upkeep(abilities.view()) {
                return upkeep.apply(application, conditions);
            }
        }
        self.conditions.apply_with(application, &mut Changing(&mut self.stats, turn))
    }

    pub(crate) fn apply_each(&mut self, applications: &[Application], turn: &mut Turn<'_>) {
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

    /// Changes a pool by an amount that is known to be sound, and returns the change.
    pub(crate) fn restore(
        &mut self,
        giver: Option<ActorId>,
        resource: impl AsId<Resource>,
        amount: f64,
        cause: &Cause,
        turn: &mut Turn<'_>,
    ) -> f64 {
        let amount = self.stats.restore(&resource, amount, &mut turn.queue.untold).unwrap_or(0.0);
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
        turn.tell_of_emptied_pools();
        amount
    }

    /// A blow that no row of effects has made. It leaves `raw` as armour found it.
    pub(crate) fn take_damage(&mut self, raw: &mut Damage, turn: &mut Turn<'_>) -> Option<Split> {
        let working = &mut Working::new(self.rules.is_explaining());
        match turn.plans {
            Some(plans) => {
                let blow = &mut Blow::of_cause(raw, plans);
                self.take_planned_blow(raw, blow, working, turn)
            }
            None => self.take_blow(raw, None, working, turn),
        }
    }

    /// Under rules that have mechanics.
    #[inline(never)]
    pub(crate) fn take_planned_blow(
        &mut self,
        raw: &mut Damage,
        blow: &mut Blow<'_>,
        working: &mut Working,
        turn: &mut Turn<'_>,
    ) -> Option<Split> {
        self.take_blow(raw, Some(blow), working, turn)
    }

    /// The way of a blow, as `docs/damage.md` gives it. `None` if nothing is left after armour.
    // Each of its two callers gets a copy, so that rules without mechanics run none of their code.
    #[inline(always)]
    fn take_blow(
        &mut self,
        raw: &mut Damage,
        mut blow: Option<&mut Blow<'_>>,
        working: &mut Working,
        turn: &mut Turn<'_>,
    ) -> Option<Split> {
        if self.rules.is_predicting() {
            return None;
        }
        let total = self.mitigate(raw, blow.as_deref_mut(), working, turn);
        if !amount::is_positive(total) {
            self.tell_working(working, turn);
            return None;
        }

        // The pools go before the shields are removed, so that no cap changes in mid-blow.
        let passed = blow.as_ref().and_then(|blow| self.passed_by(blow, working, turn));
        let passed_shields = passed.as_ref().map_or(&[][..], |it| &it.shields);
        let passed_pools = passed.as_ref().map_or(&[][..], |it| &it.pools);
        let past_shields = self.conditions.unabsorbed_without(passed_shields, total);
        working.less(total, past_shields, "shields");
        let mut rest = past_shields;
        if self.rules.tables.has_absorbing_pools {
            rest = self.absorb_with_pools(past_shields, passed_pools, turn);
            working.less(past_shields, rest, "absorbing pools");
        }

        let health = held(&self.stats, &HEALTH);
        let dealt = if amount::at_least(health, rest) { rest } else { health };
        let mut split =
            Split { absorbed: total - rest, dealt, excess: rest - dealt, emptied: false };
        let is_lethal = amount::is_positive(health) && !amount::is_positive(health - rest);
        let is_cheated =
            is_lethal && blow.as_mut().is_some_and(|it| self.cheats_death(split, it, turn));
        if is_cheated {
            // A huge pool cannot tell 1 from 0.
            let kept = amount::max(amount::min(health, 1.0), health * f64::EPSILON);
            split.dealt = health - kept;
            split.excess = rest - split.dealt;
        }
        working.less(rest, split.dealt, if is_cheated { "death is prevented" } else { "excess" });

        let untold = &mut turn.queue.untold;
        let before_health = untold.len();
        // Damage is refused in rules that lack `health`, and the amount is finite.
        _ = self.stats.restore(&HEALTH, if is_cheated { -split.dealt } else { -rest }, untold);
        split.emptied = untold[before_health..].iter().any(|pool| pool.resource == HEALTH);
        turn.write(
            self.now(),
            #[inline(always)]
            || EventKind::Damaged(split.report(raw.clone())),
        );
        self.tell_working(working, turn);
        if let Some(blow) = blow {
            self.tell_of_blow(split, &raw.cause, blow, is_cheated, turn);
            if rest > 0.0 {
                turn.note_write(&HEALTH);
            }
        }
        self.conditions.absorb_without(passed_shields, total, &mut self.stats, turn);
        turn.tell_of_emptied_pools();
        if rest > 0.0 {
            self.conditions.break_on_damage(&mut self.stats, turn);
            let (abilities, mut host) = self.abilities_and_host(turn);
            abilities.interrupt(CancelCause::Damage, &mut host);
        }
        Some(split)
    }

    /// What is left of a blow for shields and health. It leaves `raw` as armour found it.
    #[inline(always)]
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
        raw.amount = unruled;
        if self.rules.damage_rule().is_some() {
            self.consult_rule(raw, turn);
        }
        working.scaled(unruled, raw.amount, || "the game's rule".into());

        let damage_type = raw.damage_type.as_ref().and_then(|id| self.rules.damage_types().get(id));
        let mitigated = damage_type.map_or(raw.amount, |it| it.mitigate(raw.amount, &self.stats));
        working.scaled(raw.amount, mitigated, || {
            damage_type.map(|it| it.describe(&self.stats)).unwrap_or_default()
        });
        let total = mul(mitigated, not_negative(self.stats.value(&DAMAGE_TAKEN).unwrap_or(1.0)));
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
    fn tell_working(&self, working: &mut Working, turn: &mut Turn<'_>) {
        if let Some(terms) = working.finish() {
            turn.write(self.now(), || EventKind::Why(Box::new(Why::Blow(terms))));
        }
    }

    fn consult_rule(&mut self, damage: &mut Damage, turn: &Turn<'_>) {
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
        passed: &[ResourceId],
        turn: &mut Turn<'_>,
    ) -> f64 {
        for (resource, wiring) in &self.rules.tables.resource_wiring {
            if wiring.absorbs && rest > 0.0 && !passed.contains(resource) {
                turn.note_write(resource);
                let held = held(&self.stats, resource);
                // The rules define the resource, and the amount is finite.
                _ = self.stats.restore(resource, -rest, &mut turn.queue.untold);
                _ = self.stats.delay_regen(resource);
                rest = if amount::at_least(held, rest) { 0.0 } else { rest - held };
            }
        }
        rest
    }
}
