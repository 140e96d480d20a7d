//! The names that a form's fields offer as one types.

use std::collections::BTreeSet;

use maud::{Markup, html};
use zoa_content::editor::{Field, Form, Formulas, Input, Kind, PackEditor, Value};
use zoa_world::formulas::function_names;
use zoa_world::kind::{AnyName, Quantity};
use zoa_world::mechanics::On;
use zoa_world::stats::IdKind;
use zoa_world::vocabulary::{ACTOR_FUNCTIONS, event_fields, this_fields};

/// The id of the list that a field's names come from.
pub(super) fn list_of(field: &Field) -> Option<String> {
    let is_name =
        matches!(field.input, Input::Value(Kind::Text | Kind::Texts | Kind::FlagOrText, _));
    field.kind_of_id.filter(|_| is_name).map(list_id)
}

fn list_id(kind: &str) -> String {
    format!("names-{}", kind.replace([' ', ','], "_"))
}

/// A page that only swaps its messages in has no use for the `whole` of them.
pub(crate) fn suggestions(editor: &PackEditor, form: &Form, is_whole: bool) -> Markup {
    let fields = form.root().all();
    let has_formulas = fields.iter().any(|field| field.formulas != Formulas::None);
    let mut kinds: BTreeSet<_> = fields.iter().filter_map(|field| field.kind_of_id).collect();
    if has_formulas {
        kinds.extend(ACTOR_FUNCTIONS.iter().filter_map(|function| function.argument));
        kinds.extend([Quantity::NAME, AnyName::NAME]);
    }
    html! {
        @for kind in kinds.into_iter().filter(|_| is_whole) {
            datalist id=(list_id(kind)) { @for name in editor.names(kind) { option value=(name) {} } }
        }
        @if has_formulas { (formula_words(&fields)) }
    }
}

/// Each says what may stand `after`, and which list of `names` follows it.
fn formula_words(fields: &[&Field]) -> Markup {
    let holders =
        fields.iter().filter(|field| ["values", "rolls", "let"].contains(&field.key.as_str()));
    let own = holders
        .flat_map(|holder| holder.fields())
        .filter(|field| field.key == "id")
        .map(Field::text);
    let own: BTreeSet<_> = own.filter(|name| !name.is_empty()).collect();
    html! {
        datalist #formula-words data-swap data-names=(list_id(Quantity::NAME)) {
            @for prefix in ["target.", "source.", "this.", "event."] { option value=(prefix) data-after="" {} }
            @for name in function_names() { option value={ (name) "(" } data-after="" {} }
            @for function in ACTOR_FUNCTIONS {
                option value={ (function.name) "(" } label=(function.forms.replace('`', ""))
                    data-names=[function.argument.map(list_id)] {}
            }
            @for group in ["allies", "enemies"] { option value=(group) data-after="count(" {} }
            @for name in own { option value=(name) data-after="this." {} }
            @for name in this_fields() { option value=(name) data-after="this." {} }
            @for (row, name) in of_events(fields) { option value=(name) data-after="event." data-within=(row) {} }
            option value="is(" data-after="event." data-names=(list_id(AnyName::NAME)) {}
        }
    }
}

/// What each trigger and adjustment can read of its event, with how the names of its fields start.
fn of_events(fields: &[&Field]) -> Vec<(String, &'static str)> {
    let mut found = Vec::new();
    for field in fields {
        let row = field.name.trim_end_matches(field.key.as_str());
        let on = Value::from(field.text().trim().to_lowercase()).try_into::<On>().ok();
        match (field.key.as_str(), on) {
            ("on", Some(on)) => found.extend(event_fields(on).map(|name| (row.to_owned(), name))),
            ("what" | "absorb_if", _) => found.push((row.to_owned(), "amount")),
            _ => {}
        }
    }
    found
}
