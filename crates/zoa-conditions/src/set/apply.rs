//! Applying and holding conditions.

use std::sync::Arc;

use zoa_stats::amount::{min, mul};
use zoa_stats::fault::MAX_COUNT;
use zoa_stats::{EventSink, Source, Time};

use super::ConditionSet;
use crate::catalog::{Known, Traits};
use crate::diminishing::Count;
use crate::instance::{Instance, Sources};
use crate::terms::{ApplicationHost, ApplicationRules, Changing, Offer, Reading};
use crate::{
    Application, ConditionEvent, ConditionEventKind, ConditionHolder, ConditionRefusal, InstanceId,
    Instances, Removal,
};

/// One application that has passed its tests.
struct Landing<'a> {
    known: Arc<Known>,
    source: &'a Source,
    duration: Time,
    defined: Time,
    magnitude: f64,
    stacks: u32,
    held: bool,
    period: Time,
    /// In place of what the definition gives.
    shield: Option<f64>,
}

impl Landing<'_> {
    fn offer(&self) -> Offer<'_> {
        Offer {
            condition: &self.known.id,
            definition: &self.known.definition,
            source: self.source,
            given: Some(self.duration),
            magnitude: self.magnitude,
            stacks: self.stacks,
            held: self.held,
        }
    }
}

impl ConditionSet {
    /// The dry run of [`apply`](Self::apply).
    ///
    /// # Errors
    /// Immune, missing, diminished or resisted, tested in that order; or a faulty application.
    pub fn check_apply(
        &self,
        application: impl Into<Application>,
        holder: &impl ConditionHolder,
    ) -> Result<(), ConditionRefusal> {
        self.check_apply_with(&application.into(), &mut Reading(holder))
    }

    /// The same, under rules that have a say in it.
    #[doc(hidden)]
    pub fn check_apply_with(
        &self,
        application: &Application,
        rules: &mut impl ApplicationRules,
    ) -> Result<(), ConditionRefusal> {
        self.test(application, false, rules).map(drop)
    }

    /// Puts a condition on: as a new instance, or by joining the one that is there.
    ///
    /// # Errors
    /// As [`check_apply`](Self::check_apply). Separate stacks land one by one until a refusal,
    /// which is an error only if none landed.
    pub fn apply(
        &mut self,
        application: impl Into<Application>,
        holder: &mut impl ConditionHolder,
        events: &mut impl EventSink<ConditionEvent>,
    ) -> Result<(), ConditionRefusal> {
        self.apply_with(&application.into(), &mut Changing(holder, events))
    }

    /// The same, for a host that has a say in it.
    #[doc(hidden)]
    pub fn apply_with(
        &mut self,
        application: &Application,
        host: &mut impl ApplicationHost,
    ) -> Result<(), ConditionRefusal> {
        let first = self.admit(application, false, host)?;
        let repeats = application.stacks / first.stacks;
        self.land(first, host);
        for _ in 1..repeats {
            let Ok(next) = self.admit(application, false, host) else { break };
            self.land(next, host);
        }
        Ok(())
    }

    /// Puts on an instance that stays until its source [lets go](Self::let_go), as a stance does.
    ///
    /// It is a single stack with no timer, and nothing joins, counts or replaces it. Of the
    /// application, only the source and the magnitude are read.
    ///
    /// # Errors
    /// Immune or missing; or a faulty application.
    pub fn hold(
        &mut self,
        application: impl Into<Application>,
        holder: &mut impl ConditionHolder,
        events: &mut impl EventSink<ConditionEvent>,
    ) -> Result<InstanceId, ConditionRefusal> {
        self.hold_with(&application.into(), &mut Changing(holder, events))
    }

    /// The same, for a host that has a say in it.
    #[doc(hidden)]
    pub fn hold_with(
        &mut self,
        application: &Application,
        host: &mut impl ApplicationHost,
    ) -> Result<InstanceId, ConditionRefusal> {
        let landing = self.admit(application, true, host)?;
        self.land(landing, host);
        Ok(InstanceId(self.made))
    }

    /// Changes an instance's magnitude, and leaves what its shield holds. Says whether it is there.
    ///
    /// # Errors
    /// If the magnitude is not finite.
    pub fn set_magnitude(
        &mut self,
        instance: InstanceId,
        magnitude: f64,
        holder: &mut impl ConditionHolder,
        events: &mut impl EventSink<ConditionEvent>,
    ) -> Result<bool, ConditionRefusal> {
        require(magnitude.is_finite(), "magnitude", magnitude)?;
        let Some(index) = self.instances.position_of(instance) else { return Ok(false) };
        self.instances[index].magnitude = magnitude;
        self.instances[index].contribute(holder);
        self.conclude(holder, events);
        Ok(true)
    }

