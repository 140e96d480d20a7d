//! The plugin in a real app.

use std::fs;
use std::time::{Duration, Instant};

use bevy_app::prelude::*;
use bevy_asset::AssetPlugin;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, TimePlugin, TimeUpdateStrategy};
use zoa_bevy::content::{Entry, Pace, Pack, ScenarioFile, replace_file};
use zoa_bevy::world::stats::{AsId, SourceId, StatModifier, kind};
use zoa_bevy::world::{Actor, ActorRng, Damage, EventKind, Spawn, Time};
use zoa_bevy::{
    ActorEvent, Actors, BindStat, ItemReturned, NoActor, PackEvent, ZoaActor, ZoaPlugin,
};

const CONTENT: &str = r#"
stats = { move_speed.base = 5, jump = {} }
resources = { health = { max = 60, regen = 1, on_empty = "dead" } }
conditions.dead = {}
conditions.rot = { duration = 2.03, tick_every = 0.37, tick_damage = 2, modifiers = [{ stat = "move_speed", percent = -0.5 }] }
abilities.bite = { cast_time = 0.333, cooldown = 0.41, damage.dice = "3d8", target_conditions = [{ id = "rot", chance = 0.7 }] }
"#;

const FRAME: Duration = Duration::from_millis(50);

#[derive(Resource)]
struct Heard<M: Message>(Vec<M>);

fn listen<M: Message + Clone>(app: &mut App) {
    let hear = |mut reader: MessageReader<M>, mut heard: ResMut<Heard<M>>| {
        heard.0.extend(reader.read().cloned())
    };
    app.insert_resource(Heard::<M>(Vec::new())).add_systems(Last, hear);
}

fn heard<M: Message>(app: &mut App) -> Vec<M> {
    std::mem::take(&mut app.world_mut().resource_mut::<Heard<M>>().0)
}

fn plugin() -> Result<ZoaPlugin> {
    Ok(ZoaPlugin::new(Pack::from_strings([("a.toml", CONTENT)])?.rules()))
}

/// Each update but the first is one frame, and one fixed step.
fn start(mut app: App, plugin: ZoaPlugin) -> App {
    app.add_plugins((TimePlugin, plugin))
        .insert_resource(bevy_time::Time::<Fixed>::from_duration(FRAME))
        .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    listen::<ActorEvent>(&mut app);
    app
}

fn actors(app: &mut App) -> Mut<'_, Actors> {
    app.world_mut().resource_mut()
}

fn now(app: &mut App) -> Time {
    actors(app).world().map_or(Time::ZERO, |world| world.now())
}

fn biter() -> Spawn {
    Spawn::new().with_ability("bite")
}

#[test]
fn a_scenario_gives_the_same_events_as_when_it_is_run_alone() -> Result {
    let text = r#"[[scenario]]
        seed = 3
        actors = { a.abilities = ["bite"], b.abilities = ["bite"] }
        steps = [
          { use = "bite", target = "b" },
          { actor = "b", use = "bite", target = "a" },
          { at = 1, use = "bite", target = "b", times = 6, every = 0.8 },
          { at = 9, actor = "b", expect.conditions.dead = 1 },
        ]"#;
    let file = ScenarioFile::from_strings(("s", text), [("a.toml", CONTENT)])?;
    let scenario = file.scenarios[0].clone()?;
    scenario.test()?;
    for plugin in [plugin()?, plugin()?.in_schedule(Update), plugin()?.in_schedule(PostUpdate)] {
        let mut app = start(App::new(), plugin.with_seed(3));
        // A scenario seeds each actor by its name.
        let seeded = |name: &str| {
            ZoaActor::new(biter().with_seed(AsId::<kind::Source>::as_id(name).stable_hash()))
        };
        let entities = ["a", "b"].map(|name| app.world_mut().spawn(seeded(name)).id());
        let ids = [actors(&mut app).id(entities[0])?, actors(&mut app).id(entities[1])?];
        let mut expected = Vec::new();
        for entry in scenario.play(Pace::Jump) {
            match entry {
                Entry::Event(event) => expected.push((
                    event.at,
                    entities[usize::from(event.actor == ids[1])],
                    event.kind,
                )),
                Entry::Call { at, actor, action, .. } => {
                    while now(&mut app) < at {
                        app.update();
                    }
                    let named = |name: &SourceId| Some(ids[usize::from(*name == "b")]);
                    action.perform(
                        actors(&mut app).act(entities[usize::from(actor == ids[1])])?,
                        named,
                    )?;
                }
                other => return Err(format!("{other:?}").into()),
            }
        }
        while now(&mut app) < scenario.duration() {
            app.update();
        }
        let found = heard::<ActorEvent>(&mut app);
        let blows: Vec<_> =
            found.iter().filter(|it| matches!(it.kind, EventKind::Damaged(_))).collect();
        assert!(
            blows.len() > 8
                && blows
                    .iter()
                    .all(|it| it.other == Some(entities[usize::from(it.entity == entities[0])]))
        );
        assert_eq!(
            found.into_iter().map(|it| (it.at, it.entity, it.kind)).collect::<Vec<_>>(),
            expected
        );
    }
    Ok(())
}

