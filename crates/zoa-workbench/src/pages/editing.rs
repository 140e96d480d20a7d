//! What happens when a definition's form is opened, typed into or saved.

use std::collections::HashMap;

use axum::http::StatusCode;
use maud::{Markup, html};
use zoa_content::Section;
use zoa_content::editor::{
    Definition, Draft, EditError, Form, Formulas, PackEditor, PlacedFault, Typed, Worked,
};
use zoa_world::stats::fault::PathStep;
use zoa_world::{Rules, Spawn};

use crate::figures::counted;
use crate::ui::fields::{self, Fields, PAGE_SIZE};
use crate::ui::{self, Link, Select, notice, prose};
use crate::visit::{Reply, Visit};

/// The units that formulas are worked out for.
const OWNER: &str = "view.owner";
const TARGET: &str = "view.target";

pub(super) struct Editing<'a> {
    pub(super) visit: &'a Visit,
    pub(super) definition: Option<&'a Definition>,
    pub(super) form: Form,
    pub(super) draft: Result<Draft, EditError>,
    typed: Typed,
    worked: HashMap<String, Worked>,
    owner: &'a str,
    /// Of the file and of the definition, as the form was opened.
    version: String,
    /// The name of the field that the reader is led to.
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
        let is_typed = visit.is_post || definition.is_none();
        let mut typed = if is_typed { visit.typed.clone() } else { Typed::default() };
        typed.set_page_size(PAGE_SIZE);
        for name in visit.typed.get_all("mend").filter(|_| is_typed) {
            typed.mend(name);
        }
        let mut focus = act(visit, &mut typed);
        let fault = definition.and_then(|it| followed_fault(visit, it));
        if let Some([PathStep::Key(list), PathStep::Index(row), ..]) = fault.map(|it| &it.path[..])
        {
            typed.turn_to(list, *row);
        }

        let (editor, id) = (&*visit.editor, visit.text("id"));
        let mut form = match (definition, editor.definition(Section::Trees, visit.text("tree"))) {
            (Some(definition), _) => Form::editing(editor, definition, &typed),
            (None, Some(tree)) if section == Section::Nodes => {
                Form::creating_node(editor, tree, id, &typed)
            }
            (None, _) => Form::creating(editor, section, id, &typed),
        };
        let draft = form.draft(editor);
        focus = focus.or(fault.map(|fault| form.field_of(fault).name.clone()));
        let version = match visit.is_post {
            true => visit.text("version").into(),
            false => definition.map(version_of).unwrap_or_default(),
        };
        let owner =
            visit.typed.get(OWNER).or_else(|| first_user(editor, definition?)).unwrap_or_default();
        let loaded = draft.as_ref().map(Draft::after).ok().filter(|after| after.pack().is_some());
        let worked =
            form.work_out(loaded.unwrap_or(editor), &spawn(owner), &spawn(visit.text(TARGET)));
        Self { visit, definition, form, draft, typed, worked, owner, version, focus, notice: None }
    }

    pub(super) fn fields(&self) -> Fields<'_> {
        Fields {
            form: &self.form,
            typed: &self.typed,
            worked: &self.worked,
            focus: self.focus.as_deref(),
            is_typing: self.is_typing(),
        }
    }

    fn is_typing(&self) -> bool {
        self.visit.is_post && self.visit.action().is_empty()
    }

    /// Saves or checks it, if that was asked for. Gives where to go on to after a save.
    pub(super) fn submit(&mut self) -> Option<Reply> {
        let is_save = self.visit.action() == "save";
        if !is_save && self.visit.action() != "check" {
            return None;
        }
        if self.version != self.definition.map(version_of).unwrap_or_default() {
            self.notice = Some(self.conflict());
            return None;
        }
        let adds_errors = self.draft.as_ref().map_or(true, |draft| !draft.new_errors().is_empty());
        let has_errors = self.form.root().has_error();
        self.notice = Some(match &self.draft {
            Err(why) if !matches!(why, EditError::Faulty(_)) => refusal(why),
            Ok(draft) if is_save && !adds_errors && !draft.patch().is_empty() => {
                match self.save(draft) {
                    Ok(reply) => return Some(reply),
                    Err(why) => refusal(&why),
                }
            }
            _ if adds_errors || has_errors => {
                let body = html! {
                    @if is_save { b { "Not saved. " } }
                    "Mend what is marked below. All that you typed is still here."
                };
                (StatusCode::UNPROCESSABLE_ENTITY, notice("error", body))
            }
            _ if is_save => {
                (StatusCode::OK, notice("good", "Nothing had changed, so nothing was written."))
            }
            _ => (StatusCode::OK, self.verdict()),
        });
        None
    }

    fn save(&self, draft: &Draft) -> Result<Reply, EditError> {
        let (section, id) = (self.form.section(), self.form.id());
        let page = match self.definition {
            Some(definition) => self.visit.link("edit", definition),
            None => self.visit.with_luck(Link::edit(section, id)),
        };
        let onward = self.visit.keeping(page.clone(), &[OWNER, TARGET]);
        let (what, back) = match self.definition {
            Some(_) => (format!("the change to `{id}`"), page),
            None => (format!("making `{id}`"), Link::list(section)),
        };
        self.visit.save(draft, ("Saved.".into(), what), back, onward)
    }

    /// Of a form that has no errors.
    fn verdict(&self) -> Markup {
        let own = self.form.root().all().iter().map(|field| field.faults.len()).sum::<usize>();
        let pack_has_errors = self.draft.as_ref().is_ok_and(|draft| draft.after().pack().is_none());
        match own + self.elsewhere().len() {
            0 if pack_has_errors => notice(
                "warning",
                html! {
                    "It adds no fault, but " a href="/#faults" { "the pack has errors" }
                    ", which may hide some. Checking saves nothing."
                },
            ),
            0 => notice("good", "It is valid, against the whole pack. Checking saves nothing."),
            warnings => notice(
                "warning",
                html! {
                    "It can be saved, but with " (counted(warnings, "warning", "warnings")) ", shown below. Checking saves nothing."
                },
            ),
        }
    }

    /// The faults that it would bring to other definitions.
    fn elsewhere(&self) -> Vec<PlacedFault> {
        let Ok(draft) = &self.draft else { return Vec::new() };
        let own = self.form.definition_in(draft);
        draft
            .new_faults()
            .iter()
            .filter(|it| !own.is_some_and(|own| it.lies_in(own)))
            .cloned()
            .collect()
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
                "So has this definition. What you typed is still below: "
                a href=(self.visit.link("edit", other)) target="_blank" { "open the new one in another tab" }
                " to carry it over."
                pre { (other.text().unwrap_or_default()) }
            },
            _ => html! {
                "This definition has gone from it, or " a href="/#faults" target="_blank" { "a fault" }
                " hides it. What you typed is still below, and can be saved once it is back."
            },
        };
        let heading = html! { b { "Not saved: the file has changed on the disk since this form was opened. " } };
        (StatusCode::CONFLICT, notice("error", html! { (heading) (body) }))
    }

    /// The rules as they would be, if they would load.
    pub(super) fn rules(&self) -> Option<&Rules> {
        self.draft.as_ref().ok()?.after().pack().map(|pack| pack.rules())
    }

    /// The lines that the file would have for it.
    pub(super) fn text(&self) -> Option<String> {
        self.form.definition_in(self.draft.as_ref().ok()?)?.text()
    }

    pub(super) fn id_field(&self) -> Markup {
        let is_due = !self.form.id().is_empty() || !self.visit.action().is_empty();
        fields::id_field(self.visit.text("id"), self.form.id_fault().filter(|_| is_due))
    }

    /// For the bar at the foot of the form.
    pub(super) fn state(&self) -> Markup {
        let warnings = self.elsewhere().len();
        html! {
            span #state .hint data-swap role="status" {
                @if self.form.root().has_error() { "Has errors" }
                @else if warnings > 0 {
                    a.warning href="#elsewhere" { "Brings " (counted(warnings, "warning", "warnings")) " elsewhere" }
                }
                @else if self.form.is_changed() { "Not saved yet" }
                @else { "As in the file" }
            }
        }
    }

    pub(super) fn unit_pickers(&self) -> Markup {
        let has_formulas =
            self.form.root().all().iter().any(|field| field.formulas != Formulas::None);
        let units = ui::unit_options(self.visit);
        html! {
            @if has_formulas && units.len() > 1 {
                div.pickers data-view {
                    (Select::new(OWNER, "Formulas for", self.owner).of(units.clone()))
                    (Select::new(TARGET, "against", self.visit.text(TARGET)).of(units))
                }
            }
        }
    }

    /// The form around a page's fields. Enter in any of them does `enter`.
    pub(super) fn wrap(&self, enter: &str, body: Markup) -> Markup {
        let visit = self.visit;
        let is_conflict = |it: &&(StatusCode, Markup)| it.0 == StatusCode::CONFLICT;
        let elsewhere = self.elsewhere();
        // The form has those errors as bare messages too.
        let mut root = zoa_content::editor::Field::default();
        root.faults.clone_from(&self.form.root().faults);
        root.faults
            .retain(|(_, message)| !elsewhere.iter().any(|it| it.diagnostic.message() == *message));
        html! {
            form #editor method="post" action=(visit.path) autocomplete="off" data-live data-focus=[&self.focus] {
                button.offscreen name="do" value=(enter) tabindex="-1" aria-hidden="true" {}
                div #carried hidden {
                    input type="hidden" name="version" value=(self.version);
                    @if let Some(definition) = self.definition { input type="hidden" name="id" value=(definition.id); }
                    (ui::hidden(visit, &["copy", "tree"]))
                    @for (name, text) in self.typed.carried() { input type="hidden" name=(name) value=(text); }
                }
                // Typing clears any notice but that of a conflict, which may hold the other side's text.
                div #notice data-swap {
                    @if let Some((_, notice)) = self.notice.as_ref().filter(|it| !is_conflict(it)) { (notice) }
                }
                div #conflict { @if let Some((_, notice)) = self.notice.as_ref().filter(is_conflict) { (notice) } }
                (fields::faults(&root))
                div #elsewhere data-swap {
                    @if !elsewhere.is_empty() {
                        (ui::card("What this does elsewhere", ui::fault_table(visit, &elsewhere)))
                    }
                }
                (body)
                (fields::suggestions(&visit.editor, &self.form, !self.is_typing()))
            }
        }
    }

    pub(super) fn reply(&self, frame: ui::Frame<'_>, body: Markup) -> Reply {
        let status = self.notice.as_ref().map_or(StatusCode::OK, |(status, _)| *status);
        frame.script("edit").around(body).with_status(status)
    }
}

