use serde::{Deserialize, Serialize};
use zoa_abilities::kind::{SharedCooldown, Value};
use zoa_abilities::{SharedCooldownId, ValueId};
use zoa_formulas::Number;
#[cfg(feature = "schemars")]
use zoa_stats::keys::key;
use zoa_stats::kind::Resource;
use zoa_stats::{IdMap, ResourceId, StatId};

use super::{Apply, Effect, EffectAmount, EffectDamage, spelling};

/// An ability's effects, its last test, and those of its numbers that are formulas.
///
/// A time that is given here takes the place of its definition's. Lists and tables add to those.
///
/// ```
/// use zoa_world::mechanics::{AbilityMechanics, Cost, Effect};
///
/// let reap = AbilityMechanics::new()
///     .only_if("target.health < 30% * target.max_health")
///     .with_cost(Cost::new("mana", "20% * max_mana"))
///     .with_effect(Effect::on_target().with_damage("5 * might"));
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct AbilityMechanics {
    /// The seconds of Casting.
    pub cast_time: Option<Number>,
    /// The seconds of Active.
    pub active_duration: Option<Number>,
    /// The seconds of Recovery.
    pub recovery_time: Option<Number>,
    /// The seconds of Cooldown.
    pub cooldown: Option<Number>,
    /// The seconds to regain one charge.
    pub charge_regen_time: Option<Number>,
    /// The seconds between ticks while it is Active.
    pub tick_every: Option<Number>,
    /// Timers that it starts and waits for, each with its seconds.
    pub shared_cooldowns: IdMap<SharedCooldown, Number>,
    /// Active and its ticks run as fast as this stat says: 2 halves them.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("Timing")))]
    pub active_speed: Option<StatId>,
    /// It can be used only if this holds.
    #[serde(rename = "if", deserialize_with = "spelling::test")]
    #[cfg_attr(feature = "schemars", schemars(with = "Option<spelling::Test>", transform = key().folded_in("Conditions")))]
    pub test: Option<Number>,
    /// What it costs.
    pub costs: Vec<Cost>,
    /// Its own numbers, which its formulas read as `this.NAME`.
    pub values: IdMap<Value, Number>,
    /// Put on its user as it commits.
    #[serde(deserialize_with = "spelling::list")]
    pub applied_conditions: Vec<Apply>,
    /// On its user while it is Active; for a passive, while it is granted.
    #[serde(deserialize_with = "spelling::list")]
    pub held_conditions: Vec<Apply>,
    /// The damage of its first row.
    #[serde(deserialize_with = "spelling::optional")]
    pub damage: Option<EffectDamage>,
    /// What its first row restores.
    #[serde(deserialize_with = "spelling::by_id")]
    pub restore: IdMap<Resource, EffectAmount>,
    /// What its first row applies.
    #[serde(deserialize_with = "spelling::list")]
    pub target_conditions: Vec<Apply>,
    /// What it does as it fires, or at each tick, after its `damage`, `restore` and `target_conditions`.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("Effects")))]
    pub effects: Vec<Effect>,
}

impl AbilityMechanics {
    /// Nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Works out the seconds of Casting as that starts.
    pub fn with_cast_time(self, seconds: impl Into<Number>) -> Self {
        Self { cast_time: Some(seconds.into()), ..self }
    }

    /// Works out the seconds of Active as it fires.
    pub fn with_active_duration(self, seconds: impl Into<Number>) -> Self {
        Self { active_duration: Some(seconds.into()), ..self }
    }

    /// Works out the seconds of Recovery as that starts.
    pub fn with_recovery_time(self, seconds: impl Into<Number>) -> Self {
        Self { recovery_time: Some(seconds.into()), ..self }
    }

    /// Works out the seconds of Cooldown as that starts.
    pub fn with_cooldown(self, seconds: impl Into<Number>) -> Self {
        Self { cooldown: Some(seconds.into()), ..self }
    }

    /// Works out the seconds to regain a charge, for each charge.
    pub fn with_charge_regen_time(self, seconds: impl Into<Number>) -> Self {
        Self { charge_regen_time: Some(seconds.into()), ..self }
    }

    /// Works out the seconds to its next tick, at each tick.
    pub fn with_tick_every(self, seconds: impl Into<Number>) -> Self {
        Self { tick_every: Some(seconds.into()), ..self }
    }

    /// Adds a timer that it starts and waits for.
    pub fn with_shared_cooldown(
        mut self,
        name: impl Into<SharedCooldownId>,
        seconds: impl Into<Number>,
    ) -> Self {
        self.shared_cooldowns.insert(name, seconds.into());
        self
    }

    /// Lets it be used only if a formula holds. Otherwise it is refused as `unmet`.
    pub fn only_if(self, test: impl Into<Number>) -> Self {
        Self { test: Some(test.into()), ..self }
    }

    /// Adds a cost.
    pub fn with_cost(mut self, cost: Cost) -> Self {
        self.costs.push(cost);
        self
    }

    /// Adds a number of its own, which its formulas read as `this.NAME`.
    pub fn with_value(mut self, name: impl Into<ValueId>, value: impl Into<Number>) -> Self {
        self.values.insert(name, value.into());
        self
    }

    /// Adds a condition that it puts on its user as it commits.
    pub fn with_applied_condition(mut self, condition: impl Into<Apply>) -> Self {
        self.applied_conditions.push(condition.into());
        self
    }

    /// Adds a condition that it holds on its user while it is Active.
    pub fn with_held_condition(mut self, condition: impl Into<Apply>) -> Self {
        self.held_conditions.push(condition.into());
        self
    }

    /// Adds a row to what it does as it fires, or at each tick.
    pub fn with_effect(mut self, effect: Effect) -> Self {
        self.effects.push(effect);
        self
    }
}

/// One row of what an ability costs, whose amount may be a formula.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct Cost {
    /// What it is paid from.
    pub resource: ResourceId,
    /// How much. It never counts as less than 0.
    pub amount: Number,
    /// Whether it is paid at each tick, instead of once.
    #[serde(default)]
    pub per_tick: bool,
    /// A stat of the user that multiplies it.
    pub scale_by: Option<StatId>,
}

impl Cost {
    /// A cost that is paid once.
    pub fn new(resource: impl Into<ResourceId>, amount: impl Into<Number>) -> Self {
        Self { resource: resource.into(), amount: amount.into(), per_tick: false, scale_by: None }
    }

    /// A cost that is paid at each tick.
    pub fn per_tick(resource: impl Into<ResourceId>, amount: impl Into<Number>) -> Self {
        Self { per_tick: true, ..Self::new(resource, amount) }
    }
}
