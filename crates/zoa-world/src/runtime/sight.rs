//! What a formula can see: the actor whose turn it is, and those around it.

use zoa_abilities::{AbilityPhase, AbilityView};
use zoa_conditions::{ConditionInstance, ConditionName, ConditionSet};
use zoa_progression::Progression;
use zoa_stats::amount::{add, is_positive, max};
use zoa_stats::{ActorId, Source, StatId, StatSheet, Time};
use zoa_units::UnitId;

use super::state::{Chances, NO_STANDING, Standing, State};
use crate::plans::{Fact, Group, Measure, Plans};
use crate::{Actor, ActorLookup, HEALTH, Rules, TeamId};

/// An actor to read, in parts, since its owner may be changing another part.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) stats: &'a StatSheet,
    pub(crate) frame: Frame<'a>,
}

/// All of an actor but its stats, which change while formulas are brought up to date.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub(crate) id: ActorId,
    pub(crate) rules: &'a Rules,
    pub(crate) conditions: &'a ConditionSet,
    pub(crate) abilities: AbilityView<'a>,
    pub(crate) progression: &'a Progression,
    pub(crate) unit: Option<&'a UnitId>,
    pub(crate) standing: &'a Standing,
}

impl<'a> Frame<'a> {
    #[inline]
    pub(crate) fn standing_of(state: &'a Option<Box<State>>) -> &'a Standing {
        state.as_ref().map_or(&NO_STANDING, |state| &state.standing)
    }

    #[inline]
    pub(crate) fn sight(
        self,
        stats: &'a StatSheet,
        others: &'a dyn ActorLookup,
        plans: &'a Plans,
    ) -> Sight<'a> {
        Sight { me: View { stats, frame: self }, others, plans }
    }

    #[inline]
    pub(crate) fn team(&self) -> Option<&'a TeamId> {
        match &self.standing.own_team {
            Some(own) => own.as_ref(),
            None => self.rules.unit_team(self.unit?),
        }
    }

    /// The actor that last applied one of its conditions, or else itself.
    pub(crate) fn source_of(&self, instance: ConditionInstance<'_>) -> ActorId {
        instance.sources().iter().rev().find_map(|source| self.giver(source)).unwrap_or(self.id)
    }

    pub(crate) fn giver(&self, source: &Source) -> Option<ActorId> {
        giver_of(source, self.id)
    }
}

/// Who applied a condition that `holder` has. What an ability puts on its user, the user applied.
pub(crate) fn giver_of(source: &Source, holder: ActorId) -> Option<ActorId> {
    match source {
        Source::Ability(_) => Some(holder),
        other => other.actor(),
    }
}

impl Actor {
    /// Whether it has any `health`. Under rules that have no such resource, all are living.
    pub fn is_living(&self) -> bool {
        is_living(&self.stats)
    }

    /// Whether the two are on one [`team`](Self::team), or are the same actor.
    pub fn is_ally_of(&self, other: &Self) -> bool {
        self.id() == other.id() || self.team().is_some_and(|team| other.team() == Some(team))
    }

    #[inline]
    pub(crate) fn view(&self) -> View<'_> {
        let frame = Frame {
            id: self.id(),
            rules: &self.rules,
            conditions: &self.conditions,
            abilities: self.abilities.view(),
            progression: &self.progression,
            unit: self.unit.as_ref(),
            standing: Frame::standing_of(&self.state),
        };
        View { stats: &self.stats, frame }
    }

    #[inline]
    pub(crate) fn sight<'a>(&'a self, others: &'a dyn ActorLookup, plans: &'a Plans) -> Sight<'a> {
        Sight { me: self.view(), others, plans }
    }

    /// The same, with what it needs to roll.
    #[inline]
    pub(crate) fn sight_and_chances<'a>(
        &'a mut self,
        others: &'a dyn ActorLookup,
        plans: &'a Plans,
    ) -> (Sight<'a>, &'a mut Chances) {
        let id = self.id();
        let State { standing, chances, .. } = &mut **self.state.get_or_insert_default();
        let frame = Frame {
            id,
            rules: &self.rules,
            conditions: &self.conditions,
            abilities: self.abilities.view(),
            progression: &self.progression,
            unit: self.unit.as_ref(),
            standing,
        };
        (frame.sight(&self.stats, others, plans), chances)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Sight<'a> {
    pub(crate) me: View<'a>,
    pub(crate) others: &'a dyn ActorLookup,
    pub(crate) plans: &'a Plans,
}

/// The owner of a formula, as far as reading another actor needs it.
pub(super) struct Asker<'a> {
    pub(super) id: ActorId,
    /// Given if it is a hit that asks, whose maker may have gone.
    pub(super) kept_team: Option<Option<&'a TeamId>>,
    pub(super) sees_pools_late: bool,
}

impl<'a> Sight<'a> {
    #[inline]
    pub(crate) fn id(&self) -> ActorId {
        self.me.frame.id
    }

    #[inline]
    pub(crate) fn now(&self) -> Time {
        self.me.stats.now()
    }

