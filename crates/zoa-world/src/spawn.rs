use zoa_abilities::AbilityId;
use zoa_conditions::Application;
use zoa_stats::{IdMap, StatId};

/// How a new actor differs from what the rules give everyone.
///
/// ```
/// use zoa_world::Spawn;
///
/// let ogre = Spawn::new().with_base("max_health", 500.0).with_ability("club");
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Spawn {
    /// Bases to set.
    pub bases: IdMap<zoa_stats::kind::Stat, f64>,
    /// Abilities that the source `game` grants it.
    pub abilities: Vec<AbilityId>,
    /// Conditions to apply. One that cannot land is passed over.
    pub conditions: Vec<Application>,
    /// Seeds its generator, with the world's seed. Left out, that goes by the order of spawning or,
    /// outside a world, by its id.
    pub seed: Option<u64>,
}

impl Spawn {
    /// An actor with nothing of its own.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds to [`bases`](Self::bases).
    pub fn with_base(mut self, stat: impl Into<StatId>, base: f64) -> Self {
        self.bases.insert(stat, base);
        self
    }

    /// Adds to [`abilities`](Self::abilities).
    pub fn with_ability(mut self, ability: impl Into<AbilityId>) -> Self {
        self.abilities.push(ability.into());
        self
    }

    /// Adds to [`conditions`](Self::conditions).
    pub fn with_condition(mut self, condition: impl Into<Application>) -> Self {
        self.conditions.push(condition.into());
        self
    }

    /// Sets [`seed`](Self::seed).
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }
}
