//! Reading and changing actors by entity.

use std::collections::HashMap;
use std::sync::Arc;

use bevy_ecs::entity::{EntityHashMap, EntityIndexMap};
use bevy_ecs::prelude::*;
use zoa_world::abilities::kind::Ability;
use zoa_world::items::{Item, ItemContext};
use zoa_world::loot::{LootContext, LootResult};
use zoa_world::stats::AsId;
use zoa_world::{Acting, Actor, ActorId, Client, Command, Refusal, Rules, Time, World};

use super::bevy::bevy_ecs;
use super::component::Origin;
use super::publishing::News;
use super::{Aiming, LoadWorld};

/// The actor of every entity that has a [`ZoaActor`](super::ZoaActor).
///
/// Reading needs only `Res<Actors>`, so any number of systems can do that side by side.
#[derive(Resource, Debug)]
pub struct Actors {
    pub(super) stage: Stage,
    pub(super) ids: EntityHashMap<ActorId>,
    pub(super) entities: HashMap<ActorId, Entity>,
    /// For rules, or for rules that have what they name. In the order that they came.
    pub(super) waiting: EntityIndexMap<Origin>,
    /// For rules.
    pub(super) waiting_save: Option<LoadWorld>,
    pub(super) news: News,
}

/// Where the actors live.
#[derive(Debug)]
pub(super) enum Stage {
    WaitingForRules { seed: u64, is_client: bool },
    World(Box<World>),
    Client(Box<Client>),
}

/// An entity has no [`ZoaActor`](super::ZoaActor), or that is still waiting for rules that accept it.
///
/// A client also gives this for a call that only a server can make.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error(
    "the entity {0} has no actor: it lacks a `ZoaActor`, the rules have not loaded or have refused \
     that, or only the server can make this call"
)]
pub struct NoActor(pub Entity);

/// A run condition, for a game whose pack is an asset.
pub fn rules_are_loaded(actors: Res<Actors>) -> bool {
    actors.rules().is_some()
}

impl Actors {
    pub(super) fn new(seed: u64, is_client: bool) -> Self {
        Self {
            stage: Stage::WaitingForRules { seed, is_client },
            ids: EntityHashMap::new(),
            entities: HashMap::new(),
            waiting: EntityIndexMap::new(),
            waiting_save: None,
            news: News::default(),
        }
    }

    /// An entity's actor, to read.
    ///
    /// # Errors
    /// If it has none.
    pub fn get(&self, entity: Entity) -> Result<&Actor, NoActor> {
        let id = self.id(entity)?;
        let actor = match &self.stage {
            Stage::WaitingForRules { .. } => None,
            Stage::World(world) => world.actor(id).ok(),
            Stage::Client(client) => client.actor(id).ok(),
        };
        actor.ok_or(NoActor(entity))
    }

    /// Every actor with its entity, in an order that is the same at every run.
    pub fn iter(&self) -> impl Iterator<Item = (Entity, &Actor)> {
        let of_world = self.world().into_iter().flat_map(World::actors);
        let of_client = self.client().into_iter().flat_map(Client::actors);
        of_world.chain(of_client).filter_map(|actor| Some((self.entity(actor.id())?, actor)))
    }

    /// The living actors of other teams: those that a row for `enemies` reaches.
    ///
    /// # Errors
    /// If the entity has no actor.
    pub fn enemies(&self, of: Entity) -> Result<impl Iterator<Item = Entity>, NoActor> {
        self.living(of, false)
    }

    /// The living actors of its team, itself among them.
    ///
    /// # Errors
    /// If the entity has no actor.
    pub fn allies(&self, of: Entity) -> Result<impl Iterator<Item = Entity>, NoActor> {
        self.living(of, true)
    }

    fn living(&self, of: Entity, allied: bool) -> Result<impl Iterator<Item = Entity>, NoActor> {
        let own = self.get(of)?;
        let is_wanted = move |actor: &Actor| actor.is_living() && actor.is_ally_of(own) == allied;
        Ok(self.iter().filter(move |(_, actor)| is_wanted(actor)).map(|(entity, _)| entity))
    }

