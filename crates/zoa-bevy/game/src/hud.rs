//! What is drawn over the arena. All of it is read from the hero's actor in each frame.

mod bars;
mod hotbar;
mod panels;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use zoa_bevy::Actors;
use zoa_bevy::world::Actor;

use crate::hero::Hero;

const PANEL: Color = Color::srgba(0.04, 0.04, 0.06, 0.9);

pub fn plugin(app: &mut App) {
    app.add_plugins((bars::plugin, hotbar::plugin, panels::plugin));
}

#[derive(SystemParam)]
struct HeroActor<'w, 's> {
    actors: Res<'w, Actors>,
    hero: Query<'w, 's, Entity, With<Hero>>,
}

impl HeroActor<'_, '_> {
    /// `None` before the pack has loaded, and after the hero has died.
    fn get(&self) -> Option<&Actor> {
        self.actors.get(self.hero.single().ok()?).ok()
    }
}

fn label(size: f32) -> impl Bundle {
    (Text::default(), TextFont::from_font_size(size))
}

/// Only a text that differs is laid out again.
fn show(text: &mut Mut<Text>, words: String) {
    text.set_if_neq(Text(words));
}
