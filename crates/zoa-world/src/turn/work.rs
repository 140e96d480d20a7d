//! Hits, ticks and `on_empty`, lowered to the few things that can be done to an actor.

use smallvec::{SmallVec, smallvec};
use zoa_conditions::{Application, ConditionId, Tick};
use zoa_stats::{ResourceId, Source};

use crate::{Cause, Damage, Hit, Rules};

/// One thing to do to an actor. It is done whole, before anything that follows from it.
#[derive(Debug, Clone)]
pub(crate) enum Work {
    Damage(Damage),
    Restore(SmallVec<[(ResourceId, f64); 2]>, Cause),
    /// One that cannot land is passed over.
    Apply(SmallVec<[Application; 1]>),
}

impl Work {
    /// The damage of a hit, what it restores and its conditions, as far as it has them.
    pub(crate) fn of_hit(hit: &Hit) -> impl Iterator<Item = Self> {
        let damage = hit.damage.clone().map(Self::Damage);
        let restore = (!hit.restore.is_empty()).then(|| {
            Self::Restore(hit.restore.as_slice().into(), Cause::Ability(hit.ability.clone()))
        });
        let apply =
            (!hit.conditions.is_empty()).then(|| Self::Apply(hit.conditions.as_slice().into()));
        damage.into_iter().chain(restore).chain(apply)
    }

    pub(super) fn tick_damage(condition: &ConditionId, tick: &Tick, rules: &Rules) -> Self {
        let wiring = rules.tables.condition_wiring.get(condition);
        Self::Damage(Damage {
            damage_type: wiring.and_then(|wiring| wiring.tick_type.clone()),
            attacker: tick.source.actor(),
            cause: Cause::Condition(condition.clone()),
            ..Damage::new(tick.damage())
        })
    }

    pub(super) fn tick_restore(condition: &ConditionId, tick: &Tick) -> Self {
        let amounts = tick.restore().map(|(resource, amount)| (resource.clone(), amount));
        Self::Restore(amounts.collect(), Cause::Condition(condition.clone()))
    }

    /// `None` if the resource has no `on_empty`.
    pub(super) fn on_empty(resource: &ResourceId, rules: &Rules) -> Option<Self> {
        let condition = rules.tables.resource_wiring.get(resource)?.on_empty.as_ref()?;
        let source = Source::Resource(resource.cast());
        Some(Self::Apply(smallvec![Application::new(condition).with_source(source)]))
    }
}
