//! Lets Bevy's time pass for the actors.

use std::time::Duration;

use bevy_ecs::prelude::*;
use zoa_world::Time;

use super::bevy::{bevy_ecs, bevy_time};
use super::{Actors, RemotePlayer};

/// The highest rate whose steps are recognised.
const MAX_RATE: u32 = 1000;

/// Turns steps that Bevy has rounded to nanoseconds into exact ones.
#[derive(Debug, Default)]
pub(super) struct Steps {
    /// Of those that were of no whole rate. They are kept whole, since rounding each would drift.
    irregular: Duration,
}

impl Steps {
    fn next(&mut self, step: Duration) -> Time {
        if let Some(frame) = exact_frame(step) {
            return frame;
        }
        let before = Time::from(self.irregular);
        self.irregular += step;
        Time::from(self.irregular) - before
    }
}

/// Three of Bevy's steps at 30 Hz fall a nanosecond short of 0.1 s, and a cooldown would wait for a fourth.
fn exact_frame(step: Duration) -> Option<Time> {
    let rate = step.as_secs_f64().recip().round() as u32;
    let is_whole_rate = (step.as_secs_f64() * f64::from(rate) - 1.0).abs() < 1e-6;
    let is_exact = rate <= MAX_RATE && Time::UNITS_PER_SECOND.is_multiple_of(rate.into());
    (is_whole_rate && is_exact).then(|| Time::frame(rate))
}

pub(super) fn advance(
    time: Res<bevy_time::Time>,
    mut steps: Local<Steps>,
    mut actors: ResMut<Actors>,
    players: Query<&mut RemotePlayer>,
) {
    let actors = actors.bypass_change_detection();
    if actors.client().is_some() {
        actors.advance(steps.next(time.delta()));
    } else if actors.world().is_some() {
        actors.serve(steps.next(time.delta()), players);
    }
}
