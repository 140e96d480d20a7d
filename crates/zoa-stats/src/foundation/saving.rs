//! What the saves of all the crates have in common.
//!
//! Each save wraps a private type from a file called `format_1.rs`. Games have stored those by
//! position, so their fields never change. What a later format adds is a *section*: one more
//! variant of an enum, in a list that follows the fields. A save is written in the lowest format
//! that can hold it, and only in format 1 does it have no such list.
//!
//! An optional field is marked `with = "Option"`, which makes its key required: one that was deleted
//! by mistake must not read as "no end".

#[cfg(feature = "serde")]
mod checks;
#[cfg(feature = "serde")]
mod reading;

#[cfg(feature = "serde")]
pub use checks::{check, review_count, review_sections, review_serial};
#[cfg(feature = "serde")]
pub use reading::read;

/// The newest format of any save, and so of one that holds others.
pub const NEWEST_FORMAT: u32 = 2;

/// Stands first in every save. `NEWEST` is the last format in which that kind of save has grown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Format<const NEWEST: u32>(u32);

impl<const NEWEST: u32> Format<NEWEST> {
    pub const FIRST: Self = Self(1);

    /// The lowest that can hold sections, or other saves, of these formats.
    pub fn holding(parts: impl IntoIterator<Item = u32>) -> Self {
        Self(parts.into_iter().fold(1, u32::max))
    }

    pub fn number(self) -> u32 {
        self.0
    }

    /// The field `sections` of a save of this format.
    pub fn sections<S>(self, sections: Vec<S>) -> Option<Vec<S>> {
        (self != Self::FIRST).then_some(sections)
    }
}

impl<const NEWEST: u32> Default for Format<NEWEST> {
    fn default() -> Self {
        Self::FIRST
    }
}

/// The sections of a save that has none of its own so far.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum NoSection {}

/// Writes a save as the type that it wraps, and makes reading it check it. So a save which exists
/// is sound, and loading cannot fail. The wrapped type has `fn review(&self, &Review)`.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! checked_serde {
    ($save:ident $(<$generic:ident: $($bound:path),*>)?) => {
        impl$(<$generic: serde::Serialize>)? serde::Serialize for $save$(<$generic>)? {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serde::Serialize::serialize(&self.0, serializer)
            }
        }

        impl<'de $(, $generic: serde::Deserialize<'de> $(+ $bound)*)?> serde::Deserialize<'de>
            for $save$(<$generic>)?
        {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let save = Self($crate::saving::read(input)?);
                $crate::saving::check(|review| save.0.review(review))?;
                Ok(save)
            }
        }

        // The first release had these two, which a game can call without the traits in scope.
        #[doc(hidden)]
        impl$(<$generic>)? $save$(<$generic>)? {
            pub fn serialize<S: serde::Serializer>(save: &Self, output: S) -> Result<S::Ok, S::Error>
            where
                Self: serde::Serialize,
            {
                serde::Serialize::serialize(save, output)
            }

            pub fn deserialize<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error>
            where
                Self: serde::Deserialize<'de>,
            {
                serde::Deserialize::deserialize(input)
            }
        }
    };
}
