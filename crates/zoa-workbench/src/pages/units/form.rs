//! One unit's attributes.

use maud::{Markup, html};
use zoa_content::Section;
use zoa_content::editor::{Input, Typed};
use zoa_world::units::{Attribute, AttributeId, UnitData};

use super::shown;
use crate::pages::editing::Editing;
use crate::ui::{self, Frame, Link, card, fields};
use crate::visit::{Reply, Visit};

pub(super) fn tooltip(attribute: Option<&Attribute>) -> Markup {
    html! {
        @if let Some(Attribute { about, data_type, min, max, .. }) = attribute {
            @if about.trim().is_empty() { span.badge.warning { "no tooltip" } } @else { (about) }
            " "
            small {
                (data_type)
                @if let Some(min) = min { ", from " (ui::number(*min)) }
                @if let Some(max) = max { ", up to " (ui::number(*max)) }
            }
        }
    }
}

/// What the unit that it is `like` has.
fn parent<'a>(visit: &'a Visit, like: &str) -> Option<&'a UnitData> {
    visit.rules()?.units().get(like)
}

/// The furthest unit up its line that has the same value without a gap.
fn giver<'a>(visit: &'a Visit, parent: &'a UnitData, attribute: &AttributeId) -> &'a str {
    let line = visit.rules().into_iter().flat_map(|rules| rules.units().line_of(parent.id()));
    let same = line.take_while(|unit| unit.get(attribute) == parent.get(attribute));
    same.last().unwrap_or(parent).id().as_str()
}

/// Adds a row for an attribute, or for the one chosen in the list, with a value that is allowed.
pub(in crate::pages) fn start_attribute(
    visit: &Visit,
    typed: &mut Typed,
    id: &str,
) -> Option<String> {
    let id = if id.is_empty() { visit.text("unused") } else { id };
    let attributes = visit.editor.attributes();
    let attribute = attributes.get(id)?;
    let inherited = parent(visit, visit.text("like")).and_then(|unit| unit.get(id)).map(shown);
    let bound = attribute.min.filter(|min| *min > 0.0).or(attribute.max.filter(|max| *max < 0.0));
    let value = inherited.or(bound.map(|it| it.to_string()));
    let row = typed.add_row("attributes");
    typed.set(format!("{row}.id"), id);
    typed.set(
        format!("{row}.value"),
        value.unwrap_or_else(|| shown(&attribute.data_type.default_value())),
    );
    Some(format!("{row}.value"))
}

pub(in crate::pages) fn attributes(editing: &Editing<'_>) -> Markup {
    let Some(list) = editing.form.field("attributes") else { return html! {} };
    let Input::Rows(rows) = &list.input else { return html! {} };
    let (visit, controls) = (editing.visit, editing.fields());
    let schema = visit.editor.attributes();
    let own: Vec<_> = rows.iter().filter_map(|row| Some((row, row.id.as_ref()?))).collect();
    let current = |id: &str| {
        let by_former_name = || schema.iter().find(|(_, it)| it.was.iter().any(|was| was == id));
        schema.get_key_value(id).or_else(by_former_name)
    };
    let used: Vec<_> =
        own.iter().filter_map(|(_, id)| current(id.text())).map(|(id, _)| id).collect();
    let parent = parent(visit, editing.form.field("like").map_or("", |it| it.text()));
    let inherited =
        parent.into_iter().flat_map(|parent| parent.attributes().map(move |it| (parent, it)));
    let inherited: Vec<_> = inherited.filter(|(_, it)| !used.contains(&it.id)).collect();
    let is_unused =
        |id: &&AttributeId| !used.contains(id) && parent.is_none_or(|unit| unit.get(*id).is_none());
    let unused: Vec<_> = schema.keys().filter(is_unused).collect();

    let own_rows = html! {
        @for (row, id) in &own {
            @let attribute = current(id.text()).map(|(_, it)| it);
            tr id={ "row-attributes." (row.label) } {
                th scope="row" {
                    @if attribute.is_some() {
                        label.id for={ "field-" (row.value.name) } { (ui::id(id.text())) }
                        input type="hidden" name=(id.name) value=(id.text());
                    } @else {
                        // A misspelt one is mended here.
                        label.offscreen for={ "field-" (id.name) } { "The attribute" }
                        label.offscreen for={ "field-" (row.value.name) } { "Its value" }
                        (controls.control(id))
                    }
                }
                td.field { (controls.control(&row.value)) }
                td.wide {
                    span id={ "hint-" (row.value.name) } { (tooltip(attribute)) }
                    (fields::faults(id)) (controls.notes(&row.value))
                }
                td { (fields::remover(list, row, &format!("Remove {}", id.text()))) }
            }
        }
    };
    let inherited_rows = html! {
        @for (parent, it) in &inherited {
            tr.inherited {
                th scope="row" { span.id { (ui::id(it.id.as_str())) } }
                td { (shown(it.value)) " " small.name.pair { "inherited from " (ui::id_link(Section::Units, giver(visit, parent, it.id))) } }
                td.wide { (tooltip(schema.get(it.id))) }
                td { button.quiet name="do" value={ "attribute:" (it.id) } aria-label={ "Override " (it.id) } { "Override" } }
            }
        }
    };
    let body = html! {
        input type="hidden" name="attributes" value="";
        div.scroll { table {
            thead { tr { @for title in ["Attribute", "Value", "Meaning", ""] { th scope="col" { (title) } } } }
            tbody { (own_rows) }
            tbody #inherited data-swap { (inherited_rows) }
        } }
        (fields::faults(list))
        @if let Some(unit) = editing.definition.filter(|it| it.keys.contains_key("like") && !inherited.is_empty()) {
            p.hint {
                "To do without one that is inherited, remove it where it comes from, or "
                a href=(visit.link("detach", unit)) { "detach this unit" } "."
            }
        }
        @if schema.is_empty() {
            p.hint { "The pack has no attributes yet. " a href="/new/attributes" { "Define one" } "." }
        } @else {
            div.adder #adder data-swap hidden[unused.is_empty()] {
                label for="unused" { "Unused attributes" }
                select #unused name="unused" data-view { @for id in unused { option value=(id) { (id) } } }
                button #add-attributes name="do" value="attribute:" { "Add" }
            }
        }
    };
    card("Attributes", body)
}

/// The page of a unit that is a row of a sheet.
pub(in crate::pages) fn from_sheet(visit: &Visit, section: Section) -> Option<Reply> {
    let pack = visit.editor.pack().filter(|_| section == Section::Units)?;
    let (catalog, (file, row)) = (pack.rules().units(), pack.sheet_of(visit.text("id"))?);
    let unit = catalog.get(visit.text("id"))?;
    let rows = unit.attributes().map(|it| {
        html! {
            tr {
                th scope="row" { span.id { (ui::id(it.id.as_str())) } }
                td { (shown(it.value)) }
                td.wide { (tooltip(catalog.attributes().get(it.id))) }
            }
        }
    });
    let actions = html! {
        a.button href=(Link::to("/new/units").with("like", unit.id())) { "Make a unit like it" }
    };
    Some(Frame::new(visit, unit.id().as_str()).under(section).actions(actions).around(html! {
        (ui::notice("warning", html! {
            "Read-only: it is row " (row) " of the sheet " code { (visit.short(file)) }
            ". Change it there, and this page follows."
        }))
        (card("Attributes", ui::table(&["Attribute", "Value", "Meaning"], rows)))
    }))
}
