//! Ticks and `on_empty`, lowered to the few things that can be done to an actor.

use smallvec::SmallVec;
use zoa_conditions::{Application, ConditionId, InstanceId, Tick};
use zoa_stats::{ActorId, ResourceId, Source};

use crate::runtime::giver_of;
use crate::{Cause, Damage, Rules};

/// One thing to do to an actor. It is done whole, before anything that follows from it.
#[derive(Debug, Clone)]
pub(crate) enum Work {
    Damage(Damage),
    Restore {
        giver: Option<ActorId>,
        amounts: SmallVec<[(ResourceId, f64); 2]>,
        cause: Cause,
    },
    /// One that cannot land is passed over.
    Apply(Vec<Application>),
    /// Under rules that have mechanics, whose formulas are read only as each half lands.
    Tick {
        condition: ConditionId,
        instance: InstanceId,
        tick: Tick,
        restores: bool,
    },
}

impl Work {
    /// `None` if the tick deals none.
    pub(crate) fn tick_damage(
        condition: &ConditionId,
        tick: &Tick,
        amount: f64,
        rules: &Rules,
    ) -> Option<Damage> {
        if amount == 0.0 {
            return None;
        }
        let wiring = rules.tables.condition_wiring.get(condition);
        Some(Damage {
            amount,
            damage_type: wiring.and_then(|wiring| wiring.tick_type.clone()),
            attacker: tick.source.actor(),
            cause: Cause::Condition(condition.clone()),
            is_crit: false,
        })
    }

    /// `None` if the tick restores nothing.
    pub(super) fn tick_restore(
        holder: ActorId,
        condition: &ConditionId,
        tick: &Tick,
    ) -> Option<Self> {
        tick.restore().next()?;
        let amounts = tick.restore().map(|(resource, amount)| (resource.clone(), amount));
        Some(Self::Restore {
            giver: giver_of(&tick.source, holder),
            amounts: amounts.collect(),
            cause: Cause::Condition(condition.clone()),
        })
    }

    /// `None` if the resource has no `on_empty`.
    pub(super) fn on_empty(resource: &ResourceId, rules: &Rules) -> Option<Self> {
        let condition = rules.tables.resource_wiring.get(resource)?.on_empty.as_ref()?;
        let source = Source::Resource(resource.cast());
        Some(Self::Apply(vec![Application::new(condition).with_source(source)]))
    }
}
