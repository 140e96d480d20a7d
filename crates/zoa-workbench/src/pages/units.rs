use std::cmp::Ordering;

use maud::{Markup, html};
use zoa_content::Section;
use zoa_content::editor::{Input, Typed};
use zoa_world::units::{Attribute, UnitData, Value};

use super::editing::Editing;
use crate::ui::fields;
use crate::ui::{self, Frame, Link, Listing, card};
use crate::visit::{Reply, Visit};

const MAX_COLUMNS: usize = 100;

pub(super) fn list(visit: &Visit) -> Reply {
    let actions =
        html! { a.button href="/attributes" { "Attributes" } (ui::new_button(Section::Units)) };
    let frame =
        Frame::new(visit, "Units").about("Choose a heading to sort by it.").actions(actions);
    let Some(catalog) =
        visit.rules().map(|rules| rules.units()).filter(|catalog| catalog.iter().len() > 0)
    else {
        let written = super::lists::of_section(
            visit,
            Section::Units,
            &["Id", "File"],
            |it| html! { td.wide { (ui::place(visit, it.file(), Some(it.line))) } },
        );
        return frame.around(html! {
            @if visit.rules().is_none() { section.card { (ui::needs_rules("The table of all units")) } }
            @if visit.rules().is_some() || visit.definitions(Section::Units).next().is_some() { (written) }
        });
    };
    let (sort, is_falling) = (visit.text("sort"), visit.text("order") == "falling");
    let texts = |unit: &UnitData| {
        unit.attributes()
            .filter(|it| it.value.as_number().is_none())
            .map(|it| it.value.to_string())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let mut units: Vec<_> = catalog
        .iter()
        .filter(|unit| {
            visit.text("q").is_empty() || visit.matches(&[unit.id().as_str(), &texts(unit)])
        })
        .collect();
    units.sort_by(|a, b| match (a.get(sort), b.get(sort)) {
        (Some(a), Some(b)) if is_falling => compare(b, a),
        (Some(a), Some(b)) => compare(a, b),
        (None, None) if is_falling => b.id().cmp(a.id()),
        (a, b) => b.is_some().cmp(&a.is_some()),
    });
    let listing = Listing::new(visit, units);
    let is_used = |(id, _): &(_, _)| listing.shown().iter().any(|unit| unit.get(id).is_some());
    let columns: Vec<_> = catalog.attributes().iter().filter(is_used).take(MAX_COLUMNS).collect();
    let heading = |id: &str, name: &str, about: &str| {
        let to = Link::to("/units")
            .with("q", visit.text("q"))
            .with("sort", id)
            .with("order", if sort == id && !is_falling { "falling" } else { "rising" });
        let order = (sort == id).then_some(if is_falling { "descending" } else { "ascending" });
        html! { th.number[!id.is_empty()] scope="col" aria-sort=[order] { a href=(to) title=(about) { (name) } } }
    };
    let table = html! {
        div.scroll.sheet tabindex="0" { table {
            thead { tr { (heading("", "Unit", "")) @for (id, attribute) in &columns { (heading(id.as_str(), &id.as_str().replace('_', " "), &attribute.about)) } } }
            tbody { @for unit in listing.shown() { tr {
                th scope="row" { (ui::id_link(Section::Units, unit.id().as_str())) }
                @for (id, _) in &columns { td.number { @if let Some(value) = unit.get(id) { (shown(value)) } } }
            } } }
        } }
    };
    frame.around(html! {
        (super::lists::deleted(visit))
        (ui::filter(visit, "Filter by id, or by any text", &["sort", "order"]))
        section.card.flush { (listing.around(table)) }
    })
}

fn compare(a: &Value, b: &Value) -> Ordering {
    match (a.as_number(), b.as_number()) {
        (Some(a), Some(b)) => a.total_cmp(&b),
        _ => shown(a).to_lowercase().cmp(&shown(b).to_lowercase()),
    }
}

fn shown(value: &Value) -> String {
    value.as_text().map_or_else(|| value.to_string(), String::from)
}

fn tooltip(attribute: Option<&Attribute>) -> Markup {
    html! {
        @match attribute {
            Some(attribute) if attribute.about.trim().is_empty() => { span.badge.warning { "no tooltip" } " " },
            Some(attribute) => { (attribute.about) " " },
            None => {},
        }
        @if let Some(Attribute { data_type, min, max, .. }) = attribute {
            small { (data_type) @if let Some(min) = min { ", from " (ui::number(*min)) } @if let Some(max) = max { ", up to " (ui::number(*max)) } }
        }
    }
}

/// What the unit that it is `like` has.
fn parent<'a>(visit: &'a Visit, like: &str) -> Option<&'a UnitData> {
    visit.rules()?.units().get(like)
}

