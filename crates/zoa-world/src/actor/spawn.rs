use zoa_abilities::AbilityId;
use zoa_conditions::Application;
use zoa_stats::{IdMap, StatId};
use zoa_units::UnitId;

use crate::{Refusal, Rules};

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
    /// The unit that it starts from, whose numbers become the bases of stats that share their names.
    pub unit: Option<UnitId>,
    /// Bases to set, over the unit's.
    pub bases: IdMap<zoa_stats::kind::Stat, f64>,
    /// Abilities that the source `game` grants it.
    pub abilities: Vec<AbilityId>,
    /// Conditions to apply. One that cannot land is passed over.
    pub conditions: Vec<Application>,
    /// Seeds its generator, with the world's seed.
    ///
    /// Left out, a world uses the number of actors that spawned before it. So an actor with seed 1
    /// rolls just as an unseeded second actor does. To avoid that, seed every actor or none, or use
    /// seeds that no count will reach, such as hashes. Outside a world, its id is mixed in as well.
    pub seed: Option<u64>,
}

impl Spawn {
    /// An actor with nothing of its own.
    pub fn new() -> Self {
        Self::default()
    }

    /// An actor of a unit, with that unit's numbers, abilities, conditions and loot.
    pub fn unit(unit: impl Into<UnitId>) -> Self {
        Self { unit: Some(unit.into()), ..Self::default() }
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

    /// The same, with the abilities and conditions of its unit written out before its own.
    pub(crate) fn spelled_out(&self, rules: &Rules) -> Result<Self, Refusal> {
        let Some(id) = &self.unit else { return Ok(self.clone()) };
        let (unit, wiring) = (
            rules.units().get(id).ok_or_else(|| Refusal::unknown::<zoa_units::kind::Unit>(id))?,
            rules.unit_wiring(id),
        );
        Ok(Self {
            unit: Some(unit.id().clone()),
            bases: self.bases.clone(),
            abilities: [wiring.abilities, self.abilities.clone()].concat(),
            conditions: wiring
                .conditions
                .iter()
                .map(Application::new)
                .chain(self.conditions.clone())
                .collect(),
            seed: self.seed,
        })
    }
}
