//! A whole world, saved and loaded onto entities.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use zoa_bevy::world::{ActorId, WorldSave};

use super::bevy::{OnDiscard, bevy_app, bevy_ecs};
use super::common::*;
use super::plugin::{ActorEvent, LoadWorld, ZoaActor};

/// The first bites the second over and over, and is in the middle of a bite.
pub(super) fn fight() -> Result<(App, [Entity; 2], WorldSave)> {
    let mut app = start(App::new(), plugin()?);
    let [wolf, elk] = [(); 2].map(|()| app.world_mut().spawn(ZoaActor::new(biter())).id());
    actors(&mut app).aim(wolf, elk)?.repeat("bite")?;
    for _ in 0..20 {
        app.update();
    }
    heard::<ActorEvent>(&mut app);
    let save = actors(&mut app).world().ok_or("no rules")?.save();
    Ok((app, [wolf, elk], save))
}

/// The events of the next two seconds, with each entity as its position in a list.
fn what_follows(app: &mut App, entities: [Entity; 2]) -> Vec<String> {
    for _ in 0..40 {
        app.update();
    }
    let position = |entity| entities.iter().position(|other| *other == entity);
    let in_words = |it: ActorEvent| {
        format!("{:?}", (it.at, position(it.entity), it.other.map(position), it.kind))
    };
    heard::<ActorEvent>(app).into_iter().map(in_words).collect()
}

#[test]
fn a_world_goes_on_from_its_save_on_other_entities_with_sources_and_targets_kept() -> Result {
    let (mut app, entities, save) = fight()?;
    let expected = what_follows(&mut app, entities);
    assert!(expected.iter().any(|it| it.contains("Some(1), Some(Some(0)), Damaged")));

    let [elk, wolf] = [(); 2].map(|()| app.world_mut().spawn_empty().id());
    load(&mut app, LoadWorld::new(save).onto(ActorId(0), wolf).onto(ActorId(1), elk));
    // The old entities have no actors now, so they take none with them.
    assert!(app.world().get::<ZoaActor>(entities[0]).is_none());
    app.world_mut().despawn(entities[0]);
    assert_eq!(what_follows(&mut app, [wolf, elk]), expected);
    Ok(())
}

#[test]
fn a_save_loads_in_place_and_an_actor_with_no_entity_gets_one() -> Result {
    let (mut app, [wolf, elk], save) = fight()?;
    let expected = what_follows(&mut app, [wolf, elk]);
    app.world_mut().despawn(elk);
    load(&mut app, LoadWorld::new(save).onto(ActorId(0), wolf).onto(ActorId(1), elk));
    let elk = actors(&mut app).entity(ActorId(1)).ok_or("it has no entity")?;
    assert!(app.world().get::<ZoaActor>(elk).is_some());
    assert_eq!(what_follows(&mut app, [wolf, elk]), expected);
    Ok(())
}

#[test]
fn what_the_game_spawns_as_the_old_actors_go_joins_the_loaded_world() -> Result {
    let (mut app, [wolf, elk], save) = fight()?;
    let corpse = app.world_mut().spawn_empty().id();
    app.add_observer(move |gone: OnDiscard<'_, '_, ZoaActor>, mut commands: Commands| {
        if gone.entity == elk {
            commands.entity(corpse).insert(ZoaActor::default());
        }
    });
    load(&mut app, LoadWorld::new(save).onto(ActorId(0), wolf).onto(ActorId(1), elk));
    assert!(actors(&mut app).iter().map(|(entity, _)| entity).eq([wolf, elk, corpse]));
    Ok(())
}
