//! An effect, a trigger or an adjustment: a sentence, which opens to the few fields that it uses. Its
//! other keys are on offer, as far as they apply.

use maud::{Markup, html};
use zoa_content::editor::{Field, Input, Row, Value};

use super::{Fields, control, is_used};
use crate::ui::{label, prose, sentences, severity};

/// The groups of a row's keys, in the order of its sentence, each with the title of its menu.
const CLAUSES: [(&str, &str); 5] = [
    ("When", "Only when…"),
    ("What it does", "Do…"),
    ("The change", "Change by…"),
    ("To whom", "Choose whom…"),
    ("How", "Finer points…"),
];

pub(super) fn has_sentences(list: &Field) -> bool {
    ["effects", "else", "triggers", "adjusts"].contains(&list.key.as_str())
}

impl Fields<'_> {
    pub(super) fn sentence_row(&self, list: &Field, Row { label, value: row, .. }: &Row) -> Markup {
        let fields = row.fields();
        let is_in_sight = |field: &&Field| {
            let is_due = field.is_required || has_value(field) || (field.is_shown && field.applies);
            field.is_open || (is_due && !self.is_typing)
        };
        let (in_sight, others): (Vec<_>, Vec<_>) = fields.into_iter().partition(is_in_sight);
        let faults: Vec<_> = row.all().into_iter().flat_map(|field| &field.faults).collect();
        let is_new = label.starts_with("new");
        let is_open = is_new || self.has_focus(row) || row.is_changed || !faults.is_empty();
        let unknown: Vec<_> =
            in_sight.iter().copied().filter(|field| field.group.is_none()).collect();
        html! {
            details.sentence id={ "details-" (row.name) } open[is_open] {
                summary {
                    span id={ "says-" (row.name) } data-swap {
                        (sentence(list, row, self.whom_above(list)))
                        @if !faults.is_empty() { " " (severity(row.has_error())) }
                    }
                }
                @for (title, _) in CLAUSES {
                    @let own: Vec<_> = in_sight.iter().filter(|field| field.group == Some(title)).collect();
                    @if !own.is_empty() {
                        div.clause id={ "clause-" (row.name) "-" (title) } {
                            h4 { (title) }
                            div.line { @for field in own { (self.field_with(field, false, clearer(field))) } }
                        }
                    }
                }
                @if !unknown.is_empty() { (self.grid(&unknown)) }
                (self.notes(row))
                div.offers id={ "offers-" (row.name) } data-swap {
                    // That a row does nothing is told of a key that it lacks.
                    @for field in others.iter().flat_map(|it| it.all()).filter(|it| !it.faults.is_empty()) {
                        (control::faults(field))
                    }
                    @for (title, offer) in CLAUSES { (menu(row, title, offer, &others)) }
                }
            }
        }
    }

    /// Whom a list's rows are for if they do not say: whomever the nearest row around it names.
    fn whom_above(&self, list: &Field) -> &'static str {
        let rows = list.name.rmatch_indices('.').map(|(end, _)| &list.name[..end]);
        let mut named =
            rows.filter_map(|row| self.form.field(&format!("{row}.to")).map(Field::text));
        match named.find(|to| !to.is_empty()).map(str::to_lowercase).as_deref() {
            Some("self") => "self",
            Some("source") => "the source",
            Some("allies" | "enemies") => "each of them",
            None if list.name.contains("triggers.") => sentences::NOBODY_YET,
            _ => "the target",
        }
    }
}

fn has_value(field: &Field) -> bool {
    field.all().iter().any(|it| {
        it.is_mistyped
            || it.read::<Value>().is_some()
            || matches!(&it.input, Input::Rows(rows) if !rows.is_empty())
    })
}

fn sentence(list: &Field, row: &Field, whom: &str) -> Markup {
    let words = match list.key.as_str() {
        "triggers" => row.read().map(|it| sentences::trigger(&it)),
        "adjusts" => row.read().map(|it| sentences::adjustment(&it)),
        _ => row.read().map(|it| sentences::effect(&it, whom)),
    };
    let unfinished = match list.key.as_str() {
        _ if is_used(row) => "It is not finished, or has a fault.",
        "triggers" => "A new trigger: choose what it hears, and what it does.",
        "adjusts" => "A new adjustment: choose the number, and how it changes.",
        _ => "A new row: choose what it does.",
    };
    words.map_or_else(|| html! { span.hint { (unfinished) } }, |words| prose(&words))
}

fn menu(row: &Field, title: &str, offer: &str, others: &[&Field]) -> Markup {
    let on_offer: Vec<_> =
        others.iter().filter(|it| it.group == Some(title) && it.applies).collect();
    html! {
        @if !on_offer.is_empty() {
            details.menu id={ "menu-" (row.name) "-" (title) } name="menu" {
                summary { "+ " (offer) }
                div {
                    @for field in on_offer {
                        button name="do" value={ "reveal:" (field.name) } {
                            b { (label(&field.key)) } small { (field.about) }
                        }
                    }
                }
            }
        }
    }
}

fn clearer(field: &Field) -> Markup {
    let purpose = format!("Take {} out", field.key.replace('_', " "));
    html! {
        @if !field.is_required && !field.is_shown {
            button.quiet.remove name="do" value={ "clear:" (field.name) } aria-label=(purpose) title=(purpose) { "×" }
        }
    }
}
