//! What every page has around it.

use axum::http::StatusCode;
use maud::{DOCTYPE, Markup, html};
use zoa_content::Section;

use super::{Link, fault_table, notice, prose, side, slips, title};
use crate::figures::counted;
use crate::site::lock;
use crate::visit::{Reply, Visit};

pub(crate) struct Frame<'a> {
    visit: &'a Visit,
    title: String,
    section: Option<Section>,
    about: Markup,
    actions: Markup,
    script: &'static str,
    address: Option<Link>,
    /// In milliseconds.
    asks_again_in: Option<u32>,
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
            address: None,
            asks_again_in: None,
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

    /// Where the page is from now on, if its request has done something that must not be done again.
    pub(crate) fn address(self, address: Link) -> Self {
        Self { address: Some(address), ..self }
    }

    /// For a page whose figures are still coming.
    pub(crate) fn pending(self, is_pending: bool) -> Self {
        Self { asks_again_in: is_pending.then_some(150), ..self }
    }

    pub(crate) fn around(self, body: Markup) -> Reply {
        let root = self.visit.editor.root().canonicalize().ok();
        let pack = root.and_then(|it| Some(it.file_name()?.display().to_string()));
        let pack = pack.unwrap_or_else(|| "a running game".into());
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
                body data-address=[&self.address] {
                    a.skip href="#main" { "Skip to the page" }
                    (side::bar(self.visit, &pack, self.section))
                    main #main tabindex="-1" data-pending=[self.asks_again_in] {
                        (self.header())
                        p #offline .notice.error role="alert" hidden {
                            @if self.visit.site.game.is_some() { "The game" } @else { "The workbench" }
                            " does not answer. What you typed is still here: start it again, on the same port."
                        }
                        div #done data-swap { (self.done()) }
                        div #slips { @if self.visit.section().is_some() { (slips(self.visit)) } }
                        (body)
                    }
                }
            }
        };
        Reply::Page(StatusCode::OK, page.into_string())
    }

    fn header(&self) -> Markup {
        html! {
            header #top .top data-swap {
                div {
                    @if let Some(section) = self.section {
                        a.crumb href=(self.visit.with_luck(Link::list(section))) { (title(section)) }
                    }
                    h1 { (self.title) }
                    p.about { (self.about) }
                }
                div.actions { (self.actions) }
            }
        }
    }

    /// For a page that a save has led to.
    fn done(&self) -> Markup {
        let history = lock(&self.visit.site.history);
        let Some(done) = history.done(self.visit.text("saved")) else { return html! {} };
        let can_undo = history.last_save().is_some_and(|(number, _)| number == done.number);
        html! {
            (notice("good", html! {
                (prose(&done.message))
                @if can_undo { " " button.quiet #undo form="undoing" name="do" value="undo" { "Undo" } }
            }))
            @if !done.warnings.is_empty() {
                (notice("warning", html! {
                    "That has brought " (counted(done.warnings.len(), "warning", "warnings")) "."
                    (fault_table(self.visit, &done.warnings))
                }))
            }
        }
    }
}
