//! Saving one ability, and loading it against a definition that may have changed.

use zoa_conditions::{ConditionId, InstanceId};
use zoa_stats::saving::Format;
use zoa_stats::{Clock, Repair, Repaired, Since, Time};

use super::{AbilityInstance, Context, EventsOnly};
use crate::AbilityPhase::{self, Active, Casting, Cooldown, Idle, Recovery};
use crate::timer::{SavedTimer, Timer};
use crate::{AbilityCategory, AbilityDefinition};

/// One [`AbilityInstance`]. Its times are spans, so it loads on any clock. Reading one checks it.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(remote = "Self", deny_unknown_fields))]
pub struct AbilityInstanceSave {
    format: Format,
    pub(crate) rank: u32,
    pub(crate) phase: AbilityPhase,
    #[cfg_attr(feature = "serde", serde(with = "Option"))]
    timer: Option<SavedTimer>,
    length: Time,
    charges: u32,
    unpaid: bool,
    #[cfg_attr(feature = "serde", serde(with = "Option"))]
    recharge: Option<SavedTimer>,
    #[cfg_attr(feature = "serde", serde(with = "Option"))]
    next_tick: Option<Time>,
    #[cfg_attr(feature = "serde", serde(with = "Option"))]
    since_firing: Option<Time>,
    power: f64,
    held: Vec<SavedHold>,
}

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
struct SavedHold {
    condition: ConditionId,
    magnitude: f64,
    /// `None` if it could not land.
    #[cfg_attr(feature = "serde", serde(with = "Option"))]
    instance: Option<InstanceId>,
}

#[cfg(feature = "serde")]
zoa_stats::checked_serde!(AbilityInstanceSave);

#[cfg(feature = "serde")]
impl AbilityInstanceSave {
    fn review(&self, review: &zoa_stats::fault::Review<'_>) {
        let is_rank = (1..=crate::MAX_RANKS).contains(&self.rank);
        review.key("rank").require(is_rank, "from 1 to the limit of 10,000", self.rank.into());
        review.key("charges").count(self.charges, 0);
        review.key("power").require((0.0..=1.0).contains(&self.power), "from 0 to 1", self.power);
        for (key, timer) in [("timer", self.timer), ("recharge", self.recharge)] {
            timer.inspect(|timer| review.key(key).key("rate").not_negative(timer.rate));
        }
        if self.timer.is_none() != (self.phase == Idle) {
            review.key("timer").error("must be null in the phase idle, and only there");
        }
        if self.unpaid && self.phase != Casting {
            review.key("unpaid").error("must be false outside the phase casting");
        }
        review.each("held", &self.held, |at, it| at.key("magnitude").finite(it.magnitude));
    }
}

impl AbilityInstance {
    /// Saves it.
    pub fn save(&self) -> AbilityInstanceSave {
        let now = self.now();
        let held = self.rows().zip(&self.held).map(|((condition, magnitude), &instance)| {
            SavedHold { condition: condition.clone(), magnitude, instance }
        });
        AbilityInstanceSave {
            format: Format,
            rank: self.rank,
            phase: self.phase,
            timer: (self.phase != Idle).then(|| self.timer.save(now)),
            length: self.length,
            charges: self.charges,
            unpaid: self.unpaid,
            recharge: self.recharge.map(|timer| timer.save(now)),
            next_tick: (self.next_tick - now).finite(),
            since_firing: self.fired_at.map(|at| at.elapsed(now)),
            power: self.power,
            held: held.collect(),
        }
    }

    /// Loads a save onto a clock that reads `now`, and reports what no longer fitted the definition.
    ///
    /// A running timer goes on, but is cut to the longest that its phase now lasts at any rank.
    pub fn load(
        definition: &AbilityDefinition,
        save: &AbilityInstanceSave,
        now: Time,
    ) -> (Self, Vec<Repair>) {
        let (mut repairs, context) = (Vec::new(), &EventsOnly(&mut ()));
        let mut instance = Self::fitted(definition, save, save.rank, now, context, &mut repairs);
        instance.follow_speeds(context);
        (instance, repairs)
    }

