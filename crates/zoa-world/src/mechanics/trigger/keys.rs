//! A trigger as files spell it: its own keys, and beside them perhaps those of one row.

use serde::{Deserialize, Deserializer};
use zoa_abilities::{AbilityId, ValueId};
use zoa_formulas::Number;
use zoa_progression::kind::Track;
use zoa_stats::IdMap;
use zoa_stats::kind::Resource;

use super::{Credit, On, Trigger};
use crate::mechanics::{
    Apply, Effect, EffectAmount, EffectDamage, Extend, Interrupt, Recipient, ReduceCooldown,
    Remove, Signal, spelling,
};
use crate::{Delivery, Name};

/// `#[serde(flatten)]` would spare these lines, but loses the place and the cause of a mistake.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    on: On,
    #[serde(default, deserialize_with = "zoa_stats::shorthand::one_or_list")]
    with: Vec<Name>,
    #[serde(default, rename = "if", deserialize_with = "spelling::test")]
    test: Option<Number>,
    cooldown: Option<Number>,
    every: Option<Number>,
    chance: Option<Number>,
    #[serde(default)]
    pseudo_random: bool,
    #[serde(default)]
    prevent: bool,
    consume: Option<Number>,
    chains: Option<Number>,
    #[serde(default)]
    order: i32,
    by: Option<Credit>,
    #[serde(default)]
    effects: Vec<Effect>,

    #[serde(default, deserialize_with = "spelling::optional")]
    damage: Option<EffectDamage>,
    #[serde(default, deserialize_with = "spelling::by_id")]
    restore: IdMap<Resource, EffectAmount>,
    #[serde(default, deserialize_with = "spelling::one_or_list")]
    remove: Vec<Remove>,
    #[serde(default, deserialize_with = "spelling::one_or_list")]
    apply: Vec<Apply>,
    extend: Option<Extend>,
    #[serde(default, deserialize_with = "spelling::optional")]
    reduce_cooldown: Option<ReduceCooldown>,
    interrupt: Option<Interrupt>,
    #[serde(default)]
    xp: IdMap<Track, Number>,
    cast: Option<AbilityId>,
    #[serde(default, deserialize_with = "spelling::optional")]
    signal: Option<Signal>,
    to: Option<Recipient>,
    first: Option<Number>,
    lowest: Option<Number>,
    repeat: Option<Number>,
    #[serde(default, rename = "let", with = "spelling::in_order")]
    lets: Vec<(ValueId, Number)>,
    /// Read only to be refused with its remedy.
    #[serde(default, rename = "else")]
    otherwise: Vec<Effect>,
    #[serde(default)]
    tags: Vec<Name>,
    delivery: Option<Delivery>,
}

/// A format without keys has a trigger's own fields alone.
#[derive(Deserialize)]
#[serde(remote = "Trigger")]
struct ByPosition {
    on: On,
    with: Vec<Name>,
    test: Option<Number>,
    cooldown: Option<Number>,
    every: Option<Number>,
    chance: Option<Number>,
    pseudo_random: bool,
    prevent: bool,
    consume: Option<Number>,
    chains: Option<Number>,
    order: i32,
    by: Option<Credit>,
    effects: Vec<Effect>,
    #[serde(skip)]
    is_row_inline: bool,
}

impl<'de> Deserialize<'de> for Trigger {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        if !input.is_human_readable() {
            return ByPosition::deserialize(input);
        }
        let keys = Keys::deserialize(input)?;
        let row = Effect {
            damage: keys.damage,
            restore: keys.restore,
            remove: keys.remove,
            apply: keys.apply,
            extend: keys.extend,
            reduce_cooldown: keys.reduce_cooldown,
            interrupt: keys.interrupt,
            xp: keys.xp,
            cast: keys.cast,
            signal: keys.signal,
            effects: Vec::new(),
            to: keys.to,
            first: keys.first,
            lowest: keys.lowest,
            repeat: keys.repeat,
            lets: keys.lets,
            test: None,
            chance: None,
            otherwise: keys.otherwise,
            tags: keys.tags,
            delivery: keys.delivery,
        };
        let is_row_inline = row != Effect::new();
        let effects = if is_row_inline {
            vec![Effect { effects: keys.effects, ..row }]
        } else {
            keys.effects
        };
        Ok(Self {
            on: keys.on,
            with: keys.with,
            test: keys.test,
            cooldown: keys.cooldown,
            every: keys.every,
            chance: keys.chance,
            pseudo_random: keys.pseudo_random,
            prevent: keys.prevent,
            consume: keys.consume,
            chains: keys.chains,
            order: keys.order,
            by: keys.by,
            effects,
            is_row_inline,
        })
    }
}

/// The schema of `effects` has those of a row already.
#[cfg(feature = "schemars")]
pub(super) fn add_those_of_a_row(trigger: &mut schemars::Schema) {
    let row = trigger.pointer("/properties/effects/items/properties").cloned();
    let keys = trigger.get_mut("properties").and_then(|keys| keys.as_object_mut());
    if let (Some(serde_json::Value::Object(row)), Some(keys)) = (row, keys) {
        for (key, schema) in row.into_iter().filter(|(key, _)| key != "else") {
            keys.entry(key).or_insert(schema);
        }
    }
}
