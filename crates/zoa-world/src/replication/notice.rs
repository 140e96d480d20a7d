use zoa_stats::ActorId;

use crate::{Command, Event, Refusal};

/// What a [`Client`](crate::Client) has to tell the game.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Notice {
    /// An actor has come into sight.
    Appeared(ActorId),
    /// It has changed, other than by time that only passes.
    Changed(ActorId),
    /// It has been despawned, or gone out of sight.
    Gone(ActorId),
    /// Something has happened, or is predicted to. What was predicted does not come again from the server.
    ///
    /// It may name an actor that came and went while the client heard nothing.
    Event(Event),
    /// An event that was predicted has not happened after all: stop its sound, or its animation.
    Undone(Event),
    /// So many events were dropped, because the client had fallen too far behind or the rules changed.
    Missed(u64),
    /// The server has refused a command, and all that was predicted of it is undone.
    #[non_exhaustive]
    Refused {
        /// Whose.
        actor: ActorId,
        /// Which.
        command: Command,
        /// Why.
        why: Refusal,
    },
}
