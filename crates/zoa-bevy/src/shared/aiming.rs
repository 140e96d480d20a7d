use zoa_world::abilities::AbilityId;
use zoa_world::{ActorId, Command, Refusal, Time};

use super::Actors;

/// The calls that take a target, from [`Actors::aim`]. Each is [a command](Actors::command), and so
/// works on a client too.
#[derive(Debug)]
#[must_use = "this only takes aim: follow it with a call, such as `.activate(..)`"]
pub struct Aiming<'a> {
    pub(super) actors: &'a mut Actors,
    pub(super) user: ActorId,
    pub(super) target: ActorId,
}

impl Aiming<'_> {
    /// Uses an ability on the target.
    ///
    /// # Errors
    /// If its gate is closed.
    pub fn activate(self, ability: impl Into<AbilityId>) -> Result<(), Refusal> {
        let command = Command::Activate { ability: ability.into(), target: Some(self.target) };
        self.actors.command_by_id(self.user, command)
    }

    /// Uses it once, as soon as its gate opens, if that is `within` this long.
    ///
    /// # Errors
    /// If the rules lack the ability.
    pub fn queue(
        self,
        ability: impl Into<AbilityId>,
        within: impl Into<Time>,
    ) -> Result<(), Refusal> {
        let target = Some(self.target);
        let command = Command::Queue { ability: ability.into(), target, within: within.into() };
        self.actors.command_by_id(self.user, command)
    }

    /// Uses it each time that its gate opens, until that is stopped or the target has gone.
    ///
    /// # Errors
    /// If the rules lack the ability.
    pub fn repeat(self, ability: impl Into<AbilityId>) -> Result<(), Refusal> {
        let command = Command::Repeat { ability: ability.into(), target: Some(self.target) };
        self.actors.command_by_id(self.user, command)
    }
}
