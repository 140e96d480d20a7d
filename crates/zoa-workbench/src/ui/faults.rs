//! Faults, each with the way to where it is mended.

use maud::{Markup, html};
use zoa_content::editor::{PlacedFault, Table};
use zoa_content::{Diagnostic, Section};

use super::{Link, at_most, empty, id, notice, noun, place, prose, table};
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
    // A fault may be one that an edit would bring. Its line is then of a text that only a file's page shows.
    let is_in_sight = visit.path == "/file" || visit.editor.faults().contains(fault);
    let line = fault.diagnostic.line().filter(|_| is_in_sight);
    let is_missing_now =
        |(section, id): &(Section, &str)| visit.editor.definition(*section, id).is_none();
    html! {
        tr {
            td { (severity(fault.diagnostic.is_error())) }
            td { (way_to_mend(visit, fault)) }
            td.wide {
                (prose(&fault.diagnostic.message())) " " (place(visit, fault.diagnostic.file(), line))
                @if let Some((section, id)) = fault.missing().filter(is_missing_now) { " " (offer_to_make(section, id)) }
            }
        }
    }
}

/// To its field or, if it lies in no definition, to its line.
fn way_to_mend(visit: &Visit, fault: &PlacedFault) -> Markup {
    let Some(definition) = visit.editor.definition_of(fault) else {
        return way_to_line(visit, fault);
    };
    let mut own = visit.editor.faults().iter().filter(|other| other.lies_in(definition));
    let link = visit.link("edit", definition);
    let link = match own.position(|other| other.diagnostic == fault.diagnostic) {
        Some(number) => link.with("fault", number),
        None => link,
    };
    html! { a.id href=(link) { (id(&definition.id)) } }
}

fn way_to_line(visit: &Visit, fault: &PlacedFault) -> Markup {
    let file = fault.diagnostic.file();
    let is_text = visit.editor.texts().any(|(name, _)| name == file);
    let line = fault.diagnostic.line().unwrap_or(1);
    let link = Link::to("/file").with("name", visit.short(file)).with("line", line);
    html! { @if is_text { a.pair href=(link) { "Open the file" } } }
}

/// In another tab, so that a form which is half filled in stays.
pub(crate) fn offer_to_make(section: Section, id: &str) -> Markup {
    html! {
        a href=(Link::action("new", section, id)) target="_blank" { "Make the " (noun(section)) " " code { (id) } }
    }
}

/// For pages that show definitions, which such a fault may hide in whole or in part.
pub(crate) fn slips(visit: &Visit) -> Markup {
    let slips = visit.editor.texts().filter_map(|(name, text)| {
        let mut errors = visit.editor.faults().iter().filter(|it| it.diagnostic.is_error());
        errors.find(|it| it.diagnostic.file() == name).filter(|_| text.parse::<Table>().is_err())
    });
    html! {
        @for fault in slips {
            (notice("error", html! {
                (place(visit, fault.diagnostic.file(), fault.diagnostic.line()))
                " is not valid TOML, so what is shown of that file may be wrong or missing. " (way_to_line(visit, fault))
            }))
        }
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
