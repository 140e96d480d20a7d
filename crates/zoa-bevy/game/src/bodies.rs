//! What the hero and the monsters have in common: a size, a colour, a speed and a bar of health.

use bevy::prelude::*;
use zoa_bevy::{Actors, BindStat, ZoaActor};

#[derive(Component, Default)]
#[require(Transform, Visibility)]
pub struct Body {
    pub speed: f32,
    pub radius: f32,
}

pub fn plugin(app: &mut App) {
    app.bind_stat("move_speed", |body: &mut Body| &mut body.speed)
        .add_systems(Update, (dress, draw_health));
}

type Changes = (Entity, &'static mut Body, Option<&'static MeshMaterial2d<ColorMaterial>>);

/// A reload marks every actor as changed, so an edited size or colour shows at once.
fn dress(
    actors: Res<Actors>,
    bodies: Query<Changes, Changed<ZoaActor>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
    mut commands: Commands,
) {
    for (entity, mut body, material) in bodies {
        let Ok(actor) = actors.get(entity) else { continue };
        let radius = actor.attribute("size").and_then(|it| it.as_number()).unwrap_or(12.0) as f32;
        let own = actor.attribute("color").and_then(|it| Srgba::hex(it.as_text()?).ok());
        let mut color = Color::from(own.unwrap_or(Srgba::WHITE));
        if actor.has("chilled") {
            color = color.mix(&Color::srgb(0.4, 0.7, 1.0), 0.7);
        }

        if body.radius != radius {
            body.radius = radius;
            commands.entity(entity).try_insert(Mesh2d(meshes.add(Circle::new(radius))));
        }
        if material.and_then(|it| materials.get(it)).is_none_or(|it| it.color != color) {
            commands.entity(entity).try_insert(MeshMaterial2d(materials.add(color)));
        }
    }
}

fn draw_health(
    actors: Res<Actors>,
    bodies: Query<(Entity, &Body, &Transform)>,
    mut gizmos: Gizmos,
) {
    for (entity, body, transform) in bodies {
        let health = actors.get(entity).ok().and_then(|actor| actor.resource("health"));
        let Some(health) = health.filter(|health| health.value < health.max) else { continue };
        let left = transform.translation.xy() + Vec2::new(-body.radius, body.radius + 7.0);
        let whole = Vec2::X * body.radius * 2.0;
        gizmos.line_2d(left, left + whole * health.fraction() as f32, Color::srgb(0.9, 0.3, 0.3));
    }
}
