mod builder;
mod review;

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

pub use builder::AbilityDefinitionBuilder;
use zoa_stats::{AsId, Faults, Source, Time};

use crate::cost::Bill;
use crate::numbers::{AbilityNumber, LeftToUser};
use crate::{AbilityCategory, AbilityId, AbilityTiming, kind};

/// An ability that has been checked and cannot change. Cloning it is cheap.
///
/// Its keys read as the fields of [`AbilityDefinitionBuilder`], such as `definition.costs`.
#[derive(Clone)]
pub struct AbilityDefinition(Arc<Checked>);

struct Checked {
    keys: AbilityDefinitionBuilder,
    /// One for each rank, and never empty.
    schedules: Vec<Schedule>,
    period: Time,
    /// Those that are paid once, and those that are paid at each tick.
    bills: [Vec<Bill>; 2],
}

/// A timing as the machine runs it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Schedule {
    pub(crate) cast: Time,
    pub(crate) active: Time,
    pub(crate) recovery: Time,
    pub(crate) cooldown: Time,
    pub(crate) recharge: Time,
    pub(crate) max_charges: u32,
}

impl AbilityDefinition {
    /// Starts describing an instant ability with no times and no costs.
    pub fn builder(id: impl Into<AbilityId>) -> AbilityDefinitionBuilder {
        AbilityDefinitionBuilder::default().with_id(id)
    }

    /// Its description, to change and build again.
    pub fn to_builder(&self) -> AbilityDefinitionBuilder {
        self.0.keys.clone()
    }

    /// What players see it called: its name, or else its id.
    pub fn display_name(&self) -> &str {
        if self.name.is_empty() { self.id.as_str() } else { &self.name }
    }

    /// How many ranks it has: the length of its longest list.
    #[inline]
    pub fn ranks(&self) -> u32 {
        self.0.schedules.len() as u32
    }

    /// One of the game's own numbers, at a rank.
    pub fn value(&self, name: impl AsId<kind::Value>, rank: u32) -> Option<f64> {
        self.values.get(name).map(|value| value.at(rank))
    }

    /// Whether it ticks while it is Active.
    #[inline]
    pub fn ticks(&self) -> bool {
        self.0.period != Time::FOREVER
    }

    /// The source of the conditions that it puts on its user.
    #[inline]
    pub fn source(&self) -> Source {
        Source::Ability(self.id.cast())
    }

    /// The rank must be one that it has.
    #[inline]
    pub(crate) fn schedule(&self, rank: u32) -> &Schedule {
        &self.0.schedules[rank as usize - 1]
    }

    /// The longest that one of its times is at any rank.
    pub(crate) fn longest(&self, time: impl Fn(&Schedule) -> Time) -> Time {
        self.0.schedules.iter().map(time).max().unwrap_or_default()
    }

    pub(crate) fn clamp_rank(&self, rank: u32) -> u32 {
        rank.clamp(1, self.ranks())
    }

    #[inline]
    pub(crate) fn bills(&self, per_tick: bool) -> &[Bill] {
        &self.0.bills[usize::from(per_tick)]
    }

    /// Whether it has a speed, or anything else that must follow its user's stats.
    #[inline]
    pub(crate) fn has_speed(&self) -> bool {
        self.cast_speed.is_some()
            || self.cooldown_speed.is_some()
            || self.active_speed.is_some()
            || self.leaves(LeftToUser::MAX_CHARGES)
    }

    #[inline(always)]
    pub(crate) fn leaves(&self, part: LeftToUser) -> bool {
        self.left_to_user.contains(part)
    }

    /// One of its times, as it is written. The rank must be one that it has.
    #[inline(always)]
    pub(crate) fn written_time(&self, number: AbilityNumber<'_>, rank: u32) -> Time {
        match number {
            AbilityNumber::CastTime => self.schedule(rank).cast,
            AbilityNumber::ActiveDuration => self.schedule(rank).active,
            AbilityNumber::RecoveryTime => self.schedule(rank).recovery,
            AbilityNumber::Cooldown => self.schedule(rank).cooldown,
            AbilityNumber::ChargeRegenTime => self.schedule(rank).recharge,
            AbilityNumber::TickEvery => self.period(),
            AbilityNumber::SharedCooldown(cooldown) => Time::saturating_from_secs(
                self.shared_cooldowns.get(cooldown).map_or(0.0, |it| *it),
            ),
            AbilityNumber::MaxCharges | AbilityNumber::Cost { .. } => Time::ZERO,
        }
    }

    #[inline]
    pub(crate) fn period(&self) -> Time {
        self.0.period
    }

    #[inline]
    pub(crate) fn is(&self, category: AbilityCategory) -> bool {
        self.category == category
    }
}

impl AbilityDefinitionBuilder {
    /// Checks it and builds it.
    ///
    /// # Errors
    /// Every fault in it.
    pub fn build(self) -> Result<AbilityDefinition, Faults> {
        Faults::collect(|review| {
            review.key("id").id(&self.id);
            self.review(review);
        })?;
        let schedule = |rank| Schedule::new(self.timing(rank), self.category);
        let schedules = (1..=self.longest_list()).map(schedule).collect();
        let period = self.seconds_per_tick().map_or(Time::FOREVER, Time::saturating_from_secs);
        let bills = [false, true].map(|per_tick| Bill::all(&self.costs, per_tick));
        Ok(AbilityDefinition(Arc::new(Checked { keys: self, schedules, period, bills })))
    }
}

impl Schedule {
    fn new(timing: AbilityTiming, category: AbilityCategory) -> Self {
        let time = Time::saturating_from_secs;
        let (cast, active, recovery) = match category {
            AbilityCategory::Toggle => (Time::ZERO, Time::FOREVER, Time::ZERO),
            _ => (time(timing.cast_time), time(timing.active_duration), time(timing.recovery_time)),
        };
        let (cooldown, recharge) = (time(timing.cooldown), time(timing.charge_regen_time));
        Self { cast, active, recovery, cooldown, recharge, max_charges: timing.max_charges }
    }
}

impl Deref for AbilityDefinition {
    type Target = AbilityDefinitionBuilder;

    #[inline]
    fn deref(&self) -> &AbilityDefinitionBuilder {
        &self.0.keys
    }
}

impl From<AbilityDefinition> for AbilityDefinitionBuilder {
    fn from(definition: AbilityDefinition) -> Self {
        definition.to_builder()
    }
}

impl PartialEq for AbilityDefinition {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.keys == other.0.keys
    }
}

impl fmt::Debug for AbilityDefinition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AbilityDefinition").field(&self.id).finish()
    }
}
