//! An entry as files spell it: one flat table, where a key decides the kind.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Count, LootEntry, LootEntryKind, Pity};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct Keys<I> {
    /// Gives this item.
    item: Option<I>,
    /// Gives this currency.
    currency: Option<I>,
    /// Rolls this table.
    #[cfg_attr(feature = "schemars", schemars(extend("x-names" = "loot table", "x-relation" = "rolls")))]
    table: Option<String>,
    /// Gives nothing, on purpose.
    nothing: Option<bool>,
    /// Its share of a weighted table, or its count in a bag. With `luck`, it may be below 0.
    #[cfg_attr(feature = "schemars", schemars(extend("default" = 1)))]
    weight: Option<f64>,
    /// Its chance, such as 0.25, "25%" or "1/128".
    #[cfg_attr(feature = "schemars", schemars(extend("default" = 1)))]
    chance: Option<Chance>,
    /// How many it gives: a number, or `[min, max]`.
    #[cfg_attr(feature = "schemars", schemars(extend("default" = 1, "x-shown" = true)))]
    quantity: Option<Count>,
    /// Added to its weight or chance for each point of luck.
    #[cfg_attr(feature = "schemars", schemars(extend("default" = 0)))]
    luck: Option<f64>,
    /// It is there only with all of these flags.
    when: Option<Flags>,
    /// It is there only with none of these flags.
    unless: Option<Flags>,
    /// How many times it can ever win, for each player.
    limit: Option<u64>,
    /// Lets its chance grow after a run of bad luck.
    pity: Option<Pity>,
    /// Evens its wins out, at the same long-run rate.
    #[cfg_attr(feature = "schemars", schemars(extend("default" = false)))]
    pseudo_random: Option<bool>,
}

impl<I: Serialize> Serialize for LootEntry<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = Keys {
            item: None,
            currency: None,
            table: None,
            nothing: None,
            weight: Some(self.weight).filter(|it| *it != 1.0),
            chance: Some(self.chance).filter(|it| *it != 1.0).map(Chance),
            quantity: Some(self.quantity).filter(|it| *it != Count::default()),
            luck: Some(self.luck).filter(|it| *it != 0.0),
            when: (!self.when.is_empty()).then(|| Flags(self.when.clone())),
            unless: (!self.unless.is_empty()).then(|| Flags(self.unless.clone())),
            limit: self.limit,
            pity: self.pity,
            pseudo_random: self.pseudo_random.then_some(true),
        };
        match &self.kind {
            LootEntryKind::Item(id) => keys.item = Some(id),
            LootEntryKind::Currency(id) => keys.currency = Some(id),
            LootEntryKind::Table(id) => keys.table = Some(id.clone()),
            LootEntryKind::Nothing => keys.nothing = Some(true),
        }
        keys.serialize(serializer)
    }
}

impl<'de, I: Deserialize<'de>> Deserialize<'de> for LootEntry<I> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let keys = Keys::deserialize(deserializer)?;
        let kind = match (keys.item, keys.currency, keys.table, keys.nothing == Some(true)) {
            (Some(id), None, None, false) => LootEntryKind::Item(id),
            (None, Some(id), None, false) => LootEntryKind::Currency(id),
            (None, None, Some(id), false) => LootEntryKind::Table(id),
            (None, None, None, true) => LootEntryKind::Nothing,
            _ => {
                let message = "an entry needs exactly one of `item`, `currency`, `table` and `nothing = true`";
                return Err(de::Error::custom(message));
            }
        };
        Ok(Self {
            kind,
            weight: keys.weight.unwrap_or(1.0),
            chance: keys.chance.map_or(1.0, |chance| chance.0),
            quantity: keys.quantity.unwrap_or_default(),
            luck: keys.luck.unwrap_or(0.0),
            when: keys.when.map(|flags| flags.0).unwrap_or_default(),
            unless: keys.unless.map(|flags| flags.0).unwrap_or_default(),
            limit: keys.limit,
            pity: keys.pity,
            pseudo_random: keys.pseudo_random.unwrap_or(false),
        })
    }
}