    /// Reads an actor, unless it is absent or out of sight.
    #[inline(always)]
    pub(super) fn read<T>(&self, id: ActorId, read: impl FnOnce(&View<'a>) -> T) -> Option<T> {
        let other;
        let view = if id == self.id() {
            &self.me
        } else {
            other = self.others.get(id)?.view();
            &other
        };
        Some(read(view))
    }

    /// 0 of an actor that is absent or out of sight.
    #[inline(never)]
    pub(super) fn stat(&self, about: ActorId, stat: &StatId) -> f64 {
        self.read(about, |actor| actor.stats).and_then(|stats| stats.value(stat)).unwrap_or(0.0)
    }

    #[inline]
    pub(super) fn fact(&self, about: ActorId, fact: &Fact, asker: &Asker<'_>) -> f64 {
        self.read(about, |actor| self.fact_of(actor, fact, asker)).unwrap_or(0.0)
    }

    #[inline]
    fn fact_of(&self, actor: &View<'a>, fact: &Fact, asker: &Asker<'_>) -> f64 {
        match fact {
            Fact::Stat(stat) => actor.stats.value(stat).unwrap_or(0.0),
            Fact::Pool(resource) if !asker.sees_pools_late => {
                actor.stats.resource(resource).map_or(0.0, |pool| pool.value)
            }
            _ => self.rarer_fact_of(actor, fact, asker).unwrap_or(0.0),
        }
    }

    fn rarer_fact_of(&self, actor: &View<'a>, fact: &Fact, asker: &Asker<'_>) -> Option<f64> {
        let Frame { abilities, progression, .. } = actor.frame;
        Some(match fact {
            Fact::Stat(stat) => actor.stats.value(stat)?,
            Fact::Pool(resource) => {
                let position = self.plans.resources.get(resource)?.watch?;
                actor.frame.standing.pools.watches.get(position)?.seen
            }
            Fact::Attribute(attribute) => {
                let value = actor.frame.rules.units().get(actor.frame.unit?)?.get(attribute)?;
                value.as_number().or(value.as_bool().map(flag))?
            }
            Fact::Base(stat) => actor.stats.base(stat)?,
            Fact::Conditions { measure, name, only_mine } => measure_conditions(
                &actor.frame,
                *measure,
                name.as_ref(),
                only_mine.then_some(asker.id),
            ),
            Fact::Cooldown(ability) => {
                let ability = abilities.get(ability)?;
                (ability.phase() == AbilityPhase::Cooldown).then(|| seconds(ability.time_left()))?
            }
            Fact::Charges(ability) => abilities.get(ability)?.charges().into(),
            Fact::Busy(only) => {
                let mut busy = abilities.iter().filter(|ability| ability.phase().is_busy());
                flag(busy.any(|it| only.as_ref().is_none_or(|only| only.contains(it.id()))))
            }
            Fact::AbilityRank(ability) => abilities.get(ability)?.rank().into(),
            Fact::NodeRank(node) => progression.rank(node).into(),
            Fact::Level(track) => progression.standing(track)?.level.into(),
            Fact::IsAlly => {
                let team = asker.kept_team.or_else(|| self.read(asker.id, |it| it.frame.team()));
                flag(actor.is_ally_of(asker.id, team.flatten()))
            }
            Fact::Count(group) => {
                let mut count = 0.0;
                self.for_each_in(*group, actor, |_| count += 1.0);
                count
            }
        })
    }

    /// The living enemies or allies of an actor, in no order.
    pub(super) fn for_each_in(&self, group: Group, of: &View<'_>, mut visit: impl FnMut(ActorId)) {
        let team = of.frame.team();
        let mut consider = |actor: &View<'_>| {
            let is_ally = actor.is_ally_of(of.frame.id, team);
            if is_ally == (group == Group::Allies) && is_living(actor.stats) {
                visit(actor.frame.id);
            }
        };
        consider(&self.me);
        self.others.for_each(&mut |actor| {
            if actor.id() != self.id() {
                consider(&actor.view());
            }
        });
    }
}

impl View<'_> {
    #[inline]
    fn is_ally_of(&self, other: ActorId, team: Option<&TeamId>) -> bool {
        self.frame.id == other || (team.is_some() && self.frame.team() == team)
    }
}

#[inline]
fn is_living(stats: &StatSheet) -> bool {
    stats.resource(&HEALTH).is_none_or(|health| is_positive(health.value))
}

fn measure_conditions(
    holder: &Frame<'_>,
    measure: Measure,
    name: Option<&ConditionName>,
    giver: Option<ActorId>,
) -> f64 {
    let mut matching = holder.conditions.iter().filter(|it| {
        it.is_in_force()
            && name.is_none_or(|name| it.matches(name))
            && giver.is_none_or(|giver| is_from(*it, giver, holder.id))
    });
    match measure {
        Measure::Has => flag(matching.next().is_some()),
        Measure::Stacks => matching.map(|it| f64::from(it.stacks())).sum(),
        Measure::Left => matching.map(|it| it.time_left()).max().map_or(0.0, seconds),
        Measure::Magnitude => matching.map(|it| it.magnitude()).reduce(max).unwrap_or(0.0),
        Measure::Shield => matching.filter_map(|it| it.shield()).fold(0.0, add),
    }
}

/// Whether an actor is among the sources of an instance that `holder` has.
pub(super) fn is_from(instance: ConditionInstance<'_>, giver: ActorId, holder: ActorId) -> bool {
    instance.sources().iter().any(|source| giver_of(source, holder) == Some(giver))
}

/// What has no end reads as 100 years.
pub(super) fn seconds(time: Time) -> f64 {
    time.min(Time::LIMIT).as_secs()
}

pub(super) fn flag(holds: bool) -> f64 {
    f64::from(u8::from(holds))
}
