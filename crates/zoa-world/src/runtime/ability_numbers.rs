//! The numbers that an ability leaves to its user: its times, costs, charges and values.

use zoa_abilities::kind::{Ability, SharedCooldown, Value};
use zoa_abilities::numbers::AbilityNumber;
use zoa_abilities::{AbilityDefinition, AbilityInstance, AbilityRefusal, AbilityTiming};
use zoa_stats::amount::{add, floor, max, mul, not_negative};
use zoa_stats::fault::MAX_COUNT;
use zoa_stats::kind::Resource;
use zoa_stats::{ActorId, AsId, IdMap, Time};

use super::adjusting::Asked;
use super::scope::{Facts, Scope, This};
use super::sight::Sight;
use super::working::{Term, Working};
use crate::Actor;
use crate::plans::{AbilityPlan, Topic, ValueRef};

/// An ability's numbers for one actor at one moment, with formulas worked out and adjustments made.
///
/// Times are in seconds, before any speed.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct AbilityNumbers {
    /// Its five times and its charges.
    pub timing: AbilityTiming,
    /// The time between its ticks, if it has any.
    pub tick_every: Option<f64>,
    /// The shared cooldowns that it starts.
    pub shared_cooldowns: IdMap<SharedCooldown, f64>,
    /// What one use costs.
    pub costs: IdMap<Resource, f64>,
    /// What each tick costs.
    pub tick_costs: IdMap<Resource, f64>,
    /// Its own numbers.
    pub values: IdMap<Value, f64>,
}

impl Sight<'_> {
    /// As the phase machine asks for it. `written` is what the definition has.
    pub(crate) fn ability_number(
        &self,
        number: AbilityNumber<'_>,
        ability: &AbilityInstance,
        written: f64,
    ) -> f64 {
        let Some(plan) = self.plans.abilities.get(ability.id()) else { return written };
        self.work_out(number, plan, this_use(ability), written, &mut Working::off())
    }

    /// An ability's `if`.
    pub(crate) fn check_use(
        &self,
        ability: &AbilityInstance,
        target: Option<ActorId>,
    ) -> Result<(), AbilityRefusal> {
        let plan = self.plans.abilities.get(ability.id());
        let Some((test, text)) = plan.and_then(|plan| plan.test.as_ref()) else { return Ok(()) };
        let target = target.or(Some(self.id()));
        if test.holds(&mut Scope { target, ..Scope::new(self, This::at_rank(ability.rank())) }) {
            Ok(())
        } else {
            Err(AbilityRefusal::Unmet { test: text.clone() })
        }
    }

    fn work_out(
        &self,
        number: AbilityNumber<'_>,
        plan: &AbilityPlan,
        this: This,
        written: f64,
        working: &mut Working,
    ) -> f64 {
        let mut scope = Scope::new(self, this);
        let formula = match number {
            AbilityNumber::SharedCooldown(id) => {
                plan.shared_cooldowns.iter().find(|(own, _)| own == id).map(|(_, it)| it)
            }
            _ => plan.times.iter().find(|(part, _)| *part == number.flag()).map(|(_, it)| it),
        };
        let mut value = formula.map_or(written, |formula| max(formula.value(&mut scope), 0.0));
        working.start(value, || formula?.explained(&mut scope));

        let topic = match number {
            AbilityNumber::CastTime => Topic::CAST_TIME,
            AbilityNumber::ActiveDuration => Topic::ACTIVE_DURATION,
            AbilityNumber::RecoveryTime => Topic::RECOVERY_TIME,
            AbilityNumber::Cooldown => Topic::COOLDOWN,
            AbilityNumber::ChargeRegenTime => Topic::CHARGE_REGEN_TIME,
            AbilityNumber::TickEvery => Topic::PULSE_EVERY,
            AbilityNumber::MaxCharges => Topic::MAX_CHARGES,
            AbilityNumber::SharedCooldown(_) => Topic::SHARED_COOLDOWN,
            AbilityNumber::Cost { resource, per_tick } => {
                for row in plan
                    .costs
                    .iter()
                    .filter(|it| it.resource == resource && it.per_tick == per_tick)
                {
                    let scale = self.me.stats.scale(row.scale_by.as_ref());
                    let amount = max(mul(row.amount.value(&mut scope), scale), 0.0);
                    value = add(value, amount);
                    working.note(value, || {
                        let change = format!("{:+}", zoa_stats::amount::Plain(amount));
                        (change, row.amount.explained(&mut scope).unwrap_or_default())
                    });
                }
                match self.plans.resources.get(resource).and_then(|it| it.cost) {
                    Some(topic) => topic,
                    None => return value,
                }
            }
        };
        let facts = Facts::new(plan.names.clone(), value);
        let sees_pools_late = number == AbilityNumber::MaxCharges;
        let asked = Asked { sees_pools_late, ..Asked::new(self.id(), topic, &facts) };
        self.adjust(&asked, value, None, working)
    }
}

