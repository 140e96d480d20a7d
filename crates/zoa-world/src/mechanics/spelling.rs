//! The short ways in which a file may spell the keys of mechanics.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use zoa_formulas::Number;
use zoa_stats::IdMap;
use zoa_stats::shorthand::{self, Shorthand};

use crate::Name;

/// Lets a table be written as the value of its first key alone.
macro_rules! short_for {
    ($type:ty, $short:ty, $expecting:literal) => {
        impl zoa_stats::shorthand::Shorthand for $type {
            type Short = $short;
            const EXPECTING: &'static str = $expecting;

            fn from_table<'de, D: serde::Deserializer<'de>>(table: D) -> Result<Self, D::Error> {
                serde::Deserialize::deserialize(table)
            }
        }
    };
}
pub(super) use short_for;

/// A table, or its short form.
struct Short<T>(T);

impl<'de, T: Shorthand> Deserialize<'de> for Short<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        shorthand::deserialize(input).map(Self)
    }
}

pub(super) fn optional<'de, D: Deserializer<'de>, T: Shorthand>(
    input: D,
) -> Result<Option<T>, D::Error> {
    Ok(Option::<Short<T>>::deserialize(input)?.map(|short| short.0))
}

pub(super) fn by_id<'de, D: Deserializer<'de>, K, T: Shorthand>(
    input: D,
) -> Result<IdMap<K, T>, D::Error> {
    let table = IdMap::<K, Short<T>>::deserialize(input)?;
    Ok(table.into_iter().map(|(id, short)| (id, short.0)).collect())
}

pub(super) fn list<'de, D: Deserializer<'de>, T: Shorthand>(input: D) -> Result<Vec<T>, D::Error> {
    Ok(Vec::<Short<T>>::deserialize(input)?.into_iter().map(|short| short.0).collect())
}

pub(super) fn one_or_list<'de, D: Deserializer<'de>, T: Shorthand>(
    input: D,
) -> Result<Vec<T>, D::Error> {
    let OneOrList::<Short<T>>(list) = OneOrList::deserialize(input)?;
    Ok(list.into_iter().map(|short| short.0).collect())
}

pub(super) fn names<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Name>, D::Error> {
    Ok(OneOrList::deserialize(input)?.0)
}

/// A list, or a text or a table that stands for a list of one.
pub(super) struct OneOrList<T>(Vec<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OneOrList<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        if input.is_human_readable() {
            input.deserialize_any(OneOrListVisitor(PhantomData)).map(Self)
        } else {
            Vec::deserialize(input).map(Self)
        }
    }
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

/// How `crit` and `interrupt` are written.
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(untagged))]
pub(super) enum FlagOrText {
    Flag(bool),
    Text(String),
}

/// For formats that cannot tell a flag from a text by themselves.
#[derive(Serialize, Deserialize)]
#[serde(remote = "FlagOrText")]
enum Tagged {
    Flag(bool),
    Text(String),
}

impl Serialize for FlagOrText {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        match self {
            _ if !output.is_human_readable() => Tagged::serialize(self, output),
            Self::Flag(flag) => flag.serialize(output),
            Self::Text(text) => text.serialize(output),
        }
    }
}

impl<'de> Deserialize<'de> for FlagOrText {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        if input.is_human_readable() {
            input.deserialize_any(FlagOrTextVisitor)
        } else {
            Tagged::deserialize(input)
        }
    }
}

struct FlagOrTextVisitor;

impl Visitor<'_> for FlagOrTextVisitor {
    type Value = FlagOrText;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("`true`, `false` or text in quotes")
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<FlagOrText, E> {
        Ok(FlagOrText::Flag(flag))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<FlagOrText, E> {
        Ok(FlagOrText::Text(text.into()))
    }
}

/// The key `let`: a table whose order counts.
pub(super) mod in_order {
    use std::fmt;

    use serde::de::{MapAccess, Visitor};
    use serde::{Deserializer, Serializer};
    use zoa_abilities::ValueId;
    use zoa_formulas::Number;

    type Lets = Vec<(ValueId, Number)>;

    pub(in crate::mechanics) fn serialize<S: Serializer>(
        lets: &Lets,
        output: S,
    ) -> Result<S::Ok, S::Error> {
        output.collect_map(lets.iter().map(|(name, number)| (name, number)))
    }

    pub(in crate::mechanics) fn deserialize<'de, D: Deserializer<'de>>(
        input: D,
    ) -> Result<Lets, D::Error> {
        input.deserialize_map(InOrder)
    }

    struct InOrder;

    impl<'de> Visitor<'de> for InOrder {
        type Value = Lets;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a table of names and formulas")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Lets, A::Error> {
            let mut lets = Vec::new();
            while let Some(entry) = table.next_entry()? {
                lets.push(entry);
            }
            Ok(lets)
        }
    }
}

/// A definition as JSON, with only the keys that it gives. It stays the same as the types grow.
pub(crate) fn written(definition: &impl Serialize) -> String {
    let mut json = serde_json::to_value(definition).unwrap_or_default();
    drop_empty_keys(&mut json);
    json.to_string()
}

fn drop_empty_keys(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(drop_empty_keys),
        Value::Object(keys) => {
            keys.retain(|_, value| match value {
                Value::Null => false,
                Value::Array(items) => !items.is_empty(),
                Value::Object(keys) => !keys.is_empty(),
                _ => true,
            });
            keys.values_mut().for_each(drop_empty_keys);
        }
        _ => {}
    }
}

#[cfg(feature = "schemars")]
mod schemas {
    use std::borrow::Cow;

    use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
    use zoa_formulas::Number;

    use super::{OneOrList, Test};

    impl<T: JsonSchema> JsonSchema for OneOrList<T> {
        fn schema_name() -> Cow<'static, str> {
            format!("one {} or a list", T::schema_name()).into()
        }

        fn json_schema(generator: &mut SchemaGenerator) -> Schema {
            let one = generator.subschema_for::<T>();
            json_schema!({ "anyOf": [{ "type": "array", "items": one }, one] })
        }
    }

    impl JsonSchema for Test {
        fn schema_name() -> Cow<'static, str> {
            "Test".into()
        }

        fn json_schema(generator: &mut SchemaGenerator) -> Schema {
            let formula = json_schema!({ "type": "string", "x-formula": true });
            let number = generator.subschema_for::<Number>();
            json_schema!({ "anyOf": [formula, { "type": "boolean" }, number] })
        }
    }
}
