//! What an inspector sees.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

use super::bevy::{bevy_app, bevy_ecs};
use super::common::*;
use super::plugin::{ActorView, ActorViewPlugin, ZoaActor};

#[test]
fn an_inspector_finds_an_actor_by_reflection_alone() -> Result {
    let mut app = start(App::new(), plugin()?);
    app.add_plugins(ActorViewPlugin);
    let hero = app.world_mut().spawn(ZoaActor::new(biter().with_condition("rot"))).id();
    actors(&mut app).act(hero)?.activate_on("bite", zoa_bevy::world::ActorId(0))?;
    for _ in 0..3 {
        app.update();
    }

    let registry = app.world().resource::<AppTypeRegistry>().read();
    let view = registry.get_with_short_type_path("ActorView").ok_or("it is not registered")?;
    let component = view.data::<ReflectComponent>().ok_or("it is no component")?;
    let seen = format!("{:?}", component.reflect(app.world().entity(hero)).ok_or("it has none")?);
    for part in ["\"move_speed\": 2.5", "\"rot\"", "Some(1.93)", "\"casting\""] {
        assert!(seen.contains(part), "{part} in {seen}");
    }
    drop(registry);

    app.world_mut().entity_mut(hero).remove::<ZoaActor>();
    app.update();
    assert!(app.world().get::<ActorView>(hero).is_none());
    Ok(())
}
