//! What is only for the eye: numbers that rise, rings that spread, and the look of a projectile.

use bevy::prelude::*;
use zoa_bevy::ActorEvent;
use zoa_bevy::world::{EventKind, HEALTH};

#[derive(Component)]
struct Fading(Timer);

#[derive(Component)]
struct Ring(f32);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (show_numbers, fade));
}

fn fading(seconds: f32) -> Fading {
    Fading(Timer::from_seconds(seconds, TimerMode::Once))
}

pub fn ring(middle: Vec2, radius: f32) -> impl Bundle {
    (Ring(radius), fading(0.5), Transform::from_translation(middle.extend(0.0)))
}

pub fn streak(from: Vec2, velocity: Vec2, is_heros: bool) -> impl Bundle {
    let color = if is_heros { Color::srgb(1.0, 0.6, 0.2) } else { Color::srgb(0.7, 0.5, 0.9) };
    let rotation = Quat::from_rotation_z(velocity.to_angle());
    let transform = Transform::from_translation(from.extend(2.0)).with_rotation(rotation);
    (Sprite::from_color(color, Vec2::new(18.0, 6.0)), transform)
}

pub fn show_numbers(
    mut events: MessageReader<ActorEvent>,
    transforms: Query<&Transform>,
    mut commands: Commands,
) {
    for ActorEvent { entity, kind, .. } in events.read() {
        let (text, color) = match kind {
            EventKind::Damaged(blow) if blow.raw.is_crit => {
                (format!("{:.0}!", blow.dealt + blow.excess), Color::srgb(1.0, 0.8, 0.2))
            }
            EventKind::Damaged(blow) => (format!("{:.0}", blow.dealt + blow.excess), Color::WHITE),
            EventKind::Restored { resource, amount, .. } if *resource == HEALTH => {
                (format!("+{amount:.0}"), Color::srgb(0.5, 0.9, 0.5))
            }
            _ => continue,
        };
        let Ok(transform) = transforms.get(*entity) else { continue };
        let above = Transform::from_translation(transform.translation + Vec3::new(0.0, 30.0, 5.0));
        commands.spawn((Text2d(text), TextColor(color), above, fading(0.8)));
    }
}

type Faded = (Entity, &'static mut Fading, &'static mut Transform, Option<&'static Ring>);

fn fade(time: Res<Time>, all: Query<Faded>, mut gizmos: Gizmos, mut commands: Commands) {
    for (entity, mut fading, mut transform, ring) in all {
        if fading.0.tick(time.delta()).is_finished() {
            commands.entity(entity).despawn();
        } else if let Some(Ring(radius)) = ring {
            let spread = radius * fading.0.fraction().sqrt();
            let color = Color::srgb(0.5, 0.8, 1.0);
            gizmos.circle_2d(transform.translation.xy(), spread, color).resolution(64);
        } else {
            transform.translation.y += 40.0 * time.delta_secs();
        }
    }
}
