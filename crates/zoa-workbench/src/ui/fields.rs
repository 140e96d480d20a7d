//! A form's fields as labelled controls.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use maud::{Markup, html};
use zoa_content::Section;
use zoa_content::editor::{Field, Form, Input, Kind, Row};
use zoa_world::stats::fault::Severity;

use super::{card, label, prose};
use crate::visit::Visit;

/// The ids that a form's fields offer as one types.
pub(crate) fn suggestions(visit: &Visit, form: &Form) -> Markup {
    let sections: BTreeSet<_> = form.root().all().iter().filter_map(|field| field.names).collect();
    html! {
        @for section in sections {
            datalist id={ "ids-" (section.key()) } {
                @match visit.rules().filter(|_| section == Section::Stats) {
                    Some(rules) => @for (id, _) in rules.stats().stats().take(1000) { option value=(id.as_str()); },
                    None => @for it in visit.definitions(section).take(1000) { option value=(it.id); },
                }
            }
        }
    }
}

/// The titles of a form's groups, in the order of their first keys.
pub(crate) fn titles(form: &Form) -> Vec<&'static str> {
    let titles: IndexSet<_> = form.root().fields().iter().filter_map(|field| field.group).collect();
    titles.into_iter().collect()
}

/// The fields under a title or, with `None`, those that have none.
pub(crate) fn under<'a>(form: &'a Form, title: Option<&str>) -> Vec<&'a Field> {
    form.root().fields().into_iter().filter(|field| field.group == title).collect()
}

/// The card of one group.
pub(crate) fn group(form: &Form, title: &str) -> Markup {
    let (mut in_sight, folded): (Vec<_>, Vec<_>) =
        under(form, Some(title)).into_iter().partition(|field| field.is_shown || is_used(field));
    // The lines that span the card go below the others.
    in_sight.sort_by_key(|field| (!field.is_shown, field.key == "about"));
    card(title, html! { (grid(&in_sight)) (fold(&folded, grid)) })
}

pub(crate) fn grid(fields: &[&Field]) -> Markup {
    html! { div.fields { @for it in fields { (field(it, true)) } } }
}

fn line(fields: &[&Field]) -> Markup {
    html! { div.line { @for it in fields { (field(it, false)) } } }
}

fn fold(fields: &[&Field], lay_out: fn(&[&Field]) -> Markup) -> Markup {
    let names: Vec<_> = fields.iter().map(|it| it.key.replace('_', " ")).collect();
    html! { @if !fields.is_empty() { details { summary { "More: " small { (names.join(", ")) } } (lay_out(fields)) } } }
}

fn is_used(field: &Field) -> bool {
    field.all().iter().any(|it| {
        !it.text().is_empty()
            || !it.faults.is_empty()
            || matches!(&it.input, Input::Rows(rows) if !rows.is_empty())
    })
}

/// With its meaning under it, or else only as a tooltip.
fn field(field: &Field, has_hint: bool) -> Markup {
    let hint = html! { @if has_hint { small.hint id={ "hint-" (field.name) } { (field.about) } } };
    let legend = html! { legend title=(field.about) { (label(&field.key)) } };
    match &field.input {
        Input::Value(Kind::Words(words), text) => html! {
            fieldset.field.whole { (legend) (boxes(field, words, text)) (hint) (faults(field)) }
        },
        Input::Value(kind, _) => html! {
            div.field.whole[field.key == "about"].short[!matches!(kind, Kind::Text | Kind::Texts | Kind::Toml)] {
                label for={ "field-" (field.name) } title=(field.about) { (label(&field.key)) }
                (control(field)) (hint) (faults(field))
            }
        },
        Input::Group(_) => {
            html! { fieldset.field.whole { (legend) (hint) div.row { (compact(field, &[])) } } }
        }
        Input::Rows(rows) => html! {
            fieldset.field.whole { (legend) (hint) (self::rows(field, rows, &[])) }
        },
    }
}

/// `shown` are further keys that a row has in sight even while they are empty.
pub(crate) fn rows(list: &Field, rows: &[Row], shown: &[&str]) -> Markup {
    html! {
        input type="hidden" name=(list.name) value="";
        @for row in rows {
            div.row role="group" aria-label={ (label(&list.key)) ", one row" } {
                @match (&row.id, &row.value.input) {
                    (Some(id), Input::Value(..)) => (line(&[id, &row.value])),
                    (id, Input::Group(_)) => div.parts { (line(&Vec::from_iter(id))) (compact(&row.value, shown)) },
                    _ => (line(&[&row.value])),
                }
                (remover(list, row, "Remove this row"))
            }
        }
        button.quiet name="do" value={ "add:" (list.name) } { "+ Add to " (list.key.replace('_', " ")) }
        (faults(list))
    }
}

