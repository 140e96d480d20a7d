//! Lets time pass in a world, and carries out its clients' commands on the way.

use zoa_stats::{ActorId, Time};

use super::client_packet::Given;
use super::{Feed, Forbidden};
use crate::{Command, Event, World};

impl World {
    /// A server's [`advance`](Self::advance): it also carries out the commands that these feeds have
    /// [received](Feed::receive), each once, in order, and at the moment that its client predicted.
    ///
    /// One that has come too late for that is carried out at once. With a span of no time, all are.
    pub fn serve<'a>(
        &mut self,
        span: impl Into<Time>,
        feeds: impl IntoIterator<Item = &'a mut Feed>,
        events: &mut Vec<Event>,
    ) {
        self.serve_if(span, feeds, events, |_, _, _| Ok(()));
    }

    /// The same, with the game's own test of each command, such as of range or line of sight. A client
    /// is told its reason, as [`Forbidden::Other`].
    ///
    /// It is asked only about a player's command, for an actor that the client owns. An order is asked
    /// about once, as it is given: stop it when its target gets out of range or sight.
    pub fn serve_if<'a>(
        &mut self,
        span: impl Into<Time>,
        feeds: impl IntoIterator<Item = &'a mut Feed>,
        events: &mut Vec<Event>,
        mut allows: impl FnMut(&World, ActorId, &Command) -> Result<(), String>,
    ) {
        let start = self.now();
        let end = self.clock_after(span.into());
        let mut busy = Vec::new();
        for feed in feeds {
            feed.desk.begin_tick(start, end);
            if feed.desk.due().is_some() {
                busy.push(feed);
            }
        }
        loop {
            let dues = busy.iter_mut().filter_map(|feed| Some((feed.desk.due()?, feed)));
            let first = dues.filter(|(due, _)| *due <= end).min_by_key(|(due, _)| *due);
            let Some((due, feed)) = first else { break };
            self.advance(due - self.now(), events);
            let hold = feed.desk.hold_in(end - start);
            self.serve_first(feed, hold, &mut allows, events);
        }
        self.advance(end - self.now(), events);
    }

    fn serve_first(
        &mut self,
        feed: &mut Feed,
        hold: Time,
        allows: &mut impl FnMut(&World, ActorId, &Command) -> Result<(), String>,
        events: &mut Vec<Event>,
    ) {
        let Some(first) = feed.desk.waiting.pop_front() else { return };
        let allowed = first.and_then(|first| feed.check_access(&first.given).map(|()| first));
        let mut scheduled = match allowed {
            Ok(scheduled) => scheduled,
            Err(why) => return feed.desk.answer(Err(why.into())),
        };
        if let Ok(actor) = self.actor(scheduled.given.actor)
            && scheduled.wait_for_gate(actor, self, hold)
        {
            return feed.desk.waiting.push_front(Ok(scheduled));
        }

        let Given { actor, command, .. } = &scheduled.given;
        let verdict = match allows(self, *actor, command) {
            Ok(()) => self.act(*actor, events).perform(command).map(drop),
            Err(why) => Err(Forbidden::Other(why).into()),
        };
        feed.desk.answer(verdict);
    }
}

impl Feed {
    fn check_access(&self, Given { actor, command, .. }: &Given) -> Result<(), Forbidden> {
        if !self.owns.contains(actor) {
            return Err(Forbidden::NotOwned(*actor));
        }
        match command.target() {
            Some(target) if !self.sees(target) => Err(Forbidden::NotInSight(target)),
            _ => Ok(()),
        }
    }
}
