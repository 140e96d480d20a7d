//! A pack among the assets.

use std::fs;
use std::time::{Duration, Instant};

use bevy_app::prelude::*;
use bevy_asset::AssetPlugin;
use bevy_ecs::prelude::*;
use tempfile::TempDir;
use zoa_bevy::content::{Pack, replace_file};
use zoa_bevy::world::{Actor, ActorId, ActorRng, Damage, Feed, Spawn};

use super::bevy::{bevy_app, bevy_asset, bevy_ecs};
use super::common::*;
use super::plugin::{DeltaReceived, LoadWorld, LoadedPack, PackEvent, ZoaActor, ZoaPlugin};

fn folder_of(files: &[(&str, &str)]) -> Result<TempDir> {
    let folder = tempfile::tempdir()?;
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().ok_or("no folder")?)?;
        fs::write(path, text)?;
    }
    Ok(folder)
}

fn app_on(assets: &TempDir, plugin: ZoaPlugin) -> Result<App> {
    let mut app = App::new();
    let file_path = assets.path().canonicalize()?.display().to_string();
    app.add_plugins((
        TaskPoolPlugin::default(),
        AssetPlugin { file_path, watch_for_changes_override: Some(true), ..AssetPlugin::default() },
    ));
    let mut app = start(app, plugin);
    listen::<PackEvent>(&mut app);
    Ok(app)
}

fn next_fault(app: &mut App) -> Result<String> {
    match next_load(app)? {
        PackEvent::Faulty(faults) => Ok(faults.to_string()),
        other => Err(format!("{other:?}").into()),
    }
}

fn next_pack(app: &mut App) -> Result<Pack> {
    match next_load(app)? {
        PackEvent::Loaded(_) => Ok(app.world().resource::<LoadedPack>().0.clone()),
        other => Err(format!("{other:?}").into()),
    }
}

