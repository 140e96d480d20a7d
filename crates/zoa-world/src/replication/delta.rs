use serde::{Deserialize, Serialize};
use zoa_stats::{ActorId, Time};

use crate::saves::encoding::{Kind, encoded};
use crate::saves::format_1;

/// What one client has yet to acknowledge: each changed actor's public state, and those that have gone.
///
/// It holds no resolved value, generator or loot memory, and no target but an order's. Reading one checks it.
#[derive(Debug, Clone, PartialEq)]
pub struct Delta(pub(super) format_1::Delta);

encoded!(Delta, Kind { name: "a delta", magic: b"ZOAD", key: "changed" });
zoa_stats::checked_serde!(Delta);

impl Delta {
    /// Whether it tells nothing but the time, so that there is no need to send it.
    pub fn is_empty(&self) -> bool {
        self.0.changed.is_empty() && self.0.gone.is_empty()
    }

    /// The time on the server's clock.
    pub fn now(&self) -> Time {
        self.0.now
    }

    /// The actors that have changed or come into sight, by id.
    pub fn changed(&self) -> impl ExactSizeIterator<Item = ActorId> {
        self.0.changed.iter().map(|state| state.id)
    }

    /// The actors that have been despawned or gone out of sight, by id.
    pub fn gone(&self) -> impl ExactSizeIterator<Item = ActorId> {
        self.0.gone.iter().copied()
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
