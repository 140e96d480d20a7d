use std::time::Duration;

use anyhow::{Context, Result};
use bevy::prelude::*;
use leafwing_abilities::pool::RegeneratingPool;
use leafwing_abilities::prelude::*;
use leafwing_abilities::premade_pools::mana::{Mana, ManaPool};
use leafwing_input_manager::Actionlike;
use zoa_bench::work::{ACTORS, FRAMES, Timers, USERS, Work, head_start, in_parts};

use super::play_frame;

#[derive(Actionlike, Abilitylike, Debug, Clone, Copy, Hash, PartialEq, Eq, Reflect)]
enum Ability {
    A,
    B,
    C,
    D,
    E,
    F,
    G,
    H,
}

use Ability::*;

const ALL: [Ability; 8] = [A, B, C, D, E, F, G, H];

/// It raises no event as a cooldown ends. Looking for those that have is the benchmark's own work, and
/// is not timed.
pub fn cooldowns(timers: Timers) -> Result<Work> {
    let mut app = App::new();
    app.add_plugins(AbilityPlugin::<Ability>::default());
    for actor in 0..ACTORS {
        let cooldowns = ALL.into_iter().enumerate().map(|(index, ability)| {
            let length = timers.seconds(index, ALL.len());
            let mut cooldown = Cooldown::new(Duration::from_secs_f64(length));
            cooldown.set_elapsed(Duration::from_secs_f64(head_start(actor, index, length)));
            (ability, cooldown)
        });
        app.world_mut().spawn(CooldownState::new(cooldowns));
    }
    let mut looking = app.world_mut().query::<(Entity, &CooldownState<Ability>)>();
    let mut starting = app.world_mut().query::<&mut CooldownState<Ability>>();
    let mut ready = Vec::new();
    in_parts(move |stopwatch| {
        let (world, mut started) = (app.world_mut(), 0);
        for _ in 0..FRAMES {
            stopwatch.time(|| play_frame(world));
            for (entity, cooldowns) in looking.iter(world) {
                let ended = ALL.into_iter().filter(|ability| cooldowns.ready(ability).is_ok());
                ready.extend(ended.map(|ability| (entity, ability)));
            }
            started += ready.len();
            stopwatch.time(|| {
                for (entity, ability) in ready.drain(..) {
                    starting
                        .get_mut(world, entity)
                        .ok()
                        .context("no cooldowns")?
                        .trigger(&ability)?;
                }
                anyhow::Ok(())
            })?;
        }
        Ok(started as f64)
    })
}

pub fn use_ability() -> Result<Work> {
    let actor = |_| {
        let mana = ManaPool::new(Mana(100.0), Mana(100.0), Mana(10.0));
        (
            ChargeState::default(),
            CooldownState::new([(A, Cooldown::from_secs(5.0))]),
            mana,
            AbilityCosts::new([(A, Mana(30.0))]),
        )
    };
    let mut actors: Vec<_> = (0..USERS).map(actor).collect();
    in_parts(move |stopwatch| {
        for (_, cooldowns, pool, _) in &mut actors {
            cooldowns.tick(Duration::from_secs(5), None);
            pool.regenerate(Duration::from_secs(5));
        }
        stopwatch.time(|| {
            for (charges, cooldowns, pool, costs) in &mut actors {
                std::hint::black_box(A).trigger(charges, cooldowns, Some(pool), Some(costs))?;
            }
            anyhow::Ok(())
        })?;
        Ok(actors.iter().map(|(_, _, pool, _)| f64::from(pool.current().0)).sum())
    })
}
