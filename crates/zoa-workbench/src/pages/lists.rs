//! Lists of definitions of any kind.

use maud::{Markup, html};
use zoa_content::Section;
use zoa_content::editor::Definition;

use crate::charts::clipped;
use crate::ui::{self, Frame, Link, Listing, empty, noun, title, written};
use crate::visit::{Reply, Visit};

pub(super) fn section(visit: &Visit) -> Reply {
    let Some(section) = visit.section() else { return super::not_found(visit) };
    let table = of_section(visit, section, &["Id", "Keys", "File"], |it| {
        html! {
            td.wide { @for (key, value) in it.keys.iter().filter(|(key, _)| *key != "name").take(6) { span.pair { small { (key) } " " (clipped(&value.to_string(), 70)) } " " } }
            td { (ui::place(visit, it.file(), Some(it.line))) }
        }
    });
    let frame = Frame::new(visit, title(section));
    if section == Section::Nodes {
        frame.around(table)
    } else {
        frame.actions(ui::new_button(section)).around(table)
    }
}

/// A filter and a table, each of whose rows is an id and then these cells.
pub(super) fn of_section(
    visit: &Visit,
    section: Section,
    heading: &[&str],
    cells: impl Fn(&Definition) -> Markup,
) -> Markup {
    let is_wanted = |it: &&Definition| {
        visit.text("q").is_empty() || visit.matches(&[&it.id, &it.keys.to_string()])
    };
    let row = |it: &&Definition| {
        html! {
           tr { th scope="row" { (ui::definition_link(visit, it)) small.name { (written(it.keys.get("name"))) } } (cells(it)) }
        }
    };
    html! {
        (deleted(visit))
        @if visit.definitions(section).next().is_none() {
            (none_yet(section))
        } @else {
            (ui::filter(visit, "Filter by id, or by anything in it", &[]))
            section.card.flush { (Listing::new(visit, visit.definitions(section).filter(is_wanted)).table(heading, row)) }
        }
    }
}

/// For a list that a deletion has led back to.
pub(super) fn deleted(visit: &Visit) -> Markup {
    html! { @if let Some(id) = visit.typed.get("deleted") { (ui::notice("good", html! { "Deleted " code { (id) } "." })) } }
}

pub(super) fn none_yet(section: Section) -> Markup {
    let body = match section {
        Section::Nodes => {
            html! { "Write them under " code { "[trees.ID.nodes]" } " in any file of the pack." }
        }
        _ => {
            html! { a href={ "/new/" (section.key()) } { "Make the first " (noun(section)) } ", or write " code { "[" (section.key()) ".ID]" } " in any file of the pack." }
        }
    };
    html! { section.card { (empty(&format!("No {} yet", title(section).to_lowercase()), body)) } }
}

pub(super) fn search(visit: &Visit) -> Reply {
    let mut found = Vec::new();
    for it in visit.editor.definitions() {
        let name = written(it.keys.get("name"));
        found.push((
            it.id.as_str(),
            noun(it.section),
            name,
            Link::edit(it.section, &it.id),
            Some((it.file(), it.line)),
        ));
    }
    if let Some(pack) = visit.editor.pack() {
        for id in pack.rules().units().iter().map(|unit| unit.id().as_str()) {
            found.extend(
                pack.sheet_of(id).map(|row| {
                    (id, "unit", String::new(), Link::edit(Section::Units, id), Some(row))
                }),
            );
        }
        for (id, kind) in super::loot::awards(pack.rules()) {
            found.push((id, kind, String::new(), Link::to("/drops").with("item", id), None));
        }
    }
    found.retain(|(id, _, name, ..)| visit.matches(&[id, name]));
    found.sort_by_key(|(id, ..)| !id.eq_ignore_ascii_case(visit.text("q").trim()));
    let table = Listing::new(visit, found).table(&["Id", "Kind", "Name", "File"], |(id, kind, name, link, place)| html! {
        tr { th scope="row" { a.id href=(link) { (id) } } td { (kind) } td.wide { (name) } td { @if let Some((file, line)) = place { (ui::place(visit, file, Some(*line))) } } }
    });
    Frame::new(visit, "Search").around(html! { (ui::filter(visit, "Part of an id or a name", &[])) section.card.flush { (table) } })
}
