//! Saving one ability, and loading it against a definition that may have changed.

mod format_1;

use format_1::{SavedHold, SavedTimer, Section};
use zoa_conditions::ConditionId;
use zoa_stats::saving::Format;
use zoa_stats::{Anchoring, Checksum, Clock, Renames, Repair, Repaired, Since, Time};

use super::{AbilityInstance, Beat, Context, EventsOnly};
use crate::AbilityPhase::{Active, Casting, Cooldown, Idle, Recovery};
use crate::numbers::LeftToUser;
use crate::timer::Timer;
use crate::{AbilityCategory, AbilityDefinition};

/// One [`AbilityInstance`]. Its times are spans, so it loads on any clock. Reading one checks it.
#[derive(Debug, Clone, PartialEq)]
pub struct AbilityInstanceSave(format_1::AbilityInstanceSave);

impl AbilityInstanceSave {
    /// Gives the conditions that it holds the ids that they have after a patch.
    #[must_use]
    pub fn renamed(mut self, renames: &Renames) -> Self {
        for hold in &mut self.0.held {
            renames.rename(&mut hold.condition);
        }
        self
    }

    pub(crate) fn anchor(&mut self, anchoring: Anchoring) {
        for timer in self.0.timer.iter_mut().chain(&mut self.0.recharge) {
            anchoring.elapsed(&mut timer.elapsed);
        }
        anchoring.left_if_any(&mut self.0.next_tick);
        if let Some(span) = &mut self.0.since_firing {
            anchoring.elapsed(span);
        }
    }

    pub(crate) fn rank(&self) -> u32 {
        self.0.rank
    }

    #[cfg(feature = "serde")]
    pub(crate) fn phase(&self) -> crate::AbilityPhase {
        self.0.phase
    }

    /// The number of its format, for a save that holds it.
    pub(crate) fn format(&self) -> u32 {
        self.0.format.number()
    }

    fn sections(&self) -> &[Section] {
        self.0.sections.as_deref().unwrap_or_default()
    }
}

#[cfg(feature = "serde")]
zoa_stats::checked_serde!(AbilityInstanceSave);

impl AbilityInstance {
    /// Saves it.
    pub fn save(&self) -> AbilityInstanceSave {
        let now = self.now();
        let held = self.rows().zip(&self.held).map(|((condition, magnitude), &instance)| {
            SavedHold { condition: condition.clone(), magnitude, instance }
        });
        let mut sections = Vec::new();
        if self.max_charges != self.schedule().max_charges {
            sections.push(Section::MaxCharges(self.max_charges));
        }
        if self.ticks_by_marks() {
            sections.push(Section::Beat { mark: self.beat.mark, rests: self.beat.rests });
        }
        let format = Format::holding(sections.iter().map(Section::format));
        AbilityInstanceSave(format_1::AbilityInstanceSave {
            format,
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
            sections: format.sections(sections),
        })
    }

    /// A copy with all its charges, which is idle unless this is in use.
    pub(crate) fn without_waits(&self) -> Self {
        let mut copy = self.clone();
        if !self.phase.is_busy() {
            copy = Self {
                held: copy.held,
                clock: copy.clock,
                ..Self::at_rank(&self.definition, self.rank)
            };
        }
        Self { charges: copy.max_charges, recharge: None, ..copy }
    }

