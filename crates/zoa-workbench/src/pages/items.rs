//! Items: rolling them, their odds, and wearing them.

mod dress;
mod odds;
mod roll;

pub(super) use dress::dress;
use maud::{Markup, html};
pub(crate) use odds::OddsByLevel;
pub(super) use roll::roll;
use zoa_content::Section;
use zoa_world::Actor;
use zoa_world::items::{Item, ItemCatalog, ItemContext, RollQuality};

use super::lists;
use crate::ui::{self, Frame, Select};
use crate::visit::{Reply, Visit};

pub(super) fn list(visit: &Visit) -> Reply {
    let actions = html! {
        a.button href="/roll" { "Roll one" }
        a.button href="/dress" { "Dress a unit" }
        (ui::new_button(Section::Items))
    };
    let frame = Frame::new(visit, "Items").about("What can drop, and be worn.").actions(actions);
    frame.around(lists::by_keys(visit, Section::Items))
}

/// Of the parameters `level`, `rarity` and `luck`.
fn context(visit: &Visit, catalog: &ItemCatalog) -> ItemContext {
    let level = visit.number("level").map_or(catalog.highest_level(), |level| level as u32);
    let context = ItemContext::at_level(level);
    let context = context.clone().with_luck(visit.number("luck").unwrap_or(0.0)).unwrap_or(context);
    match catalog.rarities().get_key_value(visit.text("rarity")) {
        Some((rarity, _)) => context.with_rarity(rarity.clone()),
        None => context,
    }
}

fn rarity_picker(visit: &Visit, catalog: &ItemCatalog) -> Markup {
    let rarities = catalog.rarities().keys().map(|id| (id.as_str(), id.as_str()));
    Select::new("rarity", "Rarity", visit.text("rarity"))
        .of([("", "rolled")].into_iter().chain(rarities))
}

fn seed(visit: &Visit) -> u64 {
    visit.text("seed").parse().unwrap_or(0)
}

/// As a player would see it, and under each line where that comes from.
fn tooltip(item: &Item, catalog: &ItemCatalog, wearer: &Actor, foot: Markup) -> Markup {
    let texts = catalog.tooltips(item, wearer);
    let qualities = catalog.qualities(item);
    let parts = [None].into_iter().chain(item.affixes().iter().map(|affix| Some(affix.id())));
    // The more affixes that a rarity can have, the warmer its colour.
    let most = |id| catalog.rarities().get(id).map_or(0, |rarity| rarity.affixes.most());
    let grade = catalog
        .rarities()
        .keys()
        .filter(|other| most(*other) < item.rarity().map_or(0, most))
        .count();
    html! {
        article class={ "tooltip grade-" (grade.min(3)) } {
            h3 { (catalog.name(item)) }
            p.hint { @if let Some(rarity) = item.rarity() { (rarity) ", " } "level " (item.level()) }
            @for part in parts {
                @let text = texts.iter().find(|(of, _)| *of == part).map_or("", |(_, text)| text);
                @let rolls: Vec<_> = qualities.iter().filter(|it| it.roll.affix.as_ref() == part).collect();
                @if !text.is_empty() || !rolls.is_empty() || part.is_some() {
                    div.mod {
                        @for line in text.lines() { div { (line) } }
                        small {
                            @if let Some(affix) = part { (ui::id_link(Section::Affixes, affix.as_str())) " " }
                            (rolls.into_iter().map(roll_in_range).collect::<Vec<_>>().join(", "))
                        }
                    }
                }
            }
            div.actions { (foot) }
        }
    }
}

fn roll_in_range(RollQuality { roll, value, range, .. }: &RollQuality) -> String {
    let own = format!("{} {}", roll.name, ui::number(*value));
    if range.low == range.high {
        own
    } else {
        format!("{own} ({} to {})", ui::number(range.low), ui::number(range.high))
    }
}
