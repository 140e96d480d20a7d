use serde::{Deserialize, Serialize};

/// What a client sends back: the newest [`Delta`](crate::Delta) that its replica has applied.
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
