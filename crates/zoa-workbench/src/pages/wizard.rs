//! A new ability, step by step. Every step is in the one form, so moving between them loses nothing.

use std::ops::Range;

use maud::html;
use zoa_content::Section;

use super::abilities::{GROUPS, phase_bar};
use super::editing::Editing;
use crate::ui::{self, Frame, card, fields};
use crate::visit::{Reply, Visit};

/// Each with its part of [`GROUPS`].
const STEPS: [(&str, Range<usize>); 5] = [
    ("Identity", 0..1),
    ("Timing", 1..3),
    ("Costs and conditions", 3..6),
    ("Bindings", 6..7),
    ("Review", 7..7),
];
const REVIEW: usize = STEPS.len() - 1;

pub(super) fn page(visit: &Visit) -> Reply {
    let mut editing = Editing::new(visit, Section::Abilities, None);
    if let Some(reply) = editing.submit() {
        return reply;
    }
    let form = &editing.form;
    let has_error = |step: usize| {
        let mut keys = GROUPS[STEPS[step].1.clone()]
            .iter()
            .flat_map(|(_, shown, folded)| shown.iter().chain(*folded));
        (step == 0 && form.id_fault().is_some() && !visit.action().is_empty())
            || keys.any(|key| form.field(key).is_some_and(|field| field.has_error()))
    };
    let step = match visit.action().strip_prefix("step:") {
        _ if visit.action() == "save" => {
            (0..REVIEW).find(|step| has_error(*step)).unwrap_or(REVIEW)
        }
        asked => asked.unwrap_or(visit.text("step")).parse().unwrap_or(0).min(REVIEW),
    };
    let onward = if step == REVIEW { "save".into() } else { format!("step:{}", step + 1) };
    let body = html! {
        input type="hidden" name="step" value=(step);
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
                @for (index, (_, groups)) in STEPS.iter().enumerate() {
                    div.step hidden[index != step] {
                        @if index == 0 { section.card { div.fields { (editing.id_field()) } } }
                        @for group in &GROUPS[groups.clone()] { (fields::group(form, group)) }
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
                    button.primary id=(if step == REVIEW { "save" } else { "next" }) name="do" value=(onward) autofocus[step == REVIEW] { @if step == REVIEW { "Save the ability" } @else { "Next" } }
                }
            }
        }
    };
    let about = html! { "Leave a field empty for its default. " code { "zoa new ability" } " writes the same from a terminal." };
    editing.reply(Frame::new(visit, "Ability wizard").about(about), editing.wrap(&onward, body))
}
