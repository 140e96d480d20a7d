//! How a file may spell the key `if`.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::Number;

/// The key `if`: a number or a formula, or `true` or `false`.
pub fn test<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Number>, D::Error> {
    if !input.is_human_readable() {
        return Option::deserialize(input);
    }
    Ok(Option::<Test>::deserialize(input)?.map(|test| test.0))
}

/// What [`test()`] reads, for a schema.
#[derive(Debug)]
pub struct Test(Number);

impl<'de> Deserialize<'de> for Test {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(TestVisitor).map(Self)
    }
}

struct TestVisitor;

impl<'de> Visitor<'de> for TestVisitor {
    type Value = Number;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a formula in quotes, such as `\"health < 50\"`")
    }

    fn visit_bool<E: Error>(self, holds: bool) -> Result<Number, E> {
        Ok(i32::from(holds).into())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Number, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Number, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Number, E> {
        Ok(number.into())
    }

    fn visit_str<E: Error>(self, formula: &str) -> Result<Number, E> {
        Ok(formula.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, by_rank: A) -> Result<Number, A::Error> {
        Number::deserialize(SeqAccessDeserializer::new(by_rank))
    }
}

#[cfg(feature = "schemars")]
impl schemars::JsonSchema for Test {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Test".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let formula = schemars::json_schema!({ "type": "string", "x-formula": true });
        let number = generator.subschema_for::<Number>();
        schemars::json_schema!({ "anyOf": [formula, { "type": "boolean" }, number] })
    }
}
