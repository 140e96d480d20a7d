//! The page of one definition, of any kind.

use maud::{Markup, html};
use zoa_content::Section;
use zoa_content::editor::Definition;

use super::editing::Editing;
use super::{abilities, loot, progression, units, wizard};
use crate::figures::counted;
use crate::ui::{self, Frame, Link, card, noun};
use crate::visit::{Reply, Visit};

pub(super) fn new(visit: &Visit) -> Reply {
    let has_tree = visit.editor.definition(Section::Trees, visit.text("tree")).is_some();
    match visit.section() {
        Some(Section::Nodes) if !has_tree && !visit.is_post => progression::choose_tree(visit),
        Some(section) => show(Editing::new(visit, section, None)),
        None => super::not_found(visit),
    }
}

pub(super) fn page(visit: &Visit) -> Reply {
    let Some(section) = visit.section() else { return super::not_found(visit) };
    match visit.definition("id") {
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
    let (visit, section) = (editing.visit, editing.form.section());
    let has_figures = matches!(section, Section::Loot | Section::Tracks);
    let body = html! {
        @if section == Section::Abilities { (abilities::phase_bar(&editing)) }
        div #columns .split.even[has_figures] {
            div { (cards(&editing)) }
            div {
                @if section == Section::Loot { (loot::odds(&editing)) }
                @if section == Section::Tracks { (progression::preview(&editing)) }
                @if section == Section::Trees { (progression::nodes_of(&editing)) }
                (aside(&editing))
            }
        }
        div.bar {
            button.primary #save name="do" value="save" { "Save" }
            button #check name="do" value="check" { "Validate" }
            (editing.state())
            (editing.unit_pickers())
        }
    };
    let frame = match (editing.definition, visit.text("tree")) {
        (None, "") => Frame::new(visit, format!("New {}", noun(section))),
        (None, tree) => Frame::new(visit, format!("New node of {tree}")),
        (Some(it), _) => {
            Frame::new(visit, &it.id).about(whereabouts(visit, it)).actions(actions(visit, it))
        }
    };
    editing.reply(frame.under(section), editing.wrap("save", body))
}

fn cards(editing: &Editing<'_>) -> Markup {
    let (fields, section) = (editing.fields(), editing.form.section());
    let titles = match section {
        Section::Abilities => wizard::titles_in_order(&fields),
        _ => fields.titles(),
    };
    let mut others = fields.under(None);
    // Each of these has a card of its own.
    others.retain(|field| !["entries", "attributes"].contains(&field.name.as_str()));
    let are_unknown = others.iter().all(|field| field.meant_key.is_some());
    let (before, after) = titles.split_at(usize::from(section == Section::Loot).min(titles.len()));
    html! {
        @if editing.definition.is_none() { section.card { div.fields { (editing.id_field()) } } }
        @if !others.is_empty() { (card(if are_unknown { "Unknown keys" } else { "Keys" }, fields.grid(&others))) }
        @for title in before { (fields.group(title)) }
        @if section == Section::Loot { (loot::entries(&fields)) }
        @if section == Section::Units { (units::attributes(editing)) }
        @for title in after { (fields.group(title)) }
    }
}

fn whereabouts(visit: &Visit, definition: &Definition) -> Markup {
    let file = Link::to("/file")
        .with("name", visit.short(definition.file()))
        .with("line", definition.line);
    html! {
        a href=(file) title="Open the file as text" { (ui::place(visit, definition.file(), Some(definition.line))) }
        @if let Some(tree) = definition.tree() { ", in the tree " (ui::id_link(Section::Trees, tree)) }
    }
}

fn actions(visit: &Visit, it: &Definition) -> Markup {
    let graph = |tree: &str| Link::to("/tree").with("id", tree);
    html! {
        @match (it.section, it.tree()) {
            (Section::Trees, _) => a.button href=(graph(&it.id)) { "Show the graph" },
            (_, Some(tree)) => a.button href=(graph(tree).with("node", &it.id)) { "Show in the graph" },
            (Section::Items, _) => a.button href=(Link::to("/roll").with("item", &it.id)) { "Roll it" },
            (Section::Units, _) if visit.definitions(Section::Items).next().is_some() => {
                a.button href=(Link::to("/dress").with("unit", &it.id)) { "Dress it" }
            },
            _ => {},
        }
        a.button href=(visit.link("rename", it)) { "Rename" }
        // A copy of a tree would define each of its nodes twice.
        @if it.section != Section::Trees { a.button href=(visit.link("duplicate", it)) { "Duplicate" } }
        a.button.danger href=(visit.link("delete", it)) { "Delete" }
    }
}

fn aside(editing: &Editing<'_>) -> Markup {
    const LINES: usize = 200;
    let text = editing.text();
    let lines: Vec<_> = text.iter().flat_map(|text| text.lines()).collect();
    let (shown, more) = lines.split_at(LINES.min(lines.len()));
    html! {
        @if let Some(definition) = editing.definition {
            @let nothing = html! { p.hint { "Nothing else in the pack names it." } };
            @let found = editing.visit.editor.references(definition);
            (card("Used by", ui::references(editing.visit, definition, &found).unwrap_or(nothing)))
        }
        (card("In the file", html! {
            div #text data-swap {
                @match &editing.draft {
                    Ok(_) => pre tabindex="0" { (shown.join("\n")) },
                    Err(why) => p.hint { (ui::prose(&why.to_string())) },
                }
                @if !more.is_empty() { p.hint { "And " (counted(more.len(), "more line", "more lines")) "." } }
            }
        }))
    }
}
