use maud::{Markup, html};
use zoa_content::editor::{Table, Value};
use zoa_content::{Pack, Section};

use super::editing::Editing;
use crate::charts;
use crate::ui::{self, Frame, written};
use crate::visit::{Reply, Visit};

const TIMING: [&str; 6] = [
    "cast_time",
    "active_duration",
    "recovery_time",
    "cooldown",
    "max_charges",
    "charge_regen_time",
];

pub(super) fn list(visit: &Visit) -> Reply {
    let heading = [
        "Ability",
        "Category",
        ">Cast",
        ">Active",
        ">Recovery",
        ">Cooldown",
        ">Charges",
        "Costs",
        "Bindings",
    ];
    let table = super::lists::of_section(visit, Section::Abilities, &heading, |it| {
        let key = |key| written(it.keys.get(key));
        html! {
            td {
                @if it.keys.contains_key("category") { (key("category")) }
                @else if it.keys.contains_key("like") { span.hint { "like " (key("like")) } }
                @else { span.hint { "instant" } }
            }
            @for name in &TIMING[..5] { td.ranks { (key(name)) } }
            td { @for cost in ui::rows(it, "costs") {
                div {
                    (written(cost.get("amount"))) " "
                    small { (written(cost.get("resource"))) @if cost.get("per_tick") == Some(&true.into()) { " a tick" } }
                }
            } }
            td { @for name in ["input_action", "interaction_verb"] { @if it.keys.contains_key(name) { code { (key(name)) } " " } } }
        }
    });
    Frame::new(visit, "Abilities")
        .about("Times are in seconds. Commas part the values of each rank.")
        .actions(ui::new_button(Section::Abilities))
        .around(table)
}

/// From its timing alone, so that it draws whatever else is unfinished.
pub(super) fn phase_bar(editing: &Editing<'_>) -> Markup {
    let keys = || TIMING.into_iter().chain(["category", "recharge", "cooldown_from"]);
    let timing: Table = keys()
        .filter_map(|key| Some((key.into(), editing.form.keys().get(key)?.clone())))
        .collect();
    let is_elsewhere = editing.form.keys().contains_key("like")
        || TIMING.iter().any(|key| timing.get(*key).is_some_and(Value::is_str));
    let is_read = keys().filter_map(|key| editing.form.field(key)).all(|field| !field.has_error());
    let pack = Pack::from_strings([("timing", format!("abilities.it = {}", Value::from(timing)))])
        .ok()
        .filter(|_| is_read);
    html! {
        section.card.pinned #phase-bar data-swap {
            @match pack.as_ref().and_then(|pack| pack.rules().abilities().get("it")) {
                _ if is_elsewhere => p.empty {
                    "Its times come from formulas, or from the ability that it is like, so they differ by actor."
                },
                Some(definition) => (charts::phases(definition)),
                None => p.empty { "The bar is drawn again once the timing is valid." },
            }
        }
    }
}
