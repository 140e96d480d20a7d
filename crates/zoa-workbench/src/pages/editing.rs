//! What happens when a definition's form is opened, typed into or saved.

use axum::http::StatusCode;
use maud::{Markup, html};
use zoa_content::Section;
use zoa_content::editor::{Definition, Draft, EditError, Form};
use zoa_world::Rules;

use crate::ui::{self, Link, fields, notice, prose};
use crate::visit::{Reply, Visit};

pub(super) struct Editing<'a> {
    pub(super) visit: &'a Visit,
    pub(super) definition: Option<&'a Definition>,
    pub(super) form: Form,
    pub(super) draft: Result<Draft, EditError>,
    /// Of the file and of the definition, as the form was opened.
    version: String,
    /// The row that has just been added, or the list that has lost one.
    focus: Option<String>,
    notice: Option<(StatusCode, Markup)>,
}

pub(super) fn version_of(definition: &Definition) -> String {
    format!("{:x}-{:x}", definition.file_version(), definition.version())
}

impl<'a> Editing<'a> {
    /// With no definition, it is for a new one.
    pub(super) fn new(
        visit: &'a Visit,
        section: Section,
        definition: Option<&'a Definition>,
    ) -> Self {
        // Only a form's own fields change a definition, but a link may start a new one.
        let mut typed = if visit.is_post || definition.is_none() {
            visit.typed.clone()
        } else {
            Default::default()
        };
        let focus = match visit.action().split_once(':') {
            Some(("add", list)) => {
                let row = typed.add_row(list);
                if list == "entries" {
                    super::loot::start_entry(&mut typed, &row);
                }
                Some(row)
            }
            Some(("attribute", id)) => super::units::start_attribute(visit, &mut typed, id),
            Some(("remove", row)) => {
                typed.remove_row(row);
                row.rsplit_once('.').map(|(list, _)| list.into())
            }
            _ => None,
        };
        let mut form = match definition {
            Some(definition) => Form::editing(&visit.editor, definition, &typed),
            None => Form::creating(&visit.editor, section, visit.text("id"), &typed),
        };
        let draft = form.draft(&visit.editor);
        let version = match visit.is_post {
            true => visit.text("version").into(),
            false => definition.map(version_of).unwrap_or_default(),
        };
        Self { visit, definition, form, draft, version, focus, notice: None }
    }

    /// Saves or checks it, if that was asked for. Gives where to go on to after a save.
    pub(super) fn submit(&mut self) -> Option<Reply> {
        let (is_save, is_check) = (self.visit.action() == "save", self.visit.action() == "check");
        let has_errors = self.draft.as_ref().map_or(true, |draft| !draft.new_errors().is_empty());
        self.notice = match &self.draft {
            _ if !is_save && !is_check => None,
            _ if self.version != self.definition.map(version_of).unwrap_or_default() => {
                Some(self.conflict())
            }
            Err(why) if !matches!(why, EditError::Faulty(_)) => Some(refusal(why)),
            _ if has_errors || (is_check && self.form.root().has_error()) => {
                let what = if is_save { "Not saved. " } else { "" };
                Some((
                    StatusCode::UNPROCESSABLE_ENTITY,
                    notice(
                        "error",
                        html! { b { (what) } "Mend what is marked below. All that you typed is still here." },
                    ),
                ))
            }
            Ok(draft) if is_save => match draft.save() {
                Ok(()) => {
                    return Some(Reply::GoTo(
                        Link::edit(self.form.section(), self.form.id()).with("saved", 1),
                    ));
                }
                Err(why) => Some(refusal(&why)),
            },
            _ => Some((
                StatusCode::OK,
                notice("good", "It is valid, against the whole pack. Checking saves nothing."),
            )),
        };
        None
    }

    fn conflict(&mut self) -> (StatusCode, Markup) {
        let is_same = |it: &&Definition| {
            version_of(it).split('-').next_back() == self.version.split('-').next_back()
        };
        let body = match (self.definition, self.definition.filter(is_same)) {
            (_, Some(same)) => {
                self.version = version_of(same);
                html! { "This definition is as it was. Save again to put your changes into the new file." }
            }
            (Some(other), _) => html! {
                "So has this definition. What you typed is still below: " a href=(Link::edit(other.section, &other.id)) target="_blank" { "open the new one in another tab" } " to carry it over."
                pre { (other.text().unwrap_or_default()) }
            },
            _ => html! {
                "This definition has gone from it, or " a href="/#faults" target="_blank" { "a fault" } " hides it. What you typed is still below, and can be saved once it is back."
            },
        };
        (
            StatusCode::CONFLICT,
            notice(
                "error",
                html! { b { "Not saved: the file has changed on the disk since this form was opened. " } (body) },
            ),
        )
    }

    /// The rules as they would be, if they would load.
    pub(super) fn rules(&self) -> Option<&Rules> {
        self.draft.as_ref().ok()?.after().pack().map(|pack| pack.rules())
    }

    /// The lines that the file would have for it.
    pub(super) fn text(&self) -> Option<String> {
        self.draft.as_ref().ok()?.after().definition(self.form.section(), self.form.id())?.text()
    }

    pub(super) fn id_field(&self) -> Markup {
        let is_due = !self.form.id().is_empty() || !self.visit.action().is_empty();
        fields::id_field(self.visit.text("id"), self.form.id_fault().filter(|_| is_due))
    }

    /// The form around a page's fields. Enter in any of them does `enter`.
    pub(super) fn wrap(&self, enter: &str, body: Markup) -> Markup {
        html! {
            form #editor method="post" action=(self.visit.path) autocomplete="off" data-live data-focus=[&self.focus] data-unsaved[self.visit.is_post] {
                button.offscreen name="do" value=(enter) tabindex="-1" aria-hidden="true" {}
                input type="hidden" name="version" value=(self.version);
                @if let Some(definition) = self.definition { input type="hidden" name="id" value=(definition.id); }
                // Typing clears any notice but that of a conflict, which may hold the other side's text.
                div #notice data-swap {
                    @if let Some((_, notice)) = self.notice.as_ref().filter(|it| it.0 != StatusCode::CONFLICT) { (notice) }
                    @if !self.visit.text("saved").is_empty() { (notice("good", "Saved.")) }
                }
                @if let Some((StatusCode::CONFLICT, notice)) = &self.notice { (notice) }
                (fields::faults(self.form.root()))
                (body)
                (fields::suggestions(self.visit, &self.form))
            }
        }
    }

    pub(super) fn reply(&self, frame: ui::Frame<'_>, body: Markup) -> Reply {
        frame
            .script("edit")
            .around(body)
            .with_status(self.notice.as_ref().map_or(StatusCode::OK, |(status, _)| *status))
    }
}

pub(super) fn refusal(why: &EditError) -> (StatusCode, Markup) {
    let status = if matches!(why, EditError::Changed(_)) {
        StatusCode::CONFLICT
    } else {
        StatusCode::UNPROCESSABLE_ENTITY
    };
    (status, notice("error", html! { b { "Not saved: " } (prose(&why.to_string())) "." }))
}