    /// Adds what [`save`](Self::save) would hold.
    pub(crate) fn add_to(&self, now: Time, sum: &mut Checksum) {
        sum.add((self.id(), self.rank, self.phase, self.length, self.next_tick));
        sum.add((self.charges, self.max_charges, self.unpaid, &self.held));
        sum.add(self.fired_at.map(|at| at.elapsed(now)));
        sum.add_amounts([self.power]);
        let timer = (self.phase != Idle).then_some(self.timer);
        sum.add_each(timer.into_iter().chain(self.recharge), |sum, timer| {
            sum.add((timer.work, timer.since.elapsed(now)));
            sum.add_amounts([timer.rate]);
        });
        if self.ticks_by_marks() {
            sum.add((self.beat.mark, self.beat.rests));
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
        let mut repairs = Vec::new();
        let context = &EventsOnly(&mut ());
        let mut instance = Self::fitted(definition, save, save.0.rank, now, context, &mut repairs);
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
            phase: save.0.phase,
            timer: save.0.timer.map_or(Timer::STOPPED, |timer| Timer::load(&timer, now)),
            length: save.0.length,
            recharge: save.0.recharge.map(|timer| Timer::load(&timer, now)),
            fired_at: save.0.since_firing.map(|elapsed| Since::new(now, elapsed)),
            power: save.0.power,
            unpaid: save.0.unpaid,
            clock: Clock::starting_at(now),
            ..Self::at_rank(definition, rank)
        };
        if definition.is(AbilityCategory::Passive) && it.phase != Idle {
            (it.phase, it.timer, it.length, it.unpaid) = (Idle, Timer::STOPPED, Time::ZERO, false);
            repairs.push(Repair::new(it.id(), Repaired::Stopped));
        }
        let saved_waits = it.waits();
        it.fit_timers(save);
        it.fit_charges(save, context);
        if !definition.has_speed() {
            // Nothing else would, and a stat that it no longer names may have paused it.
            it.follow_speeds(context);
        }

        let waits = it.waits();
        let changes = [
            ("rank", save.0.rank.into(), it.rank.into()),
            ("charges", save.0.charges.into(), it.charges.into()),
            ("seconds left", saved_waits[0], waits[0]),
            ("seconds to its next charge", saved_waits[1], waits[1]),
            (
                "seconds to its tick",
                Time::ZERO.after(save.0.next_tick).as_secs(),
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
        let saved = save.0.held.iter().map(|it| (&it.condition, it.magnitude));
        let fits = saved.eq(self.rows().filter(|_| holds));
        if fits {
            self.held = save.0.held.iter().map(|it| it.instance).collect();
        } else {
            context.let_go(self);
            if holds {
                self.hold_conditions(context);
            }
        }
        fits
    }

    fn fit_charges(&mut self, save: &AbilityInstanceSave, context: &impl Context) {
        for section in save.sections() {
            if let Section::MaxCharges(adjusted) = section
                && self.definition.leaves(LeftToUser::MAX_CHARGES)
            {
                self.max_charges = *adjusted;
            }
        }
        self.charges = save.0.charges.min(self.max_charges);
        let is_stuck = self.phase == Idle && self.charges == 0 && self.recharge.is_none();
        if is_stuck {
            // Or a patch that makes its recharge instant would leave it empty for good.
            self.return_untimed_charges(context);
        }
        // A time that was worked out as 0 may be longer by now, and a load must start no timer.
        let is_worked_out = self.definition.leaves(LeftToUser::CHARGE_REGEN_TIME);
        if is_stuck || !is_worked_out || self.recharge.is_some() {
            self.tend_recharge(context);
        }
        self.reschedule();
    }

    /// A time that its user works out may have been any length, and so is left as it is.
    fn fit_timers(&mut self, save: &AbilityInstanceSave) {
        let now = self.now();
        let definition = self.definition.clone();
        let (longest, part) = match self.phase {
            Idle => (Time::FOREVER, LeftToUser::empty()),
            Casting => (definition.longest(|it| it.cast), LeftToUser::CAST_TIME),
            Active => (definition.longest(|it| it.active), LeftToUser::ACTIVE_DURATION),
            Recovery => (definition.longest(|it| it.recovery), LeftToUser::RECOVERY_TIME),
            Cooldown => (definition.longest(|it| it.cooldown), LeftToUser::COOLDOWN),
        };
        let may_cut = !definition.leaves(part) || self.timer.work == Time::FOREVER;
        let is_cut = may_cut && self.timer.cut_to(longest, now);
        if is_cut {
            self.length = longest;
        }
        if let Some(timer) = &mut self.recharge
            && !definition.leaves(LeftToUser::CHARGE_REGEN_TIME)
        {
            timer.cut_to(definition.longest(|schedule| schedule.recharge), now);
        }
        if self.phase != Active || !definition.ticks() {
            return;
        }

        let beat = save.sections().iter().find_map(|section| match *section {
            Section::Beat { mark, rests } => Some(Beat { mark, rests }),
            Section::MaxCharges(_) => None,
        });
        self.next_tick = now.after(save.0.next_tick);
        match beat {
            Some(beat) if self.ticks_by_marks() && !is_cut => self.beat = beat,
            _ => {
                if !definition.leaves(LeftToUser::TICK_EVERY) || save.0.next_tick.is_none() {
                    self.next_tick = self.next_tick.min(now + definition.period());
                }
                if self.ticks_by_marks() {
                    self.mark_next_tick();
                }
            }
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

impl Timer {
    fn save(&self, now: Time) -> SavedTimer {
        SavedTimer { work: self.work.finite(), elapsed: self.since.elapsed(now), rate: self.rate }
    }

    fn load(saved: &SavedTimer, now: Time) -> Self {
        let SavedTimer { work, elapsed, rate } = *saved;
        let work = work.unwrap_or(Time::FOREVER);
        Self {
            work,
            since: Since::new(now, elapsed),
            rate,
            ends: now + (work.at_rate(rate) - elapsed),
        }
    }
}
