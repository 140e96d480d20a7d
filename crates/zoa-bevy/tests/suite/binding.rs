//! Stats that are written to fields.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings};
use zoa_bevy::world::stats::StatModifier;

use super::bevy::{bevy_app, bevy_ecs};
use super::common::*;
use super::plugin::{Actors, BindStat, LoadWorld, ZoaActor, ZoaSystems};

#[test]
fn a_bound_field_follows_its_stat_and_gives_a_base_to_one_that_has_none() -> Result {
    let mut app = start(App::new(), plugin()?);
    app.bind_stat("move_speed", |it: &mut Movement| &mut it.speed)
        .bind_stat("jump", |it: &mut Movement| &mut it.jump);
    let hero = app.world_mut().spawn((ZoaActor::default(), Movement { speed: 0.0, jump: 3 })).id();
    app.update();
    assert_eq!(app.world().get(hero), Some(&Movement { speed: 5.0, jump: 3 }));

    actors(&mut app).act(hero)?.add_modifier(StatModifier::percent("jump", 1.0))?;
    actors(&mut app).act(hero)?.apply("rot")?;
    app.update();
    assert_eq!(app.world().get(hero), Some(&Movement { speed: 2.5, jump: 6 }));
    // Its ticks change the actor, but only its end changes the field.
    assert_eq!(changes::<Movement>(&mut app, 60)?, [39]);
    assert_eq!(app.world().get(hero), Some(&Movement { speed: 5.0, jump: 6 }));
    Ok(())
}

/// Its jump of 3 is doubled.
fn buffed_hero() -> Result<(App, Entity)> {
    let mut app = start(App::new(), plugin()?);
    app.bind_stat("jump", |it: &mut Movement| &mut it.jump);
    let hero = app.world_mut().spawn((ZoaActor::default(), Movement { speed: 0.0, jump: 3 })).id();
    app.update();
    actors(&mut app).act(hero)?.add_modifier(StatModifier::percent("jump", 1.0))?;
    assert_eq!(next_jump(&mut app, hero), Some(6));
    Ok((app, hero))
}

fn next_jump(app: &mut App, entity: Entity) -> Option<u8> {
    app.update();
    app.world().get::<Movement>(entity).map(|it| it.jump)
}

#[test]
fn a_new_actor_on_the_same_entity_starts_from_the_fields_first_value() -> Result {
    let (mut app, hero) = buffed_hero()?;
    app.world_mut().entity_mut(hero).insert(ZoaActor::default());
    assert_eq!(next_jump(&mut app, hero), Some(3));

    actors(&mut app).act(hero)?.add_modifier(StatModifier::flat("jump", 4.0))?;
    app.update();
    app.world_mut().entity_mut(hero).remove::<ZoaActor>();
    app.update();
    app.world_mut().entity_mut(hero).insert(ZoaActor::default());
    assert_eq!(next_jump(&mut app, hero), Some(3));
    Ok(())
}

#[test]
fn a_clone_of_an_entity_is_a_new_actor_with_none_of_the_originals_buffs() -> Result {
    let (mut app, hero) = buffed_hero()?;
    let twin = app.world_mut().entity_mut(hero).clone_and_spawn();
    assert_eq!([next_jump(&mut app, twin), next_jump(&mut app, hero)], [Some(3), Some(6)]);
    Ok(())
}

#[test]
fn a_clone_of_chosen_components_has_none_of_them_either() -> Result {
    let (mut app, hero) = buffed_hero()?;
    let twin = app.world_mut().spawn_empty().id();
    app.world_mut().entity_mut(hero).clone_components::<(ZoaActor, Movement)>(twin);
    assert_eq!(next_jump(&mut app, twin), Some(3));
    Ok(())
}

#[test]
fn a_load_keeps_a_bound_stats_buffs_and_a_new_actor_with_an_old_id_gets_its_base() -> Result {
    let (mut app, hero) = buffed_hero()?;
    let id = actors(&mut app).id(hero)?;
    let save = actors(&mut app).world().ok_or("no rules")?.save();
    let rat = app.world_mut().spawn((ZoaActor::default(), Movement { speed: 0.0, jump: 2 })).id();
    assert_eq!(next_jump(&mut app, rat), Some(2));

    load(&mut app, LoadWorld::new(save).onto(id, hero));
    app.world_mut().entity_mut(rat).insert(ZoaActor::default());
    assert_eq!([next_jump(&mut app, hero), next_jump(&mut app, rat)], [Some(6), Some(2)]);
    Ok(())
}

#[test]
fn a_value_that_the_game_gives_with_a_new_actor_is_its_base() -> Result {
    let (mut app, hero) = buffed_hero()?;
    app.world_mut()
        .entity_mut(hero)
        .insert((ZoaActor::default(), Movement { speed: 0.0, jump: 6 }));
    assert_eq!(next_jump(&mut app, hero), Some(6));

    app.world_mut().get_mut::<Movement>(hero).ok_or("it has none")?.jump = 8;
    app.world_mut().entity_mut(hero).insert(ZoaActor::default());
    assert_eq!(next_jump(&mut app, hero), Some(8));
    Ok(())
}

#[test]
fn bindings_and_systems_that_read_actors_can_run_side_by_side() -> Result {
    #[derive(Component)]
    struct Legs(f32);

    let mut app = App::new();
    app.add_plugins(plugin()?)
        .bind_stat("jump", |it: &mut Movement| &mut it.jump)
        .bind_stat("move_speed", |it: &mut Legs| &mut it.0)
        .add_systems(PostUpdate, (|_: Res<Actors>| {}).in_set(ZoaSystems::Bind))
        .add_systems(PostUpdate, (|_: ResMut<Actors>| {}).after(ZoaSystems::Bind));
    // Two systems that are not ordered are an error if they cannot run together.
    let strict =
        ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() };
    app.world_mut().schedule_scope(PostUpdate, |world, schedule| {
        schedule.set_build_settings(strict).initialize(world).map(drop)
    })?;
    Ok(())
}
