//! The short ways in which a file may spell the keys of mechanics.

use std::fmt;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
pub use zoa_formulas::{Test, test};
use zoa_stats::IdMap;
pub(super) use zoa_stats::shorthand::OneOrList;
use zoa_stats::shorthand::{self, Shorthand};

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
