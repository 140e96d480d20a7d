//! Controls that choose what a page shows.

use std::fmt::Display;

use maud::{Markup, html};

use crate::visit::Visit;

/// Narrows a list as one types, and keeps these other parameters.
pub(crate) fn filter(visit: &Visit, hint: &str, kept: &[&str]) -> Markup {
    html! {
        form.filter action=(visit.path) data-live role="search" {
            (hidden(visit, kept))
            input #q type="search" name="q" value=(visit.text("q")) placeholder=(hint)
                aria-label=(hint) data-resets="page";
        }
    }
}

/// For a form to send these parameters on.
pub(crate) fn hidden(visit: &Visit, names: &[&str]) -> Markup {
    html! {
        @for name in names {
            @for text in visit.typed.get_all(name) { input type="hidden" name=(name) value=(text); }
        }
    }
}

pub(crate) struct Select<'a> {
    pub(crate) name: &'a str,
    pub(crate) title: &'a str,
    pub(crate) chosen: &'a str,
    /// The parameters that another choice would make wrong, with spaces between them. One that ends in `*`
    /// stands for all that start so.
    pub(crate) resets: &'a str,
}

impl<'a> Select<'a> {
    pub(crate) fn new(name: &'a str, title: &'a str, chosen: &'a str) -> Self {
        Self { name, title, chosen, resets: "" }
    }

    pub(crate) fn resetting(self, resets: &'a str) -> Self {
        Self { resets, ..self }
    }

    /// Each option is a value and its text.
    pub(crate) fn of(
        self,
        options: impl IntoIterator<Item = (impl Display, impl Display)>,
    ) -> Markup {
        html! {
            div.field {
                label for=(self.name) { (self.title) }
                select id=(self.name) name=(self.name) data-resets=(self.resets) {
                    @for (value, text) in options {
                        @let value = value.to_string();
                        option value=(value) selected[value == self.chosen] { (text.to_string()) }
                    }
                }
            }
        }
    }
}

/// For an input's `pattern`. A browser's own field for numbers would read `1,5` as 15.
pub(crate) const NUMBER: &str = r" *[+\-]?(\d+\.?\d*|\.\d+)([eE][+\-]?\d+)? *";
pub(crate) const NUMBER_HINT: &str = "A number, such as 1.5";

/// It holds what was typed, and shows what counts while it is empty.
pub(crate) fn number_field(
    visit: &Visit,
    name: &str,
    title: &str,
    default: impl Display,
) -> Markup {
    html! {
        div.field.short {
            label for=(name) { (title) }
            input id=(name) name=(name) pattern=(NUMBER) title=(NUMBER_HINT) value=(visit.text(name))
                placeholder=(default.to_string());
        }
    }
}

pub(crate) fn luck_slider(visit: &Visit) -> Markup {
    let luck = visit.number("luck").unwrap_or(0.0);
    html! {
        div.slider {
            label for="luck" { "Luck" }
            input #luck type="range" name="luck" min="-10" max="20" step="0.5" value=(luck);
            output #luck-value for="luck" data-swap { (luck) }
        }
    }
}

/// The units of a pack, after one choice for an actor that is none of them.
pub(crate) fn unit_options(visit: &Visit) -> Vec<(&str, &str)> {
    let units = visit.rules().into_iter().flat_map(|rules| rules.units().iter());
    let units = units.map(|unit| (unit.id().as_str(), unit.id().as_str()));
    [("", "a plain actor")].into_iter().chain(units).collect()
}
