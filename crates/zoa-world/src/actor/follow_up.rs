//! What follows from an action, until the actor comes to rest.

use super::Actor;
use crate::turn::Turn;

impl Actor {
    /// Ends an action. `docs/world.md` gives the order of what follows.
    #[inline]
    pub(crate) fn follow_up(&mut self, turn: &mut Turn<'_>) {
        if let Some(plans) = turn.plans {
            self.rest_and_answer(plans, turn);
        } else {
            self.rest(turn);
        }
    }

    /// All that follows an action, but for triggers' answers.
    #[inline]
    pub(crate) fn rest(&mut self, turn: &mut Turn<'_>) {
        self.catch_up(turn);
        if turn.queue.has_follow_up(&self.rules)
            || self.stats.clock().is_due()
            || self.abilities.needs_following()
        {
            self.come_to_rest(turn);
        }
    }

    /// Whatever is done may call for an earlier step, so each time it starts from the first.
    fn come_to_rest(&mut self, turn: &mut Turn<'_>) {
        loop {
            self.catch_up(turn);
            if turn.queue.pop_grants(&self.rules) {
                self.follow_condition_grants(turn);
                continue;
            }
            self.stats.settle_pools(turn);
            self.catch_up(turn);
            let needs_following = self.abilities.needs_following();
            if needs_following {
                let (abilities, mut host) = self.abilities_and_host(turn);
                abilities.follow_speeds(&mut host);
            }
            if let Some(application) = turn.queue.pop_on_empty(&self.rules) {
                self.apply_each(&[application], turn);
                continue;
            }
            if needs_following {
                let (abilities, mut host) = self.abilities_and_host(turn);
                if abilities.cancel_blocked(&mut host) {
                    continue;
                }
            }
            if turn.queue.ticks.is_empty() {
                break;
            }
            self.do_next_tick(turn);
        }
        turn.queue.end_action();
    }
}
