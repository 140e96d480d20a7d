//! A function for each page.

mod abilities;
mod conditions;
mod copy_delete;
mod edit;
mod editing;
mod guide;
mod inspector;
mod lists;
mod loot;
mod overview;
mod progression;
mod tree;
mod units;
mod wizard;

use axum::http::StatusCode;
use maud::html;

use crate::ui::{Frame, Link, empty};
use crate::visit::{Reply, Visit};

type Page = fn(&Visit) -> Reply;

pub(crate) const ROUTES: [(&str, Page); 18] = [
    ("/", overview::page),
    ("/search", lists::search),
    ("/abilities", abilities::list),
    ("/new/abilities", wizard::page),
    ("/defaults", guide::defaults),
    ("/phases", guide::phases),
    ("/conditions", conditions::list),
    ("/units", units::list),
    ("/loot", loot::list),
    ("/drops", loot::drops),
    ("/progression", progression::page),
    ("/tree", tree::page),
    ("/inspector", inspector::page),
    ("/{section}", lists::section),
    ("/new/{section}", edit::new),
    ("/edit/{section}", edit::page),
    ("/duplicate/{section}", copy_delete::duplicate),
    ("/delete/{section}", copy_delete::delete),
];

pub(crate) fn not_found(visit: &Visit) -> Reply {
    let id = visit.text("id");
    let body = match id {
        "" => empty("There is no such page", html! { a href="/" { "Go to the overview" } "." }),
        _ => empty(
            "No file of the pack defines it",
            html! {
                "It may have been renamed or deleted. " a href=(Link::to("/search").with("q", id)) { "Search for " (id) } "."
            },
        ),
    };
    Frame::new(visit, "Not found").around(body).with_status(StatusCode::NOT_FOUND)
}
