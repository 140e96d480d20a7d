//! Turns what has happened to actors into messages and change marks.

use std::collections::HashMap;

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use zoa_world::{ActorId, Event, Notice};

use super::bevy::bevy_ecs;
use super::{ActorEvent, Actors, ItemReturned, ZoaActor};

/// All that has happened since it was last published.
#[derive(Debug, Default)]
pub(super) struct News {
    pub(super) events: Vec<Event>,
    /// A client's, which become events and marks first.
    pub(super) notices: Vec<Notice>,
    pub(super) returned: Vec<ItemReturned>,
    /// The actors that may have changed, beside those that the events name.
    pub(super) touched: Vec<ActorId>,
    messages: Vec<ActorEvent>,
    /// The revision that each actor's component was last marked for.
    marked: HashMap<ActorId, u64>,
    /// Changed while they were disabled. No system would see a mark until they are back.
    unmarked: EntityHashSet,
    /// While there is a remote player: the events since the last deltas.
    pub(super) unsent: Option<Vec<Event>>,
    /// While a page of the workbench follows an actor: the events since its last turn.
    pub(super) uninspected: Option<Vec<Event>>,
}

impl News {
    /// Has an actor's component marked as changed, whatever its revision.
    pub(super) fn mark(&mut self, id: ActorId) {
        self.marked.remove(&id);
        self.touched.push(id);
    }

    pub(super) fn forget(&mut self, id: ActorId, entity: Entity) {
        self.marked.remove(&id);
        self.unmarked.remove(&entity);
    }

    fn is_empty(&self) -> bool {
        self.touched.is_empty() && self.events.is_empty() && self.messages.is_empty()
    }
}

impl Actors {
    /// Gives the events so far the entities that they are about.
    pub(super) fn address_events(&mut self) {
        let mut events = std::mem::take(&mut self.news.events);
        for copy in [&mut self.news.unsent, &mut self.news.uninspected].into_iter().flatten() {
            copy.extend_from_slice(&events);
        }
        for event in events.drain(..) {
            self.news.touched.push(event.actor);
            let message = self.addressed(event);
            self.news.messages.extend(message);
        }
        self.news.events = events;
    }

    pub(super) fn addressed(&self, Event { at, actor, kind, .. }: Event) -> Option<ActorEvent> {
        let other = kind.other_actor().and_then(|other| self.entity(other));
        Some(ActorEvent { at, entity: self.entity(actor)?, other, kind })
    }

    fn find_changed(&mut self) {
        let mut touched = std::mem::take(&mut self.news.touched);
        for id in touched.drain(..) {
            let Some(entity) = self.entity(id) else { continue };
            let revision = self.world().and_then(|world| world.revision(id).ok()).unwrap_or(0);
            if self.news.marked.insert(id, revision) != Some(revision) {
                self.news.unmarked.insert(entity);
            }
        }
        self.news.touched = touched;
    }
}

pub(super) fn publish(
    mut actors: ResMut<Actors>,
    mut components: Query<&mut ZoaActor>,
    mut messages: MessageWriter<ActorEvent>,
    mut returned: MessageWriter<ItemReturned>,
) {
    if !actors.news.is_empty() {
        actors.address_events();
        actors.find_changed();
        returned.write_batch(actors.news.returned.drain(..));
        messages.write_batch(actors.news.messages.drain(..));
    }
    actors.bypass_change_detection().news.unmarked.retain(|entity| {
        let Ok(mut component) = components.get_mut(*entity) else { return true };
        component.set_changed();
        false
    });
}
