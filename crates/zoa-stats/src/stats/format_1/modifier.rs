//! A modifier as games have stored it, in a save or by itself. The keys of a file may grow, and these may not.

use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::shorthand::{self, Shorthand};
use crate::{Change, GroupId, Source, SourceId, StatId, StatModifier};

/// One flat table, where the keys that are present decide the kind of change.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::stats) struct Keys {
    pub(in crate::stats) stat: StatId,
    pub(in crate::stats) flat: Option<f64>,
    pub(in crate::stats) percent: Option<f64>,
    pub(in crate::stats) more: Option<f64>,
    pub(in crate::stats) group: Option<GroupId>,
    pub(in crate::stats) add: Option<f64>,
    pub(in crate::stats) multiply: Option<f64>,
    pub(in crate::stats) set: Option<f64>,
    pub(in crate::stats) order: Option<i32>,
    pub(in crate::stats) source: Option<NamedSource>,
    pub(in crate::stats) seconds: Option<f64>,
}

pub(in crate::stats) fn serialize<S: Serializer>(
    modifier: &StatModifier,
    output: S,
) -> Result<S::Ok, S::Error> {
    let keys = Keys::of(modifier);
    if output.is_human_readable() { keys.serialize_present(output) } else { keys.serialize(output) }
}

pub(in crate::stats) fn deserialize<'de, D: Deserializer<'de>>(
    input: D,
) -> Result<StatModifier, D::Error> {
    Keys::deserialize(input)?.into_modifier()
}

impl Keys {
    fn of(modifier: &StatModifier) -> Self {
        let unless = |number: f64, neutral: f64| (number != neutral).then_some(number);
        let mut keys = Self {
            stat: modifier.stat.clone(),
            order: (modifier.order != 0).then_some(modifier.order),
            source: (modifier.source != Source::GAME).then(|| NamedSource(modifier.source.clone())),
            seconds: modifier.seconds,
            ..Self::default()
        };
        // One key of its kind is always written, or the kind would be lost.
        match modifier.change.clone() {
            Change::Pooled { flat, percent, more, group } => {
                keys.percent = unless(percent, 0.0);
                keys.more = unless(more, 0.0);
                keys.flat = (flat != 0.0 || keys.percent.or(keys.more).is_none()).then_some(flat);
                keys.group = group;
            }
            Change::Step { add, multiply } => {
                keys.multiply = unless(multiply, 1.0);
                keys.add = (add != 0.0 || keys.multiply.is_none()).then_some(add);
            }
            Change::Override(value) => keys.set = Some(value),
        }
        keys
    }

    pub(in crate::stats) fn into_modifier<E: de::Error>(self) -> Result<StatModifier, E> {
        let pooled = self.flat.or(self.percent).or(self.more).is_some();
        let step = self.add.or(self.multiply).is_some();
        let change = match (pooled, step, self.set) {
            (true, false, None) => Change::Pooled {
                flat: self.flat.unwrap_or(0.0),
                percent: self.percent.unwrap_or(0.0),
                more: self.more.unwrap_or(0.0),
                group: self.group,
            },
            (false, true, None) | (false, false, Some(_)) if self.group.is_some() => {
                return Err(E::custom("only `flat`, `percent` and `more` take a `group`"));
            }
            (false, true, None) => Change::Step {
                add: self.add.unwrap_or(0.0),
                multiply: self.multiply.unwrap_or(1.0),
            },
            (false, false, Some(value)) => Change::Override(value),
            _ => {
                return Err(E::custom(
                    "a modifier makes exactly one kind of change: \
                     any of `flat`, `percent` and `more`; any of `add` and `multiply`; or `set`",
                ));
            }
        };
        Ok(StatModifier {
            stat: self.stat,
            change,
            order: self.order.unwrap_or(0),
            source: self.source.map_or(Source::GAME, |named| named.0),
            seconds: self.seconds,
        })
    }

    /// Without the absent keys. A binary format needs them all, so `skip_serializing_if` will not do.
    fn serialize_present<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut table = serializer.serialize_map(None)?;
        table.serialize_entry("stat", &self.stat)?;
        macro_rules! present {
            ($($key:ident),+) => {$(
                if let Some(value) = &self.$key {
                    table.serialize_entry(stringify!($key), value)?;
                }
            )+};
        }
        present!(flat, percent, more, group, add, multiply, set, order, source, seconds);
        table.end()
    }
}

/// A source that people write as plain text when it is the game's.
pub(in crate::stats) struct NamedSource(Source);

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
