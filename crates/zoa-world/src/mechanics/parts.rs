//! What an effect can do, beside damage and restoring.

use serde::{Deserialize, Serialize};
use zoa_conditions::{ConditionId, ConditionName};
use zoa_formulas::Number;
use zoa_stats::StatId;
#[cfg(feature = "schemars")]
use zoa_stats::keys::{key, or_first_key_alone};

use super::spelling::{FlagOrText, short_for};
use crate::{Name, SignalId};

/// A condition to put on, whose numbers may be formulas. A plain id is one, with every default.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(transform = or_first_key_alone))]
#[non_exhaustive]
#[must_use]
pub struct Apply {
    /// Which condition.
    pub id: ConditionId,
    /// Seconds, in place of the condition's own.
    #[cfg_attr(feature = "schemars", schemars(transform = key().period().refused_under("held_conditions")))]
    pub duration: Option<Number>,
    /// How many stacks, rounded down. Left out, 1.
    #[cfg_attr(feature = "schemars", schemars(transform = key().between(0.0, 1e6).refused_under("held_conditions")))]
    pub stacks: Option<Number>,
    /// Multiplies its modifiers, its ticks and its shield. Left out, 1.
    pub magnitude: Option<Number>,
    /// A stat of the user that multiplies the magnitude, as it is at that moment.
    #[cfg_attr(feature = "schemars", schemars(transform = key().refused_under("held_conditions")))]
    pub scale_by: Option<StatId>,
    /// The chance that a hit puts it on its target. Left out, 1.
    #[cfg_attr(feature = "schemars", schemars(transform = key().between(0.0, 1.0).allowed_under("target_conditions").allowed_under("apply")))]
    pub chance: Option<Number>,
}

short_for!(Apply, ConditionId, "a condition's id, or a table with one");

impl Apply {
    /// One stack at magnitude 1, for the condition's own duration.
    pub fn new(id: impl Into<ConditionId>) -> Self {
        let id = id.into();
        Self { id, duration: None, stacks: None, magnitude: None, scale_by: None, chance: None }
    }

    /// Gives it so many seconds, in place of the condition's own.
    pub fn lasting(self, seconds: impl Into<Number>) -> Self {
        Self { duration: Some(seconds.into()), ..self }
    }

    /// Brings so many stacks. With less than 1, it is passed over.
    pub fn with_stacks(self, stacks: impl Into<Number>) -> Self {
        Self { stacks: Some(stacks.into()), ..self }
    }

    /// Multiplies its modifiers, its ticks and its shield.
    pub fn with_magnitude(self, magnitude: impl Into<Number>) -> Self {
        Self { magnitude: Some(magnitude.into()), ..self }
    }

    /// Lets it land only so often, from 0 to 1.
    pub fn with_chance(self, chance: impl Into<Number>) -> Self {
        Self { chance: Some(chance.into()), ..self }
    }
}

impl<T: Into<ConditionId>> From<T> for Apply {
    fn from(id: T) -> Self {
        Self::new(id)
    }
}

/// Conditions to take off. A plain name is one, which takes all that match.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(transform = or_first_key_alone))]
#[non_exhaustive]
#[must_use]
pub struct Remove {
    /// An id, a tag or the parent of a tag.
    pub name: ConditionName,
    /// Takes only so many stacks, newest first.
    #[cfg_attr(feature = "schemars", schemars(transform = key().between(0.0, 1e6)))]
    pub stacks: Option<Number>,
    /// Takes only what the owner put there.
    #[serde(default)]
    pub mine: bool,
}

short_for!(Remove, ConditionName, "a name, or a table with one");

impl Remove {
    /// Takes off every instance that answers to a name.
    pub fn new(name: impl Into<ConditionName>) -> Self {
        Self { name: name.into(), stacks: None, mine: false }
    }

    /// Takes only so many stacks, newest first.
    pub fn with_stacks(self, stacks: impl Into<Number>) -> Self {
        Self { stacks: Some(stacks.into()), ..self }
    }

    /// Takes only what the owner put there.
    pub fn only_mine(self) -> Self {
        Self { mine: true, ..self }
    }
}

impl<T: Into<ConditionName>> From<T> for Remove {
    fn from(name: T) -> Self {
        Self::new(name)
    }
}

/// Time to add to each timed instance that answers to a name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Extend {
    /// An id, a tag or the parent of a tag.
    pub name: ConditionName,
    /// Seconds, which may be negative.
    pub by: Number,
}

/// Time to take off each granted ability that answers to a name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(transform = or_first_key_alone))]
#[non_exhaustive]
pub struct ReduceCooldown {
    /// An ability's id or tag.
    pub name: Name,
    /// Seconds. Left out, the cooldown is reset.
    #[cfg_attr(feature = "schemars", schemars(transform = key().seconds()))]
    pub by: Option<Number>,
}

short_for!(ReduceCooldown, Name, "an ability's id or tag, or a table with one");

impl From<Name> for ReduceCooldown {
    fn from(name: Name) -> Self {
        Self { name, by: None }
    }
}

/// Which of the abilities that are Casting or Active are cancelled by force.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "FlagOrText", into = "FlagOrText")]
#[non_exhaustive]
pub enum Interrupt {
    /// Every one: `true`.
    All,
    /// Those with this id or tag.
    Only(Name),
}

impl TryFrom<FlagOrText> for Interrupt {
    type Error = &'static str;

    fn try_from(spelled: FlagOrText) -> Result<Self, Self::Error> {
        match spelled {
            FlagOrText::Flag(true) => Ok(Self::All),
            FlagOrText::Flag(false) => Err("`false` does nothing: remove this key"),
            FlagOrText::Text(name) => Ok(Self::Only(name.into())),
        }
    }
}

impl From<Interrupt> for FlagOrText {
    fn from(interrupt: Interrupt) -> Self {
        match interrupt {
            Interrupt::All => Self::Flag(true),
            Interrupt::Only(name) => Self::Text(name.into()),
        }
    }
}

#[cfg(feature = "schemars")]
impl schemars::JsonSchema for Interrupt {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Interrupt".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let name = generator.subschema_for::<Name>();
        schemars::json_schema!({ "anyOf": [name, { "type": "boolean", "const": true }] })
    }
}

/// Something for the game to act on, such as a sound or a knockback, and for triggers to hear.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(transform = or_first_key_alone))]
#[non_exhaustive]
pub struct Signal {
    /// Any word: a signal exists by being used.
    pub name: SignalId,
    /// A number to go with it.
    #[serde(default)]
    pub value: Number,
}

short_for!(Signal, SignalId, "a name, or a table with one");

impl From<SignalId> for Signal {
    fn from(name: SignalId) -> Self {
        Self { name, value: Number::default() }
    }
}