pub(super) fn this_use(ability: &AbilityInstance) -> This {
    This { power: ability.power_of_use(), ..This::at_rank(ability.rank()) }
}

impl Actor {
    /// An ability's costs, times and values as they would be now, for a HUD. One that is not granted
    /// is taken at rank 1. `None` if the rules lack it.
    pub fn ability_numbers(&self, ability: impl AsId<Ability>) -> Option<AbilityNumbers> {
        let definition = self.rules.abilities().get(ability)?;
        let of = |number| self.number_of(definition, number, &mut Working::off());
        let costs = |per_tick| {
            let rows = definition.costs.iter().filter(move |row| row.per_tick == per_tick);
            rows.map(move |row| {
                (&row.resource, of(AbilityNumber::Cost { resource: &row.resource, per_tick }))
            })
        };
        let shared = definition.shared_cooldowns.keys();
        let values = definition.values.keys();
        Some(AbilityNumbers {
            timing: AbilityTiming {
                cast_time: of(AbilityNumber::CastTime),
                active_duration: of(AbilityNumber::ActiveDuration),
                recovery_time: of(AbilityNumber::RecoveryTime),
                cooldown: of(AbilityNumber::Cooldown),
                max_charges: of(AbilityNumber::MaxCharges) as u32,
                charge_regen_time: of(AbilityNumber::ChargeRegenTime),
            },
            tick_every: definition.ticks().then(|| of(AbilityNumber::TickEvery)),
            shared_cooldowns: shared
                .map(|id| (id, of(AbilityNumber::SharedCooldown(id))))
                .collect(),
            costs: costs(false).collect(),
            tick_costs: costs(true).collect(),
            values: values
                .filter_map(|id| {
                    Some((id, self.value_of(definition, id.as_str(), &mut Working::off())?))
                })
                .collect(),
        })
    }

    /// One of its `values`, as adjusted: a range or a radius, for the game's own part in an ability.
    pub fn ability_value(
        &self,
        ability: impl AsId<Ability>,
        value: impl AsId<Value>,
    ) -> Option<f64> {
        let definition = self.rules.abilities().get(ability)?;
        self.value_of(definition, value.as_id().as_str(), &mut Working::off())
    }

