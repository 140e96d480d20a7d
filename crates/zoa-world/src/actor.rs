mod checks;
mod dump;
mod follow_up;
mod grants;
mod host;
mod landing;
mod load;
mod loot;
mod rng;
mod spawn;
mod timeline;

use std::sync::Arc;

pub use dump::{AbilityDump, ConditionDump, Dump, ModifierDump, StatDump, TrackDump};
pub(crate) use host::Host;
pub use rng::ActorRng;
pub use spawn::Spawn;
use zoa_abilities::kind::Ability;
use zoa_abilities::{AbilityInstance, AbilitySet};
use zoa_conditions::ConditionSet;
use zoa_conditions::kind::Name;
use zoa_loot::LootMemory;
use zoa_progression::Progression;
use zoa_stats::kind::{Resource, Stat};
use zoa_stats::{
    ActorId, AsId, Explanation, ExplanationLine, IdMap, Ignored, Reason, ResourceState, StatSheet,
};
use zoa_units::UnitId;

use crate::{Acting, Event, Rules};

/// All that the rules know of one entity, from its stats to its loot memory, on a clock of its own.
///
/// It is a plain value: store it in an ECS as it is, and clone it to roll back. Its effects on
/// others are [`Hit`](crate::Hit) events, which you pass to their targets. A
/// [`World`](crate::World) does that for you.
#[derive(Debug, Clone, PartialEq)]
pub struct Actor {
    id: ActorId,
    pub(crate) rules: Rules,
    pub(crate) stats: StatSheet,
    pub(crate) conditions: ConditionSet,
    abilities: AbilitySet,
    pub(crate) progression: Progression,
    loot_memory: LootMemory<Arc<str>>,
    unit: Option<UnitId>,
    pub(crate) rng: ActorRng,
    /// The target of each ability's last activation, if it makes hits and had one.
    targets: IdMap<Ability, ActorId>,
}

/// The other actors, as far as one that stands alone needs to see them: a target named by id, and
/// the attacker that a [`DamageRule`](crate::DamageRule) is shown.
pub trait ActorLookup {
    /// The actor with this id, if it is still there.
    fn get(&self, id: ActorId) -> Option<&Actor>;

    /// Whether this actor has gone for good, and is not just out of sight. A condition that many
    /// have applied [forgets](ConditionSet::forget_sources) those that have.
    fn is_despawned(&self, _id: ActorId) -> bool {
        false
    }
}

impl ActorLookup for () {
    fn get(&self, _: ActorId) -> Option<&Actor> {
        None
    }
}

impl ActorLookup for Actor {
    fn get(&self, id: ActorId) -> Option<&Actor> {
        (self.id() == id).then_some(self)
    }
}

impl ActorLookup for &[Actor] {
    fn get(&self, id: ActorId) -> Option<&Actor> {
        self.iter().find(|actor| actor.id() == id)
    }
}

impl Actor {
    /// Its id.
    #[inline]
    pub fn id(&self) -> ActorId {
        self.id
    }

    /// The rules that it lives by.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Starts a call that changes it: `actor.act(&mut events).activate("dash")`.
    #[inline]
    pub fn act<'a>(&'a mut self, events: &'a mut Vec<Event>) -> Acting<'a> {
        self.act_among(&(), events)
    }

    /// The same, with other actors in sight.
    #[inline]
    pub fn act_among<'a>(
        &'a mut self,
        others: &'a impl ActorLookup,
        events: &'a mut Vec<Event>,
    ) -> Acting<'a> {
        Acting::alone(self, others, events)
    }

    /// A stat's value, or `None` if the rules lack it.
    #[inline]
    pub fn stat(&self, stat: impl AsId<Stat>) -> Option<f64> {
        self.stats.value(stat)
    }

    /// A resource as it is now, or `None` if the rules lack it.
    pub fn resource(&self, resource: impl AsId<Resource>) -> Option<ResourceState> {
        self.stats.resource(resource)
    }

    /// Whether a condition with this id, tag or parent of a tag is in force.
    pub fn has(&self, name: impl AsId<Name>) -> bool {
        self.conditions.has(name)
    }

    /// An ability, if it is granted.
    pub fn ability(&self, ability: impl AsId<Ability>) -> Option<&AbilityInstance> {
        self.abilities.get(ability)
    }

    /// Its stats and resources.
    #[inline]
    pub fn stats(&self) -> &StatSheet {
        &self.stats
    }

    /// Its conditions.
    #[inline]
    pub fn conditions(&self) -> &ConditionSet {
        &self.conditions
    }

    /// Its abilities.
    pub fn abilities(&self) -> &AbilitySet {
        &self.abilities
    }

    /// Its levels, points and nodes. The dry runs of buying and refunding are there.
    pub fn progression(&self) -> &Progression {
        &self.progression
    }

    /// The unit that it was spawned from.
    pub fn unit(&self) -> Option<&UnitId> {
        self.unit.as_ref()
    }

    /// How a stat's value came about, with what its suppressed conditions would have given.
    pub fn explain(&self, stat: impl AsId<Stat>) -> Option<Explanation> {
        let mut explanation = self.stats.explain(stat)?;
        let lines = &mut explanation.lines;
        let is_formula = |line: &ExplanationLine| {
            matches!(line.reason, Reason::Base | Reason::Derived { .. } | Reason::Modifier { .. })
        };
        let last = lines.iter().rposition(is_formula)?;
        let value = lines[last].value;
        let suppressed = self
            .conditions()
            .iter()
            .filter(|instance| !instance.is_in_force())
            .flat_map(|instance| {
                let own =
                    instance.modifiers().filter(|scaled| scaled.modifier.stat == explanation.stat);
                own.map(move |scaled| {
                    Reason::modifier(scaled, instance.time_left(), Some(Ignored::Suppressed))
                })
            });
        lines.splice(
            last + 1..last + 1,
            suppressed.map(|reason| ExplanationLine::new(reason, value)),
        );
        Some(explanation)
    }
}
