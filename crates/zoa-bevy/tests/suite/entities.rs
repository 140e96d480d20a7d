//! How an actor comes and goes with its entity.

use bevy_app::prelude::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use zoa_bevy::content::Pack;
use zoa_bevy::world::items::ItemContext;
use zoa_bevy::world::loot::LootContext;
use zoa_bevy::world::stats::StatModifier;
use zoa_bevy::world::{Spawn, Time};

use super::bevy::{bevy_app, bevy_ecs};
use super::common::*;
use super::plugin::{ActorEvent, BindStat, ItemReturned, NoActor, ZoaActor, ZoaPlugin};

#[test]
fn an_actor_is_marked_changed_only_when_it_changes() -> Result {
    let mut app = start(App::new(), plugin()?);
    let hero = app.world_mut().spawn(ZoaActor::default()).id();
    actors(&mut app).act(hero)?.damage(30.0)?;
    app.update();
    assert!(actors(&mut app).act(hero)?.activate("bite").is_err());
    assert_eq!(changes::<ZoaActor>(&mut app, 40)?, [0; 0]);
    assert_eq!(actors(&mut app).get(hero)?.resource("health").map(|it| it.value), Some(32.0));

    // It raises no event, as it comes or as it goes.
    actors(&mut app).act(hero)?.add_modifier(StatModifier::flat("jump", 1.0).lasting(1.0))?;
    assert_eq!(changes::<ZoaActor>(&mut app, 40)?, [0, 19]);
    Ok(())
}

#[test]
fn an_actor_goes_with_its_entity_and_its_last_events_still_name_it() -> Result {
    let mut app = start(App::new(), plugin()?);
    let hero = app.world_mut().spawn(ZoaActor::default()).id();
    actors(&mut app).act(hero)?.damage(7.0)?;
    let save = actors(&mut app).get(hero)?.save();
    app.world_mut().despawn(hero);
    let again = app.world_mut().spawn(ZoaActor::default()).insert(ZoaActor::from_save(save)).id();
    app.update();
    assert_eq!(
        heard::<ActorEvent>(&mut app).iter().map(|it| it.entity).collect::<Vec<_>>(),
        [hero]
    );
    let actors = actors(&mut app);
    assert_eq!(
        (actors.get(hero).err(), actors.world().map(|it| it.actors().count())),
        (Some(NoActor(hero)), Some(1))
    );
    assert_eq!(actors.get(again)?.resource("health").map(|it| it.value), Some(53.0));
    Ok(())
}

#[test]
fn an_item_that_a_patch_takes_off_comes_to_the_game_once() -> Result {
    let with_places = |count: u32| {
        let text = format!("slots.ring.count = {count}\nitems.band.slot = 'ring'");
        Pack::from_strings([("a.toml", text.as_str())])
    };
    let mut app = start(App::new(), ZoaPlugin::new(with_places(2)?.rules()));
    listen::<ItemReturned>(&mut app);
    let hero =
        app.world_mut().spawn(ZoaActor::new(Spawn::new().with_item("band").with_item("band"))).id();
    app.update();

    actors(&mut app).reload(with_places(1)?.rules());
    for _ in 0..3 {
        app.update();
    }
    let returned = heard::<ItemReturned>(&mut app);
    let returned: Vec<_> = returned.iter().map(|it| (it.entity, it.item.id().as_str())).collect();
    assert_eq!(returned, [(hero, "band")]);
    assert_eq!(actors(&mut app).get(hero)?.equipment().count("band"), 1);
    Ok(())
}

/// Disables as `Disabled` does.
#[derive(Component, Clone, Copy)]
struct Pooled;

fn app_with_a_pool() -> Result<App> {
    let mut app = App::new();
    app.register_disabling_component::<Pooled>();
    let mut app = start(app, plugin()?);
    app.bind_stat("move_speed", |it: &mut Movement| &mut it.speed);
    Ok(app)
}

