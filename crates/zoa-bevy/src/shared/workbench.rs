use std::path::PathBuf;

use bevy_app::{App, Last, Plugin};
use bevy_ecs::prelude::*;
use zoa_workbench::{Inspector, Workbench};

use super::Actors;
use super::actors::Stage;
use super::bevy::{bevy_app, bevy_ecs};

/// Shows the actors in a browser as the game runs, and lets sliders set their bases. An entity's `Name`
/// is its actor's there.
///
/// It logs its address. If it cannot have its port, it logs that, and the game runs without it.
///
/// ```no_run
/// # use bevy_app::App;
/// # use zoa_bevy::{WorkbenchPlugin, ZoaPlugin};
/// App::new()
///     .add_plugins(ZoaPlugin::from_assets(["my-game"]))
///     .add_plugins(WorkbenchPlugin::default().with_pack("assets/my-game"));
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct WorkbenchPlugin {
    pack: Option<PathBuf>,
    port: u16,
}

/// Where a browser finds the game. It is there once the [`WorkbenchPlugin`] has started.
#[derive(Resource, Debug, Clone, PartialEq, Eq)]
pub struct WorkbenchUrl(pub String);

#[derive(Resource)]
struct Attached(Inspector);

impl Default for WorkbenchPlugin {
    /// On port 7421, beside that of `zoa workbench`, and with no page but the game's.
    fn default() -> Self {
        Self { pack: None, port: 7421 }
    }
}

impl WorkbenchPlugin {
    /// Adds the workbench's other pages, over this file or folder. The path is the disk's, and not an asset's.
    pub fn with_pack(self, pack: impl Into<PathBuf>) -> Self {
        Self { pack: Some(pack.into()), ..self }
    }

    /// Listens on this port of loopback, or on any free one for 0.
    pub fn with_port(self, port: u16) -> Self {
        Self { port, ..self }
    }
}

impl Plugin for WorkbenchPlugin {
    fn build(&self, app: &mut App) {
        let workbench = match &self.pack {
            Some(pack) => Workbench::bind(pack, self.port),
            None => Workbench::without_pack(self.port),
        };
        match workbench.and_then(Workbench::attach) {
            Ok(inspector) => {
                tracing::info!("the workbench is at {}", inspector.url());
                app.insert_resource(WorkbenchUrl(inspector.url()))
                    .insert_resource(Attached(inspector))
                    .add_systems(Last, give_turn.run_if(resource_exists::<Actors>));
            }
            Err(why) => tracing::error!("the workbench cannot listen on port {}: {why}", self.port),
        }
    }
}

fn give_turn(mut attached: ResMut<Attached>, mut actors: ResMut<Actors>, names: Query<&Name>) {
    let name_of = |entity| names.get(entity).ok().map(|name| name.as_str().to_owned());
    actors.bypass_change_detection().inspect(&mut attached.0, name_of);
}

impl Actors {
    /// What the workbench changes is published with the next frame.
    fn inspect(&mut self, inspector: &mut Inspector, name_of: impl Fn(Entity) -> Option<String>) {
        self.address_events();
        let Stage::World(world) = &mut self.stage else { return };
        let mut events = self.news.uninspected.take().unwrap_or_default();
        let heard = events.len();
        let name_of = |id| name_of(*self.entities.get(&id)?);
        self.news.touched.extend(inspector.turn_with_names(world, &mut events, name_of));
        self.news.events.extend(events.drain(heard..));
        self.address_events();
        events.clear();
        self.news.uninspected = inspector.is_following().then_some(events);
    }
}
