//! The player's own actor, and the keys that move it.

use bevy::prelude::*;
use zoa_bevy::world::abilities::AbilityId;
use zoa_bevy::world::{Actor, Spawn, Time as Span};
use zoa_bevy::{Actors, ZoaActor};

use crate::HALF_ARENA;
use crate::bodies::Body;

#[derive(Component)]
pub struct Hero;

/// For the abilities that are not used by themselves, in the order that the hero has them.
pub const KEYS: [(KeyCode, &str); 4] =
    [(KeyCode::KeyJ, "J"), (KeyCode::KeyK, "K"), (KeyCode::KeyL, "L"), (KeyCode::KeyU, "U")];

/// A press that comes this much too early still counts.
const INPUT_BUFFER: Span = Span::from_millis(200);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, (walk, use_abilities));
}

pub fn spawn(mut commands: Commands) {
    let above_the_rest = Transform::from_xyz(0.0, 0.0, 1.0);
    commands.spawn((Hero, Body::default(), above_the_rest, ZoaActor::new(Spawn::unit("hero"))));
}

pub fn keyed_abilities(hero: &Actor) -> impl Iterator<Item = &AbilityId> {
    let all = hero.abilities().iter().map(|ability| ability.id());
    all.filter(|ability| hero.ability_value(ability, "range").is_none())
}

fn walk(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    hero: Single<(&Body, &mut Transform), With<Hero>>,
) {
    use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, KeyA, KeyD, KeyS, KeyW};

    let held = |either: [KeyCode; 2]| f32::from(keys.any_pressed(either));
    let right = held([KeyD, ArrowRight]) - held([KeyA, ArrowLeft]);
    let up = held([KeyW, ArrowUp]) - held([KeyS, ArrowDown]);
    let (body, mut transform) = hero.into_inner();
    let step = Vec2::new(right, up).normalize_or_zero() * body.speed * time.delta_secs();
    let place = (transform.translation.xy() + step).clamp(-HALF_ARENA, HALF_ARENA);
    transform.translation = place.extend(transform.translation.z);
}

fn use_abilities(
    keys: Res<ButtonInput<KeyCode>>,
    hero: Single<Entity, With<Hero>>,
    mut actors: ResMut<Actors>,
) -> Result {
    let Ok(actor) = actors.get(*hero) else { return Ok(()) };
    let pressed = keyed_abilities(actor).zip(KEYS).find(|(_, (key, _))| keys.just_pressed(*key));
    if let Some(ability) = pressed.map(|(ability, _)| ability.clone()) {
        actors.act(*hero)?.queue(ability, None, INPUT_BUFFER)?;
    }
    Ok(())
}
