//! The other side of each row. Where a peer offers several ways, this takes the fastest.

pub mod abilities;
pub mod conditions;
pub mod formulas;
pub mod items;
pub mod loot;
pub mod scripts;
pub mod stats;

use std::time::Duration;

use bevy::prelude::*;
use zoa_bench::work::FRAMES;

/// Runs only the schedule that the timers are in, so that the rest of a Bevy frame is not counted.
fn play_frame(world: &mut World) {
    world.get_resource_or_init::<Time>().advance_by(Duration::from_secs(1) / FRAMES);
    world.run_schedule(PreUpdate);
}
