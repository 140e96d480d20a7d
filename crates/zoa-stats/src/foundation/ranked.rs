use crate::fault::Review;

/// The most ranks, or levels, that anything can have.
pub const MAX_RANKS: u32 = 10_000;

/// A number that may differ by rank: `5.0`, or `[8.0, 6.0, 4.0]`.
///
/// Ranks start at 1, and past the end of the list the last value repeats.
#[derive(Debug, Clone, PartialEq)]
pub struct Ranked<T>(Vec<T>);

impl<T: Copy + Default> Ranked<T> {
    /// The value at a rank.
    #[inline]
    pub fn at(&self, rank: u32) -> T {
        self.0.get(rank.saturating_sub(1) as usize).or(self.0.last()).copied().unwrap_or_default()
    }

    /// The values, from rank 1.
    pub fn values(&self) -> &[T] {
        &self.0
    }

    /// How many ranks it lists.
    pub fn ranks(&self) -> u32 {
        self.0.len().try_into().unwrap_or(u32::MAX)
    }

    /// Changes the value of every rank, such as to scale a cooldown by difficulty.
    pub fn map<U>(&self, change: impl Fn(T) -> U) -> Ranked<U> {
        Ranked(self.0.iter().copied().map(change).collect())
    }

    /// Records the faults of the list, and lets `each` review every value at its own place.
    #[doc(hidden)]
    pub fn review(&self, review: &Review<'_>, each: impl Fn(&Review<'_>, T)) {
        match self.values() {
            [] => review.error("is an empty list: give a value for each rank, or one for all"),
            [value] => each(review, *value),
            _ if self.ranks() > MAX_RANKS => {
                review.error(format!("lists {} ranks, past the limit of 10,000", self.ranks()));
            }
            values => {
                values.iter().enumerate().for_each(|(index, it)| each(&review.index(index), *it))
            }
        }
    }
}

impl<T: Default> Default for Ranked<T> {
    fn default() -> Self {
        T::default().into()
    }
}

impl<T> From<T> for Ranked<T> {
    fn from(value: T) -> Self {
        Self(vec![value])
    }
}

impl<T, const N: usize> From<[T; N]> for Ranked<T> {
    fn from(values: [T; N]) -> Self {
        Self(values.into_iter().collect())
    }
}

impl<T> From<Vec<T>> for Ranked<T> {
    fn from(values: Vec<T>) -> Self {
        Self(values)
    }
}

#[cfg(feature = "serde")]
mod serde_impls {
    use std::fmt;
    use std::marker::PhantomData;

    use serde::de::value::SeqAccessDeserializer;
    use serde::de::{Error, IntoDeserializer, SeqAccess, Visitor};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Ranked;

    impl<T: Serialize> Serialize for Ranked<T> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            match self.0.as_slice() {
                [value] if serializer.is_human_readable() => value.serialize(serializer),
                values => values.serialize(serializer),
            }
        }
    }

    impl<'de, T: Deserialize<'de>> Deserialize<'de> for Ranked<T> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            match deserializer.is_human_readable() {
                true => deserializer.deserialize_any(OneOrList(PhantomData)),
                false => Vec::<T>::deserialize(deserializer).map(Self::from),
            }
        }
    }

    struct OneOrList<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for OneOrList<T> {
        type Value = Ranked<T>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a number, or a list with one for each rank")
        }

        fn visit_i64<E: Error>(self, value: i64) -> Result<Self::Value, E> {
            T::deserialize(value.into_deserializer()).map(Ranked::from)
        }

        fn visit_u64<E: Error>(self, value: u64) -> Result<Self::Value, E> {
            T::deserialize(value.into_deserializer()).map(Ranked::from)
        }

        fn visit_f64<E: Error>(self, value: f64) -> Result<Self::Value, E> {
            T::deserialize(value.into_deserializer()).map(Ranked::from)
        }

        fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
            Vec::<T>::deserialize(SeqAccessDeserializer::new(list)).map(Ranked::from)
        }
    }
}
