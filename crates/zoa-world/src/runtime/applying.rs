//! What mechanics add to applying a condition: its formulas, its adjustments and `gaining`.

use zoa_abilities::AbilityInstance;
use zoa_conditions::terms::{ApplicationHost, ApplicationRules, Offer, Terms};
use zoa_conditions::{
    Application, ConditionEvent, ConditionHolder, ConditionRefusal, ConditionSet, InstanceId,
};
use zoa_stats::amount::{max, mul, not_negative};
use zoa_stats::{ActorId, EventSink, StatId, Time};

use super::ability_numbers::this_use;
use super::adjusting::Asked;
use super::hearing::{Happening, hear_at_once};
use super::scope::{Facts, Instance, InstanceFacts, Scope, This};
use super::sight::Sight;
use super::upkeep::Upkeep;
use super::working::Working;
use crate::ActorRng;
use crate::mechanics::On;
use crate::plans::{ApplyPlan, Topic};

impl Upkeep<'_, '_> {
    pub(crate) fn apply(
        &mut self,
        application: &Application,
        conditions: &mut ConditionSet,
    ) -> Result<(), ConditionRefusal> {
        self.catch_up(conditions);
        let verdict =
            conditions.apply_with(application, &mut Applying { upkeep: self, rolled: None });
        self.catch_up(conditions);
        verdict
    }

    pub(crate) fn hold(
        &mut self,
        application: &Application,
        conditions: &mut ConditionSet,
    ) -> Option<InstanceId> {
        self.catch_up(conditions);
        let instance =
            conditions.hold_with(application, &mut Applying { upkeep: self, rolled: None });
        self.catch_up(conditions);
        instance.ok()
    }

    /// What one row of an ability's `applied_conditions` or `held_conditions` comes to. `None` if it
    /// brings less than a stack.
    pub(crate) fn own_row(
        &mut self,
        is_held: bool,
        row: usize,
        ability: &AbilityInstance,
        conditions: &ConditionSet,
    ) -> Option<Application> {
        let definition = ability.definition();
        let plan = self.plans.abilities.get(ability.id())?;
        let (written, planned): (_, &[ApplyPlan]) = if is_held {
            (&definition.held_conditions, &plan.held)
        } else {
            (&definition.applied_conditions, &plan.applied)
        };
        let Some(planned) = (row + planned.len()).checked_sub(written.len()).map(|it| &planned[it])
        else {
            return Some(written[row].application(ability.rank(), self.stats, definition.source()));
        };
        let (sight, ..) = self.split(conditions);
        planned.application(&definition.source(), &mut Scope::new(&sight, this_use(ability)))
    }

    /// The magnitude that a held condition would land with now.
    pub(crate) fn held_magnitude(
        &mut self,
        application: &Application,
        conditions: &ConditionSet,
    ) -> Option<f64> {
        self.state.standing.is_stale = true;
        let names = self.plans.conditions.get(&application.condition)?.names.clone();
        let (sight, chances, _) = self.split(conditions);
        let facts = Facts::new(names, 0.0);
        let asked = Asked::new(sight.id(), Topic::MAGNITUDE, &facts).against(Some(sight.id()));
        Some(sight.adjust(
            &asked,
            application.magnitude,
            Some(&mut chances.rng),
            &mut Working::off(),
        ))
    }
}

struct Applying<'u, 'a, 'turn> {
    upkeep: &'u mut Upkeep<'a, 'turn>,
    /// The stream as the terms have left it. It counts only if they pass, as a refusal changes nothing.
    rolled: Option<ActorRng>,
}

impl ApplicationRules for Applying<'_, '_, '_> {
    fn stat(&self, stat: &StatId, _: &ConditionSet) -> Option<f64> {
        self.upkeep.stats.value(stat)
    }

    fn terms(&mut self, offer: &Offer<'_>, conditions: &ConditionSet) -> Terms {
        let (sight, chances, _) = self.upkeep.split(conditions);
        sight.terms(offer, self.rolled.insert(chances.rng.clone()))
    }
}

impl ApplicationHost for Applying<'_, '_, '_> {
    fn admit(
        &mut self,
        offer: &Offer<'_>,
        conditions: &ConditionSet,
    ) -> Result<(), ConditionRefusal> {
        let (sight, chances, turn) = self.upkeep.split(conditions);
        if let Some(rolled) = self.rolled.take() {
            chances.rng = rolled;
        }
        if !offer.held
            && sight.listens_for(On::Gaining)
            && let Some(plan) = sight.plans.conditions.get(offer.condition)
        {
            let listeners = sight.listeners(On::Gaining, &plan.names, None);
            let facts = Facts::new(plan.names.clone(), offer.stacks.into());
            let source = sight.me.frame.giver(offer.source).unwrap_or(sight.id());
            let happening = Happening::new(On::Gaining, facts, source);
            if let Some(carrier) = hear_at_once(happening, listeners, &sight, chances, turn) {
                return Err(ConditionRefusal::Immune { by: carrier.name().cast() });
            }
        }
        turn.pending().brought = offer.stacks;
        Ok(())
    }

    fn parts(&mut self) -> (&mut impl ConditionHolder, &mut impl EventSink<ConditionEvent>) {
        (&mut *self.upkeep.stats, &mut *self.upkeep.turn)
    }
}

