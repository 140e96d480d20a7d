//! Values that a file may give as a table or in short, such as `"burn"` for `{ id = "burn" }`.
//!
//! `#[serde(untagged)]` would accept the same text, but loses the place and the cause of a mistake.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{
    DeserializeOwned, Error, IntoDeserializer, MapAccess, SeqAccess, Unexpected, Visitor,
};
use serde::{Deserialize, Deserializer};

pub trait Shorthand: From<Self::Short> {
    type Short: DeserializeOwned;
    const EXPECTING: &'static str;
    /// Whether its short form is text, and not numbers.
    const IS_TEXT: bool = true;

    fn from_table<'de, D: Deserializer<'de>>(table: D) -> Result<Self, D::Error>;
}

pub fn deserialize<'de, T: Shorthand, D: Deserializer<'de>>(input: D) -> Result<T, D::Error> {
    match input.is_human_readable() {
        true => input.deserialize_any(Either(PhantomData)),
        false => T::from_table(input),
    }
}

struct Either<T>(PhantomData<T>);

fn short<'de, T: Shorthand, D: Deserializer<'de>>(input: D) -> Result<T, D::Error> {
    T::Short::deserialize(input).map(T::from)
}

impl<'de, T: Shorthand> Visitor<'de> for Either<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(T::EXPECTING)
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<T, E> {
        match T::IS_TEXT {
            true => short(value.into_deserializer()),
            false => Err(E::invalid_type(Unexpected::Str(value), &self)),
        }
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<T, E> {
        short(value.into_deserializer())
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<T, E> {
        short(value.into_deserializer())
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<T, E> {
        short(value.into_deserializer())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<T, A::Error> {
        short(SeqAccessDeserializer::new(list))
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<T, A::Error> {
        T::from_table(MapAccessDeserializer::new(table))
    }
}

/// A list, or a text or a table that stands for a list of one.
#[derive(Debug)]
pub struct OneOrList<T>(pub Vec<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OneOrList<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        if input.is_human_readable() {
            input.deserialize_any(OneOrListVisitor(PhantomData)).map(Self)
        } else {
            Vec::deserialize(input).map(Self)
        }
    }
}

/// For `deserialize_with`, on a `Vec` that may be written as its one item.
pub fn one_or_list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    input: D,
) -> Result<Vec<T>, D::Error> {
    Ok(OneOrList::deserialize(input)?.0)
}

struct OneOrListVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for OneOrListVisitor<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name in quotes, or a list")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Vec<T>, E> {
        Ok(vec![T::deserialize(text.into_deserializer())?])
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Vec<T>, A::Error> {
        Ok(vec![T::deserialize(MapAccessDeserializer::new(table))?])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Vec<T>, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list))
    }
}
