use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

/// What names an item or a currency: text, a number, or a type of your own.
///
/// Ids are compared exactly. For your own enum, `impl LootId for Item {}` is enough. A roll clones
/// the id of each award, so `String` is the one choice that makes it allocate.
pub trait LootId: Clone + Eq + Hash {
    /// Whether it names nothing, as in a row that was never filled in.
    fn is_empty(&self) -> bool {
        false
    }
}

macro_rules! text_ids {
    ($($text:ty),+) => {$(
        impl LootId for $text {
            fn is_empty(&self) -> bool {
                self.trim().is_empty()
            }
        }
    )+};
}

text_ids!(&str, String, Arc<str>);

impl LootId for u16 {}
impl LootId for u32 {}
impl LootId for u64 {}
impl LootId for usize {}
impl LootId for i32 {}

/// Whether an id names an item or a currency. One of each may share an id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AwardKind {
    /// An item.
    Item,
    /// A currency.
    Currency,
}

impl fmt::Display for AwardKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Item => "item",
            Self::Currency => "currency",
        })
    }
}
