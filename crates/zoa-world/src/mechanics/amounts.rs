//! How much an effect deals or restores.

use serde::{Deserialize, Serialize};
use zoa_formulas::Number;
#[cfg(feature = "schemars")]
use zoa_stats::keys::or_first_key_alone;
use zoa_stats::{IdMap, StatId, kind};

use super::spelling::{FlagOrText, short_for};
use crate::{DamageTypeId, Dice};

/// What an effect restores: `(amount + dice + Σ from) × scale_by`. A number or a formula is one.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(transform = or_first_key_alone))]
#[non_exhaustive]
#[must_use]
pub struct EffectAmount {
    /// The fixed part, or a formula.
    pub amount: Number,
    /// Makes the fixed part uniform between `amount` and this.
    pub up_to: Option<Number>,
    /// Dice to add, such as `2d6`.
    #[cfg_attr(feature = "schemars", schemars(with = "Option<String>", regex(pattern = "[dD]")))]
    pub dice: Option<Dice>,
    /// Each coefficient × the user's stat is added.
    pub from: IdMap<kind::Stat, f64>,
    /// A stat of the user that multiplies the sum.
    pub scale_by: Option<StatId>,
}

short_for!(EffectAmount, Number, "a number, a list by rank, a formula in quotes or a table");

impl<T: Into<Number>> From<T> for EffectAmount {
    fn from(amount: T) -> Self {
        Self { amount: amount.into(), ..Self::default() }
    }
}

/// The damage of an effect. A number or a formula is one, with no type.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(transform = or_first_key_alone))]
#[non_exhaustive]
#[must_use]
pub struct EffectDamage {
    /// The fixed part, or a formula.
    pub amount: Number,
    /// Makes the fixed part uniform between `amount` and this.
    pub up_to: Option<Number>,
    /// Dice to add, such as `2d6`.
    #[cfg_attr(feature = "schemars", schemars(with = "Option<String>", regex(pattern = "[dD]")))]
    pub dice: Option<Dice>,
    /// Each coefficient × the user's stat is added.
    pub from: IdMap<kind::Stat, f64>,
    /// A stat of the user that multiplies the sum.
    pub scale_by: Option<StatId>,
    /// Its type, which decides what resists it.
    #[serde(rename = "type")]
    pub damage_type: Option<DamageTypeId>,
    /// Whether it can crit, or a formula that decides. Left out, an ability's can and a trigger's cannot.
    pub crit: Option<Crit>,
}

short_for!(EffectDamage, Number, "a number, a list by rank, a formula in quotes or a table");

impl EffectDamage {
    /// So much damage of a type.
    pub fn typed(amount: impl Into<Number>, damage_type: impl Into<DamageTypeId>) -> Self {
        Self { damage_type: Some(damage_type.into()), ..Self::from(amount) }
    }

    /// Says how it comes to be a crit.
    pub fn with_crit(self, crit: Crit) -> Self {
        Self { crit: Some(crit), ..self }
    }

    pub(crate) fn sum(&self) -> EffectAmount {
        let Self { amount, up_to, dice, from, scale_by, .. } = self.clone();
        EffectAmount { amount, up_to, dice, from, scale_by }
    }
}

impl<T: Into<Number>> From<T> for EffectDamage {
    fn from(amount: T) -> Self {
        Self { amount: amount.into(), ..Self::default() }
    }
}

/// How a blow comes to be a crit.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "FlagOrText", into = "FlagOrText")]
#[non_exhaustive]
pub enum Crit {
    /// It never is: `false`.
    Never,
    /// It is rolled against `crit_chance`: `true`.
    Rolled,
    /// It is one when this formula holds, whatever the chance.
    When(String),
}

impl From<FlagOrText> for Crit {
    fn from(spelled: FlagOrText) -> Self {
        match spelled {
            FlagOrText::Flag(false) => Self::Never,
            FlagOrText::Flag(true) => Self::Rolled,
            FlagOrText::Text(formula) => Self::When(formula),
        }
    }
}

impl From<Crit> for FlagOrText {
    fn from(crit: Crit) -> Self {
        match crit {
            Crit::Never => Self::Flag(false),
            Crit::Rolled => Self::Flag(true),
            Crit::When(formula) => Self::Text(formula),
        }
    }
}

#[cfg(feature = "schemars")]
impl schemars::JsonSchema for Crit {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Crit".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let mut schema = bool::json_schema(generator);
        zoa_stats::keys::or_formula(&mut schema);
        schema
    }
}
