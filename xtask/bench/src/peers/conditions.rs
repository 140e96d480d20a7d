use std::time::Duration;

use anyhow::Result;
use bevy::prelude::*;
use bevy_alchemy::{AlchemyPlugin, EffectCommandsExt, EffectTimer, Effecting, Lifetime};
use zoa_bench::work::{ACTORS, Work, head_start, seconds};

use super::{Started, playing};

#[derive(Component, Clone, Copy)]
struct Kind(usize);

fn lifetime(seconds: f64) -> Lifetime {
    Lifetime::new(Duration::from_secs_f64(seconds))
}

fn start_again(
    ended: On<Remove, Kind>,
    effects: Query<(&Effecting, &Kind)>,
    mut started: ResMut<Started>,
    mut commands: Commands,
) {
    if let Ok((target, &kind)) = effects.get(ended.entity) {
        commands.entity(target.0).with_effect((kind, lifetime(seconds(kind.0, 4))));
        started.0 += 1;
    }
}

pub fn conditions() -> Result<Work> {
    let mut app = App::new();
    app.add_plugins(AlchemyPlugin).add_observer(start_again);
    let mut commands = app.world_mut().commands();
    for actor in 0..ACTORS {
        let mut target = commands.spawn_empty();
        for index in 0..4 {
            let length = seconds(index, 4);
            target.with_effect((Kind(index), lifetime(length - head_start(actor, index, length))));
        }
    }
    app.world_mut().flush();
    playing(app)
}
