//! Calls on an actor's abilities.

#[cfg(doc)]
use zoa_abilities::AbilityInstance;
use zoa_abilities::kind::Ability;
use zoa_abilities::{AbilityRefusal, AbilitySet, CancelCause, Target};
use zoa_stats::{ActorId, AsId, Source, Time};

use super::Acting;
use crate::actor::Host;
use crate::{Actor, Refusal};

/// Whom an ability is used on: an id in a world, or the actor itself outside one.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Aim<'a> {
    /// The user, or an actor that is in its world or [in sight](Actor::act_among).
    Id(ActorId),
    /// An actor that stands alone.
    Actor(&'a Actor),
}

impl From<ActorId> for Aim<'_> {
    fn from(id: ActorId) -> Self {
        Self::Id(id)
    }
}

impl<'a> From<&'a Actor> for Aim<'a> {
    fn from(actor: &'a Actor) -> Self {
        Self::Actor(actor)
    }
}

impl Acting<'_> {
    /// Uses an ability with no target, or turns a toggle off.
    ///
    /// # Errors
    /// As [`Actor::check_activate`].
    pub fn activate(&mut self, ability: impl AsId<Ability>) -> Result<(), Refusal> {
        self.on_ability(&ability, |abilities, host| {
            abilities.activate(&ability, Target::None, host)
        })
    }

    /// Uses an ability on a target, which is tested now and not again.
    ///
    /// # Errors
    /// As [`Actor::check_activate_on`]. A target that is not there is refused as no target.
    pub fn activate_on<'t>(
        &mut self,
        ability: impl AsId<Ability>,
        target: impl Into<Aim<'t>>,
    ) -> Result<(), Refusal> {
        let aim = target.into();
        let in_sight = if let Aim::Actor(other) = aim { Some(other) } else { None };
        self.action_on(in_sight, |actor, turn| {
            let (id, target) = match aim {
                Aim::Actor(other) => (other.id(), Target::Other(other.conditions())),
                Aim::Id(id) => (id, actor.find_target(id, turn.others)),
            };
            let verdict = actor.use_ability(&ability, Some(id), target, turn);
            actor.name_refusal(ability, verdict)
        })
    }

    /// Fires a charged ability now, with its progress as its power.
    ///
    /// # Errors
    /// As [`Actor::check_release`].
    pub fn release(&mut self, ability: impl AsId<Ability>) -> Result<(), Refusal> {
        self.on_ability(&ability, |abilities, host| abilities.release(&ability, host))
    }

    /// Cancels an ability.
    ///
    /// # Errors
    /// As [`Actor::check_cancel`].
    pub fn cancel(
        &mut self,
        ability: impl AsId<Ability>,
        cause: CancelCause,
    ) -> Result<(), Refusal> {
        self.on_ability(&ability, |abilities, host| abilities.cancel(&ability, cause, host))
    }

    /// Tells every ability that is Casting or Active of a cause, such as a move, and says how many
    /// it cancelled. Damage does this by itself.
    ///
    /// # Errors
    /// Only if the actor has been despawned.
    pub fn interrupt(&mut self, cause: CancelCause) -> Result<usize, Refusal> {
        self.action(|actor, turn| {
            let (abilities, mut host) = actor.abilities_and_host(turn);
            Ok(abilities.interrupt(cause, &mut host))
        })
    }

    /// As [`AbilityInstance::reduce_cooldown`].
    ///
    /// # Errors
    /// If it is not granted.
    pub fn reduce_cooldown(
        &mut self,
        ability: impl AsId<Ability>,
        by: impl Into<Time>,
    ) -> Result<(), Refusal> {
        self.on_ability(&ability, |abilities, host| abilities.reduce_cooldown(&ability, by, host))
    }

    /// As [`AbilityInstance::reset_cooldown`].
    ///
    /// # Errors
    /// If it is not granted.
    pub fn reset_cooldown(&mut self, ability: impl AsId<Ability>) -> Result<(), Refusal> {
        self.on_ability(&ability, |abilities, host| abilities.reset_cooldown(&ability, host))
    }

    /// Lets a source hold an ability. Granting again resets nothing, and keeps that source's rank.
    ///
    /// # Errors
    /// As [`Actor::check_grant`].
    pub fn grant(
        &mut self,
        ability: impl AsId<Ability>,
        source: impl Into<Source>,
    ) -> Result<(), Refusal> {
        self.give(ability, source.into(), None)
    }

    /// Grants an ability at a rank. It has the highest that any of its sources gives.
    ///
    /// # Errors
    /// As [`Actor::check_grant`].
    pub fn grant_rank(
        &mut self,
        ability: impl AsId<Ability>,
        source: impl Into<Source>,
        rank: u32,
    ) -> Result<(), Refusal> {
        self.give(ability, source.into(), Some(rank))
    }

    /// As [`AbilitySet::revoke`].
    ///
    /// # Errors
    /// As [`Actor::check_revoke`].
    pub fn revoke(
        &mut self,
        ability: impl AsId<Ability>,
        source: impl Into<Source>,
    ) -> Result<(), Refusal> {
        let source = source.into();
        self.actor()?.check_revoke(&ability, &source)?;
        self.on_ability(&ability, |abilities, host| abilities.revoke(&ability, source, host))
    }

    fn give(
        &mut self,
        ability: impl AsId<Ability>,
        source: Source,
        rank: Option<u32>,
    ) -> Result<(), Refusal> {
        self.action(|actor, turn| {
            actor.check_grant(&ability, &source)?;
            let (abilities, mut host) = actor.abilities_and_host(turn);
            let definition = host.rules.ability(ability)?;
            match rank {
                Some(rank) => abilities.grant_rank(definition, source, rank, &mut host),
                None => abilities.grant(definition, source, &mut host),
            };
            Ok(())
        })
    }

    #[inline]
    fn on_ability(
        &mut self,
        ability: impl AsId<Ability>,
        call: impl FnOnce(&mut AbilitySet, &mut Host<'_, '_>) -> Result<(), AbilityRefusal>,
    ) -> Result<(), Refusal> {
        self.action(|actor, turn| {
            let (abilities, mut host) = actor.abilities_and_host(turn);
            let verdict = call(abilities, &mut host);
            actor.make_firing(turn);
            actor.name_refusal(ability, verdict)
        })
    }
}
