//! The list of loot tables, and the entries of one.

mod drops;
mod odds;

use std::collections::BTreeMap;

pub(super) use drops::drops;
use maud::{Markup, html};
pub(super) use odds::odds;
use zoa_content::Section;
use zoa_content::editor::{Input, Typed};
use zoa_world::Rules;
use zoa_world::loot::{LootContext, LootEntryKind};

use crate::ui::fields::Fields;
use crate::ui::{self, Frame, Link, card, written};
use crate::visit::{Reply, Visit};

pub(super) fn list(visit: &Visit) -> Reply {
    const NAMED: usize = 3;
    let heading = ["Id", "Mode", ">Rolls", ">Entries", "Gives"];
    let table = super::lists::of_section(visit, Section::Loot, &heading, |it| {
        let entries = ui::rows(it, "entries");
        let award = |entry: &'_ zoa_content::editor::Value| {
            ["item", "currency", "table"]
                .iter()
                .find_map(|key| entry.get(key)?.as_str())
                .map(String::from)
        };
        let names: Vec<_> = entries.iter().filter_map(award).collect();
        html! {
            td { @if it.keys.contains_key("mode") { (written(it.keys.get("mode"))) } @else { span.hint { "weighted" } } }
            td.number { (written(it.keys.get("rolls")).replace(", ", "–")) }
            td.number { (entries.len()) }
            td.hint {
                @for (position, name) in names.iter().take(NAMED).enumerate() { @if position > 0 { ", " } (ui::id(name)) }
                @if names.len() > NAMED { " and " (names.len() - NAMED) " more" }
            }
        }
    });
    let actions = html! {
        a.button href=(visit.with_luck(Link::to("/drops"))) { "Where does an item drop?" }
        (ui::new_button(Section::Loot))
    };
    Frame::new(visit, "Loot")
        .about("Open a table to see its exact odds, and to move them.")
        .actions(actions)
        .around(table)
}

/// Every item and currency, with which it is.
pub(super) fn awards(rules: &Rules) -> BTreeMap<&str, &'static str> {
    let entries = rules.loot().tables().flat_map(|table| &table.definition().entries);
    let awards = entries.filter_map(|entry| match &entry.kind {
        LootEntryKind::Item(id) => Some((&**id, "item")),
        LootEntryKind::Currency(id) => Some((&**id, "currency")),
        _ => None,
    });
    awards.collect()
}

fn share_key(mode: &str) -> &'static str {
    if ["independent", "first"].contains(&mode.to_lowercase().as_str()) {
        "chance"
    } else {
        "weight"
    }
}

/// With no weight or chance, so that adding it moves no odds.
pub(super) fn start_entry(typed: &mut Typed, row: &str) {
    typed.set(format!("{row}.{}", share_key(typed.get("mode").unwrap_or_default())), "0");
}

pub(super) fn entries(fields: &Fields<'_>) -> Markup {
    let share = share_key(fields.form.field("mode").map_or("", |mode| mode.text()));
    let Some(list) = fields.form.field("entries") else { return html! {} };
    let Input::Rows(rows) = &list.input else { return html! {} };
    card("Entries", fields.rows(list, rows, &[share]))
}

fn context(visit: &Visit, rules: &Rules) -> LootContext {
    let context = rules.loot_context(visit.typed.get_all("flag"));
    context.clone().with_luck(visit.number("luck").unwrap_or(0.0)).unwrap_or(context)
}

/// A flag that is set stays in sight, even where it does nothing.
fn context_controls<'a>(visit: &'a Visit, flags: impl IntoIterator<Item = &'a str>) -> Markup {
    let is_set = |flag: &str| visit.typed.get_all("flag").any(|it| it == flag);
    let flags: indexmap::IndexSet<_> =
        flags.into_iter().chain(visit.typed.get_all("flag")).collect();
    html! {
        div.context data-view {
            (ui::luck_slider(visit))
            div.boxes #flags data-swap role="group" aria-label="Flags" {
                @for flag in flags {
                    label id={ "flag-" (flag) } {
                        input type="checkbox" name="flag" value=(flag) checked[is_set(flag)]; (flag)
                    }
                }
            }
        }
    }
}

fn table_link(visit: &Visit, id: &str) -> Markup {
    html! { a.id href=(visit.with_luck(Link::edit(Section::Loot, id))) { (ui::id(id)) } }
}

fn award_link(visit: &Visit, id: &str) -> Markup {
    html! { a.id href=(visit.with_luck(Link::to("/drops").with("item", id))) { (ui::id(id)) } }
}
