use serde::{Deserialize, Serialize};
use zoa_abilities::AbilityId;
use zoa_conditions::ConditionId;
use zoa_stats::ActorId;

use crate::mechanics::CarrierId;
use crate::{Actor, ActorRng, DamageTypeId};

/// One blow, on its way to a defender. A plain number is one, from the game and with no type.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct Damage {
    /// How much. Less than 0 counts as 0.
    pub amount: f64,
    /// Its type, which decides what resists it.
    pub damage_type: Option<DamageTypeId>,
    /// Who gets the credit.
    pub attacker: Option<ActorId>,
    /// What deals it.
    pub cause: Cause,
    /// Whether it is a crit. The amount already includes that.
    pub is_crit: bool,
}

/// What deals damage, or restores a resource.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, Hash)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// A call of the game.
    Game,
    /// A hit of this ability.
    Ability(AbilityId),
    /// A tick of this condition.
    Condition(ConditionId),
    /// A trigger of this carrier.
    Trigger(CarrierId),
}

impl Cause {
    /// The id of the ability, the condition or the carrier. The game has none.
    pub fn id(&self) -> Option<&str> {
        match self {
            Self::Game => None,
            Self::Ability(id) => Some(id.as_str()),
            Self::Condition(id) => Some(id.as_str()),
            Self::Trigger(id) => Some(id.as_str()),
        }
    }

    /// The same, where only an ability's has a place.
    #[inline]
    pub(crate) fn as_ability(&self) -> AbilityId {
        match self {
            Self::Game => AbilityId::default(),
            Self::Ability(id) => id.clone(),
            Self::Condition(id) => id.cast(),
            Self::Trigger(id) => id.name().cast(),
        }
    }
}

impl Damage {
    /// Damage from the game, with no type and no attacker.
    pub fn new(amount: f64) -> Self {
        Self { amount, damage_type: None, attacker: None, cause: Cause::Game, is_crit: false }
    }

    /// Gives it a type.
    pub fn of_type(self, damage_type: impl Into<DamageTypeId>) -> Self {
        Self { damage_type: Some(damage_type.into()), ..self }
    }

    /// Gives an actor the credit.
    pub fn by(self, attacker: ActorId) -> Self {
        Self { attacker: Some(attacker), ..self }
    }
}

impl From<f64> for Damage {
    fn from(amount: f64) -> Self {
        Self::new(amount)
    }
}

/// What became of a blow. After armour and resistances, it splits into absorbed, dealt and excess.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DamageReport {
    /// The blow as the [`DamageRule`] left it. Its amount is the raw one, before armour.
    pub raw: Damage,
    /// What shields and absorbing resources took.
    pub absorbed: f64,
    /// What came off `health`.
    pub dealt: f64,
    /// What was more than `health` had.
    pub excess: f64,
    /// Whether this blow emptied `health`.
    pub emptied: bool,
}

/// The game's own say in all damage, before armour: evasion, saving throws, anything.
///
/// Draw from `rng`, which is the defender's, and keep no state of your own: a fight then still
/// replays exactly. A function with this signature is a rule too.
///
/// ```
/// use zoa_world::{Actor, ActorRng, Damage, Rules};
///
/// fn evasion(damage: &mut Damage, _: Option<&Actor>, defender: &Actor, rng: &mut ActorRng) {
///     if rng.chance(defender.stat("evasion").unwrap_or(0.0)) {
///         damage.amount = 0.0;
///     }
/// }
///
/// let rules = Rules::builder().stat("evasion", 0.2).build()?.with_damage_rule(evasion);
/// # Ok::<(), zoa_world::stats::Faults>(())
/// ```
pub trait DamageRule: Send + Sync + 'static {
    /// Looks at a blow, and may change it. `attacker` is given if it is still there.
    ///
    /// A NaN amount counts as 0, and a type that the rules lack as none.
    fn adjust(
        &self,
        damage: &mut Damage,
        attacker: Option<&Actor>,
        defender: &Actor,
        rng: &mut ActorRng,
    );
}

impl<F> DamageRule for F
where
    F: Fn(&mut Damage, Option<&Actor>, &Actor, &mut ActorRng) + Send + Sync + 'static,
{
    fn adjust(
        &self,
        damage: &mut Damage,
        attacker: Option<&Actor>,
        defender: &Actor,
        rng: &mut ActorRng,
    ) {
        self(damage, attacker, defender, rng);
    }
}
