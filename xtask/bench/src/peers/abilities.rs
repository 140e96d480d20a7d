use std::time::Duration;

use anyhow::Result;
use bevy::prelude::*;
use leafwing_abilities::plugin::AbilitySystem;
use leafwing_abilities::pool::RegeneratingPool;
use leafwing_abilities::prelude::*;
use leafwing_abilities::premade_pools::mana::{Mana, ManaPool};
use leafwing_input_manager::Actionlike;
use zoa_bench::work::{ACTORS, Done, USERS, Work, head_start, seconds, timed};

use super::{Started, playing};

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

/// Without a lookup for each ability, which would cost the peer several times as much.
fn start_again(actors: Query<&mut CooldownState<Ability>>, mut started: ResMut<Started>) {
    for mut cooldowns in actors {
        started.0 += cooldowns.iter_mut().flat_map(Cooldown::trigger).count() as u32;
    }
}

pub fn cooldowns() -> Result<Work> {
    let mut app = App::new();
    app.add_plugins(AbilityPlugin::<Ability>::default());
    app.add_systems(PreUpdate, start_again.after(AbilitySystem::TickCooldowns));
    for actor in 0..ACTORS {
        let cooldowns = [A, B, C, D, E, F, G, H].into_iter().enumerate().map(|(index, ability)| {
            let mut cooldown = Cooldown::new(Duration::from_secs_f64(seconds(index, 8)));
            cooldown.set_elapsed(Duration::from_secs_f64(head_start(
                actor,
                index,
                seconds(index, 8),
            )));
            (ability, cooldown)
        });
        app.world_mut().spawn(CooldownState::new(cooldowns));
    }
    playing(app)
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
    Ok(Box::new(move |times| {
        let (mut took, mut mana) = (Duration::ZERO, 0.0);
        for _ in 0..times {
            for (_, cooldowns, pool, _) in &mut actors {
                cooldowns.tick(Duration::from_secs(5), None);
                pool.regenerate(Duration::from_secs(5));
            }
            let uses = timed(USERS as u64, |user| {
                let (charges, cooldowns, pool, costs) = &mut actors[user];
                Ok(std::hint::black_box(A)
                    .trigger(charges, cooldowns, Some(pool), Some(costs))
                    .map(|()| 0.0)?)
            });
            took += uses?.took;
            mana = actors.iter().map(|(_, _, pool, _)| f64::from(pool.current().0)).sum();
        }
        Ok(Done { took, result: mana })
    }))
}