    #[inline]
    fn admit<'a>(
        &self,
        application: &'a Application,
        held: bool,
        host: &mut impl ApplicationHost,
    ) -> Result<Landing<'a>, ConditionRefusal> {
        let landing = self.test(application, held, host)?;
        host.admit(&landing.offer(), self)?;
        Ok(landing)
    }

    fn test<'a>(
        &self,
        application: &'a Application,
        held: bool,
        rules: &mut impl ApplicationRules,
    ) -> Result<Landing<'a>, ConditionRefusal> {
        let Application { condition, source, duration, magnitude, stacks } = application;
        let known = self
            .catalog
            .known(condition)
            .ok_or_else(|| ConditionRefusal::Unknown(condition.clone()))?;
        let definition = &known.definition;
        require(magnitude.is_finite(), "magnitude", *magnitude)?;
        require((1..=MAX_COUNT).contains(stacks), "stacks", f64::from(*stacks))?;
        let given = duration.map(Time::try_from_secs).transpose();
        let given =
            given.map_err(|time| ConditionRefusal::Invalid { key: "duration", value: time.0 })?;

        let shelters = |other: &Known| known.matches_any(&other.definition.immune_to);
        if self.instances.may_have(Traits::GIVES_IMMUNITY)
            && let Some((_, shelter)) =
                self.instances.of_conditions(shelters).find(|(_, it)| it.in_force)
        {
            return Err(ConditionRefusal::Immune { by: shelter.known.id.clone() });
        }
        if let Some(required) = definition.requires.iter().find(|name| !self.has(name)) {
            return Err(ConditionRefusal::Missing { required: required.clone() });
        }
        let stacks = if held || definition.instances == Instances::Separate { 1 } else { *stacks };
        let magnitude = *magnitude;
        let offer =
            Offer { condition: &known.id, definition, source, given, magnitude, stacks, held };
        let terms = rules.terms(&offer, self);
        let duration = if held {
            Time::FOREVER
        } else {
            self.duration_of(known, given.unwrap_or(known.duration), terms.seconds, rules)?
        };
        Ok(Landing {
            known: Arc::clone(known),
            source,
            duration,
            defined: if given.is_some() { Time::ZERO } else { known.duration },
            magnitude: terms.magnitude.unwrap_or(magnitude),
            stacks,
            held,
            period: terms.period.unwrap_or(known.period),
            shield: terms.shield,
        })
    }

    /// The time that the instance will have left once an offer of so many seconds has landed.
    #[doc(hidden)]
    pub fn time_left_after(&self, offer: &Offer<'_>, seconds: f64) -> Time {
        let Some(known) = self.catalog.known(offer.condition) else { return Time::ZERO };
        let diminished = self.diminishing_step(known).unwrap_or(0.0);
        let mut left = Time::saturating_from_secs(mul(seconds, diminished));
        if let Some(joined) = offer.joins(self) {
            left = known.definition.reapply.time_left(joined.time_left(), left);
        }
        left.min(known.max_duration)
    }

    fn diminishing_step(&self, known: &Known) -> Result<f64, ConditionRefusal> {
        let Some(category) = &known.definition.diminishing else { return Ok(1.0) };
        let count = self.counts.get(category);
        let steps = self.catalog.diminishing().get(category).map_or(&[][..], |it| &it.steps);
        steps.get(count.map_or(0, |count| count.landed as usize)).copied().ok_or_else(|| {
            let time_left = count.map_or(Time::FOREVER, |count| count.resets - self.now());
            ConditionRefusal::Diminished { category: category.clone(), time_left }
        })
    }

    fn duration_of(
        &self,
        known: &Known,
        full: Time,
        worked_out: Option<f64>,
        rules: &impl ApplicationRules,
    ) -> Result<Time, ConditionRefusal> {
        let diminished = self.diminishing_step(known)?;
        let duration = match worked_out {
            Some(seconds) => {
                Time::saturating_from_secs(min(mul(seconds, diminished), Time::LIMIT.as_secs()))
            }
            None => {
                let stat = known.definition.duration_stat.as_ref();
                let factor = stat.and_then(|stat| rules.stat(stat, self)).unwrap_or(1.0);
                full.scaled(mul(factor, diminished))
            }
        };
        if duration < Time::MILLISECOND {
            return Err(ConditionRefusal::Resisted { duration });
        }
        Ok(duration)
    }

    fn land(&mut self, landing: Landing<'_>, host: &mut impl ApplicationHost) {
        let Landing { known, source, .. } = &landing;
        let definition = &known.definition;
        if !definition.removes.is_empty() {
            let (holder, events) = host.parts();
            let goes = |it: &Instance| {
                it.known.id != known.id && it.known.matches_any(&definition.removes)
            };
            self.remove_where(Removal::Dispelled, goes, holder, events);
            self.decide_force(holder);
        }

        let offer = landing.offer();
        let is_kin = |it: &Instance| offer.is_kin(it);
        let (joined, present) = self.find_kin(&landing);
        let is_full = present + landing.stacks > definition.max_stacks;
        if is_full && let Some(overflow) = &definition.overflow {
            let application = Application::new(overflow).with_source(*source);
            if let Ok(next) = self.admit(&application, false, host) {
                let (holder, events) = host.parts();
                self.remove_where(Removal::Overflowed, is_kin, holder, events);
                self.decide_force(holder);
                return self.land(next, host);
            }
        }

        let (holder, events) = host.parts();
        if is_full && definition.instances == Instances::Separate {
            let kin =
                self.instances.of_conditions(|other| other.is(known)).filter(|(_, it)| is_kin(it));
            if let Some((shortest, _)) = kin.min_by_key(|(_, it)| it.ends) {
                self.retire(shortest, Removal::Replaced, holder, events);
            }
        }
        self.count_landing(&landing);
        let index = self.join_or_make(joined, &landing, events);
        self.instances[index].contribute(holder);
        self.conclude(holder, events);

        if joined.is_none()
            && definition.tick_on_apply
            && let Some(newest) = self.instances.iter().next_back().filter(|it| it.in_force)
        {
            events.raise(newest.tick(1.0, self.now()));
        }
    }

    /// The position of the instance that it would join, and the stacks that count towards its `max_stacks`.
    fn find_kin(&self, landing: &Landing<'_>) -> (Option<usize>, u32) {
        let known = &landing.known;
        if landing.held {
            return (None, 0);
        }
        if known.definition.instances == Instances::Separate {
            // Each is a single stack.
            return (None, self.instances.count_unheld(known));
        }
        let offer = landing.offer();
        let mut first = None;
        let mut stacks = 0;
        for (index, instance) in self.instances.of_conditions(|other| other.is(known)) {
            if offer.is_kin(instance) {
                first = first.or(Some(index));
                stacks += instance.stacks;
            }
        }
        (first, stacks)
    }

    fn count_landing(&mut self, landing: &Landing<'_>) {
        if let Some(category) =
            landing.known.definition.diminishing.as_ref().filter(|_| !landing.held)
        {
            let landed =
                self.counts.get(category).map_or(0, |count| count.landed).saturating_add(1);
            self.counts.insert(category, Count { landed, resets: Time::FOREVER });
            self.find_next_reset();
        }
    }

    fn join_or_make(
        &mut self,
        joined: Option<usize>,
        landing: &Landing<'_>,
        events: &mut impl EventSink<ConditionEvent>,
    ) -> usize {
        let (now, definition) = (self.now(), &landing.known.definition);
        let index = joined.unwrap_or_else(|| self.make(landing));
        if joined.is_some() {
            self.instances.add_source(index, landing.source);
        }
        let instance = &mut self.instances[index];
        let mut left = landing.duration;
        if joined.is_some() {
            left = definition.reapply.time_left(instance.ends - now, left);
            instance.magnitude =
                definition.keep_magnitude.pick(instance.magnitude, landing.magnitude);
            instance.set_period(landing.period, now);
        }
        instance.stacks = (instance.stacks + landing.stacks).min(definition.max_stacks);
        (instance.duration, instance.defined) = (landing.duration, landing.defined);
        match landing.shield {
            Some(shield) => instance.shield = shield,
            None => instance.refill_shield(),
        }
        if !landing.held {
            instance.set_timer(left, now);
        }

        let (source, stacks, time_left) =
            (landing.source.clone(), instance.stacks, instance.ends - now);
        let kind = match joined {
            Some(_) => ConditionEventKind::Reapplied { source, stacks, time_left },
            None => ConditionEventKind::Applied { source, stacks, time_left },
        };
        events.raise(instance.event(kind, now));
        index
    }

    /// Adds an endless instance with no stacks yet.
    fn make(&mut self, landing: &Landing<'_>) -> usize {
        self.made += 1;
        self.instances.push(Instance {
            id: InstanceId(self.made),
            known: Arc::clone(&landing.known),
            sources: Sources::from_buf([landing.source.clone()]),
            stacks: 0,
            magnitude: landing.magnitude,
            shield: 0.0,
            ends: Time::FOREVER,
            length: Time::FOREVER,
            duration: Time::FOREVER,
            beat: self.now() + landing.period,
            beat_length: landing.period,
            period: landing.period,
            defined: Time::FOREVER,
            held: landing.held,
            in_force: true,
            reported_in_force: true,
            is_gone: false,
        })
    }
}

fn require(holds: bool, key: &'static str, value: f64) -> Result<(), ConditionRefusal> {
    if holds { Ok(()) } else { Err(ConditionRefusal::Invalid { key, value }) }
}
