use axum::http::StatusCode;
use maud::{Markup, html};
use zoa_content::Section;

use crate::charts::crate_graph;
use crate::figures::grouped;
use crate::jobs::MOMENT;
use crate::plays::{PlayFile, Tested, Verdict};
use crate::ui::{self, Frame, Link, Listing, card, empty, title};
use crate::visit::{Reply, Visit};

pub(super) fn page(visit: &Visit) -> Reply {
    let count = |section| match section {
        Section::Units | Section::Attributes => visit.editor.ids(section).len(),
        _ => visit.definitions(section).count(),
    };
    let mut faults: Vec<_> = visit.editor.faults().iter().collect();
    faults.sort_by_key(|fault| !fault.diagnostic.is_error());
    let faults = match faults.len() {
        0 => html! { p.empty { "None. The pack loads without an error or a warning." } },
        _ => Listing::new(visit, faults)
            .table(&ui::FAULT_HEADING, |fault| ui::fault_row(visit, fault)),
    };
    let is_over = visit.plays().test(MOMENT / 2);
    let about = html! {
        "The files in " code { (visit.editor.root().display()) } " are the truth. Edit them here or in any editor."
    };
    Frame::new(visit, "Overview").about(about).pending(!is_over).around(html! {
        div.counts {
            @for (section, count) in Section::all().map(|section| (section, count(section))) {
                a.none[count == 0] href=(Link::list(section)) {
                    b { (grouped(count as u64)) }
                    span { @if count == 1 { (ui::label(ui::noun(section))) } @else { (title(section)) } }
                }
            }
        }
        div #faults { (card("Faults", faults)) }
        div #scenarios { (card("Scenarios", scenarios(visit, is_over))) }
        (card("The crates", html! {
            p.hint { "A game takes one crate or all. Each needs only those that its lines lead to on the right." }
            (crate_graph())
        }))
    })
}

/// The foot of the side bar alone, for a page that is waiting to hear of the scenarios.
pub(super) fn health(visit: &Visit) -> Reply {
    Reply::Page(StatusCode::OK, ui::health(visit, MOMENT).into_string())
}

fn scenarios(visit: &Visit, is_over: bool) -> Markup {
    let plays = visit.plays();
    if plays.files.is_empty() {
        let how = html! {
            "A scenario is a designer's test. Write " code { "[[scenario]]" } " in a "
            code { "*.scenario.toml" } " file in the pack's folder."
        };
        return empty("No scenarios yet", how);
    }
    let mut verdicts = plays.verdicts();
    verdicts.sort_by_key(|(_, verdict)| verdict.result.is_ok());
    let failed = verdicts.iter().filter(|(_, verdict)| verdict.result.is_err()).count();
    let table = |some: &[(&PlayFile, Verdict)]| {
        ui::table(
            &["Result", "Scenario", "File"],
            some.iter().map(|(file, verdict)| row(visit, file, verdict)),
        )
    };
    html! {
        p.hint role="status" {
            (verdicts.len() - failed) " passed, " (failed) " failed" @if !is_over { ", and more are playing…" }
        }
        @if !verdicts.is_empty() { (ui::at_most(&verdicts, 30, table)) }
    }
}

fn row(visit: &Visit, file: &PlayFile, verdict: &Verdict) -> Markup {
    let name = visit.short(&file.path);
    let link = match verdict.tested {
        Tested::File => Link::to("/inspector").with("file", &name),
        Tested::Scenario(index) => {
            Link::to("/inspector").with("file", &name).with("scenario", index)
        }
        Tested::Fight(index) => Link::to("/balance").with("fight", format!("{index} {name}")),
    };
    html! {
        tr {
            td { @if verdict.result.is_ok() { span.badge.good { "passed" } } @else { span.badge.error { "failed" } } }
            td.wide {
                a href=(link) { (verdict.name) }
                @if let Tested::Fight(_) = verdict.tested { " " small { "a fight" } }
                @if let Err(failures) = &verdict.result { (ui::diagnostics(visit, failures)) }
            }
            td { span.place { (name) } }
        }
    }
}
