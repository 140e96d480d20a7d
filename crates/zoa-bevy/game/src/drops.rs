//! Deaths, what they leave on the ground, and putting that on.

use bevy::prelude::*;
use zoa_bevy::world::items::{Item, ItemContext};
use zoa_bevy::world::loot::LootContext;
use zoa_bevy::world::{EventKind, HEALTH};
use zoa_bevy::{ActorEvent, Actors, ItemReturned};

use crate::hero::Hero;
use crate::waves::Wave;

#[derive(Component)]
pub struct Drop(pub Item);

/// The drop that the hero stands by, if there is one.
#[derive(Resource, Default)]
pub struct InReach(pub Option<Entity>);

const REACH: f32 = 50.0;

pub fn plugin(app: &mut App) {
    let in_turn = (bury, find_in_reach, wear, drop_returned).chain();
    app.init_resource::<InReach>().add_systems(Update, in_turn.after(crate::effects::show_numbers));
}

fn on_the_ground(item: Item, place: Vec2) -> impl Bundle {
    let is_magic = !item.affixes().is_empty();
    let color = if is_magic { Color::srgb(1.0, 0.8, 0.2) } else { Color::srgb(0.7, 0.7, 0.7) };
    let transform = Transform::from_translation(place.extend(-1.0));
    let diamond = transform.with_rotation(Quat::from_rotation_z(std::f32::consts::FRAC_PI_4));
    (Drop(item), Sprite::from_color(color, Vec2::splat(12.0)), diamond)
}

fn bury(
    mut events: MessageReader<ActorEvent>,
    mut actors: ResMut<Actors>,
    hero: Single<Entity, With<Hero>>,
    transforms: Query<&Transform>,
    wave: Res<Wave>,
    mut commands: Commands,
) -> Result {
    let deaths = events.read().filter(|event| event.kind == EventKind::Emptied(HEALTH));
    for ActorEvent { entity: dead, .. } in deaths {
        let Ok(transform) = transforms.get(*dead) else { continue };
        let luck = actors.get(*hero)?.stat("luck").unwrap_or(0.0);
        let won = actors.roll_loot(*dead, *hero, &LootContext::new())?;
        for item in
            actors.roll_items(*dead, &won, &ItemContext::at_level(wave.0).with_luck(luck)?)??
        {
            commands.spawn(on_the_ground(item, transform.translation.xy()));
        }
        commands.entity(*dead).try_despawn();
    }
    Ok(())
}

fn find_in_reach(
    hero: Query<&Transform, With<Hero>>,
    drops: Query<(Entity, &Transform), With<Drop>>,
    mut in_reach: ResMut<InReach>,
) {
    let distance = |to: &Transform| Some(hero.single().ok()?.translation.distance(to.translation));
    let near =
        drops.iter().filter_map(|(drop, at)| Some((drop, distance(at).filter(|it| *it < REACH)?)));
    in_reach.0 = near.min_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(drop, _)| drop);
}

fn wear(
    keys: Res<ButtonInput<KeyCode>>,
    in_reach: Res<InReach>,
    drops: Query<(&Drop, &Transform)>,
    hero: Single<Entity, With<Hero>>,
    mut actors: ResMut<Actors>,
    mut commands: Commands,
) -> Result {
    let Some(entity) = in_reach.0.filter(|_| keys.just_pressed(KeyCode::KeyE)) else {
        return Ok(());
    };
    let (Drop(item), transform) = drops.get(entity)?;
    // Its tooltip says why it cannot be worn.
    let Ok(displaced) = actors.act(*hero)?.equip(item) else { return Ok(()) };
    commands.entity(entity).despawn();
    for item in displaced {
        commands.spawn(on_the_ground(item, transform.translation.xy()));
    }
    Ok(())
}

/// An edit of the pack can take an item off.
fn drop_returned(
    mut returned: MessageReader<ItemReturned>,
    transforms: Query<&Transform>,
    mut commands: Commands,
) {
    for ItemReturned { entity, item, .. } in returned.read() {
        let place = transforms.get(*entity).map_or(Vec2::ZERO, |it| it.translation.xy());
        commands.spawn(on_the_ground(item.clone(), place));
    }
}
