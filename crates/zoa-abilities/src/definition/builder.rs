use zoa_conditions::ConditionName;
#[cfg(feature = "schemars")]
use zoa_stats::keys::key;
use zoa_stats::{IdMap, StatId};

use crate::numbers::LeftToUser;
use crate::{
    AbilityCancelPolicy, AbilityCategory, AbilityCost, AbilityId, AbilityTiming, Commit,
    ConditionRow, CooldownFrom, LockId, Ranked, Recharge, SharedCooldownId, ValueId, kind,
};

/// The description of an ability, as plain data. Times are in seconds.
///
/// ```
/// use zoa_abilities::{AbilityCost, AbilityDefinition};
///
/// let blink = AbilityDefinition::builder("blink")
///     .with_cast_time(0.4)
///     .with_cooldown([12.0, 9.0, 6.0])
///     .with_cost(AbilityCost::new("mana", 50.0))
///     .with_value("range", [900.0, 1000.0, 1100.0])
///     .build()?;
/// assert_eq!((blink.ranks(), blink.timing(2).cooldown), (3, 9.0));
/// # Ok::<(), zoa_abilities::stats::Faults>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct AbilityDefinitionBuilder {
    /// Its id. A file gives it as the key of the table, and not inside it.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub id: AbilityId,
    /// What players see it called.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("Identity")))]
    pub name: String,
    /// A line for tooltips.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("Identity")))]
    pub about: String,
    /// The game's own labels.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("Identity")))]
    pub tags: Vec<String>,
    /// How it is used.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("Identity")))]
    pub category: AbilityCategory,
    /// The seconds of Casting: the wind-up before it fires.
    #[cfg_attr(feature = "schemars", schemars(transform = key().seconds().shown_in("Timing")))]
    pub cast_time: Ranked<f64>,
    /// The seconds of Active, in which its effect goes on.
    #[cfg_attr(feature = "schemars", schemars(transform = key().seconds().shown_in("Timing")))]
    pub active_duration: Ranked<f64>,
    /// The seconds of Recovery, in which its user stays committed.
    #[cfg_attr(feature = "schemars", schemars(transform = key().seconds().shown_in("Timing")))]
    pub recovery_time: Ranked<f64>,
    /// The seconds of Cooldown, until it can be used again.
    #[cfg_attr(feature = "schemars", schemars(transform = key().seconds().shown_in("Timing")))]
    pub cooldown: Ranked<f64>,
    /// How many uses it can bank. Less than 1 counts as 1.
    #[cfg_attr(feature = "schemars", schemars(transform = key().default(1).shown_in("Timing")))]
    pub max_charges: Ranked<i64>,
    /// The seconds to regain one charge. At 0, all of them return on entering Idle.
    #[cfg_attr(feature = "schemars", schemars(transform = key().seconds().shown_in("Timing")))]
    pub charge_regen_time: Ranked<f64>,
    /// When spent charges come back.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("Timing")))]
    pub recharge: Recharge,
    /// What its cooldown is measured from.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("Timing")))]
    pub cooldown_from: CooldownFrom,
    /// What may cancel it.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("Cancelling")))]
    pub cancel: AbilityCancelPolicy,
    /// What it costs.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("Costs")))]
    pub costs: Vec<AbilityCost>,
    /// When a use takes its charge and its costs.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("Costs")))]
    pub commit: Commit,
    /// The seconds between ticks while it is Active. Left out, it is 1 if a cost is per tick.
    #[cfg_attr(feature = "schemars", schemars(transform = key().period().folded_in("Timing")))]
    pub tick_every: Option<f64>,
    /// Put on its user as it commits.
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("applies").shown_in("Conditions")))]
    pub applied_conditions: Vec<ConditionRow>,
    /// On its user while it is Active; for a passive, while it is granted.
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("applies").folded_in("Conditions")))]
    pub held_conditions: Vec<ConditionRow>,
    /// Each must be in force on its user.
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("needs").shown_in("Conditions")))]
    pub required_conditions: Vec<ConditionName>,
    /// None may be in force on its user.
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("is_stopped_by").shown_in("Conditions")))]
    pub blocking_conditions: Vec<ConditionName>,
    /// Each must be in force on its target.
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("needs").folded_in("Conditions")))]
    pub target_required: Vec<ConditionName>,
    /// None may be in force on its target.
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("is_stopped_by").folded_in("Conditions")))]
    pub target_blocking: Vec<ConditionName>,
    /// Timers, each with its seconds. It is refused while one runs, and starts them all.
    #[cfg_attr(feature = "schemars", schemars(transform = key().seconds().folded_in("Timing")))]
    pub shared_cooldowns: IdMap<kind::SharedCooldown, f64>,
    /// Abilities that share a lock take turns: while one is busy the others are refused, unless it gives way.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("Timing")))]
    pub lock: Option<LockId>,
    /// Casting runs as fast as this stat says: 2 halves it.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("Timing")))]
    pub cast_speed: Option<StatId>,
    /// Cooldown and the regaining of charges run as fast as this stat says: 2 halves them.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("Timing")))]
    pub cooldown_speed: Option<StatId>,
    /// The input that uses it, such as `ability_1`.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("Bindings")))]
    pub input_action: Option<String>,
    /// The interaction that uses it, such as `use`.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("Bindings")))]
    pub interaction_verb: Option<String>,
    /// The game's own numbers, by name.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("Bindings")))]
    pub values: IdMap<kind::Value, Ranked<f64>>,
    /// Whether it needs a target even though it tests none. Its effect decides, so no file says it.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub needs_target: bool,
    /// The ranks that its effect lists, where that is more than its own lists have.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub min_ranks: u32,
    /// Active and its ticks run as fast as this stat says: 2 halves them.
    // Stored definitions have no place for it, so a file's key is read with the ability's mechanics.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub active_speed: Option<StatId>,
    #[doc(hidden)]
    #[cfg_attr(feature = "serde", serde(skip))]
    pub left_to_user: LeftToUser,
}

