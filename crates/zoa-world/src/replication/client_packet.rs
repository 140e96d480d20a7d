use serde::{Deserialize, Serialize};
use zoa_stats::saving::{Format, NEWEST_FORMAT};
use zoa_stats::{ActorId, Time};

use super::receipts::Receipts;
use crate::Command;
use crate::saves::encoding::{Kind, encoded};

/// One packet from a [`Client`](crate::Client): which deltas it has had, and the commands that the
/// server has yet to answer. Pass it to [`Feed::receive`](crate::Feed::receive).
///
/// Like a [`Delta`](crate::Delta), it is for sending and not for storing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ClientPacket(pub(super) Contents);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Contents {
    pub(super) format: Format<NEWEST_FORMAT>,
    pub(super) session: u64,
    pub(super) receipts: Receipts,
    /// The client's own, which the server compares with its world's.
    pub(super) clock: Time,
    /// The number of the first command. The client has had an answer to all before it.
    pub(super) first: u64,
    pub(super) commands: Vec<Given>,
}

/// A command, with the time on the server's clock that it was predicted for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Given {
    pub(super) actor: ActorId,
    pub(super) at: Time,
    pub(super) command: Command,
}

encoded!(ClientPacket, Kind { name: "a client's packet", magic: b"ZOAc", key: "commands" });

impl ClientPacket {
    /// A client's [`to_bytes`](Self::to_bytes) is never longer. A server may drop one that is, unread.
    pub const MAX_BYTES: usize = 500;
    /// The most that one command may take, which is mostly the length of its id.
    pub const MAX_COMMAND_BYTES: usize = 200;
    /// How many commands may be waiting for their answers.
    pub const MAX_UNANSWERED: usize = 64;

    /// What [`MAX_BYTES`](Self::MAX_BYTES) leaves beside the header and the other fields.
    pub(super) const ROOM_FOR_COMMANDS: usize = Self::MAX_BYTES - 70;
}
