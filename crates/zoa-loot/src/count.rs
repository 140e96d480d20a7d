use std::fmt;
use std::ops::RangeInclusive;

/// How many: `3`, or any of `1..=5` with equal chance. Files write the second as `[1, 5]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Count {
    /// Always this many.
    Exactly(u64),
    /// From the first to the second, both included.
    Between(u64, u64),
}

impl Count {
    /// The least and the most.
    pub fn bounds(self) -> (u64, u64) {
        match self {
            Self::Exactly(count) => (count, count),
            Self::Between(min, max) => (min, max),
        }
    }
}

impl Default for Count {
    fn default() -> Self {
        Self::Exactly(1)
    }
}

impl From<u64> for Count {
    fn from(count: u64) -> Self {
        Self::Exactly(count)
    }
}

impl From<RangeInclusive<u64>> for Count {
    fn from(range: RangeInclusive<u64>) -> Self {
        Self::Between(*range.start(), *range.end())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(count) => write!(f, "{count}"),
            Self::Between(min, max) => write!(f, "[{min}, {max}]"),
        }
    }
}

#[cfg(feature = "serde")]
mod serde_impls {
    use std::fmt;

    use serde::de::value::SeqAccessDeserializer;
    use serde::de::{Error, IntoDeserializer, SeqAccess, Visitor};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Count;

    impl Serialize for Count {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            match *self {
                Self::Exactly(count) if serializer.is_human_readable() => {
                    count.serialize(serializer)
                }
                Self::Exactly(count) => serializer.collect_seq([count]),
                Self::Between(min, max) => serializer.collect_seq([min, max]),
            }
        }
    }

    impl<'de> Deserialize<'de> for Count {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            match deserializer.is_human_readable() {
                true => deserializer.deserialize_any(NumberOrPair { lists_of_one: false }),
                false => deserializer.deserialize_seq(NumberOrPair { lists_of_one: true }),
            }
        }
    }

    struct NumberOrPair {
        lists_of_one: bool,
    }

    impl<'de> Visitor<'de> for NumberOrPair {
        type Value = Count;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a whole number, or `[min, max]`")
        }

        fn visit_u64<E: Error>(self, count: u64) -> Result<Count, E> {
            Ok(Count::Exactly(count))
        }

        fn visit_i64<E: Error>(self, count: i64) -> Result<Count, E> {
            u64::deserialize(count.into_deserializer()).map(Count::Exactly)
        }

        fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Count, A::Error> {
            match Vec::deserialize(SeqAccessDeserializer::new(list))?[..] {
                [count] if self.lists_of_one => Ok(Count::Exactly(count)),
                [min, max] => Ok(Count::Between(min, max)),
                ref other => Err(A::Error::invalid_length(other.len(), &self)),
            }
        }
    }
}
