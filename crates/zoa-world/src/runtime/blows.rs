//! What mechanics add to the way of a blow, and to restoring. `actor/landing.rs` has the way itself.

use smallvec::SmallVec;
use zoa_conditions::InstanceId;
use zoa_formulas::Values;
use zoa_stats::amount::{Plain, max, mul};
use zoa_stats::{ActorId, ResourceId};

use super::adjusting::Asked;
use super::doing::Run;
use super::hearing::{Happening, hear_at_once};
use super::parcel::{Contents, CritDraw};
use super::scope::{Facts, Instance, Scope, This};
use super::working::Working;
use crate::actor::Split;
use crate::mechanics::On;
use crate::plans::{CritPlan, NameSet, Num, Plans, Sum, Topic};
use crate::turn::Turn;
use crate::{Actor, Cause, Damage, DamageTypeId};

/// A blow on its way, as formulas and triggers see it.
pub(crate) struct Blow<'a> {
    plans: &'a Plans,
    /// Its names without those of its type, which the game's rule may change.
    own_names: NameSet,
    pub(super) facts: Facts,
    attacker: Option<ActorId>,
    /// Who counts as the attacker where the damage names none.
    giver: Option<ActorId>,
}

/// What a blow passes by, since their `absorb_if` does not hold.
#[derive(Default)]
pub(crate) struct Passed {
    pub(crate) shields: SmallVec<[InstanceId; 2]>,
    pub(crate) pools: SmallVec<[ResourceId; 1]>,
}

impl<'a> Blow<'a> {
    #[inline]
    pub(crate) fn new(damage: &Damage, own_names: NameSet, plans: &'a Plans) -> Self {
        let mut blow =
            Self { plans, own_names, facts: Facts::default(), attacker: None, giver: None };
        blow.facts.numbers.is_tick = matches!(damage.cause, Cause::Condition(_));
        blow.facts.numbers.is_triggered = matches!(damage.cause, Cause::Trigger(_));
        blow.follow(damage);
        blow
    }

    /// One that no row has made, and so has only the names of its cause.
    pub(crate) fn of_cause(damage: &Damage, plans: &'a Plans) -> Self {
        Self::new(damage, names_of(&damage.cause, plans), plans)
    }

    /// Takes on all that may have been changed in it.
    #[inline]
    pub(crate) fn follow(&mut self, damage: &Damage) {
        let of_type = damage.damage_type.as_ref().and_then(|id| self.plans.damage_types.get(id));
        self.facts.names = match of_type {
            Some(of_type) => self.own_names.with(of_type),
            None => self.own_names.clone(),
        };
        self.facts.numbers.raw = damage.amount;
        self.facts.numbers.amount = damage.amount;
        self.facts.numbers.is_crit = damage.is_crit;
        self.attacker = damage.attacker.or(self.giver);
    }

    pub(super) fn credit_giver(&mut self, giver: Option<ActorId>) {
        self.giver = giver;
        self.attacker = self.attacker.or(giver);
    }

    /// Who a trigger's rows for the target go to.
    fn other_than(&self, defender: ActorId) -> Option<ActorId> {
        self.attacker.filter(|attacker| *attacker != defender)
    }
}

pub(super) fn names_of(cause: &Cause, plans: &Plans) -> NameSet {
    let names = match cause {
        Cause::Game => None,
        Cause::Ability(id) => plans.abilities.get(id).map(|plan| &plan.names),
        Cause::Condition(id) => plans.conditions.get(id).map(|plan| &plan.names),
        Cause::Trigger(id) => plans.carrier(id).map(|plan| &plan.names),
    };
    names.cloned().unwrap_or_default()
}

impl Actor {
    /// The damage of a row.
    pub(super) fn deal(
        &mut self,
        sum: &Sum,
        damage_type: Option<&DamageTypeId>,
        crit: Option<&CritPlan>,
        tags: &NameSet,
        run: &mut Run<'_>,
        turn: &mut Turn<'_>,
    ) {
        let mut working = Working::new(self.rules.is_explaining());
        let (amount, draw) = self.work_out(run, turn, |scope| {
            let written = sum.value(scope);
            working.start(written, || sum.explained(scope));
            let plain = mul(written, scope.this.power);
            working.scaled(written, plain, || "the power of the firing".into());
            let draw = crit.map(|crit| {
                // A formula decides as a draw that any chance beats, or none.
                let draw = match &crit.test {
                    Some(test) if test.holds(scope) => f64::NEG_INFINITY,
                    Some(_) => f64::INFINITY,
                    None => scope.random(),
                };
                let chance = scope.value(&crit.chance);
                CritDraw { draw, chance, multiplier: scope.value(&crit.multiplier), plain }
            });
            (plain, draw)
        });
        let mut damage = Damage {
            amount,
            damage_type: damage_type.cloned(),
            attacker: Some(run.credit),
            cause: run.cause.clone(),
            is_crit: false,
        };
        let mut blow = Blow::new(&damage, run.names.with(tags), run.plans);
        blow.facts.numbers.is_triggered = run.is_triggered;
        if let Some(draw) = draw {
            self.judge_crit(&mut damage, draw, &mut blow, &mut working, turn);
        }
        self.take_planned_blow(&mut damage, &mut blow, &mut working, turn);
    }

