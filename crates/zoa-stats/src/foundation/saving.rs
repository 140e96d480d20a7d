//! What the saves of all the crates have in common.
//!
//! Their optional fields are marked `with = "Option"`, which makes the key required: one that was
//! deleted by mistake must not read as "no end".

/// Stands first in every save, and is written as the number of the present format.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Format;

impl Format {
    pub const NUMBER: u32 = 1;
}

/// Makes reading a save check it, so that a save which exists is sound and loading cannot fail.
///
/// The type derives both traits with `#[serde(remote = "Self")]`, and has `fn review(&self, &Review)`.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! checked_serde {
    ($save:ident $(<$generic:ident: $($bound:path),*>)?) => {
        impl$(<$generic: serde::Serialize>)? serde::Serialize for $save$(<$generic>)? {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Self::serialize(self, serializer)
            }
        }

        impl<'de $(, $generic: serde::Deserialize<'de> $(+ $bound)*)?> serde::Deserialize<'de>
            for $save$(<$generic>)?
        {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let save = Self::deserialize(input)?;
                $crate::saving::check(|review| save.review(review)).map(|()| save)
            }
        }
    };
}

#[cfg(feature = "serde")]
pub use checks::{check, review_count, review_serial};

#[cfg(feature = "serde")]
mod checks {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Format;
    use crate::Faults;
    use crate::fault::{Review, Severity};

    /// The first error that a review finds.
    pub fn check<E: Error>(review: impl FnOnce(&Review<'_>)) -> Result<(), E> {
        let faults = Faults::collect(review).err();
        let mut faults = faults.iter().flat_map(|faults| faults.iter());
        faults.find(|it| it.severity == Severity::Error).map_or(Ok(()), |it| Err(E::custom(it)))
    }

    /// Requires a running count to be far from overflowing. No game counts that far.
    pub fn review_count(count: u64, review: &Review<'_>) {
        review.require(count <= 1 << 62, "at most 2^62", count as f64);
    }

    /// Requires a number to come after `last` and not past `most`, and makes it the last.
    pub fn review_serial(serial: u64, last: &mut u64, most: u64, review: &Review<'_>) {
        if serial <= *last || serial > most {
            review.error(format!("must be above {last} and at most {most}, not {serial}"));
        }
        *last = serial;
    }

    impl Serialize for Format {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.serialize_u32(Self::NUMBER)
        }
    }

    impl<'de> Deserialize<'de> for Format {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            match u32::deserialize(deserializer)? {
                Self::NUMBER => Ok(Self),
                0 => Err(D::Error::custom("there is no format 0")),
                newer => Err(D::Error::custom(format_args!(
                    "format {newer} is newer than this version reads ({})",
                    Self::NUMBER
                ))),
            }
        }
    }
}
