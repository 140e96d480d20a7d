//! The boxes of text. Each is there only while it has something to say.

use bevy::prelude::*;
use zoa_bevy::PackEvent;
use zoa_bevy::world::Actor;
use zoa_bevy::world::items::Item;

use super::hotbar::Slot;
use super::{HeroActor, PANEL, label, show};
use crate::drops::{Drop, InReach};
use crate::level_up::offers;
use crate::waves::Wave;

#[derive(Component, Clone, Copy)]
enum Panel {
    Sheet,
    Tooltip,
    Notice,
}

/// What is wrong with the pack as it was last saved.
#[derive(Resource, Default)]
struct PackFault(Option<String>);

pub fn plugin(app: &mut App) {
    app.init_resource::<PackFault>()
        .add_systems(Startup, spawn)
        .add_systems(Update, (note_faults, write));
}

fn spawn(mut commands: Commands) {
    for (panel, across, down) in [
        (Panel::Sheet, JustifyContent::End, AlignItems::Start),
        (Panel::Tooltip, JustifyContent::Center, AlignItems::End),
        (Panel::Notice, JustifyContent::Center, AlignItems::Center),
    ] {
        let window = Node {
            position_type: PositionType::Absolute,
            width: percent(100),
            height: percent(100),
            padding: UiRect { bottom: px(92), ..px(16).into() },
            justify_content: across,
            align_items: down,
            ..default()
        };
        let frame = Node { padding: px(12).into(), ..default() };
        commands.spawn((
            window,
            children![(frame, BackgroundColor(PANEL), children![(panel, label(15.0))])],
        ));
    }
}

fn note_faults(mut events: MessageReader<PackEvent>, mut fault: ResMut<PackFault>) {
    for event in events.read() {
        fault.0 = match event {
            PackEvent::Faulty(faults) => faults.first().map(ToString::to_string),
            _ => None,
        };
    }
}

fn write(
    hero: HeroActor,
    (wave, fault, in_reach): (Res<Wave>, Res<PackFault>, Res<InReach>),
    slots: Query<(&Slot, &Interaction)>,
    drops: Query<&Drop>,
    panels: Query<(&Panel, &mut Text, &ChildOf)>,
    mut frames: Query<&mut Visibility>,
) -> Result {
    let hovered = slots.iter().find(|(_, interaction)| **interaction != Interaction::None);
    let drop = in_reach.0.and_then(|drop| drops.get(drop).ok());
    for (panel, mut text, frame) in panels {
        let words = match (panel, hero.get()) {
            (Panel::Notice, _) if fault.0.is_some() => fault.0.clone(),
            (Panel::Notice, Some(hero)) => talents(hero),
            (Panel::Notice, None) if wave.0 > 0 => {
                Some(format!("You fell in wave {}. [R] Try again", wave.0))
            }
            (Panel::Sheet, Some(hero)) => Some(sheet(hero, &wave)),
            (Panel::Tooltip, Some(hero)) => match hovered {
                Some((slot, _)) => ability_tooltip(hero, *slot),
                None => drop.map(|Drop(item)| item_tooltip(hero, item)),
            },
            _ => None,
        };
        let visibility = if words.is_some() { Visibility::Inherited } else { Visibility::Hidden };
        frames.get_mut(frame.parent())?.set_if_neq(visibility);
        show(&mut text, words.unwrap_or_default());
    }
    Ok(())
}

fn sheet(hero: &Actor, wave: &Wave) -> String {
    let mut lines = vec![format!("Wave {}\n", wave.0)];
    for stat in ["power", "armor", "move_speed"] {
        lines.extend(hero.stat(stat).map(|value| format!("{stat} {value:.0}")));
    }
    for (place, item) in hero.equipment().iter() {
        lines.push(format!("{}: {}", place.slot, hero.rules().items().name(item)));
    }
    for condition in hero.conditions().iter() {
        let name = hero.rules().display_name(condition.condition());
        lines.push(format!("{name}, {:.1}", condition.time_left()));
    }
    lines.join("\n")
}

fn talents(hero: &Actor) -> Option<String> {
    let mut lines = vec!["You have gained a level. Choose a talent:".to_owned()];
    for (key, node) in (1..).zip(offers(hero)) {
        let rank = hero.progression().rank(node) + 1;
        let tooltip = hero.tooltip_at_rank(node, rank).unwrap_or_default();
        lines.push(format!("[{key}] {} {rank}: {tooltip}", hero.rules().display_name(node)));
    }
    (lines.len() > 1).then(|| lines.join("\n\n"))
}

fn ability_tooltip(hero: &Actor, slot: Slot) -> Option<String> {
    let ability = slot.ability(hero)?.id();
    let mut lines = vec![hero.rules().display_name(ability)];
    lines.extend(hero.tooltip(ability));
    for (resource, amount) in &hero.ability_numbers(ability)?.costs {
        lines.push(format!("Costs {amount:.0} {resource}."));
    }
    Some(lines.join("\n"))
}

fn item_tooltip(hero: &Actor, item: &Item) -> String {
    let items = hero.rules().items();
    let mut lines = vec![items.name(item), items.tooltip(item, hero), String::new()];
    match hero.check_equip(item) {
        Ok(comparison) => {
            lines.push("[E] Wear it".into());
            lines.extend(comparison.changes().map(ToString::to_string));
        }
        Err(why) => lines.push(why.to_string()),
    }
    lines.join("\n")
}