    /// For damage that was rolled with its hit, and that the game may have edited since.
    pub(super) fn judge_crit_again(
        &mut self,
        damage: &mut Damage,
        mut crit: CritDraw,
        blow: &mut Blow<'_>,
        working: &mut Working,
        turn: &Turn<'_>,
    ) {
        let was_crit = crit.draw < crit.chance;
        if damage.is_crit != was_crit {
            return;
        }
        if !was_crit {
            crit.plain = damage.amount;
        } else if damage.amount != mul(crit.plain, crit.multiplier) && crit.multiplier != 0.0 {
            crit.plain = mul(damage.amount, (1.0 / crit.multiplier).clamp(f64::MIN, f64::MAX));
        }
        damage.amount = crit.plain;
        damage.is_crit = false;
        blow.follow(damage);
        working.start(crit.plain, || None);
        self.judge_crit(damage, crit, blow, working, turn);
    }

    fn judge_crit(
        &mut self,
        damage: &mut Damage,
        crit: CritDraw,
        blow: &mut Blow<'_>,
        working: &mut Working,
        turn: &Turn<'_>,
    ) {
        let CritDraw { draw, mut chance, mut multiplier, plain } = crit;
        let is_adjusted = blow.plans.adjusts_crits;
        let mut adjustments = Working::new(working.is_on());
        if is_adjusted && draw.is_finite() {
            chance =
                self.adjust_by_attacker(Topic::CRIT_CHANCE, chance, blow, &mut adjustments, turn);
        }
        working.aside(plain, "crit_chance", &mut adjustments);
        if draw >= chance {
            return;
        }
        blow.facts.numbers.is_crit = true;
        if is_adjusted {
            multiplier = self.adjust_by_attacker(
                Topic::CRIT_DAMAGE,
                multiplier,
                blow,
                &mut adjustments,
                turn,
            );
        }
        working.aside(plain, "crit_damage", &mut adjustments);
        damage.is_crit = true;
        damage.amount = mul(plain, multiplier);
        blow.follow(damage);
        working.note(damage.amount, || {
            let mut origin = String::from("a crit");
            if draw.is_finite() {
                origin += &format!(", at a chance of {:.2}%", Plain(chance * 100.0));
            }
            (format!("×{:.4}", Plain(multiplier)), origin)
        });
    }

    #[inline]
    pub(crate) fn adjust_damage_dealt(
        &mut self,
        amount: f64,
        blow: &Blow<'_>,
        working: &mut Working,
        turn: &Turn<'_>,
    ) -> f64 {
        self.adjust_by_attacker(Topic::DAMAGE_DEALT, amount, blow, working, turn)
    }

    #[inline]
    fn adjust_by_attacker(
        &mut self,
        topic: Topic,
        value: f64,
        blow: &Blow<'_>,
        working: &mut Working,
        turn: &Turn<'_>,
    ) -> f64 {
        let Some(attacker) = blow.attacker else { return value };
        let (sight, chances) = self.sight_and_chances(turn.others, blow.plans);
        let asked = Asked::new(attacker, topic, &blow.facts).against(Some(sight.id()));
        sight.adjust(&asked, value, Some(&mut chances.rng), working)
    }

    /// It also notes the result as the blow's `amount`.
    #[inline]
    pub(crate) fn adjust_damage_taken(
        &mut self,
        amount: f64,
        blow: &mut Blow<'_>,
        working: &mut Working,
        turn: &Turn<'_>,
    ) -> f64 {
        let (sight, chances) = self.sight_and_chances(turn.others, blow.plans);
        let asked = Asked::new(sight.id(), Topic::DAMAGE_TAKEN, &blow.facts).against(blow.attacker);
        let amount = sight.adjust(&asked, amount, Some(&mut chances.rng), working);
        blow.facts.numbers.amount = amount;
        amount
    }

    #[inline]
    pub(crate) fn passed_by(
        &self,
        blow: &Blow<'_>,
        working: &mut Working,
        turn: &Turn<'_>,
    ) -> Option<Passed> {
        blow.plans.has_absorb_if.then(|| self.test_absorbers(blow, working, turn))
    }

