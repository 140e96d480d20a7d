//! Faults, each with the way to where it is mended.

use maud::{Markup, html};
use zoa_content::editor::PlacedFault;
use zoa_content::{Diagnostic, Section};

use super::{Link, at_most, empty, id, noun, place, prose, table};
use crate::visit::Visit;

pub(crate) const FAULT_HEADING: [&str; 3] = ["Kind", "Where", "Cause"];

pub(crate) fn severity(is_error: bool) -> Markup {
    let level = if is_error { "error" } else { "warning" };
    html! { span class={ "badge " (level) } { (level) } }
}

pub(crate) fn diagnostic(visit: &Visit, diagnostic: &Diagnostic) -> Markup {
    html! { (prose(&diagnostic.message())) " " (place(visit, diagnostic.file(), diagnostic.line())) }
}

pub(crate) fn diagnostics(visit: &Visit, all: &[Diagnostic]) -> Markup {
    at_most(all, 5, |some| html! { @for it in some { p.failure { (diagnostic(visit, it)) } } })
}

pub(crate) fn fault_table(visit: &Visit, faults: &[PlacedFault]) -> Markup {
    at_most(faults, 20, |some| {
        table(&FAULT_HEADING, some.iter().map(|fault| fault_row(visit, fault)))
    })
}

pub(crate) fn fault_row(visit: &Visit, fault: &PlacedFault) -> Markup {
    // The fault may be one that a deletion would bring.
    let is_missing_now =
        |(section, id): &(Section, &str)| visit.editor.definition(*section, id).is_none();
    html! {
        tr {
            td { (severity(fault.diagnostic.is_error())) }
            td { (way_to_mend(visit, fault)) }
            td.wide {
                (diagnostic(visit, &fault.diagnostic))
                @if let Some((section, id)) = fault.missing().filter(is_missing_now) { " " (offer_to_make(section, id)) }
            }
        }
    }
}

/// To its field or, if it lies in no definition, to its line.
fn way_to_mend(visit: &Visit, fault: &PlacedFault) -> Markup {
    let file = fault.diagnostic.file();
    let Some(definition) = visit.editor.definition_of(fault) else {
        let is_text = visit.editor.texts().any(|(name, _)| name == file);
        let line = fault.diagnostic.line().unwrap_or(1);
        let link = Link::to("/file").with("name", visit.short(file)).with("line", line);
        return html! { @if is_text { a.pair href=(link) { "Open the file" } } };
    };
    let mut own = visit.editor.faults().iter().filter(|other| other.lies_in(definition));
    let link = visit.link("edit", definition);
    let link = match own.position(|other| other.diagnostic == fault.diagnostic) {
        Some(number) => link.with("fault", number),
        None => link,
    };
    html! { a.id href=(link) { (id(&definition.id)) } }
}

/// In another tab, so that a form which is half filled in stays.
pub(crate) fn offer_to_make(section: Section, id: &str) -> Markup {
    html! {
        a href=(Link::action("new", section, id)) target="_blank" { "Make the " (noun(section)) " " code { (id) } }
    }
}

/// In place of figures that need the whole pack.
pub(crate) fn needs_rules(visit: &Visit, what: &str) -> Markup {
    let errors = visit.editor.faults().iter().filter(|fault| fault.diagnostic.is_error());
    html! {
        (empty("The pack has errors", html! { (what) " can be shown once they are mended." }))
        (fault_table(visit, &errors.cloned().collect::<Vec<_>>()))
    }
}
