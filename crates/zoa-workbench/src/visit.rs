//! One request, and its answer.

use std::cell::OnceCell;
use std::path::Path;
use std::sync::Arc;

use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Redirect, Response};
use zoa_content::Section;
use zoa_content::editor::{Definition, Draft, EditError, PackEditor, Typed};
use zoa_world::Rules;

use crate::history::Save;
use crate::plays::Plays;
use crate::site::{Site, lock};
use crate::ui::Link;

pub(crate) struct Visit {
    pub(crate) site: Arc<Site>,
    pub(crate) editor: Arc<PackEditor>,
    pub(crate) path: String,
    /// The query, or the form that was posted.
    pub(crate) typed: Typed,
    pub(crate) is_post: bool,
    /// So that one request walks the folder once, and all its parts see the same files.
    pub(crate) plays: OnceCell<Arc<Plays>>,
}

pub(crate) enum Reply {
    Page(StatusCode, String),
    GoTo(Link),
}

impl Visit {
    pub(crate) fn text(&self, name: &str) -> &str {
        self.typed.get(name).unwrap_or_default()
    }

    pub(crate) fn number(&self, name: &str) -> Option<f64> {
        self.text(name).trim().parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// The button that was pressed. A link can never stand for one.
    pub(crate) fn action(&self) -> &str {
        if self.is_post { self.text("do") } else { "" }
    }

    /// Whether every word of the filter is in one of these texts.
    pub(crate) fn matches(&self, texts: &[&str]) -> bool {
        let mut words = self.text("q").split_whitespace();
        words
            .all(|word| texts.iter().any(|text| text.to_lowercase().contains(&word.to_lowercase())))
    }

    /// The section that the path ends in.
    pub(crate) fn section(&self) -> Option<Section> {
        match self.path.rsplit('/').next()? {
            "nodes" => Some(Section::Nodes),
            key => Section::from_key(key),
        }
    }

    pub(crate) fn definitions(&self, section: Section) -> impl Iterator<Item = &Definition> {
        self.editor.definitions().filter(move |it| it.section == section)
    }

    /// The one that the path and these parameters name. `copy` tells apart those that share an id.
    pub(crate) fn definition(&self, id: &str) -> Option<&Definition> {
        let section = self.section()?;
        let first = self.editor.definition(section, self.text(id))?;
        let copy = self.text("copy").parse().unwrap_or(0);
        self.definitions(section).filter(|it| it.id == first.id).nth(copy)
    }

    /// `verb` is `edit`, `duplicate`, `rename`, `detach` or `delete`.
    pub(crate) fn link(&self, verb: &str, definition: &Definition) -> Link {
        let link = Link::action(verb, definition.section, &definition.id);
        let link = match self.copy_number(definition) {
            0 => link,
            copy => link.with("copy", copy),
        };
        if definition.section == Section::Loot { self.with_luck(link) } else { link }
    }

    /// How many of its section come before it with the very same id.
    pub(crate) fn copy_number(&self, definition: &Definition) -> usize {
        // A pack that loads has no two.
        if self.editor.pack().is_some() {
            return 0;
        }
        let namesakes = self.definitions(definition.section).filter(|it| it.id == definition.id);
        namesakes.take_while(|it| !it.is_at(definition)).count()
    }

    /// Takes the luck and the flags of a page about loot on to the next.
    pub(crate) fn with_luck(&self, link: Link) -> Link {
        if self.section() != Some(Section::Loot) && self.path != "/drops" {
            return link;
        }
        let luck = self.number("luck").filter(|luck| *luck != 0.0);
        let link = luck.into_iter().fold(link, |link, luck| link.with("luck", luck));
        self.typed.get_all("flag").fold(link, |link, flag| link.with("flag", flag))
    }

    /// Writes a draft, keeps the means to undo it, and goes on to a page that says so. `what` is as in
    /// "the change to `dash`", and `back` a page that is there without it.
    pub(crate) fn save(
        &self,
        draft: &Draft,
        (message, what): (String, String),
        back: Link,
        onward: Link,
    ) -> Result<Reply, EditError> {
        draft.save()?;
        let save = Save { what, patch: draft.patch().clone(), back };
        let warnings = draft.new_faults().to_vec();
        Ok(Reply::GoTo(lock(&self.site.history).add(
            save,
            message,
            warnings,
            self.request(),
            onward,
        )))
    }

    pub(crate) fn request(&self) -> (String, Typed) {
        (self.path.clone(), self.typed.clone())
    }

    pub(crate) fn rules(&self) -> Option<&Rules> {
        self.editor.pack().map(|pack| pack.rules())
    }

    pub(crate) fn plays(&self) -> Arc<Plays> {
        Arc::clone(self.plays.get_or_init(|| self.site.plays(&self.editor)))
    }

    /// The link, with those of these parameters that have been given.
    pub(crate) fn keeping(&self, link: Link, names: &[&str]) -> Link {
        let given = names.iter().filter(|name| !self.text(name).is_empty());
        given.fold(link, |link, name| link.with(name, self.text(name)))
    }

    /// This page, without some of its parameters.
    pub(crate) fn here_without(&self, names: &[&str]) -> Link {
        self.typed
            .iter()
            .filter(|(name, _)| !names.contains(name) && !["do", "saved"].contains(name))
            .fold(Link::to(&self.path), |link, (name, text)| link.with(name, text))
    }

    /// A file's name within the pack.
    pub(crate) fn short(&self, file: impl AsRef<Path>) -> String {
        let file = file.as_ref();
        let within = file.strip_prefix(self.editor.folder()).ok();
        within.filter(|it| !it.as_os_str().is_empty()).unwrap_or(file).display().to_string()
    }
}

impl Reply {
    pub(crate) fn with_status(self, status: StatusCode) -> Self {
        if let Self::Page(_, page) = self { Self::Page(status, page) } else { self }
    }
}

impl IntoResponse for Reply {
    fn into_response(self) -> Response {
        match self {
            Self::Page(status, page) => (status, Html(page)).into_response(),
            Self::GoTo(link) => Redirect::to(&link.to_string()).into_response(),
        }
    }
}
