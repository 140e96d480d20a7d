mod stored;

use zoa_abilities::AbilityId;
use zoa_conditions::Application;
use zoa_stats::amount::mul;
use zoa_stats::{ActorId, ResourceId, StatSheet};

use crate::runtime::{CritDraw, Rest};
use crate::{ActorRng, CRIT_CHANCE, CRIT_DAMAGE, Cause, Damage, Delivery, HitDefinition};

/// What one firing, tick or trigger does to someone.
///
/// It is a plain value: clone it for each victim of a blast, or save it with a projectile. An ability's
/// plain `damage`, `restore` and `target_conditions` are rolled already, and are there to edit. Its
/// rows of effects go with it, with all that they read of their maker, and read each victim as they
/// land.
///
/// Outside a [`World`](crate::World), [word](Self::is_word) of a hit goes back to its attacker as one too.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Who made it, or is credited with it.
    pub attacker: ActorId,
    /// With which ability, or by a trigger of which carrier.
    pub ability: AbilityId,
    /// Whom it was aimed at. A direct hit always has a target.
    pub target: Option<ActorId>,
    /// Whether it is meant to land at once, or to be carried.
    pub delivery: Delivery,
    /// Its rolled damage, before the defender has a say.
    pub damage: Option<Damage>,
    /// What it restores. A negative amount takes, and is not damage.
    pub restore: Vec<(ResourceId, f64)>,
    /// The conditions whose chance came up.
    pub conditions: Vec<Application>,
    pub(crate) rest: Option<Box<Rest>>,
}

impl Hit {
    /// Its place, from 0, among the manual hits that one firing, tick or trigger has made.
    pub fn number(&self) -> u32 {
        self.rest.as_ref().map_or(0, |rest| rest.number())
    }

    /// Whether it only tells an attacker what became of a hit: that it dealt damage, killed, landed or
    /// missed. Deliver it at once, like any direct hit. Its `attacker` is then who sends the word.
    pub fn is_word(&self) -> bool {
        self.rest.as_ref().is_some_and(|rest| rest.is_word())
    }

    /// Rolls the parts of a bare hit. The draws go in the order of the fields, and each chance is drawn
    /// even if it is 0 or 1.
    #[inline]
    pub(crate) fn roll(
        &mut self,
        definition: &HitDefinition,
        rank: u32,
        power: f64,
        stats: &StatSheet,
        rng: &mut ActorRng,
    ) -> Option<CritDraw> {
        let mut crit = None;
        if let Some(damage) = &definition.damage {
            let plain = mul(damage.amount.roll(rank, stats, rng), power);
            crit = damage.crit.then(|| CritDraw {
                draw: rng.fraction(),
                chance: stats.value(CRIT_CHANCE).unwrap_or(0.0),
                multiplier: stats.scale(Some(&CRIT_DAMAGE)),
                plain,
            });
            let multiplier =
                crit.filter(|crit| crit.draw < crit.chance).map(|crit| crit.multiplier);
            self.damage = Some(Damage {
                amount: multiplier.map_or(plain, |multiplier| mul(plain, multiplier)),
                damage_type: damage.damage_type.clone(),
                attacker: Some(self.attacker),
                cause: Cause::Ability(self.ability.clone()),
                is_crit: multiplier.is_some(),
            });
        }
        for (resource, amount) in &definition.restore {
            self.restore.push((resource.clone(), amount.roll(rank, stats, rng)));
        }
        for row in &definition.target_conditions {
            if rng.chance(row.chance.as_ref().map_or(1.0, |it| it.at(rank))) {
                self.conditions.push(row.application(rank, stats, self.attacker.into()));
            }
        }
        crit
    }

    /// Gives a bare hit the parts that a prediction can know: no damage, and nothing that is rolled.
    pub(crate) fn foresee(&mut self, definition: &HitDefinition, rank: u32, stats: &StatSheet) {
        for (resource, amount) in &definition.restore {
            if amount.up_to.is_none() && amount.dice.is_none() {
                let unused = &mut ActorRng::load([0; 4]);
                self.restore.push((resource.clone(), amount.roll(rank, stats, unused)));
            }
        }
        for row in &definition.target_conditions {
            if row.chance.as_ref().is_none_or(|chance| chance.at(rank) >= 1.0) {
                self.conditions.push(row.application(rank, stats, self.attacker.into()));
            }
        }
    }
}