    #[inline(never)]
    fn test_absorbers(&self, blow: &Blow<'_>, working: &mut Working, turn: &Turn<'_>) -> Passed {
        let mut passed = Passed::default();
        let sight = self.sight(turn.others, blow.plans);
        let mut scope = Scope {
            target: blow.attacker,
            facts: Some(&blow.facts),
            ..Scope::new(&sight, This::at_rank(1))
        };
        let mut passes = |id: &str, test: Option<&Num>, scope: &mut Scope<'_>| {
            let Some(test) = test.filter(|test| !test.holds(scope)) else { return false };
            working.note(blow.facts.numbers.amount, || {
                let test = test.explained(scope).unwrap_or_else(|| "0".into());
                ("not absorbed".into(), format!("{id}: its `absorb_if` is false: {test}"))
            });
            true
        };
        for (id, plan) in &blow.plans.resources {
            if passes(id.as_str(), plan.absorb_if.as_ref(), &mut scope) {
                passed.pools.push(id.clone());
            }
        }
        for shield in self.conditions.iter().filter(|it| it.is_in_force() && it.shield().is_some())
        {
            let test =
                blow.plans.conditions.get(shield.condition()).and_then(|it| it.absorb_if.as_ref());
            scope.this = This::of_instance(Instance::Held(shield.id()));
            if passes(shield.condition().as_str(), test, &mut scope) {
                passed.shields.push(shield.id());
            }
        }
        passed
    }

    /// Tests the triggers of `dying`, for a blow that would come to this.
    pub(crate) fn cheats_death(
        &mut self,
        split: Split,
        blow: &mut Blow<'_>,
        turn: &mut Turn<'_>,
    ) -> bool {
        blow.share_out(split);
        let (sight, chances) = self.sight_and_chances(turn.others, blow.plans);
        let listeners = sight.listeners(On::Dying, &blow.facts.names, None);
        let happening = Happening::new(On::Dying, blow.facts.clone(), blow.other_than(sight.id()));
        hear_at_once(happening, listeners, &sight, chances, turn).is_some()
    }

    /// Call it before any note of the blow is taken in, so that it is heard by the triggers that were
    /// in force as it arrived.
    #[inline]
    pub(crate) fn tell_of_blow(
        &self,
        split: Split,
        cause: &Cause,
        blow: &mut Blow<'_>,
        was_cheated: bool,
        turn: &mut Turn<'_>,
    ) {
        blow.share_out(split);
        let plans = blow.plans;
        let other = blow.other_than(self.id());
        let pending = turn.pending();
        if was_cheated && let Some(dying) = pending.heard.newest() {
            dying.happening.facts.numbers = blow.facts.numbers;
        }
        pending.hear(On::Taken, &blow.facts, other, self, plans);
        if split.emptied {
            pending.hear(On::Death, &blow.facts, other, self, plans);
        }
        let is_kill = split.emptied && plans.hears(On::Kill);
        if let Some(attacker) = other.filter(|_| is_kill || plans.hears(On::Dealt)) {
            let word = || Contents::Dealt { facts: blow.facts.clone(), is_kill };
            pending.send_word(self.id(), attacker, cause.as_ability(), word);
        }
    }

    /// Restores by a hit, a tick or the game, and returns the change.
    pub(crate) fn restore_from(
        &mut self,
        giver: Option<ActorId>,
        names: &NameSet,
        resource: &ResourceId,
        mut amount: f64,
        cause: &Cause,
        turn: &mut Turn<'_>,
    ) -> f64 {
        let plans = turn.plans.filter(|_| amount > 0.0);
        let Some((plans, plan)) =
            plans.and_then(|plans| Some((plans, plans.resources.get(resource)?)))
        else {
            return self.restore(giver, resource, amount, cause, turn);
        };
        if plan.given.is_none() && plan.taken.is_none() && !plans.hears(On::Restored) {
            return self.restore(giver, resource, amount, cause, turn);
        }

        // What an earlier resource of the same part has set off is older, and is heard first.
        self.catch_up(turn);
        let mut facts = Facts::new(names.with(&plan.names), amount);
        let (sight, chances) = self.sight_and_chances(turn.others, plans);
        let me = Some(sight.id());
        for (owner, topic, other) in [(giver, plan.given, me), (me, plan.taken, giver)] {
            if let Some((owner, topic)) = owner.zip(topic) {
                let asked = Asked::new(owner, topic, &facts).against(other);
                amount = max(
                    sight.adjust(&asked, amount, Some(&mut chances.rng), &mut Working::off()),
                    0.0,
                );
            }
        }
        let change = self.restore(giver, resource, amount, cause, turn);
        if amount > 0.0 {
            facts.numbers.amount = amount;
            facts.numbers.excess = max(amount - change, 0.0);
            turn.pending().hear(On::Restored, &facts, giver.or(me), self, plans);
        }
        change
    }
}

impl Blow<'_> {
    fn share_out(&mut self, split: Split) {
        let numbers = &mut self.facts.numbers;
        numbers.absorbed = split.absorbed;
        numbers.dealt = split.dealt;
        numbers.excess = split.excess;
    }
}
