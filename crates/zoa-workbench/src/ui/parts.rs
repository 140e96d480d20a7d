//! Small pieces that many pages use.

use maud::{Markup, Render, html};
use zoa_content::editor::{Definition, PlacedFault, Relation, Value};
use zoa_content::{Diagnostic, Section};
use zoa_world::stats::amount::Plain;

use super::{Link, noun};
use crate::visit::Visit;

pub(crate) fn card(title: impl Render, body: impl Render) -> Markup {
    html! { section.card { h2 { (title) } (body) } }
}

/// A heading that starts with `>` stands over numbers.
pub(crate) fn table(heading: &[&str], rows: impl IntoIterator<Item = Markup>) -> Markup {
    html! {
        div.scroll { table {
            thead { tr { @for title in heading { th.number[title.starts_with('>')] scope="col" { (title.trim_start_matches('>')) } } } }
            tbody { @for row in rows { (row) } }
        } }
    }
}

/// Narrows a list as one types, and keeps these other parameters.
pub(crate) fn filter(visit: &Visit, hint: &str, kept: &[&str]) -> Markup {
    html! {
        form.filter action=(visit.path) data-live role="search" {
            @for name in kept { input type="hidden" name=(name) value=(visit.text(name)); }
            input type="search" name="q" value=(visit.text("q")) placeholder=(hint) aria-label=(hint);
        }
    }
}

pub(crate) fn empty(title: &str, body: Markup) -> Markup {
    html! { div.empty { h3 { (title) } p { (body) } } }
}

/// In place of figures that need the whole pack.
pub(crate) fn needs_rules(what: &str) -> Markup {
    empty(
        "The pack has errors",
        html! { (what) " can be worked out once " a href="/#faults" { "they are mended" } "." },
    )
}

pub(crate) fn new_button(section: Section) -> Markup {
    html! { a.button.primary href={ "/new/" (section.key()) } { "New " (noun(section)) } }
}

/// `level` is `good`, `warning` or `error`.
pub(crate) fn notice(level: &str, body: impl Render) -> Markup {
    html! { div class={ "notice " (level) } role=(if level == "error" { "alert" } else { "status" }) { (body) } }
}

/// A message, with what it has in backticks set as code.
pub(crate) fn prose(message: &str) -> Markup {
    html! { @for (index, part) in message.split('`').enumerate() { @if index % 2 == 1 { code { (part) } } @else { (part) } } }
}

pub(crate) fn number(value: f64) -> String {
    format!("{:.3}", Plain(value))
}

pub(crate) fn id_link(section: Section, id: &str) -> Markup {
    html! { a.id href=(Link::edit(section, id)) { (id) } }
}

/// Its id, and a mark if it has faults.
pub(crate) fn definition_link(visit: &Visit, definition: &Definition) -> Markup {
    let own =
        visit.editor.faults().iter().filter(|it| it.is_in(definition.section, &definition.id));
    html! {
        (id_link(definition.section, &definition.id))
        @if let Some(is_error) = own.map(|it| it.diagnostic.is_error()).max() { " " (severity(is_error)) }
    }
}

pub(crate) fn severity(is_error: bool) -> Markup {
    let level = if is_error { "error" } else { "warning" };
    html! { span class={ "badge " (level) } { (level) } }
}

pub(crate) fn place(visit: &Visit, file: &str, line: Option<usize>) -> Markup {
    html! { span.place { (visit.short(file)) @if let Some(line) = line { ":" (line) } } }
}

pub(crate) fn diagnostic(visit: &Visit, diagnostic: &Diagnostic) -> Markup {
    html! { (prose(&diagnostic.message())) " " (place(visit, diagnostic.file(), diagnostic.line())) }
}

pub(crate) fn fault_row(visit: &Visit, fault: &PlacedFault) -> Markup {
    html! {
        tr {
            td { (severity(fault.diagnostic.is_error())) }
            td { @if let Some((section, id)) = &fault.definition { (id_link(*section, id)) } }
            td.wide { (diagnostic(visit, &fault.diagnostic)) }
        }
    }
}

/// What a key holds, in short. Ranks have strokes between them, as in games.
pub(crate) fn written(value: Option<&Value>) -> String {
    match value {
        None => String::new(),
        Some(Value::String(text)) => text.clone(),
        Some(Value::Array(items)) => {
            let between = if items.iter().all(Value::is_str) { ", " } else { " / " };
            items.iter().map(|item| written(Some(item))).collect::<Vec<_>>().join(between)
        }
        Some(Value::Float(float)) => Plain(*float).to_string(),
        Some(other) => other.to_string(),
    }
}

pub(crate) fn rows<'a>(definition: &'a Definition, key: &str) -> &'a [Value] {
    definition.keys.get(key).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

/// What names a definition, by what each does with it.
pub(crate) fn references(visit: &Visit, to: &Definition) -> Option<Markup> {
    const SHOWN: usize = 30;
    let found = visit.editor.references(to);
    let heading = |relation| match relation {
        Relation::Applies => "Applied by",
        Relation::Blocks => "Blocked by",
        Relation::Removes => "Removed by",
        Relation::Needs => "Needed by",
        Relation::IsStoppedBy => "It stops",
        Relation::Grants => "Granted by",
        Relation::Rolls => "Rolled by",
        Relation::IsLike => "Inherited by",
        Relation::Sets => "Set by",
        _ => "Named by",
    };
    (!found.is_empty()).then(|| html! {
        dl.references {
            @for group in found.chunk_by(|a, b| a.relation == b.relation) {
                dt { (heading(group[0].relation)) }
                @for it in group.iter().take(SHOWN) {
                    dd { (id_link(it.from.section, &it.from.id)) " " small { (noun(it.from.section)) ", " (it.key) @if it.name != to.id { ": " (it.name) } } }
                }
                @if group.len() > SHOWN { dd { small { "and " (group.len() - SHOWN) " more" } } }
            }
        }
    })
}