impl AbilityDefinitionBuilder {
    /// Its schedule at a rank.
    pub fn timing(&self, rank: u32) -> AbilityTiming {
        AbilityTiming {
            cast_time: self.cast_time.at(rank),
            active_duration: self.active_duration.at(rank),
            recovery_time: self.recovery_time.at(rank),
            cooldown: self.cooldown.at(rank),
            max_charges: self.max_charges.at(rank).max(1).try_into().unwrap_or(u32::MAX),
            charge_regen_time: self.charge_regen_time.at(rank),
        }
    }

    /// Sets the five times and the charges, alike at every rank.
    pub fn with_timing(self, timing: AbilityTiming) -> Self {
        self.with_cast_time(timing.cast_time)
            .with_active_duration(timing.active_duration)
            .with_recovery_time(timing.recovery_time)
            .with_cooldown(timing.cooldown)
            .with_charges(i64::from(timing.max_charges), timing.charge_regen_time)
    }

    /// Sets [`id`](Self::id).
    pub fn with_id(self, id: impl Into<AbilityId>) -> Self {
        Self { id: id.into(), ..self }
    }

    /// Sets [`name`](Self::name).
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Sets [`about`](Self::about).
    pub fn with_about(self, about: impl Into<String>) -> Self {
        Self { about: about.into(), ..self }
    }

    /// Adds to [`tags`](Self::tags).
    pub fn with_tag(mut self, tag: impl Into<String>) -> Self {
        self.tags.push(tag.into());
        self
    }

    /// Sets [`category`](Self::category).
    pub fn with_category(self, category: AbilityCategory) -> Self {
        Self { category, ..self }
    }

    /// Sets [`cast_time`](Self::cast_time).
    pub fn with_cast_time(self, seconds: impl Into<Ranked<f64>>) -> Self {
        Self { cast_time: seconds.into(), ..self }
    }

    /// Sets [`active_duration`](Self::active_duration).
    pub fn with_active_duration(self, seconds: impl Into<Ranked<f64>>) -> Self {
        Self { active_duration: seconds.into(), ..self }
    }

    /// Sets [`recovery_time`](Self::recovery_time).
    pub fn with_recovery_time(self, seconds: impl Into<Ranked<f64>>) -> Self {
        Self { recovery_time: seconds.into(), ..self }
    }

    /// Sets [`cooldown`](Self::cooldown).
    pub fn with_cooldown(self, seconds: impl Into<Ranked<f64>>) -> Self {
        Self { cooldown: seconds.into(), ..self }
    }

    /// Sets [`max_charges`](Self::max_charges) and [`charge_regen_time`](Self::charge_regen_time).
    pub fn with_charges(
        self,
        max: impl Into<Ranked<i64>>,
        regen_time: impl Into<Ranked<f64>>,
    ) -> Self {
        Self { max_charges: max.into(), charge_regen_time: regen_time.into(), ..self }
    }

