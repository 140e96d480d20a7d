//! Who is healed back to life by accident.

use zoa_world::stats::Source;
use zoa_world::{Actor, Cause, EventKind, HEALTH};

use crate::run::Member;

/// For each member of one run.
#[derive(Default)]
pub(super) struct CorpseWatch(Vec<Fate>);

#[derive(Clone)]
enum Fate {
    Unbeaten,
    Dead,
    Healed(Cause),
}

impl CorpseWatch {
    pub(super) fn new(members: usize) -> Self {
        Self(vec![Fate::Unbeaten; members])
    }

    pub(super) fn hear(&mut self, member: Member, event: &EventKind) {
        let fate = &mut self.0[member.position];
        match (event, &fate) {
            (EventKind::Emptied(resource), _) if *resource == HEALTH => *fate = Fate::Dead,
            (EventKind::Restored { resource, amount, cause }, Fate::Dead)
                if *resource == HEALTH && *amount > 0.0 =>
            {
                *fate = Fate::Healed(cause.clone());
            }
            _ => {}
        }
    }

    /// What healed it since it last died. A revival that is meant also lifts the `on_empty` condition.
    pub(super) fn healer_of(&self, member: Member, actor: &Actor) -> Option<&Cause> {
        let Fate::Healed(cause) = &self.0[member.position] else { return None };
        let mut sources = actor.conditions().iter().flat_map(|instance| instance.sources());
        let is_still_dead =
            sources.any(|it| matches!(it, Source::Resource(id) if HEALTH == id.as_str()));
        is_still_dead.then_some(cause)
    }
}
