//! Giving entities actors, and taking them away.

use bevy_ecs::prelude::*;
use zoa_world::{ActorId, Client, LoadReport, Notice, Rules, World};

use super::actors::Stage;
use super::bevy::bevy_ecs;
use super::component::Origin;
use super::{Actors, ItemReturned};

impl Actors {
    /// Puts other rules in force, as a pack that is an asset does when it is edited. The items
    /// that no longer fit come as [`ItemReturned`] messages, and not in the report.
    pub fn reload(&mut self, rules: &Rules) -> LoadReport {
        let mut report = LoadReport::default();
        match &mut self.stage {
            Stage::WaitingForRules { is_client: true, .. } => {
                self.stage = Stage::Client(Box::new(Client::new(rules)));
            }
            Stage::WaitingForRules { seed, .. } => {
                self.stage = Stage::World(Box::new(World::new(rules, *seed)));
            }
            Stage::World(world) => report = world.reload(rules, &mut self.news.events),
            Stage::Client(client) => client.reload(rules, &mut self.news.notices),
        }
        self.return_items(&mut report);
        for id in self.ids.values() {
            self.news.mark(*id);
        }
        // A save replaces the world, so what is to join that waits for it.
        if self.waiting_save.is_none() {
            self.spawn_waiting();
        }
        report
    }

    pub(super) fn spawn_waiting(&mut self) {
        for (entity, origin) in std::mem::take(&mut self.waiting) {
            self.spawn(entity, origin);
        }
    }

    pub(super) fn spawn(&mut self, entity: Entity, origin: Origin) {
        let world = match &mut self.stage {
            // One that a save or the server has brought is there before its component.
            _ if self.ids.contains_key(&entity) => return,
            Stage::World(world) => world,
            Stage::WaitingForRules { is_client: false, .. } => {
                self.waiting.insert(entity, origin);
                return;
            }
            _ => {
                tracing::error!("{entity} gets no actor: a client has only those of its server");
                return;
            }
        };
        match &origin {
            Origin::Spawn(spawn) => match world.spawn(spawn, &mut self.news.events) {
                Ok(id) => self.link(entity, id),
                Err(why) => {
                    tracing::error!("the actor of {entity} cannot be spawned: {why}");
                    self.waiting.insert(entity, origin);
                }
            },
            Origin::Save(save) => {
                let (id, mut report) = world.load_actor(save, &mut self.news.events);
                self.link(entity, id);
                self.return_items(&mut report);
                for (_, repair) in &report {
                    tracing::warn!("loading the actor of {entity}: {repair}");
                }
            }
        }
    }

    pub(super) fn despawn(&mut self, entity: Entity) {
        self.waiting.shift_remove(&entity);
        let Some(id) = self.unlink(entity) else { return };
        match &mut self.stage {
            // It was linked, so it is there.
            Stage::World(world) => _ = world.despawn(id),
            // Only the server can despawn it, so it needs another entity.
            Stage::Client(client) if client.actor(id).is_ok() => {
                self.news.notices.push(Notice::Appeared(id));
            }
            _ => {}
        }
    }

    pub(super) fn link(&mut self, entity: Entity, id: ActorId) {
        self.ids.insert(entity, id);
        self.entities.insert(id, entity);
        self.news.mark(id);
    }

    pub(super) fn unlink(&mut self, entity: Entity) -> Option<ActorId> {
        // While its last events can still be given its name.
        self.address_events();
        let id = self.ids.remove(&entity)?;
        self.entities.remove(&id);
        self.news.forget(id, entity);
        Some(id)
    }

    pub(super) fn return_items(&mut self, report: &mut LoadReport) {
        for (id, item) in report.take_returned_items() {
            self.news.returned.extend(self.entity(id).map(|entity| ItemReturned { entity, item }));
        }
    }
}
