//! A modifier as files spell it: one flat table, where the keys decide the kind of change.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::format_1::modifier::{self as stored, NamedSource};
use crate::{GroupId, StatId, StatModifier};

#[derive(Deserialize)]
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
        stored::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for StatModifier {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return stored::deserialize(deserializer);
        }
        let Keys { stat, flat, percent, more, group, add, multiply, set, order, source, seconds } =
            Keys::deserialize(deserializer)?;
        stored::Keys {
            stat,
            flat,
            percent,
            more,
            group,
            add,
            multiply,
            set,
            order,
            source,
            seconds,
        }
        .into_modifier()
    }
}
