//! An actor's state as plain numbers: what scenarios expect against, and what a debugger shows.

use serde::{Serialize, Serializer};
use zoa_abilities::AbilityPhase;
use zoa_abilities::kind::Ability;
use zoa_conditions::kind::Condition;
use zoa_progression::kind::{Currency, Node, Track};
use zoa_stats::kind::{Resource, Stat};
use zoa_stats::{ActiveModifier, AsId, IdMap, ResourceState, StatModifier, Time, amount};

use crate::Actor;

/// An actor's state, with an entry for every id of the rules. Times are in seconds.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Dump {
    /// Its stats.
    pub stats: IdMap<Stat, StatDump>,
    /// Its resources.
    pub resources: IdMap<Resource, ResourceState>,
    /// Its conditions. The numbers of one that is absent are 0.
    pub conditions: IdMap<Condition, ConditionDump>,
    /// Its abilities. The numbers of one that is not granted are 0.
    pub abilities: IdMap<Ability, AbilityDump>,
    /// Its tracks.
    pub tracks: IdMap<Track, TrackDump>,
    /// Its unspent points.
    pub points: IdMap<Currency, u64>,
    /// Its rank in each node.
    pub nodes: IdMap<Node, u32>,
    /// The modifiers of each stat that has any, in the order that they are worked out.
    pub modifiers: IdMap<Stat, Vec<ModifierDump>>,
    /// How many copies of each item it wears.
    #[serde(skip_serializing_if = "IdMap::is_empty")]
    pub items: IdMap<zoa_items::kind::Item, usize>,
}

/// One modifier of a [`Dump`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ModifierDump {
    /// What one copy does, at its magnitude, and what gave it.
    pub modifier: StatModifier,
    /// How many copies there are: one for each stack or rank.
    pub count: u32,
    /// Until it ends, or the condition that lends it does: infinity if that is never.
    pub left: f64,
}

impl ModifierDump {
    /// The modifiers on one stat of an actor, without the cost of a whole dump.
    pub fn of(actor: &Actor, stat: impl AsId<Stat>) -> Vec<Self> {
        let dump = |active: ActiveModifier<'_>| {
            let mut modifier = active.modifier.clone();
            modifier.change = modifier.change.scaled(active.scale);
            Self { modifier, count: active.count, left: active.time_left.as_secs() }
        };
        actor.stats().modifiers(stat).map(dump).collect()
    }
}

/// One track of a [`Dump`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TrackDump {
    /// Its level.
    pub level: u32,
    /// Its total experience, rounded down.
    pub xp: u64,
}

impl TrackDump {
    /// One track of an actor, without the cost of a whole dump. One that the rules lack is all 0.
    pub fn of(actor: &Actor, track: impl AsId<Track>) -> Self {
        actor
            .progression()
            .standing(track)
            .map_or_else(Self::default, |it| Self { level: it.level, xp: it.xp })
    }
}

/// One stat of a [`Dump`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct StatDump {
    /// What it reads as.
    pub value: f64,
    /// Its base, without what `from` adds.
    pub base: f64,
    /// Its lower bound, or minus infinity.
    pub min: f64,
    /// Its upper bound, or infinity.
    pub max: f64,
    /// How many modifiers reach it, with a copy for each stack.
    pub modifiers: u64,
}

/// One condition of a [`Dump`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ConditionDump {
    /// The stacks of all its instances.
    pub stacks: u64,
    /// Whether any instance is in force.
    pub active: bool,
    /// The longest time left: infinity if one is endless.
    pub left: f64,
    /// How many instances there are.
    pub instances: u64,
}

/// One ability of a [`Dump`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AbilityDump {
    /// Its phase, or `None` if it is not granted.
    #[serde(serialize_with = "phase_or_none")]
    pub phase: Option<AbilityPhase>,
    /// Until the phase ends: 0 in Idle, and infinity while toggled on or paused.
    pub left: f64,
    /// How far it is through its phase.
    pub progress: f64,
    /// The uses that it has banked.
    pub charges: u32,
    /// Until the next charge is back, or 0 if no timer runs.
    pub recharge_left: f64,
    /// Its rank.
    pub rank: u32,
}

fn phase_or_none<S: Serializer>(
    phase: &Option<AbilityPhase>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(phase.map_or("none", AbilityPhase::name))
}

impl StatDump {
    /// One stat of an actor, without the cost of a whole dump. One that the rules lack is all 0.
    pub fn of(actor: &Actor, stat: impl AsId<Stat>) -> Self {
        let sheet = actor.stats();
        let Some(value) = sheet.value(&stat) else { return Self::default() };
        let bounds = sheet.bounds(&stat);
        Self {
            value,
            base: sheet.base(&stat).unwrap_or(0.0),
            min: bounds.min.unwrap_or(f64::NEG_INFINITY),
            max: bounds.max.unwrap_or(f64::INFINITY),
            modifiers: sheet.modifiers(&stat).map(|active| u64::from(active.count)).sum(),
        }
    }
}

impl ConditionDump {
    /// One condition of an actor, without the cost of a whole dump.
    pub fn of(actor: &Actor, condition: impl AsId<Condition>) -> Self {
        let condition = condition.as_id();
        let instances =
            actor.conditions().iter().filter(|instance| *instance.condition() == condition);
        instances.fold(Self::default(), |sum, instance| Self {
            stacks: sum.stacks + u64::from(instance.stacks()),
            active: sum.active || instance.is_in_force(),
            left: amount::max(sum.left, instance.time_left().as_secs()),
            instances: sum.instances + 1,
        })
    }
}

impl AbilityDump {
    /// One ability of an actor, without the cost of a whole dump.
    pub fn of(actor: &Actor, ability: impl AsId<Ability>) -> Self {
        actor.ability(ability).map_or_else(Self::default, |instance| Self {
            phase: Some(instance.phase()),
            left: instance.time_left().as_secs(),
            progress: instance.progress(),
            charges: instance.charges(),
            recharge_left: instance.recharge_left().map_or(0.0, Time::as_secs),
            rank: instance.rank(),
        })
    }
}

impl Actor {
    /// Its whole state, as plain numbers.
    pub fn dump(&self) -> Dump {
        let rules = self.rules();
        let modifiers = rules.stats().stats().map(|(id, _)| (id, ModifierDump::of(self, id)));
        Dump {
            modifiers: modifiers.filter(|(_, list)| !list.is_empty()).collect(),
            stats: rules.stats().stats().map(|(id, _)| (id, StatDump::of(self, id))).collect(),
            tracks: rules
                .progression()
                .track_ids()
                .map(|id| (id, TrackDump::of(self, id)))
                .collect(),
            points: rules
                .progression()
                .currency_ids()
                .map(|id| (id, self.progression().points(id)))
                .collect(),
            nodes: rules
                .progression()
                .node_ids()
                .map(|id| (id, self.progression().rank(id)))
                .collect(),
            items: rules.items().items().map(|(id, _)| (id, self.equipment().count(id))).collect(),
            resources: self.stats().resources().collect(),
            conditions: rules
                .conditions()
                .iter()
                .map(|(id, _)| (id, ConditionDump::of(self, id)))
                .collect(),
            abilities: rules.abilities().keys().map(|id| (id, AbilityDump::of(self, id))).collect(),
        }
    }
}
