use zoa_world::abilities::{AbilityId, CancelCause};
use zoa_world::conditions::{Application, ConditionName};
use zoa_world::progression::kind::{Currency, Track};
use zoa_world::progression::{Cascade, NodeId, TreeId};
use zoa_world::stats::kind::{Resource, Stat};
use zoa_world::stats::{IdMap, Source, SourceId, StatModifier};
use zoa_world::{Acting, ActorId, Damage, Refusal, Time};

/// What a step of a scenario does. Actors and sources go by the names that the file gives them.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// `use`, with its `target`.
    Use(AbilityId, Option<SourceId>),
    /// `release`.
    Release(AbilityId),
    /// `cancel`, with its `cause`.
    Cancel(AbilityId, CancelCause),
    /// `grant`, with its `source` and `rank`.
    Grant(AbilityId, Source, Option<u32>),
    /// `revoke`, with its `source`.
    Revoke(AbilityId, Source),
    /// `reduce_cooldown`, with its `by`. Without that, it is a reset.
    ReduceCooldown(AbilityId, Option<Time>),
    /// `apply`.
    Apply(Application),
    /// `dispel`, with its `limit`.
    Dispel(ConditionName, Option<usize>),
    /// `modify`.
    Modify(StatModifier),
    /// `remove_source`.
    RemoveSource(Source),
    /// `set_base`.
    SetBase(IdMap<Stat, f64>),
    /// `restore`.
    Restore(IdMap<Resource, f64>),
    /// `damage`, with its `type`.
    Damage(Damage),
    /// `xp`.
    Xp(IdMap<Track, f64>),
    /// `set_xp`.
    SetXp(IdMap<Track, u64>),
    /// `give_points`.
    GivePoints(IdMap<Currency, i64>),
    /// `buy`.
    Buy(NodeId),
    /// `refund`, with its `cascade`.
    Refund(NodeId, Cascade),
    /// `respec`, with its `cascade`.
    Respec(TreeId, Cascade),
}

impl Action {
    /// The source that it gives something under.
    pub(super) fn gives_as(&self) -> Option<&Source> {
        match self {
            Self::Grant(_, source, _) => Some(source),
            Self::Apply(application) => Some(&application.source),
            Self::Modify(modifier) => Some(&modifier.source),
            _ => None,
        }
    }

    /// Makes its call on an actor. `named` gives the actor that has a name in the scenario.
    ///
    /// # Errors
    /// If the call is refused.
    pub fn perform(
        &self,
        mut actor: Acting<'_>,
        named: impl Fn(&SourceId) -> Option<ActorId>,
    ) -> Result<(), Refusal> {
        let resolve = |source: &Source| match source {
            Source::Game(name) => named(name).map_or_else(|| source.clone(), Source::Actor),
            _ => source.clone(),
        };
        match self {
            Self::Use(ability, target) => match target.as_ref().and_then(&named) {
                Some(target) => actor.activate_on(ability, target),
                None => actor.activate(ability),
            },
            Self::Release(ability) => actor.release(ability),
            Self::Cancel(ability, cause) => actor.cancel(ability, *cause),
            Self::Grant(ability, source, None) => actor.grant(ability, resolve(source)),
            Self::Grant(ability, source, Some(rank)) => {
                actor.grant_rank(ability, resolve(source), *rank)
            }
            Self::Revoke(ability, source) => actor.revoke(ability, resolve(source)),
            Self::ReduceCooldown(ability, None) => actor.reset_cooldown(ability),
            Self::ReduceCooldown(ability, Some(by)) => actor.reduce_cooldown(ability, *by),
            Self::Apply(application) => {
                actor.apply(application.clone().with_source(resolve(&application.source)))
            }
            Self::Dispel(name, limit) => actor.dispel(name, *limit).map(drop),
            Self::Modify(modifier) => actor
                .add_modifier(modifier.clone().with_source(resolve(&modifier.source)))
                .map(drop),
            Self::RemoveSource(source) => actor.remove_source(resolve(source)),
            Self::SetBase(bases) => {
                actor.together(|it| bases.iter().try_for_each(|(id, base)| it.set_base(id, *base)))
            }
            Self::Restore(amounts) => actor.together(|it| {
                amounts.iter().try_for_each(|(id, amount)| it.restore(id, *amount).map(drop))
            }),
            Self::Damage(damage) => actor.damage(damage.clone()).map(drop),
            Self::Xp(amounts) => actor
                .together(|it| amounts.iter().try_for_each(|(id, amount)| it.gain_xp(id, *amount))),
            Self::SetXp(totals) => actor.together(|it| {
                totals.iter().try_for_each(|(id, total)| it.set_xp(id, *total).map(drop))
            }),
            Self::GivePoints(amounts) => actor.together(|it| {
                // All are checked first, so that a refusal changes nothing.
                for (id, amount) in amounts {
                    it.actor()?.check_give_points(id, *amount)?;
                }
                amounts.iter().try_for_each(|(id, amount)| it.give_points(id, *amount))
            }),
            Self::Buy(node) => actor.buy(node),
            Self::Refund(node, cascade) => actor.refund(node, *cascade).map(drop),
            Self::Respec(tree, cascade) => actor.respec(tree, *cascade).map(drop),
        }
    }
}
