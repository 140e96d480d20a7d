//! What every page has around it.

use axum::http::StatusCode;
use maud::{DOCTYPE, Markup, html};
use zoa_content::Section;

use super::{Link, title};
use crate::figures::counted;
use crate::visit::{Reply, Visit};

/// Each with whether it lies under the one before.
const PLACES: [(&str, &str, bool); 10] = [
    ("/", "Overview", false),
    ("/abilities", "Abilities", false),
    ("/new/abilities", "Wizard", true),
    ("/defaults", "Defaults", true),
    ("/phases", "Phase guide", true),
    ("/conditions", "Conditions", false),
    ("/units", "Units", false),
    ("/loot", "Loot", false),
    ("/progression", "Progression", false),
    ("/inspector", "Inspector", false),
];

pub(crate) struct Frame<'a> {
    visit: &'a Visit,
    title: String,
    section: Option<Section>,
    about: Markup,
    actions: Markup,
    script: &'static str,
}

impl<'a> Frame<'a> {
    pub(crate) fn new(visit: &'a Visit, title: impl Into<String>) -> Self {
        Self {
            visit,
            title: title.into(),
            section: None,
            about: html! {},
            actions: html! {},
            script: "live",
        }
    }

    /// For a page about one definition.
    pub(crate) fn under(self, section: Section) -> Self {
        Self { section: Some(section), ..self }
    }

    pub(crate) fn about(self, about: impl maud::Render) -> Self {
        Self { about: about.render(), ..self }
    }

    pub(crate) fn actions(self, actions: Markup) -> Self {
        Self { actions, ..self }
    }

    pub(crate) fn script(self, script: &'static str) -> Self {
        Self { script, ..self }
    }

    pub(crate) fn around(self, body: Markup) -> Reply {
        let root = self.visit.editor.root();
        let pack = root
            .canonicalize()
            .ok()
            .and_then(|it| Some(it.file_name()?.display().to_string()))
            .unwrap_or_default();
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title) " · " (pack) " · ZOA" }
                    link rel="icon" href="/assets/icon.svg";
                    link rel="stylesheet" href="/assets/style.css";
                    script type="module" src={ "/assets/" (self.script) ".js" } {}
                }
                body {
                    a.skip href="#main" { "Skip to the page" }
                    (self.side(&pack))
                    main #main tabindex="-1" {
                        header.top {
                            div {
                                @if let Some(section) = self.section { a.crumb href=(Link::list(section)) { (title(section)) } }
                                h1 { (self.title) }
                                p.about { (self.about) }
                            }
                            div.actions { (self.actions) }
                        }
                        p #offline .notice.error role="alert" hidden { "The workbench does not answer. What you typed is still here: start it again, on the same port." }
                        (body)
                    }
                }
            }
        };
        Reply::Page(StatusCode::OK, page.into_string())
    }

    fn side(&self, pack: &str) -> Markup {
        let current = match self.section.or(self.visit.section()) {
            _ if PLACES.iter().any(|place| place.0 == self.visit.path) => self.visit.path.clone(),
            Some(Section::Tracks | Section::Trees | Section::Nodes) => "/progression".into(),
            Some(Section::Attributes) => "/units".into(),
            section => section.map(|it| Link::list(it).to_string()).unwrap_or_default(),
        };
        let faults = self.visit.editor.faults();
        let errors = faults.iter().filter(|it| it.diagnostic.is_error()).count();
        html! {
            aside.side {
                a.brand href="/" { img src="/assets/icon.svg" alt=""; span { b { "ZOA" } small { (pack) } } }
                form action="/search" role="search" { input type="search" name="q" placeholder="Search all ids" aria-label="Search all ids"; }
                nav aria-label="Pages" {
                    @for (path, name, is_under) in PLACES {
                        a.under[is_under] href=(path) aria-current=[(path == current).then_some("page")] { (name) }
                    }
                }
                @match (errors, faults.len()) {
                    (0, 0) => a.health.good href="/#faults" { "No faults" },
                    (0, warnings) => a.health.warning href="/#faults" { (counted(warnings, "warning", "warnings")) },
                    _ => a.health.error href="/#faults" { (counted(errors, "error", "errors")) },
                }
            }
        }
    }
}
