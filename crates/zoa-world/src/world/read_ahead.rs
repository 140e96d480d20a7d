//! Looks at actors just before their turns, and changes nothing.
//!
//! In a crowd, most of a turn is spent waiting for memory, one part of the actor after another. These
//! short loops ask for many parts at once, so that the processor waits for all of them together.
//! What is asked means nothing: each question is only there to touch another line of the cache.

use std::hint::black_box;

use zoa_abilities::{AbilityId, AbilityInstance};

use super::Due;
use super::slots::{Slot, Slots};
use crate::{Actor, HEALTH};

/// About how many actors stay in a core's own cache.
const CACHED_ACTORS: usize = 1024;

/// So many are read at a time, so that the first are still in the nearest cache at their turns.
pub(super) const BATCH: usize = 32;

/// The rest of a long list is mostly not needed.
const MOST_IN_A_LIST: usize = 8;

impl Slots {
    #[inline]
    pub(super) fn outgrow_the_cache(&self) -> bool {
        self.slots.len() >= CACHED_ACTORS
    }

    /// At most a [`BATCH`]. It goes in rounds, since each part says where the next is.
    #[inline(never)]
    pub(super) fn read_ahead(&self, batch: &[Due]) {
        let slots = || batch.iter().map(|due| &self.slots[due.index]);
        slots().for_each(read_actor);
        slots().for_each(|slot| read_lists(&slot.actor));

        let mut abilities = [None; BATCH];
        for (ability, Slot { actor, .. }) in abilities.iter_mut().zip(slots()) {
            if actor.abilities.clock().due == actor.due() {
                *ability = actor.abilities.next_up();
            } else {
                read_expiring_modifiers(actor);
            }
        }
        abilities.into_iter().flatten().for_each(read_ability);
    }
}

#[inline]
fn read_actor(Slot { actor, revision, .. }: &Slot) {
    black_box(*revision);
    black_box((actor.id(), actor.targets.len()));
    black_box(actor.rules.is_explaining());
    black_box(actor.due());
    black_box(actor.stats.revision());
    black_box(actor.conditions.is_empty());
    black_box(actor.abilities.needs_following());
}

#[inline]
fn read_lists(actor: &Actor) {
    if actor.abilities.clock().due == actor.due() {
        // No ability has an empty id, so this reads only the list by which they are found.
        black_box(actor.ability(AbilityId::default()).is_some());
        return;
    }
    for instance in actor.conditions.iter().take(MOST_IN_A_LIST) {
        black_box(instance.magnitude());
        black_box(instance.sources().len());
        black_box(instance.definition().modifiers.first().map(|first| actor.stat(&first.stat)));
    }
    black_box(actor.resource(&HEALTH).map(|pool| pool.value));
}

#[inline]
fn read_ability(ability: &AbilityInstance) {
    black_box(ability.recharge_left());
    black_box(ability.id().is_empty());
    black_box(ability.time_left());
    black_box(ability.power());
    black_box(ability.rank());
}

#[inline]
fn read_expiring_modifiers(actor: &Actor) {
    let mut instances = actor.conditions.iter().take(MOST_IN_A_LIST);
    let Some(ending) = instances.find(|it| it.time_left() == actor.due() - actor.now()) else {
        return;
    };
    for given in &ending.definition().modifiers {
        for present in actor.stats.modifiers(&given.stat).take(MOST_IN_A_LIST) {
            black_box((present.count, present.modifier.order, present.modifier.seconds));
        }
    }
}
