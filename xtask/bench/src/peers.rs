//! The other side of each row. Where a peer offers several ways, this takes the fastest.

pub mod abilities;
pub mod conditions;
pub mod formulas;
pub mod loot;
pub mod scripts;
pub mod stats;

use std::time::Duration;

use anyhow::Result;
use bevy::prelude::*;
use zoa_bench::work::{FRAMES, Work, repeated};

/// How many timers have been started again.
#[derive(Resource, Default)]
struct Started(u32);

/// Runs only the schedule that the timers are in, so that the rest of a Bevy frame is not counted.
fn playing(mut app: App) -> Result<Work> {
    app.init_resource::<Time>().init_resource::<Started>();
    repeated(move |_| {
        let world = app.world_mut();
        for _ in 0..FRAMES {
            world.resource_mut::<Time>().advance_by(Duration::from_secs(1) / FRAMES);
            world.run_schedule(PreUpdate);
        }
        Ok(std::mem::take(&mut world.resource_mut::<Started>().0).into())
    })
}
