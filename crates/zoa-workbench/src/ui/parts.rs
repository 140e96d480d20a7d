//! Small pieces that many pages use.

use maud::{Markup, Render, html};
use zoa_content::Section;
use zoa_content::editor::{Definition, Reference, Relation, Value};
use zoa_world::stats::amount::Plain;

use super::{Link, noun, severity};
use crate::figures::{counted, grouped, one_in, percent, significant};
use crate::visit::Visit;

/// Past so many, a list is no longer read but searched.
const MAX_FOLDED: usize = 2000;

pub(crate) fn card(title: impl Render, body: impl Render) -> Markup {
    html! { section.card { h2 { (title) } (body) } }
}

/// A heading that starts with `>` stands over numbers.
pub(crate) fn table(heading: &[&str], rows: impl IntoIterator<Item = Markup>) -> Markup {
    html! {
        div.scroll { table {
            thead { tr {
                @for title in heading {
                    th.number[title.starts_with('>')] scope="col" { (title.trim_start_matches('>')) }
                }
            } }
            tbody { @for row in rows { (row) } }
        } }
    }
}

/// Shows the first so many, and folds the others away under their count.
pub(crate) fn at_most<T>(items: &[T], most: usize, show: impl Fn(&[T]) -> Markup) -> Markup {
    let (first, rest) = items.split_at(most.min(items.len()));
    let (folded, left_out) = rest.split_at(MAX_FOLDED.min(rest.len()));
    html! {
        (show(first))
        @if !rest.is_empty() {
            details.more {
                summary { "and " (grouped(rest.len() as u64)) " more" }
                (show(folded))
                @if !left_out.is_empty() { p.hint { (grouped(left_out.len() as u64)) " are not listed." } }
            }
        }
    }
}

pub(crate) fn empty(title: &str, body: Markup) -> Markup {
    html! { div.empty { h3 { (title) } p { (body) } } }
}

pub(crate) fn new_button(section: Section) -> Markup {
    html! { a.button.primary href={ "/new/" (section.key()) } { "New " (noun(section)) } }
}

/// `level` is `good`, `warning` or `error`.
pub(crate) fn notice(level: &str, body: impl Render) -> Markup {
    let role = if level == "error" { "alert" } else { "status" };
    html! { div class={ "notice " (level) } role=(role) { (body) } }
}

/// A message, with what it has in backticks set as code.
pub(crate) fn prose(message: &str) -> Markup {
    html! {
        @for (index, part) in message.split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

/// To three decimals, or to as many as a small number needs.
pub(crate) fn number(value: f64) -> String {
    match value.abs() {
        1e-12..0.1 if value < 0.0 => format!("-{}", significant(-value)),
        1e-12..0.1 => significant(value),
        _ => format!("{:.3}", Plain(value)),
    }
}

/// A long one may break, but only between its words.
pub(crate) fn id(id: &str) -> Markup {
    const SHORT: usize = 20;
    html! {
        @if id.len() <= SHORT { (id) } @else {
            @for part in id.split_inclusive(['_', '.', '/']) { (part) wbr; }
        }
    }
}

pub(crate) fn id_link(section: Section, own: &str) -> Markup {
    html! { a.id href=(Link::edit(section, own)) { (id(own)) } }
}

/// Its id, and a mark if it has faults.
pub(crate) fn definition_link(visit: &Visit, definition: &Definition) -> Markup {
    let own = visit.editor.faults().iter().filter(|it| it.lies_in(definition));
    html! {
        a.id href=(visit.link("edit", definition)) { (id(&definition.id)) }
        @if let Some(is_error) = own.map(|it| it.diagnostic.is_error()).max() { " " (severity(is_error)) }
    }
}

pub(crate) fn place(visit: &Visit, file: &str, line: Option<usize>) -> Markup {
    html! { span.place { (visit.short(file)) @if let Some(line) = line { ":" (line) } } }
}

/// A share from 0 to 1, as a bar. Any that is not 0 shows.
pub(crate) fn meter(share: f64) -> Markup {
    html! {
        svg.meter aria-hidden="true" {
            rect.track width="100%" height="100%" rx="2" {}
            @if share > 0.0 {
                rect width={ (number((share * 100.0).clamp(1.0, 100.0))) "%" } height="100%" rx="2" {}
            }
        }
    }
}

/// Three cells: a bar, a percentage, and "1 in N".
pub(crate) fn chance_cells(chance: f64, error: Option<f64>) -> Markup {
    let never = if error.is_some() { "not seen" } else { "never" };
    html! {
        td { (meter(chance)) }
        td.number { (percent(chance, error)) }
        td.number { (one_in(chance).unwrap_or_else(|| never.into())) }
    }
}

/// What a key holds, in short, and as one would type it.
pub(crate) fn written(value: Option<&Value>) -> String {
    let joined = |parts: Vec<String>| parts.join(", ");
    match value {
        None => String::new(),
        Some(Value::String(text)) => text.clone(),
        Some(Value::Array(rows)) if rows.iter().any(Value::is_table) && rows.len() > 4 => {
            counted(rows.len(), "row", "rows")
        }
        Some(Value::Array(items)) => {
            // A row is known by its first key.
            let short =
                |item| written(Value::as_table(item).map_or(Some(item), |row| row.values().next()));
            joined(items.iter().map(short).collect())
        }
        Some(Value::Table(keys)) => {
            let pair = |(key, value)| match Value::is_array(value) {
                true => format!("{key} = [{}]", written(Some(value))),
                false => format!("{key} = {}", written(Some(value))),
            };
            joined(keys.iter().map(pair).collect())
        }
        Some(Value::Float(float)) => Plain(*float).to_string(),
        Some(other) => other.to_string(),
    }
}

pub(crate) fn rows<'a>(definition: &'a Definition, key: &str) -> &'a [Value] {
    definition.keys.get(key).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

/// What a reader sees of it, for a filter to match.
pub(crate) fn text_of(markup: &Markup) -> String {
    let texts = markup.0.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text));
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&amp;", "&")];
    let text = texts.collect::<Vec<_>>().join(" ");
    entities.into_iter().fold(text, |text, (entity, letter)| text.replace(entity, letter))
}

/// What names a definition, by what each does with it.
pub(crate) fn references(
    visit: &Visit,
    to: &Definition,
    found: &[Reference<'_>],
) -> Option<Markup> {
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
        Relation::IsLinkedTo => "Linked from",
        Relation::Reads => "Read in a formula by",
        _ => "Named by",
    };
    (!found.is_empty()).then(|| html! {
        @for group in found.chunk_by(|a, b| a.relation == b.relation) {
            h3 { (heading(group[0].relation)) }
            (at_most(group, 15, |some| html! { ul.references { @for it in some { li {
                a.id href=(visit.link("edit", it.from)) { (id(&it.from.id)) } " "
                small { (noun(it.from.section)) ", " (it.key) @if it.name != to.id { ": " (it.name) } }
            } } } }))
        }
    })
}
