//! Who is in a scenario: the actors that it spawns, or those of a save.

use std::collections::{HashMap, HashSet};

use zoa_world::stats::{AsId, SourceId};
use zoa_world::{ActorId, Spawn, WorldSave};

#[derive(Debug, Clone)]
pub(super) enum Origin {
    Spawn(Box<Spawn>),
    Saved(ActorId),
}

/// The seed goes by name, so that adding an actor to a scenario changes nobody's rolls.
pub(super) fn spawned(name: SourceId, spawn: Spawn) -> (SourceId, Origin) {
    let seed = name.as_id().stable_hash();
    (name, Origin::Spawn(Box::new(spawn.with_seed(seed))))
}

/// A save's actors, with those that the scenario lists first. One with no name takes the next listed
/// name that is free, or else is called by its id.
pub(super) fn saved(save: &WorldSave, listed: &[SourceId]) -> Vec<(SourceId, Origin)> {
    let names: HashMap<_, _> = save.names().iter().map(|(name, id)| (*id, name)).collect();
    let mut taken: HashSet<_> =
        save.actors().filter_map(|id| names.get(&id).copied().cloned()).collect();
    let mut spare = listed.iter().cloned();
    let mut name_of = |id: ActorId| {
        names.get(&id).copied().cloned().or_else(|| {
            let numbered = (0..).map(|tries| format!("actor_{}{}", id.0, "_".repeat(tries)).into());
            spare.by_ref().chain(numbered).find(|name| taken.insert(name.clone()))
        })
    };
    let mut actors: Vec<_> =
        save.actors().filter_map(|id| Some((name_of(id)?, Origin::Saved(id)))).collect();
    let places: HashMap<_, _> = listed.iter().zip(0..).collect();
    actors.sort_by_key(|(name, _)| places.get(name).copied().unwrap_or(usize::MAX));
    actors
}
