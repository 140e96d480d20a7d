//! A rarity's number of affixes: `2`, `[1, 3]`, or `{ 4 = 8, 5 = 3 }`.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::AffixCount;

/// For formats that cannot tell the three apart by themselves.
#[derive(Serialize, Deserialize)]
#[serde(remote = "AffixCount")]
enum Tagged {
    Exactly(u32),
    Between(u32, u32),
    Weighted(BTreeMap<u32, f64>),
}

impl Serialize for AffixCount {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        match self {
            _ if !output.is_human_readable() => Tagged::serialize(self, output),
            Self::Exactly(count) => count.serialize(output),
            Self::Between(min, max) => [min, max].serialize(output),
            Self::Weighted(weights) => output
                .collect_map(weights.iter().map(|(count, weight)| (count.to_string(), weight))),
        }
    }
}

impl<'de> Deserialize<'de> for AffixCount {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        if input.is_human_readable() {
            input.deserialize_any(Spellings)
        } else {
            Tagged::deserialize(input)
        }
    }
}

struct Spellings;

impl<'de> Visitor<'de> for Spellings {
    type Value = AffixCount;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number, `[min, max]`, or a table from number to weight")
    }

    fn visit_u64<E: Error>(self, count: u64) -> Result<AffixCount, E> {
        u32::deserialize(count.into_deserializer()).map(AffixCount::Exactly)
    }

    fn visit_i64<E: Error>(self, count: i64) -> Result<AffixCount, E> {
        u32::deserialize(count.into_deserializer()).map(AffixCount::Exactly)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<AffixCount, A::Error> {
        match Vec::deserialize(SeqAccessDeserializer::new(list))?[..] {
            [min, max] => Ok(AffixCount::Between(min, max)),
            ref other => Err(A::Error::invalid_length(other.len(), &self)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<AffixCount, A::Error> {
        let mut weights = BTreeMap::new();
        while let Some((key, weight)) = table.next_entry::<String, f64>()? {
            let Ok(count) = key.trim().parse::<u32>() else {
                return Err(A::Error::custom(format!(
                    "each key is a number of affixes, and `{key}` is none: for the most of a \
                     kind, write `limits`"
                )));
            };
            if weights.insert(count, weight).is_some() {
                return Err(A::Error::custom(format!("{count} is listed twice: keep one")));
            }
        }
        Ok(AffixCount::Weighted(weights))
    }
}

#[cfg(feature = "schemars")]
impl schemars::JsonSchema for AffixCount {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "AffixCount".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let count =
            schemars::json_schema!({ "type": "integer", "minimum": 0, "maximum": Self::MAX });
        schemars::json_schema!({ "anyOf": [
            count,
            { "type": "array", "items": count, "minItems": 2, "maxItems": 2 },
            { "type": "object", "minProperties": 1, "additionalProperties": { "type": "number", "minimum": 0 } },
        ] })
    }
}