/// Updates until the files' news has come through.
fn next_load(app: &mut App) -> Result<PackEvent> {
    let start = Instant::now();
    while start.elapsed() < Duration::from_secs(20) {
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
    let halve =
        |damage: &mut Damage, _: Option<&Actor>, _: &Actor, _: &mut ActorRng| damage.amount /= 2.0;
    let mut app = app_on(&assets, ZoaPlugin::from_assets(["game"]).with_damage_rule(halve))?;
    let [frog, toad] = ["frog", "toad"].map(|unit| {
        app.world_mut().spawn(ZoaActor::new(Spawn::unit(unit).with_ability("bite"))).id()
    });
    let stat = |app: &mut App, entity, stat: &str| {
        actors(app).get(entity).ok().and_then(|actor| actor.stat(stat))
    };

    assert!(matches!(next_load(&mut app)?, PackEvent::Loaded(_)));
    assert_eq!((stat(&mut app, frog, "jump"), stat(&mut app, toad, "jump")), (Some(9.0), None));
    assert!(app.world().resource::<LoadedPack>().0.sheet_of("newt").is_some());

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
fn the_same_files_give_the_same_pack_as_they_do_on_the_disk() -> Result {
    let units = "name,jump\nfrog,9";
    let layouts: [(&str, &[(&str, &str)]); 6] = [
        ("game", &[("game/a.toml", "sheets = [{ file = '../units.csv' }]"), ("units.csv", units)]),
        ("game/a.toml", &[("game/a.toml", "sheets = [{ file = 'u.csv' }]"), ("game/u.csv", units)]),
        ("units.csv", &[("units.csv", units)]),
        (
            "game",
            &[("game/a.toml", "sheets = [{ file = '.data/u.tab' }]"), ("game/.data/u.tab", units)],
        ),
        ("game", &[("game/v1.txt/a.toml", "units.frog = {}")]),
        (
            "./game/",
            &[
                ("game/a.toml", "units.frog = {}\nsettings.ignore = ['b.toml']"),
                ("game/b.toml", "?"),
            ],
        ),
    ];
    for (root, files) in layouts {
        let assets = folder_of(files)?;
        let on_disk = Pack::load(assets.path().join(root))?;
        let as_asset = next_pack(&mut app_on(&assets, ZoaPlugin::from_assets([root]))?)?;
        assert!(as_asset.rules() == on_disk.rules(), "{files:?}");
        assert!(as_asset.rules().units().get("frog").is_some());
    }
    Ok(())
}

#[test]
fn a_loading_screen_is_told_of_whatever_cannot_be_read() -> Result {
    let assets = folder_of(&[
        ("empty/notes.md", ""),
        ("lacking/a.toml", "sheets = [{ file = 'u.csv' }]"),
        ("straying/a.toml", "sheets = [{ file = '../../u.csv' }]"),
    ])?;
    for (root, fault) in [
        ("nowhere", "the folder cannot be read"),
        ("nowhere.toml", "the file cannot be read"),
        ("nowhere.csv", "the file cannot be read"),
        ("empty", "the folder holds no content"),
        ("lacking", "there is no file `lacking/u.csv`"),
        ("straying", "lies outside the assets"),
    ] {
        let faults = next_fault(&mut app_on(&assets, ZoaPlugin::from_assets([root]))?)?;
        assert!(faults.contains(fault), "{root}: {faults}");
    }
    Ok(())
}

#[test]
fn a_pack_that_could_not_be_read_loads_once_its_files_are_there() -> Result {
    let assets = folder_of(&[
        ("drafts/a.toml", "sheets = [{ file = '../u.csv' }]"),
        ("draft.csv", "name\nfrog"),
    ])?;
    let mut app = app_on(&assets, ZoaPlugin::from_assets(["game"]))?;
    next_fault(&mut app)?;
    fs::rename(assets.path().join("drafts"), assets.path().join("game"))?;
    assert!(next_fault(&mut app)?.contains("u.csv"));
    fs::rename(assets.path().join("draft.csv"), assets.path().join("u.csv"))?;
    assert!(next_pack(&mut app)?.sheet_of("frog").is_some());

    fs::remove_file(assets.path().join("u.csv"))?;
    assert!(next_fault(&mut app)?.contains("u.csv"));
    Ok(())
}

#[test]
fn renaming_a_file_over_another_reloads_the_pack() -> Result {
    let assets =
        folder_of(&[("game/a.toml", "units.frog = {}"), ("game/a.new", "units.toad = {}")])?;
    let mut app = app_on(&assets, ZoaPlugin::from_assets(["game"]))?;
    next_pack(&mut app)?;
    fs::rename(assets.path().join("game/a.new"), assets.path().join("game/a.toml"))?;
    assert!(next_pack(&mut app)?.rules().units().get("toad").is_some());
    Ok(())
}

#[test]
fn a_worlds_save_waits_for_the_rules_and_so_does_an_actor_that_is_to_join_it() -> Result {
    let (.., save) = super::saves::fight()?;
    let assets = folder_of(&[("a.toml", CONTENT)])?;
    let mut app = app_on(&assets, ZoaPlugin::from_assets(["a.toml"]))?;
    let [wolf, newcomer] = [(); 2].map(|()| app.world_mut().spawn(ZoaActor::default()).id());
    app.world_mut().commands().queue(LoadWorld::new(save).onto(ActorId(0), wolf));
    next_pack(&mut app)?;

    let actors = actors(&mut app);
    assert_eq!(actors.get(wolf)?.orders().len(), 1);
    assert_eq!((actors.id(newcomer)?, actors.iter().count()), (ActorId(2), 3));
    Ok(())
}

#[test]
fn a_client_whose_pack_is_an_asset_shows_its_server_once_that_has_loaded() -> Result {
    let assets = folder_of(&[("game/a.toml", CONTENT)])?;
    let mut client = app_on(&assets, ZoaPlugin::from_assets(["game"]).as_client())?;
    let (mut server, ..) = super::saves::fight()?;
    let server = actors(&mut server);
    let world = server.world().ok_or("no rules")?;
    let mut feed = Feed::new(1);
    let mut send = |client: &mut App| {
        client.world_mut().write_message(DeltaReceived(feed.delta(world, [ActorId(0)])));
    };

    send(&mut client);
    next_pack(&mut client)?;
    send(&mut client);
    client.update();
    assert!(actors(&mut client).iter().map(|(_, actor)| actor.id()).eq([ActorId(0)]));
    Ok(())
}