/// Adds a row for an attribute, or for the one chosen in the list, with a value that is allowed.
pub(super) fn start_attribute(visit: &Visit, typed: &mut Typed, id: &str) -> Option<String> {
    let (id, attributes) =
        (if id.is_empty() { visit.text("unused") } else { id }, visit.editor.attributes());
    let attribute = attributes.get(id)?;
    let inherited = parent(visit, visit.text("like")).and_then(|unit| unit.get(id)).map(shown);
    let bound = attribute.min.filter(|min| *min > 0.0).or(attribute.max.filter(|max| *max < 0.0));
    let row = typed.add_row("attributes");
    typed.set(format!("{row}.id"), id);
    typed.set(
        format!("{row}.value"),
        inherited
            .or(bound.map(|it| it.to_string()))
            .unwrap_or_else(|| shown(&attribute.data_type.default_value())),
    );
    Some(row)
}

pub(super) fn attributes(editing: &Editing<'_>) -> Markup {
    let Some(list) = editing.form.field("attributes") else { return html! {} };
    let Input::Rows(rows) = &list.input else { return card("Attributes", fields::grid(&[list])) };
    let schema = editing.visit.editor.attributes();
    let own: Vec<_> = rows.iter().filter_map(|row| Some((row, row.id.as_ref()?))).collect();
    let current = |id: &str| {
        schema
            .get_key_value(id)
            .or_else(|| schema.iter().find(|(_, it)| it.was.iter().any(|was| was == id)))
    };
    let is_own = |id: &str| {
        own.iter().any(|(_, own)| current(own.text()).is_some_and(|(other, _)| other == id))
    };
    let parent = parent(editing.visit, editing.form.field("like").map_or("", |it| it.text()));
    let inherited: Vec<_> = parent
        .into_iter()
        .flat_map(UnitData::attributes)
        .filter(|it| !is_own(it.id.as_str()))
        .collect();
    let unused: Vec<_> = schema
        .keys()
        .filter(|id| !is_own(id.as_str()) && parent.is_none_or(|unit| unit.get(id).is_none()))
        .collect();
    let own_rows = own.iter().map(|(row, id)| html! {
        tr {
            th scope="row" { label.id for={ "field-" (row.value.name) } { (id.text()) } input type="hidden" name=(id.name) value=(id.text()); }
            td.field { (fields::control(&row.value)) (fields::faults(id)) (fields::faults(&row.value)) }
            td.wide id={ "hint-" (row.value.name) } { (tooltip(current(id.text()).map(|(_, it)| it))) }
            td { (fields::remover(list, row, &format!("Remove {}", id.text()))) }
        }
    });
    let inherited_rows = inherited.iter().map(|it| html! {
        tr.inherited {
            th scope="row" { span.id { (it.id) } }
            td { (shown(it.value)) " " small { "inherited" } }
            td.wide { (tooltip(schema.get(it.id))) }
            td { button.quiet name="do" value={ "attribute:" (it.id) } aria-label={ "Override " (it.id) } { "Override" } }
        }
    });
    card(
        "Attributes",
        html! {
            input type="hidden" name="attributes" value="";
            div.scroll { table {
            thead { tr { @for title in ["Attribute", "Value", "Meaning", ""] { th scope="col" { (title) } } } }
            tbody { @for row in own_rows { (row) } }
            tbody #inherited data-swap { @for row in inherited_rows { (row) } }
        } }
            (fields::faults(list))
            @if schema.is_empty() {
            p.hint { "The pack has no attributes yet. " a href="/new/attributes" { "Define one" } "." }
        } @else {
            div.adder #adder data-swap hidden[unused.is_empty()] {
                    label for="unused" { "Unused attributes" }
                    select #unused name="unused" { @for id in unused { option value=(id) { (id) } } }
                    button name="do" value="attribute:" { "Add" }
                }
            }
        },
    )
}

/// The page of a unit that is a row of a sheet.
pub(super) fn from_sheet(visit: &Visit, section: Section) -> Option<Reply> {
    let pack = visit.editor.pack().filter(|_| section == Section::Units)?;
    let (catalog, (file, row)) = (pack.rules().units(), pack.sheet_of(visit.text("id"))?);
    let unit = catalog.get(visit.text("id"))?;
    let rows = unit.attributes().map(|it| html! {
        tr { th scope="row" { span.id { (it.id) } } td.number { (shown(it.value)) } td.wide { (tooltip(catalog.attributes().get(it.id))) } }
    });
    Some(Frame::new(visit, unit.id().as_str()).under(section).around(html! {
        (ui::notice("warning", html! { "Read-only: it is row " (row) " of the sheet " code { (visit.short(file)) } ". Change it there, and this page follows." }))
        (card("Attributes", ui::table(&["Attribute", ">Value", "Meaning"], rows)))
    }))
}
