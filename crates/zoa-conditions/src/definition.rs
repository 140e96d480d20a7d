use zoa_stats::fault::Review;
#[cfg(feature = "schemars")]
use zoa_stats::keys::key;
use zoa_stats::tags::MAX_DOTS;
use zoa_stats::{GroupId, IdMap, ResourceId, StatId, StatModifier, Time};

use crate::{ConditionId, ConditionName, DiminishingId, Expire, Instances, KeepMagnitude, Reapply};

/// The definition of a buff, a debuff or a state. A [`ConditionCatalog`](crate::ConditionCatalog)
/// checks it. Times are in seconds.
///
/// ```
/// use zoa_conditions::{ConditionDefinition, Instances};
///
/// let poison = ConditionDefinition::lasting(10.0)
///     .with_tag("nature.poison")
///     .with_instances(Instances::PerSource)
///     .with_max_stacks(3)
///     .with_tick_every(1.0)
///     .with_tick_damage(2.0);
/// ```
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct ConditionDefinition {
    /// What players see it called.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("Identity")))]
    pub name: String,
    /// A line for tooltips.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("Identity")))]
    pub about: String,
    /// Further names that it answers to. `cc.stun` also answers to `cc`.
    #[cfg_attr(feature = "schemars", schemars(transform = key().own_names().shown_in("Identity")))]
    pub tags: Vec<ConditionName>,
    /// How many seconds it lasts. Left out, it is endless.
    #[cfg_attr(feature = "schemars", schemars(transform = key().period().shown_in("Time and stacks")))]
    pub duration: Option<f64>,
    /// A stat of the holder that multiplies the duration of each application.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("Time and stacks")))]
    pub duration_stat: Option<StatId>,
    /// What each stack gives while it is in force.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("What it gives")))]
    pub modifiers: Vec<StatModifier>,
    /// How many instances a holder can have.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("Time and stacks")))]
    pub instances: Instances,
    /// The cap on an instance's stacks, or on the number of separate instances.
    #[cfg_attr(feature = "schemars", schemars(transform = key().count().shown_in("Time and stacks")))]
    pub max_stacks: u32,
    /// What applying it again does to the time left.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("Time and stacks")))]
    pub reapply: Reapply,
    /// Caps the seconds left after any application.
    #[cfg_attr(feature = "schemars", schemars(transform = key().period().folded_in("Time and stacks")))]
    pub max_duration: Option<f64>,
    /// Which magnitude it keeps when it is applied again.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("Time and stacks")))]
    pub keep_magnitude: KeepMagnitude,
    /// What it loses when its time runs out.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("Time and stacks")))]
    pub expire: Expire,
    /// What it turns into when it is pushed past `max_stacks`.
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("applies").folded_in("Time and stacks")))]
    pub overflow: Option<ConditionId>,
    /// The seconds between ticks.
    #[cfg_attr(feature = "schemars", schemars(transform = key().period().shown_in("Ticks")))]
    pub tick_every: Option<f64>,
    /// Whether a new instance also ticks at once.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("Ticks")))]
    pub tick_on_apply: bool,
    /// Whether expiring between beats gives a last, smaller tick.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("Ticks")))]
    pub partial_tick: bool,
    /// The damage of a tick, for each stack at magnitude 1.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("Ticks")))]
    pub tick_damage: f64,
    /// What a tick restores, for each stack at magnitude 1.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("Ticks")))]
    pub tick_restore: IdMap<zoa_stats::kind::Resource, f64>,
    /// Each must be in force, or an application is refused.
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("needs").folded_in("With other conditions")))]
    pub requires: Vec<ConditionName>,
    /// What cannot land on the holder as long as this is in force.
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("blocks").shown_in("With other conditions")))]
    pub immune_to: Vec<ConditionName>,
    /// Other conditions that this clears from the holder as it lands.
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("removes").shown_in("With other conditions")))]
    pub removes: Vec<ConditionName>,
    /// Other conditions whose presence on the holder suppresses this one.
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("is_stopped_by").inverse("blocks").shown_in("With other conditions")))]
    pub suppressed_by: Vec<ConditionName>,
    /// Of a group's instances, one is in force: by priority, then magnitude, then the newest.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("With other conditions")))]
    pub group: Option<GroupId>,
    /// Its rank in its group.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("With other conditions")))]
    pub priority: i32,
    /// Its category of diminishing returns.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("Time and stacks")))]
    pub diminishing: Option<DiminishingId>,
    /// Whether damage to the holder removes it.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("With other conditions")))]
    pub break_on_damage: bool,
    /// Makes it a shield, which each application refills to this × stacks × magnitude.
    #[cfg_attr(feature = "schemars", schemars(transform = key().at_least(0.0).folded_in("What it gives")))]
    pub absorb: Option<f64>,
}

