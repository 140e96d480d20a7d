//! A roll: `[low, high]`, or a table with a `step`.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::RollRange;

#[derive(Serialize, Deserialize)]
#[serde(remote = "RollRange", deny_unknown_fields)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct Table {
    /// The lowest number.
    low: f64,
    /// The highest number.
    high: f64,
    /// From one number to the next. It must divide the range.
    #[cfg_attr(feature = "schemars", schemars(extend("exclusiveMinimum" = 0)))]
    step: Option<f64>,
}

impl Serialize for RollRange {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        if output.is_human_readable() && self.step.is_none() {
            [self.low, self.high].serialize(output)
        } else {
            Table::serialize(self, output)
        }
    }
}

impl<'de> Deserialize<'de> for RollRange {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        if input.is_human_readable() {
            input.deserialize_any(Spellings)
        } else {
            Table::deserialize(input)
        }
    }
}

struct Spellings;

impl<'de> Visitor<'de> for Spellings {
    type Value = RollRange;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("`[low, high]`, or a table of `low`, `high` and `step`")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<RollRange, A::Error> {
        match Vec::deserialize(SeqAccessDeserializer::new(list))?[..] {
            [low, high] => Ok(RollRange::new(low, high)),
            ref other => Err(A::Error::invalid_length(other.len(), &self)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<RollRange, A::Error> {
        Table::deserialize(MapAccessDeserializer::new(table))
    }
}

#[cfg(feature = "schemars")]
impl schemars::JsonSchema for RollRange {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "RollRange".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "anyOf": [
            { "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 2 },
            Table::json_schema(generator),
        ] })
    }
}