/// It also carries the row's label, without which the row is gone.
pub(crate) fn remover(list: &Field, row: &Row, purpose: &str) -> Markup {
    html! {
        input type="hidden" name=(list.name) value=(row.label);
        button.quiet.remove name="do" value={ "remove:" (list.name) "." (row.label) } aria-label=(purpose) title=(purpose) { "×" }
    }
}

fn compact(group: &Field, shown: &[&str]) -> Markup {
    const AWARDS: [&str; 4] = ["item", "currency", "table", "nothing"];
    let fields = group.fields();
    let lacks_award = !fields.iter().any(|it| AWARDS.contains(&it.key.as_str()) && is_used(it));
    let is_shown = |it: &&Field| {
        it.is_required
            || it.is_shown
            || is_used(it)
            || fields.len() <= 3
            || shown.contains(&it.key.as_str())
            || (lacks_award && AWARDS[..3].contains(&it.key.as_str()))
    };
    let (shown, folded): (Vec<_>, Vec<_>) = fields.iter().copied().partition(is_shown);
    html! { div.parts { (line(&shown)) (fold(&folded, line)) (faults(group)) } }
}

pub(crate) fn control(field: &Field) -> Markup {
    let Input::Value(kind, text) = &field.input else { return html! {} };
    let (name, id) = (&field.name, format!("field-{}", field.name));
    let (notes, invalid) =
        (format!("faults-{name} hint-{name}"), field.has_error().then_some("true"));
    let words = match kind {
        Kind::Flag => vec!["true", "false"],
        Kind::Word(words) => words.iter().map(String::as_str).collect(),
        _ => Vec::new(),
    };
    let list = field.names.map(|section| format!("ids-{section}"));
    html! {
        @if !words.is_empty() {
            select id=(id) name=(name) title=(field.about) aria-describedby=(notes) aria-invalid=[invalid] {
                option value="" { @if field.is_required { "choose" } @else { "default" } }
                // As the file spells it, so that leaving it alone changes nothing.
                @for word in words.iter().map(|word| if word.eq_ignore_ascii_case(text) { text } else { *word }) {
                    option value=(word) selected[word == text] { (word) }
                }
                @if !text.is_empty() && !words.iter().any(|word| word.eq_ignore_ascii_case(text)) { option value=(text) selected { (text) } }
            }
        } @else if text.contains('\n') {
            textarea id=(id) name=(name) rows="3" aria-describedby=(notes) aria-invalid=[invalid] { (text) }
        } @else {
            input id=(id) name=(name) value=(text) title=(field.about) list=[list] spellcheck="false" aria-describedby=(notes) aria-invalid=[invalid];
        }
    }
}

fn boxes(field: &Field, words: &[String], text: &str) -> Markup {
    let ticked: Vec<_> = text.split(", ").filter(|word| !word.is_empty()).collect();
    let strays =
        ticked.iter().copied().filter(|it| !words.iter().any(|word| word.eq_ignore_ascii_case(it)));
    html! {
        input type="hidden" name=(field.name) value="";
        div.boxes {
            @for word in words.iter().map(String::as_str).chain(strays) {
                label { input type="checkbox" name=(field.name) value=(word) checked[ticked.iter().any(|it| it.eq_ignore_ascii_case(word))]; (word.replace('_', " ")) }
            }
        }
    }
}

pub(crate) fn faults(field: &Field) -> Markup {
    let faults = field
        .faults
        .iter()
        .map(|(severity, message)| (*severity == Severity::Error, message.as_str()));
    messages(&field.name, faults)
}

/// Each with whether it is an error. The slot is there even when empty, for typing to fill.
pub(crate) fn messages<'a>(
    name: &str,
    messages: impl IntoIterator<Item = (bool, &'a str)>,
) -> Markup {
    html! {
        div.faults id={ "faults-" (name) } data-swap {
            @for (is_error, message) in messages { p class=(if is_error { "error" } else { "warning" }) { (prose(message)) } }
        }
    }
}

/// For a definition that is new.
pub(crate) fn id_field(id: &str, fault: Option<&str>) -> Markup {
    html! {
        div.field {
            label for="field-id" { "Id" }
            input #field-id name="id" value=(id) spellcheck="false" autofocus[id.is_empty()] aria-describedby="faults-id hint-id" aria-invalid=[fault.map(|_| "true")];
            small.hint #hint-id { "What files and code call it." }
            (messages("id", fault.map(|fault| (true, fault))))
        }
    }
}
