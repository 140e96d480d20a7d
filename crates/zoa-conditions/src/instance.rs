use std::sync::Arc;

use smallvec::SmallVec;
use zoa_stats::amount::{max, mul};
use zoa_stats::{AsId, Contribution, Layer, ScaledModifier, Source, Time};

use crate::catalog::Known;
use crate::{
    ConditionDefinition, ConditionEvent, ConditionEventKind, ConditionHolder, ConditionId, Expire,
    Tick, kind,
};

/// The most sources that an instance with a timer remembers.
const MAX_SOURCES: usize = 1000;

/// So many of the newest sources are never forgotten, and nor is the oldest.
const RECENT_SOURCES: usize = 15;

/// Tells one instance from the others of its holder. An older one has a lower id.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct InstanceId(pub(crate) u64);

impl InstanceId {
    /// Newer than any instance.
    pub(crate) const NONE: Self = Self(u64::MAX);

    /// Where its modifiers count as added.
    #[doc(hidden)]
    pub fn serial(self) -> u64 {
        self.0
    }

    #[inline]
    pub(crate) fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// Oldest first.
pub(crate) type Sources = SmallVec<[Source; 1]>;

// In this order, so that looking through a list reads one cache line of each.
#[derive(Debug, Clone)]
#[repr(C)]
pub(crate) struct Instance {
    pub(crate) ends: Time,
    /// It falls behind while the instance is suppressed, since a silent beat must cost nothing.
    pub(crate) beat: Time,
    pub(crate) in_force: bool,
    /// What the events so far have said of `in_force`.
    pub(crate) reported_in_force: bool,
    pub(crate) held: bool,
    /// It has been removed, and is only a gap in its list.
    pub(crate) is_gone: bool,
    pub(crate) stacks: u32,
    pub(crate) known: Arc<Known>,
    pub(crate) id: InstanceId,
    pub(crate) magnitude: f64,
    /// From the beat before to that one. It differs from `period` only just after that has changed.
    pub(crate) beat_length: Time,
    /// From that beat to the next. The definition's, unless the last application changed it.
    pub(crate) period: Time,
    /// Never empty.
    pub(crate) sources: Sources,
    pub(crate) shield: f64,
    /// The time left when its timer was last set, for a bar.
    pub(crate) length: Time,
    /// The last application's duration, which losing a stack starts again.
    pub(crate) duration: Time,
    /// What the definition gave as that duration; no time if the application gave its own.
    pub(crate) defined: Time,
}

impl Instance {
    #[inline]
    pub(crate) fn definition(&self) -> &ConditionDefinition {
        &self.known.definition
    }

    #[inline]
    pub(crate) fn due(&self) -> Time {
        if self.in_force { self.ends.min(self.beat) } else { self.ends }
    }

    #[inline]
    pub(crate) fn set_timer(&mut self, left: Time, now: Time) {
        let left = left.min(self.known.max_duration);
        if now + left != self.ends {
            (self.ends, self.length) = (now + left, left);
        }
    }

    /// Makes a source the newest.
    pub(crate) fn add_source(&mut self, source: &Source) {
        self.sources.retain(|other| other != source);
        self.sources.push(source.clone());
        // An endless instance lasts for as long as any of its sources, so it needs them all.
        if self.sources.len() > MAX_SOURCES && self.ends != Time::FOREVER {
            let excess = self.sources.len() - MAX_SOURCES;
            self.sources.drain(1..=excess);
        }
    }

    #[inline]
    pub(crate) fn can_forget_sources(&self) -> bool {
        self.sources.len() > 1 + RECENT_SOURCES
    }

    pub(crate) fn forget_sources(&mut self, is_gone: impl Fn(&Source) -> bool) {
        if !self.can_forget_sources() {
            return;
        }
        let forgettable = 1..self.sources.len() - RECENT_SOURCES;
        let mut index = 0;
        self.sources.retain(|source| {
            let goes = forgettable.contains(&index) && is_gone(source);
            index += 1;
            !goes
        });
    }

    #[inline]
    pub(crate) fn refill_shield(&mut self) {
        self.shield = max(mul(self.definition().absorb.unwrap_or(0.0), self.scale()), 0.0);
    }

    /// Whether running out of time costs it one stack and no more.
    pub(crate) fn outlasts_expiry(&self) -> bool {
        self.definition().expire == Expire::OneStack && self.stacks > 1
    }

    /// The first of its beats that is not before `time`.
    pub(crate) fn first_beat_from(&self, time: Time) -> Time {
        let period = self.period;
        match self.beat < time {
            true => self.beat + period * (time - self.beat).as_units().div_ceil(period.as_units()),
            false => self.beat,
        }
    }

    /// The beat that is coming stays where it is.
    pub(crate) fn set_period(&mut self, period: Time, now: Time) {
        if period != self.period {
            self.skip_to(now);
            if self.beat == Time::FOREVER {
                (self.beat, self.beat_length) = (now + period, period);
            }
            self.period = period;
        }
    }