    /// Starts a call that changes an entity's actor: `actors.act(hero)?.activate("dash")`.
    ///
    /// # Errors
    /// If it has none, or this is a client, which can only give [commands](Self::command).
    pub fn act(&mut self, entity: Entity) -> Result<Acting<'_>, NoActor> {
        let id = self.id(entity)?;
        let Stage::World(world) = &mut self.stage else { return Err(NoActor(entity)) };
        self.news.touched.push(id);
        Ok(world.act(id, &mut self.news.events))
    }

    /// Starts a use or an order at another entity: `actors.aim(hero, wolf)?.repeat("slash")`.
    ///
    /// # Errors
    /// If either has no actor.
    pub fn aim(&mut self, user: Entity, target: Entity) -> Result<Aiming<'_>, NoActor> {
        Ok(Aiming { user: self.id(user)?, target: self.id(target)?, actors: self })
    }

    /// Whom an entity has an order to use an ability on, if it has one with a target.
    pub fn target_of_order(&self, user: Entity, ability: impl AsId<Ability>) -> Option<Entity> {
        let mut orders = self.get(user).ok()?.orders().iter();
        self.entity(orders.find(|order| order.ability == ability.as_id())?.target?)
    }

    /// Carries out a command. A client predicts it and sends it, so code that reads a player's input
    /// can be the same with and without a server.
    ///
    /// # Errors
    /// If the entity has no actor, or else the actor's refusal.
    pub fn command(
        &mut self,
        entity: Entity,
        command: Command,
    ) -> Result<Result<(), Refusal>, NoActor> {
        Ok(self.command_by_id(self.id(entity)?, command))
    }

    pub(super) fn command_by_id(&mut self, id: ActorId, command: Command) -> Result<(), Refusal> {
        match &mut self.stage {
            Stage::WaitingForRules { .. } => Err(Refusal::NoSuchActor(id)),
            Stage::World(world) => {
                self.news.touched.push(id);
                world.act(id, &mut self.news.events).perform(&command).map(drop)
            }
            Stage::Client(client) => client.command(id, command, &mut self.news.notices),
        }
    }

    /// What the rules call an entity. It is the same on a server and its clients, and after a load.
    ///
    /// # Errors
    /// If it has no actor.
    pub fn id(&self, entity: Entity) -> Result<ActorId, NoActor> {
        self.ids.get(&entity).copied().ok_or(NoActor(entity))
    }

    /// The entity of an actor that is still there.
    pub fn entity(&self, id: ActorId) -> Option<Entity> {
        self.entities.get(&id).copied()
    }

    /// As [`World::roll_loot`].
    ///
    /// # Errors
    /// If either has no actor.
    pub fn roll_loot(
        &mut self,
        from: Entity,
        looter: Entity,
        context: &LootContext,
    ) -> Result<LootResult<Arc<str>>, NoActor> {
        let (from_id, looter_id) = (self.id(from)?, self.id(looter)?);
        let Stage::World(world) = &mut self.stage else { return Err(NoActor(from)) };
        world.roll_loot(from_id, looter_id, context).map_err(|_| NoActor(from))
    }

    /// As [`World::roll_items`].
    ///
    /// # Errors
    /// If the entity has no actor, or else the world's refusal.
    pub fn roll_items(
        &mut self,
        from: Entity,
        won: &LootResult<Arc<str>>,
        context: &ItemContext,
    ) -> Result<Result<Vec<Item>, Refusal>, NoActor> {
        let id = self.id(from)?;
        let Stage::World(world) = &mut self.stage else { return Err(NoActor(from)) };
        Ok(world.roll_items(id, won, context))
    }

    /// Lets time pass, for a plugin that is [advanced by hand](super::ZoaPlugin::advanced_by_hand).
    ///
    /// It passes for every actor, so in a game of turns it is a whole round. A server calls
    /// [`serve`](Self::serve) instead.
    pub fn advance(&mut self, span: impl Into<Time>) {
        match &mut self.stage {
            Stage::Client(client) => client.advance(span, &mut self.news.notices),
            _ => self.serve(span, std::iter::empty::<&mut _>()),
        }
    }

    /// The rules that are in force, once there are any.
    pub fn rules(&self) -> Option<&Rules> {
        self.world().map(World::rules).or(self.client().map(|client| client.replica().rules()))
    }

    /// The world, for its clock, a save or a checksum. `None` until there are rules, and on a client.
    pub fn world(&self) -> Option<&World> {
        if let Stage::World(world) = &self.stage { Some(world) } else { None }
    }

    /// What stands for the world in an app that is [a client](super::ZoaPlugin::as_client).
    pub fn client(&self) -> Option<&Client> {
        if let Stage::Client(client) = &self.stage { Some(client) } else { None }
    }
}
