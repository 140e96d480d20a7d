//! The hero's abilities, with their cooldowns.

use bevy::prelude::*;
use zoa_bevy::world::Actor;
use zoa_bevy::world::abilities::{AbilityInstance, AbilityPhase};

use super::{HeroActor, PANEL, label, show};
use crate::hero::{KEYS, keyed_abilities};

/// The position of an ability among the hero's.
#[derive(Component, Clone, Copy)]
pub struct Slot(usize);

/// The shade that shrinks as an ability cools down.
#[derive(Component)]
struct Sweep;

const SLOTS: usize = 6;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, (show_slots, sweep, name));
}

impl Slot {
    pub fn ability(self, hero: &Actor) -> Option<&AbilityInstance> {
        hero.abilities().iter().nth(self.0)
    }
}

fn spawn(mut commands: Commands) {
    let at_the_bottom = Node {
        position_type: PositionType::Absolute,
        bottom: px(0),
        width: percent(100),
        ..default()
    };
    let centred = Node {
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..default()
    };
    let row = Node {
        bottom: px(16),
        column_gap: px(8),
        justify_content: JustifyContent::Center,
        ..at_the_bottom.clone()
    };
    commands.spawn(row).with_children(|row| {
        for slot in (0..SLOTS).map(Slot) {
            row.spawn((
                slot,
                Button,
                Node { width: px(112), height: px(64), ..centred.clone() },
                BackgroundColor(PANEL),
                children![
                    (
                        slot,
                        Sweep,
                        at_the_bottom.clone(),
                        BackgroundColor(Color::BLACK.with_alpha(0.7))
                    ),
                    (slot, label(14.0), TextLayout::justify(Justify::Center)),
                ],
            ));
        }
    });
}

fn show_slots(
    hero: HeroActor,
    slots: Query<(&Slot, &mut Node, &mut BackgroundColor), With<Button>>,
) {
    for (slot, mut node, mut color) in slots {
        let shown = hero.get().and_then(|hero| Some((hero, slot.ability(hero)?)));
        node.display = if shown.is_some() { Display::Flex } else { Display::None };
        let Some((hero, ability)) = shown else { continue };
        let lacks_mana = hero.check_activate(ability.id()).is_err_and(|why| why.reason() == "cost");
        color.0 =
            if lacks_mana { Color::srgb(0.3, 0.15, 0.2) } else { Color::srgb(0.2, 0.3, 0.45) };
    }
}

fn sweep(hero: HeroActor, sweeps: Query<(&Slot, &mut Node), With<Sweep>>) {
    for (slot, mut node) in sweeps {
        let Some(ability) = hero.get().and_then(|hero| slot.ability(hero)) else { continue };
        let left = if ability.phase() == AbilityPhase::Cooldown {
            1.0 - ability.progress()
        } else {
            f64::from(ability.charges() == 0)
        };
        node.height = percent(left * 100.0);
    }
}

fn name(hero: HeroActor, labels: Query<(&Slot, &mut Text)>) {
    let Some(hero) = hero.get() else { return };
    for (slot, mut text) in labels {
        let Some(ability) = slot.ability(hero) else { continue };
        let key = keyed_abilities(hero).zip(KEYS).find(|(id, _)| *id == ability.id());
        let key = key.map_or("auto", |(_, (_, key))| key);
        let wait = hero.ready_at(ability.id()).map_or(0.0, |at| (at - hero.now()).as_secs());
        let state = if wait > 0.0 {
            format!("{wait:.1} s")
        } else if ability.max_charges() > 1 {
            let charges = ability.charges();
            format!("{charges} {}", if charges == 1 { "use" } else { "uses" })
        } else {
            "ready".into()
        };
        show(&mut text, format!("[{key}]\n{}\n{state}", ability.definition().display_name()));
    }
}
