//! Calls on an actor's orders, and on what else only mechanics read: its signals and its team.

use zoa_abilities::kind::Ability;
use zoa_stats::{ActorId, AsId, StatError, Time};

use super::Acting;
use crate::{Actor, Order, OrderKind, Refusal, SignalId, TeamId};

impl Acting<'_> {
    /// Uses an ability once, at the exact moment that its gate opens, if that is `within` this long.
    ///
    /// It is an input buffer: a newer order of this kind replaces it.
    ///
    /// # Errors
    /// If the rules lack the ability. An order that cannot be carried out just ends.
    pub fn queue(
        &mut self,
        ability: impl AsId<Ability>,
        target: impl Into<Option<ActorId>>,
        within: impl Into<Time>,
    ) -> Result<(), Refusal> {
        let until = self.actor()?.now() + within.into().min(Time::LIMIT);
        self.order(ability, target.into(), OrderKind::Queued { until })
    }

    /// Uses an ability each time that its gate opens, until [`stop`](Self::stop): a held trigger, or
    /// an automatic attack. It fires as often at any frame rate.
    ///
    /// # Errors
    /// If the rules lack the ability. An order that cannot be carried out just ends.
    pub fn repeat(
        &mut self,
        ability: impl AsId<Ability>,
        target: impl Into<Option<ActorId>>,
    ) -> Result<(), Refusal> {
        self.order(ability, target.into(), OrderKind::Repeating)
    }

    /// Ends both kinds of order for an ability. A use that is under way goes on.
    ///
    /// # Errors
    /// If the rules lack the ability.
    pub fn stop(&mut self, ability: impl AsId<Ability>) -> Result<(), Refusal> {
        self.action(|actor, _| {
            actor.rules.ability(&ability)?;
            if let Some(state) = &mut actor.state {
                state.orders.stop(ability);
            }
            Ok(())
        })
    }

    fn order(
        &mut self,
        ability: impl AsId<Ability>,
        target: Option<ActorId>,
        kind: OrderKind,
    ) -> Result<(), Refusal> {
        self.action(|actor, _| {
            let order = Order::new(actor.rules.ability(ability)?.id.clone(), target, kind);
            actor.state_mut().orders.give(order);
            Ok(())
        })
    }

    /// Tells its triggers of something that only the game knows, such as the start of its turn.
    ///
    /// # Errors
    /// As [`Actor::check_signal`].
    pub fn signal(&mut self, name: impl Into<SignalId>, value: f64) -> Result<(), Refusal> {
        let name = name.into();
        self.action(|actor, turn| {
            actor.check_signal(&name, value)?;
            actor.signal(&name, value, None, turn);
            Ok(())
        })
    }

    /// Puts it on a team, in place of any that it had.
    ///
    /// # Errors
    /// If the name is empty.
    pub fn join_team(&mut self, team: impl Into<TeamId>) -> Result<(), Refusal> {
        let team = team.into();
        self.action(|actor, _| actor.set_team(Some(team)))
    }

    /// Makes it a team of its own, and so everyone's enemy.
    ///
    /// # Errors
    /// Only if the actor has been despawned.
    pub fn leave_team(&mut self) -> Result<(), Refusal> {
        self.action(|actor, _| actor.set_team(None))
    }
}

impl Actor {
    /// The dry run of [`signal`](Acting::signal).
    ///
    /// # Errors
    /// If the name is empty, or the value is not finite.
    pub fn check_signal(&self, name: impl Into<SignalId>, value: f64) -> Result<(), Refusal> {
        let name = name.into();
        Refusal::unless_known(!name.is_empty(), name)?;
        Ok(StatError::check_finite(value).map(drop)?)
    }

    pub(crate) fn check_team(team: Option<&TeamId>) -> Result<(), Refusal> {
        team.map_or(Ok(()), |team| Refusal::unless_known(!team.is_empty(), team))
    }

    pub(crate) fn set_team(&mut self, team: Option<TeamId>) -> Result<(), Refusal> {
        Self::check_team(team.as_ref())?;
        self.state_mut().standing.own_team = Some(team);
        Ok(())
    }
}