impl Default for ConditionDefinition {
    fn default() -> Self {
        Self::endless()
    }
}

impl ConditionDefinition {
    /// A condition that stays until it is removed.
    pub fn endless() -> Self {
        Self {
            name: String::new(),
            about: String::new(),
            tags: Vec::new(),
            duration: None,
            duration_stat: None,
            modifiers: Vec::new(),
            instances: Instances::One,
            max_stacks: 1,
            reapply: Reapply::Reset,
            max_duration: None,
            keep_magnitude: KeepMagnitude::Newest,
            expire: Expire::All,
            overflow: None,
            tick_every: None,
            tick_on_apply: false,
            partial_tick: false,
            tick_damage: 0.0,
            tick_restore: IdMap::new(),
            requires: Vec::new(),
            immune_to: Vec::new(),
            removes: Vec::new(),
            suppressed_by: Vec::new(),
            group: None,
            priority: 0,
            diminishing: None,
            break_on_damage: false,
            absorb: None,
        }
    }

    /// A condition that lasts this many seconds.
    pub fn lasting(seconds: f64) -> Self {
        Self { duration: Some(seconds), ..Self::endless() }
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
    pub fn with_tag(mut self, tag: impl Into<ConditionName>) -> Self {
        self.tags.push(tag.into());
        self
    }

    /// Sets [`duration_stat`](Self::duration_stat).
    pub fn with_duration_stat(self, stat: impl Into<StatId>) -> Self {
        Self { duration_stat: Some(stat.into()), ..self }
    }

    /// Adds to [`modifiers`](Self::modifiers).
    pub fn with_modifier(mut self, modifier: StatModifier) -> Self {
        self.modifiers.push(modifier);
        self
    }

    /// Sets [`instances`](Self::instances).
    pub fn with_instances(self, instances: Instances) -> Self {
        Self { instances, ..self }
    }

    /// Sets [`max_stacks`](Self::max_stacks).
    pub fn with_max_stacks(self, max_stacks: u32) -> Self {
        Self { max_stacks, ..self }
    }

    /// Sets [`reapply`](Self::reapply).
    pub fn with_reapply(self, reapply: Reapply) -> Self {
        Self { reapply, ..self }
    }

    /// Sets [`max_duration`](Self::max_duration).
    pub fn with_max_duration(self, seconds: f64) -> Self {
        Self { max_duration: Some(seconds), ..self }
    }

    /// Sets [`keep_magnitude`](Self::keep_magnitude).
    pub fn with_keep_magnitude(self, keep_magnitude: KeepMagnitude) -> Self {
        Self { keep_magnitude, ..self }
    }

    /// Sets [`expire`](Self::expire).
    pub fn with_expire(self, expire: Expire) -> Self {
        Self { expire, ..self }
    }

    /// Sets [`overflow`](Self::overflow).
    pub fn with_overflow(self, condition: impl Into<ConditionId>) -> Self {
        Self { overflow: Some(condition.into()), ..self }
    }

    /// Sets [`tick_every`](Self::tick_every).
    pub fn with_tick_every(self, seconds: f64) -> Self {
        Self { tick_every: Some(seconds), ..self }
    }

    /// Turns [`tick_on_apply`](Self::tick_on_apply) on.
    pub fn with_tick_on_apply(self) -> Self {
        Self { tick_on_apply: true, ..self }
    }

    /// Turns [`partial_tick`](Self::partial_tick) on.
    pub fn with_partial_tick(self) -> Self {
        Self { partial_tick: true, ..self }
    }

    /// Sets [`tick_damage`](Self::tick_damage).
    pub fn with_tick_damage(self, tick_damage: f64) -> Self {
        Self { tick_damage, ..self }
    }

    /// Adds to [`tick_restore`](Self::tick_restore).
    pub fn with_tick_restore(mut self, resource: impl Into<ResourceId>, amount: f64) -> Self {
        self.tick_restore.insert(resource, amount);
        self
    }

    /// Adds to [`requires`](Self::requires).
    pub fn requiring(mut self, name: impl Into<ConditionName>) -> Self {
        self.requires.push(name.into());
        self
    }

    /// Adds to [`immune_to`](Self::immune_to).
    pub fn with_immunity_to(mut self, name: impl Into<ConditionName>) -> Self {
        self.immune_to.push(name.into());
        self
    }

    /// Adds to [`removes`](Self::removes).
    pub fn removing(mut self, name: impl Into<ConditionName>) -> Self {
        self.removes.push(name.into());
        self
    }

    /// Adds to [`suppressed_by`](Self::suppressed_by).
    pub fn with_suppressor(mut self, name: impl Into<ConditionName>) -> Self {
        self.suppressed_by.push(name.into());
        self
    }

    /// Sets [`group`](Self::group) and [`priority`](Self::priority).
    pub fn with_group(self, group: impl Into<GroupId>, priority: i32) -> Self {
        Self { group: Some(group.into()), priority, ..self }
    }

    /// Sets [`diminishing`](Self::diminishing).
    pub fn with_diminishing(self, category: impl Into<DiminishingId>) -> Self {
        Self { diminishing: Some(category.into()), ..self }
    }

    /// Turns [`break_on_damage`](Self::break_on_damage) on.
    pub fn with_break_on_damage(self) -> Self {
        Self { break_on_damage: true, ..self }
    }

    /// Sets [`absorb`](Self::absorb).
    pub fn with_absorb(self, amount: f64) -> Self {
        Self { absorb: Some(amount), ..self }
    }

    /// Records the faults that it has by itself.
    pub(crate) fn review(&self, review: &Review<'_>) {
        review.each("tags", &self.tags, |at, tag| {
            at.id(tag);
            if tag.as_str().matches('.').count() > MAX_DOTS {
                at.error(format!("has more dots than the limit of {MAX_DOTS}"));
            }
        });
        for (key, seconds) in [
            ("duration", self.duration),
            ("max_duration", self.max_duration),
            ("tick_every", self.tick_every),
        ] {
            seconds.inspect(|seconds| review.key(key).seconds(*seconds, Time::MILLISECOND));
        }
        self.duration_stat.iter().for_each(|stat| review.key("duration_stat").id(stat));
        self.group.iter().for_each(|group| review.key("group").id(group));
        review.key("max_stacks").count(self.max_stacks, 1);
        review.key("tick_damage").finite(self.tick_damage);
        if self.tick_damage < 0.0 {
            let message = "damage below 0 does nothing: to heal, use `tick_restore`";
            review.key("tick_damage").warn("negative-amount", message);
        }
        review.key("absorb").not_negative(self.absorb.unwrap_or(0.0));
        review.key("tick_restore").amounts(&self.tick_restore);
        review.each("modifiers", &self.modifiers, |at, it| it.review_as_lent("condition", at));
        let has_amounts = self.tick_damage != 0.0 || !self.tick_restore.is_empty();
        if self.tick_every.is_none() && (self.partial_tick || (has_amounts && !self.tick_on_apply))
        {
            review
                .key("tick_every")
                .warn("no-tick", "is missing, so this condition's beat never comes: set it");
        }
    }

    /// The lists of names that it tests, by key.
    pub(crate) fn name_lists(&self) -> [(&'static str, &[ConditionName]); 4] {
        [
            ("requires", &self.requires),
            ("immune_to", &self.immune_to),
            ("removes", &self.removes),
            ("suppressed_by", &self.suppressed_by),
        ]
    }
}
