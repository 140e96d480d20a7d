use std::fmt;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use zoa_abilities::ValueId;
use zoa_formulas::Number;
use zoa_stats::ResourceId;
#[cfg(feature = "schemars")]
use zoa_stats::keys::key;

use super::spelling;
use crate::Name;

/// A modifier of something that is no stat. Those of one number combine as a stat's do.
///
/// ```
/// use zoa_world::mechanics::{Adjusted, Adjustment};
///
/// let talent = Adjustment::new(Adjusted::Cooldown).of("fireball").with_flat(-2);
/// let execute = Adjustment::new(Adjusted::DamageDealt)
///     .only_if("target.health < 20% * target.max_health")
///     .with_more(1);
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct Adjustment {
    /// The number that it changes.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("When")))]
    pub what: Adjusted,
    /// Only of what answers to one of these names.
    #[serde(default, deserialize_with = "zoa_stats::shorthand::one_or_list")]
    #[cfg_attr(feature = "schemars", schemars(with = "spelling::OneOrList<Name>"))]
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("When")))]
    pub of: Vec<Name>,
    /// Only while this holds.
    #[serde(default, rename = "if", deserialize_with = "spelling::test")]
    #[cfg_attr(feature = "schemars", schemars(with = "Option<spelling::Test>"))]
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("When")))]
    pub test: Option<Number>,
    /// Lower orders are worked out first, and `event.amount` is what they left.
    #[serde(default)]
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("How")))]
    pub order: i32,
    /// Added, before percents and mores.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("The change")))]
    pub flat: Option<Number>,
    /// Summed with the other percents: 0.2 is +20%.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("The change").share()))]
    pub percent: Option<Number>,
    /// Multiplies by 1 + this.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("The change").share()))]
    pub more: Option<Number>,
    /// Replaces the number, and discards the rest of its order.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("The change")))]
    pub set: Option<Number>,
}

impl Adjustment {
    /// One that changes nothing yet.
    pub fn new(what: Adjusted) -> Self {
        Self {
            what,
            of: Vec::new(),
            test: None,
            order: 0,
            flat: None,
            percent: None,
            more: None,
            set: None,
        }
    }

    /// Keeps it to what answers to this name, or to another that it is given.
    pub fn of(mut self, name: impl Into<Name>) -> Self {
        self.of.push(name.into());
        self
    }

    /// Lets it count only if a formula holds.
    pub fn only_if(self, test: impl Into<Number>) -> Self {
        Self { test: Some(test.into()), ..self }
    }

    /// Lets it build on what the lower orders left. The default is 0.
    pub fn at_order(self, order: i32) -> Self {
        Self { order, ..self }
    }

    /// Adds to the number, before percents and mores.
    pub fn with_flat(self, flat: impl Into<Number>) -> Self {
        Self { flat: Some(flat.into()), ..self }
    }

    /// Sums with the other percents of its order: 0.2 is +20%.
    pub fn with_percent(self, percent: impl Into<Number>) -> Self {
        Self { percent: Some(percent.into()), ..self }
    }

    /// Multiplies the number by `1 + more`.
    pub fn with_more(self, more: impl Into<Number>) -> Self {
        Self { more: Some(more.into()), ..self }
    }

    /// Replaces the number, and discards the rest of its order.
    pub fn set_to(self, value: impl Into<Number>) -> Self {
        Self { set: Some(value.into()), ..self }
    }
}

