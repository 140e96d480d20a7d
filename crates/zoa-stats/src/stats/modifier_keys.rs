//! A modifier as files spell it: one flat table, where the keys decide the kind of change.

use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::shorthand::{self, Shorthand};
use crate::{Change, GroupId, Source, SourceId, StatId, StatModifier};

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    stat: StatId,
    flat: Option<f64>,
    percent: Option<f64>,
    more: Option<f64>,
    group: Option<GroupId>,
    add: Option<f64>,
    multiply: Option<f64>,
    set: Option<f64>,
    order: Option<i32>,
    source: Option<NamedSource>,
    seconds: Option<f64>,
}

impl Serialize for StatModifier {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let unless = |number: f64, neutral: f64| (number != neutral).then_some(number);
        let mut keys = Keys {
            stat: self.stat.clone(),
            order: (self.order != 0).then_some(self.order),
            source: (self.source != Source::GAME).then(|| NamedSource(self.source.clone())),
            seconds: self.seconds,
            ..Keys::default()
        };
        // One key of its kind is always written, or the kind would be lost.
        match self.change.clone() {
            Change::Pooled { flat, percent, more, group } => {
                (keys.percent, keys.more) = (unless(percent, 0.0), unless(more, 0.0));
                keys.flat = (flat != 0.0 || keys.percent.or(keys.more).is_none()).then_some(flat);
                keys.group = group;
            }
            Change::Step { add, multiply } => {
                keys.multiply = unless(multiply, 1.0);
                keys.add = (add != 0.0 || keys.multiply.is_none()).then_some(add);
            }
            Change::Override(value) => keys.set = Some(value),
        }
        match serializer.is_human_readable() {
            true => keys.serialize_present(serializer),
            false => keys.serialize(serializer),
        }
    }
}

impl Keys {
    /// Without the absent keys. A binary format needs them all, so `skip_serializing_if` will not do.
    fn serialize_present<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut table = serializer.serialize_map(None)?;
        table.serialize_entry("stat", &self.stat)?;
        macro_rules! present {
            ($($key:ident),+) => {$(
                self.$key.iter().try_for_each(|it| table.serialize_entry(stringify!($key), it))?;
            )+};
        }
        present!(flat, percent, more, group, add, multiply, set, order, source, seconds);
        table.end()
    }
}

impl<'de> Deserialize<'de> for StatModifier {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let keys = Keys::deserialize(deserializer)?;
        let pooled = keys.flat.or(keys.percent).or(keys.more).is_some();
        let step = keys.add.or(keys.multiply).is_some();
        let change = match (pooled, step, keys.set) {
            (true, false, None) => Change::Pooled {
                flat: keys.flat.unwrap_or(0.0),
                percent: keys.percent.unwrap_or(0.0),
                more: keys.more.unwrap_or(0.0),
                group: keys.group,
            },
            (false, true, None) | (false, false, Some(_)) if keys.group.is_some() => {
                return Err(de::Error::custom("only `flat`, `percent` and `more` take a `group`"));
            }
            (false, true, None) => Change::Step {
                add: keys.add.unwrap_or(0.0),
                multiply: keys.multiply.unwrap_or(1.0),
            },
            (false, false, Some(value)) => Change::Override(value),
            _ => {
                return Err(de::Error::custom(
                    "a modifier makes exactly one kind of change: \
                     any of `flat`, `percent` and `more`; any of `add` and `multiply`; or `set`",
                ));
            }
        };
        Ok(Self {
            stat: keys.stat,
            change,
            order: keys.order.unwrap_or(0),
            source: keys.source.map_or(Source::GAME, |named| named.0),
            seconds: keys.seconds,
        })
    }
}

/// A source that people write as plain text when it is the game's.
struct NamedSource(Source);

impl From<SourceId> for NamedSource {
    fn from(id: SourceId) -> Self {
        Self(Source::Game(id))
    }
}

impl Shorthand for NamedSource {
    type Short = SourceId;
    const EXPECTING: &'static str = "a source's name";

    fn from_table<'de, D: Deserializer<'de>>(table: D) -> Result<Self, D::Error> {
        Source::deserialize(table).map(Self)
    }
}

impl<'de> Deserialize<'de> for NamedSource {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        shorthand::deserialize(deserializer)
    }
}

impl Serialize for NamedSource {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Source::Game(id) if serializer.is_human_readable() => id.serialize(serializer),
            source => source.serialize(serializer),
        }
    }
}