/// A number, a percentage such as `"25%"`, or a fraction such as `"1/128"`.
#[derive(Serialize)]
#[serde(transparent)]
struct Chance(f64);

impl<'de> Deserialize<'de> for Chance {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.is_human_readable() {
            true => deserializer.deserialize_any(NumberOrFraction).map(Self),
            false => f64::deserialize(deserializer).map(Self),
        }
    }
}

struct NumberOrFraction;

impl de::Visitor<'_> for NumberOrFraction {
    type Value = f64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "a number from 0 to 1, a percentage such as \"25%\", or a fraction such as \"1/128\"",
        )
    }

    fn visit_f64<E: de::Error>(self, chance: f64) -> Result<f64, E> {
        Ok(chance)
    }

    fn visit_u64<E: de::Error>(self, chance: u64) -> Result<f64, E> {
        Ok(chance as f64)
    }

    fn visit_i64<E: de::Error>(self, chance: i64) -> Result<f64, E> {
        Ok(chance as f64)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<f64, E> {
        let number =
            |part: &str| part.trim().parse().ok().filter(|it: &f64| it.is_finite() && *it >= 0.0);
        if let Some(percents) = text.trim_end().strip_suffix('%') {
            // By its digits, since 0.7 / 100 is not quite the number that `0.007` is.
            let share = number(&format!("{}e-2", percents.trim_end()));
            return share.ok_or_else(|| E::invalid_value(de::Unexpected::Str(text), &self));
        }
        // Much of the world reads that as five thousand.
        let groups_thousands = |part: &str| {
            let parts = part.trim().split_once('.');
            parts.is_some_and(|(whole, rest)| rest == "000" && !whole.starts_with('0'))
        };
        match text.split_once('/') {
            Some((_, below)) if groups_thousands(below) => Err(E::custom(format!(
                "in {text:?}, the point may separate thousands: write the number without it"
            ))),
            parts => parts
                .and_then(|(above, below)| {
                    Some(number(above)? / number(below).filter(|it| *it > 0.0)?)
                })
                .ok_or_else(|| E::invalid_value(de::Unexpected::Str(text), &self)),
        }
    }
}

/// One flag, or a list of them.
#[derive(Serialize)]
#[serde(transparent)]
struct Flags(Vec<String>);

impl<'de> Deserialize<'de> for Flags {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.is_human_readable() {
            true => deserializer.deserialize_any(OneOrList).map(Self),
            false => Vec::deserialize(deserializer).map(Self),
        }
    }
}

struct OneOrList;

impl<'de> de::Visitor<'de> for OneOrList {
    type Value = Vec<String>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a flag in quotes, or a list of them")
    }

    fn visit_str<E: de::Error>(self, flag: &str) -> Result<Self::Value, E> {
        Ok(vec![flag.into()])
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list))
    }
}

#[cfg(feature = "schemars")]
mod description {
    use std::borrow::Cow;

    use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

    use super::{Chance, Flags, Keys};
    use crate::{Count, LootEntry};

    impl<I: JsonSchema> JsonSchema for LootEntry<I> {
        fn schema_name() -> Cow<'static, str> {
            format!("LootEntry of {}", I::schema_name()).into()
        }

        fn json_schema(generator: &mut SchemaGenerator) -> Schema {
            Keys::<I>::json_schema(generator)
        }
    }

    /// Gives a type that has several spellings its schema.
    macro_rules! spelled {
        ($type:ty: $($spelling:tt),+) => {
            impl JsonSchema for $type {
                fn schema_name() -> Cow<'static, str> {
                    stringify!($type).into()
                }

                fn json_schema(_: &mut SchemaGenerator) -> Schema {
                    json_schema!({ "anyOf": [$($spelling),+] })
                }
            }
        };
    }

    spelled!(Chance: { "type": "number", "minimum": 0, "maximum": 1 }, { "type": "string", "pattern": "[/%]" });
    spelled!(Flags: { "type": "string" }, { "type": "array", "items": { "type": "string" } });
    spelled!(Count:
        { "type": "integer", "minimum": 0 },
        { "type": "array", "items": { "type": "integer", "minimum": 0 }, "minItems": 2, "maxItems": 2 }
    );
}
