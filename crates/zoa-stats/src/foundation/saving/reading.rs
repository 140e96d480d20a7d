//! Reads a save of any format with the one `Deserialize` that it derives.
//!
//! A format without keys, such as `postcard`, cannot tell that a field is absent. It would take
//! whatever the game has stored next for the sections of a save of format 1. So this stands between
//! the two, notes the format as it goes by, and says that such a save has ended.

use std::fmt;

use serde::de::{DeserializeSeed, Error, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Format;

/// Reads a struct whose first field is a [`Format`]. If its last is `sections`, that has a default.
pub fn read<'de, T: Deserialize<'de>, D: Deserializer<'de>>(input: D) -> Result<T, D::Error> {
    T::deserialize(Input(input))
}

struct Input<D>(D);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Input<D> {
    type Error = D::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.0.deserialize_struct(name, fields, SaveVisitor { fields, visitor })
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

struct SaveVisitor<V> {
    fields: &'static [&'static str],
    visitor: V,
}

impl<'de, V: Visitor<'de>> Visitor<'de> for SaveVisitor<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.visitor.expecting(f)
    }

    fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<V::Value, A::Error> {
        self.visitor.visit_map(keys)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, values: A) -> Result<V::Value, A::Error> {
        self.visitor.visit_seq(ByPosition { fields: self.fields.iter(), format: 0, values })
    }
}

struct ByPosition<A> {
    fields: std::slice::Iter<'static, &'static str>,
    format: u32,
    values: A,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for ByPosition<A> {
    type Error = A::Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, A::Error> {
        match self.fields.next() {
            Some(&"format") => {
                let Some(format) = self.values.next_element()? else { return Ok(None) };
                self.format = format;
                seed.deserialize(format.into_deserializer()).map(Some)
            }
            Some(&"sections") if self.format == 1 => Ok(None),
            _ => self.values.next_element_seed(seed),
        }
    }
}

impl<const NEWEST: u32> Serialize for Format<NEWEST> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.0)
    }
}

impl<'de, const NEWEST: u32> Deserialize<'de> for Format<NEWEST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            0 => Err(D::Error::custom("there is no format 0")),
            known if known <= NEWEST => Ok(Self(known)),
            newer => Err(D::Error::custom(format_args!(
                "format {newer} is newer than this version reads ({NEWEST})"
            ))),
        }
    }
}
