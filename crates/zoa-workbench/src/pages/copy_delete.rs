//! Duplicating and deleting, each of which asks first.

use std::collections::HashSet;
use std::fs;

use axum::http::StatusCode;
use maud::{Markup, html};
use zoa_content::editor::{Definition, Draft, EditError};

use super::editing::{refusal, version_of};
use crate::ui::{self, Frame, Link, card, fields, noun};
use crate::visit::{Reply, Visit};

fn subject<'a>(visit: &'a Visit, parameter: &str) -> Option<&'a Definition> {
    visit.editor.definition(visit.section()?, visit.text(parameter))
}

/// Does it, if the button was pressed and the file is as the page showed it.
fn confirmed(
    visit: &Visit,
    definition: &Definition,
    save: impl FnOnce() -> Result<(), EditError>,
) -> Option<Result<(), EditError>> {
    let is_current = visit.text("version") == version_of(definition);
    (visit.action() == "save").then(|| {
        if is_current {
            save()
        } else {
            Err(EditError::Changed(visit.short(definition.file()).into()))
        }
    })
}

fn ask(
    visit: &Visit,
    verb: &str,
    definition: &Definition,
    refused: Option<&EditError>,
    body: Markup,
) -> Reply {
    let (status, notice) = refused.map_or((StatusCode::OK, html! {}), refusal);
    let frame = Frame::new(visit, format!("{verb} {}", definition.id)).under(definition.section);
    let page =
        frame.about(ui::place(visit, definition.file(), Some(definition.line))).around(html! {
            (notice)
            form.narrow method="post" action=(visit.path) autocomplete="off" {
                input type="hidden" name="version" value=(version_of(definition));
                (body)
            }
        });
    if visit.is_post { page.with_status(status) } else { page }
}

pub(super) fn duplicate(visit: &Visit) -> Reply {
    let Some(original) = subject(visit, if visit.is_post { "original" } else { "id" }) else {
        return super::not_found(visit);
    };
    let mut ids = (1..).map(|number| {
        format!(
            "{}_copy{}",
            original.id,
            if number > 1 { number.to_string() } else { String::new() }
        )
    });
    let free =
        ids.find(|id| visit.editor.definition(original.section, id).is_none()).unwrap_or_default();
    let id = if visit.is_post { visit.text("id").trim() } else { &free };
    let (fault, refused) =
        match confirmed(visit, original, || visit.editor.duplicate(original, id)?.save()) {
            Some(Ok(())) => return Reply::GoTo(Link::edit(original.section, id).with("saved", 1)),
            Some(Err(why @ EditError::Faulty(_))) => (Some(why.to_string()), None),
            other => (None, other.and_then(Result::err)),
        };
    let reply = ask(
        visit,
        "Duplicate",
        original,
        refused.as_ref(),
        html! {
            input type="hidden" name="original" value=(original.id);
            (card("The copy", html! { p.hint { "It goes beside the original, with the same keys and comments. Former ids stay with the original." } div.fields { (fields::id_field(id, fault.as_deref())) } }))
            div.actions { button.primary #save name="do" value="save" { "Duplicate" } a.button href=(Link::edit(original.section, &original.id)) { "Cancel" } }
        },
    );
    if fault.is_some() { reply.with_status(StatusCode::UNPROCESSABLE_ENTITY) } else { reply }
}

pub(super) fn delete(visit: &Visit) -> Reply {
    let Some(it) = subject(visit, "id") else { return super::not_found(visit) };
    let draft = visit.editor.delete(it);
    let saved = draft.as_ref().ok().and_then(|draft| confirmed(visit, it, || draft.save()));
    let refused = match saved {
        Some(Ok(())) => return Reply::GoTo(Link::list(it.section).with("deleted", &it.id)),
        other => other.and_then(Result::err),
    };
    let errors = draft.as_ref().map_or(&[][..], |draft| draft.new_errors());
    let faults = draft.as_ref().map_or(&[][..], |draft| draft.new_faults());
    // A tree takes its nodes with it.
    let left: HashSet<_> = draft
        .as_ref()
        .map_or(&*visit.editor, Draft::after)
        .definitions()
        .map(|it| (it.section, &it.id))
        .collect();
    let gone: Vec<_> = visit
        .editor
        .definitions()
        .filter(|it| !left.contains(&(it.section, &it.id)))
        .map(|it| it.id.to_lowercase())
        .collect();
    let (references, scenarios) = (ui::references(visit, it), mentions(visit, &gone));
    ask(
        visit,
        "Delete",
        it,
        refused.as_ref().or(draft.as_ref().err()),
        html! {
            input type="hidden" name="id" value=(it.id);
            (card("What refers to it", html! {
                @if references.is_none() && faults.is_empty() && scenarios.is_empty() { p { "Nothing in the pack or its scenarios names this " (noun(it.section)) "." } }
                @if let Some(references) = references { (references) }
                @if !scenarios.is_empty() { (ui::notice("warning", html! { "These scenarios mention it, and may fail without it: " (scenarios.join(", ")) "." })) }
                @if !errors.is_empty() {
                (ui::notice("error", "Deleting it would leave these errors, so change those definitions first."))
            } @else if !faults.is_empty() {
                (ui::notice("warning", "Deleting it leaves these warnings."))
            }
            @if !faults.is_empty() {
                (ui::table(&["Kind", "Definition", "Cause"], faults.iter().take(50).map(|fault| ui::fault_row(visit, fault))))
                }
            }))
            (card("What goes", html! { pre tabindex="0" { (it.text().unwrap_or_default()) } }))
            div.actions {
                button.danger #save name="do" value="save" disabled[!errors.is_empty()] { "Delete it" }
                a.button href=(Link::edit(it.section, &it.id)) { "Keep it" }
            }
        },
    )
}

/// The files of scenarios that have one of these lower-case ids as a word.
fn mentions(visit: &Visit, ids: &[String]) -> Vec<String> {
    let is_letter = |it: char| it.is_alphanumeric() || it == '_';
    let has = |text: &str, id: &str| {
        text.match_indices(id).any(|(at, _)| {
            !text[..at].ends_with(is_letter) && !text[at + id.len()..].starts_with(is_letter)
        })
    };
    let has_it = |text: String| ids.iter().any(|id| has(&text, id));
    let plays = visit.plays();
    let files = plays.files.iter().filter(|file| {
        fs::read_to_string(&file.path).is_ok_and(|text| has_it(text.to_lowercase()))
    });
    files.map(|file| visit.short(&file.path)).collect()
}
