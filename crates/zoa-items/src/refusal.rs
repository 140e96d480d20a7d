use zoa_stats::amount::Plain;
use zoa_stats::{AsId, IdKind};

use crate::{AffixId, AffixKindId, ItemId, Place, Placement, RarityId, RollRange};

/// Why a call about an item was refused. Nothing has changed.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ItemRefusal {
    /// The catalog defines no such thing.
    #[error("there is no {kind} `{id}`")]
    Unknown {
        /// What it should name, such as `"affix"`.
        kind: &'static str,
        /// What was given.
        id: String,
    },
    /// The item has no slot, or not the one that was asked for.
    #[error("{item} does not go in {asked}")]
    NoSlot {
        /// Which.
        item: ItemId,
        /// Where it was to go.
        asked: Placement,
    },
    /// The item's `if` does not hold for the wearer.
    #[error("{item} needs {test} (now {with_values})")]
    Unmet {
        /// Which.
        item: ItemId,
        /// The formula, as written.
        test: Box<str>,
        /// The same, with the wearer's numbers put in.
        with_values: Box<str>,
    },
    /// As many copies are worn as the item's `limit` allows.
    #[error("{item} is limited to {most} worn at a time")]
    Limit {
        /// Which.
        item: ItemId,
        /// Its limit.
        most: u32,
    },
    /// There is nothing to take off.
    #[error("nothing is worn in place {} of {}", .0.number, .0.slot)]
    Empty(Place),
    /// The item has an affix of that group already.
    #[error("the item has `{0}`, and can have no other affix of its group")]
    GroupTaken(AffixId),
    /// The item has as many affixes of that kind as its rarity allows.
    #[error("an item that is {rarity} has at most {most} of the kind `{kind}`")]
    KindFull {
        /// The item's rarity.
        rarity: RarityId,
        /// The affix's kind.
        kind: AffixKindId,
        /// The rarity's limit.
        most: u32,
    },
    /// The item has as many affixes as its rarity allows.
    #[error("an item that is {rarity} has no room for more affixes than {most}")]
    Full {
        /// The item's rarity.
        rarity: RarityId,
        /// The most that it gives.
        most: u32,
    },
    /// No affix is left that the item's level, groups and limits allow.
    #[error("no affix is left that the item can roll")]
    NothingToRoll,
    /// The item lacks the affix.
    #[error("the item has no affix `{0}`")]
    NoSuchAffix(AffixId),
    /// Its definition gives the item that affix.
    #[error("the item always has the affix `{0}`")]
    FixedAffix(AffixId),
    /// The item lacks the roll.
    #[error("the item has no roll `{0}`")]
    NoSuchRoll(String),
    /// A roll cannot have that number.
    #[error("the roll goes {range}, and cannot be {:.12}", Plain(*.value))]
    OutOfRange {
        /// The numbers that it can have.
        range: RollRange,
        /// What was given.
        value: f64,
    },
    /// A roll of loot has more items than [`MAX_ITEMS_AT_ONCE`](crate::MAX_ITEMS_AT_ONCE).
    #[error("{0} items are past the limit of 100,000 at once: make what comes in bulk a currency")]
    TooMany(u64),
}

impl ItemRefusal {
    /// Its reason in one word, as scenarios write it.
    pub fn reason(&self) -> &'static str {
        match self {
            Self::Unknown { .. } => "unknown",
            Self::NoSlot { .. } => "no_slot",
            Self::Unmet { .. } => "unmet",
            Self::Limit { .. } => "limit",
            Self::Empty(_) => "empty",
            Self::GroupTaken(_) => "group",
            Self::KindFull { .. } | Self::Full { .. } | Self::NothingToRoll => "full",
            Self::FixedAffix(_) => "fixed",
            Self::NoSuchAffix(_) | Self::NoSuchRoll(_) => "missing",
            Self::OutOfRange { .. } | Self::TooMany(_) => "invalid",
        }
    }

    pub(crate) fn unknown<K: IdKind>(id: impl AsId<K>) -> Self {
        Self::Unknown { kind: K::NAME, id: id.as_id().as_str().into() }
    }
}