    /// Passes over the beats before `time`.
    pub(crate) fn skip_to(&mut self, time: Time) {
        (self.beat, self.beat_length) = (self.first_beat_from(time), self.beat_length_at(time));
    }

    /// The length of the first beat that is not before `time`.
    pub(crate) fn beat_length_at(&self, time: Time) -> Time {
        if self.beat < time { self.period } else { self.beat_length }
    }

    /// The part of a tick that it gives if its time runs out now, in mid-beat.
    pub(crate) fn last_part(&self, now: Time) -> f64 {
        if !self.definition().partial_tick || self.outlasts_expiry() || self.period == Time::FOREVER
        {
            return 0.0;
        }
        (self.beat_length - (self.beat - now)).fraction_of(self.beat_length)
    }

    #[inline]
    fn scale(&self) -> f64 {
        mul(self.magnitude, self.stacks.into())
    }

    #[inline(always)]
    pub(crate) fn tick(&self, part: f64, now: Time) -> ConditionEvent {
        let source = self.sources.last().cloned().unwrap_or_default();
        let base = self.known.tick.clone();
        let tick = Tick { source, scale: self.scale() * part, base, part: Some(part) };
        self.event(ConditionEventKind::Ticked(tick), now)
    }

    #[inline(always)]
    pub(crate) fn event(&self, kind: ConditionEventKind, at: Time) -> ConditionEvent {
        ConditionEvent { at, condition: self.known.id.clone(), instance: self.id, kind }
    }

    /// Tells the holder what it gives now.
    #[inline]
    pub(crate) fn contribute(&self, holder: &mut impl ConditionHolder) {
        if !self.known.modifiers.is_empty() {
            holder.contribute(Contribution {
                layer: Layer::Conditions,
                serial: self.id.0,
                modifiers: &self.known.modifiers,
                scale: self.magnitude,
                count: if self.in_force { self.stacks } else { 0 },
                ends: self.ends,
            });
        }
    }
}

/// A look at one live instance of a condition, as a HUD would list it.
#[derive(Debug, Clone, Copy)]
pub struct ConditionInstance<'a> {
    pub(crate) instance: &'a Instance,
    pub(crate) now: Time,
}

impl<'a> ConditionInstance<'a> {
    /// Which instance this is.
    pub fn id(self) -> InstanceId {
        self.instance.id
    }

    /// Which condition it is an instance of.
    pub fn condition(self) -> &'a ConditionId {
        &self.instance.known.id
    }

    /// That condition's definition.
    #[inline]
    pub fn definition(self) -> &'a ConditionDefinition {
        self.instance.definition()
    }

    /// Whether it answers to this id, tag or parent of a tag.
    pub fn matches(self, name: impl AsId<kind::Name>) -> bool {
        self.instance.known.matches(name.as_id())
    }

    /// What has applied it, oldest first. One with a timer keeps the oldest and the newest 999.
    #[inline]
    pub fn sources(self) -> &'a [Source] {
        &self.instance.sources
    }

    /// Its stacks.
    pub fn stacks(self) -> u32 {
        self.instance.stacks
    }

    /// Its magnitude.
    #[inline]
    pub fn magnitude(self) -> f64 {
        self.instance.magnitude
    }

    /// What its shield can still absorb, if it is one.
    pub fn shield(self) -> Option<f64> {
        self.definition().absorb.map(|_| self.instance.shield)
    }

    /// [`Time::FOREVER`] if it is endless.
    #[inline]
    pub fn time_left(self) -> Time {
        self.instance.ends - self.now
    }

    /// The part of its time that is left, from 1 down to 0. An endless one stays at 1.
    pub fn fraction_left(self) -> f64 {
        self.time_left().fraction_of(self.instance.length)
    }

    /// The time between its ticks, if it has any.
    pub fn tick_every(self) -> Option<Time> {
        self.instance.period.finite()
    }

    /// Until it has gone, if nothing touches it. That is longer than its time left if it loses one
    /// stack at a time.
    #[doc(hidden)]
    pub fn time_to_last(self) -> Time {
        let Instance { duration, stacks, known, .. } = self.instance;
        let later = if self.instance.outlasts_expiry() { stacks - 1 } else { 0 };
        self.time_left() + *duration.min(&known.max_duration) * later.into()
    }

    /// Whether it counts. One that is suppressed gives no modifiers, ticks or immunity.
    pub fn is_in_force(self) -> bool {
        self.instance.in_force
    }

    /// Whether something [holds](crate::ConditionSet::hold) it.
    pub fn is_held(self) -> bool {
        self.instance.held
    }

    /// The modifiers that it gives when it is in force.
    pub fn modifiers(self) -> impl Iterator<Item = ScaledModifier<'a>> + Clone {
        let (scale, count) = (self.magnitude(), self.stacks());
        self.instance.known.modifiers.iter().map(move |modifier| ScaledModifier {
            modifier,
            scale,
            count,
        })
    }
}
