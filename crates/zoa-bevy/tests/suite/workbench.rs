//! The workbench on a real app.

use std::thread;
use std::time::{Duration, Instant};

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::TimePlugin;
use zoa_bevy::content::Pack;
use zoa_bevy::world::Spawn;

use super::bevy::{bevy_app, bevy_ecs, bevy_time};
use super::plugin::{WorkbenchPlugin, WorkbenchUrl, ZoaActor, ZoaPlugin};

#[test]
fn the_page_lists_an_actor_by_the_name_of_its_entity() -> Result {
    let pack = Pack::from_strings([("a.toml", "stats.move_speed.base = 5")])?;
    let mut app = App::new();
    app.add_plugins((TimePlugin, ZoaPlugin::new(pack.rules())))
        .add_plugins(WorkbenchPlugin::default().with_port(0));
    app.world_mut().spawn((Name::new("Grey wolf"), ZoaActor::new(Spawn::new())));
    let url = app.world().resource::<WorkbenchUrl>().0.clone();

    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        app.update();
        let page = ureq::get(&url).call()?.body_mut().read_to_string()?;
        if page.contains("Grey wolf") && page.contains("move_speed") {
            return Ok(());
        }
        assert!(Instant::now() < deadline, "{page}");
        thread::sleep(Duration::from_millis(20));
    }
}
