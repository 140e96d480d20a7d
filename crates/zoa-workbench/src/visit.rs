//! One request, and its answer.

use std::path::Path;
use std::sync::Arc;

use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Redirect, Response};
use zoa_content::Section;
use zoa_content::editor::{Definition, PackEditor, Typed};
use zoa_world::Rules;

use crate::plays::Plays;
use crate::site::Site;
use crate::ui::Link;

pub(crate) struct Visit {
    site: Arc<Site>,
    pub(crate) editor: Arc<PackEditor>,
    pub(crate) path: String,
    /// The query, or the form that was posted.
    pub(crate) typed: Typed,
    pub(crate) is_post: bool,
}

pub(crate) enum Reply {
    Page(StatusCode, String),
    GoTo(Link),
}

impl Visit {
    pub(crate) fn new(site: Arc<Site>, path: &str, typed: Typed, is_post: bool) -> Self {
        Self { editor: site.editor(), site, path: path.into(), typed, is_post }
    }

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

    pub(crate) fn rules(&self) -> Option<&Rules> {
        self.editor.pack().map(|pack| pack.rules())
    }

    pub(crate) fn plays(&self) -> Arc<Plays> {
        self.site.plays(&self.editor)
    }

    /// This page, without one of its parameters.
    pub(crate) fn here_without(&self, name: &str) -> Link {
        self.typed
            .iter()
            .filter(|(other, _)| *other != name)
            .fold(Link::to(&self.path), |link, (name, text)| link.with(name, text))
    }

    /// A file's name within the pack.
    pub(crate) fn short(&self, file: impl AsRef<Path>) -> String {
        let (file, root) = (file.as_ref(), self.editor.root());
        let folder = if root.is_file() { root.parent().unwrap_or(root) } else { root };
        let within =
            file.strip_prefix(folder).or_else(|_| file.strip_prefix(Path::new(".").join(folder)));
        within.ok().filter(|it| !it.as_os_str().is_empty()).unwrap_or(file).display().to_string()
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
