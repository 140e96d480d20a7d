//! The table of all units, and the list of their attributes.

mod form;
mod order;

pub(super) use form::{attributes, from_sheet, start_attribute};
use maud::{Markup, html};
use zoa_content::Section;
use zoa_world::units::{Attribute, AttributeId, UnitCatalog, UnitData, Value};

use super::lists;
use crate::figures::counted;
use crate::ui::{self, Frame, Link, Listing};
use crate::visit::{Reply, Visit};

const MAX_COLUMNS: usize = 300;

pub(super) fn list(visit: &Visit) -> Reply {
    let actions =
        html! { a.button href="/attributes" { "Attributes" } (ui::new_button(Section::Units)) };
    let frame =
        Frame::new(visit, "Units").about("Choose a heading to sort by it.").actions(actions);
    let catalog =
        visit.rules().map(|rules| rules.units()).filter(|catalog| catalog.iter().len() > 0);
    let Some(catalog) = catalog else {
        return frame.around(html! {
            @if visit.rules().is_none() { section.card { (ui::needs_rules(visit, "The table of all units")) } }
            @if visit.rules().is_some() || visit.definitions(Section::Units).next().is_some() {
                (lists::by_keys(visit, Section::Units))
            }
        });
    };
    let listing = Listing::new(visit, sorted(visit, catalog));
    let wanted = visit.text("columns").trim().to_lowercase();
    let is_wanted = |(id, _): &(&AttributeId, _)| {
        let is_used = listing.shown().iter().any(|unit| unit.get(*id).is_some());
        is_used
            && [id.to_string(), heading_of(id)].iter().any(|it| it.to_lowercase().contains(&wanted))
    };
    let columns: Vec<_> = catalog.attributes().iter().filter(is_wanted).collect();
    let (columns, left_out) = columns.split_at(MAX_COLUMNS.min(columns.len()));
    frame.around(html! {
        form.line.filters action="/units" data-live role="search" {
            (ui::hidden(visit, &["sort", "order"]))
            input #q type="search" name="q" value=(visit.text("q")) data-resets="page"
                placeholder="Filter by id, or by any value" aria-label="Filter by id, or by any value";
            input #only-columns type="search" name="columns" value=(visit.text("columns"))
                placeholder="Only columns with" aria-label="Only columns with";
            button.offscreen tabindex="-1" { "Filter" }
        }
        @if !left_out.is_empty() {
            (ui::notice("warning", html! {
                (counted(left_out.len(), "more column is", "more columns are")) " not shown. Type a part of a name to see it."
            }))
        }
        section.card.flush #table { (listing.around(table(visit, listing.shown(), columns))) }
    })
}

fn sorted<'a>(visit: &Visit, catalog: &'a UnitCatalog) -> Vec<&'a UnitData> {
    let is_wanted = |unit: &&UnitData| {
        let values = unit.attributes().map(|it| shown(it.value)).collect::<Vec<_>>().join(" ");
        visit.matches(&[unit.id().as_str(), &values])
    };
    let mut units: Vec<_> =
        catalog.iter().filter(|it| visit.text("q").is_empty() || is_wanted(it)).collect();
    let column = visit.text("sort");
    let key = |unit: &&UnitData| match column {
        "" => Some(order::Key::of_text(unit.id().as_str())),
        _ => unit.get(column).map(order::Key::of),
    };
    // Those with no value come last, either way.
    units.sort_by_cached_key(|unit| order::Key::of_text(unit.id().as_str()));
    if visit.text("order") == "falling" {
        units.sort_by_cached_key(|unit| std::cmp::Reverse(key(unit)));
    } else {
        units.sort_by_cached_key(|unit| (key(unit).is_none(), key(unit)));
    }
    units
}

fn table(visit: &Visit, units: &[&UnitData], columns: &[(&AttributeId, &Attribute)]) -> Markup {
    let (sort, is_falling) = (visit.text("sort"), visit.text("order") == "falling");
    let heading = |id: &str, name: &str, about: &str| {
        let order = if sort == id && !is_falling { "falling" } else { "rising" };
        let to =
            visit.here_without(&["sort", "order", "page"]).with("sort", id).with("order", order);
        let order = (sort == id).then_some(if is_falling { "descending" } else { "ascending" });
        html! {
            th.number[!id.is_empty()] scope="col" aria-sort=[order] { a data-follow href=(to) title=(about) { (name) } }
        }
    };
    html! {
        div.scroll.sheet #sheet tabindex="0" { table {
            thead { tr {
                (heading("", "Unit", ""))
                @for (id, attribute) in columns { (heading(id.as_str(), &heading_of(id), &attribute.about)) }
            } }
            tbody { @for unit in units { tr {
                th scope="row" { a.id href=(Link::edit(Section::Units, unit.id().as_str())) { (unit.id()) } }
                @for (id, _) in columns { td.number { @if let Some(value) = unit.get(*id) { (shown(value)) } } }
            } } }
        } }
    }
}

fn heading_of(id: &AttributeId) -> String {
    id.as_str().replace('_', " ")
}

fn shown(value: &Value) -> String {
    value.as_text().map_or_else(|| value.to_string(), String::from)
}

/// Those that are declared, and the columns of sheets that are not.
pub(super) fn attribute_list(visit: &Visit) -> Reply {
    let frame = Frame::new(visit, "Attributes")
        .about("What units can have.")
        .actions(ui::new_button(Section::Attributes));
    let Some(catalog) = visit.rules().map(|rules| rules.units()) else {
        return frame.around(html! {
            section.card { (ui::needs_rules(visit, "The columns of sheets")) }
            @if visit.definitions(Section::Attributes).next().is_some() { (lists::by_keys(visit, Section::Attributes)) }
        });
    };
    if catalog.attributes().is_empty() {
        return frame.around(lists::none_yet(Section::Attributes));
    }
    let row = |(id, attribute): &(&AttributeId, &Attribute)| {
        let definition = visit.editor.definition(Section::Attributes, id.as_str());
        let declare =
            Link::action("new", Section::Attributes, id.as_str()).with("type", attribute.data_type);
        html! {
            tr {
                th scope="row" {
                    @match definition { Some(it) => (ui::definition_link(visit, it)), None => span.id { (id) } }
                }
                td.wide { (form::tooltip(Some(attribute))) }
                td.number { (catalog.iter().filter(|unit| unit.get(*id).is_some()).count()) }
                td.pair {
                    @match definition {
                        Some(it) => (ui::place(visit, it.file(), Some(it.line))),
                        None => { small { "a column of a sheet " } a.button href=(declare) { "Declare it" } },
                    }
                }
            }
        }
    };
    let is_wanted = |it: &_| visit.text("q").is_empty() || visit.matches(&[&ui::text_of(&row(it))]);
    let listing = Listing::new(visit, catalog.attributes().iter().filter(is_wanted));
    frame.around(html! {
        (ui::filter(visit, "Filter by id, or by anything in it", &[]))
        section.card.flush { (listing.table(&["Id", "Meaning", ">Units", "From"], row)) }
    })
}
