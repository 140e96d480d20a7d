//! How time passes.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, TimeUpdateStrategy};
use zoa_bevy::content::{Entry, Pace, Pack, ScenarioFile};
use zoa_bevy::world::stats::{AsId, SourceId, kind};
use zoa_bevy::world::{EventKind, Spawn, Time};

use super::bevy::{bevy_app, bevy_ecs, bevy_time};
use super::common::*;
use super::plugin::{ActorEvent, ZoaActor, ZoaPlugin};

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

/// Each update but the first is one fixed step.
fn gun_at(rate: u32) -> Result<(App, Entity)> {
    let pack = Pack::from_strings([("a.toml", "abilities.shoot.cooldown = 0.1")])?;
    let mut app = start(App::new(), ZoaPlugin::new(pack.rules()));
    let fixed = bevy_time::Time::<Fixed>::from_hz(rate.into());
    app.insert_resource(TimeUpdateStrategy::ManualDuration(fixed.timestep()))
        .insert_resource(fixed);
    let gun = app.world_mut().spawn(ZoaActor::new(Spawn::new().with_ability("shoot"))).id();
    app.update();
    Ok((app, gun))
}

#[test]
fn a_cooldown_of_a_tenth_of_a_second_fires_600_times_a_minute_at_every_usual_rate() -> Result {
    for rate in [20, 30, 50, 60, 90, 120, 240] {
        let (mut app, gun) = gun_at(rate)?;
        let mut shots = 0;
        for _ in 0..60 * rate {
            shots += u32::from(actors(&mut app).act(gun)?.activate("shoot").is_ok());
            app.update();
        }
        assert_eq!((shots, now(&mut app)), (600, Time::from_secs(60)), "at {rate} Hz");
    }
    Ok(())
}

#[test]
fn where_no_step_ends_with_that_cooldown_an_order_keeps_its_rate() -> Result {
    for rate in [64, 144, 165] {
        let (mut app, gun) = gun_at(rate)?;
        actors(&mut app).act(gun)?.repeat("shoot", None)?;
        for _ in 1..60 * rate {
            app.update();
        }
        let shots =
            heard::<ActorEvent>(&mut app).into_iter().filter(|it| it.kind.name() == "fired");
        assert_eq!(shots.count(), 600, "at {rate} Hz");
    }
    Ok(())
}

#[test]
fn frames_of_odd_lengths_add_up_to_the_time_that_has_passed() -> Result {
    let mut app = start(App::new(), plugin()?.in_schedule(Update));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_nanos(7_000_001)));
    for _ in 0..=1000 {
        app.update();
    }
    assert_eq!(now(&mut app), Time::from(Duration::from_nanos(7_000_001_000)));
    Ok(())
}

#[test]
fn a_plugin_that_is_advanced_by_hand_lets_only_turns_pass() -> Result {
    let mut app = start(App::new(), plugin()?.advanced_by_hand());
    let hero = app.world_mut().spawn(ZoaActor::default()).id();
    actors(&mut app).act(hero)?.apply("rot")?;
    for _ in 0..20 {
        app.update();
    }
    assert_eq!(now(&mut app), Time::ZERO);

    actors(&mut app).advance(Time::from_secs(1));
    assert_eq!(changes::<ZoaActor>(&mut app, 3)?, [0]);
    let ticks = heard::<ActorEvent>(&mut app).into_iter().filter(|it| it.kind.name() == "ticked");
    assert_eq!((ticks.count(), now(&mut app)), (2, Time::from_secs(1)));
    Ok(())
}