/// The same terms for a dry run, which rolls with a copy of the stream and does not test `gaining`.
pub(crate) struct DryRun<'a> {
    pub(crate) sight: Sight<'a>,
    pub(crate) rng: ActorRng,
}

impl ApplicationRules for DryRun<'_> {
    fn stat(&self, stat: &StatId, _: &ConditionSet) -> Option<f64> {
        self.sight.me.stats.value(stat)
    }

    fn terms(&mut self, offer: &Offer<'_>, _: &ConditionSet) -> Terms {
        self.sight.terms(offer, &mut self.rng)
    }
}

impl Sight<'_> {
    fn terms(&self, offer: &Offer<'_>, rng: &mut ActorRng) -> Terms {
        let Some(plan) = self.plans.conditions.get(offer.condition) else {
            return Terms::default();
        };
        let definition = offer.definition;
        let me = Some(self.id());
        let giver = self.me.frame.giver(offer.source);
        let has_formula =
            plan.duration.is_some() || plan.tick_every.is_some() || plan.absorb.is_some();
        let by_giver = [Topic::MAGNITUDE, Topic::DURATION, Topic::TICK_EVERY];
        if !has_formula
            && !self.may_adjust(self.id(), &[Topic::DURATION_TAKEN])
            && !giver.is_some_and(|giver| self.may_adjust(giver, &by_giver))
        {
            return Terms::default();
        }

        let facts = Facts::new(plan.names.clone(), 0.0);
        let mut adjust = |owner: Option<ActorId>, topic, other, value| match owner {
            Some(owner) => {
                let asked = Asked::new(owner, topic, &facts).against(other);
                self.adjust(&asked, value, Some(rng), &mut Working::off())
            }
            None => value,
        };

        let magnitude = adjust(giver, Topic::MAGNITUDE, me, offer.magnitude);
        let coming = has_formula.then(|| self.coming(offer, magnitude));
        let this = This::of_instance(coming.map_or(Instance::None, Instance::Coming));
        let mut scope = Scope::new(self, this);
        let mut terms = Terms { magnitude: Some(magnitude), ..Terms::default() };

        let formula = plan.duration.as_ref().filter(|_| offer.given.is_none());
        let written = match formula {
            Some(formula) => Some(max(formula.value(&mut scope), 0.0)),
            None => offer.given.map(Time::as_secs).or(definition.duration),
        };
        let mut lasts = Time::FOREVER;
        if let Some(written) = written.filter(|_| !offer.held) {
            let given = max(adjust(giver, Topic::DURATION, me, written), 0.0);
            let resisted =
                max(mul(given, self.me.stats.scale(definition.duration_stat.as_ref())), 0.0);
            let taken = adjust(me, Topic::DURATION_TAKEN, giver, resisted);
            // Where nothing has changed it, the time is rounded just as it is without mechanics.
            if formula.is_some() || given != written || taken != resisted {
                terms.seconds = Some(taken);
            }
            if has_formula {
                lasts = self.me.frame.conditions.time_left_after(offer, taken);
            }
        }

        if let Instance::Coming(coming) = &mut scope.this.instance {
            coming.left = lasts;
        }
        let period =
            plan.tick_every.as_ref().map(|it| it.value(&mut scope)).or(definition.tick_every);
        terms.period = period.map(|period| as_period(adjust(giver, Topic::TICK_EVERY, me, period)));
        terms.shield = plan.absorb.as_ref().map(|absorb| not_negative(absorb.value(&mut scope)));
        terms
    }

    /// The instance as an offer will leave it, with the time that it has now.
    fn coming(&self, offer: &Offer<'_>, magnitude: f64) -> InstanceFacts {
        let frame = &self.me.frame;
        let definition = offer.definition;
        let joined = offer.joins(frame.conditions);
        let present = joined.map_or(0, |it| it.stacks());
        let source = frame.giver(offer.source).or(joined.map(|it| frame.source_of(it)));
        InstanceFacts {
            stacks: (present + offer.stacks).min(definition.max_stacks),
            magnitude: joined
                .map_or(magnitude, |it| definition.keep_magnitude.pick(it.magnitude(), magnitude)),
            left: joined.map_or(Time::ZERO, |it| it.time_left()),
            source: source.unwrap_or(frame.id),
        }
    }
}

pub(super) fn as_period(seconds: f64) -> Time {
    Time::saturating_from_secs(seconds).clamp(Time::MILLISECOND, Time::LIMIT)
}