    pub(crate) fn fitted(
        definition: &AbilityDefinition,
        save: &AbilityInstanceSave,
        rank: u32,
        now: Time,
        context: &impl Context,
        repairs: &mut Vec<Repair>,
    ) -> Self {
        let mut it = Self {
            phase: save.phase,
            timer: save.timer.map_or(Timer::STOPPED, |timer| Timer::load(&timer, now)),
            length: save.length,
            recharge: save.recharge.map(|timer| Timer::load(&timer, now)),
            fired_at: save.since_firing.map(|elapsed| Since::new(now, elapsed)),
            power: save.power,
            unpaid: save.unpaid,
            clock: Clock::starting_at(now),
            ..Self::at_rank(definition, rank)
        };
        if definition.is(AbilityCategory::Passive) && it.phase != Idle {
            (it.phase, it.timer, it.length, it.unpaid) = (Idle, Timer::STOPPED, Time::ZERO, false);
            repairs.push(Repair::new(it.id(), Repaired::Stopped));
        }
        let saved_waits = it.waits();
        it.fit_timers(save);
        it.charges = save.charges.min(it.max_charges());
        if it.phase == Idle && it.charges == 0 && it.recharge.is_none() {
            // Or a patch that makes its recharge instant would leave it empty for good.
            it.return_untimed_charges();
        }
        it.tend_recharge(context);
        if !definition.has_speed() {
            // Nothing else would, and a stat that it no longer names may have paused it.
            it.follow_speeds(context);
        }

        let waits = it.waits();
        let changes = [
            ("rank", save.rank.into(), it.rank.into()),
            ("charges", save.charges.into(), it.charges.into()),
            ("seconds left", saved_waits[0], waits[0]),
            ("seconds to its next charge", saved_waits[1], waits[1]),
            (
                "seconds to its tick",
                Time::ZERO.after(save.next_tick).as_secs(),
                (it.next_tick - now).as_secs(),
            ),
        ];
        repairs.extend(
            changes
                .into_iter()
                .filter_map(|(what, from, to)| Repair::changed(it.id(), what, from, to)),
        );
        it
    }

    /// Keeps the conditions that it held if it would still hold just those, and says whether it did.
    pub(crate) fn fit_held(
        &mut self,
        save: &AbilityInstanceSave,
        context: &mut impl Context,
    ) -> bool {
        let is_passive = self.definition.is(AbilityCategory::Passive);
        let holds = !self.silent && (is_passive || self.phase == Active);
        let saved = save.held.iter().map(|it| (&it.condition, it.magnitude));
        let fits = saved.eq(self.rows().filter(|_| holds));
        if fits {
            self.held = save.held.iter().map(|it| it.instance).collect();
        } else {
            context.let_go(&self.definition);
            if holds {
                self.hold_conditions(context);
            }
        }
        fits
    }

    fn fit_timers(&mut self, save: &AbilityInstanceSave) {
        let (now, phase, period) = (self.now(), self.phase, self.definition.period());
        let longest = self.definition.longest(|schedule| match phase {
            Idle => Time::FOREVER,
            Casting => schedule.cast,
            Active => schedule.active,
            Recovery => schedule.recovery,
            Cooldown => schedule.cooldown,
        });
        if self.timer.cut_to(longest, now) {
            self.length = longest;
        }
        if let Some(timer) = &mut self.recharge {
            timer.cut_to(self.definition.longest(|schedule| schedule.recharge), now);
        }
        if phase == Active && self.definition.ticks() {
            self.next_tick = now.after(save.next_tick).min(now + period);
        }
    }

    fn waits(&self) -> [f64; 2] {
        [self.time_left(), self.recharge_left().unwrap_or(Time::FOREVER)].map(Time::as_secs)
    }

    fn rows(&self) -> impl Iterator<Item = (&ConditionId, f64)> {
        let rows = self.definition.held_conditions.iter();
        rows.map(|row| (&row.id, row.magnitude.as_ref().map_or(1.0, |it| it.at(self.rank))))
    }
}
