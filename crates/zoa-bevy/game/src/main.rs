//! A hero against waves. Every rule is in `assets/pack`, and reloads as you edit it.
//!
//! The code has only what ZOA leaves to a game: where things are, what the player presses, and what is shown.

mod attacks;
mod bodies;
mod drops;
mod effects;
mod hero;
mod hud;
mod level_up;
mod waves;

use bevy::prelude::*;
use zoa_bevy::ZoaPlugin;

/// From the middle of the window to its corner.
const HALF_ARENA: Vec2 = Vec2::new(640.0, 360.0);

fn main() -> AppExit {
    let window = Window { title: "ZOA".into(), resolution: (1280, 720).into(), ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins(ZoaPlugin::from_assets(["pack"]))
        .add_plugins((hero::plugin, waves::plugin, bodies::plugin, attacks::plugin))
        .add_plugins((drops::plugin, level_up::plugin, effects::plugin, hud::plugin))
        .insert_resource(ClearColor(Color::srgb(0.09, 0.1, 0.13)))
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn(Camera2d))
        .run()
}
