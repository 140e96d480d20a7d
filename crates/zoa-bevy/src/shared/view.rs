//! A copy of each actor that inspectors can read.

use std::collections::BTreeMap;

use bevy_app::{App, Last, Plugin};
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use zoa_world::Actor;

use super::bevy::{bevy_app, bevy_ecs, bevy_reflect};
use super::{Actors, ZoaActor};

/// Keeps an [`ActorView`] on every entity that has an actor.
///
/// It copies each actor in each frame, so add it only beside an inspector.
#[derive(Debug, Clone, Copy, Default)]
pub struct ActorViewPlugin;

/// An actor as it was at the end of the last frame. Editing it changes nothing.
#[derive(Component, Reflect, Debug, Clone, Default, PartialEq)]
#[reflect(Component)]
#[non_exhaustive]
pub struct ActorView {
    /// The unit that it was spawned from.
    pub unit: Option<String>,
    /// Its team.
    pub team: Option<String>,
    /// The value of each stat.
    pub stats: BTreeMap<String, f64>,
    /// Its pools.
    pub resources: BTreeMap<String, PoolView>,
    /// Each instance, oldest first.
    pub conditions: Vec<ConditionView>,
    /// Those that are granted.
    pub abilities: BTreeMap<String, AbilityView>,
    /// The level of each track.
    pub levels: BTreeMap<String, u32>,
    /// The name of what is worn in each place.
    pub equipment: BTreeMap<String, String>,
}

/// A resource in an [`ActorView`].
#[derive(Reflect, Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct PoolView {
    /// What it holds.
    pub value: f64,
    /// Its cap.
    pub max: f64,
}

/// An instance of a condition in an [`ActorView`].
#[derive(Reflect, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ConditionView {
    /// The condition's.
    pub id: String,
    /// Its stacks.
    pub stacks: u32,
    /// `None` if it has no end.
    pub seconds_left: Option<f64>,
}

/// An ability in an [`ActorView`].
#[derive(Reflect, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct AbilityView {
    /// As files write it, such as `cooldown`.
    pub phase: String,
    /// Of that phase. `None` if it has no end.
    pub seconds_left: Option<f64>,
    /// The uses that it has stored.
    pub charges: u32,
}

impl Plugin for ActorViewPlugin {
    fn build(&self, app: &mut App) {
        app.register_type::<ActorView>().add_systems(Last, copy.run_if(resource_exists::<Actors>));
    }
}

type HasEither = Or<(With<ZoaActor>, With<ActorView>)>;

fn copy(
    actors: Res<Actors>,
    views: Query<(Entity, Option<&mut ActorView>), HasEither>,
    mut commands: Commands,
) {
    for (entity, view) in views {
        match (actors.get(entity).ok().map(ActorView::of), view) {
            (Some(new), Some(mut view)) => _ = view.set_if_neq(new),
            (Some(new), None) => _ = commands.entity(entity).try_insert(new),
            (None, Some(_)) => _ = commands.entity(entity).try_remove::<ActorView>(),
            (None, None) => {}
        }
    }
}

impl ActorView {
    fn of(actor: &Actor) -> Self {
        let seconds = |time: zoa_world::Time| time.finite().map(|time| time.as_secs());
        let mut view = Self {
            unit: actor.unit().map(ToString::to_string),
            team: actor.team().map(ToString::to_string),
            ..Self::default()
        };
        for (id, value) in actor.stats().stats() {
            view.stats.insert(id.to_string(), value);
        }
        for (id, pool) in actor.stats().resources() {
            view.resources.insert(id.to_string(), PoolView { value: pool.value, max: pool.max });
        }
        for instance in actor.conditions().iter() {
            view.conditions.push(ConditionView {
                id: instance.condition().to_string(),
                stacks: instance.stacks(),
                seconds_left: seconds(instance.time_left()),
            });
        }
        for ability in actor.abilities().iter() {
            let phase = ability.phase().to_string();
            let seconds_left = seconds(ability.time_left());
            let shown = AbilityView { phase, seconds_left, charges: ability.charges() };
            view.abilities.insert(ability.id().to_string(), shown);
        }
        for track in actor.rules().progression().track_ids() {
            let level = actor.progression().standing(track).map_or(1, |standing| standing.level);
            view.levels.insert(track.to_string(), level);
        }
        for (place, item) in actor.equipment().iter() {
            view.equipment.insert(place.to_string(), actor.rules().items().name(item));
        }
        view
    }
}
