use serde::{Deserialize, Deserializer, Serialize, Serializer};
use zoa_abilities::Ranked;
use zoa_formulas::Number;
use zoa_stats::amount::{Plain, add, max, mul};
use zoa_stats::fault::Review;
#[cfg(feature = "schemars")]
use zoa_stats::keys::{key, or_first_key_alone};
use zoa_stats::shorthand::{self, Shorthand};
use zoa_stats::{IdMap, StatId, StatSheet};

use crate::{ActorRng, DamageTypeId, Dice};

/// A number of a hit: `(amount + dice + Σ from) × scale_by`. A plain number or list is one too.
///
/// ```
/// use zoa_world::Amount;
///
/// let fireball = Amount::new([80.0, 140.0, 200.0]).plus_stat("ability_power", 0.6);
/// let dagger = Amount::new(3.0).plus_dice("1d4".parse()?);
/// # Ok::<(), zoa_world::InvalidDice>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Amount {
    /// The fixed part.
    pub amount: Ranked<f64>,
    /// Makes the fixed part uniform between `amount` and this.
    pub up_to: Option<Ranked<f64>>,
    /// Dice to add.
    pub dice: Option<Dice>,
    /// Each coefficient × the user's stat is added.
    pub from: IdMap<zoa_stats::kind::Stat, f64>,
    /// A stat of the user that multiplies the sum.
    pub scale_by: Option<StatId>,
}

impl Amount {
    /// A fixed amount, or one for each rank.
    pub fn new(amount: impl Into<Ranked<f64>>) -> Self {
        Self { amount: amount.into(), ..Self::default() }
    }

    /// Sets [`up_to`](Self::up_to).
    pub fn up_to(self, most: impl Into<Ranked<f64>>) -> Self {
        Self { up_to: Some(most.into()), ..self }
    }

    /// Its terms in words, unless it is one plain number.
    pub(crate) fn describe(&self) -> Option<String> {
        let by_rank = |number: &Ranked<f64>| Number::from(number.clone()).to_string();
        let mut text = by_rank(&self.amount);
        if let Some(most) = &self.up_to {
            text += &format!(" to {}", by_rank(most));
        }
        if let Some(dice) = self.dice {
            text += &format!(", plus {dice}");
        }
        for (stat, coefficient) in &self.from {
            text += &format!(", plus {} × {stat}", Plain(*coefficient));
        }
        if let Some(stat) = &self.scale_by {
            text += &format!(", times {stat}");
        }
        text.parse::<f64>().is_err().then_some(text)
    }

    /// Sets [`dice`](Self::dice).
    pub fn plus_dice(self, dice: Dice) -> Self {
        Self { dice: Some(dice), ..self }
    }

    /// Adds to [`from`](Self::from).
    pub fn plus_stat(mut self, stat: impl Into<StatId>, coefficient: f64) -> Self {
        self.from.insert(stat, coefficient);
        self
    }

    /// Sets [`scale_by`](Self::scale_by).
    pub fn scaled_by(self, stat: impl Into<StatId>) -> Self {
        Self { scale_by: Some(stat.into()), ..self }
    }

    /// Makes it damage of a type.
    pub fn of_type(self, damage_type: impl Into<DamageTypeId>) -> DamageAmount {
        DamageAmount { damage_type: Some(damage_type.into()), ..self.into() }
    }

    pub(crate) fn roll(&self, rank: u32, stats: &StatSheet, rng: &mut ActorRng) -> f64 {
        let mut sum = self.amount.at(rank);
        if let Some(most) = &self.up_to {
            sum = add(sum, mul(add(most.at(rank), -sum), rng.fraction()));
        }
        sum = add(sum, self.dice.map_or(0.0, |dice| dice.roll(rng)));
        let parts = self.from.iter().map(|(stat, by)| mul(*by, stats.value(stat).unwrap_or(0.0)));
        mul(parts.fold(sum, add), stats.scale(self.scale_by.as_ref()))
    }

    pub(crate) fn ranks(&self) -> u32 {
        self.amount.ranks().max(self.up_to.as_ref().map_or(1, Ranked::ranks))
    }

    /// Whether at some rank it takes away and never adds, whatever the dice and the stats are.
    pub(crate) fn is_negative(&self) -> bool {
        let stats_add = self.from.values().any(|by| *by > 0.0);
        let stats_take = self.from.values().any(|by| *by < 0.0);
        let is_negative_at = |rank| {
            let least = self.amount.at(rank);
            let most = self.up_to.as_ref().map_or(least, |most| max(least, most.at(rank)));
            (least < 0.0 || stats_take) && most + self.dice.map_or(0.0, Dice::highest) <= 0.0
        };
        !stats_add && (1..=self.ranks()).any(is_negative_at)
    }

