//! An affix's `weights`: a table whose order counts, or a list of pairs.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::ItemName;

type Pairs = Vec<(ItemName, f64)>;

pub(in crate::definitions) fn weights<'de, D: Deserializer<'de>>(
    input: D,
) -> Result<Option<Pairs>, D::Error> {
    if !input.is_human_readable() {
        return Option::deserialize(input);
    }
    Ok(Option::<Weights>::deserialize(input)?.map(|weights| weights.0))
}

pub(in crate::definitions) struct Weights(Pairs);

impl<'de> Deserialize<'de> for Weights {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Spellings).map(Self)
    }
}

struct Spellings;

impl<'de> Visitor<'de> for Spellings {
    type Value = Pairs;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table from name to weight, or a list of pairs such as `[\"ring\", 100]`")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Pairs, A::Error> {
        let mut pairs = Vec::new();
        while let Some((name, Written::Number(weight))) = table.next_entry()? {
            pairs.push((name, weight));
        }
        Ok(pairs)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Pairs, A::Error> {
        let pairs = Vec::<Pair>::deserialize(SeqAccessDeserializer::new(list))?;
        Ok(pairs.into_iter().map(|Pair(name, weight)| (name, weight)).collect())
    }
}

/// TOML reads `shield.small = 5` as a table, and moves it beside any other `shield.`, out of its order.
#[derive(Deserialize)]
#[serde(untagged, expecting = "must be a number, and a name with a dot goes in quotes")]
enum Written {
    Number(f64),
}

#[derive(Deserialize)]
#[serde(expecting = "a name and a weight, such as `[\"ring\", 100]`")]
struct Pair(ItemName, f64);

#[cfg(feature = "schemars")]
impl schemars::JsonSchema for Weights {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Weights".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let name = generator.subschema_for::<ItemName>();
        let weight = schemars::json_schema!({ "type": "number", "minimum": 0 });
        let either = schemars::json_schema!({ "anyOf": [name, weight] });
        schemars::json_schema!({ "anyOf": [
            { "type": "object", "propertyNames": name, "additionalProperties": weight },
            { "type": "array", "items": { "type": "array", "items": either, "minItems": 2, "maxItems": 2 } },
        ] })
    }
}
