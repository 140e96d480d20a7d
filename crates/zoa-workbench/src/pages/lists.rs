//! Lists of definitions of any kind.

use indexmap::IndexMap;
use maud::{Markup, html};
use zoa_content::Section;
use zoa_content::editor::Definition;

use crate::charts::clipped;
use crate::ui::{self, Frame, Link, Listing, empty, noun, title, written};
use crate::visit::{Reply, Visit};

const MAX_COLUMNS: usize = 4;

pub(super) fn section(visit: &Visit) -> Reply {
    let Some(section) = visit.section() else { return super::not_found(visit) };
    Frame::new(visit, title(section))
        .actions(ui::new_button(section))
        .around(by_keys(visit, section))
}

/// With a column for each of the keys that its definitions have most often.
pub(super) fn by_keys(visit: &Visit, section: Section) -> Markup {
    let mut counts = IndexMap::<&str, usize>::new();
    for key in visit.definitions(section).flat_map(|it| it.keys.keys()).filter(|key| *key != "name")
    {
        *counts.entry(key).or_default() += 1;
    }
    let mut commonest = counts.clone();
    commonest.sort_by(|_, a, _, b| b.cmp(a));
    commonest.truncate(MAX_COLUMNS);
    let columns: Vec<_> =
        counts.keys().copied().filter(|key| commonest.contains_key(key)).collect();
    let has_others = counts.len() > columns.len();

    let labels: Vec<_> = columns.iter().map(|key| ui::label(key)).collect();
    let mut heading = vec!["Id"];
    heading.extend(
        labels.iter().map(String::as_str).chain(has_others.then_some("Other keys")).chain(["File"]),
    );
    of_section(visit, section, &heading, |it| {
        let others = it
            .keys
            .keys()
            .map(String::as_str)
            .filter(|key| *key != "name" && !columns.contains(key));
        html! {
            @for key in &columns {
                td { @for word in clipped(&written(it.keys.get(*key)), 90).split_whitespace() { (ui::id(word)) " " } }
            }
            @if has_others { td.hint { (others.collect::<Vec<_>>().join(", ")) } }
            td { (ui::place(visit, it.file(), Some(it.line))) }
        }
    })
}

/// A filter and a table, each of whose rows is an id and then these cells.
pub(super) fn of_section(
    visit: &Visit,
    section: Section,
    heading: &[&str],
    cells: impl Fn(&Definition) -> Markup,
) -> Markup {
    let is_wanted = |it: &&Definition| {
        visit.text("q").is_empty()
            || visit.matches(&[&it.id, &it.keys.to_string(), &ui::text_of(&cells(it))])
    };
    let row = |it: &&Definition| {
        html! {
            tr {
                th scope="row" { (ui::definition_link(visit, it)) small.name { (written(it.keys.get("name"))) } }
                (cells(it))
            }
        }
    };
    html! {
        @if visit.definitions(section).next().is_none() {
            (none_yet(section))
        } @else {
            (ui::filter(visit, "Filter by id, or by anything in it", &["luck", "flag"]))
            section.card.flush { (Listing::new(visit, visit.definitions(section).filter(is_wanted)).table(heading, row)) }
        }
    }
}

pub(super) fn none_yet(section: Section) -> Markup {
    let header = match section {
        Section::Nodes => "[trees.TREE.nodes.ID]".into(),
        _ => format!("[{section}.ID]"),
    };
    let body = html! {
        a href={ "/new/" (section.key()) } { "Make the first " (noun(section)) }
        ", or write " code { (header) } " in any file of the pack."
    };
    html! { section.card { (empty(&format!("No {} yet", title(section).to_lowercase()), body)) } }
}

struct Found<'a> {
    id: &'a str,
    kind: &'a str,
    name: String,
    link: Link,
    place: Option<(&'a str, usize)>,
}

pub(super) fn search(visit: &Visit) -> Reply {
    let mut found = Vec::new();
    for it in visit.editor.definitions() {
        let name = written(it.keys.get("name"));
        if visit.matches(&[&it.id, &name]) {
            let place = Some((it.file(), it.line));
            found.push(Found {
                id: &it.id,
                kind: noun(it.section),
                name,
                link: visit.link("edit", it),
                place,
            });
        }
    }
    if let Some(pack) = visit.editor.pack() {
        let unnamed = |id, kind, link, place| Found { id, kind, name: String::new(), link, place };
        let units = pack.rules().units();
        for id in units.iter().map(|unit| unit.id().as_str()) {
            found.extend(
                pack.sheet_of(id)
                    .map(|row| unnamed(id, "unit", Link::edit(Section::Units, id), Some(row))),
            );
        }
        for id in units.attributes().keys().map(|id| id.as_str()) {
            if visit.editor.definition(Section::Attributes, id).is_none() {
                found.push(unnamed(id, "column", Link::to("/attributes").with("q", id), None));
            }
        }
        for (id, kind) in super::loot::awards(pack.rules()) {
            found.push(unnamed(id, kind, Link::to("/drops").with("item", id), None));
        }
    }
    found.retain(|it| visit.matches(&[it.id, &it.name]));
    found.sort_by_key(|it| !it.id.eq_ignore_ascii_case(visit.text("q").trim()));
    let row = |it: &Found<'_>| {
        html! {
            tr {
                th scope="row" { a.id href=(it.link) { (ui::id(it.id)) } }
                td.pair { (it.kind) }
                td.wide { (it.name) }
                td { @if let Some((file, line)) = it.place { (ui::place(visit, file, Some(line))) } }
            }
        }
    };
    let table = Listing::new(visit, found).table(&["Id", "Kind", "Name", "File"], row);
    Frame::new(visit, "Search").around(html! {
        (ui::filter(visit, "Part of an id or a name", &[]))
        section.card.flush { (table) }
    })
}
