mod abilities;
mod effects;
mod progression;
mod refusal;

use std::fmt;

pub use abilities::Aim;
pub use refusal::Refusal;
use zoa_stats::ActorId;

use crate::actor::Turn;
use crate::{Actor, ActorLookup, Event, Hit, World};

/// The calls that change an actor, from [`World::act`] or [`Actor::act`].
///
/// Each call is one *action*: it runs whole, and all that follows from it is over when it returns,
/// with its events in the buffer. A call that is refused changes nothing. In a world, every call is
/// refused if the actor has been despawned.
#[must_use = "this only starts a call: follow it with one, such as `.activate(..)`"]
pub struct Acting<'a> {
    stage: Stage<'a>,
    events: &'a mut Vec<Event>,
    /// Inside [`together`](Self::together), where the follow-up waits for the last call.
    is_batch: bool,
}

enum Stage<'a> {
    Alone { actor: &'a mut Actor, others: &'a dyn ActorLookup, hits: Vec<Hit> },
    InWorld(&'a mut World, ActorId),
}

impl<'a> Acting<'a> {
    #[inline]
    pub(crate) fn alone(
        actor: &'a mut Actor,
        others: &'a dyn ActorLookup,
        events: &'a mut Vec<Event>,
    ) -> Self {
        Self { stage: Stage::Alone { actor, others, hits: Vec::new() }, events, is_batch: false }
    }

    #[inline]
    pub(crate) fn in_world(world: &'a mut World, id: ActorId, events: &'a mut Vec<Event>) -> Self {
        Self { stage: Stage::InWorld(world, id), events, is_batch: false }
    }

    /// The actor as it is now.
    ///
    /// # Errors
    /// If it has been despawned.
    pub fn actor(&self) -> Result<&Actor, Refusal> {
        match &self.stage {
            Stage::Alone { actor, .. } => Ok(actor),
            Stage::InWorld(world, id) => world.actor(*id),
        }
    }

    /// Makes several calls one action, so that caps follow only the net change: swapping one ring
    /// of health for another loses nothing.
    ///
    /// # Errors
    /// What `calls` returns. The calls before the one that was refused stand.
    pub fn together<T>(
        &mut self,
        calls: impl FnOnce(&mut Self) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let (first, was_batch) = (self.events.len(), std::mem::replace(&mut self.is_batch, true));
        let result = calls(self);
        self.is_batch = was_batch;
        self.run_from(first, |_, _| Ok(()))?;
        result
    }

    #[inline]
    fn run<T>(
        &mut self,
        call: impl FnOnce(&mut Actor, &mut Turn<'_>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.run_from(self.events.len(), call)
    }

    /// Runs the end of an action whose events start at `first`.
    #[inline]
    fn run_from<T>(
        &mut self,
        first: usize,
        call: impl FnOnce(&mut Actor, &mut Turn<'_>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let is_last = !self.is_batch;
        let action = |actor: &mut Actor, turn: &mut Turn<'_>| {
            call(actor, turn).inspect(|_| {
                if is_last {
                    actor.follow_up(first, turn);
                }
            })
        };
        let result = self.visit(action)?;
        if is_last {
            self.finish();
        }
        Ok(result)
    }

    #[inline]
    fn visit<T>(
        &mut self,
        visit: impl FnOnce(&mut Actor, &mut Turn<'_>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        match &mut self.stage {
            Stage::Alone { actor, others, hits } => {
                visit(actor, &mut Turn::new(self.events, hits, *others))
            }
            Stage::InWorld(world, id) => world.visit(*id, self.events, visit),
        }
    }

    /// Lands the action's hits, and settles whatever it has made due at once.
    #[inline]
    fn finish(&mut self) {
        match &mut self.stage {
            Stage::Alone { actor, others, hits } => {
                if !hits.is_empty() {
                    actor.deliver(std::mem::take(hits), *others, self.events);
                }
                if actor.due() <= actor.now() {
                    actor.run_until(actor.now(), *others, self.events);
                }
            }
            Stage::InWorld(world, _) => world.settle(self.events),
        }
    }
}

impl fmt::Debug for Acting<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Acting").field(&self.actor().map(Actor::id)).finish()
    }
}
