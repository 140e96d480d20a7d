use serde::{Deserialize, Serialize};
use zoa_formulas::Number;
#[cfg(feature = "schemars")]
use zoa_stats::keys::key;
use zoa_stats::kind::Resource;
use zoa_stats::{IdMap, ResourceId};

use super::spelling;

/// Those numbers of a condition that are formulas. Each takes the place of its definition's, counts
/// once whatever the stacks, and may read `source.`.
///
/// ```
/// use zoa_world::mechanics::ConditionMechanics;
///
/// let rot = ConditionMechanics::new()
///     .with_tick_every("2 / source.haste")
///     .with_tick_damage("this.stacks * source.spell_power / 10");
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[must_use]
pub struct ConditionMechanics {
    /// How many seconds it lasts.
    pub duration: Option<Number>,
    /// The seconds between ticks.
    pub tick_every: Option<Number>,
    /// The damage of a tick.
    pub tick_damage: Option<Number>,
    /// What a tick restores.
    pub tick_restore: IdMap<Resource, Number>,
    /// What its shield holds.
    pub absorb: Option<Number>,
    /// Its shield takes only the blows for which this holds.
    #[serde(deserialize_with = "spelling::test")]
    #[cfg_attr(feature = "schemars", schemars(with = "Option<spelling::Test>", transform = key().folded_in("What it gives")))]
    pub absorb_if: Option<Number>,
}

impl ConditionMechanics {
    /// Nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Works out its seconds at each application.
    pub fn lasting(self, seconds: impl Into<Number>) -> Self {
        Self { duration: Some(seconds.into()), ..self }
    }

    /// Works out the seconds between its ticks at each application.
    pub fn with_tick_every(self, seconds: impl Into<Number>) -> Self {
        Self { tick_every: Some(seconds.into()), ..self }
    }

    /// Works out its damage at each tick.
    pub fn with_tick_damage(self, amount: impl Into<Number>) -> Self {
        Self { tick_damage: Some(amount.into()), ..self }
    }

    /// Works out what it restores at each tick.
    pub fn with_tick_restore(
        mut self,
        resource: impl Into<ResourceId>,
        amount: impl Into<Number>,
    ) -> Self {
        self.tick_restore.insert(resource, amount.into());
        self
    }

    /// Makes it a shield, and works out what that holds at each application.
    pub fn with_absorb(self, amount: impl Into<Number>) -> Self {
        Self { absorb: Some(amount.into()), ..self }
    }

    /// Lets its shield take only the blows for which a formula holds.
    pub fn absorbing_if(self, test: impl Into<Number>) -> Self {
        Self { absorb_if: Some(test.into()), ..self }
    }
}