/// Does what a button beside a field asks for. Gives the name of the field that is then to have the focus.
fn act(visit: &Visit, typed: &mut Typed) -> Option<String> {
    let (verb, name) = visit.action().split_once(':')?;
    let above = name.rsplit_once('.');
    match verb {
        "add" => {
            let row = typed.add_row(name);
            typed.turn_to(name, usize::MAX);
            if name == "entries" {
                super::loot::start_entry(typed, &row);
            }
            return Some(row);
        }
        "attribute" => return super::units::start_attribute(visit, typed, name),
        "reveal" => {
            typed.reveal(name);
            return Some(name.into());
        }
        "remove" => typed.remove_row(name),
        "clear" => typed.clear(name),
        "up" | "down" => {
            typed.move_row(name, verb == "up");
            return None;
        }
        "turn" => {
            let (list, position) = above?;
            typed.turn_to(list, position.parse().ok()?);
            return None;
        }
        _ => return None,
    }
    above.map(|(holder, _)| holder.into())
}

/// The one that a link has led here for, by its number among those of the definition.
fn followed_fault<'a>(visit: &'a Visit, definition: &Definition) -> Option<&'a PlacedFault> {
    let number = visit.text("fault").parse().ok()?;
    visit.editor.faults().iter().filter(|fault| fault.lies_in(definition)).nth(number)
}

/// The unit itself, or the first that has it.
fn first_user<'a>(editor: &'a PackEditor, definition: &'a Definition) -> Option<&'a str> {
    let users = editor.references(definition).into_iter().map(|reference| reference.from);
    let unit = [definition].into_iter().chain(users).find(|it| it.section == Section::Units)?;
    Some(&unit.id)
}

pub(super) fn spawn(unit: &str) -> Spawn {
    if unit.is_empty() { Spawn::new() } else { Spawn::unit(unit) }
}

pub(super) fn refusal(why: &EditError) -> (StatusCode, Markup) {
    let status = match why {
        EditError::Changed(_) => StatusCode::CONFLICT,
        _ => StatusCode::UNPROCESSABLE_ENTITY,
    };
    let mending = html! {
        @if let EditError::NotToml(_) = why { " " a href="/#faults" target="_blank" { "See where" } "." }
    };
    (status, notice("error", html! { b { "Not saved: " } (prose(&why.to_string())) "." (mending) }))
}
