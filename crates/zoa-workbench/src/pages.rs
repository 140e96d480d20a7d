//! A function for each page.

mod abilities;
mod balance;
mod conditions;
mod edit;
mod editing;
mod file;
pub(crate) mod game;
mod guide;
mod inspector;
mod items;
mod lists;
mod loot;
mod overview;
mod progression;
mod proposals;
mod tree;
mod units;
mod wizard;

use axum::http::StatusCode;
pub(crate) use balance::Study;
pub(crate) use items::OddsByLevel;
use maud::html;
use zoa_content::Section;

use crate::ui::{self, Frame, Link, empty};
use crate::visit::{Reply, Visit};

pub(crate) type Page = fn(&Visit) -> Reply;

pub(crate) const ROUTES: &[(&str, Page)] = &[
    ("/", overview::page),
    ("/health", overview::health),
    ("/search", lists::search),
    ("/abilities", abilities::list),
    ("/new/abilities", wizard::page),
    ("/defaults", guide::defaults),
    ("/phases", guide::phases),
    ("/conditions", conditions::list),
    ("/units", units::list),
    ("/attributes", units::attribute_list),
    ("/loot", loot::list),
    ("/drops", loot::drops),
    ("/items", items::list),
    ("/roll", items::roll),
    ("/dress", items::dress),
    ("/progression", progression::page),
    ("/tree", tree::page),
    ("/tree/node", tree::hover),
    ("/balance", balance::page),
    ("/inspector", inspector::page),
    ("/game", game::page),
    ("/file", file::page),
    ("/undo", proposals::undo),
    ("/{section}", lists::section),
    ("/new/{section}", edit::new),
    ("/edit/{section}", edit::page),
    ("/duplicate/{section}", proposals::duplicate),
    ("/rename/{section}", proposals::rename),
    ("/detach/{section}", proposals::detach),
    ("/delete/{section}", proposals::delete),
];

pub(crate) fn not_found(visit: &Visit) -> Reply {
    let id = visit.text("id");
    let section = visit.section().filter(|section| *section != Section::Nodes);
    let is_implied = section.is_some_and(|section| visit.editor.ids(section).contains(&id.into()));
    let onward = html! {
        a href=(Link::to("/search").with("q", id)) { "Search for " (id) }
        @if let Some(section) = section { ", or " a href=(Link::action("new", section, id)) { "define it" } } "."
    };
    let body = match () {
        _ if id.is_empty() => {
            empty("There is no such page", html! { a href="/" { "Go to the overview" } "." })
        }
        _ if is_implied => empty(
            "It has no table of its own",
            html! { "It comes with a resource, a sheet or the rules. " (onward) },
        ),
        // A sheet with a fault gives no units, and a slip in a file hides what follows it.
        _ if visit.rules().is_none() => html! {
            section.card { (ui::needs_rules(visit, &format!("One of them may hide {id}, which"))) p.empty { (onward) } }
        },
        _ => empty(
            "No file of the pack defines it",
            html! { "It may have been renamed or deleted. " (onward) },
        ),
    };
    Frame::new(visit, "Not found").around(body).with_status(StatusCode::NOT_FOUND)
}
