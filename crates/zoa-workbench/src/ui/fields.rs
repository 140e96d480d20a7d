//! A form's fields as labelled controls.

mod control;
mod mechanics;
mod rows;
mod suggestions;

use std::collections::HashMap;

pub(crate) use control::{faults, id_field};
use indexmap::IndexSet;
use maud::{Markup, html};
pub(crate) use rows::{PAGE_SIZE, remover};
pub(crate) use suggestions::suggestions;
use zoa_content::editor::{Field, Form, Input, Kind, Typed, Worked};

use super::{card, label};

/// A longer one would be cut off in a row that has only half of the page.
const SHORT_TEXT: usize = 18;

/// Draws the fields of one form.
pub(crate) struct Fields<'a> {
    pub(crate) form: &'a Form,
    pub(crate) typed: &'a Typed,
    /// By the name of each field that has a formula.
    pub(crate) worked: &'a HashMap<String, Worked>,
    /// The name of the field that the reader is being led to.
    pub(crate) focus: Option<&'a str>,
    /// Whether this answers typing, after which a page keeps the fields that it has.
    pub(crate) is_typing: bool,
}

impl<'a> Fields<'a> {
    /// The titles of its groups, in the order of their first keys.
    pub(crate) fn titles(&self) -> Vec<&'static str> {
        let fields = self.form.root().fields();
        let mut titles: IndexSet<_> = fields.iter().filter_map(|field| field.group).collect();
        titles.sort_by_key(|title| *title == "Former ids");
        titles.into_iter().collect()
    }

    /// The fields under a title or, with `None`, those that have none.
    pub(crate) fn under(&self, title: Option<&str>) -> Vec<&'a Field> {
        self.form.root().fields().into_iter().filter(|field| field.group == title).collect()
    }

    /// The card of one group.
    pub(crate) fn group(&self, title: &str) -> Markup {
        let (mut in_sight, folded): (Vec<_>, Vec<_>) =
            self.under(Some(title)).into_iter().partition(|field| field.is_shown || is_used(field));
        // The lines that span the card go below the others.
        in_sight.sort_by_key(|field| (!field.is_shown, !is_line(field), is_prose(field)));
        card(title, html! { (self.grid(&in_sight)) (fold(&folded, self.grid(&folded))) })
    }

    pub(crate) fn grid(&self, fields: &[&Field]) -> Markup {
        html! { div.fields { @for it in fields { (self.field(it, true)) } } }
    }

    fn line(&self, fields: &[&Field]) -> Markup {
        html! { div.line { @for it in fields { (self.field(it, false)) } } }
    }

    /// With its meaning under it, or else only as a tooltip.
    fn field(&self, field: &Field, has_hint: bool) -> Markup {
        self.field_with(field, has_hint, html! {})
    }

    /// `tools` stand beside its label.
    fn field_with(&self, field: &Field, has_hint: bool, tools: Markup) -> Markup {
        let name = &field.name;
        let hint = html! {
            @if has_hint {
                small.hint id={ "hint-" (name) } {
                    (field.about)
                    @if field.takes_pairs { " To give each a number, type " code { "a = 2, b = 1" } "." }
                }
            }
        };
        let legend = html! { legend title=(field.about) { (label(&field.key)) (tools) } };
        match &field.input {
            Input::Value(Kind::Words(words), text) => html! {
                fieldset.field.whole id={ "field-" (name) } {
                    (legend) (control::boxes(field, words, text)) (hint) (self.notes(field))
                }
            },
            Input::Value(kind, _) => html! {
                div.field.whole[is_prose(field) || control::is_long(field)]
                    .short[!matches!(kind, Kind::Text | Kind::Texts | Kind::Toml | Kind::Word(_))]
                    .long[*kind == Kind::Text && field.text().len() > SHORT_TEXT] id={ "box-" (name) } {
                    div.caption {
                        label for={ "field-" (name) } title=(field.about) {
                            @if field.meant_key.is_some() { code { (field.key) } } @else { (label(&field.key)) }
                        }
                        (tools)
                    }
                    (self.control(field)) (self.reading(field)) (hint) (self.notes(field))
                    @if let Some(choice) = &field.meant_key {
                        label.meant for={ "field-" (choice.name) } { "Rename the key to" }
                        (self.control(choice)) (faults(choice))
                    }
                }
            },
            Input::Group(_) => html! {
                fieldset.field.whole id={ "box-" (name) } { (legend) (hint) div.row { (self.compact(field, &[])) } }
            },
            Input::Rows(rows) => html! {
                fieldset.field.whole id={ "box-" (name) } { (legend) (hint) (self.rows(field, rows, &[])) }
            },
        }
    }

    /// A group on one line. `shown` are further keys that it has in sight even while they are empty.
    fn compact(&self, group: &Field, shown: &[&str]) -> Markup {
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
        html! { div.parts { (self.line(&shown)) (fold(&folded, self.line(&folded))) (self.notes(group)) } }
    }

    fn has_focus(&self, field: &Field) -> bool {
        let rest = self.focus.and_then(|focus| focus.strip_prefix(&field.name));
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }
}

fn fold(fields: &[&Field], laid_out: Markup) -> Markup {
    let names: Vec<_> = fields.iter().map(|it| it.key.replace('_', " ")).collect();
    html! {
        @if !fields.is_empty() { details { summary { "More: " small { (names.join(", ")) } } (laid_out) } }
    }
}

fn is_used(field: &Field) -> bool {
    field.all().iter().any(|it| {
        !it.text().is_empty()
            || !it.faults.is_empty()
            || it.is_changed
            || matches!(&it.input, Input::Rows(rows) if !rows.is_empty())
    })
}

fn is_line(field: &Field) -> bool {
    matches!(field.input, Input::Value(..))
}

fn is_prose(field: &Field) -> bool {
    ["about", "tooltip"].contains(&field.key.as_str())
}
