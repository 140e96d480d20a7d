//! The bar at the side of every page.

use std::time::Duration;

use maud::{Markup, html};
use zoa_content::Section;

use super::{Link, prose};
use crate::figures::counted;
use crate::site::lock;
use crate::visit::Visit;

/// A path and a name.
type Place = (&'static str, &'static str);

/// Each page, with those that lie under it. Those are listed while one of them is open.
const PLACES: [(&str, &str, &[Place]); 11] = [
    ("/", "Overview", &[]),
    ("/stats", "Stats", &[("/damage_types", "Damage types"), ("/always", "Always rules")]),
    ("/resources", "Resources", &[]),
    (
        "/abilities",
        "Abilities",
        &[("/new/abilities", "Wizard"), ("/defaults", "Defaults"), ("/phases", "Phase guide")],
    ),
    ("/conditions", "Conditions", &[("/diminishing", "Diminishing returns")]),
    ("/units", "Units", &[("/attributes", "Attributes")]),
    ("/loot", "Loot", &[("/drops", "Where it drops")]),
    (
        "/items",
        "Items",
        &[
            ("/roll", "Rolls and odds"),
            ("/dress", "Dress a unit"),
            ("/affixes", "Affixes"),
            ("/rarities", "Rarities"),
            ("/slots", "Slots"),
            ("/sets", "Sets"),
        ],
    ),
    (
        "/progression",
        "Progression",
        &[("/tracks", "Tracks"), ("/trees", "Trees"), ("/nodes", "Nodes")],
    ),
    ("/balance", "Balance", &[]),
    ("/inspector", "Inspector", &[]),
];

pub(super) fn bar(visit: &Visit, pack: &str, section: Option<Section>) -> Markup {
    let is_listed = |path: &str| {
        PLACES.iter().any(|(own, _, under)| *own == path || under.iter().any(|it| it.0 == path))
    };
    let current = match section.or(visit.section()) {
        Some(section) if !is_listed(&visit.path) => Link::list(section).to_string(),
        _ => visit.path.clone(),
    };
    let link = |path: &str, name: &str, is_under: bool| {
        let to = match path {
            "/loot" | "/drops" => visit.with_luck(Link::to(path)),
            _ => Link::to(path),
        };
        html! { a.under[is_under] href=(to) aria-current=[(path == current).then_some("page")] { (name) } }
    };
    let has_pack = visit.site.has_pack();
    html! {
        aside.side {
            a.brand href="/" { img src="/assets/icon.svg" alt=""; span { b { "ZOA" } small { (pack) } } }
            @if has_pack {
                form action="/search" role="search" {
                    input type="search" name="q" placeholder="Search all ids" aria-label="Search all ids";
                }
            }
            nav #pages data-swap aria-label="Pages" {
                @for (path, name, under) in PLACES.into_iter().filter(|_| has_pack) {
                    (link(path, name, false))
                    @if path == current || under.iter().any(|(path, _)| *path == current) {
                        @for (path, name) in under { (link(path, name, true)) }
                    }
                }
                @if visit.site.game.is_some() { (link("/game", "Running game", false)) }
            }
            @if has_pack { (health(visit, Duration::ZERO)) }
        }
    }
}

/// The faults, the tests and the last save. Tests that take longer than `patience` are asked for again.
pub(crate) fn health(visit: &Visit, patience: Duration) -> Markup {
    let faults = visit.editor.faults();
    let errors = faults.iter().filter(|it| it.diagnostic.is_error()).count();
    let plays = visit.plays();
    let is_over = plays.test(patience);
    let verdicts = plays.verdicts();
    let failed = verdicts.iter().filter(|(_, verdict)| verdict.result.is_err()).count();
    let history = lock(&visit.site.history);
    html! {
        div #health data-swap data-poll=[(!is_over).then_some("/health")] {
            @if let Some((number, save)) = history.last_save().filter(|(_, save)| save.patch.is_applied()) {
                form #undoing method="post" action="/undo" {
                    input type="hidden" name="number" value=(number);
                    button.quiet name="do" value="undo" { "Undo " (prose(&save.what)) }
                }
            }
            @match (errors, faults.len()) {
                (0, 0) => a.health.good href="/#faults" { "No faults" },
                (0, warnings) => a.health.warning href="/#faults" { (counted(warnings, "warning", "warnings")) },
                _ => a.health.error href="/#faults" { (counted(errors, "error", "errors")) },
            }
            @if failed > 0 {
                a.health.error href="/#scenarios" { (counted(failed, "scenario fails", "scenarios fail")) }
            } @else if !is_over {
                a.health href="/#scenarios" { "Playing scenarios…" }
            } @else if !verdicts.is_empty() {
                a.health.good href="/#scenarios" { (counted(verdicts.len(), "scenario passes", "scenarios pass")) }
            }
        }
    }
}
