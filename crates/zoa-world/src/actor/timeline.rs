//! One clock over an actor's stats, conditions and abilities.

use zoa_stats::{Clock, Time};

use super::{Actor, ActorLookup};
use crate::runtime::Pace;
use crate::turn::{Queue, Turn};
use crate::{Event, EventKind};

impl Actor {
    /// The time on its clock.
    #[inline]
    pub fn now(&self) -> Time {
        self.abilities.now()
    }

    /// When something next happens to it.
    #[inline]
    pub fn next_due(&self) -> Option<Time> {
        self.due().finite()
    }

    #[inline]
    pub(crate) fn due(&self) -> Time {
        Clock::first_due(self.clocks()).min(self.mechanics_due())
    }

    #[inline]
    fn mechanics_due(&self) -> Time {
        self.state.as_ref().map_or(Time::FOREVER, |state| state.due())
    }

    /// Lets time pass. In a turn-based game, call it with one second as the actor's turn starts.
    ///
    /// Its hits on others come out as events. To land them at their exact times, advance all the
    /// actors no further than the first [`next_due`](Self::next_due) of any.
    #[inline]
    pub fn advance(&mut self, span: impl Into<Time>, events: &mut Vec<Event>) {
        self.advance_among(span, &(), events);
    }

    /// The same, with other actors in sight, so that formulas, adjustments and a damage rule see them.
    pub fn advance_among(
        &mut self,
        span: impl Into<Time>,
        others: &impl ActorLookup,
        events: &mut Vec<Event>,
    ) {
        let end = self.abilities.clock().after(span);
        if self.wait_until(end) {
            self.run_until(end, others, events);
        }
    }

    fn run_until(&mut self, end: Time, others: &dyn ActorLookup, events: &mut Vec<Event>) {
        let mut queue = Queue::default();
        let plans = self.rules.shared_plans();
        let turn = &mut Turn::new(self.id, others, plans.as_deref(), &mut queue, events);
        while self.wait_until(end) {
            self.settle_rounds(turn);
        }
    }

    /// Outside a world: lands its hits on itself, hands over the rest, and settles this instant
    /// until nothing more is due in it.
    #[inline]
    pub(crate) fn settle_alone(&mut self, turn: &mut Turn<'_>) {
        if turn.queue.has_hits() || self.due() <= self.now() || self.should_try_orders() {
            self.settle_rounds(turn);
        }
    }

    fn settle_rounds(&mut self, turn: &mut Turn<'_>) {
        loop {
            while let Some(mut hit) = turn.queue.hits.pop() {
                if hit.target == Some(self.id) {
                    self.land(&mut hit, Pace::EachPart, turn);
                } else {
                    turn.write(self.now(), || EventKind::Hit(hit));
                }
            }
            while let Some((mut parcel, plans)) = turn.queue.pop_parcel().zip(turn.plans) {
                if parcel.hit.target == Some(self.id) {
                    self.land_parcel(&mut parcel, Pace::EachPart, plans, turn);
                } else {
                    self.hand_over(*parcel, 0, turn);
                }
            }
            turn.queue.forget_causes();

            let has_acted = if self.wait_until(self.now()) {
                self.settle(turn)
            } else if self.should_try_orders() {
                self.try_orders(turn)
            } else {
                break;
            };
            if has_acted {
                self.note_action();
            }
        }
    }

    /// Moves its clocks to `time` or to what is due, whichever is first. Says whether something is due.
    #[inline]
    pub(crate) fn wait_until(&self, time: Time) -> bool {
        let of_mechanics = self.mechanics_due();
        Clock::wait_together(self.clocks(), time.min(of_mechanics)) || of_mechanics <= self.now()
    }

    /// Brings an actor of a world to the world's time, which it mostly has already.
    #[inline(always)]
    pub(crate) fn catch_up_with(&self, time: Time) {
        if self.now() < time {
            self.wait_until(time);
        }
    }

    /// Sets its clocks to `time`, or to what is due if that is sooner, even if that means going back.
    pub(crate) fn show(&self, time: Time) {
        let time = time.min(self.due());
        for clock in self.clocks() {
            clock.show(time);
        }
    }

    /// One pass over what is due at this instant. Each thing that happens is an action. It says whether
    /// there was any, or an order has woken: a look at a pool that changes no stat is neither.
    #[inline]
    pub(crate) fn settle(&mut self, turn: &mut Turn<'_>) -> bool {
        let mut has_acted = self.abilities.clock().is_due();
        if self.stats.clock().is_due() || self.conditions.clock().is_due() {
            has_acted = true;
            self.settle_pools_and_conditions(turn);
        }
        if self.mechanics_due() <= self.now() {
            has_acted |= self.settle_mechanics(turn);
        }
        if self.abilities.clock().is_due() {
            self.settle_abilities(turn);
        }
        has_acted
    }

    fn settle_abilities(&mut self, turn: &mut Turn<'_>) {
        loop {
            let (abilities, mut host) = self.abilities_and_host(turn);
            if !abilities.settle_next(&mut host) {
                return;
            }
            self.make_firing(turn);
            self.follow_up(turn);
        }
    }

    fn settle_mechanics(&mut self, turn: &mut Turn<'_>) -> bool {
        let now = self.now();
        let revision = self.stats.revision();
        self.follow_up(turn);
        let orders = &mut self.state_mut().orders;
        let has_woken = orders.wakes <= now;
        if has_woken {
            // They are tried once the hits of this instant have landed.
            orders.wakes = Time::FOREVER;
        }
        has_woken || self.stats.revision() != revision
    }

    fn settle_pools_and_conditions(&mut self, turn: &mut Turn<'_>) {
        self.conditions.begin_instant();
        if self.stats.clock().is_due() {
            self.stats.settle_drains(turn);
            self.follow_up(turn);
        }
        while self.conditions.settle_next_tick(turn) {
            self.follow_up(turn);
        }
        if self.conditions.clock().is_due() || self.stats.clock().is_due() {
            self.conditions.settle_expiries(&mut self.stats, turn);
            self.stats.settle_expiries();
            self.follow_up(turn);
        }
    }

    #[inline]
    fn clocks(&self) -> [&Clock; 3] {
        [self.stats.clock(), self.conditions.clock(), self.abilities.clock()]
    }
}
