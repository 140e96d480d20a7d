//! Monsters: when they come, where they walk, and the end of the game.

use bevy::prelude::*;
use zoa_bevy::world::Spawn;
use zoa_bevy::world::units::UnitData;
use zoa_bevy::{Actors, ZoaActor};

use crate::HALF_ARENA;
use crate::bodies::Body;
use crate::drops::Drop;
use crate::hero::{self, Hero};

#[derive(Resource, Default)]
pub struct Wave(pub u32);

#[derive(Component)]
pub struct Monster;

pub fn plugin(app: &mut App) {
    let is_over = not(any_with_component::<Hero>);
    let is_cleared = not(any_with_component::<Monster>).and_then(any_with_component::<Hero>);
    app.init_resource::<Wave>()
        .add_systems(Update, (send_wave.run_if(is_cleared), chase, start_again.run_if(is_over)));
}

fn send_wave(actors: Res<Actors>, mut wave: ResMut<Wave>, mut commands: Commands) {
    let Some(rules) = actors.rules() else { return };
    wave.0 += 1;
    let units = rules.units().iter();
    let monsters = units.flat_map(|unit| std::iter::repeat_n(unit.id(), count_in(wave.0, unit)));
    for (number, unit) in (wave.0..).zip(monsters) {
        // The golden angle spreads any number of them evenly.
        let direction = Vec2::from_angle(number as f32 * 2.4);
        let place = direction * HALF_ARENA * (1.1 + (number % 5) as f32 * 0.1);
        let actor = ZoaActor::new(Spawn::unit(unit).with_base("wave", wave.0.into()));
        commands.spawn((
            Monster,
            Body::default(),
            Transform::from_translation(place.extend(0.0)),
            actor,
        ));
    }
}

fn count_in(wave: u32, unit: &UnitData) -> usize {
    let number = |attribute| unit.get(attribute).and_then(|value| value.as_number());
    let waves = number("first_wave").map_or(0.0, |first| f64::from(wave) - first + 1.0);
    (waves * number("per_wave").unwrap_or(0.0)).ceil() as usize
}

fn chase(
    time: Res<Time>,
    hero: Single<(&Body, &Transform), With<Hero>>,
    mut monsters: Query<(&Body, &mut Transform), Without<Hero>>,
) {
    let (hero_body, hero_transform) = *hero;
    for (body, mut transform) in &mut monsters {
        let way = (hero_transform.translation - transform.translation).xy();
        let gap = way.length() - body.radius - hero_body.radius;
        let step = (body.speed * time.delta_secs()).min(gap);
        transform.translation += (way.normalize_or_zero() * step).extend(0.0);
    }
    let mut pairs = monsters.iter_combinations_mut();
    while let Some([(a, mut a_transform), (b, mut b_transform)]) = pairs.fetch_next() {
        let apart = a_transform.translation - b_transform.translation;
        let overlap = (a.radius + b.radius - apart.length()).max(0.0);
        a_transform.translation += apart.normalize_or_zero() * overlap / 2.0;
        b_transform.translation -= apart.normalize_or_zero() * overlap / 2.0;
    }
}

type Leftover = Or<(With<Monster>, With<Drop>)>;

fn start_again(
    keys: Res<ButtonInput<KeyCode>>,
    leftovers: Query<Entity, Leftover>,
    mut commands: Commands,
) {
    if keys.just_pressed(KeyCode::KeyR) {
        for entity in leftovers {
            commands.entity(entity).despawn();
        }
        commands.insert_resource(Wave::default());
        commands.run_system_cached(hero::spawn);
    }
}