    /// Whether some part of it adds, and no part takes away.
    pub(crate) fn is_positive(&self) -> bool {
        let most = self.up_to.iter().flat_map(Ranked::values);
        let parts: Vec<_> =
            self.amount.values().iter().chain(most).chain(self.from.values()).collect();
        let something_adds = self.dice.is_some() || parts.iter().any(|part| **part > 0.0);
        something_adds && parts.iter().all(|part| **part >= 0.0)
    }

    pub(crate) fn review(&self, review: &Review<'_>) {
        self.amount.review(&review.key("amount"), |at, amount| at.finite(amount));
        if let Some(most) = &self.up_to {
            most.review(&review.key("up_to"), |at, amount| at.finite(amount));
        }
        self.from.iter().for_each(|(stat, by)| review.key("from").key(stat).finite(*by));
    }
}

impl<T: Into<Ranked<f64>>> From<T> for Amount {
    fn from(amount: T) -> Self {
        Self::new(amount)
    }
}

/// The damage of a hit. An [`Amount`] is one, with no type, that can crit.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct DamageAmount {
    /// How much.
    pub amount: Amount,
    /// Its type, which decides what resists it.
    pub damage_type: Option<DamageTypeId>,
    /// Whether it can crit.
    pub crit: bool,
}

impl DamageAmount {
    /// Turns [`crit`](Self::crit) off.
    pub fn without_crit(self) -> Self {
        Self { crit: false, ..self }
    }
}

impl<T: Into<Amount>> From<T> for DamageAmount {
    fn from(amount: T) -> Self {
        Self { amount: amount.into(), damage_type: None, crit: true }
    }
}

/// Both kinds of amount, as files spell them.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(transform = or_first_key_alone))]
struct Keys {
    /// The fixed part.
    amount: Ranked<f64>,
    /// Makes the fixed part uniform between `amount` and this.
    up_to: Option<Ranked<f64>>,
    /// Dice to add, such as `2d6`.
    #[cfg_attr(feature = "schemars", schemars(with = "Option<String>", regex(pattern = "[dD]")))]
    dice: Option<Dice>,
    /// Each coefficient × the user's stat is added.
    from: IdMap<zoa_stats::kind::Stat, f64>,
    /// A stat of the user that multiplies the sum.
    scale_by: Option<StatId>,
    /// Its type, which decides what resists it.
    #[cfg_attr(feature = "schemars", schemars(transform = key().allowed_under("damage")))]
    r#type: Option<DamageTypeId>,
    /// Whether it can crit.
    #[cfg_attr(feature = "schemars", schemars(transform = key().default(true).allowed_under("damage")))]
    crit: Option<bool>,
}

#[cfg(feature = "schemars")]
zoa_stats::described_as!(Amount => Keys);
#[cfg(feature = "schemars")]
zoa_stats::described_as!(DamageAmount => Keys);

impl From<Ranked<f64>> for Keys {
    fn from(amount: Ranked<f64>) -> Self {
        Self { amount, ..Self::default() }
    }
}

impl Shorthand for Keys {
    type Short = Ranked<f64>;
    const IS_TEXT: bool = false;
    const EXPECTING: &'static str =
        "a number, a list by rank, or a table such as `{ dice = \"2d6\" }`";

    fn from_table<'de, D: Deserializer<'de>>(table: D) -> Result<Self, D::Error> {
        Self::deserialize(table)
    }
}

impl From<Keys> for DamageAmount {
    fn from(Keys { amount, up_to, dice, from, scale_by, r#type, crit }: Keys) -> Self {
        let amount = Amount { amount, up_to, dice, from, scale_by };
        Self { amount, damage_type: r#type, crit: crit.unwrap_or(true) }
    }
}

impl Serialize for DamageAmount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Amount { amount, up_to, dice, from, scale_by } = self.amount.clone();
        let (r#type, crit) = (self.damage_type.clone(), (!self.crit).then_some(false));
        Keys { amount, up_to, dice, from, scale_by, r#type, crit }.serialize(serializer)
    }
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        DamageAmount::from(self.clone()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for DamageAmount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        shorthand::deserialize::<Keys, D>(deserializer).map(Self::from)
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match shorthand::deserialize(deserializer)? {
            keys @ Keys { r#type: None, crit: None, .. } => Ok(DamageAmount::from(keys).amount),
            _ => Err(serde::de::Error::custom(
                "only `damage` takes `type` and `crit`: remove them here",
            )),
        }
    }
}
