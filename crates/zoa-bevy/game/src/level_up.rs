//! The game waits while the hero has a talent to choose.

use bevy::prelude::*;
use zoa_bevy::Actors;
use zoa_bevy::world::Actor;
use zoa_bevy::world::progression::NodeId;

use crate::hero::Hero;

const KEYS: [KeyCode; 6] = [
    KeyCode::Digit1,
    KeyCode::Digit2,
    KeyCode::Digit3,
    KeyCode::Digit4,
    KeyCode::Digit5,
    KeyCode::Digit6,
];

pub fn plugin(app: &mut App) {
    app.add_systems(Update, choose);
}

/// The nodes that it could buy now, one for each key.
pub fn offers(hero: &Actor) -> impl Iterator<Item = &NodeId> {
    let nodes = hero.rules().progression().node_ids();
    nodes.filter(|node| hero.progression().check_buy(node).is_ok()).take(KEYS.len())
}

fn choose(
    keys: Res<ButtonInput<KeyCode>>,
    hero: Query<Entity, With<Hero>>,
    mut actors: ResMut<Actors>,
    mut time: ResMut<Time<Virtual>>,
) -> Result {
    let hero = hero.single().ok();
    let actor = hero.and_then(|hero| actors.get(hero).ok());
    let offers: Vec<_> = actor.into_iter().flat_map(offers).cloned().collect();
    if offers.is_empty() {
        time.unpause();
    } else {
        time.pause();
    }
    let chosen = offers.into_iter().zip(KEYS).find(|(_, key)| keys.just_pressed(*key));
    if let Some(((node, _), hero)) = chosen.zip(hero) {
        actors.act(hero)?.buy(node)?;
    }
    Ok(())
}