fn spawned_disabled<C: Component>(disabled: C) -> Result {
    let mut app = app_with_a_pool()?;
    let movement = Movement { speed: 0.0, jump: 0 };
    let rat = app.world_mut().spawn((ZoaActor::default(), movement, disabled)).id();
    app.update();
    assert_eq!(actors(&mut app).get(rat)?.stat("move_speed"), Some(5.0));

    app.world_mut().entity_mut(rat).remove::<C>();
    app.update();
    assert_eq!(app.world().get::<Movement>(rat).map(|it| it.speed), Some(5.0));
    Ok(())
}

#[test]
fn an_entity_that_is_spawned_disabled_has_its_actor() -> Result {
    spawned_disabled(Disabled)?;
    spawned_disabled(Pooled)
}

fn changed_while_disabled<C: Component>(disabled: C) -> Result {
    let mut app = app_with_a_pool()?;
    let rat = app.world_mut().spawn((ZoaActor::default(), Movement { speed: 0.0, jump: 0 })).id();
    app.update();
    app.world_mut().entity_mut(rat).insert(disabled);
    actors(&mut app).act(rat)?.set_base("move_speed", 9.0)?;
    app.update();
    app.update();

    app.world_mut().entity_mut(rat).remove::<C>();
    assert_eq!(changes::<ZoaActor>(&mut app, 3)?, [0]);
    assert_eq!(app.world().get::<Movement>(rat).map(|it| it.speed), Some(9.0));
    Ok(())
}

#[test]
fn an_actor_that_changes_while_its_entity_is_disabled_is_marked_once_that_is_back() -> Result {
    changed_while_disabled(Disabled)?;
    changed_while_disabled(Pooled)
}

#[test]
fn loot_and_its_items_are_rolled_by_entity() -> Result {
    let content = "slots.finger = {}
        items.ring.slot = 'finger'
        loot.hoard.entries = [{ item = 'ring' }]
        units.dragon.loot = 'hoard'";
    let pack = Pack::from_strings([("a.toml", content)])?;
    let mut app = start(App::new(), ZoaPlugin::new(pack.rules()));
    let [dragon, hero] = [Spawn::unit("dragon"), Spawn::new()]
        .map(|spawn| app.world_mut().spawn(ZoaActor::new(spawn)).id());
    let mut all = actors(&mut app);
    let won = all.roll_loot(dragon, hero, &LootContext::new())?;
    for item in all.roll_items(dragon, &won, &ItemContext::at_level(1))?? {
        _ = all.act(hero)?.equip(&item)?;
    }
    assert_eq!(all.get(hero)?.equipment().count("ring"), 1);
    Ok(())
}

#[test]
fn orders_teams_and_signals_go_by_entity() -> Result {
    let mut app = start(App::new(), plugin()?);
    let [wolf, cub, hunter, corpse] = ["pack", "pack", "men", "men"]
        .map(|team| app.world_mut().spawn(ZoaActor::new(biter().with_team(team))).id());
    let mut all = actors(&mut app);
    all.act(corpse)?.damage(99.0)?;
    assert_eq!(all.allies(wolf)?.collect::<Vec<_>>(), [wolf, cub]);
    assert_eq!(all.enemies(wolf)?.collect::<Vec<_>>(), [hunter]);

    all.aim(wolf, hunter)?.repeat("bite")?;
    all.aim(cub, hunter)?.activate("bite")?;
    all.aim(cub, corpse)?.queue("bite", Time::from_secs(1))?;
    assert_eq!(all.target_of_order(wolf, "bite"), Some(hunter));
    assert_eq!(all.target_of_order(hunter, "bite"), None);
    all.act(hunter)?.signal("howl", 1.0)?;
    for _ in 0..17 {
        app.update();
    }
    let events = heard::<ActorEvent>(&mut app);
    let bitten =
        events.iter().filter(|it| it.kind.name() == "damaged" && it.at == Time::from_millis(333));
    assert!(bitten.map(|it| (it.entity, it.other)).eq([(hunter, Some(wolf)), (hunter, Some(cub))]));
    let users = events.iter().filter(|it| it.kind.name() == "activated").map(|it| it.entity);
    assert!(users.eq([wolf, cub, wolf, cub]));
    assert!(events.iter().any(|it| it.entity == hunter && it.kind.id() == "howl"));
    Ok(())
}