#[derive(Component, Debug, Clone, Copy, PartialEq)]
struct Movement {
    speed: f32,
    jump: u8,
}

/// The frames, from 0, in which a component of this kind is found changed.
fn changes<C: Component>(app: &mut App, frames: usize) -> Result<Vec<usize>> {
    let (probe, mut found) =
        (app.register_system(|query: Query<(), Changed<C>>| !query.is_empty()), Vec::new());
    app.world_mut().run_system(probe)?;
    for frame in 0..frames {
        app.update();
        found.extend(app.world_mut().run_system(probe)?.then_some(frame));
    }
    Ok(found)
}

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

/// Updates until the files' news has come through.
fn next_load(app: &mut App) -> Result<PackEvent> {
    let start = Instant::now();
    while start.elapsed() < Duration::from_secs(30) {
        app.update();
        if let Some(event) = heard::<PackEvent>(app).pop() {
            return Ok(event);
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    Err("the pack did not load".into())
}

#[test]
fn editing_a_packs_file_reloads_it_and_an_error_leaves_the_old_rules() -> Result {
    let assets = tempfile::tempdir()?;
    let path = |name: &str| assets.path().join("game").join(name);
    fs::create_dir(path(""))?;
    let files = [
        ("a.toml", CONTENT),
        ("b.toml", "sheets = [{ file = 'u.csv' }, { file = 'v.txt' }, { file = 'w.xlsx' }]"),
        ("u.csv", "name,jump\nfrog,9"),
        ("v.txt", "name\tjump\naxolotl\t1"),
        ("notes.csv", "a,a\n1"),
        ("x.scenario.toml", "[[scenario]]"),
        ("zoa.schema.json", "{}"),
        ("settings.toml", "settings.ignore = ['config.toml']"),
        ("config.toml", "[window]\nwidth = 800"),
    ];
    files.iter().try_for_each(|(name, text)| fs::write(path(name), text))?;
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write_column(0, 0, ["name", "newt"])?;
    workbook.save(path("w.xlsx"))?;
    let mut app = App::new();
    let file_path = assets.path().canonicalize()?.display().to_string();
    app.add_plugins((
        TaskPoolPlugin::default(),
        AssetPlugin { file_path, watch_for_changes_override: Some(true), ..AssetPlugin::default() },
    ));
    let halve =
        |damage: &mut Damage, _: Option<&Actor>, _: &Actor, _: &mut ActorRng| damage.amount /= 2.0;
    let mut app = start(app, ZoaPlugin::from_assets(["game"]).with_damage_rule(halve));
    listen::<PackEvent>(&mut app);
    let [frog, toad] = ["frog", "toad"].map(|unit| {
        app.world_mut().spawn(ZoaActor::new(Spawn::unit(unit).with_ability("bite"))).id()
    });
    let stat = |app: &mut App, entity, stat: &str| {
        actors(app).get(entity).ok().and_then(|actor| actor.stat(stat))
    };

    assert!(matches!(next_load(&mut app)?, PackEvent::Loaded(_)));
    assert_eq!((stat(&mut app, frog, "jump"), stat(&mut app, toad, "jump")), (Some(9.0), None));
    assert!(app.world().resource::<zoa_bevy::LoadedPack>().0.sheet_of("newt").is_some());

    fs::write(path("a.toml"), CONTENT.replace("base = 5", "base = 'fast'"))?;
    assert!(
        matches!(next_load(&mut app)?, PackEvent::Faulty(faults) if faults[0].line() == Some(2))
    );
    assert_eq!(stat(&mut app, frog, "move_speed"), Some(5.0));

    fs::write(path("c.toml"), "[units.toad]")?;
    next_load(&mut app)?;
    // As the workbench writes it.
    replace_file(&path("a.toml"), CONTENT.replace("base = 5", "base = 8").as_bytes())?;
    assert!(matches!(next_load(&mut app)?, PackEvent::Loaded(_)));
    assert_eq!(
        (stat(&mut app, frog, "move_speed"), stat(&mut app, toad, "move_speed")),
        (Some(8.0), Some(8.0))
    );

    fs::remove_file(path("c.toml"))?;
    assert!(
        matches!(next_load(&mut app)?, PackEvent::Loaded(report) if report.to_string().contains("`toad`"))
    );

    fs::write(path("a.toml"), CONTENT.replace("abilities.bite", "abilities.nip"))?;
    assert!(
        matches!(next_load(&mut app)?, PackEvent::Loaded(report) if report.to_string().contains("`bite`"))
    );
    assert_eq!(actors(&mut app).act(frog)?.damage(10.0)?.map(|report| report.dealt), Some(5.0));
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
