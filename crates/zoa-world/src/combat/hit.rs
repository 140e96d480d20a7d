use serde::{Deserialize, Serialize};
use zoa_abilities::{AbilityId, AbilityInstance};
use zoa_conditions::Application;
use zoa_stats::amount::mul;
use zoa_stats::{ActorId, ResourceId, StatSheet};

use crate::{ActorRng, CRIT_CHANCE, CRIT_DAMAGE, Cause, Damage, Delivery, HitDefinition};

/// What one firing or tick of an ability does to someone, with every number already rolled.
///
/// It is a plain value: edit it, clone it for each victim of a blast, or save it with a projectile.
/// It lands as three actions: the damage, what it restores, and its conditions.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hit {
    /// Who made it.
    pub attacker: ActorId,
    /// With which ability.
    pub ability: AbilityId,
    /// Whom it was aimed at. A direct hit always has a target.
    pub target: Option<ActorId>,
    /// Whether it is meant to land at once, or to be carried.
    pub delivery: Delivery,
    /// Its damage, before the defender has a say.
    pub damage: Option<Damage>,
    /// What it restores. A negative amount takes, and is not damage.
    pub restore: Vec<(ResourceId, f64)>,
    /// The conditions whose chance came up.
    pub conditions: Vec<Application>,
}

impl Hit {
    /// The draws go in the order of the fields, and each chance is drawn even if it is 0 or 1.
    pub(crate) fn roll(
        definition: &HitDefinition,
        ability: &AbilityInstance,
        attacker: ActorId,
        target: Option<ActorId>,
        stats: &StatSheet,
        rng: &mut ActorRng,
    ) -> Self {
        let rank = ability.rank();
        let damage = definition.damage.as_ref().map(|damage| {
            let amount = mul(damage.amount.roll(rank, stats, rng), ability.power());
            let is_crit = damage.crit && rng.chance(stats.value(CRIT_CHANCE).unwrap_or(0.0));
            Damage {
                amount: if is_crit { mul(amount, stats.scale(Some(&CRIT_DAMAGE))) } else { amount },
                damage_type: damage.damage_type.clone(),
                attacker: Some(attacker),
                cause: Cause::Ability(ability.id().clone()),
                is_crit,
            }
        });
        let restore = definition
            .restore
            .iter()
            .map(|(id, it)| (id.clone(), it.roll(rank, stats, rng)))
            .collect();
        let rows = definition.target_conditions.iter();
        let rows = rows
            .filter(|row| rng.chance(row.chance.as_ref().map_or(1.0, |chance| chance.at(rank))));
        let conditions = rows.map(|row| row.application(rank, stats, attacker.into())).collect();
        let delivery = definition.delivery;
        let target = target.or((delivery == Delivery::Direct).then_some(attacker));
        Self {
            attacker,
            ability: ability.id().clone(),
            target,
            delivery,
            damage,
            restore,
            conditions,
        }
    }
}
