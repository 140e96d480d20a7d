//! An entry as files spell it: one flat table, where a key decides the kind.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Count, LootEntry, LootEntryKind};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys<I> {
    item: Option<I>,
    currency: Option<I>,
    table: Option<String>,
    nothing: Option<bool>,
    weight: Option<f64>,
    chance: Option<f64>,
    quantity: Option<Count>,
    luck: Option<f64>,
}

impl<I: Serialize> Serialize for LootEntry<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = Keys {
            item: None,
            currency: None,
            table: None,
            nothing: None,
            weight: Some(self.weight).filter(|it| *it != 1.0),
            chance: Some(self.chance).filter(|it| *it != 1.0),
            quantity: Some(self.quantity).filter(|it| *it != Count::default()),
            luck: Some(self.luck).filter(|it| *it != 0.0),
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
            chance: keys.chance.unwrap_or(1.0),
            quantity: keys.quantity.unwrap_or_default(),
            luck: keys.luck.unwrap_or(0.0),
        })
    }
}
