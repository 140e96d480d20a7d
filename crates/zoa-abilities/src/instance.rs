mod charges;
mod context;
mod machine;
mod save;
mod ticks;

pub use save::AbilityInstanceSave;

pub(crate) use context::Context;
use context::EventsOnly;
pub(crate) use machine::Step;
use ticks::Beat;
use zoa_conditions::InstanceId;
use zoa_stats::{AsId, Clock, EventSink, Since, Time};

use crate::definition::Schedule;
use crate::timer::Timer;
use crate::{
    AbilityCategory, AbilityDefinition, AbilityEvent, AbilityId, AbilityPhase, AbilityRefusal,
    CancelCause, kind,
};

/// The phase machine of one ability on one entity.
///
/// By itself it tests only its phase and its charges. An [`AbilityTracker`](crate::AbilityTracker)
/// adds the gate: costs, conditions, speeds, shared cooldowns and locks.
///
/// ```
/// use zoa_abilities::stats::Time;
/// use zoa_abilities::{AbilityDefinition, AbilityInstance, AbilityPhase, AbilityTiming};
///
/// let grenade = AbilityDefinition::builder("grenade").with_timing(AbilityTiming::instant(5.0));
/// let mut grenade = AbilityInstance::new(&grenade.build()?);
/// let mut events = Vec::new();
///
/// grenade.activate(&mut events)?;
/// grenade.advance(Time::from_secs(2), &mut events);
/// assert_eq!((grenade.phase(), grenade.progress()), (AbilityPhase::Cooldown, 0.4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, PartialEq)]
pub struct AbilityInstance {
    definition: AbilityDefinition,
    rank: u32,
    phase: AbilityPhase,
    timer: Timer,
    /// Of the present phase, in the definition's own time.
    length: Time,
    charges: u32,
    /// The definition's at its rank, unless its user adjusts that.
    max_charges: u32,
    recharge: Option<Timer>,
    next_tick: Time,
    beat: Beat,
    /// When it fired, in the present use.
    fired_at: Option<Since>,
    power: f64,
    /// For each row of `held_conditions`, the instance that it made.
    held: Box<[Option<InstanceId>]>,
    /// Whether the present use has yet to take its charge and its costs, which it does as it fires.
    unpaid: bool,
    /// While nobody grants it, it runs on and raises nothing.
    pub(crate) silent: bool,
    pub(crate) clock: Clock,
}

zoa_stats::clone_reusing_buffers!(AbilityInstance {
    definition,
    rank,
    phase,
    timer,
    length,
    charges,
    max_charges,
    recharge,
    next_tick,
    beat,
    fired_at,
    power,
    held,
    unpaid,
    silent,
    clock
});

impl AbilityInstance {
    /// An idle ability at rank 1, with all its charges.
    pub fn new(definition: &AbilityDefinition) -> Self {
        Self::at_rank(definition, 1)
    }

    /// An idle ability with all its charges. A rank that it does not have counts as the nearest.
    pub fn at_rank(definition: &AbilityDefinition, rank: u32) -> Self {
        let max_charges = definition.schedule(definition.clamp_rank(rank)).max_charges;
        Self {
            definition: definition.clone(),
            rank: definition.clamp_rank(rank),
            phase: AbilityPhase::Idle,
            timer: Timer::STOPPED,
            length: Time::ZERO,
            charges: max_charges,
            max_charges,
            recharge: None,
            next_tick: Time::FOREVER,
            beat: Beat::default(),
            fired_at: None,
            power: 1.0,
            held: Box::default(),
            unpaid: false,
            silent: false,
            clock: Clock::default(),
        }
    }

    /// Which ability it is.
    #[inline]
    pub fn id(&self) -> &AbilityId {
        &self.definition.id
    }

    /// Its definition.
    #[inline]
    pub fn definition(&self) -> &AbilityDefinition {
        &self.definition
    }

    /// Its rank, from 1 to the definition's last.
    #[inline]
    pub fn rank(&self) -> u32 {
        self.rank
    }

    /// One of the game's own numbers, at its rank.
    pub fn value(&self, name: impl AsId<kind::Value>) -> Option<f64> {
        self.definition.value(name, self.rank)
    }

    /// Its phase.
    #[inline]
    pub fn phase(&self) -> AbilityPhase {
        self.phase
    }

    /// Until the phase ends, at the present speed. It is zero in Idle, and [`Time::FOREVER`] while
    /// toggled on or paused.
    #[inline]
    pub fn time_left(&self) -> Time {
        if self.phase == AbilityPhase::Idle { Time::ZERO } else { self.timer.ends - self.now() }
    }

    /// How far it is through its phase, from 0 to 1. A phase with no length is at 1.
    pub fn progress(&self) -> f64 {
        (self.length - self.timer.work_left(self.now())).fraction_of(self.length)
    }

    /// The uses that it has banked.
    pub fn charges(&self) -> u32 {
        self.charges
    }

    /// The uses that it can bank now.
    #[inline]
    pub fn max_charges(&self) -> u32 {
        self.max_charges
    }

    /// What is left of them once the present use has taken its own.
    pub(crate) fn charges_after_use(&self) -> u32 {
        self.charges.saturating_sub(self.unpaid.into())
    }

    /// How long ago it fired, in the present use.
    pub(crate) fn since_firing(&self) -> Option<Time> {
        self.fired_at.map(|at| at.elapsed(self.now()))
    }

    /// Until the next charge is back, if that timer is running.
    #[inline]
    pub fn recharge_left(&self) -> Option<Time> {
        self.recharge.map(|timer| timer.ends - self.now())
    }

