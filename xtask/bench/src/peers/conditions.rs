use std::time::Duration;

use anyhow::Result;
use bevy::prelude::*;
use bevy_alchemy::{AlchemyPlugin, EffectCommandsExt, EffectTimer, Effecting, Lifetime};
use zoa_bench::work::{ACTORS, FRAMES, HASTE, SPEED, Timers, Work, head_start, in_parts};

use super::play_frame;

#[derive(Component)]
struct Speed(f64);

/// With its length in seconds.
#[derive(Component, Clone, Copy)]
struct Haste(f64);

/// How many have been started again.
#[derive(Resource, Default)]
struct Started(u32);

fn lifetime(seconds: f64) -> Lifetime {
    Lifetime::new(Duration::from_secs_f64(seconds))
}

fn speed_up(added: On<Add, Haste>, effects: Query<&Effecting>, mut speeds: Query<&mut Speed>) {
    if let Ok(target) = effects.get(added.entity)
        && let Ok(mut speed) = speeds.get_mut(target.0)
    {
        speed.0 += HASTE;
    }
}

fn slow_down_and_start_again(
    ended: On<Remove, Haste>,
    effects: Query<(&Effecting, &Haste)>,
    mut speeds: Query<&mut Speed>,
    mut started: ResMut<Started>,
    mut commands: Commands,
) {
    if let Ok((target, &haste)) = effects.get(ended.entity)
        && let Ok(mut speed) = speeds.get_mut(target.0)
    {
        speed.0 -= HASTE;
        commands.entity(target.0).with_effect((haste, lifetime(haste.0)));
        started.0 += 1;
    }
}

pub fn conditions(timers: Timers) -> Result<Work> {
    let mut app = App::new();
    app.add_plugins(AlchemyPlugin).init_resource::<Started>();
    app.add_observer(speed_up).add_observer(slow_down_and_start_again);
    let mut commands = app.world_mut().commands();
    for actor in 0..ACTORS {
        let mut target = commands.spawn(Speed(SPEED));
        for index in 0..4 {
            let length = timers.seconds(index, 4);
            target
                .with_effect((Haste(length), lifetime(length - head_start(actor, index, length))));
        }
    }
    app.world_mut().flush();
    let mut speeds = app.world_mut().query::<&Speed>();
    in_parts(move |stopwatch| {
        let world = app.world_mut();
        stopwatch.time(|| (0..FRAMES).for_each(|_| play_frame(world)));
        let started = std::mem::take(&mut world.resource_mut::<Started>().0);
        Ok(f64::from(started) + speeds.iter(world).map(|speed| speed.0).sum::<f64>())
    })
}
