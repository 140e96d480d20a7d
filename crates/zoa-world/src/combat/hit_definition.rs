use serde::{Deserialize, Serialize};
use zoa_abilities::ConditionRow;
#[cfg(feature = "schemars")]
use zoa_stats::keys::key;
use zoa_stats::{IdMap, ResourceId};

use crate::{Amount, DamageAmount};

/// An ability's effect. It comes with every tick if there are ticks, and otherwise as it fires.
///
/// ```
/// use zoa_world::abilities::ConditionRow;
/// use zoa_world::{Amount, HitDefinition};
///
/// let firebolt = HitDefinition::new()
///     .with_damage(Amount::new(9.0).up_to(14.0).of_type("fire"))
///     .with_target_condition(ConditionRow::new("ignite").with_chance(0.25));
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct HitDefinition {
    /// The damage that it deals.
    #[cfg_attr(feature = "schemars", schemars(transform = key().shown_in("Its hit")))]
    pub damage: Option<DamageAmount>,
    /// What it restores to its target, or to its user if it has none.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("Its hit")))]
    pub restore: IdMap<zoa_stats::kind::Resource, Amount>,
    /// What it puts on its target, with its user as the source.
    #[cfg_attr(feature = "schemars", schemars(transform = key().relation("applies").shown_in("Its hit")))]
    pub target_conditions: Vec<ConditionRow>,
    /// Whether the hit lands at once, or the game carries it to its target.
    #[cfg_attr(feature = "schemars", schemars(transform = key().folded_in("Its hit")))]
    pub delivery: Delivery,
}

/// Who takes a hit to its target.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Hash)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Delivery {
    /// It goes at once to the target that was given at activation.
    #[default]
    Direct,
    /// It is only handed to the game, for a projectile or a blast to carry.
    Manual,
}

impl HitDefinition {
    /// A hit that does nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets [`damage`](Self::damage).
    pub fn with_damage(self, damage: impl Into<DamageAmount>) -> Self {
        Self { damage: Some(damage.into()), ..self }
    }

    /// Adds to [`restore`](Self::restore).
    pub fn with_restore(
        mut self,
        resource: impl Into<ResourceId>,
        amount: impl Into<Amount>,
    ) -> Self {
        self.restore.insert(resource, amount.into());
        self
    }

    /// Adds to [`target_conditions`](Self::target_conditions).
    pub fn with_target_condition(mut self, condition: impl Into<ConditionRow>) -> Self {
        self.target_conditions.push(condition.into());
        self
    }

    /// Sets [`delivery`](Self::delivery).
    pub fn with_delivery(self, delivery: Delivery) -> Self {
        Self { delivery, ..self }
    }

    /// Whether it does nothing, so that its ability makes no hit.
    pub fn is_empty(&self) -> bool {
        self.damage.is_none() && self.restore.is_empty() && self.target_conditions.is_empty()
    }

    pub(crate) fn needs_target(&self) -> bool {
        self.delivery == Delivery::Direct
            && (self.damage.is_some() || !self.target_conditions.is_empty())
    }

    pub(crate) fn ranks(&self) -> u32 {
        let amounts = self.damage.iter().map(|damage| &damage.amount).chain(self.restore.values());
        let rows = self.target_conditions.iter().map(ConditionRow::ranks);
        amounts.map(Amount::ranks).chain(rows).max().unwrap_or(1)
    }
}
