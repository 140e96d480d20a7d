//! Reads a [`Node`] into any `serde` type.
//!
//! `toml`'s own deserializer gives its errors as text. These are data, with a path, so that they can
//! be put in a designer's words, and so that the faulty part can be cut out and the rest read on.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, Expected, Unexpected, Visitor};
use serde::forward_to_deserialize_any;
use zoa_world::stats::amount::Plain;
use zoa_world::stats::fault::PathStep;

use crate::node::{Field, Node, Value};

/// Up to here, a float holds every whole number.
pub(crate) const MAX_EXACT: f64 = 9e15;

#[derive(Debug)]
pub(crate) struct Error {
    pub(crate) path: Vec<PathStep>,
    pub(crate) problem: Problem,
}

#[derive(Debug)]
pub(crate) enum Problem {
    /// The table has a key that is not one of these.
    UnknownKey(&'static [&'static str]),
    UnknownWord(String, &'static [&'static str]),
    MissingKey(&'static str),
    /// It does not even fit its type, so no review will see it.
    TooLarge(String),
    Other(String),
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self { path: Vec::new(), problem }
    }
}

impl Error {
    fn limit(&self) -> &'static str {
        let key = self.path.iter().rev().find_map(|step| match step {
            PathStep::Key(key) => Some(key.as_str()),
            PathStep::Index(_) => None,
        });
        match key {
            Some("max_stacks" | "stacks" | "max_charges" | "times") => " of 1,000,000",
            Some("levels" | "level" | "ranks" | "rank") => " of 10,000",
            _ => "",
        }
    }

    fn below(mut self, step: PathStep) -> Self {
        self.path.insert(0, step);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.problem {
            Problem::UnknownKey(_) => f.write_str("unknown key"),
            Problem::UnknownWord(word, _) => write!(f, "unknown word `{word}`"),
            Problem::MissingKey(key) => write!(f, "`{key}` is missing: add it"),
            Problem::TooLarge(number) => {
                write!(f, "{number} is past the limit{}: make it smaller", self.limit())
            }
            Problem::Other(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for Error {}

impl de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Problem::Other(message.to_string()).into()
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let expected = expected.to_string();
        let expected = match expected.as_str() {
            "f32" | "f64" => "a number",
            "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number from 0 up",
            "i8" | "i16" | "i32" | "i64" | "isize" => "a whole number",
            "a boolean" => "`true` or `false`",
            "a string" => "text in quotes",
            "a sequence" => "a list in `[ ]`",
            "a map" => TABLE,
            "unit" => "left out, with its key alone in quotes",
            other => other,
        };
        let found = match found {
            Unexpected::Float(number)
                if number >= MAX_EXACT && expected.starts_with("a whole number") =>
            {
                return Problem::TooLarge(format!("{number:e}")).into();
            }
            Unexpected::Str(text) => format!("the text {text:?}"),
            Unexpected::Bool(flag) => format!("`{flag}`"),
            Unexpected::Signed(number) => number.to_string(),
            Unexpected::Unsigned(number) => number.to_string(),
            Unexpected::Float(number) => format!("{:.12}", Plain(number)),
            Unexpected::Seq => "a list".into(),
            Unexpected::Map => "a table".into(),
            other => other.to_string(),
        };
        Self::custom(format!("must be {expected}, not {found}"))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        match found {
            Unexpected::Unsigned(number) => Problem::TooLarge(number.to_string()).into(),
            _ => Self::invalid_type(found, expected),
        }
    }

    fn invalid_length(length: usize, expected: &dyn Expected) -> Self {
        Self::custom(format!("must be {expected}, not a list of {length}"))
    }

    fn unknown_variant(word: &str, words: &'static [&'static str]) -> Self {
        Problem::UnknownWord(word.into(), words).into()
    }

    fn unknown_field(_: &str, keys: &'static [&'static str]) -> Self {
        Problem::UnknownKey(keys).into()
    }

    fn missing_field(key: &'static str) -> Self {
        Problem::MissingKey(key).into()
    }
}

pub(crate) const TABLE: &str = "a table, such as `{ key = value }`";

