//! Edits that show all that they would change, and ask first.

use std::collections::HashSet;
use std::fs;

use axum::http::StatusCode;
use maud::{Markup, html};
use zoa_content::editor::{Definition, Draft, EditError};

use super::editing::{refusal, version_of};
use crate::site::lock;
use crate::ui::{self, Frame, Link, card, fields, noun};
use crate::visit::{Reply, Visit};

struct Proposal<'a> {
    visit: &'a Visit,
    /// `duplicate`, `rename`, `detach` or `delete`.
    verb: &'a str,
    subject: &'a Definition,
    /// `None` until there is something to propose.
    draft: Option<Result<Draft, EditError>>,
    /// What is said once it is done, and what undoing it is called.
    words: (String, String),
    onward: Link,
    /// What stands above the changes.
    body: Markup,
}

impl Proposal<'_> {
    fn answer(self) -> Reply {
        let Self { visit, subject, .. } = self;
        let refused = match &self.draft {
            _ if visit.action() != "save" => None,
            _ if visit.text("version") != version_of(subject) => {
                Some(refusal(&EditError::Changed(visit.short(subject.file()).into())))
            }
            Some(Ok(draft)) => {
                let back = visit.link("edit", subject);
                match visit.save(draft, self.words.clone(), back, self.onward.clone()) {
                    Ok(reply) => return reply,
                    Err(why) => Some(refusal(&why)),
                }
            }
            Some(Err(why)) => Some(refusal(why)),
            None => Some(refusal(&EditError::Faulty(vec!["give it another id".into()]))),
        };
        let (status, notice) = refused.unwrap_or((StatusCode::OK, html! {}));
        let title = format!("{} {}", ui::label(self.verb), subject.id);
        let frame = Frame::new(visit, title).under(subject.section);
        let frame = frame.about(ui::place(visit, subject.file(), Some(subject.line)));
        frame.around(self.form(notice)).with_status(status)
    }

    fn form(&self, notice: Markup) -> Markup {
        let Self { visit, verb, subject, .. } = *self;
        let can_save = matches!(&self.draft, Some(Ok(draft)) if draft.new_errors().is_empty());
        let is_deletion = verb == "delete";
        html! {
            form.narrow #proposal method="post" action=(visit.path) autocomplete="off" data-live {
                div #notice data-swap { (notice) }
                input type="hidden" name="version" value=(version_of(subject));
                (ui::hidden(visit, &["copy"]))
                (self.body)
                div #changes data-swap { (self.changes()) }
                div.bar {
                    button #save .primary[!is_deletion].danger[is_deletion] name="do" value="save"
                        disabled[is_deletion && !can_save] { (ui::label(verb)) " it" }
                    a.button href=(visit.link("edit", subject)) { @if is_deletion { "Keep it" } @else { "Cancel" } }
                }
            }
        }
    }

    fn changes(&self) -> Markup {
        let draft = match &self.draft {
            Some(Ok(draft)) => draft,
            Some(Err(why)) if self.visit.action() != "save" && !self.is_about_id(why) => {
                return ui::notice(
                    "error",
                    html! { "It cannot be done: " (ui::prose(&why.to_string())) "." },
                );
            }
            _ => return html! {},
        };
        html! {
            @for note in draft.notes() { (ui::notice("warning", ui::prose(note))) }
            @if !draft.new_faults().is_empty() {
                section.card {
                    @if draft.new_errors().is_empty() {
                        (ui::notice("warning", "That leaves these warnings."))
                    } @else {
                        (ui::notice("error", "That would leave these errors, so change those definitions first."))
                    }
                    (ui::fault_table(self.visit, draft.new_faults()))
                }
            }
            (card(if self.verb == "delete" { "What goes" } else { "What changes" }, ui::diff(self.visit, draft.patch())))
        }
    }

    /// Such a fault stands beside the id's field.
    fn is_about_id(&self, why: &EditError) -> bool {
        ["duplicate", "rename"].contains(&self.verb) && matches!(why, EditError::Faulty(_))
    }
}

/// Its form sends the new id as `id`, and its own as `original`.
fn original(visit: &Visit) -> Option<&Definition> {
    visit.definition(if visit.is_post { "original" } else { "id" })
}

fn new_id(
    original: &Definition,
    id: &str,
    draft: Option<&Result<Draft, EditError>>,
    about: &str,
) -> Markup {
    let fault = match draft {
        Some(Err(why @ EditError::Faulty(_))) => Some(why.to_string()),
        _ => None,
    };
    html! {
        input type="hidden" name="original" value=(original.id);
        section.card { p.hint { (ui::prose(about)) } div.fields { (fields::id_field(id, fault.as_deref())) } }
    }
}

pub(super) fn duplicate(visit: &Visit) -> Reply {
    let Some(subject) = original(visit) else { return super::not_found(visit) };
    let numbered = (2..).map(|number| format!("{}_copy{number}", subject.id));
    let mut ids = [format!("{}_copy", subject.id)].into_iter().chain(numbered);
    let free =
        ids.find(|id| visit.editor.definition(subject.section, id).is_none()).unwrap_or_default();
    let id = if visit.is_post { visit.text("id").trim() } else { &free };
    let draft = Some(visit.editor.duplicate(subject, id));
    let about = "The copy goes beside the original, with the same keys and comments. Former ids stay with the original.";
    Proposal {
        body: new_id(subject, id, draft.as_ref(), about),
        words: (format!("Saved a copy of `{}`.", subject.id), format!("making `{id}`")),
        onward: Link::edit(subject.section, id),
        verb: "duplicate",
        visit,
        subject,
        draft,
    }
    .answer()
}

