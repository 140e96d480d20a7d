mod checks;
mod dump;
mod follow_up;
mod grants;
mod host;
mod landing;
mod load;
mod lookup;
mod loot;
mod replicated;
mod rng;
mod spawn;
mod timeline;
mod wearing;

use std::sync::Arc;

pub use dump::{AbilityDump, ConditionDump, Dump, ModifierDump, StatDump, TrackDump};
pub(crate) use host::Host;
pub(crate) use landing::Split;
pub use lookup::ActorLookup;
pub(crate) use lookup::Beside;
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
use zoa_units::kind::Attribute;
use zoa_units::{UnitId, Value};

use crate::runtime::{State, is_before_rounding};
use crate::{Acting, Event, Rules, TeamId};

/// All that the rules know of one entity, from its stats to its loot memory, on a clock of its own.
///
/// It is a plain value: store it in an ECS as it is, and clone it to roll back. Its effects on
/// others are [`Hit`](crate::Hit) events, which you pass to their targets. A
/// [`World`](crate::World) does that for you.
#[derive(Debug)]
pub struct Actor {
    id: ActorId,
    pub(crate) rules: Rules,
    pub(crate) stats: StatSheet,
    pub(crate) conditions: ConditionSet,
    pub(crate) abilities: AbilitySet,
    pub(crate) progression: Progression,
    loot_memory: LootMemory<Arc<str>>,
    pub(crate) unit: Option<UnitId>,
    pub(crate) rng: ActorRng,
    /// The target of each ability's last activation, if it had one and anything will ask for it.
    pub(crate) targets: IdMap<Ability, ActorId>,
    /// Only under rules that have mechanics, or once it has a team, an order or an item.
    pub(crate) state: Option<Box<State>>,
}

zoa_stats::clone_reusing_buffers!(Actor {
    id,
    rules,
    stats,
    conditions,
    abilities,
    progression,
    loot_memory,
    unit,
    rng,
    targets,
    state
});

/// Actors are equal when they hold the same now, and will go on alike.
impl PartialEq for Actor {
    fn eq(&self, other: &Self) -> bool {
        (self.id, &self.rules, &self.unit, &self.rng)
            == (other.id, &other.rules, &other.unit, &other.rng)
            && (&self.stats, &self.conditions) == (&other.stats, &other.conditions)
            && (&self.abilities, &self.targets) == (&other.abilities, &other.targets)
            && (&self.progression, &self.loot_memory) == (&other.progression, &other.loot_memory)
            && self.sections() == other.sections()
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
    #[inline]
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

    /// An attribute of that unit, such as its colour or its size.
    pub fn attribute(&self, attribute: impl AsId<Attribute>) -> Option<&Value> {
        self.rules.units().get(self.unit.as_ref()?)?.get(attribute)
    }

    /// Its team: the one that the game gave it, or else its unit's. With none, it is a team of its own.
    pub fn team(&self) -> Option<&TeamId> {
        self.view().frame.team()
    }

    /// How a stat's value came about, with what its suppressed conditions would have given.
    pub fn explain(&self, stat: impl AsId<Stat>) -> Option<Explanation> {
        let mut explanation = self.stats.explain(stat)?;
        self.explain_formulas(&mut explanation);
        let lines = &mut explanation.lines;
        let last = lines.iter().rposition(|line| is_before_rounding(&line.reason))?;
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
            })
            .chain(self.suppressed_by_formula(&explanation.stat));
        lines.splice(
            last + 1..last + 1,
            suppressed.map(|reason| ExplanationLine::new(reason, value)),
        );
        Some(explanation)
    }
}