/// What an [`Adjustment`] changes. It parses from, and displays as, what a file writes.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Adjusted {
    /// Of the owner's abilities, as that timer starts.
    CastTime,
    /// The same.
    ActiveDuration,
    /// The same.
    RecoveryTime,
    /// The same.
    Cooldown,
    /// The same.
    ChargeRegenTime,
    /// Each shared cooldown that an ability starts.
    SharedCooldown,
    /// An ability's `tick_every`.
    PulseEvery,
    /// An ability's charges, followed as a change of rank is.
    MaxCharges,
    /// The duration of a condition that the owner applies.
    Duration,
    /// Its magnitude.
    Magnitude,
    /// The time between its ticks.
    TickEvery,
    /// The duration of a condition that lands on the owner.
    DurationTaken,
    /// The chance that a blow of the owner's is a crit.
    CritChance,
    /// What a crit multiplies it by.
    CritDamage,
    /// A blow of the owner's, after its crit and before armour.
    DamageDealt,
    /// A blow on the owner, after armour and before shields.
    DamageTaken,
    /// What an ability costs of a resource, if it costs any.
    Cost(ResourceId),
    /// One of an ability's `values`.
    Value(ValueId),
    /// What the owner restores of a resource.
    RestoreGiven(ResourceId),
    /// What is restored to the owner.
    RestoreTaken(ResourceId),
}

impl Adjusted {
    /// Those that name no resource or value, in the order of [`WORDS`].
    pub(crate) const SIMPLE: [Self; 16] = [
        Self::CastTime,
        Self::ActiveDuration,
        Self::RecoveryTime,
        Self::Cooldown,
        Self::ChargeRegenTime,
        Self::SharedCooldown,
        Self::PulseEvery,
        Self::MaxCharges,
        Self::Duration,
        Self::Magnitude,
        Self::TickEvery,
        Self::DurationTaken,
        Self::CritChance,
        Self::CritDamage,
        Self::DamageDealt,
        Self::DamageTaken,
    ];

    /// Reads what a file writes, such as `cooldown` or `cost.mana`.
    pub fn from_word(word: &str) -> Option<Self> {
        let Some((kind, id)) = word.split_once('.') else {
            let position = WORDS.iter().position(|it| it.eq_ignore_ascii_case(word.trim()))?;
            return Self::SIMPLE.get(position).cloned();
        };
        match kind.trim().to_ascii_lowercase().as_str() {
            "cost" => Some(Self::Cost(id.into())),
            "values" => Some(Self::Value(id.into())),
            "restore_given" => Some(Self::RestoreGiven(id.into())),
            "restore_taken" => Some(Self::RestoreTaken(id.into())),
            _ => None,
        }
    }
}

const WORDS: [&str; 20] = [
    "cast_time",
    "active_duration",
    "recovery_time",
    "cooldown",
    "charge_regen_time",
    "shared_cooldown",
    "pulse_every",
    "max_charges",
    "duration",
    "magnitude",
    "tick_every",
    "duration_taken",
    "crit_chance",
    "crit_damage",
    "damage_dealt",
    "damage_taken",
    "cost.RESOURCE",
    "values.NAME",
    "restore_given.RESOURCE",
    "restore_taken.RESOURCE",
];

impl fmt::Display for Adjusted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cost(resource) => write!(f, "cost.{resource}"),
            Self::Value(name) => write!(f, "values.{name}"),
            Self::RestoreGiven(resource) => write!(f, "restore_given.{resource}"),
            Self::RestoreTaken(resource) => write!(f, "restore_taken.{resource}"),
            simple => {
                let position = Self::SIMPLE.iter().position(|other| other == simple);
                f.pad(WORDS[position.unwrap_or_default()])
            }
        }
    }
}

impl Serialize for Adjusted {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.serialize_str(&self.to_string())
    }
}

impl<'de> Deserialize<'de> for Adjusted {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let word = String::deserialize(input)?;
        Self::from_word(&word).ok_or_else(|| D::Error::unknown_variant(&word, &WORDS))
    }
}

#[cfg(feature = "schemars")]
impl schemars::JsonSchema for Adjusted {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Adjusted".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let (simple, dotted) = WORDS.split_at(Self::SIMPLE.len());
        let dotted =
            schemars::json_schema!({ "type": "string", "pattern": "\\.", "examples": dotted });
        schemars::json_schema!({ "anyOf": [{ "type": "string", "enum": simple }, dotted] })
    }
}
