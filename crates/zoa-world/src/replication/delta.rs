use serde::{Deserialize, Serialize};
use zoa_stats::saving::Format;
use zoa_stats::{ActorId, Time};

use crate::saves::PublicState;
use crate::saves::encoding::{Kind, encoded};

/// What one client has yet to acknowledge: each changed actor's public state, and those that have gone.
///
/// It holds no resolved value, generator, loot memory or target. Reading one checks it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Delta {
    pub(super) format: Format<1>,
    pub(super) rules: u64,
    pub(super) session: u64,
    /// It counts from 1 in each session.
    pub(super) number: u64,
    /// It applies to a replica that has had this delta, or a later one.
    pub(super) base: u64,
    pub(super) now: Time,
    pub(super) changed: Vec<PublicState>,
    pub(super) gone: Vec<ActorId>,
}

encoded!(Delta, Kind { name: "a delta", magic: b"ZOAD", key: "changed" });

impl Delta {
    /// Whether it tells nothing but the time, so that there is no need to send it.
    pub fn is_empty(&self) -> bool {
        self.changed.is_empty() && self.gone.is_empty()
    }

    /// The time on the server's clock.
    pub fn now(&self) -> Time {
        self.now
    }

    /// The actors that have changed or come into sight, by id.
    pub fn changed(&self) -> impl ExactSizeIterator<Item = ActorId> {
        self.changed.iter().map(|state| state.id)
    }

    /// The actors that have been despawned or gone out of sight, by id.
    pub fn gone(&self) -> impl ExactSizeIterator<Item = ActorId> {
        self.gone.iter().copied()
    }
}

/// What a client sends back: the newest [`Delta`] that its replica has applied.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Ack {
    /// The session of that delta's feed.
    pub session: u64,
    /// Its number in that session.
    pub number: u64,
}

impl Ack {
    /// For a transport that takes bytes.
    pub fn to_bytes(self) -> [u8; 16] {
        (u128::from(self.session) << 64 | u128::from(self.number)).to_le_bytes()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: [u8; 16]) -> Self {
        let both = u128::from_le_bytes(bytes);
        Self { session: (both >> 64) as u64, number: both as u64 }
    }
}