impl Node {
    /// The error for a value that is not what `expected` says.
    pub(crate) fn mismatch(&self, expected: &str) -> Error {
        let found = match &self.value {
            Value::Text(text) => Unexpected::Str(text),
            Value::Integer(number) => Unexpected::Float(*number as f64),
            Value::Float(number) => Unexpected::Float(*number),
            Value::Flag(flag) => Unexpected::Bool(*flag),
            Value::List(_) => Unexpected::Seq,
            Value::Table(_) => Unexpected::Map,
            Value::StandIn => Unexpected::Unit,
        };
        de::Error::invalid_type(found, &expected)
    }
}

fn visit_integer<'de, V: Visitor<'de>>(number: i128, visitor: V) -> Result<V::Value, Error> {
    match (u64::try_from(number), i64::try_from(number)) {
        (Ok(number), _) => visitor.visit_u64(number),
        (_, Ok(number)) => visitor.visit_i64(number),
        _ => visitor.visit_f64(number as f64),
    }
}

impl<'de> Deserializer<'de> for &'de Node {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.value {
            Value::Text(text) => visitor.visit_borrowed_str(text),
            Value::Flag(flag) => visitor.visit_bool(*flag),
            Value::StandIn => visitor.visit_u64(1),
            Value::Integer(number) => visit_integer(*number, visitor),
            // Spreadsheets and scripts write 3 as 3.0.
            Value::Float(number) if number.fract() == 0.0 && number.abs() < MAX_EXACT => {
                visit_integer(*number as i128, visitor)
            }
            Value::Float(number) => visitor.visit_f64(*number),
            Value::List(items) => visitor.visit_seq(Items(items.iter().enumerate())),
            Value::Table(fields) => {
                visitor.visit_map(Fields { rest: fields.iter(), current: None })
            }
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::StandIn => visitor.visit_str(""),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::StandIn => visitor.visit_seq(Items([].iter().enumerate())),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match &self.value {
            Value::List(items) if items.len() != length => {
                Err(de::Error::invalid_length(items.len(), &visitor))
            }
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        // A derived struct would also take a list, by position.
        match self.value {
            Value::Table(_) => self.deserialize_any(visitor),
            _ => Err(self.mismatch(TABLE)),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        words: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match &self.value {
            Value::Text(text) => {
                let exact = words.iter().find(|word| *word == text);
                let word = exact
                    .or_else(|| words.iter().find(|word| word.eq_ignore_ascii_case(text.trim())));
                visitor.visit_enum(StrDeserializer::new(word.copied().unwrap_or(text)))
            }
            Value::Table(fields)
                if fields.len() == 1 && words.contains(&fields[0].key.as_str()) =>
            {
                visitor.visit_enum(MapAccessDeserializer::new(Fields {
                    rest: fields.iter(),
                    current: None,
                }))
            }
            _ => {
                Err(self.mismatch(&format!("one of {}, in quotes", crate::suggest::listed(words))))
            }
        }
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str bytes byte_buf unit
        unit_struct map identifier ignored_any
    }
}

struct Items<'de>(std::iter::Enumerate<std::slice::Iter<'de, Node>>);

impl<'de> de::SeqAccess<'de> for Items<'de> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Error> {
        let read = |(index, node)| {
            seed.deserialize(node).map_err(|error: Error| error.below(PathStep::Index(index)))
        };
        self.0.next().map(read).transpose()
    }
}

struct Fields<'de> {
    rest: std::slice::Iter<'de, Field>,
    current: Option<&'de Field>,
}

impl<'de> de::MapAccess<'de> for Fields<'de> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Error> {
        self.current = self.rest.next();
        self.current.map(|field| seed.deserialize(StrDeserializer::new(&field.key))).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Error> {
        let field = self
            .current
            .take()
            .ok_or_else(|| Problem::Other("a value was asked for before its key".into()))?;
        seed.deserialize(&field.node)
            .map_err(|error: Error| error.below(PathStep::Key(field.key.clone())))
    }
}

/// The keys of a struct that denies unknown ones, as `serde` lists them when it meets one.
pub(crate) fn keys_of<T: for<'de> Deserialize<'de>>() -> &'static [&'static str] {
    let node = |value| Node { span: 0..0, value, cut: Vec::new() };
    let stranger = Field { key: String::new(), key_span: 0..0, node: node(Value::Flag(true)) };
    match T::deserialize(&node(Value::Table(vec![stranger]))) {
        Err(Error { problem: Problem::UnknownKey(keys), .. }) => keys,
        _ => &[],
    }
}