pub(super) fn rename(visit: &Visit) -> Reply {
    let Some(subject) = original(visit) else { return super::not_found(visit) };
    let id = if visit.is_post { visit.text("id").trim() } else { &subject.id };
    let draft = (id != subject.id).then(|| visit.editor.rename(subject, id));
    let about = "Each reference changes with it, in formulas and scenarios too, and `was` keeps old saves working. \
                 Your game's own code must use the new id.";
    Proposal {
        body: new_id(subject, id, draft.as_ref(), about),
        words: (
            format!("Renamed `{}` to `{id}`.", subject.id),
            format!("renaming `{}`", subject.id),
        ),
        onward: Link::edit(subject.section, id),
        verb: "rename",
        visit,
        subject,
        draft,
    }
    .answer()
}

pub(super) fn detach(visit: &Visit) -> Reply {
    let Some(subject) = visit.definition("id") else { return super::not_found(visit) };
    let body = html! {
        input type="hidden" name="id" value=(subject.id);
        section.card { p {
            "A unit cannot refuse what it inherits. This gives it all of that as its own, so that any of it can "
            "then be removed. It will no longer follow " (ui::written(subject.keys.get("like"))) "."
        } }
    };
    Proposal {
        body,
        words: (
            format!("`{}` now stands alone.", subject.id),
            format!("detaching `{}`", subject.id),
        ),
        onward: visit.link("edit", subject),
        draft: Some(visit.editor.detach(subject)),
        verb: "detach",
        visit,
        subject,
    }
    .answer()
}

pub(super) fn delete(visit: &Visit) -> Reply {
    let Some(subject) = visit.definition("id") else { return super::not_found(visit) };
    let draft = visit.editor.delete(subject);
    // A tree takes its nodes with it, and an id that is defined twice stays.
    let after = draft.as_ref().map_or(&*visit.editor, Draft::after);
    let left: HashSet<_> = after.definitions().map(|it| (it.section, &it.id)).collect();
    let gone = visit.editor.definitions().filter(|it| !left.contains(&(it.section, &it.id)));
    let gone: Vec<_> = gone.map(|it| it.id.to_lowercase()).collect();
    let found = visit.editor.references(subject);
    // A loot table may drop what is no item of the pack, so that is no fault.
    let is_left_named = draft.as_ref().is_ok_and(|it| it.new_errors().is_empty())
        && found.iter().any(|it| {
            gone.contains(&it.name.to_lowercase()) && left.contains(&(it.from.section, &it.from.id))
        });
    let (references, scenarios) =
        (ui::references(visit, subject, &found), scenarios_mentioning(visit, &gone));
    let body = html! {
        input type="hidden" name="id" value=(subject.id);
        (card("What refers to it", html! {
            @if gone.is_empty() && draft.is_ok() {
                p { "Its id is defined elsewhere too, and that " (noun(subject.section)) " stays." }
            } @else if let Some(references) = references {
                (references)
                @if is_left_named { (ui::notice("warning", "They will go on naming it, though nothing defines it.")) }
            } @else if scenarios.is_empty() && draft.as_ref().is_ok_and(|it| it.new_faults().is_empty()) {
                p { "Nothing in the pack or its scenarios names this " (noun(subject.section)) "." }
            }
            @if !scenarios.is_empty() {
                (ui::notice("warning", html! {
                    "These scenarios mention it, and may fail without it: " (scenarios.join(", ")) "."
                }))
            }
        }))
    };
    Proposal {
        body,
        words: (format!("Deleted `{}`.", subject.id), format!("deleting `{}`", subject.id)),
        onward: Link::list(subject.section),
        draft: Some(draft),
        verb: "delete",
        visit,
        subject,
    }
    .answer()
}

/// The files of scenarios that have one of these lower-case ids as a word.
fn scenarios_mentioning(visit: &Visit, ids: &[String]) -> Vec<String> {
    let is_letter = |it: char| it.is_alphanumeric() || it == '_';
    let has = |text: &str, id: &str| {
        text.match_indices(id).any(|(at, _)| {
            !text[..at].ends_with(is_letter) && !text[at + id.len()..].starts_with(is_letter)
        })
    };
    let has_it = |text: String| ids.iter().any(|id| has(&text, id));
    let mut files = visit.editor.scenario_files();
    files.retain(|path| fs::read_to_string(path).is_ok_and(|text| has_it(text.to_lowercase())));
    files.iter().map(|path| visit.short(path)).collect()
}

pub(super) fn undo(visit: &Visit) -> Reply {
    let number = visit.text("number").parse().ok().filter(|_| visit.action() == "undo");
    let undone = number.and_then(|number| lock(&visit.site.history).undo(number, visit.request()));
    let why = match undone {
        Some(Ok(link)) => return Reply::GoTo(link),
        Some(Err(why)) => why.to_string(),
        None => "only the last save can be undone, by the button at the side".into(),
    };
    let notice = ui::notice("error", html! { b { "Not undone: " } (ui::prose(&why)) "." });
    Frame::new(visit, "Undo").around(notice).with_status(StatusCode::CONFLICT)
}
