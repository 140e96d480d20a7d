mod abilities;
mod command;
mod effects;
mod input;
mod items;
mod orders;
mod perform;
mod progression;
mod refusal;

use std::fmt;
use std::sync::Arc;

pub use abilities::Aim;
pub use command::{Command, Reply};
pub use input::Press;
pub use refusal::Refusal;
use zoa_stats::ActorId;

use crate::actor::Beside;
use crate::plans::Plans;
use crate::turn::{Queue, Turn};
use crate::{Actor, ActorLookup, Event, World};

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

#[expect(clippy::large_enum_variant, reason = "a box would cost each call an allocation")]
enum Stage<'a> {
    Alone {
        actor: &'a mut Actor,
        others: &'a dyn ActorLookup,
        plans: Option<Arc<Plans>>,
        queue: Queue,
    },
    InWorld(&'a mut World, ActorId),
}

impl<'a> Acting<'a> {
    #[inline]
    pub(crate) fn alone(
        actor: &'a mut Actor,
        others: &'a dyn ActorLookup,
        events: &'a mut Vec<Event>,
    ) -> Self {
        Self {
            stage: Stage::Alone {
                plans: actor.rules.shared_plans(),
                actor,
                others,
                queue: Queue::default(),
            },
            events,
            is_batch: false,
        }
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
        let was_batch = self.is_batch;
        self.is_batch = true;
        let result = calls(self);
        self.is_batch = was_batch;
        // An action that does nothing of its own follows up all that the calls have queued.
        self.action(|_, _| Ok(()))?;
        result
    }

    /// Makes a call. Unless more are to come with it, it then follows the call up, lands its hits,
    /// and settles whatever it has made due at once.
    #[inline]
    fn action<T>(
        &mut self,
        call: impl FnOnce(&mut Actor, &mut Turn<'_>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.action_on(None, call)
    }

    /// The same, with one more actor in sight of one that stands alone.
    #[inline]
    fn action_on<T>(
        &mut self,
        target: Option<&Actor>,
        call: impl FnOnce(&mut Actor, &mut Turn<'_>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let is_last = !self.is_batch;
        let call_and_follow_up = |actor: &mut Actor, turn: &mut Turn<'_>| {
            let result = call(actor, turn)?;
            if is_last {
                actor.follow_up(turn);
            } else {
                actor.catch_up(turn);
            }
            Ok(result)
        };
        match &mut self.stage {
            Stage::InWorld(world, id) => {
                let result = world.give_turn(*id, self.events, call_and_follow_up)?;
                if is_last {
                    world.settle(self.events);
                }
                Ok(result)
            }
            Stage::Alone { actor, others, plans, queue } => {
                let beside = target.map(|target| Beside(target, *others));
                let others = beside.as_ref().map_or(*others, |beside| beside);
                let turn = &mut Turn::new(actor.id(), others, plans.as_deref(), queue, self.events);
                let result = call_and_follow_up(actor, turn)?;
                actor.note_action();
                if is_last {
                    actor.settle_alone(turn);
                }
                Ok(result)
            }
        }
    }
}

impl fmt::Debug for Acting<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Acting").field(&self.actor().map(Actor::id)).finish()
    }
}
