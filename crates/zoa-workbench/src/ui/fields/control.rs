//! One control, with what it comes to and what is wrong with it.

use std::ops::Range;

use maud::{Markup, html};
use zoa_content::editor::{Field, Formulas, Input, Kind, Outcome, Value, Worked};
use zoa_world::mechanics::On;
use zoa_world::stats::fault::Severity;

use super::{Fields, suggestions};
use crate::ui::{number, offer_to_make, prose, sentences};

/// A formula that is longer gets more room.
const SHORT_FORMULA: usize = 9;

/// Whether its text needs several lines, as a track's totals do.
pub(super) fn is_long(field: &Field) -> bool {
    let is_list = matches!(&field.input, Input::Value(Kind::Numbers | Kind::Texts, _));
    field.text().contains('\n') || (is_list && field.text().len() > 60) || field.name == "xp"
}

impl Fields<'_> {
    pub(crate) fn control(&self, field: &Field) -> Markup {
        let Input::Value(kind, text) = &field.input else { return html! {} };
        let (name, id) = (&field.name, format!("field-{}", field.name));
        let notes = format!("faults-{name} reading-{name} hint-{name}");
        let invalid = field.faults.iter().any(|it| it.0 == Severity::Error).then_some("true");
        let has_formulas = field.formulas != Formulas::None;
        let words = match kind {
            Kind::Flag if !has_formulas => Some(vec!["true", "false"]),
            Kind::Word(words) => Some(words.iter().map(String::as_str).collect()),
            _ => None,
        };
        // The browser completes a whole text, and a script one name among several.
        let list = suggestions::list_of(field);
        let (whole, each) = if *kind == Kind::Texts { (None, list) } else { (list, None) };
        let formula = match field.formulas {
            Formulas::None => None,
            Formulas::InBraces => Some("braces"),
            _ => Some("whole"),
        };
        html! {
            @if let Some(words) = words {
                select id=(id) name=(name) title=(field.about) aria-describedby=(notes) aria-invalid=[invalid] {
                    (options(field, &words))
                }
            } @else {
                div.entry.formula[formula.is_some()] {
                    @if is_long(field) {
                        // A browser drops one line break at the start.
                        textarea id=(id) name=(name) spellcheck="false" data-names=[each] data-formula=[formula]
                            aria-describedby=(notes) aria-invalid=[invalid] { "\n" (text) }
                    } @else {
                        input id=(id) name=(name) value=(text) title=(field.about) spellcheck="false"
                            list=[whole] data-names=[each] data-formula=[formula]
                            aria-describedby=(notes) aria-invalid=[invalid];
                    }
                    @if formula.is_some() {
                        div.marks id={ "marks-" (name) } data-swap data-long[text.len() > SHORT_FORMULA]
                            aria-hidden="true" { (underlined(text, &field.marks)) }
                    }
                }
            }
        }
    }

    /// What a formula comes to, or what a share is in percent.
    pub(super) fn reading(&self, field: &Field) -> Markup {
        if field.formulas == Formulas::None && !field.is_share {
            return html! {};
        }
        let is_change = ["percent", "more"].contains(&field.key.as_str());
        let show = |value: f64| match (field.is_share, is_change) {
            (true, true) if value >= 0.0 => format!("+{}%", number(value * 100.0)),
            (true, _) => format!("{}%", number(value * 100.0)),
            (false, _) => number(value),
        };
        let plain = field.read::<f64>().filter(|_| field.is_share && field.faults.is_empty());
        html! {
            div.reading id={ "reading-" (field.name) } data-swap {
                @if let Some(worked) = self.worked.get(&field.name) {
                    (outcome(worked, show))
                } @else if let Some(share) = plain.filter(|share| share.abs() >= 2.0) {
                    span.warning { "That is " (show(share)) ". For " (show(share / 100.0)) ", type " code { (number(share)) "%" } "." }
                } @else if let Some(share) = plain.filter(|_| !field.text().contains('%')) {
                    "= " (show(share))
                }
            }
        }
    }

    /// Its faults, and the way to mend a value of the wrong type.
    pub(crate) fn notes(&self, field: &Field) -> Markup {
        let is_choice = matches!(field.input, Input::Value(Kind::Word(_), _));
        html! {
            (faults(field))
            @if field.is_mistyped && !is_choice {
                label.mend {
                    input type="checkbox" name="mend" value=(field.name) checked[self.typed.is_mended(&field.name)];
                    " Write it as it is shown here"
                }
            }
        }
    }
}

