//! A modifier as files spell it: one flat table, where the keys decide the kind of change.

#[cfg(feature = "schemars")]
use crate::keys::key;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::format_1::modifier::{self as stored, NamedSource};
use crate::{GroupId, StatId, StatModifier};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
struct Keys {
    /// The stat that it changes.
    stat: StatId,
    /// Added, before percents and mores.
    #[cfg_attr(feature = "schemars", schemars(transform = key().default(0).shown()))]
    flat: Option<f64>,
    /// Summed with the other percents: 0.2 is +20%.
    #[cfg_attr(feature = "schemars", schemars(transform = key().default(0).shown().share()))]
    percent: Option<f64>,
    /// Multiplies by 1 + this.
    #[cfg_attr(feature = "schemars", schemars(transform = key().default(0).share()))]
    more: Option<f64>,
    /// Modifiers of one group do not add up: the best bonus and the worst penalty apply.
    group: Option<GroupId>,
    /// A step: added on its own, and then multiplied.
    #[cfg_attr(feature = "schemars", schemars(transform = key().default(0)))]
    add: Option<f64>,
    /// A step: multiplies on its own. 0 counts as 1.
    #[cfg_attr(feature = "schemars", schemars(transform = key().default(1)))]
    multiply: Option<f64>,
    /// Replaces the value.
    set: Option<f64>,
    /// Lower orders are worked out first.
    #[cfg_attr(feature = "schemars", schemars(transform = key().default(0)))]
    order: Option<i32>,
    /// What gives it.
    #[cfg_attr(feature = "schemars", schemars(transform = key().default("game").allowed_under("modify")))]
    #[cfg_attr(feature = "schemars", schemars(with = "Option<crate::SourceId>"))]
    source: Option<NamedSource>,
    /// How long it lasts. Left out, it stays.
    #[cfg_attr(feature = "schemars", schemars(transform = key().seconds().allowed_under("modify")))]
    seconds: Option<f64>,
}

#[cfg(feature = "schemars")]
crate::described_as!(StatModifier => Keys);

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
