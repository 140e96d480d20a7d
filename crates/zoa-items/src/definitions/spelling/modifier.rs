//! An item's modifier: the keys of any other, with `value` in place of `stat` if it is one of those.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use zoa_formulas::{Modifier, Number};
use zoa_stats::{GroupId, StatId};

use crate::{ItemModifier, NumberId};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Keys {
    stat: Option<StatId>,
    value: Option<NumberId>,
    flat: Option<Number>,
    percent: Option<Number>,
    more: Option<Number>,
    group: Option<GroupId>,
    add: Option<Number>,
    multiply: Option<Number>,
    set: Option<Number>,
    order: i32,
    #[serde(rename = "if", deserialize_with = "zoa_formulas::test")]
    test: Option<Number>,
}

impl Serialize for ItemModifier {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let (stat, value, modifier) = match self {
            Self::Stat(modifier) => (Some(modifier.stat.clone()), None, modifier),
            Self::Value(modifier) => (None, Some(modifier.stat.cast()), modifier),
        };
        let Modifier { flat, percent, more, group, add, multiply, set, order, test, .. } =
            modifier.clone();
        Keys { stat, value, flat, percent, more, group, add, multiply, set, order, test }
            .serialize(output)
    }
}

impl<'de> Deserialize<'de> for ItemModifier {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let keys = Keys::deserialize(input)?;
        let mut modifier = match (&keys.stat, &keys.value) {
            (Some(stat), None) => Modifier::new(stat),
            (None, Some(value)) => Modifier::new(value.as_str()),
            _ => {
                return Err(D::Error::custom("a modifier needs exactly one of `stat` and `value`"));
            }
        };
        modifier.flat = keys.flat;
        modifier.percent = keys.percent;
        modifier.more = keys.more;
        modifier.group = keys.group;
        modifier.add = keys.add;
        modifier.multiply = keys.multiply;
        modifier.set = keys.set;
        modifier.order = keys.order;
        modifier.test = keys.test;
        Ok(if keys.value.is_some() { Self::Value(modifier) } else { Self::Stat(modifier) })
    }
}

#[cfg(feature = "schemars")]
impl schemars::JsonSchema for ItemModifier {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "ItemModifier".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let mut value = generator.subschema_for::<NumberId>();
        let meaning = "In place of `stat`: the value of its own item that it changes.";
        value.insert("description".into(), meaning.into());

        let mut table = Modifier::json_schema(generator);
        table.remove("required");
        if let Some(keys) = table.get_mut("properties").and_then(|keys| keys.as_object_mut()) {
            keys.insert("value".into(), value.to_value());
            keys["stat"]["x-shown"] = true.into();
        }
        table
    }
}
