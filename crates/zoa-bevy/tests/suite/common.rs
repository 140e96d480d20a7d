//! An app to test with.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, TimePlugin, TimeUpdateStrategy};
use zoa_bevy::content::Pack;
use zoa_bevy::world::{Spawn, Time};

use super::bevy::{bevy_app, bevy_ecs, bevy_time};
use super::plugin::{ActorEvent, Actors, LoadWorld, ZoaPlugin};

pub(super) const CONTENT: &str = r#"
stats = { move_speed.base = 5, jump = {} }
resources = { health = { max = 60, regen = 1, on_empty = "dead" } }
conditions.dead = {}
conditions.rot = { duration = 2.03, tick_every = 0.37, tick_damage = 2, modifiers = [{ stat = "move_speed", percent = -0.5 }] }
abilities.bite = { cast_time = 0.333, cooldown = 0.41, damage.dice = "3d8", target_conditions = [{ id = "rot", chance = 0.7 }] }
"#;

pub(super) const FRAME: Duration = Duration::from_millis(50);

#[derive(Resource)]
struct Heard<M: Message>(Vec<M>);

pub(super) fn listen<M: Message + Clone>(app: &mut App) {
    let hear = |mut reader: MessageReader<M>, mut heard: ResMut<Heard<M>>| {
        heard.0.extend(reader.read().cloned())
    };
    app.insert_resource(Heard::<M>(Vec::new())).add_systems(Last, hear);
}

pub(super) fn heard<M: Message>(app: &mut App) -> Vec<M> {
    std::mem::take(&mut app.world_mut().resource_mut::<Heard<M>>().0)
}

pub(super) fn plugin() -> Result<ZoaPlugin> {
    Ok(ZoaPlugin::new(Pack::from_strings([("a.toml", CONTENT)])?.rules()))
}

/// Each update but the first is one frame, and one fixed step.
pub(super) fn start(mut app: App, plugin: ZoaPlugin) -> App {
    app.add_plugins((TimePlugin, plugin))
        .insert_resource(bevy_time::Time::<Fixed>::from_duration(FRAME))
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    listen::<ActorEvent>(&mut app);
    app
}

pub(super) fn actors(app: &mut App) -> Mut<'_, Actors> {
    app.world_mut().resource_mut()
}

pub(super) fn load(app: &mut App, load: LoadWorld) {
    app.world_mut().commands().queue(load);
    app.world_mut().flush();
}

pub(super) fn now(app: &mut App) -> Time {
    actors(app).world().map_or(Time::ZERO, |world| world.now())
}

pub(super) fn biter() -> Spawn {
    Spawn::new().with_ability("bite")
}

#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub(super) struct Movement {
    pub(super) speed: f32,
    pub(super) jump: u8,
}

/// The frames, from 0, in which a component of this kind is found changed.
pub(super) fn changes<C: Component>(app: &mut App, frames: usize) -> Result<Vec<usize>> {
    let (probe, mut found) =
        (app.register_system(|query: Query<(), Changed<C>>| !query.is_empty()), Vec::new());
    app.world_mut().run_system(probe)?;
    for frame in 0..frames {
        app.update();
        found.extend(app.world_mut().run_system(probe)?.then_some(frame));
    }
    Ok(found)
}
