use serde::{Deserialize, Serialize};
use zoa_stats::amount::{Plain, add, mul, not_negative};
use zoa_stats::{StatId, StatSheet};

/// What resists one type of damage.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct DamageType {
    /// The defender's armour against it.
    pub armor: Option<Armor>,
    /// A stat of the defender that multiplies it.
    pub taken: Option<StatId>,
}

/// Armour with diminishing returns: each `half_at` points add as much effective health again.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Armor {
    /// The defender's stat that holds it.
    pub stat: StatId,
    /// The armour that halves the damage.
    #[cfg_attr(feature = "schemars", schemars(extend("exclusiveMinimum" = 0)))]
    pub half_at: f64,
}

impl DamageType {
    /// A type that nothing resists.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets [`armor`](Self::armor).
    pub fn with_armor(self, stat: impl Into<StatId>, half_at: f64) -> Self {
        Self { armor: Some(Armor { stat: stat.into(), half_at }), ..self }
    }

    /// Sets [`taken`](Self::taken).
    pub fn with_taken(self, stat: impl Into<StatId>) -> Self {
        Self { taken: Some(stat.into()), ..self }
    }

    /// The stats that resist it, with their values.
    pub(crate) fn describe(&self, defender: &StatSheet) -> String {
        let stats = self.armor.iter().map(|armor| &armor.stat).chain(&self.taken);
        let values =
            stats.map(|stat| format!("{stat} {}", Plain(defender.value(stat).unwrap_or(0.0))));
        values.collect::<Vec<_>>().join(", ")
    }

    /// What is left of an amount against a defender with these stats.
    pub fn mitigate(&self, amount: f64, defender: &StatSheet) -> f64 {
        let by_armor = self.armor.as_ref().map_or(1.0, |Armor { stat, half_at }| {
            let armor = defender.value(stat).unwrap_or(0.0);
            let share = half_at / add(*half_at, armor.abs());
            if armor < 0.0 { 2.0 - share } else { share }
        });
        mul(mul(amount, by_armor), not_negative(defender.scale(self.taken.as_ref())))
    }
}