fn options(field: &Field, words: &[&str]) -> Markup {
    let text = field.text();
    let blank = match field.key.as_str() {
        _ if field.is_required => "choose",
        "key" => "leave it",
        "to" => "not chosen",
        _ => "default",
    };
    let meaning = |word: &str| {
        let on: On = Value::from(word).try_into().ok().filter(|_| field.key == "on")?;
        Some(sentences::event(on, &None))
    };
    html! {
        option value="" { (blank) }
        @for word in words {
            // As the file spells it, so that leaving it alone changes nothing.
            @let spelled = if word.eq_ignore_ascii_case(text) { text } else { word };
            option value=(spelled) selected[spelled == text] {
                (spelled) @if let Some(meaning) = meaning(word) { ": " (meaning) }
            }
        }
        @if !text.is_empty() && !words.iter().any(|word| word.eq_ignore_ascii_case(text)) {
            option value=(text) selected { (text) }
        }
    }
}

/// It lies behind the control, with its letters unseen.
fn underlined(text: &str, marks: &[Range<usize>]) -> Markup {
    let mut marks = marks.to_vec();
    marks.sort_by_key(|mark| mark.start);
    let mut parts = Vec::new();
    let mut reached = 0;
    for mark in marks {
        if mark.start >= reached {
            parts.push((&text[reached..mark.start], &text[mark.clone()]));
            reached = mark.end;
        }
    }
    html! {
        @for (before, marked) in parts { (before) u { @if marked.is_empty() { " " } @else { (marked) } } }
    }
}

fn outcome(worked: &Worked, show: impl Fn(f64) -> String) -> Markup {
    let of_rank = |it: &Outcome| match it.low == it.high {
        true => show(it.low),
        false => format!(
            "{} to {} (about {})",
            show(it.low),
            show(it.high),
            show((it.mean * 10.0).round() / 10.0)
        ),
    };
    let by_rank: Vec<_> = worked.by_rank.iter().map(of_rank).collect();
    let assumed =
        worked.assumed.iter().map(|(name, value)| format!("{name} is {}", number(*value)));
    let assumed: Vec<_> = assumed.collect();
    html! {
        @if by_rank.is_empty() { "“" (worked.working) "”" } @else {
            b title=(worked.working) { "= " (by_rank.join(", ")) }
            @if by_rank.len() > 1 { " by rank" }
        }
        @if !assumed.is_empty() { " if " (assumed.join(" and ")) }
    }
}

pub(super) fn boxes(field: &Field, words: &[String], text: &str) -> Markup {
    let ticked: Vec<_> = text.split(", ").filter(|word| !word.is_empty()).collect();
    let is_known = |it: &&str| words.iter().any(|word| word.eq_ignore_ascii_case(it));
    let strays = ticked.iter().copied().filter(|it| !is_known(it));
    html! {
        input type="hidden" name=(field.name) value="";
        div.boxes {
            @for word in words.iter().map(String::as_str).chain(strays) {
                @let is_ticked = ticked.iter().any(|it| it.eq_ignore_ascii_case(word));
                label {
                    input type="checkbox" name=(field.name) value=(word) checked[is_ticked];
                    (word.replace('_', " "))
                }
            }
        }
    }
}

/// The slot is there even when empty, for typing to fill.
pub(crate) fn faults(field: &Field) -> Markup {
    html! {
        div.faults id={ "faults-" (field.name) } data-swap {
            @for (severity, message) in &field.faults {
                p class=(if *severity == Severity::Error { "error" } else { "warning" }) { (prose(message)) }
            }
            @for (section, id) in &field.missing { p { (offer_to_make(*section, id)) } }
        }
    }
}

/// For a definition that is new, or is to be called otherwise.
pub(crate) fn id_field(id: &str, fault: Option<&str>) -> Markup {
    html! {
        div.field {
            label for="field-id" { "Id" }
            input #field-id name="id" value=(id) spellcheck="false" autofocus[id.is_empty()]
                aria-describedby="faults-id hint-id" aria-invalid=[fault.map(|_| "true")];
            small.hint #hint-id { "What files and code call it." }
            div.faults #faults-id data-swap { @if let Some(fault) = fault { p.error { (prose(fault)) } } }
        }
    }
}
