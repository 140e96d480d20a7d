//! One clock over an actor's stats, conditions and abilities.

use zoa_stats::{Clock, Time};

use super::{Actor, ActorLookup, Turn};
use crate::event::Log;
use crate::{Event, EventKind, Hit};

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
        Clock::first_due(self.clocks())
    }

    /// Lets time pass. In a turn-based game, call it with one second as the actor's turn starts.
    ///
    /// Its hits on others come out as events. To land them at their exact times, advance all the
    /// actors no further than the first [`next_due`](Self::next_due) of any.
    #[inline]
    pub fn advance(&mut self, span: impl Into<Time>, events: &mut Vec<Event>) {
        self.advance_among(span, &(), events);
    }

    /// The same, with other actors in sight, so that a damage rule sees the attacker of a tick.
    pub fn advance_among(
        &mut self,
        span: impl Into<Time>,
        others: &impl ActorLookup,
        events: &mut Vec<Event>,
    ) {
        self.run_until(self.abilities.clock().after(span), others, events);
    }

    #[inline]
    pub(crate) fn run_until(
        &mut self,
        end: Time,
        others: &dyn ActorLookup,
        events: &mut Vec<Event>,
    ) {
        while self.wait_until(end) {
            self.settle_alone(others, events);
        }
    }

    fn settle_alone(&mut self, others: &dyn ActorLookup, events: &mut Vec<Event>) {
        let mut hits = Vec::new();
        self.settle(&mut Turn::new(events, &mut hits, others));
        self.deliver(hits, others, events);
    }

    /// Outside a world: lands its hits on itself, and hands over the rest.
    pub(crate) fn deliver(
        &mut self,
        hits: Vec<Hit>,
        others: &dyn ActorLookup,
        events: &mut Vec<Event>,
    ) {
        for hit in hits {
            if hit.target == Some(self.id()) {
                self.land(&hit, &mut Turn::new(events, &mut Vec::new(), others));
            } else {
                Log(self.id(), events).push(self.now(), || EventKind::Hit(Box::new(hit)));
            }
        }
    }

    /// Moves its clocks to `time` or to what is due, whichever is first. Says whether something is due.
    #[inline]
    pub(crate) fn wait_until(&self, time: Time) -> bool {
        Clock::wait_together(self.clocks(), time)
    }

    /// Reads the parts of itself that every visit needs.
    #[inline]
    pub(crate) fn warm_itself(&self) -> usize {
        let flags = [
            self.abilities.needs_following(),
            self.conditions().is_empty(),
            self.rules().tables.has_grants,
        ];
        self.due().as_units() as usize
            ^ self.id().0 as usize
            ^ flags.into_iter().map(usize::from).sum::<usize>()
    }

    /// Reads what those parts point to.
    #[inline]
    pub(crate) fn warm_parts(&self, end: Time) -> usize {
        self.stats().warm() ^ self.conditions().warm() ^ self.abilities.warm(end)
    }

    /// Sets its clocks to `time`, or to what is due if that is sooner, even if that means going back.
    pub(crate) fn show(&self, time: Time) {
        let time = time.min(self.due());
        self.clocks().into_iter().for_each(|clock| clock.show(time));
    }

    /// One pass over what is due at this instant.
    #[inline]
    pub(crate) fn settle(&mut self, turn: &mut Turn<'_>) {
        if self.body.stats.clock().is_due() || self.body.conditions.clock().is_due() {
            self.settle_body(turn);
        }
        while self.step(turn, |actor, turn| {
            let (abilities, mut host) = actor.split(turn);
            abilities.settle_next(&mut host)
        }) {}
    }

    fn settle_body(&mut self, turn: &mut Turn<'_>) {
        self.body.conditions.begin_instant();
        self.step(turn, |actor, turn| {
            let (_, stats, mut log) = actor.body.parts(turn);
            let is_due = stats.clock().is_due();
            stats.settle_drains(&mut log);
            is_due
        });
        while self.step(turn, |actor, turn| {
            let (conditions, _, mut log) = actor.body.parts(turn);
            conditions.settle_next_tick(&mut log)
        }) {}
        self.step(turn, |actor, turn| {
            let (conditions, stats, mut log) = actor.body.parts(turn);
            let is_due = conditions.clock().is_due() || stats.clock().is_due();
            if is_due {
                conditions.settle_expiries(stats, &mut log);
                stats.settle_expiries();
            }
            is_due
        });
    }

    #[inline]
    fn clocks(&self) -> [&Clock; 3] {
        [self.body.stats.clock(), self.body.conditions.clock(), self.abilities.clock()]
    }
}
