use maud::{Markup, html};
use zoa_content::Section;

use crate::charts::crate_graph;
use crate::figures::{counted, grouped};
use crate::ui::{self, Frame, Link, Listing, card, empty, title};
use crate::visit::{Reply, Visit};

pub(super) fn page(visit: &Visit) -> Reply {
    let count = |section| match (section, visit.rules()) {
        (Section::Units, Some(rules)) => rules.units().iter().len(),
        _ => visit.definitions(section).count(),
    };
    let mut faults: Vec<_> = visit.editor.faults().iter().collect();
    faults.sort_by_key(|fault| !fault.diagnostic.is_error());
    let faults = match faults.len() {
        0 => html! { p.empty { "None. The pack loads without an error or a warning." } },
        _ => Listing::new(visit, faults)
            .table(&["Kind", "Definition", "Cause"], |fault| ui::fault_row(visit, fault)),
    };
    let about = html! { "The files in " code { (visit.editor.root().display()) } " are the truth. Edit them here or in any editor." };
    Frame::new(visit, "Overview").about(about).around(html! {
        div.counts {
            @for section in Section::TOP_LEVEL.iter().copied().chain([Section::Nodes]) {
                a.none[count(section) == 0] href=(Link::list(section)) { b { (grouped(count(section) as u64)) } span { @if count(section) == 1 { (ui::label(ui::noun(section))) } @else { (title(section)) } } }
            }
        }
        div #faults { (card("Faults", faults)) }
        (card("Scenarios", scenarios(visit)))
        (card("The crates", html! { p.hint { "A game takes one crate or all. Each needs only those that its lines lead to on the right." } (crate_graph()) }))
    })
}

fn scenarios(visit: &Visit) -> Markup {
    const SHOWN: usize = 100;
    let plays = visit.plays();
    if plays.files.is_empty() {
        return empty(
            "No scenarios yet",
            html! { "A scenario is a designer's test. Write " code { "[[scenario]]" } " in a " code { "*.scenario.toml" } " file in the pack's folder." },
        );
    }
    let is_over = plays.test();
    let of_files = plays.files.iter().flat_map(|file| {
        file.results.get().into_iter().flatten().enumerate().map(move |it| (file, it))
    });
    let mut results: Vec<_> = of_files.collect();
    results.sort_by_key(|(_, (_, (_, result)))| result.is_ok());
    let failed = results.iter().filter(|(_, (_, (_, result)))| result.is_err()).count();
    let rows = results.iter().take(SHOWN).map(|(file, (index, (name, result)))| html! {
        tr {
            td { @if result.is_ok() { span.badge.good { "passed" } } @else { span.badge.error { "failed" } } }
            td.wide {
                a href=(Link::to("/inspector").with("file", visit.short(&file.path)).with("scenario", index)) { (name) }
                @for failure in result.as_ref().err().into_iter().flat_map(|it| it.iter().take(5)) { p.failure { (ui::diagnostic(visit, failure)) } }
            }
            td { span.place { (visit.short(&file.path)) } }
        }
    });
    html! {
        div #scenarios data-swap data-pending[!is_over] {
            p.hint role="status" {
                (results.len() - failed) " passed, " (failed) " failed"
                @if !is_over { ", and more are playing…" } @else if results.len() > SHOWN { ". Not listed: " (counted(results.len() - SHOWN, "scenario", "scenarios")) "." }
            }
            @if !results.is_empty() { (ui::table(&["Result", "Scenario", "File"], rows)) }
        }
    }
}
