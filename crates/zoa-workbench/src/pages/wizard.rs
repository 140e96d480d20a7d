//! A new ability, step by step. Every step is in the one form, so moving between them loses nothing.

use maud::html;
use zoa_content::Section;
use zoa_content::editor::Field;

use super::abilities::phase_bar;
use super::editing::Editing;
use crate::ui::fields::Fields;
use crate::ui::{self, Frame, card};
use crate::visit::{Reply, Visit};

/// Each with the titles of the groups that it shows.
const STEPS: [(&str, &[&str]); 5] = [
    ("Identity", &["Identity"]),
    ("Timing", &["Timing", "Cancelling"]),
    (
        "Costs and conditions",
        &["Costs", "Conditions", "Its hit", "Effects", "Triggers and adjustments", "What it gives"],
    ),
    ("Bindings", &["Bindings"]),
    ("Review", &[]),
];
const REVIEW: usize = STEPS.len() - 1;

/// The titles of an ability's groups, as the steps have them. Any that those lack come last.
pub(super) fn titles_in_order(fields: &Fields<'_>) -> Vec<&'static str> {
    (0..REVIEW).flat_map(|step| titles_of(step, fields)).collect()
}

fn titles_of(step: usize, fields: &Fields<'_>) -> Vec<&'static str> {
    let mut titles = STEPS[step].1.to_vec();
    if step + 1 == REVIEW {
        let is_listed = |title: &&str| STEPS.iter().any(|(_, listed)| listed.contains(title));
        titles.extend(fields.titles().into_iter().filter(|title| !is_listed(title)));
    }
    titles
}

pub(super) fn page(visit: &Visit) -> Reply {
    let mut editing = Editing::new(visit, Section::Abilities, None);
    if let Some(reply) = editing.submit() {
        return reply;
    }
    let (form, fields) = (&editing.form, &editing.fields());
    let has_error = |step: usize| {
        let mut own =
            titles_of(step, fields).into_iter().flat_map(|title| fields.under(Some(title)));
        (step == 0 && form.id_fault().is_some() && !visit.action().is_empty())
            || own.any(Field::has_error)
    };
    let step = match visit.action().strip_prefix("step:") {
        _ if visit.action() == "save" => {
            (0..REVIEW).find(|step| has_error(*step)).unwrap_or(REVIEW)
        }
        asked => asked.unwrap_or(visit.text("step")).parse().unwrap_or(0).min(REVIEW),
    };
    let onward = if step == REVIEW { "save".into() } else { format!("step:{}", step + 1) };
    let body = html! {
        input #step type="hidden" name="step" value=(step);
        div.wizard {
            nav.rail aria-label="Steps" {
                @for (index, (name, _)) in STEPS.iter().enumerate() {
                    button name="do" value={ "step:" (index) } aria-current=[(index == step).then_some("step")] {
                        span.dot { (index + 1) } (name)
                        span id={ "step-" (index) } data-swap { @if has_error(index) { (ui::severity(true)) } }
                    }
                }
            }
            div {
                (phase_bar(&editing))
                @for index in 0..STEPS.len() {
                    div.step hidden[index != step] {
                        @if index == 0 { section.card { div.fields { (editing.id_field()) } } }
                        @for title in titles_of(index, fields) { (fields.group(title)) }
                    }
                }
                @if step == REVIEW {
                    (card("Review", html! {
                        @for (index, (name, _)) in STEPS.iter().enumerate().filter(|(index, _)| has_error(*index)) {
                            (ui::notice("error", html! { "Step " (index + 1) ", " (name.to_lowercase()) ", has something to mend." }))
                        }
                        @if let (Ok(draft), Some(text)) = (&editing.draft, editing.text()) {
                            p { "Saving adds this to " code { (visit.short(draft.file())) } ":" }
                            pre tabindex="0" { (text) }
                        }
                    }))
                }
                div.bar {
                    @if step > 0 { button name="do" value={ "step:" (step - 1) } { "Back" } }
                    button.primary id=(if step == REVIEW { "save" } else { "next" }) name="do" value=(onward) autofocus[step == REVIEW] {
                        @if step == REVIEW { "Save the ability" } @else { "Next" }
                    }
                    (editing.unit_pickers())
                }
            }
        }
    };
    let about = html! { "Leave a field empty for its default. " code { "zoa new ability" } " writes the same from a terminal." };
    editing.reply(Frame::new(visit, "Ability wizard").about(about), editing.wrap(&onward, body))
}
