//! How an actor that stands alone sees others.

#[cfg(doc)]
use zoa_conditions::ConditionSet;
use zoa_stats::ActorId;

use super::Actor;

/// The other actors, as far as one that stands alone needs to see them: a target named by id, an
/// attacker, and the members of a group.
///
/// A formula reads 0 of an actor that is out of sight, and such an attacker adjusts nothing.
pub trait ActorLookup {
    /// The actor with this id, if it is still there.
    fn get(&self, id: ActorId) -> Option<&Actor>;

    /// Whether this actor has gone for good, and is not just out of sight. An order on it then ends,
    /// and a condition that many have applied [forgets](ConditionSet::forget_sources) it.
    fn is_despawned(&self, _id: ActorId) -> bool {
        false
    }

    /// Shows `visit` each actor that can be among someone's enemies or allies, in any order. By
    /// default there are none.
    fn for_each(&self, _visit: &mut dyn FnMut(&Actor)) {}

    /// Where an actor comes in a group, lowest first. By default that goes by id.
    fn spawn_order(&self, id: ActorId) -> u64 {
        id.0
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

    fn for_each(&self, visit: &mut dyn FnMut(&Actor)) {
        visit(self);
    }
}

impl ActorLookup for &[Actor] {
    fn get(&self, id: ActorId) -> Option<&Actor> {
        self.iter().find(|actor| actor.id() == id)
    }

    fn for_each(&self, visit: &mut dyn FnMut(&Actor)) {
        self.iter().for_each(visit);
    }
}

/// One actor, beside those that are in sight anyway.
pub(crate) struct Beside<'a>(pub(crate) &'a Actor, pub(crate) &'a dyn ActorLookup);

impl ActorLookup for Beside<'_> {
    fn get(&self, id: ActorId) -> Option<&Actor> {
        self.0.get(id).or_else(|| self.1.get(id))
    }

    fn is_despawned(&self, id: ActorId) -> bool {
        self.1.is_despawned(id)
    }

    fn for_each(&self, visit: &mut dyn FnMut(&Actor)) {
        if self.1.get(self.0.id()).is_none() {
            visit(self.0);
        }
        self.1.for_each(visit);
    }

    fn spawn_order(&self, id: ActorId) -> u64 {
        self.1.spawn_order(id)
    }
}