    /// How one of those numbers comes about. The last term has its value.
    ///
    /// `number` is as an adjustment's `what` is written: `cooldown`, `cost.mana`, `values.range`.
    /// `None` if the ability has no such number.
    pub fn explain_ability(&self, ability: impl AsId<Ability>, number: &str) -> Option<Vec<Term>> {
        use crate::mechanics::Adjusted;

        let definition = self.rules.abilities().get(ability)?;
        let mut working = Working::new(true);
        let what = Adjusted::from_word(number)?;
        let number = match &what {
            Adjusted::CastTime => AbilityNumber::CastTime,
            Adjusted::ActiveDuration => AbilityNumber::ActiveDuration,
            Adjusted::RecoveryTime => AbilityNumber::RecoveryTime,
            Adjusted::Cooldown => AbilityNumber::Cooldown,
            Adjusted::ChargeRegenTime => AbilityNumber::ChargeRegenTime,
            Adjusted::MaxCharges => AbilityNumber::MaxCharges,
            Adjusted::PulseEvery | Adjusted::TickEvery if definition.ticks() => {
                AbilityNumber::TickEvery
            }
            Adjusted::SharedCooldown => {
                AbilityNumber::SharedCooldown(definition.shared_cooldowns.keys().next()?)
            }
            Adjusted::Cost(resource) => {
                let rows = definition.costs.iter().filter(|row| row.resource == resource);
                AbilityNumber::Cost { resource, per_tick: rows.map(|row| row.per_tick).min()? }
            }
            Adjusted::Value(name) => {
                self.value_of(definition, name.as_str(), &mut working)?;
                return working.finish();
            }
            _ => return None,
        };
        self.number_of(definition, number, &mut working);
        working.finish()
    }

    pub(super) fn rank_or_first(&self, ability: impl AsId<Ability>) -> u32 {
        self.ability(ability).map_or(1, AbilityInstance::rank)
    }

    fn number_of(
        &self,
        definition: &AbilityDefinition,
        number: AbilityNumber<'_>,
        working: &mut Working,
    ) -> f64 {
        let rank = self.rank_or_first(&definition.id);
        let timing = definition.timing(rank);
        let written = match number {
            AbilityNumber::CastTime => timing.cast_time,
            AbilityNumber::ActiveDuration => timing.active_duration,
            AbilityNumber::RecoveryTime => timing.recovery_time,
            AbilityNumber::Cooldown => timing.cooldown,
            AbilityNumber::ChargeRegenTime => timing.charge_regen_time,
            AbilityNumber::TickEvery => definition.tick_every.unwrap_or(1.0),
            AbilityNumber::MaxCharges => timing.max_charges.into(),
            AbilityNumber::SharedCooldown(id) => {
                definition.shared_cooldowns.get(id).map_or(0.0, |it| *it)
            }
            AbilityNumber::Cost { resource, per_tick } => {
                let rows = definition.costs.iter();
                let rows = rows.filter(|row| row.resource == resource && row.per_tick == per_tick);
                rows.map(|row| row.amount_for(rank, &self.stats)).fold(0.0, add)
            }
        };
        let plans = self.rules.plans().filter(|_| definition.left_to_user.contains(number.flag()));
        let value = match plans
            .and_then(|plans| Some((plans, plans.abilities.get(&definition.id)?)))
        {
            Some((plans, plan)) => {
                self.sight(&(), plans).work_out(number, plan, This::at_rank(rank), written, working)
            }
            None => written,
        };
        working.start(value, || None);

        let longest = Time::LIMIT.as_secs();
        let fitted = match number {
            AbilityNumber::MaxCharges => floor(value).clamp(1.0, MAX_COUNT.into()),
            AbilityNumber::TickEvery => value.clamp(Time::MILLISECOND.as_secs(), longest),
            AbilityNumber::Cost { .. } => not_negative(value),
            _ => value.clamp(0.0, longest),
        };
        if fitted != value {
            working.note(fitted, || ("kept within its limits".into(), String::new()));
        }
        fitted
    }

    fn value_of(
        &self,
        definition: &AbilityDefinition,
        name: &str,
        working: &mut Working,
    ) -> Option<f64> {
        let rank = self.rank_or_first(&definition.id);
        let Some(plans) = self.rules.plans() else {
            let value = definition.value(name, rank)?;
            working.start(value, || None);
            return Some(value);
        };
        let ability = plans.abilities.position(&definition.id)?;
        let value = ValueRef { ability, value: definition.values.position(name)? };
        let sight = self.sight(&(), plans);
        Some(Scope::new(&sight, This::at_rank(rank)).explain_value(value, working))
    }
}
