mod checks;
mod dump;
mod earned;
mod follow_up;
mod host;
mod landing;
mod load;
mod rng;
mod spawn;
mod timeline;

use std::sync::Arc;

pub use dump::{AbilityDump, ConditionDump, Dump, ModifierDump, StatDump, TrackDump};
pub(crate) use host::{Host, Turn};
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
    ActorId, AsId, Explanation, ExplanationLine, IdMap, Ignored, Reason, ResourceState, Source,
    StatError, StatSheet, Time,
};
use zoa_units::{UnitData, UnitId};

use crate::{Acting, Event, Refusal, Rules};

/// All that the rules know of one entity, from its stats to its loot memory, on a clock of its own.
///
/// It is a plain value: store it in an ECS as it is, and clone it to roll back. Its effects on
/// others are [`Hit`](crate::Hit) events, which you pass to their targets. A
/// [`World`](crate::World) does that for you.
#[derive(Debug, Clone, PartialEq)]
pub struct Actor {
    pub(crate) body: Body,
    pub(crate) abilities: AbilitySet,
}

/// All of an actor that its abilities act on.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Body {
    pub(crate) id: ActorId,
    pub(crate) rules: Rules,
    pub(crate) stats: StatSheet,
    pub(crate) conditions: ConditionSet,
    pub(crate) progression: Progression,
    pub(crate) loot_memory: LootMemory<Arc<str>>,
    unit: Option<UnitId>,
    rng: ActorRng,
    /// The target of each ability's last activation, if it makes hits and had one.
    aims: IdMap<Ability, ActorId>,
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
    /// Makes an actor that stands alone, with its clock at 0. Each needs an id of its own.
    ///
    /// # Errors
    /// If `spawn` names something that the rules lack, or a number that is not finite.
    pub fn spawn(
        rules: &Rules,
        id: ActorId,
        spawn: &Spawn,
        events: &mut Vec<Event>,
    ) -> Result<Self, Refusal> {
        let mut actor =
            Self::blank(rules, id, ActorRng::new(spawn.seed.unwrap_or(0), id.0), Time::ZERO);
        actor.set_up(spawn, &mut Turn::new(events, &mut Vec::new(), &()))?;
        actor.advance(Time::ZERO, events);
        Ok(actor)
    }

    pub(crate) fn blank(rules: &Rules, id: ActorId, rng: ActorRng, now: Time) -> Self {
        let (mut stats, conditions) =
            (StatSheet::starting_at(rules.stats(), now), ConditionSet::new(rules.conditions()));
        let (progression, loot_memory) =
            (Progression::new(rules.progression(), &mut stats), LootMemory::new());
        let body = Body {
            id,
            rules: rules.clone(),
            stats,
            conditions,
            progression,
            loot_memory,
            unit: None,
            rng,
            aims: IdMap::new(),
        };
        let actor = Self { body, abilities: AbilitySet::new() };
        actor.wait_until(now);
        actor
    }

    pub(crate) fn set_up(&mut self, spawn: &Spawn, turn: &mut Turn<'_>) -> Result<(), Refusal> {
        let rules = self.rules().clone();
        let spawn = spawn.spelled_out(&rules)?;
        // All is checked before the first event is raised.
        for (stat, base) in &spawn.bases {
            rules.require_stat(stat)?;
            StatError::check_finite(*base)?;
        }
        spawn.abilities.iter().try_for_each(|ability| rules.ability(ability).map(drop))?;
        spawn.conditions.iter().try_for_each(|application| self.check_application(application))?;

        let first = turn.events.len();
        self.body.unit = spawn.unit;
        self.preset_bases();
        spawn.bases.iter().try_for_each(|(stat, base)| self.body.stats.set_base(stat, *base))?;
        for ability in &spawn.abilities {
            let (abilities, mut host) = self.split(turn);
            abilities.grant(rules.ability(ability)?, Source::GAME, &mut host);
        }
        self.follow_earned_grants(turn);
        for application in spawn.conditions.chunks(1) {
            self.apply_each(application, turn);
            // At once, so that a later piece of equipment can require what an earlier one brings.
            while self.follow_one_grant(turn) {}
            // As if each were applied by a call of its own.
            turn.passives.clear();
        }
        self.body.stats.refill();
        self.follow_up(first, turn);
        Ok(())
    }

    /// A number that its unit has under a stat's name becomes that stat's base.
    fn preset_bases(&mut self) {
        let Body { rules, unit, stats, .. } = &mut self.body;
        let attributes =
            unit.iter().flat_map(|unit| rules.units().get(unit)).flat_map(UnitData::attributes);
        for (stat, base) in
            attributes.filter_map(|it| Some((it.id.cast::<Stat>(), it.value.as_number()?)))
        {
            if rules.stats().stat(&stat).is_some() {
                // The rules have checked both the id and the number.
                _ = stats.preset_base(stat, base);
            }
        }
    }

    /// Its id.
    #[inline]
    pub fn id(&self) -> ActorId {
        self.body.id
    }

    /// The rules that it lives by.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.body.rules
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
        self.body.stats.value(stat)
    }

    /// A resource as it is now, or `None` if the rules lack it.
    pub fn resource(&self, resource: impl AsId<Resource>) -> Option<ResourceState> {
        self.body.stats.resource(resource)
    }

    /// Whether a condition with this id, tag or parent of a tag is in force.
    pub fn has(&self, name: impl AsId<Name>) -> bool {
        self.body.conditions.has(name)
    }

    /// An ability, if it is granted.
    pub fn ability(&self, ability: impl AsId<Ability>) -> Option<&AbilityInstance> {
        self.abilities.get(ability)
    }

    /// Its stats and resources.
    #[inline]
    pub fn stats(&self) -> &StatSheet {
        &self.body.stats
    }

    /// Its conditions.
    #[inline]
    pub fn conditions(&self) -> &ConditionSet {
        &self.body.conditions
    }

    /// Its abilities.
    pub fn abilities(&self) -> &AbilitySet {
        &self.abilities
    }

    /// Its levels, points and nodes. The dry runs of buying and refunding are there.
    pub fn progression(&self) -> &Progression {
        &self.body.progression
    }

    /// Whether it could be given these points, or have them taken.
    ///
    /// # Errors
    /// As [`Progression::check_give_points`].
    pub fn check_give_points(
        &self,
        currency: impl AsId<zoa_progression::kind::Currency>,
        amount: i64,
    ) -> Result<(), Refusal> {
        let checked = self.progression().check_give_points(&currency, amount);
        checked.map(drop).map_err(|why| Refusal::of_progression(currency.as_id().as_str(), why))
    }

    /// The unit that it was spawned from.
    pub fn unit(&self) -> Option<&UnitId> {
        self.body.unit.as_ref()
    }

    /// How a stat's value came about, with what its suppressed conditions would have given.
    pub fn explain(&self, stat: impl AsId<Stat>) -> Option<Explanation> {
        let mut explanation = self.body.stats.explain(stat)?;
        let lines = &mut explanation.lines;
        let is_formula = |line: &ExplanationLine| {
            !matches!(line.reason, Reason::Rounded(_) | Reason::Min | Reason::Max)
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