    /// The power of its last firing, from 0 to 1.
    #[inline]
    pub fn power(&self) -> f64 {
        self.power
    }

    /// The power of the present use, or 1 if that has not fired.
    #[doc(hidden)]
    pub fn power_of_use(&self) -> f64 {
        if self.fired_at.is_some() && self.phase != AbilityPhase::Idle { self.power } else { 1.0 }
    }

    /// The instances that its `held_conditions` have made, while it holds them.
    pub fn held(&self) -> impl Iterator<Item = InstanceId> {
        self.held.iter().flatten().copied()
    }

    /// Whether it is a toggle that is on.
    #[inline]
    pub fn is_toggled(&self) -> bool {
        self.definition.is(AbilityCategory::Toggle) && self.phase == AbilityPhase::Active
    }

    /// The time on its clock.
    #[inline]
    pub fn now(&self) -> Time {
        self.clock.now()
    }

    /// When a phase next ends, or a tick or a charge next comes.
    pub fn next_due(&self) -> Option<Time> {
        self.clock.due.finite()
    }

    /// The dry run of [`activate`](Self::activate). It tests only the phase and the charges.
    ///
    /// # Errors
    /// Passive, busy, cooldown or no charges. Turning a toggle off is never refused.
    #[inline]
    pub fn check_activate(&self) -> Result<(), AbilityRefusal> {
        match (self.definition.category, self.phase) {
            (AbilityCategory::Passive, _) => Err(AbilityRefusal::Passive),
            (AbilityCategory::Toggle, AbilityPhase::Idle | AbilityPhase::Active) => Ok(()),
            (_, AbilityPhase::Idle) if self.charges > 0 => Ok(()),
            (_, AbilityPhase::Idle) => Err(AbilityRefusal::NoCharges {
                time_left: self.recharge_left().unwrap_or(Time::FOREVER),
            }),
            (_, AbilityPhase::Cooldown) => {
                Err(AbilityRefusal::Cooldown { time_left: self.time_left() })
            }
            (_, phase) => Err(AbilityRefusal::Busy { phase, time_left: self.time_left() }),
        }
    }

    /// Uses it, or turns a toggle off.
    ///
    /// # Errors
    /// As [`check_activate`](Self::check_activate).
    pub fn activate(
        &mut self,
        events: &mut impl EventSink<AbilityEvent>,
    ) -> Result<(), AbilityRefusal> {
        self.check_activate()?;
        let context = &mut EventsOnly(events);
        if self.is_toggled() {
            self.end_phase(context);
        } else {
            self.begin(context);
            self.proceed(context);
        }
        Ok(())
    }

    /// The dry run of [`release`](Self::release).
    ///
    /// # Errors
    /// Unless it is a charged ability that is Casting.
    pub fn check_release(&self) -> Result<(), AbilityRefusal> {
        match (self.definition.category, self.phase) {
            (AbilityCategory::Charged, AbilityPhase::Casting) => Ok(()),
            _ => Err(AbilityRefusal::NotCharging),
        }
    }

    /// Fires a charged ability now, with its progress as its power.
    ///
    /// # Errors
    /// As [`check_release`](Self::check_release).
    pub fn release(
        &mut self,
        events: &mut impl EventSink<AbilityEvent>,
    ) -> Result<(), AbilityRefusal> {
        self.release_with(&mut EventsOnly(events))
    }

    /// The dry run of [`cancel`](Self::cancel).
    ///
    /// # Errors
    /// Unless its policy allows this cause in its present phase.
    pub fn check_cancel(&self, cause: CancelCause) -> Result<(), AbilityRefusal> {
        match self.definition.cancel.allows(cause, self.phase) {
            true => Ok(()),
            false => Err(AbilityRefusal::NotCancellable { cause, phase: self.phase }),
        }
    }

    /// Stops it. Nothing is refunded, and its cooldown still runs.
    ///
    /// # Errors
    /// As [`check_cancel`](Self::check_cancel).
    pub fn cancel(
        &mut self,
        cause: CancelCause,
        events: &mut impl EventSink<AbilityEvent>,
    ) -> Result<(), AbilityRefusal> {
        self.cancel_with(cause, &mut EventsOnly(events))
    }

    /// Takes time off a running recharge, with any surplus going towards further charges, and off a
    /// running Cooldown.
    pub fn reduce_cooldown(
        &mut self,
        by: impl Into<Time>,
        events: &mut impl EventSink<AbilityEvent>,
    ) {
        self.reduce_with(by.into(), &mut EventsOnly(events));
    }

    /// Ends its Cooldown, and fills its charges.
    pub fn reset_cooldown(&mut self, events: &mut impl EventSink<AbilityEvent>) {
        self.reset_with(&mut EventsOnly(events));
    }

    /// Changes its rank. Running timers are left alone, and charges are cut to a lower cap.
    pub fn set_rank(&mut self, rank: u32) {
        self.set_rank_with(rank, &mut EventsOnly(&mut ()));
    }

    /// Lets time pass, through as many phases as it covers.
    pub fn advance(&mut self, span: impl Into<Time>, events: &mut impl EventSink<AbilityEvent>) {
        let end = self.clock.after(span);
        while self.clock.wait_until(end) {
            for step in Step::IN_ORDER {
                self.settle(step, &mut EventsOnly(events));
            }
        }
    }

    #[inline]
    fn schedule(&self) -> &Schedule {
        self.definition.schedule(self.rank)
    }
}
