//! What a client may ask for.

use serde::{Deserialize, Serialize};
use zoa_abilities::CancelCause;
use zoa_stats::ActorId;

use crate::{ClientPacket, Command};

/// Why a client's command was not even tried.
// Binary formats number the variants, so a new one goes last.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Forbidden {
    /// The actor is not that client's.
    #[error("this client does not own {0}")]
    NotOwned(ActorId),
    /// It is not [a player's command](Command::is_players), but such as damage, a grant or experience.
    #[error("only the game can give such a command")]
    NotForPlayers,
    /// Its target is not among the actors that the client sees.
    #[error("this client does not see {0}")]
    NotInSight(ActorId),
    /// It is longer than [`ClientPacket::MAX_COMMAND_BYTES`].
    #[error("the command takes {bytes} bytes, past the limit of {most}", most = ClientPacket::MAX_COMMAND_BYTES)]
    TooLarge {
        /// Its size.
        bytes: usize,
    },
    /// The client has given more than [its rate](crate::Feed::with_command_rate) allows.
    #[error("this client may give only {per_second} commands a second")]
    TooFast {
        /// That rate.
        per_second: u32,
    },
    /// [`ClientPacket::MAX_UNANSWERED`] commands are waiting for the server already.
    #[error("{most} commands are still unanswered", most = ClientPacket::MAX_UNANSWERED)]
    TooManyUnanswered,
    /// A reason in words, such as [the game's own](crate::World::serve_if).
    #[error("{0}")]
    Other(String),
}

impl Command {
    /// Whether a [`Client`](crate::Client) may give it: a use, a release, a cancel by the player, an
    /// order, a purchase or a refund.
    pub fn is_players(&self) -> bool {
        matches!(
            self,
            Self::Activate { .. }
                | Self::Release(_)
                | Self::Cancel { cause: CancelCause::Player, .. }
                | Self::Queue { .. }
                | Self::Repeat { .. }
                | Self::Stop(_)
                | Self::Buy(_)
                | Self::Refund { .. }
        )
    }

    /// Whom a use or an order is aimed at.
    pub fn target(&self) -> Option<ActorId> {
        match self {
            Self::Activate { target, .. }
            | Self::Queue { target, .. }
            | Self::Repeat { target, .. } => *target,
            _ => None,
        }
    }
}

/// The tests that need nothing but the command. Both ends make them.
pub(super) fn check_form(command: &Command) -> Result<(), Forbidden> {
    if !command.is_players() {
        return Err(Forbidden::NotForPlayers);
    }
    let bytes = postcard::experimental::serialized_size(command).unwrap_or(usize::MAX);
    if bytes > ClientPacket::MAX_COMMAND_BYTES {
        return Err(Forbidden::TooLarge { bytes });
    }
    Ok(())
}
