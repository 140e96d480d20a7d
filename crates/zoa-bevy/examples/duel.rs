//! A knight and a ghoul fight with no window, until one falls and is despawned.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use zoa_bevy::content::Pack;
use zoa_bevy::world::{EventKind, Spawn};
use zoa_bevy::{ActorEvent, Actors, ZoaActor, ZoaPlugin, ZoaSystems};

const CONTENT: &str = r#"
resources.health.max = 40
conditions.rot = { duration = 3, tick_every = 1, tick_damage = 2 }
abilities.cleave = { cast_time = 0.5, cooldown = 1, damage.dice = "2d8" }
abilities.bite = { cooldown = 2.5, damage = 5, target_conditions = ["rot"] }
"#;

#[derive(Component)]
struct Fighter {
    attack: &'static str,
}

fn enter(mut commands: Commands) {
    for (name, attack) in [("The knight", "cleave"), ("The ghoul", "bite")] {
        commands.spawn((
            Name::new(name),
            Fighter { attack },
            ZoaActor::new(Spawn::new().with_ability(attack)),
        ));
    }
}

fn attack(fighters: Query<(Entity, &Fighter)>, mut actors: ResMut<Actors>) -> Result {
    for (entity, fighter) in &fighters {
        let Some((enemy, _)) = fighters.iter().find(|(other, _)| *other != entity) else {
            continue;
        };
        let target = actors.id(enemy)?;
        // It is refused until it is ready.
        _ = actors.act(entity)?.activate_on(fighter.attack, target);
    }
    Ok(())
}

fn narrate(
    mut events: MessageReader<ActorEvent>,
    names: Query<&Name>,
    mut commands: Commands,
) -> Result {
    for ActorEvent { at, entity, kind, .. } in events.read() {
        match kind {
            EventKind::Damaged(report) => {
                println!("{:5.2}  {} takes {}", at.as_secs(), names.get(*entity)?, report.dealt)
            }
            EventKind::Emptied(_) => {
                println!("{:5.2}  {} falls", at.as_secs(), names.get(*entity)?);
                commands.entity(*entity).despawn();
                commands.write_message(AppExit::Success);
            }
            _ => {}
        }
    }
    Ok(())
}

fn main() -> Result {
    let pack = Pack::from_strings([("duel.toml", CONTENT)])?;
    let mut app = App::new();
    app.add_plugins((TimePlugin, ZoaPlugin::new(pack.rules()).with_seed(7)))
        // As fast as it will go, and not in real time.
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)))
        .add_systems(Startup, enter)
        .add_systems(
            FixedUpdate,
            (attack.before(ZoaSystems::Advance), narrate.after(ZoaSystems::Publish)),
        );
    while app.should_exit().is_none() {
        app.update();
    }
    Ok(())
}
