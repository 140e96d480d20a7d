use serde::{Deserialize, Serialize};

/// Any state, as a tree that can be compared with an earlier one. It has no keys: fields go by position.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Value {
    /// An absent option.
    #[default]
    Nothing,
    /// A count, a flag, a time, an actor's id, or which variant of an enum.
    Whole(u64),
    /// Always finite.
    Real(f64),
    /// A position in the [`Dictionary`](super::Dictionary).
    Id(u64),
    /// What the dictionary lacks, such as a source that the game has named.
    Text(Box<str>),
    List(Vec<Value>),
}

/// 0 and -0 differ, since a replica must have the same bits.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Nothing, Self::Nothing) => true,
            (Self::Whole(a), Self::Whole(b)) | (Self::Id(a), Self::Id(b)) => a == b,
            (Self::Real(a), Self::Real(b)) => a.to_bits() == b.to_bits(),
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::List(a), Self::List(b)) => a == b,
            _ => false,
        }
    }
}
