//! A fight in real time: from one instant in which anyone might act to the next.

use zoa_world::Time;

use super::{Observer, Run, RunFault, is_rising};
use crate::plan::Waiting;
use crate::seeds::{mix, shuffle};

impl Run<'_> {
    pub(super) fn play_instant(
        &mut self,
        think: Time,
        observer: &mut impl Observer,
    ) -> Result<(), RunFault> {
        let span = self.next_decision.min(self.fight.time) - self.world.now();
        self.world.advance_until_event(span, &mut self.raised);
        self.take_events(observer)?;
        self.take_steps(1)?;
        let now = self.world.now();

        let mut waiting = self.decide_all(observer)?;
        // Mostly nobody has fallen, and then one look at each settles both questions.
        let has_fallen = !self.actors().all(|(_, actor)| actor.is_living());
        if has_fallen && self.actors().any(|(_, actor)| is_rising(actor)) {
            waiting.think_from(now);
        }
        self.next_decision = waiting.next(now, think);
        self.tally.follow_conditions(&self.world, &self.members, now);
        self.is_over = now >= self.fight.time || (has_fallen && self.is_decided());
        observer.instant_ends(self);
        Ok(())
    }

    /// Goes round until everyone has found nothing to do since the last use.
    fn decide_all(&mut self, observer: &mut impl Observer) -> Result<Waiting, RunFault> {
        if self.order.len() > 1 {
            // From the same start each time, so that the order depends on this instant alone.
            self.order.sort_unstable_by_key(|member| member.position);
            shuffle(&mut self.order, mix(self.bout.seed, self.world.now().as_units()));
        }
        self.uses.fill(0);

        let mut waiting = Waiting::default();
        let (mut next, mut at_rest) = (0, 0);
        while at_rest < self.order.len() {
            if self.use_one(self.order[next], &mut waiting, observer)? {
                waiting = Waiting::default();
                at_rest = 0;
            } else {
                at_rest += 1;
                next = (next + 1) % self.order.len();
            }
        }
        Ok(waiting)
    }
}
