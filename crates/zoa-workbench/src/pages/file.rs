//! A file as text, for what no form reaches: a slip in its TOML, a misspelt table, or its settings.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use axum::http::StatusCode;
use maud::{Markup, html};
use zoa_content::Section;
use zoa_content::editor::Draft;

use super::editing::refusal;
use crate::ui::{self, Frame, Link, Select, card};
use crate::visit::{Reply, Visit};

/// So that it comes back within the limit of a request, however it is encoded.
const MAX_BYTES: usize = 600_000;

pub(super) fn page(visit: &Visit) -> Reply {
    let short = visit.text("name");
    let Some((name, on_disk)) = visit.editor.texts().find(|(name, _)| visit.short(name) == short)
    else {
        return super::not_found(visit);
    };
    let frame = Frame::new(visit, short).about("The file as it is written.").script("edit");
    if on_disk.len() > MAX_BYTES {
        return frame.around(ui::empty(
            "It is too large for a page",
            html! { "Open it in a text editor." },
        ));
    }
    let version = format!("{:x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(on_disk));
    let typed = visit.typed.get("text").filter(|_| visit.is_post);
    let draft = match (Section::from_key(visit.text("section")), typed) {
        (Some(section), _) if visit.is_post => {
            Some(visit.editor.rename_table(name, visit.text("table"), section))
        }
        (_, typed) => typed.map(|text| visit.editor.rewrite(name, text)),
    };
    let mut refused = None;
    if let (Some(draft), "save") = (&draft, visit.action()) {
        let here = Link::to("/file").with("name", short);
        let words = ("Saved.".into(), format!("the change to `{short}`"));
        refused = Some(match draft {
            _ if visit.text("version") != version => conflict(&here),
            Ok(draft) if draft.patch().is_empty() => {
                (StatusCode::OK, ui::notice("good", "Nothing had changed, so nothing was written."))
            }
            Ok(draft) => match visit.save(draft, words, here.clone(), here) {
                Ok(reply) => return reply,
                Err(why) => refusal(&why),
            },
            Err(why) => refusal(why),
        });
    }
    let (status, notice) = refused.unwrap_or((StatusCode::OK, html! {}));
    let opened_as = if typed.is_some() { visit.text("version") } else { &version };
    let body = html! {
        (unknown_tables(visit, name, &version))
        form #editor method="post" action="/file" autocomplete="off" data-live data-focus="text" {
            input type="hidden" name="name" value=(short);
            input type="hidden" name="version" value=(opened_as);
            div #notice data-swap { (notice) }
            div #faults data-swap { (faults(visit, name, draft.as_ref().and_then(|it| it.as_ref().ok()))) }
            section.card {
                // A browser drops one line break at the start.
                textarea.source #field-text name="text" aria-label="The text of the file" spellcheck="false"
                    wrap="off" data-line=(visit.text("line")) {
                    "\n" (typed.unwrap_or(on_disk).trim_start_matches('\u{feff}'))
                }
            }
            div.bar { button.primary #save name="do" value="save" { "Save" } }
        }
    };
    frame.around(body).with_status(status)
}

fn conflict(here: &Link) -> (StatusCode, Markup) {
    let body = html! {
        b { "Not saved: the file has changed on the disk. " } "What you typed is still below: "
        a href=(here) target="_blank" { "open the new one in another tab" } " to carry it over."
    };
    (StatusCode::CONFLICT, ui::notice("error", body))
}

fn unknown_tables(visit: &Visit, file: &str, version: &str) -> Markup {
    let sections = || Section::TOP_LEVEL.iter().map(|section| (section.key(), section.key()));
    html! {
        @if let Some((key, nearest)) = visit.editor.unknown_tables(file).first() {
            form.card.line #tables method="post" action="/file" {
                input type="hidden" name="name" value=(visit.text("name"));
                input type="hidden" name="version" value=(version);
                input type="hidden" name="table" value=(key);
                @let title = format!("Rename the table “{key}” to");
                (Select::new("section", &title, nearest.map_or("", Section::key)).of(sections()))
                button.primary #rename-table name="do" value="save" { "Rename it" }
            }
        }
    }
}

fn faults(visit: &Visit, file: &str, draft: Option<&Draft>) -> Markup {
    let editor = draft.map_or(&*visit.editor, Draft::after);
    let is_new = |fault| draft.is_some_and(|draft| draft.new_faults().contains(fault));
    let faults = editor.faults().iter().filter(|it| it.diagnostic.file() == file || is_new(it));
    let faults: Vec<_> = faults.cloned().collect();
    html! { @if !faults.is_empty() { (card("Faults", ui::fault_table(visit, &faults))) } }
}
