//! The page of one definition, of any kind.

use maud::{Markup, html};
use zoa_content::Section;

use super::editing::Editing;
use super::{abilities, loot, progression, units, wizard};
use crate::ui::{self, Frame, Link, card, fields, noun};
use crate::visit::{Reply, Visit};

pub(super) fn new(visit: &Visit) -> Reply {
    match visit.section().filter(|section| *section != Section::Nodes) {
        Some(section) => show(Editing::new(visit, section, None)),
        None => super::not_found(visit),
    }
}

pub(super) fn page(visit: &Visit) -> Reply {
    let Some(section) = visit.section() else { return super::not_found(visit) };
    match visit.editor.definition(section, visit.text("id")) {
        // A form that comes back for what has since been deleted still holds someone's work.
        None if !visit.is_post => {
            units::from_sheet(visit, section).unwrap_or_else(|| super::not_found(visit))
        }
        definition => show(Editing::new(visit, section, definition)),
    }
}

fn show(mut editing: Editing<'_>) -> Reply {
    if let Some(reply) = editing.submit() {
        return reply;
    }
    let (visit, form, section) = (editing.visit, &editing.form, editing.form.section());
    let titles = match section {
        Section::Abilities => wizard::titles_in_order(form),
        _ => fields::titles(form),
    };
    let mut others = fields::under(form, None);
    // Each of these has a card of its own.
    others.retain(|field| !["entries", "attributes"].contains(&field.name.as_str()));
    let is_grouped = form.root().fields().iter().any(|field| field.is_shown);
    let body = html! {
        @if section == Section::Abilities { (abilities::phase_bar(&editing)) }
        div.split.even[section == Section::Loot] {
            div {
                @if editing.definition.is_none() { section.card { div.fields { (editing.id_field()) } } }
                @if !others.is_empty() { (card(if is_grouped { "Other keys" } else { "Keys" }, fields::grid(&others))) }
                @if section == Section::Loot { (loot::entries(form)) }
                @if section == Section::Units { (units::attributes(&editing)) }
                @for title in titles { (fields::group(form, title)) }
            }
            div {
                @if section == Section::Loot { (loot::odds(&editing)) }
                @if section == Section::Tracks { (progression::preview(&editing)) }
                (aside(&editing))
            }
        }
        div.bar {
            button.primary #save name="do" value="save" { "Save" }
            button name="do" value="check" { "Validate" }
            span #state .hint data-swap { @if form.root().has_error() { "Has errors" } @else if form.is_changed() { "Not saved yet" } @else { "As in the file" } }
        }
    };
    let frame = match editing.definition {
        None => Frame::new(visit, format!("New {}", noun(section))),
        Some(it) => Frame::new(visit, &it.id)
            .about(ui::place(visit, it.file(), Some(it.line)))
            .actions(html! {
                // A copy of a tree would define each of its nodes twice.
                @if section == Section::Trees {
                    a.button href=(Link::to("/tree").with("id", &it.id)) { "Show the graph" }
                } @else {
                    a.button href=(Link::action("duplicate", section, &it.id)) { "Duplicate" }
                }
                a.button.danger href=(Link::action("delete", section, &it.id)) { "Delete" }
            }),
    };
    editing.reply(frame.under(section), editing.wrap("save", body))
}

fn aside(editing: &Editing<'_>) -> Markup {
    const LINES: usize = 60;
    let text = editing.text().map(|text| {
        text.lines()
            .take(LINES)
            .chain((text.lines().count() > LINES).then_some("…"))
            .collect::<Vec<_>>()
            .join("\n")
    });
    html! {
        @if let Some(definition) = editing.definition {
            (card("Used by", ui::references(editing.visit, definition).unwrap_or(html! { p.hint { "Nothing else in the pack names it." } })))
        }
        (card("In the file", html! {
            div #text data-swap {
                @match (text, &editing.draft) {
                    (Some(text), _) => pre tabindex="0" { (text) },
                    (_, Err(why)) => p.hint { (ui::prose(&why.to_string())) },
                    _ => {},
                }
            }
        }))
    }
}