    /// Sets [`recharge`](Self::recharge).
    pub fn with_recharge(self, recharge: Recharge) -> Self {
        Self { recharge, ..self }
    }

    /// Sets [`cooldown_from`](Self::cooldown_from).
    pub fn with_cooldown_from(self, cooldown_from: CooldownFrom) -> Self {
        Self { cooldown_from, ..self }
    }

    /// Sets [`cancel`](Self::cancel).
    pub fn with_cancel_policy(self, cancel: AbilityCancelPolicy) -> Self {
        Self { cancel, ..self }
    }

    /// Adds to [`costs`](Self::costs).
    pub fn with_cost(mut self, cost: AbilityCost) -> Self {
        self.costs.push(cost);
        self
    }

    /// Sets [`commit`](Self::commit).
    pub fn with_commit(self, commit: Commit) -> Self {
        Self { commit, ..self }
    }

    /// Sets [`tick_every`](Self::tick_every).
    pub fn with_tick_every(self, seconds: f64) -> Self {
        Self { tick_every: Some(seconds), ..self }
    }

    /// Adds to [`applied_conditions`](Self::applied_conditions).
    pub fn with_applied_condition(mut self, condition: impl Into<ConditionRow>) -> Self {
        self.applied_conditions.push(condition.into());
        self
    }

    /// Adds to [`held_conditions`](Self::held_conditions).
    pub fn with_held_condition(mut self, condition: impl Into<ConditionRow>) -> Self {
        self.held_conditions.push(condition.into());
        self
    }

    /// Adds to [`required_conditions`](Self::required_conditions).
    pub fn with_required_condition(mut self, name: impl Into<ConditionName>) -> Self {
        self.required_conditions.push(name.into());
        self
    }

    /// Adds to [`blocking_conditions`](Self::blocking_conditions).
    pub fn with_blocking_condition(mut self, name: impl Into<ConditionName>) -> Self {
        self.blocking_conditions.push(name.into());
        self
    }

    /// Adds to [`target_required`](Self::target_required).
    pub fn with_target_required(mut self, name: impl Into<ConditionName>) -> Self {
        self.target_required.push(name.into());
        self
    }

    /// Adds to [`target_blocking`](Self::target_blocking).
    pub fn with_target_blocking(mut self, name: impl Into<ConditionName>) -> Self {
        self.target_blocking.push(name.into());
        self
    }

    /// Turns [`needs_target`](Self::needs_target) on.
    pub fn needing_target(self) -> Self {
        Self { needs_target: true, ..self }
    }

    /// Adds to [`shared_cooldowns`](Self::shared_cooldowns).
    pub fn with_shared_cooldown(mut self, name: impl Into<SharedCooldownId>, seconds: f64) -> Self {
        self.shared_cooldowns.insert(name, seconds);
        self
    }

    /// Sets [`lock`](Self::lock).
    pub fn with_lock(self, lock: impl Into<LockId>) -> Self {
        Self { lock: Some(lock.into()), ..self }
    }

    /// Sets [`cast_speed`](Self::cast_speed).
    pub fn with_cast_speed(self, stat: impl Into<StatId>) -> Self {
        Self { cast_speed: Some(stat.into()), ..self }
    }

    /// Lets a stat speed up Active, and bring its ticks sooner.
    pub fn with_active_speed(self, stat: impl Into<StatId>) -> Self {
        Self { active_speed: Some(stat.into()), ..self }
    }

    /// Sets [`cooldown_speed`](Self::cooldown_speed).
    pub fn with_cooldown_speed(self, stat: impl Into<StatId>) -> Self {
        Self { cooldown_speed: Some(stat.into()), ..self }
    }

    /// Sets [`input_action`](Self::input_action).
    pub fn with_input_action(self, action: impl Into<String>) -> Self {
        Self { input_action: Some(action.into()), ..self }
    }

    /// Sets [`interaction_verb`](Self::interaction_verb).
    pub fn with_interaction_verb(self, verb: impl Into<String>) -> Self {
        Self { interaction_verb: Some(verb.into()), ..self }
    }

    /// Adds to [`values`](Self::values).
    pub fn with_value(mut self, name: impl Into<ValueId>, value: impl Into<Ranked<f64>>) -> Self {
        self.values.insert(name, value.into());
        self
    }
}
