//! Health, mana and experience.

use bevy::prelude::*;
use zoa_bevy::world::Actor;

use super::{HeroActor, PANEL, label, show};

#[derive(Component, Clone, Copy)]
enum Bar {
    Pool(&'static str),
    Experience,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, fill);
}

fn spawn(mut commands: Commands) {
    let bar = |bar: Bar, color: Color| {
        let fill =
            Node { position_type: PositionType::Absolute, height: percent(100), ..default() };
        let words = Node { margin: UiRect::left(px(8)), ..default() };
        (
            Node { width: px(260), height: px(22), align_items: AlignItems::Center, ..default() },
            BackgroundColor(PANEL),
            children![(bar, fill, BackgroundColor(color)), (bar, words, label(14.0))],
        )
    };
    commands.spawn((
        Node {
            margin: px(16).into(),
            flex_direction: FlexDirection::Column,
            row_gap: px(4),
            ..default()
        },
        children![
            bar(Bar::Pool("health"), Color::srgb(0.7, 0.2, 0.22)),
            bar(Bar::Pool("mana"), Color::srgb(0.2, 0.35, 0.75)),
            bar(Bar::Experience, Color::srgb(0.55, 0.45, 0.12)),
        ],
    ));
}

fn fill(hero: HeroActor, parts: Query<(&Bar, &mut Node, Option<&mut Text>)>) {
    for (bar, mut node, text) in parts {
        let (fraction, words) = hero.get().and_then(|hero| bar.read(hero)).unwrap_or_default();
        match text {
            Some(mut text) => show(&mut text, words),
            None => node.width = percent(fraction * 100.0),
        }
    }
}

impl Bar {
    fn read(self, hero: &Actor) -> Option<(f64, String)> {
        match self {
            Self::Pool(id) => {
                let pool = hero.resource(id)?;
                Some((pool.fraction(), format!("{id} {:.0} / {:.0}", pool.value, pool.max)))
            }
            Self::Experience => {
                let standing = hero.progression().standing("hero")?;
                Some((standing.fraction(), format!("level {}", standing.level)))
            }
        }
    }
}
