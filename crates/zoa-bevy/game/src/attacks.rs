//! Aiming, and carrying hits to whoever they reach. What a hit does is the pack's to say.

use bevy::prelude::*;
use zoa_bevy::world::{EventKind, Hit};
use zoa_bevy::{ActorEvent, Actors, ZoaSystems};

use crate::HALF_ARENA;
use crate::bodies::Body;
use crate::effects;
use crate::hero::Hero;

/// It holds the whole hit, so it still strikes after its maker has died.
#[derive(Component)]
struct Projectile {
    hit: Hit,
    velocity: Vec2,
    is_heros: bool,
}

type Bodies<'w, 's> = Query<'w, 's, (Entity, &'static Body, &'static Transform, Has<Hero>)>;

pub fn plugin(app: &mut App) {
    let before = (take_aim, fly).chain().before(ZoaSystems::Advance);
    app.add_systems(FixedUpdate, (before, deliver.after(ZoaSystems::Publish)));
}

fn place_of(entity: Entity, bodies: &Bodies) -> Option<Vec2> {
    bodies.get(entity).ok().map(|(_, _, transform, _)| transform.translation.xy())
}

/// Each enemy of an actor, with how far away that is.
fn distances(from: Entity, actors: &Actors, bodies: &Bodies) -> Vec<(Entity, f32)> {
    let distance = |to| Some((to, place_of(from, bodies)?.distance(place_of(to, bodies)?)));
    actors.enemies(from).into_iter().flatten().filter_map(distance).collect()
}

/// With orders, an ability is used the moment that it is ready, and not in the frame after.
fn take_aim(mut actors: ResMut<Actors>, bodies: Bodies) -> Result {
    for (entity, ..) in &bodies {
        let Ok(actor) = actors.get(entity) else { continue };
        let enemies = distances(entity, &actors, &bodies).into_iter();
        let nearest = enemies.min_by(|(_, a), (_, b)| a.total_cmp(b));
        let mut changes = Vec::new();
        for ability in actor.abilities().iter().map(|ability| ability.id()) {
            let Some(range) = actor.ability_value(ability, "range") else { continue };
            let wanted =
                nearest.filter(|(_, far)| f64::from(*far) <= range).map(|(enemy, _)| enemy);
            if wanted != actors.target_of_order(entity, ability) {
                changes.push((ability.clone(), wanted));
            }
        }
        for (ability, target) in changes {
            match target {
                Some(target) => actors.aim(entity, target)?.repeat(ability)?,
                None => actors.act(entity)?.stop(ability)?,
            }
        }
    }
    Ok(())
}

fn deliver(
    mut events: MessageReader<ActorEvent>,
    mut actors: ResMut<Actors>,
    bodies: Bodies,
    mut commands: Commands,
) -> Result {
    for ActorEvent { entity: user, other: target, kind, .. } in events.read() {
        let EventKind::Hit(hit) = kind else { continue };
        let (Ok(actor), Ok((_, _, transform, is_heros))) = (actors.get(*user), bodies.get(*user))
        else {
            continue;
        };
        let value = |name| actor.ability_value(&hit.ability, name).map(|value| value as f32);
        let from = transform.translation.xy();

        if let Some(speed) = value("speed") {
            let Some(to) = target.and_then(|target| place_of(target, &bodies)) else { continue };
            let velocity = (to - from).normalize_or(Vec2::X) * speed;
            let projectile = Projectile { hit: (**hit).clone(), velocity, is_heros };
            commands.spawn((projectile, effects::streak(from, velocity, is_heros)));
            continue;
        }
        let mut reached = distances(*user, &actors, &bodies);
        if let Some(radius) = value("radius") {
            commands.spawn(effects::ring(from, radius));
            reached.retain(|(_, far)| *far <= radius);
        } else {
            // Its target may have stepped away during the cast.
            let range = value("range").unwrap_or(f32::INFINITY);
            reached.retain(|(enemy, far)| Some(*enemy) == *target && *far <= range);
        }
        for (victim, _) in reached {
            land(hit, victim, &mut actors)?;
        }
    }
    Ok(())
}

fn fly(
    time: Res<Time>,
    projectiles: Query<(Entity, &Projectile, &mut Transform), Without<Body>>,
    bodies: Bodies,
    mut actors: ResMut<Actors>,
    mut commands: Commands,
) -> Result {
    for (entity, projectile, mut transform) in projectiles {
        transform.translation += (projectile.velocity * time.delta_secs()).extend(0.0);
        let place = transform.translation.xy();
        let victim = bodies.iter().find(|(victim, body, transform, is_hero)| {
            *is_hero != projectile.is_heros
                && transform.translation.xy().distance(place) <= body.radius + 4.0
                && actors.get(*victim).is_ok_and(|actor| actor.is_living())
        });
        if let Some((victim, ..)) = victim {
            land(&projectile.hit, victim, &mut actors)?;
        }
        if victim.is_some() || place.length() > HALF_ARENA.length() * 2.0 {
            commands.entity(entity).despawn();
        }
    }
    Ok(())
}

fn land(hit: &Hit, victim: Entity, actors: &mut Actors) -> Result {
    // Only an edit of the pack while the hit was in flight can make it unfit.
    if let Err(why) = actors.act(victim)?.receive(hit) {
        warn!("{why}");
    }
    Ok(())
}
